/* Edits of which pixels are in which part. The finder does the work on a copy of the recipe, which
 * becomes an undo step only if that succeeds. */
#include "model/edits.h"

typedef struct
{
  DyeFinder *finder; /* NULL when the art cannot be studied */
  DyeRecipe *recipe;
  int part;
} Correction;

static Correction
start (DyeSession *session, int part, GError **error)
{
  return (Correction){ dye_session_finder (session, error), dye_recipe_copy (session->now.recipe),
                       part };
}

static gboolean
finish (DyeSession *session, const Correction *correction, gboolean has_succeeded)
{
  if (!has_succeeded)
    {
      dye_recipe_free (correction->recipe);
      return FALSE;
    }
  dye_session_begin (session, NULL);
  dye_recipe_free (session->now.recipe);
  session->now.recipe = correction->recipe;
  session->now.entry = G_MAXUINT;
  dye_session_select (session, session->now.variant,
                      correction->part >= 0 ? (guint) correction->part : session->now.part);
  return TRUE;
}

/* The finder sees frames that are layers side by side in a row. */
static DyePoint *
place_in_row (DyeSession *session, const GArray *pixels)
{
  DyePoint *points = g_memdup2 (pixels->data, pixels->len * sizeof *points);

  if (dye_session_sprite (session)->frames->kind == DYE_FRAMES_LAYERS)
    for (guint i = 0; i < pixels->len; i++)
      points[i].x += (int) session->frame * session->document->canvas.width;
  return points;
}

gboolean
dye_edit_give_pixels (DyeSession *session, int target, const GArray *pixels, GError **error)
{
  g_autofree DyePoint *points = place_in_row (session, pixels);
  Correction edit = start (session, target, error);
  const gboolean done =
      edit.finder != NULL
      && dye_finder_give (edit.finder, edit.recipe, &edit.part, points, pixels->len, error);

  return finish (session, &edit, done);
}

gboolean
dye_edit_take_pixels (DyeSession *session, const GArray *pixels, GError **error)
{
  g_autofree DyePoint *points = place_in_row (session, pixels);
  Correction edit = start (session, (int) session->now.part, error);
  const gboolean done =
      edit.finder != NULL
      && dye_finder_take (edit.finder, edit.recipe, &edit.part, points, pixels->len, error);

  return finish (session, &edit, done);
}

static gboolean
give_area (DyeSession *session, int target, const guint8 *coverage, const char *name,
           GError **error)
{
  Correction edit = start (session, target, error);
  const gboolean done =
      edit.finder != NULL
      && dye_finder_give_area (edit.finder, edit.recipe, &edit.part, coverage, name, error);

  return finish (session, &edit, done);
}

GBytes *
dye_document_read_selection (DyeDocument *document)
{
  const DyeRect *canvas = &document->canvas;
  guint8 *bytes = g_malloc (dye_rect_area (canvas)), *next = bytes;
  g_autofree float *coverage = g_new (float, dye_rect_band_area (canvas));

  for (DyeRect band = { 0 }; dye_rect_next_band (canvas, &band);)
    {
      document->host->read_selection (document, &band, coverage);
      for (gsize i = 0; i < dye_rect_area (&band); i++)
        *next++ = dye_byte_from_unit (coverage[i]);
    }
  return g_bytes_new_take (bytes, dye_rect_area (canvas));
}

gboolean
dye_edit_give_selection (DyeSession *session, int target, GError **error)
{
  g_autoptr (GBytes) coverage = dye_document_read_selection (session->document);

  return give_area (session, target, g_bytes_get_data (coverage, NULL), NULL, error);
}

gboolean
dye_edit_add_channel_part (DyeSession *session, guint channel, GError **error)
{
  DyeDocument *document = session->document;
  g_autofree guint8 *coverage = g_malloc (dye_rect_area (&document->canvas));

  document->host->read_channel (document, channel, &document->canvas, coverage);
  return give_area (session, DYE_NEW_PART, coverage, document->channels->pdata[channel], error);
}

gboolean
dye_edit_split_part (DyeSession *session, GError **error)
{
  Correction edit = start (session, (int) session->now.part, error);
  const gboolean done =
      edit.finder != NULL && dye_finder_split (edit.finder, edit.recipe, &edit.part, error);

  return finish (session, &edit, done);
}

gboolean
dye_edit_merge_part (DyeSession *session, guint other, GError **error)
{
  Correction edit = start (session, (int) session->now.part, error);
  const gboolean done =
      edit.finder != NULL && dye_finder_merge (edit.finder, edit.recipe, &edit.part, other, error);

  return finish (session, &edit, done);
}

static gboolean
match_in_layer (DyeSprite *sprite, const DyeLayer *layer, const DyeRect *spot, DyeColor color,
                DyeMatch *match)
{
  const GArray *parts = dye_sprite_parts_on (sprite, layer);

  for (guint i = 0; i < parts->len; i++)
    {
      const guint part = g_array_index (parts, guint, i);
      float weight = 0;

      if (dye_part_is_soft (sprite->recipe->parts->pdata[part])
          && dye_sprite_weigh (sprite, layer, part, spot, &color, &weight, match, NULL)
          && weight >= 0.5F)
        return TRUE;
    }
  return dye_sprite_match (sprite, layer, spot, &color, match, NULL);
}

static const DyeLayer *
find_top_layer (DyeSession *session, const DyeVariant *variant, const DyeRect *pixel,
                DyeColor *color)
{
  g_autoptr (DyeLook) look = dye_session_look (session, variant);

  for (guint i = session->document->layers->len - 1; i > 0; i--)
    {
      const DyeLayer *layer = session->document->layers->pdata[i];

      if (look->shown[i] && layer->children == NULL && dye_layer_blends_normally (layer)
          && dye_document_read (session->document, layer, pixel, DYE_FORMAT_BYTES, color, NULL)
          && color->a > 0)
        return layer;
    }
  return NULL;
}

gboolean
dye_session_find_spot (DyeSession *session, DyePoint pixel, DyeSpot *spot)
{
  const DyeRect rect = { pixel.x, pixel.y, 1, 1 };
  const DyeLayer *drawn = find_top_layer (session, NULL, &rect, &spot->color);
  const DyeLayer *layer =
      find_top_layer (session, dye_session_variant (session), &rect, &spot->color);

  spot->pixel = pixel;
  spot->layer = layer;
  spot->is_hidden = layer != drawn;
  return layer != NULL && match_in_layer (session->tied, layer, &rect, spot->color, &spot->match);
}

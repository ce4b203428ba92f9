#include "model/easel.h"

#include "model/samples.h"
#include "recolor/piles.h"
#include "recolor/render.h"

#include <math.h>

#define MOST_INDEXES 8
#define SKETCH_SAMPLES 500000.0
#define FAINT 44

/* The art under one choice of layers. */
typedef struct
{
  DyePiles *piles; /* NULL for art that cannot be indexed */
  GBytes *pixels;
  DyeColor *drawn; /* the palette without any ramp */
} Index;

struct DyeEasel
{
  DyeSession *session;
  DyeScene *before;
  DyeRect portrait;

  /* These hold while the session's generation does. */
  guint generation;
  GHashTable *indexes; /* by the GBytes of a look's shown layers */
  DyeSamples *sketch, *thumbnail;
  int thumbnail_side;
  DyeScene *exact; /* the last that was not indexed, and the look that it shows */
  GString *exact_look;

  gboolean was_hurried;
};

static void
index_free (void *data)
{
  Index *index = data;

  g_clear_pointer (&index->piles, dye_piles_free);
  g_bytes_unref (index->pixels);
  g_free (index->drawn);
  g_free (index);
}

static void
forget (DyeEasel *easel)
{
  g_hash_table_remove_all (easel->indexes);
  g_clear_pointer (&easel->sketch, dye_samples_free);
  g_clear_pointer (&easel->thumbnail, dye_samples_free);
  g_clear_pointer (&easel->exact, dye_scene_unref);
}

static DyeLook *
look_at (DyeEasel *easel, const DyeVariant *variant)
{
  DyeLook *look = dye_session_look (easel->session, variant);

  if (easel->generation != easel->session->generation)
    forget (easel);
  easel->generation = easel->session->generation;
  return look;
}

DyeEasel *
dye_easel_new (DyeSession *session, GError **error)
{
  g_autoptr (DyeRecipe) no_parts = dye_recipe_new ();
  g_autoptr (DyeSprite) art =
      dye_sprite_new (session->document, no_parts, &session->options, NULL, error);
  g_autoptr (DyeLook) look = dye_session_look (session, NULL);
  g_autoptr (DyeScene) before = art != NULL ? dye_scene_render (art, look, error) : NULL;

  if (before == NULL)
    return NULL;

  DyeEasel *easel = g_new0 (DyeEasel, 1);

  easel->session = session;
  easel->portrait = dye_scene_find_portrait (before);
  easel->before = g_steal_pointer (&before);
  easel->indexes = g_hash_table_new_full (g_bytes_hash, g_bytes_equal,
                                          (GDestroyNotify) g_bytes_unref, index_free);
  easel->exact_look = g_string_new (NULL);
  return easel;
}

void
dye_easel_free (DyeEasel *easel)
{
  forget (easel);
  g_hash_table_unref (easel->indexes);
  g_string_free (easel->exact_look, TRUE);
  dye_scene_unref (easel->before);
  g_free (easel);
}

DyeScene *
dye_easel_before (const DyeEasel *easel)
{
  return easel->before;
}

DyeRect
dye_easel_portrait (const DyeEasel *easel)
{
  return easel->portrait;
}

gboolean
dye_easel_was_hurried (const DyeEasel *easel)
{
  return easel->was_hurried;
}

static gsize
shown_size (const DyeLook *look)
{
  return look->sprite->document->layers->len * sizeof *look->shown;
}

static Index *
index_new (DyeEasel *easel, DyePiles *piles)
{
  Index *index = g_new0 (Index, 1);

  if (piles == NULL)
    return index;

  const gsize area = (gsize) piles->width * piles->height;
  g_autoptr (DyeLook) drawn = look_at (easel, NULL);

  index->piles = piles;
  index->drawn = dye_piles_paint (piles, drawn);
  index->pixels = piles->bytes != NULL
                      ? g_bytes_new_take (g_steal_pointer (&piles->bytes), area)
                      : g_bytes_new_take (g_steal_pointer (&piles->wide), 2 * area);
  return index;
}

static const Index *
find_index (DyeEasel *easel, const DyeLook *look, GError **error)
{
  g_autoptr (GBytes) key = g_bytes_new (look->shown, shown_size (look));
  Index *index = g_hash_table_lookup (easel->indexes, key);
  gboolean fits = FALSE;

  if (index != NULL)
    return index;

  g_autoptr (DyePiles) piles = dye_piles_new (easel->session->tied, 1);

  if (!dye_piles_index (piles, easel->session->tied, look, 0, &fits, error))
    return NULL;
  if (g_hash_table_size (easel->indexes) == MOST_INDEXES)
    g_hash_table_remove_all (easel->indexes);
  index = index_new (easel, fits ? g_steal_pointer (&piles) : NULL);
  g_hash_table_insert (easel->indexes, g_steal_pointer (&key), index);
  return index;
}

/* A look in which the selected part is white, and all else black. */
static DyeLook *
marker_new (DyeEasel *easel)
{
  const DyeSession *session = easel->session;
  DyeLook *look = look_at (easel, dye_session_variant (session));
  const guint n_parts = session->now.recipe->parts->len;

  for (DyeMatch match = 0; match < DYE_MATCH (n_parts, 0); match++)
    {
      const guint8 grey = DYE_MATCH_PART (match) == session->now.part ? 255 : 0;

      look->swaps[match] = (DyeSwap){ { grey, grey, grey, 255 }, DYE_SWAP_SCALE };
    }
  for (guint i = 0; i < n_parts; i++)
    g_clear_pointer (&look->part_effects[i], dye_filter_unref);
  g_clear_pointer (&look->effects, dye_filter_unref);
  return look;
}

static void
fade_unmarked (DyeColor *colors, const DyeColor *marks, gsize count)
{
  for (gsize i = 0; i < count; i++)
    colors[i].a = dye_byte_multiply (colors[i].a, MAX (marks[i].r, FAINT));
}

/* NULL when the look lets one see through a pixel, under which the index did not go. */
static DyeScene *
draw_indexed (const Index *index, const DyeLook *look, const DyeLook *marker)
{
  const DyePiles *piles = index->piles;
  g_autofree DyeColor *colors = dye_piles_paint (piles, look);
  g_autofree DyeColor *marks = marker != NULL ? dye_piles_paint (piles, marker) : NULL;

  for (guint i = 0; i < piles->count; i++)
    if (colors[i].a < 255 && index->drawn[i].a == 255)
      return NULL;
  if (marks != NULL)
    fade_unmarked (colors, marks, piles->count);

  g_autoptr (GBytes) palette = g_bytes_new (colors, piles->count * sizeof *colors);

  return dye_scene_new_indexed (piles->width, piles->height, piles->count > 256 ? 2 : 1,
                                index->pixels, palette);
}

static int
find_sketch_stride (const DyeLook *drawn)
{
  const DyeDocument *document = drawn->sprite->document;
  double area = 0;

  for (guint i = 0; i < document->layers->len; i++)
    {
      const DyeLayer *layer = document->layers->pdata[i];
      DyeRect rect;

      if (drawn->shown[i] && layer->children == NULL
          && dye_rect_intersect (&layer->rect, &document->canvas, &rect))
        area += (double) dye_rect_area (&rect);
    }
  return (int) ceil (
      sqrt (fmax (area, (double) dye_rect_area (&document->canvas)) / SKETCH_SAMPLES));
}

static DyeScene *
draw_sketch (DyeEasel *easel, const DyeLook *look, const DyeLook *marker, GError **error)
{
  const DyeRect *canvas = &easel->session->document->canvas;
  g_autoptr (DyeLook) drawn = look_at (easel, NULL);
  const int stride = find_sketch_stride (drawn);

  if (easel->sketch == NULL)
    easel->sketch = dye_samples_new (easel->session->tied, canvas, stride);

  g_autoptr (DyeImage) image = dye_samples_paint (easel->sketch, look, error);
  g_autoptr (DyeImage) marks =
      image != NULL && marker != NULL ? dye_samples_paint (easel->sketch, marker, NULL) : NULL;

  if (marks != NULL)
    fade_unmarked (image->pixels, marks->pixels, (gsize) image->width * image->height);
  return image != NULL ? dye_scene_new_coarse (image, canvas, stride) : NULL;
}

/* Bytes that are equal for looks that draw the same. */
static GString *
describe (const DyeLook *look)
{
  const guint n_parts = look->sprite->recipe->parts->len;
  GString *bytes = g_string_new_len ((const char *) look->shown, (gssize) shown_size (look));

  g_string_append_len (bytes, (const char *) look->swaps,
                       (gssize) (DYE_MATCH (n_parts, 0) * sizeof *look->swaps));
  for (guint i = 0; i < n_parts; i++)
    g_string_append_printf (bytes, "%s\n",
                            look->part_effects[i] != NULL ? look->part_effects[i]->text : "");
  return bytes;
}

static DyeScene *
draw_unindexed (DyeEasel *easel, const DyeLook *look, gboolean hurried, GError **error)
{
  g_autoptr (GString) description = describe (look);

  if (easel->exact != NULL && g_string_equal (description, easel->exact_look))
    return dye_scene_ref (easel->exact);

  /* Also without hurry, so that the samples are at hand when a slider first moves. */
  g_autoptr (DyeScene) sketch = draw_sketch (easel, look, NULL, error);

  easel->was_hurried = hurried;
  if (hurried || sketch == NULL)
    return g_steal_pointer (&sketch);

  dye_scene_unref (easel->exact);
  easel->exact = dye_scene_render (easel->session->tied, look, error);
  g_string_append_len (g_string_truncate (easel->exact_look, 0), description->str,
                       (gssize) description->len);
  return easel->exact != NULL ? dye_scene_ref (easel->exact) : NULL;
}

static DyeScene *
draw_layers (DyeEasel *easel, const DyeLook *look, DyeDrawFlags flags, GError **error)
{
  g_autoptr (DyeLook) marker = (flags & DYE_DRAW_HIGHLIGHTED) ? marker_new (easel) : NULL;
  const Index *index = find_index (easel, look, error);

  if (index == NULL)
    return NULL;

  DyeScene *scene = index->piles != NULL ? draw_indexed (index, look, marker) : NULL;

  if (scene != NULL)
    return scene;
  return marker != NULL ? draw_sketch (easel, look, marker, error)
                        : draw_unindexed (easel, look, (flags & DYE_DRAW_HURRIED) != 0, error);
}

DyeScene *
dye_easel_draw (DyeEasel *easel, DyeDrawFlags flags, GError **error)
{
  g_autoptr (DyeLook) look = look_at (easel, dye_session_variant (easel->session));

  /* The variant's own effects are left to the preview, which has them as a shader. */
  g_autoptr (DyeFilter) effects = g_steal_pointer (&look->effects);
  g_autoptr (GPtrArray) steps =
      effects != NULL ? dye_steps_parse (effects->text, error) : dye_steps_new ();

  easel->was_hurried = FALSE;

  g_autoptr (DyeScene) scene = steps != NULL ? draw_layers (easel, look, flags, error) : NULL;

  return scene != NULL ? dye_scene_with_steps (scene, steps, NULL) : NULL;
}

DyeImage *
dye_easel_thumbnail (DyeEasel *easel, const DyeVariant *variant, int side)
{
  g_autoptr (DyeLook) look = look_at (easel, variant);
  const int longest = MAX (easel->portrait.width, easel->portrait.height);

  if (side != easel->thumbnail_side)
    g_clear_pointer (&easel->thumbnail, dye_samples_free);
  if (easel->thumbnail == NULL)
    easel->thumbnail =
        dye_samples_new (easel->session->tied, &easel->portrait, (longest + side - 1) / side);
  easel->thumbnail_side = side;
  return dye_samples_paint (easel->thumbnail, look, NULL);
}

gboolean
dye_easel_pick (DyeEasel *easel, int x, int y, DyeSpot *spot)
{
  DyeSession *session = easel->session;
  g_autoptr (DyeLook) look = look_at (easel, dye_session_variant (session));
  const DyeRect pixel = { x, y, 1, 1 };

  for (guint i = session->document->layers->len - 1; i > 0; i--)
    {
      spot->layer = session->document->layers->pdata[i];
      if (!look->shown[i] || spot->layer->children != NULL || spot->layer->blend == DYE_BLEND_OTHER
          || !dye_document_read (session->document, spot->layer, &pixel, DYE_FORMAT_BYTES,
                                 &spot->color, NULL)
          || spot->color.a == 0)
        continue;
      if (!dye_sprite_match (session->tied, spot->layer, &pixel, &spot->color, &spot->match, NULL))
        return FALSE;

      const DyePart *part = spot->match != DYE_MATCH_FIXED
                                ? session->now.recipe->parts->pdata[DYE_MATCH_PART (spot->match)]
                                : NULL;

      /* An opaque entry stands for its colour at any alpha. */
      if (part == NULL || part->base == NULL || dye_ramp_find (part->base, spot->color) < 0)
        spot->color.a = 255;
      return TRUE;
    }
  return FALSE;
}

#include "model/easel.h"

#include "image/compositor.h"
#include "model/sketcher.h"
#include "recolor/piles.h"

#include <math.h>

/* An animation keeps an index for each frame, until they hold this many pixels together. */
#define MOST_INDEXED_PIXELS (64 << 20)

/* So many pixels can be recoloured between two moves of a slider. */
#define SKETCH_PIXELS 150000.0

/* Art whose sketch is no coarser than this is drawn exactly soon enough after a click. */
#define QUICK_STRIDE 2

/* A slider makes a new thumbnail at each move, so they are all dropped when there are this many. */
#define MOST_THUMBNAILS 100

/* This is twice what a gallery shows, as single samples of large art would look ragged. */
#define THUMBNAIL_SIDE 256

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
  guint before_frame;

  DyeRect portrait;
  guint portrait_frame;
  DyeSketcher *sketcher, *thumbnailer;
  int sketch_stride;

  /* These hold while the session's generation does. */
  guint generation;
  GHashTable *indexes;    /* by the GBytes of a look's shown layers */
  GHashTable *thumbnails; /* of DyeScene, by what describe gave */
  DyeScene *exact;        /* the last exact scene that was not indexed */
  GBytes *exact_look;     /* what describe gave for it */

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

/* Parts that fight over a colour must not keep the art from being shown, so it is drawn without
 * any. Layers that only serve as their masks stay out of it all the same. */
static DyeScene *
render_before (DyeSession *session, GError **error)
{
  g_autoptr (DyeLook) look = dye_session_look (session, NULL);
  g_autoptr (DyeImage) image = dye_composite_image (session->document, look->shown, error);

  return image != NULL ? dye_scene_new (image) : NULL;
}

static int
find_sketch_stride (DyeSession *session)
{
  const DyeDocument *document = session->document;
  g_autoptr (DyeLook) drawn = dye_session_look (session, NULL);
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
      sqrt (fmax (area, (double) dye_rect_area (&document->canvas)) / SKETCH_PIXELS));
}

/* Where the user has said what the frames are, only the fullest of those will do. */
static DyeRect
find_portrait (const DyeFrames *frames, const DyeScene *art)
{
  const DyeRows rows = dye_scene_rows (art);
  DyeRect portrait = frames->list[0].rect, bounds;
  gsize most = 0;

  if (frames->kind == DYE_FRAMES_STILL || frames->kind == DYE_FRAMES_LAYERS)
    return dye_rows_find_portrait (&rows);
  for (guint i = 0; i < frames->count; i++)
    {
      const gsize pixels = dye_rows_measure (&rows, &frames->list[i].rect, &bounds);

      portrait = pixels > most ? bounds : portrait;
      most = MAX (most, pixels);
    }
  return portrait;
}

DyeEasel *
dye_easel_new (DyeSession *session, GError **error)
{
  DyeScene *before = render_before (session, error);

  if (before == NULL)
    return NULL;

  DyeEasel *easel = g_new (DyeEasel, 1);

  *easel = (DyeEasel){
    .session = session,
    .before = before,
    .before_frame = session->frame,
    .portrait = find_portrait (session->tied->frames, before),
    .portrait_frame = session->frame,
    .sketch_stride = find_sketch_stride (session),
    .indexes = g_hash_table_new_full (g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref,
                                      index_free),
    .thumbnails =
        g_hash_table_new_full (g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref,
                               (GDestroyNotify) dye_scene_unref),
  };
  easel->sketcher = dye_sketcher_new (session, &session->document->canvas, easel->sketch_stride);

  const int longest = MAX (MAX (easel->portrait.width, easel->portrait.height), 1);

  easel->thumbnailer =
      dye_sketcher_new (session, &easel->portrait, (longest - 1) / THUMBNAIL_SIDE + 1);
  return easel;
}

void
dye_easel_free (DyeEasel *easel)
{
  dye_sketcher_free (easel->sketcher);
  dye_sketcher_free (easel->thumbnailer);
  g_hash_table_unref (easel->indexes);
  g_hash_table_unref (easel->thumbnails);
  g_bytes_unref (easel->exact_look);
  dye_scene_unref (easel->exact);
  dye_scene_unref (easel->before);
  g_free (easel);
}

DyeScene *
dye_easel_before (DyeEasel *easel)
{
  DyeScene *other =
      easel->before_frame != easel->session->frame ? render_before (easel->session, NULL) : NULL;

  if (other != NULL)
    {
      dye_scene_unref (easel->before);
      easel->before = other;
      easel->before_frame = easel->session->frame;
    }
  return easel->before;
}

DyeRect
dye_easel_portrait (const DyeEasel *easel)
{
  return easel->portrait;
}

gboolean
dye_easel_is_large (const DyeEasel *easel)
{
  return easel->sketch_stride > QUICK_STRIDE;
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
index_new (DyeSession *session, DyePiles *piles)
{
  Index *index = g_new0 (Index, 1);

  if (piles == NULL)
    return index;

  const gsize area = (gsize) piles->width * piles->height;
  g_autoptr (DyeLook) drawn = dye_session_look (session, NULL);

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
  DyeSession *session = easel->session;
  g_autoptr (GBytes) key = g_bytes_new (look->shown, shown_size (look));
  Index *index = g_hash_table_lookup (easel->indexes, key);
  gboolean fits = FALSE;

  if (index != NULL)
    return index;

  g_autoptr (DyePiles) piles = dye_piles_new (session->tied, 1);

  if (!dye_piles_index (piles, session->tied, look, 0, &fits, error))
    return NULL;
  if (g_hash_table_size (easel->indexes) * dye_rect_area (&session->document->canvas)
      > MOST_INDEXED_PIXELS)
    g_hash_table_remove_all (easel->indexes);
  index = index_new (session, fits ? g_steal_pointer (&piles) : NULL);
  g_hash_table_insert (easel->indexes, g_steal_pointer (&key), index);
  return index;
}

static DyeColor
to_grey (DyeColor color)
{
  const guint8 grey = (77 * color.r + 150 * color.g + 29 * color.b) >> 8;

  return (DyeColor){ grey, grey, grey, color.a };
}

/* NULL when the look lets one see through a pixel, under which the index did not go. */
static DyeScene *
draw_indexed (const Index *index, const DyeLook *look, DyeView view)
{
  const DyePiles *piles = index->piles;
  g_autofree DyeColor *colors = dye_piles_paint (piles, look);

  for (guint i = 0; i < piles->count; i++)
    {
      if (colors[i].a < 255 && index->drawn[i].a == 255)
        return NULL;

      /* What is in no part must not look like one more false colour. */
      if (view == DYE_VIEW_PARTS && dye_color_equal (colors[i], index->drawn[i]))
        colors[i] = to_grey (colors[i]);
    }

  g_autoptr (GBytes) palette = g_bytes_new (colors, piles->count * sizeof *colors);

  return dye_scene_new_indexed (piles->width, piles->height, piles->count > 256 ? 2 : 1,
                                index->pixels, palette);
}

/* Bytes that are equal for looks that draw the same. */
static GBytes *
describe (const DyeLook *look, const DyeRecipe *recipe)
{
  const DyeRamp *palette = recipe->palette;
  const guint n_parts = look->sprite->recipe->parts->len;
  GString *bytes = g_string_new_len ((const char *) look->shown, (gssize) shown_size (look));

  for (guint match = 0; match < DYE_MATCH (n_parts, 0); match++)
    {
      const DyeSwap swap = dye_look_swap (look, match);

      g_string_append_c (bytes, (char) swap.rule);
      g_string_append_len (bytes, (const char *) &swap.color, sizeof swap.color);
    }
  for (guint i = 0; i < MIN (n_parts, recipe->parts->len); i++)
    g_string_append_printf (
        bytes, "%s %s\n", dye_color_name (((const DyePart *) recipe->parts->pdata[i])->anchor).text,
        look->part_effects[i] != NULL ? look->part_effects[i]->text : "");
  g_string_append_printf (bytes, "%s\n", look->effects != NULL ? look->effects->text : "");
  for (guint i = 0; palette != NULL && i < palette->length; i++)
    g_string_append (bytes, dye_color_name (palette->entries[i].color).text);
  return g_string_free_to_bytes (bytes);
}

static DyeScene *
draw_unindexed (DyeEasel *easel, const DyePose *pose, const DyeLook *look, gboolean is_hurried,
                GError **error)
{
  g_autoptr (GBytes) description = describe (look, pose->recipe);

  if (easel->exact != NULL && g_bytes_equal (description, easel->exact_look))
    return dye_scene_ref (easel->exact);

  /* Sketching even without hurry has the miniature at hand when a slider first moves. */
  g_autoptr (DyeScene) sketch = dye_sketcher_draw (easel->sketcher, pose, error);

  if (sketch == NULL)
    return NULL;
  easel->was_hurried = is_hurried;
  if (is_hurried)
    return dye_scene_enlarge (sketch, &easel->session->document->canvas, easel->sketch_stride);

  dye_scene_unref (easel->exact);
  easel->exact = dye_scene_render (easel->session->tied, look, error);
  g_bytes_unref (easel->exact_look);
  easel->exact_look = g_steal_pointer (&description);
  return easel->exact != NULL ? dye_scene_ref (easel->exact) : NULL;
}

DyeColor
dye_false_color (guint part)
{
  static const DyeColor colors[] = {
    { 0xff, 0x4f, 0xa3, 255 }, { 0x22, 0xc3, 0xe6, 255 }, { 0xf5, 0xd0, 0x20, 255 },
    { 0x4c, 0xc9, 0x3c, 255 }, { 0x8f, 0x62, 0xff, 255 }, { 0xff, 0x7a, 0x1a, 255 },
    { 0x2f, 0x6b, 0xf0, 255 }, { 0xe0, 0x28, 0x28, 255 }, { 0x8c, 0xf0, 0xc8, 255 },
    { 0xa0, 0x68, 0x38, 255 }, { 0xe8, 0xb4, 0xff, 255 }, { 0x10, 0x84, 0x70, 255 },
  };

  return colors[part % G_N_ELEMENTS (colors)];
}

/* The shading is only hinted at, so that even an outline or a highlight shows whose it is. */
static DyeFilter *
mark_with (DyeColor color)
{
  const DyeColor dark = { color.r * 2 / 5, color.g * 2 / 5, color.b * 2 / 5, 255 };
  const DyeColor light = { (color.r + 255) / 2, (color.g + 255) / 2, (color.b + 255) / 2, 255 };
  g_autofree char *text =
      g_strdup_printf ("gradient(\"%s\", \"%s\", \"%s\")", dye_color_name (dark).text,
                       dye_color_name (color).text, dye_color_name (light).text);

  return dye_effects_parse_filter (text, NULL);
}

/* A part that is marked alone must stand out from how it is drawn. */
static DyeColor
choose_mark (const DyePart *part)
{
  const DyeColor pink = dye_false_color (0), blue = dye_false_color (1);

  return part->anchor.r > part->anchor.b ? blue : pink;
}

/* A copy of the session's recipe, with false colours in its selected variant as @view asks. */
static DyeRecipe *
dress_for_view (const DyeSession *session, DyeView view)
{
  DyeRecipe *recipe = dye_recipe_copy (session->now.recipe);
  DyeVariant *variant = recipe->variants->pdata[session->now.variant];

  /* Corrections work on the layers that the image itself shows. */
  if (view != DYE_VIEW_VARIANT)
    {
      g_clear_pointer (&variant->show, g_strfreev);
      g_clear_pointer (&variant->hide, g_strfreev);
    }
  if (view == DYE_VIEW_PARTS)
    {
      g_clear_pointer (&variant->effects, dye_filter_unref);
      g_ptr_array_set_size (variant->choices, 0);
    }
  for (guint i = 0; view != DYE_VIEW_VARIANT && i < recipe->parts->len; i++)
    {
      const DyePart *part = recipe->parts->pdata[i];
      DyeChoice *choice = dye_variant_ensure_choice (variant, part->name);

      if ((view == DYE_VIEW_PARTS || i == session->now.part) && choice->effects == NULL
          && (choice->ramps == NULL || choice->ramps[0] == NULL))
        choice->effects =
            mark_with (view == DYE_VIEW_PARTS ? dye_false_color (i) : choose_mark (part));
    }
  return recipe;
}

/* The session's sprite. What was kept for an earlier one is dropped. */
static DyeSprite *
catch_up (DyeEasel *easel)
{
  DyeSprite *sprite = dye_session_sprite (easel->session);

  if (easel->generation != easel->session->generation)
    {
      g_hash_table_remove_all (easel->indexes);
      g_hash_table_remove_all (easel->thumbnails);
      g_clear_pointer (&easel->exact, dye_scene_unref);
    }
  easel->generation = easel->session->generation;
  return sprite;
}

DyeScene *
dye_easel_draw (DyeEasel *easel, const DyeDrawOptions *options, GError **error)
{
  g_autoptr (DyeRecipe) recipe = dress_for_view (easel->session, options->view);
  DyeVariant *variant = recipe->variants->pdata[easel->session->now.variant];
  const DyePose pose = { recipe, variant, easel->session->frame, options->milliseconds };
  g_autoptr (DyeLook) look = dye_pose_look (&pose, catch_up (easel));

  /* The variant's own effects are left to the preview, which has them as a shader. */
  g_autoptr (DyeFilter) effects = g_steal_pointer (&look->effects);
  g_clear_pointer (&variant->effects, dye_filter_unref);

  g_autoptr (GPtrArray) steps =
      effects != NULL ? dye_steps_parse (effects->text, error) : dye_steps_new ();
  const Index *index = steps != NULL ? find_index (easel, look, error) : NULL;

  easel->was_hurried = FALSE;
  if (index == NULL)
    return NULL;

  g_autoptr (DyeScene) scene =
      index->piles != NULL ? draw_indexed (index, look, options->view) : NULL;

  if (scene == NULL)
    scene = draw_unindexed (easel, &pose, look, options->is_hurried, error);
  return scene != NULL ? dye_scene_with_steps (scene, steps, NULL) : NULL;
}

DyeScene *
dye_easel_thumbnail (DyeEasel *easel, const DyeVariant *variant)
{
  const DyePose pose = { easel->session->now.recipe, variant, easel->portrait_frame };
  g_autoptr (DyeLook) look = dye_pose_look (&pose, catch_up (easel));
  g_autoptr (GBytes) description = describe (look, pose.recipe);
  DyeScene *thumbnail = g_hash_table_lookup (easel->thumbnails, description);

  if (thumbnail != NULL)
    return thumbnail;
  if (g_hash_table_size (easel->thumbnails) == MOST_THUMBNAILS)
    g_hash_table_remove_all (easel->thumbnails);
  thumbnail = dye_sketcher_draw (easel->thumbnailer, &pose, NULL);
  if (thumbnail != NULL)
    g_hash_table_insert (easel->thumbnails, g_steal_pointer (&description), thumbnail);
  return thumbnail;
}

/* How far planes, blended as an engine does, are from the host's own picture, and why. */
#include "indexmap/index-map-private.h"
#include "recolor/render.h"

/* Each side rounds alpha once for a layer and once for the result. */
#define ROUNDING 2

/* The host flattens the image for each sample, so of more, this many are picked evenly. */
#define MOST_SAMPLES 64

#define MOST_NAMED 8

typedef struct
{
  const DyeIndexMap *map;
  DyeSprite *sprite;
  int difference;
  gboolean *mixes; /* by layer index: it lets something show through where pixels differ */

  /* One band each. */
  DyeColor *baked;
  DyeColor *drawn;
  guint8 *differs;
} Comparison;

static void
comparison_clear (Comparison *comparison)
{
  g_free (comparison->mixes);
  g_free (comparison->baked);
  g_free (comparison->drawn);
  g_free (comparison->differs);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Comparison, comparison_clear)

static gboolean
is_dimmed (const DyeLayer *layer)
{
  return layer->opacity < 1 || layer->has_mask;
}

/* Draws @band of a frame that stands @left pixels into the @planes. */
static void
draw_band (Comparison *comparison, const GPtrArray *planes, const DyeRowSet *set, int left,
           const DyeRect *band)
{
  g_autofree DyeColor *above = g_new (DyeColor, band->width);

  memset (comparison->drawn, 0, dye_rect_area (band) * sizeof (DyeColor));
  for (int y = 0; y < band->height; y++)
    for (guint i = 0; i < planes->len; i++)
      {
        const DyeColor *packed = dye_image_row (planes->pdata[i], band->y + y) + left;

        for (int x = 0; x < band->width; x++)
          above[x] = dye_index_map_look_up (comparison->map, set, packed[x]);
        dye_pixels_over (comparison->drawn + (gsize) y * band->width, above, DYE_FORMAT_BYTES,
                         band->width);
      }
}

/* Returns whether any pixel differs by more than rounding. */
static gboolean
measure_band (Comparison *comparison, gsize count)
{
  int most = 0;

  for (gsize i = 0; i < count; i++)
    {
      const DyeColor baked = comparison->baked[i];
      const DyeColor drawn = comparison->drawn[i];
      const int steps = dye_color_equal (baked, drawn) ? 0 : dye_visible_steps (baked, drawn);

      comparison->differs[i] = steps > ROUNDING;
      most = MAX (most, steps);
    }
  comparison->difference = MAX (comparison->difference, most);
  return most > ROUNDING;
}

/* Marks whatever blends a pixel of @layer with the nearest one under it, which is on the layer of
 * index @below: the outermost group that does not hold both, or else the layer itself. */
static void
blame_pixel (Comparison *comparison, const DyeLayer *layer, gboolean is_translucent, guint below)
{
  const DyeLayer *culprit = NULL;

  /* A group's index comes just before those of its own layers. */
  for (; layer->index > below; layer = layer->parent)
    {
      is_translucent |= is_dimmed (layer);
      if (layer->blend == DYE_BLEND_PASS_THROUGH)
        comparison->mixes[layer->index] |= is_dimmed (layer);
      else if (is_translucent)
        culprit = layer;
    }
  if (culprit != NULL)
    comparison->mixes[culprit->index] = TRUE;
}

static gboolean
blame_band (Comparison *comparison, const DyeLook *look, const DyeRect *band, GError **error)
{
  DyeDocument *document = comparison->sprite->document;
  const gsize count = dye_rect_area (band);
  g_autofree DyeColor *pixels = g_new (DyeColor, count);
  g_autofree DyeMatch *matches = g_new (DyeMatch, count);
  g_autofree guint *below = g_new0 (guint, count);

  for (guint i = 0; i < document->layers->len; i++)
    {
      const DyeLayer *layer = document->layers->pdata[i];

      if (!look->shown[i] || layer->children != NULL)
        continue;
      if (!dye_document_read (document, layer, band, DYE_FORMAT_BYTES, pixels, error)
          || !dye_sprite_match (comparison->sprite, layer, band, pixels, matches, error))
        return FALSE;
      dye_look_paint (look, matches, pixels, DYE_FORMAT_BYTES, count);
      for (gsize place = 0; place < count; place++)
        if (comparison->differs[place] && pixels[place].a > 0)
          {
            if (below[place] > 0)
              blame_pixel (comparison, layer, pixels[place].a < 255, below[place]);
            below[place] = i;
          }
    }
  return TRUE;
}

static gboolean
compare_frame (Comparison *comparison, const DyeLook *look, const GPtrArray *planes,
               const DyeRowSet *set, int left, GError **error)
{
  const DyeRect *canvas = &comparison->sprite->document->canvas;
  g_autoptr (DyeRenderer) renderer = dye_renderer_new (comparison->sprite, look, DYE_FORMAT_BYTES);

  for (DyeRect band = { 0 }; dye_rect_next_band (canvas, &band);)
    {
      if (!dye_progress (comparison->sprite->reporter, band.y, canvas->height, error)
          || !dye_renderer_read (renderer, &band, comparison->baked, error))
        return FALSE;
      draw_band (comparison, planes, set, left, &band);
      if (measure_band (comparison, dye_rect_area (&band))
          && !blame_band (comparison, look, &band, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
compare_sample (Comparison *comparison, const DyeMapSprite *drawn, const DyeMapSample *sample,
                GError **error)
{
  const DyeDocument *document = comparison->sprite->document;
  g_autoptr (GPtrArray) planes =
      dye_index_map_list_planes (comparison->map, drawn, sample->set->name);

  for (guint i = 0; i < drawn->layers->len; i++)
    {
      const DyeLayer *frame = document->layers->pdata[g_array_index (drawn->layers, guint, i)];
      g_autoptr (DyeLook) look = dye_look_new (comparison->sprite, sample->variant, frame, error);

      if (look == NULL)
        return FALSE;

      /* A lone plane of plain layers holds their very pixels. */
      if ((planes->len > 1 || !dye_look_is_plain (look))
          && !compare_frame (comparison, look, planes, sample->set,
                             (int) i * document->canvas.width, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
compare_sprite (Comparison *comparison, const DyeMapSprite *drawn, const GPtrArray *variants,
                GError **error)
{
  g_autoptr (GArray) samples = dye_index_map_list_samples (comparison->map, drawn, variants);
  const guint count = MIN (samples->len, MOST_SAMPLES);

  for (guint i = 0; i < count; i++)
    if (!compare_sample (comparison, drawn,
                         &g_array_index (samples, DyeMapSample, i * samples->len / count), error))
      return FALSE;
  return TRUE;
}

/* The layers that @is_wanted picks, in quotes, or NULL when there are none. */
static char *
name_layers (const Comparison *comparison,
             gboolean (*is_wanted) (const Comparison *comparison, const DyeLayer *layer))
{
  const GPtrArray *layers = comparison->sprite->document->layers;
  GString *names = g_string_new (NULL);
  guint count = 0;

  for (guint i = layers->len - 1; i > 0 && count <= MOST_NAMED; i--)
    {
      const DyeLayer *layer = layers->pdata[i];

      if (!is_wanted (comparison, layer))
        continue;
      g_string_append (names, count > 0 ? ", " : "");
      if (count++ < MOST_NAMED)
        g_string_append_printf (names, "\"%s\"", layer->name);
      else
        g_string_append (names, "...");
    }
  return g_string_free (names, count == 0);
}

static gboolean
mixes_linearly (const Comparison *comparison, const DyeLayer *layer)
{
  return comparison->mixes[layer->index] && layer->blend != DYE_BLEND_NORMAL;
}

static gboolean
is_dimmed_group (const Comparison *comparison, const DyeLayer *layer)
{
  return layer->children != NULL && is_dimmed (layer)
         && dye_sprite_is_art (comparison->sprite, layer);
}

static char *
advise (const Comparison *comparison)
{
  g_autofree char *linear = name_layers (comparison, mixes_linearly);
  g_autofree char *groups = name_layers (comparison, is_dimmed_group);

  if (linear != NULL)
    return g_strdup_printf (_ ("GIMP blends in linear light, and game engines do not. To see what "
                               "they will draw, switch the mode of these layers from Default to "
                               "Legacy, and choose Normal: %s."),
                            linear);
  if (groups != NULL)
    return g_strdup_printf (_ ("Planes cannot follow a variant that changes alpha inside a "
                               "translucent group. Move the opacity and mask of these groups to "
                               "their layers: %s."),
                            groups);
  return NULL;
}

gboolean
dye_index_map_compare (const DyeIndexMap *map, DyeSprite *sprite, const GPtrArray *variants,
                       int *difference, char **advice, GError **error)
{
  const DyeDocument *document = sprite->document;

  *difference = 0;
  *advice = NULL;

  /* Without a compositor of its own, a host's picture is the very blend that planes make. */
  if (document->host->flatten == NULL)
    return TRUE;

  const gsize area = dye_rect_band_area (&document->canvas);
  g_autoptr (GPtrArray) listed = dye_index_map_list_variants (map, variants);
  g_auto (Comparison) comparison = { .map = map,
                                     .sprite = sprite,
                                     .mixes = g_new0 (gboolean, document->layers->len),
                                     .baked = g_new (DyeColor, area),
                                     .drawn = g_new (DyeColor, area),
                                     .differs = g_malloc (area) };
  for (guint i = 0; i < map->sprites->len; i++)
    {
      const DyeMapSprite *drawn = map->sprites->pdata[i];

      if (g_str_equal (drawn->source, document->name)
          && !compare_sprite (&comparison, drawn, listed, error))
        return FALSE;
    }

  *difference = comparison.difference;
  *advice = comparison.difference > ROUNDING ? advise (&comparison) : NULL;
  return TRUE;
}

/* How far planes, blended as an engine does, are from the host's own picture, and why. */
#include "indexmap/index-map-private.h"
#include "recolor/render.h"

/* Each side rounds alpha once for a layer and once for the result. */
#define ROUNDING 2

/* The host flattens the image for each sample, so of more, this many are picked evenly. */
#define MOST_SAMPLES 64
#define MOST_SOFT_SAMPLES 4

#define MOST_NAMED 8

typedef struct
{
  const DyeIndexMap *map;
  DyeSprite *sprite;
  int difference;
  gboolean is_merged; /* a sample was drawn from one sheet */
  gboolean *mixes;    /* by layer index: it lets something show through where pixels differ */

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

/* What the shader of a soft map makes of @count pixels of @sheet, from number @first on. */
static void
draw_soft (const Comparison *comparison, const DyeLook *look, const DyeMapSheet *sheet, gsize first,
           int count, DyeColor *drawn)
{
  const DyeColor *picture = ((const DyeImage *) sheet->planes->pdata[0])->pixels + first;
  g_autofree DyeDeepColor *sum = g_new (DyeDeepColor, count);
  g_autofree DyeDeepColor *changed = g_new (DyeDeepColor, count);

  dye_pixels_convert (sum, DYE_FORMAT_DEEP, picture, DYE_FORMAT_BYTES, count);
  for (guint i = 0; i < comparison->map->parts->len; i++)
    {
      const DyeMapPart *part = comparison->map->parts->pdata[i];
      const int number = dye_recipe_find_part (look->sprite->recipe, part->name);

      if (number < 0 || look->part_effects[number] == NULL)
        continue;

      const DyeImage *weights = sheet->planes->pdata[1 + i / DYE_WEIGHTS_PER_PLANE];
      dye_pixels_convert (changed, DYE_FORMAT_DEEP, picture, DYE_FORMAT_BYTES, count);
      dye_filter_apply (look->part_effects[number], changed, DYE_FORMAT_DEEP, count);
      for (int x = 0; x < count; x++)
        {
          const guint8 *bytes = (const guint8 *) &weights->pixels[first + x];
          const float weight = bytes[i % DYE_WEIGHTS_PER_PLANE] / 255.0F;
          const DyeDeepColor plain = dye_color_to_deep (picture[x]);

          sum[x].r += weight * (changed[x].r - plain.r);
          sum[x].g += weight * (changed[x].g - plain.g);
          sum[x].b += weight * (changed[x].b - plain.b);
          sum[x].a += weight * (changed[x].a - plain.a);
        }
    }
  dye_pixels_convert (drawn, DYE_FORMAT_BYTES, sum, DYE_FORMAT_DEEP, count);
}

/* Draws @count pixels of @sheet, from number @first on, over @drawn. */
static void
draw_run (const Comparison *comparison, const DyeLook *look, const DyeRowSet *set,
          const DyeMapSheet *sheet, gsize first, int count, DyeColor *drawn)
{
  const gboolean is_soft = comparison->map->encoding == DYE_ENCODING_SOFT;
  g_autofree DyeColor *above = g_new (DyeColor, count);

  for (guint i = 0; i < (is_soft ? 1 : sheet->planes->len); i++)
    {
      const DyeColor *packed = ((const DyeImage *) sheet->planes->pdata[i])->pixels + first;

      if (is_soft)
        draw_soft (comparison, look, sheet, first, count, above);
      for (int x = 0; x < count && !is_soft; x++)
        above[x] = dye_index_map_look_up (comparison->map, set, packed[x]);
      dye_pixels_over (drawn, above, DYE_FORMAT_BYTES, count);
    }
}

/* Draws @band of @frame from the @sheets, as an engine does. */
static void
draw_band (Comparison *comparison, const DyeLook *look, const DyeRowSet *set,
           const char *const *sheets, const DyeFrame *frame, const DyeRect *band)
{
  memset (comparison->drawn, 0, dye_rect_area (band) * sizeof (DyeColor));
  for (; *sheets != NULL; sheets++)
    {
      const DyeMapSheet *sheet = dye_index_map_find_sheet (comparison->map, *sheets);

      for (int y = 0; y < band->height; y++)
        draw_run (comparison, look, set, sheet,
                  (gsize) (band->y + y - frame->rect.y + frame->cell.y) * sheet->width
                      + frame->cell.x,
                  band->width, comparison->drawn + (gsize) y * band->width);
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
compare_frame (Comparison *comparison, const DyeLook *look, const DyeRowSet *set,
               const char *const *sheets, const DyeFrame *frame, GError **error)
{
  g_autoptr (DyeRenderer) renderer = dye_renderer_new (comparison->sprite, look, DYE_FORMAT_BYTES);

  for (DyeRect band = { 0 }; dye_rect_next_band (&frame->rect, &band);)
    {
      if (!dye_progress (comparison->sprite->reporter, band.y - frame->rect.y, frame->rect.height,
                         error)
          || !dye_renderer_read (renderer, &band, comparison->baked, error))
        return FALSE;
      draw_band (comparison, look, set, sheets, frame, &band);
      if (measure_band (comparison, dye_rect_area (&band))
          && !blame_band (comparison, look, &band, error))
        return FALSE;
    }
  return TRUE;
}

static guint
count_shown_layers (const DyeLook *look)
{
  const GPtrArray *layers = look->sprite->document->layers;
  guint count = 0;

  for (guint i = 0; i < layers->len; i++)
    count += look->shown[i] && ((const DyeLayer *) layers->pdata[i])->children == NULL;
  return count;
}

static gboolean
compare_sample (Comparison *comparison, const DyeMapSprite *drawn, const DyeMapSample *sample,
                GError **error)
{
  const gboolean is_soft = comparison->map->encoding == DYE_ENCODING_SOFT;
  const char *const *sheets = dye_map_sprite_shown (drawn, sample->set->name);
  g_autoptr (GPtrArray) planes =
      dye_index_map_list_planes (comparison->map, drawn, sample->set->name);

  if (is_soft && !dye_variant_is_live (sample->variant, comparison->sprite->recipe))
    return TRUE;
  for (guint i = 0; i < drawn->drawn->len; i++)
    {
      const DyeLookOptions options = { .frame = &g_array_index (drawn->drawn, DyeFrame, i) };
      g_autoptr (DyeLook) look =
          dye_look_new_with (comparison->sprite, sample->variant, &options, error);

      if (look == NULL)
        return FALSE;

      /* A lone plane of plain layers holds their very pixels, and so do the weights of one layer.
       */
      const gboolean may_differ =
          is_soft ? count_shown_layers (look) > 1 : planes->len > 1 || !dye_look_is_plain (look);
      comparison->is_merged |= sheets[0] != NULL && sheets[1] == NULL;
      if (may_differ
          && !compare_frame (comparison, look, sample->set, sheets, options.frame, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
compare_sprite (Comparison *comparison, const DyeMapSprite *drawn, const GPtrArray *variants,
                GError **error)
{
  g_autoptr (GArray) samples = dye_index_map_list_samples (comparison->map, drawn, variants);
  const guint count =
      MIN (samples->len,
           comparison->map->encoding == DYE_ENCODING_SOFT ? MOST_SOFT_SAMPLES : MOST_SAMPLES);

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

  if (comparison->map->encoding == DYE_ENCODING_SOFT && comparison->is_merged)
    return g_strdup (_ ("Where a soft part's layer blends with another, the shader recolours the "
                        "blend. Use --split, which keeps the layers apart."));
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
  if (document->host->flatten == NULL && map->encoding != DYE_ENCODING_SOFT)
    return TRUE;

  const gsize area = MAX (dye_rect_band_area (&document->canvas),
                          dye_rect_band_area (&sprite->frames->list[0].rect));
  const GPtrArray *made = dye_index_map_find_source (map, document->name);
  g_autoptr (GPtrArray) listed = dye_index_map_list_variants (map, variants);
  g_auto (Comparison) comparison = { .map = map,
                                     .sprite = sprite,
                                     .mixes = g_new0 (gboolean, document->layers->len),
                                     .baked = g_new (DyeColor, area),
                                     .drawn = g_new (DyeColor, area),
                                     .differs = g_malloc (area) };
  for (guint i = 0; i < made->len; i++)
    if (!compare_sprite (&comparison, made->pdata[i], listed, error))
      return FALSE;

  *difference = comparison.difference;
  *advice = comparison.difference > ROUNDING ? advise (&comparison) : NULL;
  return TRUE;
}

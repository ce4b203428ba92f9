/* Sheets that are ordinary pictures, and the weights of their parts.
 *
 * A pixel P becomes P + w (recoloured P - P). So if a part's colours are all given a full red once
 * and no red once, the two pictures differ by just w in red, whatever masks, matching and layers
 * made it so. The other two channels measure two more parts at the same time. */
#include "indexmap/index-map-private.h"
#include "recolor/render.h"

/* How far colours and weights are continued past the edge of the art. Without that, a smoothing
 * filter would mix the edge with black, and with no weight. */
#define BLEED 2

/* Sets one channel of each pixel. */
typedef struct
{
  DyeFilter parent;
  guint channel;
  float level;
} Probe;

static void
probe_apply (const DyeFilter *filter, void *pixels, DyeFormat format, gsize count)
{
  const Probe *probe = (const Probe *) filter;

  for (gsize i = 0; i < count; i++)
    if (format == DYE_FORMAT_DEEP)
      ((float *) pixels)[4 * i + probe->channel] = probe->level;
    else
      ((guint8 *) pixels)[4 * i + probe->channel] = dye_byte_from_unit (probe->level);
}

static void
probe_clear (G_GNUC_UNUSED DyeFilter *filter)
{
}

static DyeFilter *
probe_new (guint channel, float level)
{
  Probe *probe = g_atomic_rc_box_new (Probe);

  *probe = (Probe){ { NULL, probe_apply, probe_clear }, channel, level };
  return &probe->parent;
}

static DyeLook *
look_at_frame (const DyeSheetArt *art, const DyeVariant *variant, const DyeFrame *frame,
               GError **error)
{
  const GPtrArray *layers = art->sprite->document->layers;
  DyeLook *look = dye_look_new_with (art->sprite, variant, &(DyeLookOptions){ NULL }, error);

  for (guint i = 1; look != NULL && i < layers->len; i++)
    {
      gboolean is_in_frame = frame->n_layers == 0;

      for (guint j = 0; j < frame->n_layers; j++)
        is_in_frame |= dye_layer_is_within (layers->pdata[i], frame->layers[j]);
      look->shown[i] = art->shown[i] && is_in_frame;
    }
  return look;
}

static DyeColor *
cell_row (const DyeImage *image, const DyeFrame *frame, int canvas_y)
{
  return dye_image_row (image, canvas_y - frame->rect.y + frame->cell.y) + frame->cell.x;
}

static gboolean
draw_picture (const DyeSheetArt *art, const DyeVariant *variant, const DyeFrame *frame,
              DyeImage *picture, GError **error)
{
  g_autoptr (DyeLook) look = look_at_frame (art, variant, frame, error);

  if (look == NULL)
    return FALSE;

  g_autoptr (DyeRenderer) renderer = dye_renderer_new (art->sprite, look, DYE_FORMAT_BYTES);
  g_autofree DyeColor *pixels = g_new (DyeColor, dye_rect_band_area (&frame->rect));
  for (DyeRect band = { 0 }; dye_rect_next_band (&frame->rect, &band);)
    {
      if (!dye_progress (art->sprite->reporter, band.y - frame->rect.y, frame->rect.height, error)
          || !dye_renderer_read (renderer, &band, pixels, error))
        return FALSE;
      for (int y = 0; y < band.height; y++)
        memcpy (cell_row (picture, frame, band.y + y), pixels + (gsize) y * band.width,
                band.width * sizeof *pixels);
    }
  return TRUE;
}

/* A look that sets a channel to @level in each of the map's three parts from @first on. */
static DyeLook *
look_with_probes (const DyeSheetArt *art, const DyeIndexMap *map, const DyeFrame *frame,
                  guint first, float level)
{
  DyeLook *look = look_at_frame (art, NULL, frame, NULL);

  for (guint i = first; i < MIN (first + DYE_WEIGHTS_PER_PLANE, map->parts->len); i++)
    {
      const DyeMapPart *part = map->parts->pdata[i];
      const int number = dye_recipe_find_part (art->sprite->recipe, part->name);

      if (number >= 0)
        look->part_effects[number] = probe_new (i - first, level);
    }
  return look;
}

static gboolean
draw_weights (const DyeSheetArt *art, const DyeIndexMap *map, const DyeFrame *frame, guint first,
              DyeImage *weights, GError **error)
{
  g_autoptr (DyeLook) full_look = look_with_probes (art, map, frame, first, 1);
  g_autoptr (DyeLook) none_look = look_with_probes (art, map, frame, first, 0);
  g_autoptr (DyeRenderer) with_full = dye_renderer_new (art->sprite, full_look, DYE_FORMAT_DEEP);
  g_autoptr (DyeRenderer) with_none = dye_renderer_new (art->sprite, none_look, DYE_FORMAT_DEEP);
  g_autofree DyeDeepColor *full = g_new (DyeDeepColor, dye_rect_band_area (&frame->rect));
  g_autofree DyeDeepColor *none = g_new (DyeDeepColor, dye_rect_band_area (&frame->rect));

  for (DyeRect band = { 0 }; dye_rect_next_band (&frame->rect, &band);)
    {
      if (!dye_progress (art->sprite->reporter, band.y - frame->rect.y, frame->rect.height, error)
          || !dye_renderer_read (with_full, &band, full, error)
          || !dye_renderer_read (with_none, &band, none, error))
        return FALSE;
      for (gsize y = 0, i = 0; y < (gsize) band.height; y++)
        {
          DyeColor *row = cell_row (weights, frame, band.y + (int) y);

          for (int x = 0; x < band.width; x++, i++)
            row[x] = dye_color_from_deep ((DyeDeepColor){
                full[i].r - none[i].r, full[i].g - none[i].g, full[i].b - none[i].b, 1 });
        }
    }
  return TRUE;
}

/* The place of a pixel beside (@x, @y) that was filled before @round, or -1. */
static gssize
find_filled_neighbor (const DyeMapSheet *sheet, const guint8 *rounds, int x, int y, guint8 round)
{
  static const int steps[][2] = { { -1, 0 },  { 1, 0 },  { 0, -1 }, { 0, 1 },
                                  { -1, -1 }, { 1, -1 }, { -1, 1 }, { 1, 1 } };

  for (guint i = 0; i < G_N_ELEMENTS (steps); i++)
    {
      const int near_x = CLAMP (x + steps[i][0], 0, sheet->width - 1);
      const int near_y = CLAMP (y + steps[i][1], 0, sheet->height - 1);
      const gssize place = (gssize) near_y * sheet->width + near_x;

      if (rounds[place] < round)
        return place;
    }
  return -1;
}

static void
bleed (const DyeMapSheet *sheet)
{
  const DyeImage *picture = sheet->planes->pdata[0];
  const gsize area = (gsize) sheet->width * sheet->height;
  g_autofree guint8 *rounds = g_malloc0 (area); /* when each pixel was filled; 0 for the art */

  for (gsize i = 0; i < area; i++)
    if (picture->pixels[i].a == 0)
      rounds[i] = G_MAXUINT8;
  for (guint8 round = 1; round <= BLEED; round++)
    for (int y = 0; y < sheet->height; y++)
      for (int x = 0; x < sheet->width; x++)
        {
          const gsize place = (gsize) y * sheet->width + x;
          const gssize near =
              rounds[place] > round ? find_filled_neighbor (sheet, rounds, x, y, round) : -1;

          if (near < 0)
            continue;
          for (guint i = 0; i < sheet->planes->len; i++)
            {
              DyeColor *pixels = ((DyeImage *) sheet->planes->pdata[i])->pixels;

              pixels[place] = pixels[near];
            }
          picture->pixels[place].a = 0;
          rounds[place] = round;
        }
}

gboolean
dye_sheet_art_draw_picture (const DyeSheetArt *art, const DyeIndexMap *map,
                            const DyeVariant *variant, DyeMapSheet *sheet, GError **error)
{
  const gboolean is_soft = map->encoding == DYE_ENCODING_SOFT;
  const guint n_weights =
      is_soft ? (map->parts->len + DYE_WEIGHTS_PER_PLANE - 1) / DYE_WEIGHTS_PER_PLANE : 0;

  for (guint plane = 0; plane <= n_weights; plane++)
    {
      DyeImage *image = dye_image_new (sheet->width, sheet->height, error);

      if (image == NULL)
        return FALSE;
      g_ptr_array_add (sheet->planes, image);
      for (guint i = 0; i < art->frames->len; i++)
        {
          const DyeFrame *frame = &g_array_index (art->frames, DyeFrame, i);

          if (plane == 0 ? !draw_picture (art, variant, frame, image, error)
                         : !draw_weights (art, map, frame, (plane - 1) * DYE_WEIGHTS_PER_PLANE,
                                          image, error))
            return FALSE;
        }
    }
  if (is_soft)
    bleed (sheet);
  return TRUE;
}

#include "recolor/painter.h"

#include "recolor/sprite-private.h"

/* Pixels are matched and painted up to this many at a time, which stay in the cache meanwhile. */
#define RUN 1024

/* How many pixels are painted and remembered, from one whose colour the memo does not know. */
#define LESSON 16

/* One row of at most RUN pixels. */
typedef struct
{
  const DyePainter *painter;
  const DyeLayer *layer;
  DyeRect rect;
  DyeFormat format;
  char *pixels;
} Run;

/* What the soft parts of a run add up to. */
typedef struct
{
  int start, end;         /* no part reaches beyond these pixels, so the rest is not even cleared */
  float totals[RUN];      /* for each pixel, the sum of its weights */
  DyeDeepColor sums[RUN]; /* and the sum of weight times colour; bytes count from 0 to 255 */
} Mixture;

G_ALWAYS_INLINE static inline DyeDeepColor
levels_at (const char *pixels, DyeFormat format, int x)
{
  const DyeColor *color = (const DyeColor *) pixels + x;

  return format == DYE_FORMAT_DEEP ? ((const DyeDeepColor *) pixels)[x]
                                   : (DyeDeepColor){ color->r, color->g, color->b, color->a };
}

static inline void
add_scaled (DyeDeepColor *sum, float weight, DyeDeepColor color)
{
  *sum = (DyeDeepColor){ sum->r + weight * color.r, sum->g + weight * color.g,
                         sum->b + weight * color.b, sum->a + weight * color.a };
}

static void
clear_range (Mixture *mixture, int start, int end)
{
  memset (mixture->totals + start, 0, MAX (end - start, 0) * sizeof *mixture->totals);
  memset (mixture->sums + start, 0, MAX (end - start, 0) * sizeof *mixture->sums);
}

/* Makes @mixture reach from @start to @end as well. */
static void
widen (Mixture *mixture, int start, int end)
{
  if (mixture->start == mixture->end)
    mixture->start = mixture->end = start;
  clear_range (mixture, start, mixture->start);
  clear_range (mixture, mixture->end, end);
  mixture->start = MIN (mixture->start, start);
  mixture->end = MAX (mixture->end, end);
}

/* Effects are fast on long runs, so the pixels that have a weight are gathered into one. */
G_ALWAYS_INLINE static inline void
add_weighed (Mixture *mixture, const Run *run, DyeFormat format, const float *weights,
             DyeMatch *matches)
{
  const gsize size = dye_format_size (format);
  DyeDeepColor room[RUN];
  char *gathered = (char *) room;
  guint16 places[RUN];
  int count = 0;

  for (int x = 0; x < run->rect.width; x++)
    {
      places[count] = (guint16) x;
      count += matches[x] != DYE_MATCH_FIXED;
    }
  if (count == 0)
    return;
  for (int i = 0; i < count; i++)
    {
      memcpy (gathered + i * size, run->pixels + places[i] * size, size);
      matches[i] = matches[places[i]];
    }
  dye_look_paint (run->painter->look, matches, gathered, format, count);

  widen (mixture, places[0], places[count - 1] + 1);
  for (int i = 0; i < count; i++)
    {
      const float weight = weights[places[i]];

      mixture->totals[places[i]] += weight;
      add_scaled (&mixture->sums[places[i]], weight, levels_at (gathered, format, i));
    }
}

/* @rounded are the run's pixels in 8 bits. */
static gboolean
mix_soft_parts (Mixture *mixture, const Run *run, const DyeColor *rounded, GError **error)
{
  DyeSprite *sprite = run->painter->sprite;
  const GArray *parts = dye_sprite_parts_on (sprite, run->layer);
  float weights[RUN];
  DyeMatch matches[RUN];

  for (guint i = 0; i < parts->len; i++)
    {
      const guint part = g_array_index (parts, guint, i);

      if (!dye_part_is_soft (dye_sprite_part (sprite, part)))
        continue;
      if (!dye_sprite_weigh (sprite, run->layer, part, &run->rect, rounded, weights, matches,
                             error))
        return FALSE;
      if (run->format == DYE_FORMAT_DEEP)
        add_weighed (mixture, run, DYE_FORMAT_DEEP, weights, matches);
      else
        add_weighed (mixture, run, DYE_FORMAT_BYTES, weights, matches);
    }
  return TRUE;
}

/* Weights that add up to more than 1 are scaled to 1, and the pixel as it is has what is left. */
G_ALWAYS_INLINE static inline void
pour (const Mixture *restrict mixture, char *restrict pixels, DyeFormat format)
{
  for (int x = mixture->start; x < mixture->end; x++)
    {
      const float total = mixture->totals[x];
      DyeDeepColor mixed = mixture->sums[x];

      if (total == 0)
        continue;
      if (total > 1)
        mixed =
            (DyeDeepColor){ mixed.r / total, mixed.g / total, mixed.b / total, mixed.a / total };
      else if (total < 1)
        add_scaled (&mixed, 1 - total, levels_at (pixels, format, x));

      if (format == DYE_FORMAT_DEEP)
        ((DyeDeepColor *) pixels)[x] = mixed;
      else
        ((DyeColor *) pixels)[x] =
            (DyeColor){ (guint8) (int) (mixed.r + 0.5F), (guint8) (int) (mixed.g + 0.5F),
                        (guint8) (int) (mixed.b + 0.5F), (guint8) (int) (mixed.a + 0.5F) };
    }
}

static gboolean
paint_run (const Run *run, GError **error)
{
  DyeSprite *sprite = run->painter->sprite;
  const DyeLayerState *state = dye_sprite_layer_state (sprite, run->layer);
  const DyeColor *rounded = (const DyeColor *) run->pixels;
  DyeColor converted[RUN];
  DyeMatch matches[RUN];
  Mixture mixture;

  mixture.start = mixture.end = 0;
  if (run->format != DYE_FORMAT_BYTES)
    {
      dye_pixels_convert (converted, DYE_FORMAT_BYTES, run->pixels, run->format, run->rect.width);
      rounded = converted;
    }
  if (state->n_soft_parts > 0 && !mix_soft_parts (&mixture, run, rounded, error))
    return FALSE;
  if (state->n_soft_parts < state->parts->len)
    {
      if (!dye_sprite_match (sprite, run->layer, &run->rect, rounded, matches, error))
        return FALSE;
      dye_look_paint (run->painter->look, matches, run->pixels, run->format, run->rect.width);
    }
  if (run->format == DYE_FORMAT_DEEP)
    pour (&mixture, run->pixels, DYE_FORMAT_DEEP);
  else
    pour (&mixture, run->pixels, DYE_FORMAT_BYTES);
  return TRUE;
}

static gboolean
paint_row (const DyePainter *painter, const DyeLayer *layer, const DyeRect *row, DyeFormat format,
           char *pixels, GError **error)
{
  for (int x = 0; x < row->width; x += RUN)
    {
      const Run run = { painter,
                        layer,
                        { row->x + x, row->y, MIN (RUN, row->width - x), 1 },
                        format,
                        pixels + x * dye_format_size (format) };

      if (!paint_run (&run, error))
        return FALSE;
    }
  return TRUE;
}

/* Where the memo keeps failing, as on painted art, ever longer runs are painted without it. */
static gboolean
paint_row_by_memo (DyePainter *painter, const DyeLayer *layer, const DyeRect *row, DyeColor *pixels,
                   GError **error)
{
  for (int x = 0, length = 0; x < row->width; x += length)
    {
      const int known =
          (int) dye_memo_recall (&painter->memo, pixels + x, pixels + x, row->width - x);
      DyeColor drawn[LESSON];

      x += known;
      length = MIN (known >= LESSON ? LESSON : CLAMP (4 * length, LESSON, RUN), row->width - x);
      if (length == 0)
        break;

      memcpy (drawn, pixels + x, MIN (length, LESSON) * sizeof *drawn);
      if (!paint_row (painter, layer, &(DyeRect){ row->x + x, row->y, length, 1 }, DYE_FORMAT_BYTES,
                      (char *) (pixels + x), error))
        return FALSE;
      for (int i = 0; i < MIN (length, LESSON); i++)
        dye_memo_add (&painter->memo, drawn[i], dye_color_bits (pixels[x + i]));
    }
  return TRUE;
}

gboolean
dye_painter_paint (void *data, const DyeLayer *layer, const DyeRect *rect, DyeFormat format,
                   void *pixels, GError **error)
{
  DyePainter *painter = data;

  if (dye_sprite_parts_on (painter->sprite, layer)->len == 0)
    return TRUE;

  const gboolean by_memo =
      format == DYE_FORMAT_BYTES && dye_sprite_color_says_all (painter->sprite, layer);
  if (by_memo && painter->remembered != layer)
    {
      memset (&painter->memo, 0, sizeof painter->memo);
      painter->remembered = layer;
    }

  for (int y = 0; y < rect->height; y++)
    {
      const DyeRect row = { rect->x, rect->y + y, rect->width, 1 };
      void *start = (char *) pixels + (gsize) y * rect->width * dye_format_size (format);

      if (!(by_memo ? paint_row_by_memo (painter, layer, &row, start, error)
                    : paint_row (painter, layer, &row, format, start, error)))
        return FALSE;
    }
  return TRUE;
}

gboolean
dye_look_paint_layer (DyeSprite *sprite, const DyeLook *look, const DyeLayer *layer,
                      const DyeRect *rect, DyeFormat format, void *pixels, GError **error)
{
  g_autofree DyePainter *painter = g_new0 (DyePainter, 1);

  painter->sprite = sprite;
  painter->look = look;
  return dye_painter_paint (painter, layer, rect, format, pixels, error);
}

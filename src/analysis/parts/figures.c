/* Cutting a mosaic into figures, to learn how high up in its figure each dot lies. */
#include "analysis/parts/mosaic.h"

/* Rows of frames are cut apart, then the frames of a row, and so on, this many times. */
#define MOST_CUTS 4

/* Art that is this many times higher than wide may be frames that touch. */
#define TALL 3

/* The least height of such a frame, and how much of it may differ from the next in outline. */
#define SMALLEST_FRAME 8
#define FRAME_MISMATCH 0.12

/* How many dots with a tone each row of @area has, or each column. */
static int *
count_lines (const DyeMosaic *mosaic, const DyeRect *area, gboolean rows)
{
  int *counts = g_new0 (int, (rows ? area->height : area->width) + 1);

  for (int y = 0; y < area->height; y++)
    {
      const guint8 *tones = mosaic->tones + dye_mosaic_at (mosaic, area->x, area->y + y);
      int sum = 0;

      if (rows)
        {
          for (int x = 0; x < area->width; x++)
            sum += tones[x] != 0;
          counts[y] = sum;
        }
      else
        for (int x = 0; x < area->width; x++)
          counts[x] += tones[x] != 0;
    }
  return counts;
}

static void
add_figure (DyeMosaic *mosaic, const DyeRect *figure)
{
  g_array_append_val (mosaic->figures, *figure);
  for (int y = 0; y < figure->height; y++)
    {
      const gsize start = dye_mosaic_at (mosaic, figure->x, figure->y + y);

      memset (mosaic->heights + start, (2 * y + 1) * DYE_N_HEIGHTS / (2 * figure->height),
              figure->width);
      for (int x = 0; x < figure->width; x++)
        if (mosaic->tones[start + x] != 0)
          {
            mosaic->offsets[start + x] = ABS (2 * x + 1 - figure->width) * 255 / figure->width;
            mosaic->filled[mosaic->n_filled++] = start + x;
          }
    }
}

/* The least height after which the outline of @area repeats, or else all of its height. */
static int
find_period (const DyeMosaic *mosaic, const DyeRect *area)
{
  g_autofree int *widths = count_lines (mosaic, area, TRUE);
  const int longest = MIN (area->height / 2 + 1, TALL * area->width);
  double least = FRAME_MISMATCH;
  int best = area->height;

  for (int period = MAX (SMALLEST_FRAME, area->width * 2 / 3); period <= longest; period++)
    {
      gint64 mismatch = 0, total = 0;

      for (int y = period; y < area->height; y++)
        {
          mismatch += ABS (widths[y] - widths[y - period]);
          total += widths[y];
        }
      if (mismatch < least * total)
        {
          least = 0.5 * mismatch / total;
          best = period;
        }
    }
  return best;
}

static void
add_figures (DyeMosaic *mosaic, const DyeRect *area)
{
  const int period = area->height >= TALL * area->width ? find_period (mosaic, area) : area->height;

  for (int y = 0; y < area->height; y += period)
    add_figure (mosaic,
                &(DyeRect){ area->x, area->y + y, area->width, MIN (period, area->height - y) });
}

/* Cuts @area at its empty rows when @depth is even, and at its empty columns when it is odd. */
static void
cut (DyeMosaic *mosaic, const DyeRect *area, int depth)
{
  const gboolean rows = depth % 2 == 0;
  const int length = rows ? area->height : area->width;
  g_autofree int *counts = count_lines (mosaic, area, rows);

  for (int start = 0, end = 0; start < length; start = ++end)
    {
      while (counts[end] > 0)
        end++;
      if (end == start)
        continue;

      const DyeRect piece = rows ? (DyeRect){ area->x, area->y + start, area->width, end - start }
                                 : (DyeRect){ area->x + start, area->y, end - start, area->height };

      if (depth == MOST_CUTS || (depth > 0 && end - start == length))
        add_figures (mosaic, &piece);
      else
        cut (mosaic, &piece, depth + 1);
    }
}

/* Frames that the user or a file has named are cut apart even where they touch. */
static void
cut_frames (DyeMosaic *mosaic, const DyePane *pane)
{
  const DyeRect *dots = &pane->dots;

  for (guint i = 0; i < pane->frames->count; i++)
    {
      const DyeRect *rect = &pane->frames->list[i].rect;
      const int left = (rect->x + mosaic->shift_x) / mosaic->scale;
      const int top = (rect->y + mosaic->shift_y) / mosaic->scale;

      cut (mosaic,
           &(DyeRect){ dots->x + left, dots->y + top,
                       (rect->x + rect->width + mosaic->shift_x) / mosaic->scale - left,
                       (rect->y + rect->height + mosaic->shift_y) / mosaic->scale - top },
           0);
    }
}

void
dye_mosaic_find_figures (DyeMosaic *mosaic)
{
  mosaic->heights = g_new0 (guint8, mosaic->area);
  mosaic->offsets = g_new0 (guint8, mosaic->area);
  mosaic->filled = g_new (guint32, mosaic->n_filled);
  mosaic->n_filled = 0;
  for (guint i = 0; i < mosaic->panes->len; i++)
    {
      const DyePane *pane = dye_mosaic_pane (mosaic, i);
      const DyeFramesKind kind = pane->frames != NULL ? pane->frames->kind : DYE_FRAMES_STILL;

      if (kind == DYE_FRAMES_FILE || kind == DYE_FRAMES_GRID)
        cut_frames (mosaic, pane);
      else
        cut (mosaic, &pane->dots, 0);
    }
}

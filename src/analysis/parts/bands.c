/* Cutting the dots of each tone into bands. */
#include "analysis/parts/segment.h"

/* Heights are cut where a tone is less than this share as common as both above and below. */
#define VALLEY 0.65F

/* The dots of a band that have another label than most are cut off from this share of all dots on.
 */
#define SMALLEST_OFFCUT 0.003F

/* The band of each tone at each height, counted from 1. */
typedef struct
{
  guint16 of[DYE_MAX_TONES][DYE_N_HEIGHTS];
  guint count; /* one more than the last */
} Bands;

static guint
find_peak (const guint *counts, int start, int end)
{
  guint peak = 0;

  for (int i = start; i < end; i++)
    peak = MAX (peak, counts[i]);
  return peak;
}

/* Makes a band of each hump of @counts, from @start to before @end. */
static void
cut_humps (Bands *bands, guint tone, const guint *counts, int start, int end)
{
  float deepest = VALLEY;
  int valley = 0;

  for (int i = start + 1; i < end - 1; i++)
    {
      const guint rim = MIN (find_peak (counts, start, i), find_peak (counts, i + 1, end));

      if ((float) counts[i] < deepest * (float) rim)
        {
          deepest = (float) counts[i] / (float) rim;
          valley = i;
        }
    }
  if (valley > 0)
    {
      cut_humps (bands, tone, counts, start, valley);
      cut_humps (bands, tone, counts, valley, end);
      return;
    }
  for (int i = start; i < end; i++)
    bands->of[tone][i] = bands->count;
  bands->count++;
}

static void
find_humps (Bands *bands, const DyePuzzle *puzzle)
{
  const DyeMosaic *mosaic = puzzle->mosaic;

  /* Each row has an empty place at both ends, for the smoothing. */
  guint counts[DYE_MAX_TONES][DYE_N_HEIGHTS + 2] = { { 0 } };

  for (gsize i = 0; i < puzzle->n_dots; i++)
    counts[mosaic->tones[puzzle->dots[i]]][mosaic->heights[puzzle->dots[i]] + 1]++;

  *bands = (Bands){ .count = 1 };
  for (guint tone = 1; tone < mosaic->n_tones; tone++)
    {
      guint smooth[DYE_N_HEIGHTS];

      for (guint i = 0; i < DYE_N_HEIGHTS; i++)
        smooth[i] = counts[tone][i] + 2 * counts[tone][i + 1] + counts[tone][i + 2];
      if (find_peak (smooth, 0, DYE_N_HEIGHTS) > 0)
        cut_humps (bands, tone, smooth, 0, DYE_N_HEIGHTS);
    }
}

/* For each height, the number of the seed that is nearest to it. */
static void
find_zones (const DyePuzzle *puzzle, guint *zones)
{
  const guint8 *heights = puzzle->mosaic->heights;

  for (int height = 0; height < DYE_N_HEIGHTS; height++)
    {
      zones[height] = 0;
      for (guint i = 1; i < puzzle->n_seeds; i++)
        if (ABS (heights[puzzle->seeds[i].at] - height)
            < ABS (heights[puzzle->seeds[zones[height]].at] - height))
          zones[height] = i;
    }
}

/* Trousers and boots of one ramp leave no valley, so bands are also cut halfway between picks. */
static void
cut_between_seeds (Bands *bands, const DyePuzzle *puzzle)
{
  const Bands humps = *bands;
  guint zones[DYE_N_HEIGHTS];

  find_zones (puzzle, zones);
  bands->count = 1;
  for (guint tone = 1; tone < puzzle->mosaic->n_tones; tone++)
    for (guint height = 0; height < DYE_N_HEIGHTS; height++)
      {
        bands->count +=
            height == 0 || humps.of[tone][height] != humps.of[tone][height - 1]
            || puzzle->seeds[zones[height]].label != puzzle->seeds[zones[height - 1]].label;
        bands->of[tone][height] = bands->count - 1;
      }
}

/* Turns the @counts of one band's dots, by label, into numbers of bands after @last. Returns the
 * last of them. */
static guint
number_by_label (guint *counts, guint n_labels, guint fewest, guint last)
{
  guint most = 0;

  for (guint label = 1; label < n_labels; label++)
    most = counts[label] > counts[most] ? label : most;
  if (counts[most] == 0)
    return last;

  const guint main_band = ++last;

  for (guint label = 0; label < n_labels; label++)
    counts[label] = label != most && counts[label] > fewest ? ++last : main_band;
  return last;
}

/* A seed whose band an earlier seed has claimed for another part becomes a band of its own. */
static guint
part_rival_seeds (const DyePuzzle *puzzle, guint last, DyeLabel *labels)
{
  for (const DyeSeed *seed = puzzle->seeds; seed < puzzle->seeds + puzzle->n_seeds; seed++)
    for (const DyeSeed *earlier = puzzle->seeds; earlier < seed; earlier++)
      if (labels[earlier->at] == labels[seed->at] && earlier->label != seed->label
          && earlier->at != seed->at)
        labels[seed->at] = ++last;
  return last;
}

guint
dye_puzzle_mark_bands (const DyePuzzle *puzzle, guint last_label, DyeLabel *labels)
{
  const DyeMosaic *mosaic = puzzle->mosaic;
  const gsize n_labels = last_label + 1;
  const guint fewest = (guint) (SMALLEST_OFFCUT * (float) puzzle->n_dots);
  guint last = 0;
  Bands bands;

  find_humps (&bands, puzzle);
  if (puzzle->n_seeds > 1)
    cut_between_seeds (&bands, puzzle);

  g_autofree guint *table = g_new0 (guint, bands.count * n_labels);

  for (gsize i = 0; i < puzzle->n_dots; i++)
    {
      const guint32 at = puzzle->dots[i];

      table[bands.of[mosaic->tones[at]][mosaic->heights[at]] * n_labels + labels[at]]++;
    }
  for (guint band = 1; band < bands.count; band++)
    last = number_by_label (table + band * n_labels, n_labels, fewest, last);
  for (gsize i = 0; i < puzzle->n_dots; i++)
    {
      const guint32 at = puzzle->dots[i];

      labels[at] = table[bands.of[mosaic->tones[at]][mosaic->heights[at]] * n_labels + labels[at]];
    }
  return part_rival_seeds (puzzle, last, labels) + 1;
}

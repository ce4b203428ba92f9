/* Telling apart two materials that were taken for one part. */
#include "analysis/parts/spots.h"

/* Only so many parts get a pick, which bounds the time for art of many layers. */
#define MOST_PICKED 24

/* Dots that lie this many steps of height from a click, or this far from it in tint, are as unlike
 * it as can be. */
#define FAR_IN_HEIGHT 6.0F
#define FAR_IN_TINT 0.12F

/* The dots of one part with one tone and height. */
typedef struct
{
  guint count; /* each counts once for each side on which it touches its own part */
  guint32 at;  /* one that is well inside the part */
  guint depth; /* how many of its sides touch the part */
} Place;

typedef Place Places[DYE_MAX_TONES][DYE_N_HEIGHTS];

static void
count_places (const DyeMosaic *mosaic, const DyeLabel *labels, Places *parts)
{
  for (gsize i = 0; i < mosaic->n_filled; i++)
    {
      const guint32 at = mosaic->filled[i];
      const DyeLabel label = labels[at];

      if (label == 0 || label > MOST_PICKED)
        continue;

      const guint depth = (labels[at - 1] == label) + (labels[at + 1] == label)
                          + (labels[at - mosaic->width] == label)
                          + (labels[at + mosaic->width] == label);
      Place *place = &parts[label - 1][mosaic->tones[at]][mosaic->heights[at]];

      place->count += depth;
      if (depth > place->depth)
        *place = (Place){ place->count, at, depth };
    }
}

static float
rate_unlikeness (const DyeMosaic *mosaic, guint32 first, guint32 second)
{
  const float rise = (float) ABS (mosaic->heights[first] - mosaic->heights[second]) / FAR_IN_HEIGHT;
  const float tint = dye_tint_gap (mosaic->tone_colors[mosaic->tones[first]],
                                   mosaic->tone_colors[mosaic->tones[second]])
                     / FAR_IN_TINT;
  const float apart = MIN (rise + tint, 1);

  return apart * apart;
}

/* Where someone would pick a part: in a common, light tone. If @avoided is not 0, it is a dot that
 * the pick should be unlike. Returns 0 for an empty part. */
static guint32
choose_pick (const DyeMosaic *mosaic, Places places, guint32 avoided)
{
  guint32 chosen = 0;
  float best = 0;

  for (guint tone = 1; tone < mosaic->n_tones; tone++)
    for (const Place *place = places[tone]; place < places[tone] + DYE_N_HEIGHTS; place++)
      {
        const float lightness = mosaic->tone_colors[tone].lightness;
        const float rating = (float) place->count * lightness
                             * (avoided != 0 ? rate_unlikeness (mosaic, place->at, avoided) : 1);

        chosen = rating > best ? place->at : chosen;
        best = MAX (best, rating);
      }
  return chosen;
}

void
dye_spot_mark_material (const DyeMosaic *mosaic, const DyeLabel *labels, guint32 at, guint8 *marks)
{
  g_autofree Places *parts = g_new0 (Places, MOST_PICKED);
  g_autofree DyeLabel *found = g_new0 (DyeLabel, mosaic->area);
  DyeSeed seeds[MOST_PICKED + 1] = { { at, 1 } };
  DyePuzzle puzzle = { mosaic, &dye_judge, mosaic->filled, mosaic->n_filled, seeds, 1, 1 };

  count_places (mosaic, labels, parts);
  for (guint label = 1; label <= MOST_PICKED; label++)
    {
      const guint32 pick = choose_pick (mosaic, parts[label - 1], label == labels[at] ? at : 0);

      if (pick != 0)
        seeds[puzzle.n_seeds++] = (DyeSeed){ pick, ++puzzle.n_picked };
    }
  dye_puzzle_solve (&puzzle, found);
  for (gsize i = 0; i < mosaic->n_filled; i++)
    marks[mosaic->filled[i]] =
        found[mosaic->filled[i]] == 1 && labels[mosaic->filled[i]] == labels[at];
}

gboolean
dye_spot_mark_half (const DyeMosaic *mosaic, const DyeLabel *labels, DyeLabel label,
                    float most_affinity, guint8 *marks)
{
  g_autofree guint32 *dots = g_new (guint32, mosaic->n_filled);
  g_autofree DyeLabel *halves = g_new0 (DyeLabel, mosaic->area);
  DyePuzzle puzzle = { mosaic, &dye_judge, dots };
  gsize sizes[3] = { 0 };

  for (gsize i = 0; i < mosaic->n_filled; i++)
    if (labels[mosaic->filled[i]] == label)
      dots[puzzle.n_dots++] = mosaic->filled[i];
  if (puzzle.n_dots == 0 || dye_puzzle_halve (&puzzle, halves) > most_affinity)
    return FALSE;
  for (gsize i = 0; i < puzzle.n_dots; i++)
    sizes[halves[dots[i]]]++;
  for (gsize i = 0; i < puzzle.n_dots; i++)
    marks[dots[i]] = halves[dots[i]] == (sizes[1] < sizes[2] ? 1 : 2);
  return sizes[1] > 0 && sizes[2] > 0;
}

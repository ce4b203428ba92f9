/* A few clicks show only some of a part's colours, but a first guess at the part shows them all.
 * Its pixels and the others are counted on a coarse grid of tones, each shared among the eight
 * points around it. */
#include "analysis/painted/steps.h"

#define LIGHTNESS_SPACING 9.0F
#define TINT_SPACING 2.0F
#define N_LIGHTNESSES 13
#define N_TINTS 68

/* What is added to the margin of a colour that only the part has. */
#define LEAN 1.2F

/* Even lines and blends count for this much, or their colours would stay unknown. */
#define IMPURE_WEIGHT 0.1F

typedef struct
{
  float in, out;
} Count;

typedef struct
{
  guint points[8];
  float shares[8];
} Corners;

static Corners
find_corners (DyeTone tone)
{
  const float place[] = { tone.lightness / LIGHTNESS_SPACING,
                          tone.a / TINT_SPACING + N_TINTS / 2.0F,
                          tone.b / TINT_SPACING + N_TINTS / 2.0F };
  Corners corners;

  for (guint corner = 0; corner < 8; corner++)
    {
      corners.points[corner] = 0;
      corners.shares[corner] = 1;
      for (guint axis = 0; axis < 3; axis++)
        {
          const guint below = (guint) place[axis], is_above = corner >> axis & 1;
          const float along = place[axis] - (float) below;

          corners.points[corner] = corners.points[corner] * N_TINTS + below + is_above;
          corners.shares[corner] *= is_above ? along : 1 - along;
        }
    }
  return corners;
}

static Count *
count_on_grid (const DyeStudy *study, const guint8 *sides)
{
  g_autofree Count *by_tone = g_new0 (Count, study->tones->len);
  Count *grid = g_new0 (Count, (gsize) N_LIGHTNESSES * N_TINTS * N_TINTS);

  for (gsize place = 0; place < dye_study_area (study); place++)
    if (sides[place] != DYE_VERDICT_EMPTY)
      {
        Count *count = &by_tone[study->tone_indices[place]];

        *(sides[place] == DYE_VERDICT_IN ? &count->in : &count->out) +=
            dye_study_purity (study, place) + IMPURE_WEIGHT;
      }
  for (guint i = 0; i < study->tones->len; i++)
    {
      const Corners corners = find_corners (g_array_index (study->tones, DyeTone, i));

      for (guint j = 0; j < 8; j++)
        {
          grid[corners.points[j]].in += corners.shares[j] * by_tone[i].in;
          grid[corners.points[j]].out += corners.shares[j] * by_tone[i].out;
        }
    }
  return grid;
}

void
dye_study_learn (const DyeStudy *study, const guint8 *sides, DyeVote *votes)
{
  g_autofree Count *grid = count_on_grid (study, sides);
  g_autofree float *leanings = g_new (float, study->tones->len);

  for (guint i = 0; i < study->tones->len; i++)
    {
      const Corners corners = find_corners (g_array_index (study->tones, DyeTone, i));
      Count count = { 0, 0 };

      for (guint j = 0; j < 8; j++)
        {
          count.in += corners.shares[j] * grid[corners.points[j]].in;
          count.out += corners.shares[j] * grid[corners.points[j]].out;
        }
      leanings[i] = LEAN * (count.in - count.out) / (count.in + count.out + 1);
    }
  for (gsize place = 0; place < dye_study_area (study); place++)
    votes[place].margin = votes[place].by_clicks + leanings[study->tone_indices[place]];
}

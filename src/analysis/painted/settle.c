/* Votes are pooled with the recursive edge-aware filter of Gastal and Oliveira (2011), so that
 * lines, blends and doubtful colours go with the sure pixels around them. */
#include "analysis/painted/steps.h"

#include <math.h>

/* Votes reach over even ground for this share of the art's width, but no less than LEAST_RADIUS. */
#define RADIUS_SHARE 0.1F
#define LEAST_RADIUS 12.0F

/* A pure pixel's vote weighs 1. These are added in a click's patch, in a line, and everywhere. */
#define PIN_WEIGHT 2.0F
#define LINE_WEIGHT 0.008F
#define LEAST_WEIGHT 0.0001F

#define LEARNING_ROUNDS 2
#define ROWS_AT_ONCE 6

typedef struct
{
  float sum, weight;
} Pool;

static inline void
pour (Pool *to, Pool from, float share)
{
  to->sum += share * (from.sum - to->sum);
  to->weight += share * (from.weight - to->weight);
}

/* Each step along a row waits for the one before it, so @n_rows go side by side. */
static inline void
spread_along (Pool *restrict pools, const DyeLinks *restrict bonds, gsize width, gsize n_rows,
              float share)
{
  for (gsize x = 1; x < width; x++)
    for (gsize place = x; place < n_rows * width; place += width)
      pour (&pools[place], pools[place - 1], share * bonds[place - 1].right);
  for (gsize x = width - 1; x-- > 0;)
    for (gsize place = x; place < n_rows * width; place += width)
      pour (&pools[place], pools[place + 1], share * bonds[place].right);
}

static void
spread_across (Pool *restrict to, const Pool *restrict from, const DyeLinks *restrict bonds,
               gsize width, float share)
{
  for (gsize x = 0; x < width; x++)
    pour (&to[x], from[x], share * bonds[x].down);
}

static void
spread (const DyeStudy *study, Pool *pools, float radius)
{
  const gsize area = dye_study_area (study), width = study->width;
  const DyeLinks *bonds = study->bonds;
  const float share = dye_fall_off (1 / radius);

  for (gsize row = 0; row < area; row += width)
    {
      if (row % (ROWS_AT_ONCE * width) == 0)
        spread_along (pools + row, bonds + row, width, MIN (ROWS_AT_ONCE, (area - row) / width),
                      share);
      if (row > 0)
        spread_across (pools + row, pools + row - width, bonds + row - width, width, share);
    }
  for (gsize row = area - width; row > 0; row -= width)
    spread_across (pools + row - width, pools + row, bonds + row - width, width, share);
}

static void
pool_votes (const DyeStudy *study, const DyeVote *votes, Pool *pools, guint8 *sides)
{
  const gsize area = dye_study_area (study);
  const float radius = fmaxf (RADIUS_SHARE * sqrtf ((float) study->n_solid), LEAST_RADIUS);

  for (gsize place = 0; place < area; place++)
    {
      const float weight = votes[place].weight + LEAST_WEIGHT + LINE_WEIGHT * study->unmixed[place];
      const float pin = PIN_WEIGHT * votes[place].pin;

      pools[place] =
          (Pool){ weight * CLAMP (votes[place].margin, -1, 1) + pin, weight + fabsf (pin) };
    }
  for (int round = 0; round < 3; round++)
    spread (study, pools, radius / (float) (1 << round));
  for (gsize place = 0; place < area; place++)
    {
      /* A pixel that is more than sure of its colour holds out against its neighbours. */
      const float margin = votes[place].margin;
      const float excess = CLAMP (margin - CLAMP (margin, -1, 1), -2, 2);
      const float verdict = pools[place].sum / pools[place].weight + excess * votes[place].weight;
      const gboolean is_in = fabsf (votes[place].pin) == 1 ? votes[place].pin > 0 : verdict > 0;

      sides[place] = study->colors[place].a == 0 ? DYE_VERDICT_EMPTY
                     : is_in                     ? DYE_VERDICT_IN
                                                 : DYE_VERDICT_OUT;
    }
}

guint8 *
dye_study_settle (const DyeStudy *study, DyeVote *votes)
{
  g_autofree Pool *pools = g_new0 (Pool, dye_study_area (study));
  guint8 *sides = g_new (guint8, dye_study_area (study));

  pool_votes (study, votes, pools, sides);
  for (int round = 0; round < LEARNING_ROUNDS; round++)
    {
      dye_study_learn (study, sides, votes);
      pool_votes (study, votes, pools, sides);
    }
  return sides;
}

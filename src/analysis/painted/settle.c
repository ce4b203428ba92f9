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

/* The evidence that an island of the part needs, for each pixel of the art and of the part, and
 * that a hole in it needs for each pixel of the art. A sure pixel gives about 1. */
#define ISLAND_BY_ART 0.00006F
#define ISLAND_BY_PART 0.001F
#define HOLE_BY_ART 0.00002F

/* A lead of this much doubles a pixel's evidence for the part. */
#define CLEAR_LEAD 4.0F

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

/* Rows need no care at their ends, since the last pixel of each has no bond to the right. */
static void
spread (const DyeStudy *study, Pool *pools, float radius)
{
  const gsize area = dye_study_area (study), width = study->width;
  const DyeLinks *bonds = study->bonds;
  const float share = dye_fall_off (1 / radius);

  for (gsize place = 1; place < area; place++)
    pour (&pools[place], pools[place - 1], share * bonds[place - 1].right);
  for (gsize place = area - 1; place-- > 0;)
    pour (&pools[place], pools[place + 1], share * bonds[place].right);
  for (gsize place = width; place < area; place++)
    pour (&pools[place], pools[place - width], share * bonds[place - width].down);
  for (gsize place = area - width; place-- > 0;)
    pour (&pools[place], pools[place + width], share * bonds[place].down);
}

static void
pool_votes (const DyeStudy *study, const DyeVote *votes, Pool *pools, guint8 *sides)
{
  const gsize area = dye_study_area (study);
  const float radius = fmaxf (RADIUS_SHARE * sqrtf ((float) study->n_solid), LEAST_RADIUS);

  for (gsize place = 0; place < area; place++)
    {
      const float weight =
          dye_study_purity (study, place) + LEAST_WEIGHT + LINE_WEIGHT * study->unmixed[place];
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
      const float verdict =
          pools[place].sum / pools[place].weight + excess * dye_study_purity (study, place);
      const gboolean is_in = fabsf (votes[place].pin) == 1 ? votes[place].pin > 0 : verdict > 0;

      sides[place] = study->colors[place].a == 0 ? DYE_SIDE_EMPTY
                     : is_in                     ? DYE_SIDE_IN
                                                 : DYE_SIDE_OUT;
    }
}

typedef struct
{
  guint32 *places;
  gsize size;
  gsize shore;   /* how many edges of its pixels are not shared with each other */
  gsize contact; /* how many of those touch the other side */
} Island;

/* Lists the pixels that hang together with the one at @start on its side, and marks them @seen. */
static void
trace_island (const DyeStudy *study, const guint8 *sides, guint8 *seen, gsize start, Island *island)
{
  const gsize area = dye_study_area (study), width = study->width;

  island->places[0] = (guint32) start;
  island->size = 1;
  island->shore = island->contact = 0;
  seen[start] = TRUE;
  for (gsize i = 0; i < island->size; i++)
    {
      const gsize place = island->places[i];
      const gsize neighbors[] = {
        place % width > 0 ? place - 1 : place,
        (place + 1) % width > 0 ? place + 1 : place,
        place >= width ? place - width : place,
        place + width < area ? place + width : place,
      };

      for (guint j = 0; j < G_N_ELEMENTS (neighbors); j++)
        if (sides[neighbors[j]] != sides[start])
          {
            island->shore++;
            island->contact += sides[neighbors[j]] != DYE_SIDE_EMPTY;
          }
        else if (!seen[neighbors[j]])
          {
            seen[neighbors[j]] = TRUE;
            island->places[island->size++] = (guint32) neighbors[j];
          }
    }
}

/* Whether @island, on the side of @sign, has a click or else @needed evidence. Less will do for one
 * that lies mostly against empty pixels. */
static gboolean
holds_out (const DyeStudy *study, const DyeVote *votes, const Island *island, float sign,
           float needed)
{
  const float enclosed = (float) island->contact / (float) MAX (island->shore, 1);
  float missing = needed * enclosed * enclosed;

  for (gsize i = 0; i < island->size && missing > 0; i++)
    {
      const DyeVote vote = votes[island->places[i]];
      const float lead = CLAMP (vote.lead / CLEAR_LEAD, 0, 3);

      if (vote.pin == sign)
        return TRUE;
      missing -= dye_study_purity (study, island->places[i]) * CLAMP (sign * vote.margin, 0, 3)
                 * (1 + lead * lead);
    }
  return missing <= 0;
}

/* Islands on @side that do not hold out go over to the other. */
static void
sink_islands (const DyeStudy *study, const DyeVote *votes, guint8 *sides, DyeSide side,
              float needed)
{
  const gsize area = dye_study_area (study);
  g_autofree guint8 *seen = g_new0 (guint8, area);
  g_autofree guint32 *places = g_new (guint32, area);
  Island island = { places };

  for (gsize start = 0; start < area; start++)
    {
      if (sides[start] != side || seen[start])
        continue;
      trace_island (study, sides, seen, start, &island);
      if (!holds_out (study, votes, &island, side == DYE_SIDE_IN ? 1 : -1, needed))
        for (gsize i = 0; i < island.size; i++)
          sides[places[i]] = side == DYE_SIDE_IN ? DYE_SIDE_OUT : DYE_SIDE_IN;
    }
}

guint8 *
dye_study_settle (const DyeStudy *study, DyeVote *votes)
{
  g_autofree Pool *pools = g_new (Pool, dye_study_area (study));
  guint8 *sides = g_new (guint8, dye_study_area (study));
  gsize n_in = 0;

  pool_votes (study, votes, pools, sides);
  for (int round = 0; round < LEARNING_ROUNDS; round++)
    {
      dye_study_learn (study, sides, votes);
      pool_votes (study, votes, pools, sides);
    }
  for (gsize place = 0; place < dye_study_area (study); place++)
    n_in += sides[place] == DYE_SIDE_IN;
  sink_islands (study, votes, sides, DYE_SIDE_IN,
                ISLAND_BY_ART * (float) study->n_solid + ISLAND_BY_PART * (float) n_in);
  sink_islands (study, votes, sides, DYE_SIDE_OUT, HOLE_BY_ART * (float) study->n_solid);
  return sides;
}

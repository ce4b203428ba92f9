/* Specks of the part and holes in it go over to the other side, unless much speaks for them. */
#include "analysis/painted/steps.h"

/* The evidence that an island of the part needs, for each pixel of the art and of the part, and
 * that a hole in it needs for each pixel of the art. A sure pixel gives about 1. */
#define ISLAND_BY_ART 0.00006F
#define ISLAND_BY_PART 0.001F
#define HOLE_BY_ART 0.0002F

/* An island that is far from all picks, and whose colour the clicks leave in doubt, needs this much
 * more for each pixel of the picks' patches. Such are the pupils and lashes under a black hat. The
 * doubt ends at that margin. */
#define REMOTE_ISLAND 0.2F
#define SURE_MARGIN 0.5F

/* A lead of this much doubles a pixel's evidence for its side. */
#define CLEAR_LEAD 4.0F

typedef struct
{
  DyeSide side;
  float needed;
  float needed_if_remote; /* on top of that */
} Test;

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

/* Whether @island has a click or else enough evidence. Less will do for one that lies mostly
 * against empty pixels. */
static gboolean
holds_out (const DyeVote *votes, const Island *island, Test test)
{
  const float sign = test.side == DYE_SIDE_IN ? 1 : -1;
  const float enclosed = (float) island->contact / (float) MAX (island->shore, 1);
  float evidence = 0, remoteness = 1, weight = 1e-6F, likeness = 0;

  for (gsize i = 0; i < island->size; i++)
    {
      const DyeVote vote = votes[island->places[i]];
      const float lead = CLAMP (sign * vote.lead / CLEAR_LEAD, 0, 3);

      if (vote.pin == sign)
        return TRUE;
      evidence += vote.weight * CLAMP (sign * vote.margin, 0, 3) * (1 + lead * lead);
      weight += vote.weight;
      likeness += vote.weight * CLAMP (vote.by_clicks / SURE_MARGIN, 0, 1);
      remoteness = MIN (remoteness, vote.remoteness);
    }

  const float doubt = remoteness * remoteness * (1 - likeness / weight);
  return evidence >= (test.needed + test.needed_if_remote * doubt * doubt) * enclosed * enclosed;
}

static void
sink (const DyeStudy *study, const DyeVote *votes, guint8 *sides, Test test)
{
  const gsize area = dye_study_area (study);
  g_autofree guint8 *seen = g_new0 (guint8, area);
  g_autofree guint32 *places = g_new (guint32, area);
  Island island = { places };

  for (gsize start = 0; start < area; start++)
    {
      if (sides[start] != test.side || seen[start])
        continue;
      trace_island (study, sides, seen, start, &island);
      if (!holds_out (votes, &island, test))
        for (gsize i = 0; i < island.size; i++)
          sides[places[i]] = test.side == DYE_SIDE_IN ? DYE_SIDE_OUT : DYE_SIDE_IN;
    }
}

void
dye_study_sink_islands (const DyeStudy *study, const DyeVote *votes, guint8 *sides)
{
  const float n_solid = (float) study->n_solid;
  float n_in = 0, n_picked = 0;

  for (gsize place = 0; place < dye_study_area (study); place++)
    {
      n_in += sides[place] == DYE_SIDE_IN;
      n_picked += votes[place].pin > 0;
    }
  sink (study, votes, sides,
        (Test){ DYE_SIDE_IN, ISLAND_BY_ART * n_solid + ISLAND_BY_PART * n_in,
                REMOTE_ISLAND * n_picked });
  sink (study, votes, sides, (Test){ DYE_SIDE_OUT, HOLE_BY_ART * n_solid });
}

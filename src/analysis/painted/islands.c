/* Specks and stray lines of the part, and holes in it, go over to the other side, unless much
 * speaks for them. */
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

/* Ink has less than this share of the part's mean lightness, and less than the second number.
 * A line is at most this wide. */
#define INK_SHARE 0.75F
#define LIGHTEST_INK 45.0F
#define LINE_WIDTH 3

typedef struct
{
  DyeVerdict side;
  float needed;
  float needed_if_remote; /* how much more is needed far from every pick */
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
            island->contact += sides[neighbors[j]] != DYE_VERDICT_EMPTY;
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
  const float sign = test.side == DYE_VERDICT_IN ? 1 : -1;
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
          sides[places[i]] = test.side == DYE_VERDICT_IN ? DYE_VERDICT_OUT : DYE_VERDICT_IN;
    }
}

static float
lightness_at (const DyeStudy *study, gsize place)
{
  return g_array_index (study->tones, DyeTone, study->tone_indices[place]).lightness;
}

/* Whether the ink at @x, @y has the other side close by on its left and right, or above and below.
 * Ink that has the part's own paint on both its sides is a line within the part all the same. */
static gboolean
is_stray (const DyeStudy *study, const guint8 *sides, int x, int y, float lightest)
{
  gboolean is_flanked = FALSE;

  for (int across = 0; across < 2; across++)
    {
      gboolean has_other[2] = { FALSE, FALSE }, has_paint[2] = { FALSE, FALSE };
      gboolean has_empty = FALSE;

      for (int i = -LINE_WIDTH; i <= LINE_WIDTH; i++)
        {
          const int column = x + across * i, row = y + !across * i;
          const gsize place = (gsize) row * study->width + column;

          if (!dye_study_holds (study, column, row))
            continue;
          has_other[i > 0] |= sides[place] == DYE_VERDICT_OUT;
          has_empty |= sides[place] == DYE_VERDICT_EMPTY;
          has_paint[i > 0] |=
              sides[place] == DYE_VERDICT_IN && lightness_at (study, place) >= lightest;
        }
      if (has_paint[0] && has_paint[1])
        return FALSE;
      is_flanked |= has_other[0] && has_other[1];

      /* This is the outline of something else. */
      is_flanked |= has_empty && (has_other[0] || has_other[1]) && !has_paint[0] && !has_paint[1];
    }
  return is_flanked;
}

/* An eyelash touches a fringe and has the colour of its outline, but lies on the face. Such ink,
 * darker than @lightest, leaves the part unless it was clicked on. */
static void
cut_stray_lines (const DyeStudy *study, const DyeVote *votes, guint8 *sides, float lightest)
{
  g_autofree guint8 *before = g_memdup2 (sides, dye_study_area (study));
  gsize place = 0;

  for (int y = 0; y < study->height; y++)
    for (int x = 0; x < study->width; x++, place++)
      if (before[place] == DYE_VERDICT_IN && votes[place].pin <= 0
          && lightness_at (study, place) < lightest && is_stray (study, before, x, y, lightest))
        sides[place] = DYE_VERDICT_OUT;
}

void
dye_study_sink_islands (const DyeStudy *study, const DyeVote *votes, guint8 *sides)
{
  const float n_solid = (float) study->n_solid;
  float n_in = 0, n_picked = 0;
  double lightnesses = 0;

  for (gsize place = 0; place < dye_study_area (study); place++)
    {
      n_in += sides[place] == DYE_VERDICT_IN;
      lightnesses += sides[place] == DYE_VERDICT_IN ? lightness_at (study, place) : 0;
      n_picked += votes[place].pin > 0;
    }
  cut_stray_lines (study, votes, sides,
                   MIN (INK_SHARE * (float) lightnesses / MAX (n_in, 1), LIGHTEST_INK));
  sink (study, votes, sides,
        (Test){ DYE_VERDICT_IN, ISLAND_BY_ART * n_solid + ISLAND_BY_PART * n_in,
                REMOTE_ISLAND * n_picked });
  sink (study, votes, sides, (Test){ DYE_VERDICT_OUT, HOLE_BY_ART * n_solid });
}

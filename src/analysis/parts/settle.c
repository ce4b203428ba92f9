/* Settling each dot on its own, which gives a shared outline or shadow to the right part. A dot
 * goes to the part with the best verdict among those near it. */
#include "analysis/parts/segment.h"

/* A dot whose own part leads by this much is only looked at again when one near it has moved. */
#define SAFE_LEAD 3.0F

/* Picks count up to this many steps of height. */
#define PICK_REACH 8

/* A *place* is a tone at a height. The first clues hold for all dots of a place, so a net hears
 * those only once. */
#define N_PLACE_CLUES 17
#define N_CLUES (N_PLACE_CLUES + 9)

#define N_NEAR 13

/* What is known of one part. */
typedef struct
{
  float size;
  DyeOklab mean;
  float by_height[DYE_N_HEIGHTS];
} Profile;

/* Arrays by place have an element for each tone, height and label, and those by tone one for each
 * tone and label. The element of label 0 holds the sum of the others. */
struct DyeSettling
{
  const DyePuzzle *puzzle;
  DyeLabel *labels;
  guint n_labels;   /* with 0 */
  int sides[4];     /* how far away the dots above, left, right and below are */
  int near[N_NEAR]; /* the same for all within two steps, and the dot itself */
  guint8 *is_calm;  /* for each dot: it need not be looked at */

  int *counts;  /* by place: its dots */
  int *company; /* by place: how often its dots touch one of another tone with that label */

  /* These are worked out from those for each round. */
  float *tone_counts, *tone_company; /* by tone */
  Profile *parts;
  DyeUnits *heard;   /* by place: the net, after the clues of the place */
  guint8 *has_heard; /* by place */
};

static gsize
place_of (const DyeSettling *settling, guint tone, guint height)
{
  return ((gsize) tone * DYE_N_HEIGHTS + height) * settling->n_labels;
}

static gsize
place_at (const DyeSettling *settling, guint32 at)
{
  const DyeMosaic *mosaic = settling->puzzle->mosaic;

  return place_of (settling, mosaic->tones[at], mosaic->heights[at]);
}

static void
count_dots (const DyeSettling *settling)
{
  const guint8 *tones = settling->puzzle->mosaic->tones;

  for (gsize i = 0; i < settling->puzzle->n_dots; i++)
    {
      const guint32 at = settling->puzzle->dots[i];
      const gsize place = place_at (settling, at);

      if (settling->labels[at] == 0)
        continue;
      settling->counts[place + settling->labels[at]]++;
      for (guint side = 0; side < G_N_ELEMENTS (settling->sides); side++)
        {
          const guint32 other = at + settling->sides[side];

          settling->company[place + settling->labels[other]] += tones[other] != tones[at];
        }
    }
}

/* Gives the dot @at another label, and keeps the counts right. */
static void
move_dot (const DyeSettling *settling, guint32 at, DyeLabel label)
{
  const guint8 *tones = settling->puzzle->mosaic->tones;
  const DyeLabel old = settling->labels[at];

  settling->labels[at] = label;
  for (guint i = 0; i < N_NEAR; i++)
    settling->is_calm[at + settling->near[i]] = FALSE;
  settling->counts[place_at (settling, at) + old]--;
  settling->counts[place_at (settling, at) + label]++;
  for (guint side = 0; side < G_N_ELEMENTS (settling->sides); side++)
    {
      const guint32 other = at + settling->sides[side];

      if (tones[other] != tones[at] && settling->labels[other] != 0)
        {
          settling->company[place_at (settling, other) + old]--;
          settling->company[place_at (settling, other) + label]++;
        }
    }
}

static void
sum_place (const DyeSettling *settling, guint tone, guint height)
{
  int *counts = settling->counts + place_of (settling, tone, height);
  int *company = settling->company + place_of (settling, tone, height);

  counts[0] = company[0] = 0;
  for (guint label = 1; label < settling->n_labels; label++)
    {
      counts[0] += counts[label];
      company[0] += company[label];
    }
  for (guint label = 0; label < settling->n_labels && counts[0] > 0; label++)
    {
      settling->tone_counts[tone * settling->n_labels + label] += (float) counts[label];
      settling->tone_company[tone * settling->n_labels + label] += (float) company[label];
      settling->parts[label].by_height[height] += (float) counts[label];
    }
}

static void
start_round (const DyeSettling *settling)
{
  const DyeMosaic *mosaic = settling->puzzle->mosaic;
  const gsize n_labels = settling->n_labels;

  memset (settling->tone_counts, 0, mosaic->n_tones * n_labels * sizeof (float));
  memset (settling->tone_company, 0, mosaic->n_tones * n_labels * sizeof (float));
  memset (settling->parts, 0, n_labels * sizeof (Profile));
  memset (settling->has_heard, FALSE, place_of (settling, mosaic->n_tones, 0));
  for (guint tone = 1; tone < mosaic->n_tones; tone++)
    for (guint height = 0; height < DYE_N_HEIGHTS; height++)
      sum_place (settling, tone, height);

  for (guint label = 0; label < n_labels; label++)
    {
      DyeOklab sum = { 0 };
      float size = 0.001F;

      for (guint tone = 1; tone < mosaic->n_tones; tone++)
        {
          const DyeOklab color = mosaic->tone_colors[tone];
          const float count = settling->tone_counts[tone * n_labels + label];

          size += count;
          sum = (DyeOklab){ sum.lightness + count * color.lightness, sum.a + count * color.a,
                            sum.b + count * color.b };
        }
      settling->parts[label].size = size;
      settling->parts[label].mean = (DyeOklab){ sum.lightness / size, sum.a / size, sum.b / size };
    }
}

/* Adds the clues that come from picks, and returns their end. */
static float *
describe_picks (const DyePuzzle *puzzle, guint tone, int height, DyeLabel label, float *clue)
{
  const DyeMosaic *mosaic = puzzle->mosaic;
  gboolean is_picked = FALSE, has_tone = FALSE;
  int gap = PICK_REACH;

  for (const DyeSeed *seed = puzzle->seeds; seed < puzzle->seeds + puzzle->n_seeds; seed++)
    if (seed->label == label)
      {
        is_picked = TRUE;
        has_tone |= mosaic->tones[seed->at] == tone;
        gap = MIN (gap, ABS (mosaic->heights[seed->at] - height));
      }
  *clue++ = is_picked ? 1 : 0;
  *clue++ = has_tone ? 1 : 0;
  *clue++ = is_picked ? (float) gap : 0;
  return clue;
}

static void
find_place_clues (const DyeSettling *settling, guint32 at, DyeLabel label, float *clue)
{
  const DyeMosaic *mosaic = settling->puzzle->mosaic;
  const guint tone = mosaic->tones[at], height = mosaic->heights[at];
  const DyeOklab color = mosaic->tone_colors[tone];
  const Profile *part = &settling->parts[label], *all = &settling->parts[0];
  const int *counts = settling->counts + place_at (settling, at);
  const int *company = settling->company + place_at (settling, at);
  const float *tone_counts = settling->tone_counts + (gsize) tone * settling->n_labels;
  const float *tone_company = settling->tone_company + (gsize) tone * settling->n_labels;
  float rivals = 0, kin = 0;

  /* A ramp seldom has two tones that are equally light, and has others that are like this one. */
  for (guint other = 1; other < mosaic->n_tones; other++)
    {
      const float count = settling->tone_counts[other * settling->n_labels + label];
      const float step = mosaic->tone_colors[other].lightness - color.lightness;

      if (other == tone || count == 0)
        continue;
      rivals += count * dye_nearness (step, 0.04F);
      kin += count * dye_nearness (step, 0.2F)
             * dye_nearness (dye_tint_gap (color, mosaic->tone_colors[other]), 0.04F);
    }

  *clue++ = color.lightness;
  *clue++ = color.lightness - part->mean.lightness;
  *clue++ = sqrtf (dye_tint_gap (color, part->mean) * color.lightness);
  *clue++ = sqrtf (rivals / part->size);
  *clue++ = sqrtf (kin / part->size);
  *clue++ = dye_log_share (part->size, all->size);
  *clue++ = dye_log_share (tone_counts[label], part->size);
  *clue++ = tone_counts[label] / tone_counts[0];
  *clue++ = dye_log_share (tone_company[label], tone_company[0]);
  *clue++ = (float) height / DYE_N_HEIGHTS;
  *clue++ = (float) counts[label] / (float) counts[0];
  *clue++ = dye_log_share ((float) company[label], (float) company[0]);
  *clue++ = dye_log_share (part->by_height[height], all->by_height[height]);
  *clue++ = dye_log_share (part->by_height[height], part->size);
  describe_picks (settling->puzzle, tone, (int) height, label, clue);
}

/* @near has the count of each label within two dots of @at. */
static void
find_dot_clues (const DyeSettling *settling, guint32 at, DyeLabel label, const guint8 *near,
                float *clue)
{
  const DyeMosaic *mosaic = settling->puzzle->mosaic;
  const float lightness = mosaic->tone_colors[mosaic->tones[at]].lightness;
  const int n_near = near[label] - (settling->labels[at] == label);
  float lighter[4], darker[4], n_same = 0, n_empty = 0;

  for (guint side = 0; side < G_N_ELEMENTS (settling->sides); side++)
    {
      const guint32 other = at + settling->sides[side];
      const float step = mosaic->tone_colors[mosaic->tones[other]].lightness - lightness;
      const gboolean is_own = settling->labels[other] == label;

      lighter[side] = (float) (is_own & (step > 0));
      darker[side] = (float) (is_own & (step < 0));
      n_same += (float) (is_own & (step == 0));
      n_empty += (float) (mosaic->tones[other] == 0);
    }
  *clue++ = dye_rough_log ((float) n_near + 0.5F);
  *clue++ = n_same;
  *clue++ = n_empty;
  *clue++ = lighter[0];
  *clue++ = lighter[1] + lighter[2];
  *clue++ = lighter[3];
  *clue++ = darker[0];
  *clue++ = darker[1] + darker[2];
  *clue++ = darker[3];
}

/* Counts the labels within two steps of @at, and returns whether any is neither its own nor 0. */
static gboolean
count_near (const DyeSettling *settling, guint32 at, guint8 *near)
{
  const DyeLabel *here = settling->labels + at;
  DyeLabel others = 0;

  /* The bits of all labels but its own are gathered, which needs no branch. */
#pragma GCC unroll 13
  for (guint i = 0; i < N_NEAR; i++)
    others |= here[settling->near[i]] != *here ? here[settling->near[i]] : 0;
  if (others == 0)
    return FALSE;
  memset (near, 0, settling->n_labels);
  for (guint i = 0; i < N_NEAR; i++)
    near[here[settling->near[i]]]++;
  return TRUE;
}

guint
dye_settling_find_clues (const DyeSettling *settling, guint32 at, DyeLabel label, float *clues)
{
  g_autofree guint8 *near = g_malloc (settling->n_labels);

  if (label >= settling->n_labels || !count_near (settling, at, near) || near[label] == 0)
    return 0;
  find_place_clues (settling, at, label, clues);
  find_dot_clues (settling, at, label, near, clues + N_PLACE_CLUES);
  return N_CLUES;
}

static float
judge_dot (const DyeSettling *settling, guint32 at, DyeLabel label, const guint8 *near)
{
  const DyeNet *net = &settling->puzzle->judge->dots;
  const gsize place = place_at (settling, at) + label;
  float clues[N_CLUES];

  if (!settling->has_heard[place])
    {
      find_place_clues (settling, at, label, clues);
      settling->heard[place] = dye_net_hear (net, net->start, clues, 0, N_PLACE_CLUES);
      settling->has_heard[place] = TRUE;
    }
  find_dot_clues (settling, at, label, near, clues + N_PLACE_CLUES);
  return dye_net_decide (net,
                         dye_net_hear (net, settling->heard[place], clues, N_PLACE_CLUES, N_CLUES));
}

/* Returns by how much the @chosen label leads. */
static float
choose_label (const DyeSettling *settling, guint32 at, const guint8 *near, DyeLabel *chosen)
{
  float best = -G_MAXFLOAT / 2, second = best;

  for (guint label = 1; label < settling->n_labels; label++)
    if (near[label] > 0)
      {
        const float verdict = judge_dot (settling, at, label, near);

        *chosen = verdict > best ? label : *chosen;
        second = MAX (second, MIN (verdict, best));
        best = MAX (best, verdict);
      }
  return best - second;
}

/* All dots choose by the labels as they were, so the order in which they are seen does not matter.
 * Returns whether any has moved. */
static gboolean
settle_once (const DyeSettling *settling)
{
  const DyePuzzle *puzzle = settling->puzzle;
  g_autoptr (GArray) moves = g_array_new (FALSE, FALSE, sizeof (DyeSeed));
  g_autofree guint8 *near = g_malloc (settling->n_labels);

  start_round (settling);
  if (puzzle->judge->watch_settling != NULL)
    puzzle->judge->watch_settling (settling, settling->labels);
  for (gsize i = 0; i < puzzle->n_dots; i++)
    {
      const guint32 at = puzzle->dots[i];
      DyeSeed move = { at, settling->labels[at] };

      if (settling->is_calm[at])
        continue;
      settling->is_calm[at] = move.label == 0 || !count_near (settling, at, near)
                              || choose_label (settling, at, near, &move.label) > SAFE_LEAD;
      if (move.label != settling->labels[at])
        g_array_append_val (moves, move);
    }

  for (guint i = 0; i < moves->len; i++)
    move_dot (settling, g_array_index (moves, DyeSeed, i).at,
              g_array_index (moves, DyeSeed, i).label);
  for (const DyeSeed *seed = puzzle->seeds; seed < puzzle->seeds + puzzle->n_seeds; seed++)
    if (seed->label != 0 && settling->labels[seed->at] != 0)
      move_dot (settling, seed->at, seed->label);
  return moves->len > 0;
}

static void
settling_clear (DyeSettling *settling)
{
  g_free (settling->is_calm);
  g_free (settling->counts);
  g_free (settling->company);
  g_free (settling->tone_counts);
  g_free (settling->tone_company);
  g_free (settling->parts);
  g_free (settling->heard);
  g_free (settling->has_heard);
}

void
dye_puzzle_settle (const DyePuzzle *puzzle, guint last_label, int rounds, DyeLabel *labels)
{
  if (last_label < 2)
    return;

  const int width = puzzle->mosaic->width;
  const guint n_labels = last_label + 1;
  const gsize n_tones = (gsize) puzzle->mosaic->n_tones * n_labels;
  const gsize n_places = n_tones * DYE_N_HEIGHTS;
  DyeSettling settling = {
    .puzzle = puzzle,
    .labels = labels,
    .n_labels = n_labels,
    .sides = { -width, -1, 1, width },
    .near = { -2 * width, -width - 1, -width, -width + 1, -2, -1, 0, 1, 2, width - 1, width,
              width + 1, 2 * width },
    .is_calm = g_new0 (guint8, puzzle->mosaic->area),
    .counts = g_new0 (int, n_places),
    .company = g_new0 (int, n_places),
    .tone_counts = g_new (float, n_tones),
    .tone_company = g_new (float, n_tones),
    .parts = g_new (Profile, n_labels),
    .heard = g_new (DyeUnits, n_places),
    .has_heard = g_new (guint8, n_places),
  };

  count_dots (&settling);
  while (rounds-- > 0 && settle_once (&settling))
    continue;
  settling_clear (&settling);
}

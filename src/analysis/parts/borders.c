#include "analysis/parts/borders.h"

/* A border moves by one dot in each round. */
#define ROUNDS 3

/* A dot's *fit* to a part is the logarithm of how many of its tone the part has. These are added to
 * it: the logarithm of how usual the tones beside it are there, times the first number; the second
 * for each side on which it touches the part, and half of that for a corner; and the third if it is
 * in the part already. */
#define BESIDE_WEIGHT 0.85F
#define TOUCH_BONUS 0.3F
#define STAYING_BONUS 0.4F

/* Two dots are equally doubtful if their leads in fit differ by less than this. */
#define SAME_LEAD 0.5F

#define N_SIDES 4
#define N_AROUND 8

/* What one part is drawn like. */
typedef struct
{
  guint of_tone[DYE_MAX_TONES];
  guint beside[DYE_MAX_TONES][DYE_MAX_TONES]; /* how often its dots of one tone touch another */
} Habits;

typedef struct
{
  const DyeMosaic *mosaic;
  const DyeLabel *labels;
  int around[N_AROUND]; /* how far away the dots at the sides are, and then those at the corners */
} Borders;

static Borders
find_borders (const DyeMosaic *mosaic, const DyeLabel *labels)
{
  const int width = mosaic->width;

  return (Borders){ mosaic,
                    labels,
                    { -width, -1, 1, width, -width - 1, -width + 1, width - 1, width + 1 } };
}

static void
note_dot (const Borders *borders, guint32 at, Habits *habits)
{
  const guint8 *tone = borders->mosaic->tones + at;

  habits->of_tone[*tone]++;
  for (guint side = 0; side < N_SIDES; side++)
    habits->beside[*tone][tone[borders->around[side]]]++;
}

/* The small numbers that are added keep what is rare in a part from being impossible there. */
static float
rate_fit (const Borders *borders, guint32 at, DyeLabel label, const Habits *habits)
{
  const guint8 *tone = borders->mosaic->tones + at;
  const float count = (float) habits->of_tone[*tone];
  float chance = 1, bonus = borders->labels[at] == label ? STAYING_BONUS : 0;

  for (guint side = 0; side < N_SIDES; side++)
    chance *=
        ((float) habits->beside[*tone][tone[borders->around[side]]] + 1) / (N_SIDES * (count + 5))
        + 0.02F;
  for (guint i = 0; i < N_AROUND; i++)
    if (borders->labels[at + borders->around[i]] == label)
      bonus += i < N_SIDES ? TOUCH_BONUS : TOUCH_BONUS / 2;
  return dye_rough_log (count + 1) + BESIDE_WEIGHT * dye_rough_log (chance) + bonus;
}

/* The part that fits the dot @at best, among its own and those round it that have its tone. */
static DyeLabel
choose_part (const Borders *borders, guint32 at, const Habits *habits)
{
  const DyeLabel own = borders->labels[at];
  DyeLabel chosen = own;

  for (guint i = 0; i < N_AROUND; i++)
    {
      const DyeLabel rival = borders->labels[at + borders->around[i]];

      if (rival != own && rival != chosen && habits[rival].of_tone[borders->mosaic->tones[at]] > 0
          && rate_fit (borders, at, rival, &habits[rival])
                 > rate_fit (borders, at, chosen, &habits[chosen]))
        chosen = rival;
    }
  return chosen;
}

/* All dots choose by the labels as they were, so their order does not matter. */
static void
redraw_once (const DyePuzzle *puzzle, guint last_label, DyeLabel *labels)
{
  const Borders borders = find_borders (puzzle->mosaic, labels);
  g_autofree Habits *habits = g_new0 (Habits, last_label + 1);
  g_autofree DyeLabel *chosen = g_new0 (DyeLabel, puzzle->n_dots);

  for (gsize i = 0; i < puzzle->n_dots; i++)
    if (labels[puzzle->dots[i]] != 0)
      note_dot (&borders, puzzle->dots[i], &habits[labels[puzzle->dots[i]]]);
  for (gsize i = 0; i < puzzle->n_dots; i++)
    if (labels[puzzle->dots[i]] != 0)
      chosen[i] = choose_part (&borders, puzzle->dots[i], habits);
  for (gsize i = 0; i < puzzle->n_dots; i++)
    labels[puzzle->dots[i]] = chosen[i];
  for (const DyeSeed *seed = puzzle->seeds; seed < puzzle->seeds + puzzle->n_seeds; seed++)
    if (seed->label != 0 && labels[seed->at] != 0)
      labels[seed->at] = seed->label;
}

void
dye_puzzle_redraw_borders (const DyePuzzle *puzzle, guint last_label, DyeLabel *labels)
{
  for (int round = 0; round < ROUNDS && last_label > 1; round++)
    redraw_once (puzzle, last_label, labels);
}

/* By how much the dot @at fits its own part better than @target. @habits are those of the two. */
static float
find_lead (const Borders *borders, guint32 at, DyeLabel target, const Habits *habits)
{
  return rate_fit (borders, at, borders->labels[at], &habits[0])
         - rate_fit (borders, at, target, &habits[1]);
}

void
dye_border_spare_settled (const DyeMosaic *mosaic, const DyeLabel *labels, guint32 at,
                          DyeLabel target, guint8 *marks)
{
  if (target == 0 || labels[at] == 0)
    return;

  const Borders borders = find_borders (mosaic, labels);
  g_autofree Habits *habits = g_new0 (Habits, 2);

  for (gsize i = 0; i < mosaic->n_filled; i++)
    {
      const guint32 dot = mosaic->filled[i];

      if (labels[dot] == labels[at] || labels[dot] == target)
        note_dot (&borders, dot, &habits[labels[dot] == target]);
    }

  const float most = find_lead (&borders, at, target, habits) + SAME_LEAD;

  for (gsize i = 0; i < mosaic->n_filled; i++)
    if (marks[mosaic->filled[i]] && find_lead (&borders, mosaic->filled[i], target, habits) > most)
      marks[mosaic->filled[i]] = FALSE;
}

/* The half of training that is in C: it finds the parts of a picture with the nets as they stand,
 * and keeps the clues that they were shown, with the right answers. train.py loads it. */
#include "analysis/parts/groups.h"

#include <gmodule.h>

/* True parts count from 1. Dots with 0 are not scored. */
#define N_TRUE 8
#define SKIN 1

/* The true part of eyes, which count as if they were this many times their size. */
#define DETAILS 6
#define DETAILS_GAIN 10

/* About how many pairs are kept before each join, and how many dots before each round. */
#define PAIRS_SAMPLED 12
#define DOTS_SAMPLED 60

/* An example is a row of floats: these, and then the clues. */
typedef struct
{
  float answer;
  float weight;
  float question; /* examples with the same number are the parts that one dot chooses from */
  float clues[DYE_MAX_CLUES];
} Example;

typedef struct
{
  Example *list;
  int count, room;
} Examples;

typedef struct
{
  float of[N_TRUE];
} Shares;

/* The watchers take no data, so the lesson that is being given is kept here. */
static struct
{
  const DyePuzzle *puzzle;
  guint8 *truth; /* for each dot */
  Examples *pairs, *dots;
  GRand *random;
} lesson;

static Example *
next_example (const Examples *examples)
{
  Example *example = examples->count < examples->room ? &examples->list[examples->count] : NULL;

  return example != NULL ? memset (example, 0, sizeof *example) : NULL;
}

static GArray *
count_truth (const DyeLabel *labels)
{
  GArray *counts = g_array_new (FALSE, TRUE, sizeof (Shares));

  for (gsize i = 0; i < lesson.puzzle->n_dots; i++)
    {
      const guint32 at = lesson.puzzle->dots[i];

      if (labels[at] >= counts->len)
        g_array_set_size (counts, labels[at] + 1);
      g_array_index (counts, Shares, labels[at]).of[lesson.truth[at]]++;
    }
  return counts;
}

static guint
find_main_part (const Shares *shares)
{
  guint most = 0;

  for (guint i = 1; i < N_TRUE; i++)
    most = shares->of[i] > shares->of[most] || (most == 0 && shares->of[i] > 0) ? i : most;
  return most;
}

/* Pairs are kept the more often the more a mistake would cost, and the likelier the net finds them,
 * since only the likeliest is ever joined. */
static void
sample_pair (const DyeGroups *groups, const Shares *shares, guint first, guint second, double rate)
{
  const DyeNet *net = &lesson.puzzle->judge->pairs;
  const guint a = find_main_part (&shares[first]), b = find_main_part (&shares[second]);
  const float smaller = MIN (dye_groups_share (groups, first), dye_groups_share (groups, second));
  const double cost =
      10 * rate * sqrtf (smaller * ((a == DETAILS) != (b == DETAILS) ? DETAILS_GAIN : 1));
  const gboolean is_drawn = a > 0 && b > 0 && g_rand_double (lesson.random) < cost;
  Example *example = is_drawn ? next_example (lesson.pairs) : NULL;
  const guint n_clues =
      example != NULL ? dye_groups_find_clues (groups, first, second, example->clues) : 0;

  if (n_clues == 0 || MIN (dye_groups_pick (groups, first), dye_groups_pick (groups, second)) >= 0)
    return;

  const float verdict =
      dye_net_decide (net, dye_net_hear (net, net->start, example->clues, 0, n_clues));
  const double chance = a == b || verdict > -3 ? 1 : 0.15;

  example->answer = a == b;
  example->weight = (float) (MAX (cost, 1) / chance);
  lesson.pairs->count += g_rand_double (lesson.random) < chance;
}

static void
watch_groups (const DyeGroups *groups, const guint16 *bands, const guint *joined, guint n_bands)
{
  g_autofree guint *alive = g_new (guint, n_bands);
  guint n_alive = 0;

  for (guint i = 1; i < n_bands; i++)
    if (joined[i] == i)
      alive[n_alive++] = i;

  /* While groups are many, one join changes little, so only some steps are looked at. */
  if (g_rand_double (lesson.random) * n_alive > PAIRS_SAMPLED)
    return;

  g_autoptr (GArray) by_band = count_truth (bands);
  g_autofree Shares *shares = g_new0 (Shares, n_bands);

  for (guint i = 1; i < by_band->len; i++)
    for (guint part = 0; part < N_TRUE; part++)
      shares[joined[i]].of[part] += g_array_index (by_band, Shares, i).of[part];
  for (guint i = 0; i < n_alive; i++)
    for (guint j = 0; j < i; j++)
      sample_pair (groups, shares, alive[i], alive[j], 1.0 * PAIRS_SAMPLED / (n_alive * n_alive));
}

/* A dot is only asked if one of the parts near it is right and one is wrong. */
static void
sample_dot (const DyeSettling *settling, const GArray *parts, guint32 at)
{
  Examples *examples = lesson.dots;
  const int first = examples->count;
  int n_right = 0;

  for (guint label = 1; label < parts->len; label++)
    {
      Example *example = next_example (examples);

      if (example == NULL || dye_settling_find_clues (settling, at, label, example->clues) == 0)
        continue;
      example->answer = find_main_part (&g_array_index (parts, Shares, label)) == lesson.truth[at];
      example->weight = 1;
      example->question = (float) first;
      n_right += example->answer > 0;
      examples->count++;
    }
  if (n_right == 0 || n_right == examples->count - first)
    examples->count = first;
}

static void
watch_settling (const DyeSettling *settling, const guint16 *labels)
{
  g_autoptr (GArray) parts = count_truth (labels);

  for (int i = 0; i < DOTS_SAMPLED; i++)
    {
      const guint32 at = lesson.puzzle->dots[g_rand_int (lesson.random) % lesson.puzzle->n_dots];

      if (labels[at] != 0 && lesson.truth[at] != 0)
        sample_dot (settling, parts, at);
    }
}

/* A picture and its true parts, in which what is found replaces those. */
typedef struct
{
  const DyeColor *pixels;
  guint8 *parts;
  const int *picks; /* a label, x and y for each */
  int width, height, n_picks;
} Sheet;

static void
solve (const DyeMosaic *mosaic, const DyeJudge *judge, const Sheet *sheet)
{
  const DyePane *pane = dye_mosaic_pane (mosaic, 0);
  const int area = sheet->width * sheet->height;
  g_autofree guint8 *truth = g_new0 (guint8, mosaic->area);
  g_autofree DyeLabel *labels = g_new0 (DyeLabel, mosaic->area);
  g_autofree DyeSeed *seeds = g_new0 (DyeSeed, sheet->n_picks);
  DyePuzzle puzzle = { mosaic, judge, mosaic->filled, mosaic->n_filled, seeds };

  for (const int *pick = sheet->picks; pick < sheet->picks + (gsize) 3 * sheet->n_picks; pick += 3)
    {
      seeds[puzzle.n_seeds] =
          (DyeSeed){ dye_mosaic_locate (mosaic, pane, pick[1], pick[2]), pick[0] };
      puzzle.n_seeds += mosaic->tones[seeds[puzzle.n_seeds].at] != 0;
      puzzle.n_picked = MAX (puzzle.n_picked, (guint) pick[0]);
    }
  for (int i = 0; i < area; i++)
    truth[dye_mosaic_locate (mosaic, pane, i % sheet->width, i / sheet->width)] = sheet->parts[i];

  /* Not everyone calls skin by a name that tells. */
  for (guint i = 0; i < puzzle.n_seeds; i++)
    if (truth[seeds[i].at] == SKIN
        && (lesson.pairs == NULL || g_rand_double (lesson.random) < 0.75))
      puzzle.skin = seeds[i].label;
  lesson.puzzle = &puzzle;
  lesson.truth = truth;
  dye_puzzle_solve (&puzzle, labels);
  lesson.puzzle = NULL;
  for (int i = 0; i < area; i++)
    sheet->parts[i] = labels[dye_mosaic_locate (mosaic, pane, i % sheet->width, i / sheet->width)];
}

/* Finds the parts of @sheet with the two @nets. Unless they are NULL, adds to @pairs and @dots. */
G_MODULE_EXPORT void study (const Sheet *sheet, const DyeNet *nets, Examples *pairs,
                            Examples *dots);

void
study (const Sheet *sheet, const DyeNet *nets, Examples *pairs, Examples *dots)
{
  const DyeJudge judge = { nets[0], nets[1], pairs != NULL ? watch_groups : NULL,
                           dots != NULL ? watch_settling : NULL };
  const DyePane pane = { dye_image_new (sheet->width, sheet->height, NULL) };
  g_autoptr (GArray) panes = dye_panes_new ();

  memcpy (pane.picture->pixels, sheet->pixels, sizeof (DyeColor) * sheet->width * sheet->height);
  g_array_append_val (panes, pane);

  g_autoptr (DyeMosaic) mosaic = dye_mosaic_new (panes, NULL);

  lesson.pairs = pairs;
  lesson.dots = dots;
  lesson.random = lesson.random != NULL ? lesson.random : g_rand_new_with_seed (1);
  if (mosaic->n_filled > 0)
    solve (mosaic, &judge, sheet);
}

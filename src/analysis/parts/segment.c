/* Joining the likeliest pair of groups until no pair is likely. A pair's *affinity* is the
 * logarithm of the odds that it is one part. */
#include "analysis/parts/groups.h"

/* Groups are joined while their affinity is above this. */
#define LIKELY 0.0F

/* A scrap that stayed behind would show in every variant, so it joins a part more readily. So does
 * anything, once so many parts are picked that they are mostly all there are. */
#define LIKELY_LEFTOVER (-1.5F)
#define ENOUGH_PICKED 4

/* A group with a smaller share of the dots is a detail. One that lies inside the figure, as eyes
 * do, is a detail up to the second share. */
#define TINY 0.015F
#define TINY_INSIDE 0.028F
#define INSIDE_EXPOSURE 0.03F

#define OUTLINE_LIGHTNESS 0.33F
#define OUTLINE_EXPOSURE 0.15F

/* A split should give two halves of at least this share each. */
#define SMALLEST_HALF 0.12F

/* How often dots are settled before they are grouped again. */
#define FIRST_ROUNDS 2

#define UNRELATED (-500.0F)
#define NEVER (-1000.0F)

/* Groups on their way to being parts. Each starts as the band of its number. */
typedef struct
{
  const DyePuzzle *puzzle;
  const DyeLabel *bands;
  DyeGroups *groups;
  guint count;
  guint *joined;     /* for each band, the group that it is in now */
  float *affinities; /* for each group, a row with one for each earlier group */
  float tiny;        /* the share below which a group is no part of its own */
} Grouping;

static void
grouping_clear (Grouping *grouping)
{
  dye_groups_free (grouping->groups);
  g_free (grouping->joined);
  g_free (grouping->affinities);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Grouping, grouping_clear)

static gboolean
is_alive (const Grouping *grouping, guint group)
{
  return grouping->joined[group] == group;
}

static gboolean
is_tiny (const Grouping *grouping, guint group)
{
  const float share = dye_groups_share (grouping->groups, group);

  return dye_groups_pick (grouping->groups, group) < 0
         && (share < grouping->tiny
             || (share < TINY_INSIDE
                 && dye_groups_exposure (grouping->groups, group) < INSIDE_EXPOSURE));
}

static float
find_affinity (const Grouping *grouping, guint first, guint second)
{
  if (first == second || !is_alive (grouping, first) || !is_alive (grouping, second))
    return NEVER;

  /* Two picks for one part may be in two materials, each of which must gather its own shades. They
   * get the same label in the end. */
  if (MIN (dye_groups_pick (grouping->groups, first), dye_groups_pick (grouping->groups, second))
      >= 0)
    return NEVER;

  const DyeNet *net = &grouping->puzzle->judge->pairs;
  float clues[DYE_MAX_CLUES];
  const guint n_clues = dye_groups_find_clues (grouping->groups, first, second, clues);

  return n_clues > 0 ? dye_net_decide (net, dye_net_hear (net, net->start, clues, 0, n_clues))
                     : UNRELATED;
}

static void
rate (const Grouping *grouping, guint first, guint second)
{
  grouping->affinities[(gsize) MAX (first, second) * grouping->count + MIN (first, second)] =
      find_affinity (grouping, first, second);
}

/* Turns @labels, which go up to @last_label, into bands, and makes a group of each. */
static Grouping
start_grouping (const DyePuzzle *puzzle, guint last_label, DyeLabel *labels)
{
  const guint count = dye_puzzle_mark_bands (puzzle, last_label, labels);
  const Grouping grouping = { puzzle,
                              labels,
                              dye_groups_new (puzzle, labels, count),
                              count,
                              g_new (guint, count),
                              g_new (float, (gsize) count *count),
                              TINY };

  /* A band may have lost its only dot to a seed. */
  for (guint i = 0; i < count; i++)
    grouping.joined[i] = dye_groups_share (grouping.groups, i) > 0 ? i : 0;
  for (guint i = 1; i < count; i++)
    for (guint j = 1; j < i; j++)
      rate (&grouping, i, j);
  return grouping;
}

typedef gboolean (*PairTest) (const Grouping *grouping, guint first, guint second);

/* Joins the likeliest pair that @may_join, if there is one with an affinity above @least. */
static gboolean
join_likeliest (Grouping *grouping, float least, PairTest may_join)
{
  const DyeJudge *judge = grouping->puzzle->judge;
  guint kept = 0, gone = 0;

  if (judge->watch_groups != NULL)
    judge->watch_groups (grouping->groups, grouping->bands, grouping->joined, grouping->count);
  for (guint i = 1; i < grouping->count; i++)
    {
      const float *row = grouping->affinities + (gsize) i * grouping->count;

      for (guint j = is_alive (grouping, i) ? 1 : i; j < i; j++)
        if (row[j] > least && (may_join == NULL || may_join (grouping, i, j)))
          {
            least = row[j];
            kept = j;
            gone = i;
          }
    }
  if (kept == 0)
    return FALSE;

  dye_groups_join (grouping->groups, kept, gone);
  grouping->joined[gone] = kept;
  for (guint i = 1; i < grouping->count; i++)
    {
      grouping->joined[i] = grouping->joined[i] == gone ? kept : grouping->joined[i];
      if (!is_alive (grouping, i))
        continue;
      rate (grouping, kept, i);
      rate (grouping, gone, i);
    }
  return TRUE;
}

static void
join_all (Grouping *grouping, float least, PairTest may_join)
{
  while (join_likeliest (grouping, least, may_join))
    continue;
}

static gboolean
takes_scrap (const Grouping *grouping, guint first, guint second)
{
  return is_tiny (grouping, first) != is_tiny (grouping, second);
}

/* A dark scrap on the rim of a figure is no detail but a stretch of some part's outline. */
static gboolean
takes_outline (const Grouping *grouping, guint first, guint second)
{
  const guint scrap = is_tiny (grouping, first) ? first : second;

  return takes_scrap (grouping, first, second) && dye_groups_touch (grouping->groups, first, second)
         && dye_groups_lightness (grouping->groups, scrap) < OUTLINE_LIGHTNESS
         && dye_groups_exposure (grouping->groups, scrap) > OUTLINE_EXPOSURE;
}

static gboolean
joins_picked (const Grouping *grouping, guint first, guint second)
{
  return MAX (dye_groups_pick (grouping->groups, first), dye_groups_pick (grouping->groups, second))
             > 0
         && !takes_scrap (grouping, first, second);
}

static gboolean
neither_is_tiny (const Grouping *grouping, guint first, guint second)
{
  return !is_tiny (grouping, first) && !is_tiny (grouping, second);
}

/* How many groups would be parts that nobody has picked. */
static guint
count_found (const Grouping *grouping)
{
  guint count = 0;

  for (guint i = 1; i < grouping->count; i++)
    count += is_alive (grouping, i) && dye_groups_pick (grouping->groups, i) < 0
             && !is_tiny (grouping, i);
  return count;
}

/* Turns the bands in @labels into parts, and returns the last of those. */
static guint
label_groups (const Grouping *grouping, DyeLabel *labels)
{
  const DyePuzzle *puzzle = grouping->puzzle;
  g_autofree DyeLabel *label_of = g_new0 (DyeLabel, grouping->count);
  guint last = puzzle->n_picked;

  for (guint i = 1; i < grouping->count; i++)
    if (!is_alive (grouping, i))
      label_of[i] = label_of[grouping->joined[i]];
    else if (dye_groups_pick (grouping->groups, i) >= 0)
      label_of[i] = dye_groups_pick (grouping->groups, i);
    else if (!is_tiny (grouping, i))
      label_of[i] = ++last;
  for (gsize i = 0; i < puzzle->n_dots; i++)
    labels[puzzle->dots[i]] = label_of[labels[puzzle->dots[i]]];
  return last;
}

/* Groups the dots anew, whose @labels go up to @last_label. Returns the new last label. */
static guint
regroup (const DyePuzzle *puzzle, guint last_label, DyeLabel *labels)
{
  g_auto (Grouping) grouping = start_grouping (puzzle, last_label, labels);

  join_all (&grouping, LIKELY, NULL);
  if (puzzle->n_picked >= ENOUGH_PICKED)
    join_all (&grouping, LIKELY_LEFTOVER, joins_picked);
  join_all (&grouping, LIKELY_LEFTOVER, takes_scrap);
  join_all (&grouping, UNRELATED, takes_outline);
  while (count_found (&grouping) > DYE_MAX_FOUND_PARTS
         && join_likeliest (&grouping, NEVER, neither_is_tiny))
    continue;
  return label_groups (&grouping, labels);
}

/* Settling shows which dots of a band belong apart, so a second grouping starts from purer bands.
 */
guint
dye_puzzle_solve (const DyePuzzle *puzzle, DyeLabel *labels)
{
  guint last = regroup (puzzle, 0, labels);

  dye_puzzle_settle (puzzle, last, FIRST_ROUNDS, labels);
  last = regroup (puzzle, last, labels);
  dye_puzzle_settle (puzzle, last, DYE_SETTLING_ROUNDS, labels);
  return last;
}

/* The last two large groups are the halves, so they may not be joined. */
static gboolean
leaves_two (const Grouping *grouping, guint first, guint second)
{
  return !neither_is_tiny (grouping, first, second) || count_found (grouping) > 2;
}

float
dye_puzzle_halve (const DyePuzzle *puzzle, DyeLabel *labels)
{
  g_auto (Grouping) grouping = start_grouping (puzzle, 0, labels);

  grouping.tiny = SMALLEST_HALF;
  join_all (&grouping, NEVER, leaves_two);

  float affinity = NEVER;

  for (guint i = 1; i < grouping.count; i++)
    for (guint j = 1; j < i; j++)
      affinity = MAX (affinity, find_affinity (&grouping, i, j));
  dye_puzzle_settle (puzzle, label_groups (&grouping, labels), DYE_SETTLING_ROUNDS, labels);
  return affinity;
}

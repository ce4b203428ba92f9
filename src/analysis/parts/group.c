/* Joining the likeliest pair of groups until no pair is likely. */
#include "analysis/parts/affinity.h"

/* Groups are joined while their affinity is above this. */
#define LIKELY 1.0F

/* Someone who picks parts has often named them all, so what is left joins one more readily. */
#define LIKELY_PICKED (-6.0F)

/* A group with a smaller share of the dots is a detail, such as an eye. */
#define TINY 0.015F

/* A split should give two halves of at least this share each. */
#define SMALLEST_HALF 0.12F

/* How often dots are settled before they are grouped again, and in the end. */
#define FIRST_ROUNDS 2
#define LAST_ROUNDS 3

#define NEVER (-1000.0F)
#define ALWAYS 1000.0F

/* Groups on their way to being parts. Each starts as the band of its number. */
typedef struct
{
  DyeGroups *groups;
  guint count;
  guint *joined; /* for each band, the group that it is in now */
  int *picked;   /* for each group, the label of its seeds, or -1 */
  float *affinities;
  float tiny; /* the share below which a group is no part of its own */
} Grouping;

static void
grouping_clear (Grouping *grouping)
{
  dye_groups_free (grouping->groups);
  g_free (grouping->joined);
  g_free (grouping->picked);
  g_free (grouping->affinities);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Grouping, grouping_clear)

static gboolean
is_alive (const Grouping *grouping, guint group)
{
  return dye_groups_share (grouping->groups, group) > 0;
}

static gboolean
is_tiny (const Grouping *grouping, guint group)
{
  return dye_groups_share (grouping->groups, group) < grouping->tiny;
}

static void
rate (Grouping *grouping, guint first, guint second)
{
  const int a = grouping->picked[first], b = grouping->picked[second];
  float *affinity =
      &grouping->affinities[MAX (first, second) * grouping->count + MIN (first, second)];

  if (first == second || !is_alive (grouping, first) || !is_alive (grouping, second))
    *affinity = NEVER;
  else if (a >= 0 && b >= 0)
    *affinity = a == b && a > 0 ? ALWAYS : NEVER;
  else
    *affinity = dye_groups_affinity (grouping->groups, first, second);
}

/* @labels holds the band of each dot. */
static Grouping
start_grouping (const DyeMosaic *mosaic, const DyeDots *dots, const DyeLabel *labels, guint count,
                const DyeSeeds *seeds)
{
  Grouping grouping = {
    dye_groups_new (mosaic, dots, labels, count), count, g_new (guint, count), g_new (int, count),
    g_new (float, (gsize) count *count),          TINY
  };

  for (guint i = 0; i < count; i++)
    {
      grouping.joined[i] = i;
      grouping.picked[i] = -1;
    }
  for (guint i = 0; i < seeds->count; i++)
    grouping.picked[labels[seeds->list[i].at]] = seeds->list[i].label;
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
  guint kept = 0, gone = 0;

  for (guint i = 1; i < grouping->count; i++)
    for (guint j = is_alive (grouping, i) ? 1 : i; j < i; j++)
      if (grouping->affinities[i * grouping->count + j] > least
          && (may_join == NULL || may_join (grouping, i, j)))
        {
          least = grouping->affinities[i * grouping->count + j];
          kept = j;
          gone = i;
        }
  if (kept == 0)
    return FALSE;

  dye_groups_join (grouping->groups, kept, gone);
  grouping->picked[kept] = MAX (grouping->picked[kept], grouping->picked[gone]);
  for (guint i = 1; i < grouping->count; i++)
    {
      grouping->joined[i] = grouping->joined[i] == gone ? kept : grouping->joined[i];
      rate (grouping, kept, i);
      rate (grouping, gone, i);
    }
  return TRUE;
}

static gboolean
neither_is_tiny (const Grouping *grouping, guint first, guint second)
{
  return !is_tiny (grouping, first) && !is_tiny (grouping, second);
}

static gboolean
joins_picked (const Grouping *grouping, guint first, guint second)
{
  const guint picked = grouping->picked[first] > 0 ? first : second;
  const guint other = first + second - picked;

  return grouping->picked[picked] > 0 && !is_tiny (grouping, other);
}

static guint
count_large (const Grouping *grouping)
{
  guint count = 0;

  for (guint i = 1; i < grouping->count; i++)
    count += grouping->picked[i] < 0 && !is_tiny (grouping, i);
  return count;
}

/* Turns the bands in @labels into parts, numbered on from @last. Returns the last of those. */
static guint
label_groups (const Grouping *grouping, const DyeDots *dots, guint last, DyeLabel *labels)
{
  g_autofree DyeLabel *label_of = g_new0 (DyeLabel, grouping->count);

  for (guint i = 1; i < grouping->count; i++)
    if (grouping->joined[i] != i)
      label_of[i] = label_of[grouping->joined[i]];
    else if (grouping->picked[i] >= 0)
      label_of[i] = grouping->picked[i];
    else if (!is_tiny (grouping, i))
      label_of[i] = ++last;
  for (gsize i = 0; i < dots->count; i++)
    labels[dots->at[i]] = label_of[labels[dots->at[i]]];
  return last;
}

/* Groups the dots anew, whose @labels go up to @last_label. Returns the new last label. */
static guint
regroup (const DyeMosaic *mosaic, const DyeDots *dots, const DyeSeeds *seeds, guint last_label,
         DyeLabel *labels)
{
  const guint n_bands = dye_mosaic_mark_bands (mosaic, dots, seeds, last_label, labels);
  g_auto (Grouping) grouping = start_grouping (mosaic, dots, labels, n_bands, seeds);

  while (join_likeliest (&grouping, LIKELY, NULL))
    continue;
  while (join_likeliest (&grouping, LIKELY_PICKED, joins_picked))
    continue;
  while (count_large (&grouping) > DYE_MAX_FOUND_PARTS
         && join_likeliest (&grouping, NEVER, neither_is_tiny))
    continue;
  return label_groups (&grouping, dots, seeds->last_label, labels);
}

/* Settling shows which dots of a band belong apart, so a second grouping starts from purer bands.
 * Seeds wait for that one, since a seed in a mixed band would draw the wrong dots to its part. */
guint
dye_mosaic_segment (const DyeMosaic *mosaic, const DyeSeeds *seeds, DyeLabel *labels)
{
  const DyeDots dots = { mosaic->filled, mosaic->n_filled };
  const DyeSeeds none = { NULL };
  guint last = regroup (mosaic, &dots, &none, 0, labels);

  dye_mosaic_settle (mosaic, &dots, &none, last, FIRST_ROUNDS, labels);
  last = regroup (mosaic, &dots, seeds, last, labels);
  dye_mosaic_settle (mosaic, &dots, seeds, last, LAST_ROUNDS, labels);
  for (guint i = 0; i < seeds->count; i++)
    labels[seeds->list[i].at] = seeds->list[i].label;
  return last;
}

/* The last two large groups are the halves, so they may not be joined. */
static gboolean
leaves_two (const Grouping *grouping, guint first, guint second)
{
  return !neither_is_tiny (grouping, first, second) || count_large (grouping) > 2;
}

void
dye_mosaic_halve (const DyeMosaic *mosaic, const DyeDots *dots, DyeLabel *labels)
{
  const DyeSeeds none = { NULL };
  const guint n_bands = dye_mosaic_mark_bands (mosaic, dots, &none, 0, labels);
  g_auto (Grouping) grouping = start_grouping (mosaic, dots, labels, n_bands, &none);

  grouping.tiny = SMALLEST_HALF;
  while (join_likeliest (&grouping, NEVER, leaves_two))
    continue;
  dye_mosaic_settle (mosaic, dots, &none, label_groups (&grouping, dots, 0, labels), LAST_ROUNDS,
                     labels);
}

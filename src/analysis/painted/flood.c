/* Dijkstra's search from all seeds at once. Distances are whole numbers of FLAT_COST, so the queue
 * is a list for each distance. */
#include "analysis/painted/steps.h"

#include <math.h>

/* The cost of a step over even ground, and the distance at which the search stops. */
#define FLAT_COST 0.05F
#define FURTHEST 600.0F

typedef struct
{
  guint32 place;
  guint32 next; /* the entry after it in its list; 0 ends the list */
} Entry;

typedef struct
{
  DyeReached *reached;
  guint32 *lists; /* by distance, the first entry */
  guint n_lists;
  Entry *entries;
  guint32 n_entries;
} Flood;

static inline void
reach (Flood *flood, gsize place, float distance, guint group)
{
  if (!(distance < (float) flood->n_lists && distance + 1 <= flood->reached[place].distance))
    return;

  const guint whole = (guint) distance;

  flood->reached[place] = (DyeReached){ (float) whole, group };
  flood->entries[++flood->n_entries] = (Entry){ (guint32) place, flood->lists[whole] };
  flood->lists[whole] = flood->n_entries;
}

static void
spread (Flood *flood, const DyeStudy *study, gsize place)
{
  const DyeLinks *costs = study->costs;
  const gsize width = study->width;
  const float next = flood->reached[place].distance + 1.5F;
  const guint group = flood->reached[place].group;

  /* Steps off the right and lower edges cost infinitely much. */
  reach (flood, place + 1, next + costs[place].right / FLAT_COST, group);
  reach (flood, place + width, next + costs[place].down / FLAT_COST, group);
  if (place >= 1)
    reach (flood, place - 1, next + costs[place - 1].right / FLAT_COST, group);
  if (place >= width)
    reach (flood, place - width, next + costs[place - width].down / FLAT_COST, group);
}

DyeReached *
dye_study_flood (const DyeStudy *study, const GArray *seeds)
{
  const gsize area = dye_study_area (study);
  const guint n_lists = (guint) (FURTHEST / FLAT_COST);
  g_autofree guint32 *lists = g_new0 (guint32, n_lists);

  /* Of two neighbours, only the first to be settled can add an entry for the other. */
  g_autofree Entry *entries = g_new (Entry, 2 * area + seeds->len + 1);
  Flood flood = { g_new0 (DyeReached, area), lists, n_lists, entries };

  for (gsize place = 0; place < area; place++)
    flood.reached[place] = (DyeReached){ INFINITY };
  for (guint i = 0; i < seeds->len; i++)
    reach (&flood, g_array_index (seeds, DyePatchSeed, i).place, 0,
           g_array_index (seeds, DyePatchSeed, i).group);
  for (guint distance = 0; distance < n_lists; distance++)
    for (guint32 entry = lists[distance]; entry != 0; entry = entries[entry].next)
      if (flood.reached[entries[entry].place].distance == (float) distance)
        spread (&flood, study, entries[entry].place);
  for (gsize place = 0; place < area; place++)
    flood.reached[place].distance *= FLAT_COST;
  return flood.reached;
}

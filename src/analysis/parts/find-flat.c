/* Finding and naming the parts of flat pixel art. */
#include "analysis/naming.h"
#include "analysis/part-edits.h"
#include "analysis/parts/borders.h"
#include "analysis/parts/finder-private.h"
#include "analysis/parts/portraits.h"
#include "analysis/parts/spots.h"

/* Where a person lacks a part, the halves of another are taken apart if their affinity is below the
 * first number, and their heights differ by the second. */
#define DOUBTFUL 3.0F
#define STACKED 0.1F

/* A bit for each role that one of the parts has. */
static guint
list_roles (const DyePortrait *portraits, guint count)
{
  guint roles = 0;

  for (guint i = 0; i < count; i++)
    roles |= portraits[i].role != DYE_ROLE_OTHER ? 1U << portraits[i].role : 0;
  return roles;
}

/* Gives one half of the part @label the label after @count, if that adds to the @roles. */
static gboolean
try_halving (const DyeMosaic *mosaic, DyeLabel *labels, guint count, DyeLabel label, guint roles)
{
  g_autofree guint8 *marks = g_new0 (guint8, mosaic->area);
  g_autofree DyeLabel *tried = NULL;

  if (!dye_spot_mark_half (mosaic, labels, label, DOUBTFUL, marks))
    return FALSE;
  tried = g_memdup2 (labels, mosaic->area * sizeof *labels);
  for (gsize i = 0; i < mosaic->n_filled; i++)
    if (marks[mosaic->filled[i]])
      tried[mosaic->filled[i]] = count + 1;

  g_autofree DyePortrait *portraits = dye_mosaic_portray (mosaic, tried, count + 1);
  const guint more = list_roles (portraits, count + 1);
  const DyePortrait *rest = &portraits[label - 1], *half = &portraits[count];

  if (more == roles || (more & roles) != roles || rest->role == DYE_ROLE_OTHER
      || half->role == DYE_ROLE_OTHER || fabsf (rest->height - half->height) < STACKED)
    return FALSE;
  memcpy (labels, tried, mosaic->area * sizeof *labels);
  return TRUE;
}

/* Brown boots are easily taken for more of the brown trousers. So where a person lacks a part, the
 * others are looked at again, from the feet up. Skin is not, as it lies at several heights anyway.
 * Returns the new @count of labels. */
static guint
complete_person (const DyePuzzle *puzzle, DyeLabel *labels, guint count)
{
  const guint all_roles = (2U << DYE_ROLE_FEET) - (1U << DYE_ROLE_SKIN);
  g_autofree DyePortrait *portraits = dye_mosaic_portray (puzzle->mosaic, labels, count);
  const guint roles = list_roles (portraits, count);

  if (roles == all_roles || count >= DYE_MAX_FOUND_PARTS)
    return count;
  for (DyeRole role = DYE_ROLE_FEET; role > DYE_ROLE_SKIN; role--)
    for (guint i = puzzle->n_picked; i < count; i++)
      if (portraits[i].role == role && try_halving (puzzle->mosaic, labels, count, i + 1, roles))
        {
          dye_puzzle_settle (puzzle, count + 1, DYE_SETTLING_ROUNDS, labels);
          return complete_person (puzzle, labels, count + 1);
        }
  return count;
}

/* The parts of a person come first, from skin to feet, and then the others, the largest first. */
static int
compare_portraits (const void *a, const void *b)
{
  const DyePortrait *first = a, *second = b;

  if (first->role != second->role)
    return (guint) first->role - 1 < (guint) second->role - 1 ? -1 : 1;
  if (first->share != second->share)
    return first->share > second->share ? -1 : 1;
  return first->label < second->label ? -1 : 1;
}

/* One of the portraits from @first to before @piece that is the same material, or NULL. In art of
 * any size, hands that were found apart join the skin, if they are twice as near to it. */
static const DyePortrait *
find_whole (const DyeMosaic *mosaic, const DyePortrait *first, const DyePortrait *piece)
{
  for (const DyePortrait *each = first; each < piece && piece->role == DYE_ROLE_OTHER; each++)
    {
      const float gap = dye_portraits_gap (piece, each);

      if (each->role == DYE_ROLE_SKIN
              ? gap < DYE_SAME_SKIN
              : each->role == DYE_ROLE_OTHER && gap < 1 && dye_mosaic_is_scant (mosaic))
        return each;
    }
  return NULL;
}

/* Returns the label of the new part. */
static DyeLabel
add_part (DyeRecipe *recipe, const DyePortrait *portrait)
{
  const char *name = portrait->role != DYE_ROLE_OTHER ? dye_role_name (portrait->role) : NULL;

  if (name == NULL || dye_recipe_find_part (recipe, name) >= 0)
    name = dye_color_word (portrait->color);
  dye_recipe_add_empty_part (recipe, name);
  return recipe->parts->len;
}

/* Adds a part for each label after those of the picks, and renumbers the labels to match. */
static void
add_found_parts (const DyeMosaic *mosaic, DyeRecipe *recipe, DyeLabel *labels, guint count)
{
  const guint n_picked = recipe->parts->len;
  g_autofree DyePortrait *portraits = dye_mosaic_portray (mosaic, labels, count);
  g_autofree DyeLabel *renumbered = g_new0 (DyeLabel, count + 1);

  if (count > n_picked)
    qsort (portraits + n_picked, count - n_picked, sizeof *portraits, compare_portraits);
  for (guint i = 0; i < count; i++)
    {
      const DyePortrait *portrait = &portraits[i];
      const DyePortrait *whole = find_whole (mosaic, portraits + n_picked, portrait);

      /* What is nearly all black is an outline or a shadow, and stays as it is. */
      const gboolean is_ink =
          portrait->in_ink > 0.9F && portrait->role == DYE_ROLE_OTHER && count > 1;

      if (i < n_picked)
        renumbered[portrait->label] = portrait->label;
      else if (portrait->share > 0 && !is_ink)
        renumbered[portrait->label] = whole != NULL && renumbered[whole->label] != 0
                                          ? renumbered[whole->label]
                                          : add_part (recipe, portrait);
    }
  for (gsize i = 0; i < mosaic->n_filled; i++)
    labels[mosaic->filled[i]] = renumbered[labels[mosaic->filled[i]]];
}

/* Adds a part for each name that is picked, and returns the DyeSeeds. */
static GArray *
plant_seeds (const DyeFinder *finder, const GArray *picks, DyeRecipe *recipe)
{
  GArray *seeds = g_array_new (FALSE, FALSE, sizeof (DyeSeed));

  for (guint i = 0; i < picks->len; i++)
    {
      const DyePick *pick = &g_array_index (picks, DyePick, i);
      DyePoint point = pick->point;
      const DyePane *pane = dye_finder_locate (finder, &point);
      const DyeSeed seed = { dye_mosaic_locate (finder->mosaic, pane, point.x, point.y),
                             dye_recipe_note_pick (recipe, pick) + 1 };

      g_array_append_val (seeds, seed);
    }
  return seeds;
}

/* A background or a shadow has no tone, so a pick there takes all of that colour. Returns the other
 * seeds. */
static GArray *
sow_toneless (const DyeMosaic *mosaic, const GArray *seeds, DyeLabel *labels)
{
  GArray *others = g_array_new (FALSE, FALSE, sizeof (DyeSeed));

  for (guint i = 0; i < seeds->len; i++)
    {
      const DyeSeed *seed = &g_array_index (seeds, DyeSeed, i);

      if (mosaic->tones[seed->at] != 0)
        g_array_append_val (others, *seed);
      for (gsize at = 0; labels != NULL && mosaic->tones[seed->at] == 0 && at < mosaic->area; at++)
        if (mosaic->colors[at] == mosaic->colors[seed->at])
          labels[at] = seed->label;
    }
  return others;
}

void
dye_finder_find_in_flat (DyeFinder *finder, const GArray *picks, DyeRecipe *recipe,
                         DyeLabel *labels)
{
  const DyeMosaic *mosaic = finder->mosaic;
  g_autoptr (GArray) all = plant_seeds (finder, picks, recipe);
  g_autoptr (GArray) toned = sow_toneless (mosaic, all, NULL);
  DyePuzzle puzzle = { mosaic,
                       &dye_judge,
                       mosaic->filled,
                       mosaic->n_filled,
                       (const DyeSeed *) (void *) toned->data,
                       toned->len,
                       recipe->parts->len };

  /* Skin is the one part that is expected in several places. */
  for (guint i = 0; i < recipe->parts->len; i++)
    puzzle.skin = dye_part_role (recipe->parts->pdata[i]) == DYE_ROLE_SKIN ? i + 1 : puzzle.skin;

  const guint count = complete_person (&puzzle, labels, dye_puzzle_solve (&puzzle, labels));

  dye_puzzle_redraw_borders (&puzzle, count, labels);
  add_found_parts (mosaic, recipe, labels, count);
  g_array_unref (sow_toneless (mosaic, all, labels));
}

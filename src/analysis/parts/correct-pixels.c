/* Correcting the parts of pixel art: the recipe is read into labels, those are changed, and they
 * are written back. */
#include "analysis/naming.h"
#include "analysis/part-edits.h"
#include "analysis/parts/finder-private.h"
#include "analysis/parts/labels.h"
#include "analysis/parts/spots.h"
#include "analysis/roles.h"

#define HALF 128

static void
mark_points (const DyeFinder *finder, const DyeLabel *labels, const DyeCorrection *correction,
             DyeLabel chosen, DyeLabel target, guint8 *marks)
{
  const DyeMosaic *mosaic = finder->mosaic;
  const gboolean takes = correction->kind == DYE_CORRECTION_TAKE;
  const gboolean is_new = target != 0 && target != chosen;
  gboolean is_stroke = FALSE;
  guint32 first = 0;

  for (guint i = 0; i < correction->n_points; i++)
    {
      DyePoint point = correction->points[i];
      const DyePane *pane = dye_finder_locate (finder, &point);
      const guint32 at = pane != NULL ? dye_mosaic_locate (mosaic, pane, point.x, point.y) : 0;

      /* A stroke that strays off a figure does not take the background with it. */
      is_stroke |= first != 0 && at != first;
      if (at == 0 || (correction->n_points > 1 && mosaic->tones[at] == 0))
        continue;
      first = first != 0 ? first : at;
      marks[at] = labels[at] != target && (!takes || chosen == 0 || labels[at] == chosen);
    }
  if (is_stroke)
    dye_spot_follow (mosaic, labels, FALSE, marks);
  else if (marks[first])
    dye_spot_mark_click (mosaic, labels, first, target, is_new, marks);
}

/* Of layers that lie over each other, the one that shows is marked. */
static void
mark_area (const DyeFinder *finder, const DyeLabel *labels, const guint8 *coverage, guint8 *marks)
{
  const DyeMosaic *mosaic = finder->mosaic;
  const DyeRect *canvas = &dye_finder_sheet (finder, 0)->sprite->document->canvas;
  g_autofree guint8 *is_covered = g_malloc0 (dye_rect_area (canvas));
  gboolean has_figure = FALSE;
  guint frame = G_MAXUINT;

  for (guint i = mosaic->panes->len; i-- > 0;)
    {
      const DyePane *pane = dye_mosaic_pane (mosaic, i);

      if (pane->sheet != 0 || pane->is_hidden)
        continue;
      if (pane->frame != frame)
        memset (is_covered, FALSE, dye_rect_area (canvas));
      frame = pane->frame;
      for (gsize j = 0; j < dye_rect_area (canvas); j++)
        if (coverage[j] >= HALF && !is_covered[j] && pane->picture->pixels[j].a > 0)
          {
            const gsize at = dye_mosaic_locate (mosaic, pane, (int) (j % canvas->width),
                                                (int) (j / canvas->width));

            is_covered[j] = marks[at] = TRUE;
            has_figure |= mosaic->tones[at] != 0;
          }
    }

  /* A selection round something on a plain background means that thing. */
  for (gsize at = 0; has_figure && at < mosaic->area; at++)
    marks[at] &= mosaic->tones[at] != 0;
  dye_spot_follow (mosaic, labels, TRUE, marks);
}

/* Gives the marked dots @target, and returns whether there were any. */
static gboolean
move_marked (const DyeMosaic *mosaic, const guint8 *marks, DyeLabel target, DyeLabel *labels)
{
  gboolean has_marks = FALSE;

  for (gsize at = 0; at < mosaic->area; at++)
    if (marks[at])
      {
        labels[at] = target;
        has_marks = TRUE;
      }
  return has_marks;
}

/* What is left of a merged part are colours and layers that this sheet does not show. */
static gboolean
finish_merge (DyeRecipe *recipe, DyePart *part, DyePart *other, GError **error)
{
  for (guint i = 0; part->base != NULL && other->base != NULL && i < other->base->length; i++)
    if (part->base->length < DYE_MAX_ENTRIES
        && !dye_recipe_lists_color (recipe, other->base->entries[i].color, other))
      dye_part_add_entry (part, other->base->entries[i].color);
  if (dye_part_is_soft (other))
    return dye_fail (error, _ ("\"%s\" has a soft mask, and \"%s\" goes by its colours."),
                     other->name, part->name);
  g_array_append_vals (part->clicks.picks, other->clicks.picks->data, other->clicks.picks->len);
  g_clear_pointer (&other->base, dye_ramp_free);
  other->base = dye_ramp_new (DYE_BASE);
  return TRUE;
}

static void
name_new_part (DyeRecipe *recipe, DyePart *part, const char *wish)
{
  char *name = dye_name_unused (recipe->parts,
                                wish != NULL ? wish : dye_color_word (dye_part_main_color (part)));

  g_free (part->name);
  part->name = name;
}

/* Fills in @marks with the dots that are to get @target. */
static gboolean
mark (const DyeFinder *finder, const DyeLabel *labels, const DyeCorrection *correction,
      DyeLabel chosen, DyeLabel target, guint8 *marks)
{
  switch (correction->kind)
    {
    case DYE_CORRECTION_GIVE:
    case DYE_CORRECTION_TAKE:
      mark_points (finder, labels, correction, correction->kind == DYE_CORRECTION_TAKE ? chosen : 0,
                   target, marks);
      break;
    case DYE_CORRECTION_GIVE_AREA:
      mark_area (finder, labels, correction->coverage, marks);
      break;
    case DYE_CORRECTION_MERGE:
      for (gsize at = 0; at < finder->mosaic->area; at++)
        marks[at] = labels[at] == correction->other + 1;
      break;
    case DYE_CORRECTION_SPLIT:
      return dye_spot_mark_half (finder->mosaic, labels, chosen, G_MAXFLOAT, marks);
    }
  return TRUE;
}

gboolean
dye_finder_correct_pixels (DyeFinder *finder, DyeRecipe *recipe, int *part,
                           const DyeCorrection *correction, GError **error)
{
  const gboolean is_merge = correction->kind == DYE_CORRECTION_MERGE;

  if (is_merge && (int) correction->other == *part)
    return TRUE;
  if (!dye_finder_lay_out (finder, error))
    return FALSE;

  const DyeMosaic *mosaic = finder->mosaic;
  g_autoptr (DyeSprite) sprite = dye_finder_tie (finder, recipe, error);
  g_autofree DyeLabel *before = sprite != NULL ? dye_labels_read (mosaic, sprite, error) : NULL;

  if (before == NULL)
    return FALSE;

  const gboolean is_new = *part == DYE_NEW_PART || correction->kind == DYE_CORRECTION_SPLIT;
  const DyeLabel chosen = MAX (*part + 1, 0);
  const DyeLabel target =
      is_new ? recipe->parts->len + 1 : (correction->kind == DYE_CORRECTION_TAKE ? 0 : chosen);
  g_autofree DyeLabel *labels = g_memdup2 (before, mosaic->area * sizeof *before);
  g_autofree guint8 *marks = g_new0 (guint8, mosaic->area);

  if (!mark (finder, before, correction, chosen, target, marks))
    return dye_fail (error,
                     _ ("\"%s\" has no two halves to split. Make a new part by dragging over it."),
                     ((const DyePart *) recipe->parts->pdata[*part])->name);
  if (!move_marked (mosaic, marks, target, labels) && !is_merge)
    return !is_new || dye_fail_on_nothing (error);

  DyePart *made = is_new ? dye_recipe_add_empty_part (recipe, "?") : NULL;

  *part = is_new ? target - 1 : *part;
  if (!dye_labels_write (mosaic, labels, before, sprite, recipe, error)
      || (is_merge
          && !finish_merge (recipe, recipe->parts->pdata[*part],
                            recipe->parts->pdata[correction->other], error)))
    return FALSE;
  if (made != NULL)
    name_new_part (recipe, made, correction->name);
  dye_recipe_drop_empty_parts (recipe, part);
  return TRUE;
}

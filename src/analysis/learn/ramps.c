#include "analysis/learn/ramps.h"

#include "analysis/part-edits.h"
#include "base/names.h"

#define MOST_SPLITS_LISTED 20

static void
add_split (DyeSplits *splits, const DyeCensusRow *row, const DyeCensusRow *winner, const char *copy,
           const char *layer)
{
  const DyeColorName result = dye_color_name (dye_color_from_bits (row->tag));
  const DyeCount *pixels = &row->pixels;

  splits->n_pixels += pixels->count;
  if (splits->n_changes++ >= MOST_SPLITS_LISTED)
    return;

  g_string_append (splits->lines, "\n  ");
  if (winner == NULL)
    g_string_append_printf (
        splits->lines,
        g_dngettext (
            GETTEXT_PACKAGE, "\"%s\" has %s where layer \"%s\" is empty, in %u pixel at %d, %d.",
            "\"%s\" has %s where layer \"%s\" is empty, in %u pixels, the first at %d, %d.",
            pixels->count),
        copy, result.text, layer, pixels->count, pixels->x, pixels->y);
  else
    g_string_append_printf (
        splits->lines,
        g_dngettext (GETTEXT_PACKAGE,
                     "In \"%s\", %s of layer \"%s\" became %s, but %s in %u pixel at %d, %d.",
                     "In \"%s\", %s of layer \"%s\" became %s, but %s in %u pixels, the first at "
                     "%d, %d.",
                     pixels->count),
        copy, dye_color_name (row->color).text, layer,
        dye_color_name (dye_color_from_bits (winner->tag)).text, result.text, pixels->count,
        pixels->x, pixels->y);
}

GHashTable *
dye_changes_settle (const DyeCensus *changes, const char *copy, const char *layer,
                    DyeSplits *splits)
{
  GHashTable *winners = g_hash_table_new_full (NULL, NULL, NULL, g_free);

  for (guint i = 0; i < changes->length; i++)
    {
      const DyeCensusRow *row = &changes->rows[i];
      const DyeCensusRow *rival = g_hash_table_lookup (winners, dye_color_to_pointer (row->color));

      if (row->color.a > 0 && (rival == NULL || rival->pixels.count < row->pixels.count))
        g_hash_table_insert (winners, dye_color_to_pointer (row->color),
                             g_memdup2 (row, sizeof *row));
    }
  for (guint i = 0; i < changes->length; i++)
    {
      const DyeCensusRow *row = &changes->rows[i];
      const DyeCensusRow *winner = g_hash_table_lookup (winners, dye_color_to_pointer (row->color));

      if (winner == NULL || winner->tag != row->tag)
        add_split (splits, row, winner, copy, layer);
    }
  return winners;
}

/* What @ramp makes of a pixel of @color, by the rules of recolouring. */
static DyeColor
recolor (const DyeRamp *base, const DyeRamp *ramp, DyeColor color)
{
  const int exact = dye_ramp_find (base, color);
  const int index = exact >= 0 ? exact : dye_ramp_find (base, dye_color_opaque (color));

  if (index < 0 || ramp->entries[index].keep)
    return color;

  DyeColor result = ramp->entries[index].color;
  if (exact < 0)
    result.a = dye_byte_multiply (result.a, color.a);
  return result.a > 0 ? result : (DyeColor){ 0 };
}

static void
append_result (DyeRamp *ramp, DyeColor color, DyeColor result)
{
  if (dye_color_equal (color, result))
    dye_ramp_append_keep (ramp);
  else
    dye_ramp_append (ramp, result);
}

/* A colour that a flattened copy hides is taken to stay. */
static DyeColor
result_in (GHashTable *winners, DyeColor color)
{
  const DyeCensusRow *row = g_hash_table_lookup (winners, dye_color_to_pointer (color));

  return row != NULL ? dye_color_from_bits (row->tag) : color;
}

/* Opaque colours come first, since their entries may serve translucent ones too. */
static int
compare_colors (const void *a, const void *b)
{
  const DyeColor first = *(const DyeColor *) a;
  const DyeColor second = *(const DyeColor *) b;

  return first.a != second.a ? second.a - first.a : dye_color_compare (a, b);
}

static GArray *
list_colors (const GPtrArray *settled)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  GArray *colors = g_array_new (FALSE, FALSE, sizeof (DyeColor));

  for (guint i = 0; i < settled->len; i++)
    {
      GHashTableIter iter;
      void *key, *row;

      for (g_hash_table_iter_init (&iter, settled->pdata[i]);
           g_hash_table_iter_next (&iter, &key, &row);)
        if (g_hash_table_add (seen, key))
          g_array_append_val (colors, ((DyeCensusRow *) row)->color);
    }
  g_array_sort (colors, compare_colors);
  return colors;
}

static gboolean
explains (const DyePart *part, const GPtrArray *settled, DyeColor color)
{
  for (guint i = 0; i < settled->len; i++)
    if (!dye_color_equal (recolor (part->base, part->ramps->pdata[i], color),
                          result_in (settled->pdata[i], color)))
      return FALSE;
  return TRUE;
}

static gboolean
keeps_alpha (const GPtrArray *settled, DyeColor color)
{
  for (guint i = 0; i < settled->len; i++)
    if (result_in (settled->pdata[i], color).a != color.a)
      return FALSE;
  return TRUE;
}

/* One opaque entry takes its colour at every alpha, so a translucent one is the last resort. It
 * is needed when the same colour at a higher alpha @is_taken, with another result. */
static void
add_entry (DyePart *part, const GPtrArray *settled, DyeColor color, gboolean is_taken)
{
  const gboolean as_opaque = !is_taken && keeps_alpha (settled, color);
  const DyeColor entry = as_opaque ? dye_color_opaque (color) : color;

  dye_ramp_append (part->base, entry);
  for (guint i = 0; i < settled->len; i++)
    {
      const DyeColor result = result_in (settled->pdata[i], color);

      append_result (part->ramps->pdata[i], entry, as_opaque ? dye_color_opaque (result) : result);
    }
}

DyePart *
dye_part_fit (const char *name, const GPtrArray *settled, const GPtrArray *names, GError **error)
{
  g_autoptr (GHashTable) taken = g_hash_table_new (NULL, NULL);
  g_autoptr (GArray) colors = list_colors (settled);
  g_autoptr (DyePart) part = dye_part_new (name);

  part->base = dye_ramp_new (DYE_BASE);
  for (guint i = 0; i < names->len; i++)
    g_ptr_array_add (part->ramps, dye_ramp_new (names->pdata[i]));

  for (guint i = 0; i < colors->len; i++)
    {
      const DyeColor color = g_array_index (colors, DyeColor, i);
      const gboolean is_taken =
          !g_hash_table_add (taken, dye_color_to_pointer (dye_color_opaque (color)));

      if (!explains (part, settled, color))
        add_entry (part, settled, color, is_taken);
      if (part->base->length > DYE_MAX_ENTRIES)
        return dye_fail_null (
            error,
            _ ("The colours that change on layer \"%s\" are past the limit of %d "
               "in a ramp. For painted art, pick its parts with the parts command and dye them."),
            name, DYE_MAX_ENTRIES);
    }
  for (guint i = 0; i < colors->len; i++)
    dye_part_spare_color (part, dye_color_opaque (g_array_index (colors, DyeColor, i)));
  return g_steal_pointer (&part);
}

/* @ramp of the base @from, as a ramp of the base @to. */
static DyeRamp *
rebase (const DyeRamp *ramp, const DyeRamp *from, const DyeRamp *to)
{
  DyeRamp *rebased = dye_ramp_new (ramp->name);

  for (guint i = 0; i < to->length; i++)
    {
      const DyeColor color = to->entries[i].color;

      append_result (rebased, color, recolor (from, ramp, color));
    }
  return rebased;
}

static void
put_ramp (DyePart *part, DyeRamp *ramp)
{
  for (guint i = 0; i < part->ramps->len; i++)
    if (dye_name_equal (((DyeRamp *) part->ramps->pdata[i])->name, ramp->name))
      {
        dye_ramp_free (part->ramps->pdata[i]);
        part->ramps->pdata[i] = ramp;
        return;
      }
  g_ptr_array_add (part->ramps, ramp);
}

void
dye_part_absorb (DyePart *part, const DyePart *other)
{
  for (guint i = 0; i < other->base->length; i++)
    {
      const DyeColor color = other->base->entries[i].color;

      if (dye_ramp_find (part->base, color) >= 0)
        continue;
      for (guint j = 0; j < part->ramps->len; j++)
        append_result (part->ramps->pdata[j], color,
                       recolor (part->base, part->ramps->pdata[j], color));
      dye_ramp_append (part->base, color);
    }
  for (guint i = 0; i < other->ramps->len; i++)
    put_ramp (part, rebase (other->ramps->pdata[i], other->base, part->base));
  for (guint i = 0; i < other->fixed->length; i++)
    if (dye_ramp_find (part->fixed, other->fixed->entries[i].color) < 0
        && dye_ramp_find (part->base, other->fixed->entries[i].color) < 0)
      dye_ramp_append (part->fixed, other->fixed->entries[i].color);
}

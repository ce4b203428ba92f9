#include "formats/image/entries.h"

static gboolean
holds (const DyeTableEntries *entries, guint index, DyeColor color)
{
  if (index >= entries->colors->len)
    return FALSE;

  const DyeColor entry = g_array_index (entries->colors, DyeColor, index);
  return dye_color_equal (entry, color) || (entry.a | color.a) == 0;
}

void
dye_table_entries_reserve (DyeTableEntries *entries, guint own, DyeColor color)
{
  entries->is_taken[own] |= holds (entries, own, color);
}

int
dye_table_entries_find (DyeTableEntries *entries, guint own, DyeColor color)
{
  GArray *colors = entries->colors;

  if (own < colors->len && !entries->is_taken[own] && !holds (entries, own, color))
    g_array_index (colors, DyeColor, own) = color;
  if (holds (entries, own, color))
    {
      entries->is_taken[own] = TRUE;
      return (int) own;
    }

  for (guint i = 0; i < MIN (colors->len, DYE_MAX_ENTRIES); i++)
    if (entries->is_taken[i] && holds (entries, i, color))
      return (int) i;
  if (colors->len >= DYE_MAX_ENTRIES)
    return -1;
  entries->is_taken[colors->len] = TRUE;
  return (int) g_array_append_val (colors, color)->len - 1;
}

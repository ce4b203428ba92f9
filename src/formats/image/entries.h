/* Finding entries of a colour table for recoloured pixels, so that as many as can keep their index.
 */
#pragma once

#include "base/error.h"
#include "image/color.h"

typedef struct
{
  GArray *colors; /* of DyeColor; borrowed. An entry that no pixel takes stays as it is. */
  gboolean is_taken[DYE_MAX_ENTRIES];
} DyeTableEntries;

/* Takes entry @own if it has @color already. When that is done first for all pixels, those that
 * have kept their colour also keep their index. */
void dye_table_entries_reserve (DyeTableEntries *entries, guint own, DyeColor color);

/* The entry for a pixel of index @own that has become @color. The first such pixel decides what its
 * index is now, and one that has become something else gets another entry, which may be a new one
 * at the end. Returns -1 when there is no room for that. */
int dye_table_entries_find (DyeTableEntries *entries, guint own, DyeColor color);

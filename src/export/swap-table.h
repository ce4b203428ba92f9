/* An index map as swap shaders want it: flat sheets in which a pixel's colour alone says what each
 * variant makes of it. */
#pragma once

#include "indexmap/index-map.h"

/* How far apart, in steps, the colours to look up are kept from every other colour. */
#define DYE_SWAP_GAP 4

/* Pixels that are alike in every variant. */
typedef struct
{
  DyeColor reference; /* what the sheets hold */
  DyeColor colors[];  /* by the map's variant */
} DyeSwapEntry;

typedef struct DyeSwapTable DyeSwapTable;

/* With @sheets_keep_alpha, entries are opaque and the sheets hold the alpha, unless some variant
 * changes it. Borrows @map, whose sheets all have their planes. */
DyeSwapTable *dye_swap_table_new (const DyeIndexMap *map, gboolean sheets_keep_alpha,
                                  GError **error);
void dye_swap_table_free (DyeSwapTable *table);

/* The DyeSwapEntries that some variant changes, in order of first use. Borrowed. */
const GPtrArray *dye_swap_table_entries (const DyeSwapTable *table);
gboolean dye_swap_table_changes_alpha (const DyeSwapTable *table);

DyeImage *dye_swap_table_draw_sheet (const DyeSwapTable *table, const DyeMapSheet *sheet,
                                     GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DyeSwapTable, dye_swap_table_free)

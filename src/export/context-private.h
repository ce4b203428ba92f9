/* The steps by which a context is filled, with a file for each. Every step finds the sprites and
 * sheets already there. */
#pragma once

#include "export/context.h"

void dye_context_add_colors (JsonObject *context, const DyeIndexMap *map);

/* Appends to @steps every effect that the paints call. */
gboolean dye_context_add_paints (JsonObject *context, const DyeIndexMap *map, GPtrArray *steps,
                                 GError **error);

void dye_context_add_frames (JsonObject *context, const DyeIndexMap *map);
void dye_context_add_atlas (JsonObject *context, const DyeIndexMap *map);
void dye_context_add_example (JsonObject *context, const DyeIndexMap *map);

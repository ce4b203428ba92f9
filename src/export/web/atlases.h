/* The textures that a web game draws from. Sheets in one atlas can share a draw call. */
#pragma once

#include "export/export.h"

/* Adds "atlases" to the data. An export too large for one texture gets several, and a sprite's
 * sheets stay together where they fit. */
void dye_atlases_plan (JsonObject *context, const DyeIndexMap *map);

/* Writes each plane of each atlas as a picture, and makes those the context's "images". An atlas of
 * one sheet needs none, since the sheet's own files serve. */
gboolean dye_atlases_write (const DyeExport *export, JsonObject *context, GError **error);

/* What manifest-read.c leaves to manifest-sprites.c. FALSE stands for a damaged manifest. */
#pragma once

#include "indexmap/manifest.h"

#include <json-glib/json-glib.h>

gboolean dye_manifest_read_anchor (JsonNode *node, DyeColor *anchor);
gboolean dye_manifest_read_sheets (DyeIndexMap *map, JsonNode *node);
gboolean dye_manifest_read_sprites (DyeIndexMap *map, JsonNode *node);

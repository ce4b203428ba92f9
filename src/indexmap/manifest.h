/* An index map on disk: NAME.json, the palette image and the planes. */
#pragma once

#include "formats/json-write.h"
#include "indexmap/index-map.h"

/* The newest that is read. Version 1 is still written for every map that it can describe. */
#define DYE_MANIFEST_VERSION 2

/* Reads the manifest at @path and its palette image, but no planes, so that more can be added
 * without renumbering. Gives an empty map when there is no such file, and refuses a newer version.
 * A missing palette image is a warning, and leaves each row with its page's own colours.
 * Errors do not name the manifest. */
DyeIndexMap *dye_manifest_read (const char *path, DyeReporter *reporter, GError **error);

/* The text of a manifest alone. Each row has its page's own colours. */
DyeIndexMap *dye_manifest_parse (const char *text, gsize length, GError **error);

/* The text for @map, whose files have their names. */
char *dye_manifest_print (const DyeIndexMap *map);

/* Adds an object with the rows of each DyeRowSet of @sets, as a manifest and the helpers list them.
 */
void dye_json_add_row_sets (JsonObject *parent, const char *name, const GPtrArray *sets);

/* "packed", "grey", "plain" or "soft". */
const char *dye_encoding_name (DyeEncoding encoding);

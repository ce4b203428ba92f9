/* Reading the small files that users write: recipes, palettes, presets and manifests. */
#pragma once

#include "base/error.h"

/* The whole of @path. A file past DYE_MAX_FILE_SIZE is refused. Errors name the file. */
GBytes *dye_read_file (const char *path, GError **error);

/* The lines of UTF-8 text, without a byte order mark and with LF, CRLF or CR taken off. */
GStrv dye_split_lines (const char *text, gsize length, GError **error);

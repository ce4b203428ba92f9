/* The names that users give to layers, parts, ramps and files. Strings returned are the caller's.
 */
#pragma once

#include "base/error.h"

/* The form in which names are compared: letter case and Unicode composition do not count. */
char *dye_name_fold (const char *name);
gboolean dye_name_equal (const char *a, const char *b);

/* A table whose keys are names, compared in that way. It owns them. @free_value may be NULL. */
GHashTable *dye_name_table_new (GDestroyNotify free_value);

/* Whether @name is @pattern, in which "*" and "?" are wildcards. */
gboolean dye_name_matches (const char *pattern, const char *name);

/* A sentence to end an error about the unknown name @wrong: the nearest of the NULL-terminated
 * @known, or else a list of them. It starts with a space, and is empty when none are known. */
char *dye_name_suggest (const char *wrong, const char *const *known);

/* The same for an array of structs whose first member is their name. */
char *dye_name_suggest_among (const char *wrong, const GPtrArray *named);

/* @name as part of a file name: control characters and / \ : * ? " < > | become "_". */
char *dye_name_for_file (const char *name);

/* The last component of @path, without its extension. */
char *dye_path_stem (const char *path);

/* Whether @path ends in @extension, such as ".png", in any letter case. */
gboolean dye_path_has_extension (const char *path, const char *extension);

/* @path with its extension, if any, replaced by @ending. */
char *dye_path_with_ending (const char *path, const char *ending);

/* Finding files: those in and below a folder, and those that a wildcard stands for. */
#pragma once

#include "base/error.h"

typedef struct
{
  /* @path is the folder's path followed by @below, in which "/" parts the names. Returns whether
   * the walk goes into it. */
  gboolean (*enter) (void *data, const char *path, const char *below);

  /* The same for a file, which lies in the folder @below. That is empty at the top. */
  void (*take) (void *data, const char *path, const char *below);
  void *data;

  const char *avoided; /* a folder that is never gone into; may be NULL or missing */
} DyeFolderWalk;

/* Meets each folder once, however many links lead to it, and its files in the order of their names.
 * Hidden files and folders are passed over. */
gboolean dye_folder_walk (const DyeFolderWalk *walk, const char *folder, GError **error);

/* The names in @folder, sorted, without the hidden ones. */
GPtrArray *dye_folder_list (const char *folder, GError **error);

/* The paths, sorted, that @pattern stands for if it has a "*" or "?". A Windows shell leaves those
 * to the program. */
GPtrArray *dye_expand_wildcards (const char *pattern);

/* Finding files: those in and below a folder, and those that a wildcard stands for. */
#pragma once

#include "base/error.h"

typedef struct
{
  /* Each is told of a @path that lies in the folder @below, in which "/" parts the names. That is
   * empty at the top. The first gets folders, and returns whether the walk goes into one. */
  gboolean (*enter) (void *data, const char *path, const char *below);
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

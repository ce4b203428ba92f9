/* The manifests that share one folder, and the files that each of them owns. */
#pragma once

#include "base/error.h"

/* What one manifest lays claim to. */
typedef struct
{
  char *name; /* NAME in NAME.json */
  gboolean has_palette;
  GPtrArray *sources; /* the names of the inputs that its sprites were made of */
  GPtrArray *files;   /* its own name too, each relative to the folder */
} DyeClaim;

/* The DyeClaims of the manifests in @folder, in the order of their names. One that is partly
 * damaged, or of a newer version, still claims the files that can be found in it. */
GPtrArray *dye_folder_list_claims (const char *folder);

/* Refuses if one of the @changing paths is a file that a manifest of @claims
 * other than the one called @own lists. */
gboolean dye_folder_check_changes (const char *folder, const GPtrArray *claims, const char *own,
                                   char *const *changing, GError **error);

/* @path relative to @folder with "/" between its components, or NULL if it lies elsewhere. */
char *dye_folder_relative_path (const char *folder, const char *path);

/* Finding the layers that a name or glob of a recipe stands for, quickly among thousands. */
#pragma once

#include "image/document.h"

typedef struct DyeLayerNames DyeLayerNames;

/* Borrows @document. GIMP wants every name different, so the hair of a second frame is called
 * "hair #1"; with @numbered, "hair" stands for that layer too. */
DyeLayerNames *dye_layer_names_new (const DyeDocument *document, gboolean numbered);
void dye_layer_names_free (DyeLayerNames *names);

/* A new list of the layers and groups that @pattern stands for, bottom first. A layer that an
 * effect made also answers to the name of its source, and so may be listed twice. Safe to call from
 * several threads. */
GPtrArray *dye_layer_names_find (const DyeLayerNames *names, const char *pattern);

static inline gboolean
dye_name_is_glob (const char *pattern)
{
  return strpbrk (pattern, "*?") != NULL;
}

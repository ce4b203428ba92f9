/* Following layers that are renamed after a recipe was stored. Each layer keeps the name that it
 * had then in a parasite, which outlasts saving and duplicating the image, as GIMP's tattoos do
 * not.
 * @layers are a document's DyeLayers, and @items their handles. */
#pragma once

#include "image/document.h"
#include "plugin/host.h"

/* Notes the names that @recipe, which is being stored in their image, knows the layers by. */
void dye_renames_store (const GPtrArray *layers, const GArray *items, const char *recipe);

/* Sets former_name on each layer that has been renamed since then. */
void dye_renames_find (const GPtrArray *layers, const GArray *items);

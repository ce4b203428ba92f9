/* Following layers that are renamed after a recipe was stored. GIMP gives each layer a number, its
 * tattoo, that outlasts renaming and saving, so the image keeps each tattoo's name beside the
 * recipe. @layers are a document's DyeLayers, and @items their handles. */
#pragma once

#include "image/document.h"
#include "plugin/host.h"

/* Notes the names that @recipe, which is being stored in @image, knows the layers by. */
void dye_renames_store (DyeHandle image, const GPtrArray *layers, const GArray *items,
                        const char *recipe);

/* Sets former_name on each layer that has been renamed since then. */
void dye_renames_find (DyeHandle image, const GPtrArray *layers, const GArray *items);

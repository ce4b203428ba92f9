/* Palette layers: ramps painted into the image, on layers named "palette: PART (NAME, ...)". */
#pragma once

#include "image/document.h"
#include "recipe/recipe.h"

gboolean dye_layer_is_palette (const DyeLayer *layer);

/* A recipe with a part for each palette layer, bottom first, and no variants. */
DyeRecipe *dye_palette_layers_read (DyeDocument *document, gboolean columns, GError **error);

/* Writes @part's base and ramps as a palette layer, in the stead of the one it came from. */
gboolean dye_palette_layer_write (DyeDocument *document, const DyePart *part, gboolean columns,
                                  GError **error);

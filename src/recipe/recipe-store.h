/* Keeping a recipe together with the masks that it holds in memory. */
#pragma once

#include "base/outputs.h"
#include "image/document.h"
#include "recipe/recipe.h"

/* Writes the .dye file @path. Each mask in memory goes beside it as STEM.PART.png, unless its part
 * has a mask_file. */
gboolean dye_recipe_write (const DyeRecipe *recipe, const char *path, DyeOutputs *outputs,
                           GError **error);

/* Turns each soft mask that @recipe holds in memory into a channel of @document, which the artist
 * can paint on, and makes its part name that channel. The channel of an earlier call is replaced.
 * Other masks stay, to be embedded by dye_recipe_print. */
gboolean dye_recipe_move_masks_to_channels (DyeRecipe *recipe, DyeDocument *document,
                                            GError **error);

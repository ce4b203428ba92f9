/* Finding which of a part's ramps its art is drawn in. */
#pragma once

#include "recolor/sprite.h"

/* Gives each part of @recipe that seeks a base the ramp that covers most pixels of its layers, and
 * says which. Art in none of them is DYE_ERROR_UNMATCHED, or with lenient @options takes the first.
 */
gboolean dye_recipe_find_bases (DyeRecipe *recipe, DyeDocument *document,
                                const DyeSpriteOptions *options, DyeReporter *reporter,
                                GError **error);

/* Finding which of a part's ramps its art is drawn in. */
#pragma once

#include "recolor/sprite.h"

/* Gives each part of @recipe that seeks a base the ramp that covers most pixels of its layers, and
 * says which. Unless @options are lenient, art in none of them fails with DYE_ERROR_UNMATCHED. */
gboolean dye_recipe_find_bases (DyeRecipe *recipe, DyeDocument *document,
                                const DyeSpriteOptions *options, DyeReporter *reporter,
                                GError **error);

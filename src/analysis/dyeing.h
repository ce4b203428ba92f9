/* Changes to the ramps that variants choose. */
#pragma once

#include "recipe/recipe.h"

/* Makes @ramp, or with NULL the base, the only one that @variant lays on @part. */
void dye_variant_choose (DyeVariant *variant, const DyePart *part, const DyeRamp *ramp);

/* Adds a copy of @model to @part, named after @wish, and has @variant choose it. */
DyeRamp *dye_variant_add_ramp (DyeVariant *variant, DyePart *part, const DyeRamp *model,
                               const char *wish);

/* Renames a ramp of @part, also where variants choose it. */
void dye_recipe_rename_ramp (DyeRecipe *recipe, const DyePart *part, DyeRamp *ramp,
                             const char *name);

/* Changes to a recipe that several edits, and the first proposal, are made of. */
#pragma once

#include "recipe/recipe.h"

/* Makes @ramp, or with NULL the base, the only one that @variant lays on @part. */
void dye_variant_choose (DyeVariant *variant, const DyePart *part, const DyeRamp *ramp);

/* Adds a copy of @model to @part, named after @wish, and has @variant choose it. */
DyeRamp *dye_variant_add_ramp (DyeVariant *variant, DyePart *part, const DyeRamp *model,
                               const char *wish);

/* Gives @part about the colour @color in @variant: by a new ramp, or without a base an effect. */
void dye_variant_dye (DyeVariant *variant, DyePart *part, DyeColor color);

/* Renames a ramp of @part, also where variants choose it. */
void dye_recipe_rename_ramp (DyeRecipe *recipe, const DyePart *part, DyeRamp *ramp,
                             const char *name);

/* A colour that is neither grey nor glaring. */
DyeColor dye_color_random (GRand *random);

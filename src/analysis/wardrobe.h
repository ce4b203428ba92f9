/* Choosing colours for parts. What a part is made of is told by its name, or else by its colours.
 * Choices are dye() steps, and stay inside the recipe's palette if it has one. */
#pragma once

#include "recipe/recipe.h"

/* Gives the parts of @variant new colours that go together, and that differ from those in the other
 * variants of @recipe. @locked has a flag for each part, and may be NULL. Returns a name for the
 * result, which no other variant has. */
char *dye_variant_shuffle (DyeVariant *variant, const DyeRecipe *recipe, const gboolean *locked,
                           GRand *random);

/* Adds @count such variants. The same @seed gives the same ones. */
void dye_recipe_propose_variants (DyeRecipe *recipe, guint count, guint32 seed);

/* The colours that suit @part, to offer as swatches. Skin gets skin tones only. */
DyeRamp *dye_part_suggest_colors (const DyePart *part, const DyeRecipe *recipe);

/* Which variants a recipe gives. Arrays returned own their DyeVariants. */
#pragma once

#include "recipe/recipe.h"

/* The recipe's [variant] sections, or else one variant for each ramp name. */
GPtrArray *dye_variants_list (const DyeRecipe *recipe, GError **error);

/* Every combination of the parts' ramps, named RAMP_RAMP_... */
GPtrArray *dye_variants_combine (const DyeRecipe *recipe, GError **error);

/* The variant called @name among @variants. Failing that, @name may be DYE_BASE, or ramp names
 * joined by "+", which every part that has them takes. */
DyeVariant *dye_variants_pick (const DyeRecipe *recipe, const GPtrArray *variants, const char *name,
                               GError **error);

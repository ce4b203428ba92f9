/* Making the ramps of a part line up with its base, entry for entry. */
#pragma once

#include "base/reporter.h"
#include "recipe/recipe.h"

/* Adds the keys of the maps among @part's ramps to its base, which is made if need be. */
void dye_part_add_keys_to_base (DyePart *part);

/* Puts each map in the order of the base, and drops the places that are transparent in the base and
 * in every ramp, which are the unused end of strips. With a @table, as for --by-index, that becomes
 * the base of a part that has colours, and each ramp is cut or padded to its length. */
void dye_part_align (DyePart *part, const DyeRamp *table);

/* A file of many ramps may have one of the wrong length. This drops, with a warning, each such ramp
 * that none of the @wanted variants uses, and the variants of @recipe that do use it. */
void dye_recipe_drop_misfits (DyeRecipe *recipe, const GPtrArray *wanted, DyeReporter *reporter);

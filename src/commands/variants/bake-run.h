/* Baking every input of a job, of which some may be bad. */
#pragma once

#include "commands/job.h"
#include "recipe/recipe.h"

/* With a @recipe, the inputs take that one instead of the one that the options give each. */
gboolean dye_bake_inputs (DyeJob *job, const DyeRecipe *recipe, GError **error);

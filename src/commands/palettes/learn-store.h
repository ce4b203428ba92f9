/* Keeping what was learnt in the image that it was learnt from. */
#pragma once

#include "commands/job.h"
#include "recipe/recipe.h"

/* Adds the parts of @learnt, each called like its layer, to the recipe of the job's document. A
 * layer that has a part already gives its ramps to that one, on its palette layer if it has one. */
gboolean dye_job_store_learnt (DyeJob *job, const DyeRecipe *learnt, GError **error);

/* The ramps of a recipe's parts as a palette file holds them. */
#pragma once

#include "recipe/recipe.h"

/* Copies of the base and ramps of the part called @name, or with NULL of each part that has a base.
 * Several parts are a group each, as in "hair/raven". The list is empty when there are none. */
GPtrArray *dye_recipe_list_ramps (const DyeRecipe *recipe, const char *name, GError **error);

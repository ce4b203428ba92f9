/* Keeping a stored recipe right when the artist renames layers. */
#pragma once

#include "image/document.h"
#include "recipe/recipe.h"

/* Makes @recipe name each layer of @document as it is called now, where it has the former name. */
void dye_recipe_follow_renames (DyeRecipe *recipe, const DyeDocument *document);

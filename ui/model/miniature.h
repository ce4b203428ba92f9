/* A miniature: every n-th pixel of an area of a document, as a document of its own. It has the same
 * layers and channels, so a recipe draws it as it draws the original, only much sooner. It blends
 * as game engines do, and leaves out layers in modes that only the host knows. */
#pragma once

#include "image/document.h"
#include "recipe/recipe.h"

/* Keeps a reference to @original. Each layer is read once, when it is first needed. */
DyeDocument *dye_miniature_new (DyeDocument *original, const DyeRect *area, int stride);

/* Gives @layer the pixels of @image, which has its size. */
void dye_miniature_replace_pixels (DyeDocument *miniature, const DyeLayer *layer,
                                   const DyeImage *image);

/* A copy of @recipe whose masks fit @miniature. */
DyeRecipe *dye_miniature_adapt_recipe (DyeDocument *miniature, const DyeRecipe *recipe);

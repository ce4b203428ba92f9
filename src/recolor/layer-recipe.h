/* What one variant does to one layer, as a recipe that needs nothing but that layer's pixels. A
 * live filter carries it. */
#pragma once

#include "recolor/look.h"

/* A recipe with the parts on @layer, and @variant, whose look is @look, as its only variant. Its
 * masks are in memory and have the layer's size, and each `dye` has its anchor. What the variant
 * does to the blended picture, it does to the layer. */
DyeRecipe *dye_layer_recipe_new (const DyeLook *look, const DyeVariant *variant,
                                 const DyeLayer *layer, GError **error);

/* Whether the variant of such a recipe leaves every pixel as it is. */
gboolean dye_layer_recipe_is_idle (const DyeRecipe *recipe);

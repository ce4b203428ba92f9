/* Putting an edited recipe back into its document. */
#pragma once

#include "image/document.h"
#include "recipe/recipe.h"

typedef struct
{
  gboolean columns;       /* of palette layers */
  gboolean all_on_layers; /* also the parts that came from no palette layer get one */
} DyeStoreOptions;

/* Fails at a part that has no layers yet, which no file could hold. */
gboolean dye_recipe_check_layers (const DyeRecipe *recipe, GError **error);

/* Rewrites the palette layers whose parts have changed, removes those whose parts are gone,
 * keeps soft masks as channels, and stores the rest as text. The caller commits, or after a failure
 * discards. */
gboolean dye_recipe_store (const DyeRecipe *recipe, DyeDocument *document,
                           const DyeStoreOptions *options, GError **error);

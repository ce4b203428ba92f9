/* Changes to the parts of a recipe that keep their ramps, and the variants, in step. */
#pragma once

#include "image/census.h"
#include "recipe/recipe.h"

/* Adds a part with an empty base that takes all layers, named @wish or like it. */
DyePart *dye_recipe_add_empty_part (DyeRecipe *recipe, const char *wish);

/* Removes the part at position @index, and what variants do to it. */
void dye_recipe_remove_part (DyeRecipe *recipe, guint index);

/* Removes the parts whose base is empty. @position follows its part, or becomes -1. */
void dye_recipe_drop_empty_parts (DyeRecipe *recipe, int *position);

/* Adds the parts of @known to @recipe, in the stead of those of its own that have one of their
 * names or lie on one of their layers of @document. */
gboolean dye_recipe_yield_to (DyeRecipe *recipe, const DyeRecipe *known, DyeDocument *document,
                              GError **error);

/* Whether the base of any part but @except has @color. */
gboolean dye_recipe_lists_color (const DyeRecipe *recipe, DyeColor color, const DyePart *except);

/* Adds @color to the base of @part unless it is there. Each ramp treats it as it does the entry
 * that is most like it. */
void dye_part_add_entry (DyePart *part, DyeColor color);
void dye_part_remove_entry (DyePart *part, guint entry);

/* Gives @part, which has no base, the colours of @census as one, and their main mid-tone as its
 * anchor. It does nothing if they are more than a ramp holds. */
void dye_part_take_colors (DyePart *part, const DyeCensus *census);

/* Lists @color as fixed in @part if it is so near a base entry that check would call it a stray. */
void dye_part_spare_color (DyePart *part, DyeColor color);

/* Whether @part lies on the layers of @document that no other part names. */
gboolean dye_part_takes_the_rest (const DyePart *part, const DyeDocument *document);

/* Whether @part asks for @layer, or a group that holds it, by name. */
gboolean dye_part_names_layer (const DyePart *part, const DyeLayer *layer);

/* Whether each part of @recipe lies on all layers, as those of flat art do. */
gboolean dye_recipe_takes_all_layers (const DyeRecipe *recipe);

/* Between a recipe and the labels of a mosaic. A label is the position of a part plus one. */
#pragma once

#include "analysis/parts/mosaic.h"
#include "recolor/sprite.h"

/* The label of each dot of the first sheet, as the recipe of @sprite has it. */
DyeLabel *dye_labels_read (const DyeMosaic *mosaic, DyeSprite *sprite, GError **error);

/* Edits the bases, layers and masks of the parts of @recipe, so that they give the first sheet
 * @labels. Those were @before when @sprite was tied to the recipe; parts that are new since then
 * have an empty base. Without @before and @sprite, all parts are new and lie on all layers, and
 * their bases serve all sheets.
 *
 * A dot that is in no part, though its colour is, goes into a part for such details. A part that
 * loses all its dots is left with an empty base. */
gboolean dye_labels_write (const DyeMosaic *mosaic, DyeLabel *labels, const DyeLabel *before,
                           const DyeSprite *sprite, DyeRecipe *recipe, GError **error);

/* After writing new parts, replaces their masks with those of sheet number @sheet. */
gboolean dye_labels_write_masks (const DyeMosaic *mosaic, DyeLabel *labels, guint sheet,
                                 DyeRecipe *recipe, GError **error);

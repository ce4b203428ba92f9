/* A first recipe for art that has none. */
#pragma once

#include "recolor/sprite.h"

/* A part for the colours of a layer or group that no part of @sprite has: the family that covers
 * most first, each from light to dark. With more of them than a ramp holds it has no base. Fails
 * when there are none. */
DyePart *dye_propose_part (DyeSprite *sprite, const DyeLayer *layer, GError **error);

/* A part for each visible layer, or for a group whose layers share their colours, and three
 * variants. */
DyeRecipe *dye_propose_recipe (DyeDocument *document, const DyeSpriteOptions *options,
                               GError **error);

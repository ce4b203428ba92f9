/* A part for a layer that the user has named. */
#pragma once

#include "recolor/sprite.h"

/* A part for the colours of a layer or group that no part of @sprite has, from light to dark. The
 * root stands for all the art. With more colours than a ramp holds it has no base. Fails when there
 * are none. */
DyePart *dye_propose_part (DyeSprite *sprite, const DyeLayer *layer, GError **error);

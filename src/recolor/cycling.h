/* Colour cycling as frames, for files that cannot rotate a palette themselves. */
#pragma once

#include "recolor/sprite.h"

/* Makes the frames of @sprite show its cycles, if it has any. A still picture gets a frame for each
 * change, until all cycles start together again. An animation keeps its frames, and each shows the
 * cycles as they stand when it begins. Either way, each frame then needs a look of its own. */
gboolean dye_sprite_play_cycles (DyeSprite *sprite, GError **error);

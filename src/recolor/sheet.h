/* Drawing the frames of a sprite, alone or as one picture. @variant NULL is the art as drawn, and
 * any other has been checked. */
#pragma once

#include "recolor/look.h"

/* Draws @frame, or with NULL the whole canvas, in the document's format. */
gboolean dye_render_frame (DyeSprite *sprite, const DyeVariant *variant, const DyeFrame *frame,
                           DyeSink *sink, GError **error);

/* The sheet of @frames, with each in its cell and nothing between them. They are the sprite's own,
 * or were made from those. */
DyeImage *dye_render_sheet (DyeSprite *sprite, const DyeVariant *variant, const DyeFrames *frames,
                            GError **error);

/* Every n-th pixel of a sprite's layers, read and matched once, to paint sketches from: thumbnails,
 * and the preview while a slider moves. A sketch blends as game engines do, and leaves out layers
 * in other modes than Normal. */
#pragma once

#include "recolor/look.h"

typedef struct DyeSamples DyeSamples;

/* Borrows @sprite. Layers are read when they are first shown. */
DyeSamples *dye_samples_new (DyeSprite *sprite, const DyeRect *area, int stride);
void dye_samples_free (DyeSamples *samples);

DyeImage *dye_samples_paint (DyeSamples *samples, const DyeLook *look, GError **error);

/* The frames of an image that was opened from an animated file. GIMP has no timeline, so the image
 * is their sheet, and keeps their cells, durations and tags in a parasite. */
#pragma once

#include "image/frames.h"
#include "plugin/host.h"

void dye_animation_store (DyeHandle image, const DyeFrames *frames);

/* NULL when @image has none, or has been cropped or scaled since. */
DyeFrames *dye_animation_find (DyeHandle image);

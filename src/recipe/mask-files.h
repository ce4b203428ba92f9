/* The masks that parts hold in memory, as PNG files. */
#pragma once

#include "base/outputs.h"
#include "recipe/recipe.h"

/* The file for the mask_image of @part. A shared mask is indexed, which is much quicker to write.
 * The other kinds stay RGBA, so that an artist can paint on them in any grey. */
GBytes *dye_part_encode_mask (const DyePart *part);

gboolean dye_part_write_mask (const DyePart *part, DyeOutputs *outputs, const char *path,
                              GError **error);

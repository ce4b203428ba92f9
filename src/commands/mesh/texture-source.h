/* The heightmap and the side texture: each a layer of the sprite, or else a PNG file. */
#pragma once

#include "commands/mesh/sheet.h"

/* The job's sprite, in which those layers are not art even if they are visible. */
DyeSprite *dye_job_new_sprite_without_textures (DyeJob *job, GError **error);

/* Each leaves @image alone when its option was not given. */
gboolean dye_job_read_heightmap (DyeJob *job, const DyeMeshSheet *sheet, DyeImage **image,
                                 GError **error);
gboolean dye_job_read_sides (DyeJob *job, const DyeMeshSheet *sheet, DyeImage **image,
                             GError **error);

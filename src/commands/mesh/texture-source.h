/* The heightmap and the side texture: each a layer of the sprite, or else a file. */
#pragma once

#include "commands/job.h"
#include "recolor/sprite.h"

/* The job's sprite, in which those layers are not art even if they are visible. */
DyeSprite *dye_job_new_sprite_without_textures (DyeJob *job, GError **error);

/* Each leaves @image alone when its option was not given. */
gboolean dye_job_read_heightmap (DyeJob *job, const DyeFrames *frames, DyeImage **image,
                                 GError **error);
gboolean dye_job_read_sides (DyeJob *job, const DyeFrames *frames, DyeImage **image,
                             GError **error);

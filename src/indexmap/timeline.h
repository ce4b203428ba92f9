/* Giving a sprite of an index map its frames and tags. */
#pragma once

#include "indexmap/index-map.h"

/* Takes them from @frames, whose cells must be those of the sprite's sheets. */
void dye_map_sprite_copy_frames (DyeMapSprite *sprite, const DyeFrames *frames);

/* Adds @tag as the frames that it plays. A name that is taken gets a number. */
DyeMapTag *dye_map_sprite_copy_tag (DyeMapSprite *sprite, const DyeTag *tag);

gboolean dye_map_frame_fits (const DyeMapFrame *frame, const DyeMapSheet *sheet);

/* Takes them from the game's own atlas instead: the JSON that Aseprite, TexturePacker and their
 * like write beside a sheet, with its frames as a hash or as an array. Errors name the file. */
gboolean dye_map_sprite_read_atlas (const DyeIndexMap *map, DyeMapSprite *sprite, const char *path,
                                    GError **error);

/* The options that say how a sprite's picture is to be read: its frames, and its key. */
#pragma once

#include "commands/option.h"
#include "image/frames.h"

/* --layers-as-frames, --frame, --margin, --spacing, --fps and --key. */
extern const DyeOption dye_frame_options[];

/* Refuses those that contradict each other. */
gboolean dye_arguments_check_frames (const DyeArguments *arguments, GError **error);

/* What they say of the frames; all zeros for a command that does not have them. */
DyeFrameOptions dye_arguments_frames (const DyeArguments *arguments);

/* The colour of --key, which has alpha 0 when there is none. */
DyeColor dye_arguments_key (const DyeArguments *arguments);

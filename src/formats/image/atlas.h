/* The description of a sheet of frames, in the layout of Aseprite's "JSON Hash" export. */
#pragma once

#include "image/frames.h"

/* The text of the file for the sheet called @image_name, in which @frames have their cells. */
char *dye_atlas_print (const DyeFrames *frames, const char *image_name);

/* A sprite that the program reads itself: one file, or several that are its layers. */
#pragma once

#include "commands/job.h"

/* It has no files yet. */
DyeInput *dye_file_input_new (const char *name);

/* Adds a file on top. Among several it is one layer called @layer, and so is a flat file alone. */
void dye_file_input_add (DyeInput *input, const char *layer, const char *path);

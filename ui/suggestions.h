/* Values that a form can offer for an option, from what it knows of the image. */
#pragma once

#include "field.h"

/* The layers, images, palettes, variants or parts that @option may name; NULL when it
 * names none of those. */
GStrv dye_suggest_values (const DyeFieldContext *context, const DyeOption *option);

/* A name for the file or folder that @option writes, or NULL. */
char *dye_suggest_output (const DyeFieldContext *context, const DyeOption *option);

/* The values of a recipe's keys that are written out in full. */
#pragma once

#include "recipe/recipe.h"

/* Colours parted by spaces, commas or semicolons; "-" is an entry that keeps. */
DyeRamp *dye_parse_colors (const char *text, const char *name, GError **error);

/* Adds the DyePoints of "X,Y;X,Y" to @points. */
gboolean dye_parse_points (const char *text, GArray *points, GError **error);

/* Reads "FIRST-LAST TIME", in which either may be left out. Without entries, @cycle->last becomes
 * DYE_CYCLE_TO_END. */
gboolean dye_parse_cycle (const char *text, DyeCycle *cycle, GError **error);

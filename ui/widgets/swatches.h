/* A ramp drawn as a row of swatches, which wraps when it is long. */
#pragma once

#include "image/ramp.h"

#include <gtk/gtk.h>

/* The height that @count swatches are best given. */
int dye_swatches_height (guint count);

/* An entry that keeps shows as a dash. Entry @marked, if there is one such, gets a frame. */
void dye_swatches_draw (cairo_t *cairo, const DyeRamp *ramp, guint marked, int width, int height);

/* The entry at a point, or -1. */
int dye_swatches_find (guint count, int x, int y, int width, int height);

/* Reading ramps from a picture of swatches: a palette layer or a PNG palette. */
#pragma once

#include "image/pixels.h"
#include "image/ramp.h"

/* One unnamed DyeRamp for each row of cells, or with @columns for each column. A transparent cell
 * is an entry that keeps, and thin lines of one colour between the cells are left out. Errors show
 * the grid as it was read. */
GPtrArray *dye_grid_read (const DyeImage *image, gboolean columns, GError **error);

/* A picture, one pixel a cell, that dye_grid_read reads back as @ramps. It has gaps where equal
 * neighbours would merge. */
DyeImage *dye_grid_draw (const GPtrArray *ramps, GError **error);

/* A new picture with the rows of @image as its columns. */
DyeImage *dye_grid_transpose (const DyeImage *image, GError **error);

/* The first rows of @ramps as indented lines, each starting with a line break, for a message. */
char *dye_grid_describe (const GPtrArray *ramps);

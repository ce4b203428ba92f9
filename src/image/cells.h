/* The even grid of cells in which a sprite sheet keeps its frames, and guessing it from the art. */
#pragma once

#include "image/pixels.h"

typedef struct
{
  int width, height; /* of one cell */
  int margin;        /* round the sheet */
  int spacing;       /* between two cells */
} DyeCells;

/* A picture that is read a few pixels at a time, so that it may be kept in any form. */
typedef struct
{
  int width, height;
  void (*read) (const void *data, int x, int y, int count, DyeColor *colors);
  const void *data;
} DyeRows;

/* Borrows @image. */
DyeRows dye_rows_of_image (const DyeImage *image);

/* How many cells of @size fill a side of @length pixels; 0 when they do not fit it evenly. */
int dye_cells_count (const DyeCells *cells, int size, int length);
DyeRect dye_cells_rect (const DyeCells *cells, int column, int row);

/* Sets the size of @cells to that of the finest grid, with their margin and spacing, that cuts
 * through no art and has art in each row and column. A picture that is no sheet is one cell. */
void dye_cells_guess (const DyeRows *rows, DyeCells *cells);

/* Counts the pixels of art in @area, and finds the rectangle round them if there are any. */
gsize dye_rows_measure (const DyeRows *rows, const DyeRect *area, DyeRect *bounds);

/* The art of the fullest cell, without the emptiness round it: what a thumbnail should show. */
DyeRect dye_rows_find_portrait (const DyeRows *rows);

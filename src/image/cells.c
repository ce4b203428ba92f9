#include "image/cells.h"

#define SMALLEST_CELL 8

/* What is known of one column of pixels, or one row. */
typedef struct
{
  gboolean used;    /* art lies in it */
  gboolean crossed; /* art runs into it from the one before */
} Line;

static void
read_image (const void *image, int x, int y, int count, DyeColor *colors)
{
  memcpy (colors, dye_image_row (image, y) + x, count * sizeof *colors);
}

DyeRows
dye_rows_of_image (const DyeImage *image)
{
  return (DyeRows){ image->width, image->height, read_image, image };
}

int
dye_cells_count (const DyeCells *cells, int size, int length)
{
  /* Tools differ in whether the last cell is followed by the margin, a gap, both or neither. */
  const int endings[] = { cells->margin, cells->margin + cells->spacing, 0, cells->spacing };

  for (guint i = 0; i < G_N_ELEMENTS (endings); i++)
    {
      const int room = length - cells->margin - endings[i] + cells->spacing;

      if (room > 0 && room % (size + cells->spacing) == 0)
        return room / (size + cells->spacing);
    }
  return 0;
}

DyeRect
dye_cells_rect (const DyeCells *cells, int column, int row)
{
  return (DyeRect){ cells->margin + column * (cells->width + cells->spacing),
                    cells->margin + row * (cells->height + cells->spacing), cells->width,
                    cells->height };
}

static gboolean
cuts_cleanly (const Line *lines, int length, const DyeCells *cells, int size)
{
  const int count = dye_cells_count (cells, size, length);

  for (int cell = 0; cell < count; cell++)
    {
      const int start = cells->margin + cell * (size + cells->spacing);
      gboolean used = FALSE;

      for (int i = start; i < start + size; i++)
        used |= lines[i].used;
      if (!used || lines[start].crossed || (start + size < length && lines[start + size].crossed))
        return FALSE;
    }
  return count > 1;
}

static int
guess_size (const Line *lines, int length, const DyeCells *cells)
{
  for (int size = SMALLEST_CELL; size <= length / 2; size++)
    if (cuts_cleanly (lines, length, cells, size))
      return size;
  return MAX (length - 2 * cells->margin, 1);
}

void
dye_cells_guess (const DyeRows *rows, DyeCells *cells)
{
  g_autofree Line *across = g_new0 (Line, rows->width);
  g_autofree Line *down = g_new0 (Line, rows->height);
  g_autofree DyeColor *two_rows = g_new0 (DyeColor, 2 * (gsize) rows->width);

  for (int y = 0; y < rows->height; y++)
    {
      DyeColor *row = two_rows + (gsize) (y % 2) * rows->width;
      const DyeColor *above = two_rows + (gsize) (1 - y % 2) * rows->width;

      rows->read (rows->data, 0, y, rows->width, row);
      for (int x = 0; x < rows->width; x++)
        if (row[x].a > 0)
          {
            across[x].used = down[y].used = TRUE;
            across[x].crossed |= x > 0 && row[x - 1].a > 0;
            down[y].crossed |= above[x].a > 0;
          }
    }
  cells->width = guess_size (across, rows->width, cells);
  cells->height = guess_size (down, rows->height, cells);
}

gsize
dye_rows_measure (const DyeRows *rows, const DyeRect *area, DyeRect *bounds)
{
  g_autofree DyeColor *row = g_new (DyeColor, area->width);
  int left = area->width, right = 0, top = area->height, bottom = 0;
  gsize count = 0;

  for (int y = 0; y < area->height; y++)
    {
      rows->read (rows->data, area->x, area->y + y, area->width, row);
      for (int x = 0; x < area->width; x++)
        if (row[x].a > 0)
          {
            count++;
            left = MIN (left, x);
            right = MAX (right, x + 1);
            top = MIN (top, y);
            bottom = y + 1;
          }
    }
  *bounds = (DyeRect){ area->x + left, area->y + top, right - left, bottom - top };
  return count;
}

static gboolean
lies_inside (const DyeRows *rows, const DyeRect *cell)
{
  return cell->x + cell->width <= rows->width && cell->y + cell->height <= rows->height;
}

/* Steps @cell through the grid in reading order. It starts as all zeros. */
static gboolean
next_cell (const DyeRows *rows, const DyeCells *cells, DyeRect *cell)
{
  if (cell->width == 0)
    *cell = dye_cells_rect (cells, 0, 0);
  else
    cell->x += cells->width + cells->spacing;
  if (!lies_inside (rows, cell))
    {
      cell->x = cells->margin;
      cell->y += cells->height + cells->spacing;
    }
  return lies_inside (rows, cell);
}

DyeRect
dye_rows_find_portrait (const DyeRows *rows)
{
  DyeCells cells = { 0 };
  gsize most = 0;

  dye_cells_guess (rows, &cells);

  DyeRect portrait = dye_cells_rect (&cells, 0, 0);
  for (DyeRect cell = { 0 }; next_cell (rows, &cells, &cell);)
    {
      DyeRect bounds;
      const gsize count = dye_rows_measure (rows, &cell, &bounds);

      if (count > most)
        {
          most = count;
          portrait = bounds;
        }
    }
  return portrait;
}

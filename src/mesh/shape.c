#include "mesh/shape.h"

static gsize
size_of_columns (const DyeShape *shape)
{
  return (gsize) (shape->width + 2) * (gsize) (shape->height + 2) * sizeof (guint16);
}

/* Where the heightmap is unpainted, a column has the full depth. */
static guint16
thickness_of (DyeColor height, int depth)
{
  const int most = MAX (height.r, MAX (height.g, height.b));
  const int least = MIN (height.r, MIN (height.g, height.b));
  const int lightness = height.a == 0 ? 255 : (most + least + 1) / 2;

  return MAX (1, (lightness * depth + 127) / 255);
}

static void
measure_row (guint16 *row, const DyeImage *picture, const DyeRect *frame, int y,
             const DyeRelief *relief)
{
  const DyeColor *pixels = dye_image_row (picture, frame->y + y) + frame->x;
  const DyeImage *heightmap = relief->heightmap;

  for (int x = 0; x < frame->width; x++)
    row[x] = pixels[x].a > relief->threshold ? relief->depth : 0;
  if (heightmap == NULL)
    return;

  const gboolean is_shared = heightmap->width == frame->width && heightmap->height == frame->height;
  const DyeColor *heights =
      is_shared ? dye_image_row (heightmap, y) : dye_image_row (heightmap, frame->y + y) + frame->x;
  for (int x = 0; x < frame->width; x++)
    if (row[x] > 0)
      row[x] = thickness_of (heights[x], relief->depth);
}

DyeShape *
dye_shape_new (const DyeImage *picture, const DyeRect *frame, const DyeRelief *relief)
{
  g_autoptr (DyeShape) shape = g_new0 (DyeShape, 1);
  guint hash = 0;
  int thickest = 0;

  shape->width = frame->width;
  shape->height = frame->height;
  shape->columns = g_malloc0 (size_of_columns (shape));
  shape->faces = g_array_new (FALSE, FALSE, sizeof (DyeFace));

  for (int y = 0; y < frame->height; y++)
    {
      guint16 *row = dye_shape_row (shape, y);

      measure_row (row, picture, frame, y, relief);
      for (int x = 0; x < frame->width; x++)
        if (row[x] != row[x - 1])
          {
            hash = (hash * 1021 + (guint) (y * frame->width + x)) * 31 + row[x];
            thickest = MAX (thickest, row[x]);
          }
    }

  shape->hash = hash;
  shape->thickest = thickest;
  return thickest > 0 ? g_steal_pointer (&shape) : NULL;
}

void
dye_shape_free (DyeShape *shape)
{
  g_free (shape->columns);
  g_array_unref (shape->faces);
  g_free (shape);
}

guint
dye_shape_hash (const void *shape)
{
  return ((const DyeShape *) shape)->hash;
}

gboolean
dye_shape_equal (const void *a, const void *b)
{
  const DyeShape *one = a;
  const DyeShape *other = b;

  return memcmp (one->columns, other->columns, size_of_columns (one)) == 0;
}

static void
add_face (DyeShape *shape, DyeSide side, const DyeRect *rect, int back, int front)
{
  const DyeFace face = { rect->x, rect->y, rect->width, rect->height, back, front, side };

  g_array_append_val (shape->faces, face);
}

/* Covers the widest run that starts at (x, y), and as many rows below as repeat it, with a front
 * and a back. @uncovered is the shape less what has been covered so far. */
static void
add_lids (DyeShape *shape, DyeShape *uncovered, int x, int y)
{
  guint16 *first = dye_shape_row (uncovered, y) + x;
  const int thickness = first[0];
  DyeRect rect = { x, y, 1, 1 };

  while (first[rect.width] == thickness)
    rect.width++;

  const gsize size = rect.width * sizeof *first;
  for (; memcmp (dye_shape_row (uncovered, y + rect.height) + x, first, size) == 0; rect.height++)
    memset (dye_shape_row (uncovered, y + rect.height) + x, 0, size);
  memset (first, 0, size);

  add_face (shape, DYE_SIDE_FRONT, &rect, -thickness, thickness);
  add_face (shape, DYE_SIDE_BACK, &rect, -thickness, thickness);
}

/* Adds the wall on @side of the column at (x, y), if one starts there. It runs @along the columns
 * for as long as they, and their neighbours @across it, stay as thick. */
static inline void
add_wall (DyeShape *shape, DyeSide side, int x, int y, gssize across, gssize along)
{
  const guint16 *column = dye_shape_row (shape, y) + x;
  const int inside = column[0];
  const int outside = column[across];
  int length = 1;

  if (outside >= inside || (column[-along] == inside && column[across - along] == outside))
    return;
  while (column[length * along] == inside && column[length * along + across] == outside)
    length++;

  const DyeRect rect = { x, y, along == 1 ? length : 1, along == 1 ? 1 : length };
  if (outside == 0)
    add_face (shape, side, &rect, -inside, inside);
  else
    {
      add_face (shape, side, &rect, outside, inside);
      add_face (shape, side, &rect, -inside, -outside);
    }
}

void
dye_shape_enclose (DyeShape *shape, gsize most)
{
  g_autofree guint16 *copy = g_memdup2 (shape->columns, size_of_columns (shape));
  DyeShape uncovered = { .width = shape->width, .height = shape->height, .columns = copy };
  const gssize down = shape->width + 2;

  for (int y = 0; y < shape->height && shape->faces->len <= most; y++)
    {
      const guint16 *row = dye_shape_row (shape, y);
      const guint16 *uncovered_row = dye_shape_row (&uncovered, y);

      for (int x = 0; x < shape->width; x++)
        {
          if (row[x] == 0)
            continue;
          if (uncovered_row[x] != 0)
            add_lids (shape, &uncovered, x, y);
          add_wall (shape, DYE_SIDE_LEFT, x, y, -1, down);
          add_wall (shape, DYE_SIDE_RIGHT, x, y, 1, down);
          add_wall (shape, DYE_SIDE_TOP, x, y, -down, 1);
          add_wall (shape, DYE_SIDE_BOTTOM, x, y, down, 1);
        }
    }
}

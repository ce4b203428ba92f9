/* MagicaVoxel: a file for each frame, all with one palette. Z is up and the front faces -y. */
#include "mesh/format.h"

#define MOST_SIDE 256
#define MOST_COLORS 255
#define VERSION 150
#define CHUNK_HEADER 12

typedef struct
{
  int depth;
  DyeColor palette[MOST_COLORS + 1]; /* voxels count its entries from 1 */
  GHashTable *numbers;               /* from a colour to its number in the palette */
} Layout;

static void *
key_of (DyeColor color)
{
  return dye_color_to_pointer (dye_color_opaque (color));
}

static const DyeColor *
row_of (const DyeModel *model, guint frame, int y)
{
  const DyeRect *rect = &dye_model_frame (model, frame)->rect;

  return dye_image_row (dye_model_skin (model, 0)->picture, rect->y + y) + rect->x;
}

static void
collect_colors (Layout *layout, const DyeModel *model, guint frame)
{
  const DyeShape *shape = dye_model_skin (model, 0)->shapes->pdata[frame];

  for (int y = 0; y < shape->height; y++)
    {
      const DyeColor *pixels = row_of (model, frame, y);
      const guint16 *columns = dye_shape_row (shape, y);

      for (int x = 0; x < shape->width; x++)
        if (columns[x] > 0 && !g_hash_table_contains (layout->numbers, key_of (pixels[x])))
          {
            const guint count = g_hash_table_size (layout->numbers);

            if (count < MOST_COLORS)
              layout->palette[count] = dye_color_opaque (pixels[x]);
            g_hash_table_insert (layout->numbers, key_of (pixels[x]), GUINT_TO_POINTER (count + 1));
          }
    }
  layout->depth = MAX (layout->depth, shape->thickest);
}

static guint8 *
put_word (guint8 *at, gsize value)
{
  const guint32 word = GUINT32_TO_LE (value);

  memcpy (at, &word, sizeof word);
  return at + sizeof word;
}

static guint8 *
put_chunk (guint8 *at, const char id[4], gsize own_size, gsize children_size)
{
  memcpy (at, id, 4);
  return put_word (put_word (at + 4, own_size), children_size);
}

static guint8 *
put_voxels (guint8 *at, const DyeModel *model, guint frame, const Layout *layout)
{
  const DyeShape *shape = dye_model_skin (model, 0)->shapes->pdata[frame];

  for (int y = 0; y < shape->height; y++)
    {
      const DyeColor *pixels = row_of (model, frame, y);
      const guint16 *columns = dye_shape_row (shape, y);

      for (int x = 0; x < shape->width; x++)
        if (columns[x] > 0)
          {
            /* A column that cannot be centred on the grid lies half a voxel to the front. */
            const int front = (layout->depth - columns[x]) / 2;
            const guint8 number =
                GPOINTER_TO_UINT (g_hash_table_lookup (layout->numbers, key_of (pixels[x])));

            for (int i = 0; i < columns[x]; i++, at += 4)
              memcpy (at, (guint8[]){ x, front + i, shape->height - 1 - y, number }, 4);
          }
    }
  return at;
}

static gsize
count_voxels (const DyeShape *shape)
{
  gsize count = 0;

  for (int y = 0; y < shape->height; y++)
    for (int x = 0; x < shape->width; x++)
      count += dye_shape_row (shape, y)[x];
  return count;
}

static gboolean
encode_frame (const DyeModel *model, guint frame, const void *data, DyeFile *file, GError **error)
{
  const Layout *layout = data;
  const DyeShape *shape = dye_model_skin (model, 0)->shapes->pdata[frame];
  const gsize n_voxels = count_voxels (shape);
  const gsize size_size = 12;
  const gsize voxels_size = 4 + 4 * n_voxels;
  const gsize main_size = 3 * CHUNK_HEADER + size_size + voxels_size + sizeof layout->palette;
  const gsize file_size = 8 + CHUNK_HEADER + main_size;
  g_autofree guint8 *bytes = g_malloc (file_size);

  memcpy (bytes, (char[]){ 'V', 'O', 'X', ' ' }, 4);

  guint8 *at = put_chunk (put_word (bytes + 4, VERSION), "MAIN", 0, main_size);
  at = put_chunk (at, "SIZE", size_size, 0);
  at = put_word (put_word (put_word (at, shape->width), layout->depth), shape->height);
  at = put_chunk (at, "XYZI", voxels_size, 0);
  at = put_voxels (put_word (at, n_voxels), model, frame, layout);
  at = put_chunk (at, "RGBA", sizeof layout->palette, 0);
  memcpy (at, layout->palette, sizeof layout->palette);
  return dye_file_write (file, bytes, file_size, error);
}

static gboolean
write_vox (const DyeModel *model, const DyeMeshTarget *target, GError **error)
{
  g_autoptr (GHashTable) numbers = g_hash_table_new (NULL, NULL);
  const DyeRect *frame = &dye_model_frame (model, 0)->rect;
  Layout layout = { .numbers = numbers };

  for (guint i = 0; i < model->frames->len; i++)
    collect_colors (&layout, model, i);

  if (MAX (MAX (frame->width, frame->height), layout.depth) > MOST_SIDE)
    return dye_fail (error,
                     _ ("The model is %d x %d x %d voxels, too large for .vox, which holds %d a "
                        "side. Split a sheet with --frame, or write .glb instead."),
                     frame->width, frame->height, layout.depth, MOST_SIDE);
  if (g_hash_table_size (numbers) > MOST_COLORS)
    return dye_fail (error,
                     _ ("The model has %u colours, too many for .vox, which holds %d. Reduce the "
                        "colours, or write .glb instead."),
                     g_hash_table_size (numbers), MOST_COLORS);
  return dye_mesh_write_frames (model, target, FALSE, encode_frame, &layout, error);
}

const DyeMeshFormat dye_mesh_format_vox = { ".vox", .write = write_vox };

/* The three kinds of palette chunk in an Aseprite file. */
#include "formats/image/aseprite-file.h"

#define ENTRY_HAS_NAME 1

/* What a few bytes of a file could otherwise multiply without end. */
#define MOST_ENTRIES 65536
#define MOST_ENTRIES_IN_ALL ((gsize) 1 << 25)

/* Makes the palette in force one that this frame may change, of @length entries. */
static gboolean
change_palette (DyeAsePaletteReader *reader, gsize length)
{
  const GPtrArray *palettes = reader->file->palettes;

  reader->n_entries += MAX (length, reader->colors->len);
  if (length > MOST_ENTRIES || reader->n_entries > MOST_ENTRIES_IN_ALL)
    return FALSE;
  if (palettes->len > 0 && palettes->pdata[palettes->len - 1] == reader->colors)
    {
      g_array_unref (reader->colors);
      reader->colors = g_array_copy (palettes->pdata[palettes->len - 1]);
    }
  while (reader->colors->len < length)
    g_array_append_val (reader->colors, ((DyeColor){ .a = 255 }));
  g_array_set_size (reader->colors, length);
  return TRUE;
}

static gboolean
read_palette (DyeAsePaletteReader *reader, DyeBinary *cursor)
{
  const guint32 length = dye_binary_little (cursor, 4);
  const guint32 first = dye_binary_little (cursor, 4);
  const guint32 last = dye_binary_little (cursor, 4);

  dye_binary_take (cursor, 8);
  reader->has_new_palette = TRUE;
  if (last >= length || !change_palette (reader, length))
    return FALSE;
  for (guint32 i = first; i <= last && !cursor->ran_out; i++)
    {
      const guint flags = dye_binary_little (cursor, 2);
      const DyeBinary color = dye_binary_take (cursor, sizeof (DyeColor));

      memcpy (&g_array_index (reader->colors, DyeColor, i), color.at, color.left);
      if (flags & ENTRY_HAS_NAME)
        dye_binary_take (cursor, dye_binary_little (cursor, 2));
    }
  return TRUE;
}

/* Runs of colours with gaps between them, in which @white is the largest value. */
static gboolean
read_old_palette (DyeAsePaletteReader *reader, DyeBinary *cursor, guint white)
{
  guint at = 0;

  reader->file->is_old |= reader->has_new_palette;
  for (guint runs = dye_binary_little (cursor, 2);
       runs > 0 && !reader->has_new_palette && !cursor->ran_out; runs--)
    {
      at += dye_binary_little (cursor, 1);

      const guint count = dye_binary_little (cursor, 1);
      const guint end = at + (count > 0 ? count : 256);
      if (!change_palette (reader, MAX (end, reader->colors->len)))
        return FALSE;
      for (; at < end; at++)
        for (guint i = 0; i < 3; i++)
          {
            const guint value = dye_binary_little (cursor, 1);

            ((guint8 *) &g_array_index (reader->colors, DyeColor, at))[i] =
                white == 255 ? value : value << 2 | value >> 4;
          }
    }
  return TRUE;
}

gboolean
dye_ase_read_palette (DyeAsePaletteReader *reader, guint type, DyeBinary *cursor)
{
  return type == DYE_ASE_PALETTE
             ? read_palette (reader, cursor)
             : read_old_palette (reader, cursor, type == DYE_ASE_VGA_PALETTE ? 63 : 255);
}

/* Photoshop's colour tables, and raw .pal files: 256 triples, then perhaps a count and the index of
 * a transparent entry. That index is ignored, since writers put 0 there without meaning it. */
#include "base/names.h"
#include "formats/binary.h"
#include "formats/palette/format.h"

#define N_ENTRIES 256
#define TABLE_SIZE (3 * N_ENTRIES)
#define COUNTED_SIZE (TABLE_SIZE + 4)
#define NONE_TRANSPARENT 0xffff

static gboolean
has_table_size (const DyePaletteReader *reader)
{
  return reader->size == TABLE_SIZE || reader->size == COUNTED_SIZE;
}

/* Any bytes make a table, so text that happens to have its size must not be taken for one. */
static gboolean
recognizes (const DyePaletteReader *reader)
{
  return has_table_size (reader)
         && (dye_path_has_extension (reader->path, ".pal")
             || !g_utf8_validate_len ((const char *) reader->data, reader->size, NULL));
}

static gboolean
may_be_vga (const DyePaletteReader *reader)
{
  guint bits = 0;

  for (gsize i = 0; i < reader->size; i++)
    bits |= reader->data[i];
  return reader->size == TABLE_SIZE && bits > 0 && bits < 64;
}

static gboolean
read_act (DyePaletteReader *reader, GError **error)
{
  DyeBinary cursor = { reader->data, reader->size };
  const DyeBinary table = dye_binary_take (&cursor, TABLE_SIZE);
  const guint count = reader->size == COUNTED_SIZE ? dye_binary_big (&cursor, 2) : N_ENTRIES;
  DyeRamp *ramp = dye_palette_add_ramp (reader, NULL);

  if (!has_table_size (reader))
    return dye_fail (error,
                     _ ("A colour table has %d or %d bytes, and this file has %u. It is cut short "
                        "or of another format."),
                     TABLE_SIZE, COUNTED_SIZE, (guint) reader->size);
  if (count > N_ENTRIES)
    return dye_palette_fail_count (count, N_ENTRIES, error);
  for (const guint8 *entry = table.at; ramp->length < count; entry += 3)
    dye_ramp_append (ramp, (DyeColor){ entry[0], entry[1], entry[2], 255 });
  if (reader->options->format == NULL && may_be_vga (reader))
    dye_warn (reader->options->reporter,
              _ ("%s: No value is above 63, so this may be a VGA palette of 6 bits. If so, choose "
                 "\"vga\" with --input-format."),
              reader->path);
  return TRUE;
}

static gboolean
write_act (const DyePaletteWriter *writer, G_GNUC_UNUSED GError **error)
{
  const DyeRamp *colors = writer->colors;

  for (guint i = 0; i < N_ENTRIES; i++)
    {
      const DyeColor color = i < colors->length ? colors->entries[i].color : (DyeColor){ 0 };

      dye_put_big (writer->out, color.r << 16 | color.g << 8 | color.b, 3);
    }
  if (colors->length < N_ENTRIES)
    {
      dye_put_big (writer->out, colors->length, 2);
      dye_put_big (writer->out, NONE_TRANSPARENT, 2);
    }
  return TRUE;
}

const DyePaletteFormat dye_palette_act = {
  .name = "act",
  .label = "Photoshop (.act)",
  .extensions = { ".act", ".pal" },
  .most_entries = N_ENTRIES,
  .recognizes = recognizes,
  .read = read_act,
  .write = write_act,
};

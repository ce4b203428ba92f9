/* Windows palettes: a RIFF file whose "data" chunk has a version, a count and the entries. */
#include "formats/binary.h"
#include "formats/palette/format.h"

#define VERSION 0x300
#define ENTRY_SIZE 4

static gboolean
read_header (DyeBinary *cursor)
{
  if (!dye_binary_accept (cursor, "RIFF"))
    return FALSE;

  /* The size of the whole is skipped: writers disagree about what it counts. */
  dye_binary_take (cursor, 4);
  return dye_binary_accept (cursor, "PAL ");
}

static gboolean
recognizes (const DyePaletteReader *reader)
{
  return read_header (&(DyeBinary){ reader->data, reader->size });
}

static gboolean
read_riff (DyePaletteReader *reader, GError **error)
{
  DyeBinary cursor = { reader->data, reader->size };
  DyeRamp *ramp = dye_palette_add_ramp (reader, NULL);

  if (!read_header (&cursor))
    return dye_fail (error, _ ("This is not a RIFF palette."));
  while (!cursor.ran_out && !dye_binary_accept (&cursor, "data"))
    {
      dye_binary_take (&cursor, 4);

      const guint64 size = dye_binary_little (&cursor, 4);
      dye_binary_take (&cursor, size + size % 2);
    }

  DyeBinary chunk = dye_binary_take (&cursor, dye_binary_little (&cursor, 4));
  dye_binary_take (&chunk, 2);

  const guint count = dye_binary_little (&chunk, 2);
  if (cursor.ran_out || chunk.ran_out)
    return dye_fail (error, _ ("The file is cut short."));
  if (chunk.left / ENTRY_SIZE != count)
    return dye_palette_fail_count (count, chunk.left / ENTRY_SIZE, error);

  /* The fourth byte is flags, not alpha. */
  for (const guint8 *entry = chunk.at; ramp->length < count; entry += ENTRY_SIZE)
    dye_ramp_append (ramp, (DyeColor){ entry[0], entry[1], entry[2], 255 });
  return TRUE;
}

static gboolean
write_riff (const DyePaletteWriter *writer, G_GNUC_UNUSED GError **error)
{
  const guint chunk_size = 4 + ENTRY_SIZE * writer->colors->length;

  g_string_append (writer->out, "RIFF");
  dye_put_little (writer->out, 12 + chunk_size, 4);
  g_string_append (writer->out, "PAL data");
  dye_put_little (writer->out, chunk_size, 4);
  dye_put_little (writer->out, VERSION, 2);
  dye_put_little (writer->out, writer->colors->length, 2);
  for (guint i = 0; i < writer->colors->length; i++)
    {
      const DyeColor color = writer->colors->entries[i].color;

      dye_put_little (writer->out, color.r | color.g << 8 | color.b << 16, ENTRY_SIZE);
    }
  return TRUE;
}

const DyePaletteFormat dye_palette_riff = {
  .name = "riff",
  .label = "Microsoft RIFF (.pal)",
  .extensions = { ".pal" },
  .most_entries = G_MAXUINT16,
  .recognizes = recognizes,
  .read = read_riff,
  .write = write_riff,
};

/* The raw palettes of DOS games: up to 256 triples of 6 bits each. Nothing tells one for certain
 * from a dark table of 8 bits, so the user has to name this format. */
#include "formats/palette/format.h"

#define N_ENTRIES 256
#define BRIGHTEST 63

/* Repeating the top bits makes 63 white, as emulators do. */
static guint8
widen (guint8 level)
{
  return (guint8) (level << 2 | level >> 4);
}

static gboolean
read_vga (DyePaletteReader *reader, GError **error)
{
  DyeRamp *ramp = dye_palette_add_ramp (reader, NULL);

  if (reader->size % 3 != 0 || reader->size / 3 > N_ENTRIES)
    return dye_fail (error,
                     _ ("A VGA palette has three bytes for each of up to 256 colours, and this "
                        "file has %u bytes."),
                     (guint) reader->size);
  for (const guint8 *entry = reader->data; entry < reader->data + reader->size; entry += 3)
    {
      if (MAX (entry[0], MAX (entry[1], entry[2])) > BRIGHTEST)
        return dye_fail (error, _ ("Entry %u has a value above 63, so this is no VGA palette."),
                         ramp->length + 1);
      dye_ramp_append (ramp,
                       (DyeColor){ widen (entry[0]), widen (entry[1]), widen (entry[2]), 255 });
    }
  return TRUE;
}

static gboolean
write_vga (const DyePaletteWriter *writer, G_GNUC_UNUSED GError **error)
{
  for (guint i = 0; i < N_ENTRIES; i++)
    {
      const DyeColor color =
          i < writer->colors->length ? writer->colors->entries[i].color : (DyeColor){ 0 };
      const char levels[] = { (char) (color.r >> 2), (char) (color.g >> 2), (char) (color.b >> 2) };

      g_string_append_len (writer->out, levels, sizeof levels);
    }
  return TRUE;
}

const DyePaletteFormat dye_palette_vga = {
  .name = "vga",
  .label = "VGA 6-bit",
  .most_entries = N_ENTRIES,
  .read = read_vga,
  .write = write_vga,
};

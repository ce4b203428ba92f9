/* Paint Shop Pro's palettes: a signature, a version, a count, then a colour on each line. */
#include "formats/palette/text.h"

#define SIGNATURE "JASC-PAL"

/* The lines that are not blank, in order. */
enum
{
  SIGNATURE_LINE,
  VERSION_LINE,
  COUNT_LINE,
  FIRST_COLOR_LINE,
};

static gboolean
recognizes (const DyePaletteReader *reader)
{
  return dye_palette_text_has_signature (reader, SIGNATURE);
}

static gboolean
read_color (const char *line, guint index, DyeRamp *ramp, GError **error)
{
  guint8 bytes[4] = { 0, 0, 0, 255 };
  const char *rest;

  if (dye_palette_text_bytes (line, bytes, 4, &rest) < 3 || g_ascii_isdigit (*rest))
    return dye_palette_text_fail (
        index, line, _ ("A colour here is three or four numbers from 0 to 255."), error);
  dye_ramp_append (ramp, (DyeColor){ bytes[0], bytes[1], bytes[2], bytes[3] });
  return TRUE;
}

static gboolean
read_jasc (DyePaletteReader *reader, GError **error)
{
  g_auto (GStrv) lines = dye_palette_text_lines (reader, error);
  DyeRamp *ramp = dye_palette_add_ramp (reader, NULL);
  guint place = SIGNATURE_LINE;
  guint64 said = 0;

  if (lines == NULL)
    return FALSE;
  if (!recognizes (reader))
    return dye_fail (error, _ ("The first line should be \"%s\"."), SIGNATURE);

  for (guint i = 0; lines[i] != NULL; i++)
    {
      if (lines[i][0] == '\0' || lines[i][0] == '#')
        continue;
      if (place == COUNT_LINE
          && !g_ascii_string_to_unsigned (lines[i], 10, 0, G_MAXUINT, &said, NULL))
        return dye_palette_text_fail (i, lines[i], _ ("The number of colours belongs here."),
                                      error);
      if (place++ >= FIRST_COLOR_LINE && !read_color (lines[i], i, ramp, error))
        return FALSE;
    }
  return said == ramp->length || dye_palette_fail_count ((guint) said, ramp->length, error);
}

static gboolean
write_jasc (const DyePaletteWriter *writer, G_GNUC_UNUSED GError **error)
{
  g_string_append_printf (writer->out, SIGNATURE "\r\n0100\r\n%u\r\n", writer->colors->length);
  for (guint i = 0; i < writer->colors->length; i++)
    {
      const DyeColor color = writer->colors->entries[i].color;

      g_string_append_printf (writer->out, "%d %d %d", color.r, color.g, color.b);
      if (writer->has_alpha)
        g_string_append_printf (writer->out, " %d", color.a);
      g_string_append (writer->out, "\r\n");
    }
  return TRUE;
}

const DyePaletteFormat dye_palette_jasc = {
  .name = "jasc",
  .label = "Paint Shop Pro (.pal)",
  .extensions = { ".pal", ".psppalette" },
  .holds_alpha = TRUE,
  .recognizes = recognizes,
  .read = read_jasc,
  .write = write_jasc,
};

/* GIMP's palettes, with the alpha that Aseprite adds to them. */
#include "formats/palette/text.h"

#define SIGNATURE "GIMP Palette"

static gboolean
recognizes (const DyePaletteReader *reader)
{
  return dye_palette_text_has_signature (reader, "GIMP")
         && !dye_palette_text_has_signature (reader, "GIMP Gradient")
         && !dye_palette_text_has_signature (reader, "gimp xcf");
}

/* What follows @key on @line, or NULL when it does not start so. */
static const char *
value_of (const char *line, const char *key)
{
  if (g_ascii_strncasecmp (line, key, strlen (key)) != 0)
    return NULL;
  line += strlen (key);
  return line + strspn (line, " \t");
}

static gboolean
read_color (const char *line, guint index, guint n_channels, DyeRamp *ramp, GError **error)
{
  guint8 bytes[4] = { 0, 0, 0, 255 };
  const char *name;

  if (dye_palette_text_bytes (line, bytes, n_channels, &name) < n_channels)
    return dye_palette_text_fail (index, line,
                                  n_channels == 4
                                      ? _ ("A colour here is four numbers from 0 to 255.")
                                      : _ ("A colour here is three numbers from 0 to 255."),
                                  error);
  dye_ramp_append (ramp, (DyeColor){ bytes[0], bytes[1], bytes[2], bytes[3] });
  return TRUE;
}

static gboolean
read_gpl (DyePaletteReader *reader, GError **error)
{
  g_auto (GStrv) lines = dye_palette_text_lines (reader, error);
  DyeRamp *ramp = dye_palette_add_ramp (reader, NULL);
  guint n_channels = 3;
  guint64 said = 0;

  if (lines == NULL)
    return FALSE;
  if (!recognizes (reader))
    return dye_fail (error, _ ("The first line should be \"%s\"."), SIGNATURE);

  for (guint i = 0; lines[i] != NULL; i++)
    {
      const char *line = lines[i];
      const char *channels = value_of (line, "Channels:");
      const char *count = value_of (line, "#Colors:");

      if (channels != NULL)
        n_channels = g_ascii_strcasecmp (channels, "RGBA") == 0 ? 4 : 3;
      else if (count != NULL)
        g_ascii_string_to_unsigned (count, 10, 0, G_MAXUINT, &said, NULL);
      else if (line[0] == '\0' || line[0] == '#' || value_of (line, "Name:") != NULL
               || value_of (line, "Columns:") != NULL
               || (ramp->length == 0 && value_of (line, "GIMP") != NULL))
        continue;
      else if (!read_color (line, i, n_channels, ramp, error))
        return FALSE;
    }

  /* Lospec's count is only a comment, which editing the file by hand leaves behind. */
  if (ramp->length > 0 && said > ramp->length)
    dye_warn (reader->options->reporter,
              _ ("%s: A comment gives the number of colours as %u, but the file holds %u. It may "
                 "be cut short."),
              reader->path, (guint) said, ramp->length);
  return TRUE;
}

/* Always without alpha: GIMP would take the fourth number for part of the name. */
static gboolean
write_gpl (const DyePaletteWriter *writer, G_GNUC_UNUSED GError **error)
{
  const DyeRamp *first = writer->ramps->pdata[0];

  g_string_append_printf (writer->out, SIGNATURE "\nName: %s\nColumns: %u\n#\n", writer->title,
                          writer->ramps->len > 1 ? MIN (first->length, 64) : 0);
  for (guint i = 0; i < writer->colors->length; i++)
    {
      const DyeColor color = dye_color_opaque (writer->colors->entries[i].color);

      g_string_append_printf (writer->out, "%3d %3d %3d\t%s\n", color.r, color.g, color.b,
                              dye_color_name (color).text + 1);
    }
  return TRUE;
}

const DyePaletteFormat dye_palette_gpl = {
  .name = "gpl",
  .label = "GIMP (.gpl)",
  .extensions = { ".gpl" },
  .recognizes = recognizes,
  .read = read_gpl,
  .write = write_gpl,
};

/* Photoshop's swatches. Version 1 lists the colours, version 2 lists them with names, and most
 * files hold one after the other. */
#include "formats/binary.h"
#include "formats/palette/format.h"
#include "formats/palette/models.h"

#define RECORD_SIZE 10

enum
{
  SPACE_RGB = 0,
  SPACE_HSB = 1,
  SPACE_CMYK = 2,
  SPACE_LAB = 7,
  SPACE_GREY = 8,
  SPACE_WIDE_CMYK = 9,
};

static gboolean
convert (guint space, const guint16 *values, DyeColor *color)
{
  const double full = G_MAXUINT16;
  const double percent = 10000;

  switch (space)
    {
    case SPACE_RGB:
      /* Not rounded: writers widen a byte by 256 or by 257, and the high byte is right for both. */
      *color = (DyeColor){ values[0] >> 8, values[1] >> 8, values[2] >> 8, 255 };
      return TRUE;
    case SPACE_HSB:
      *color = dye_color_from_hsb (values[0] / full, values[1] / full, values[2] / full);
      return TRUE;
    case SPACE_CMYK:
      /* Zero is full ink. */
      *color = dye_color_from_cmyk (1 - values[0] / full, 1 - values[1] / full,
                                    1 - values[2] / full, 1 - values[3] / full);
      return TRUE;
    case SPACE_LAB:
      *color = dye_color_from_lab (values[0] / 100.0, (gint16) values[1] / 100.0,
                                   (gint16) values[2] / 100.0);
      return TRUE;
    case SPACE_GREY:
      /* An amount of black ink. */
      *color = dye_color_from_hsb (0, 0, 1 - values[0] / percent);
      return TRUE;
    case SPACE_WIDE_CMYK:
      *color = dye_color_from_cmyk (values[0] / percent, values[1] / percent, values[2] / percent,
                                    values[3] / percent);
      return TRUE;
    default:
      return FALSE;
    }
}

static gboolean
recognizes (const DyePaletteReader *reader)
{
  DyeBinary cursor = { reader->data, reader->size };
  const guint version = dye_binary_big (&cursor, 2);
  const guint count = dye_binary_big (&cursor, 2);

  if (count == 0 || (version != 1 && version != 2))
    return FALSE;

  /* There is no signature, so each record that is there must look like one. */
  for (guint i = 0; i < count && cursor.left >= RECORD_SIZE; i++)
    {
      if (dye_binary_big (&cursor, 2) > SPACE_WIDE_CMYK)
        return FALSE;
      dye_binary_take (&cursor, RECORD_SIZE - 2);
      if (version == 2 && dye_binary_big (&cursor, 2) != 0)
        return FALSE;
      if (version == 2)
        g_free (dye_binary_name (&cursor, 2));
    }
  return cursor.left < RECORD_SIZE
         || (version == 1 ? dye_binary_big (&cursor, 2) == 2 : dye_binary_accept (&cursor, "8BIM"));
}

/* Reads the count and the colours that follow a @version number. */
static gboolean
read_section (DyePaletteReader *reader, DyeBinary *cursor, guint version, DyeRamp *ramp,
              GError **error)
{
  const guint count = dye_binary_big (cursor, 2);

  reader->n_cmyk = 0;
  if (cursor->ran_out)
    return dye_fail (error, _ ("The file is cut short."));
  for (guint i = 0; i < count; i++)
    {
      const guint space = dye_binary_big (cursor, 2);
      guint16 values[4];
      DyeColor color;

      for (guint j = 0; j < G_N_ELEMENTS (values); j++)
        values[j] = dye_binary_big (cursor, 2);
      if (version == 2)
        g_free (dye_binary_name (cursor, 4));
      if (cursor->ran_out)
        return dye_palette_fail_count (count, i, error);
      if (!convert (space, values, &color))
        return dye_fail (error,
                         _ ("Colour %u is from a book of inks, which has no RGB values. Convert it "
                            "to RGB in Photoshop."),
                         i + 1);
      reader->n_cmyk += space == SPACE_CMYK || space == SPACE_WIDE_CMYK;
      dye_ramp_append (ramp, color);
    }
  return TRUE;
}

static gboolean
is_padding (DyeBinary cursor)
{
  while (cursor.left > 0)
    if (dye_binary_big (&cursor, 1) != 0)
      return FALSE;
  return TRUE;
}

static gboolean
read_aco (DyePaletteReader *reader, GError **error)
{
  DyeBinary cursor = { reader->data, reader->size };
  g_autoptr (DyeRamp) repeated = dye_ramp_new (NULL);
  DyeRamp *ramp = dye_palette_add_ramp (reader, NULL);
  const guint version = dye_binary_big (&cursor, 2);

  if (version != 1 && version != 2)
    return dye_fail (error, _ ("These are not Photoshop swatches."));
  if (!read_section (reader, &cursor, version, ramp, error))
    return FALSE;

  /* What follows the names is Photoshop's own tree of folders. */
  if (cursor.left == 0 || (version == 2 && dye_binary_accept (&cursor, "8BIM"))
      || (cursor.left > 1 && cursor.left < RECORD_SIZE && is_padding (cursor)))
    return TRUE;
  if (version == 2 || dye_binary_big (&cursor, 2) != 2)
    return dye_fail (error,
                     _ ("The file gives its number of colours as %u, but does not end after them. "
                        "It is cut short or its count is wrong."),
                     ramp->length);
  if (!read_section (reader, &cursor, 2, repeated, error))
    return FALSE;
  if (ramp->length == 0)
    g_ptr_array_add (reader->ramps, g_steal_pointer (&repeated));
  else if (repeated->length != ramp->length)
    return dye_palette_fail_count (repeated->length, ramp->length, error);
  return TRUE;
}

static gboolean
write_aco (const DyePaletteWriter *writer, G_GNUC_UNUSED GError **error)
{
  for (guint version = 1; version <= 2; version++)
    {
      dye_put_big (writer->out, version, 2);
      dye_put_big (writer->out, writer->colors->length, 2);
      for (guint i = 0; i < writer->colors->length; i++)
        {
          const DyeColor color = dye_color_opaque (writer->colors->entries[i].color);
          const guint16 record[] = { SPACE_RGB, color.r * 257, color.g * 257, color.b * 257, 0 };

          for (guint j = 0; j < G_N_ELEMENTS (record); j++)
            dye_put_big (writer->out, record[j], 2);
          if (version == 2)
            dye_put_name (writer->out, dye_color_name (color).text, 4);
        }
    }
  return TRUE;
}

const DyePaletteFormat dye_palette_aco = {
  .name = "aco",
  .label = "Photoshop (.aco)",
  .extensions = { ".aco" },
  .most_entries = G_MAXUINT16,
  .recognizes = recognizes,
  .read = read_aco,
  .write = write_aco,
};

/* Adobe Swatch Exchange: a list of blocks, each a colour or the start or end of a group. A group is
 * a ramp. Aseprite's sprites have the same extension. */
#include "formats/binary.h"
#include "formats/palette/format.h"
#include "formats/palette/models.h"

#define VERSION 0x10000
#define BLOCK_COLOR 0x0001
#define BLOCK_GROUP_START 0xc001
#define BLOCK_GROUP_END 0xc002
#define KIND_NORMAL 2

typedef union
{
  guint32 bits;
  float value;
} Float;

static gboolean
recognizes (const DyePaletteReader *reader)
{
  return dye_binary_accept (&(DyeBinary){ reader->data, reader->size }, "ASEF");
}

static void
read_floats (DyeBinary *block, double *values, guint count)
{
  for (guint i = 0; i < count; i++)
    values[i] = ((Float){ .bits = dye_binary_big (block, 4) }).value;
}

static gboolean
read_color (DyePaletteReader *reader, DyeBinary *block, DyeColor *color)
{
  double values[4];

  g_free (dye_binary_name (block, 2));
  if (dye_binary_accept (block, "RGB "))
    {
      read_floats (block, values, 3);
      *color = dye_color_from_rgb (values[0], values[1], values[2]);
    }
  else if (dye_binary_accept (block, "Gray") || dye_binary_accept (block, "GRAY"))
    {
      read_floats (block, values, 1);
      *color = dye_color_from_rgb (values[0], values[0], values[0]);
    }
  else if (dye_binary_accept (block, "LAB ") || dye_binary_accept (block, "Lab "))
    {
      read_floats (block, values, 3);
      *color = dye_color_from_lab (100 * values[0], values[1], values[2]);
    }
  else if (dye_binary_accept (block, "CMYK"))
    {
      read_floats (block, values, 4);
      *color = dye_color_from_cmyk (values[0], values[1], values[2], values[3]);
      reader->n_cmyk++;
    }
  else
    return FALSE;
  return !block->ran_out;
}

/* Adds one block to @ramp, or changes which ramp that is. */
static gboolean
read_block (DyePaletteReader *reader, guint type, DyeBinary *block, DyeRamp **ramp)
{
  DyeColor color;

  if (type == BLOCK_GROUP_START)
    {
      g_autofree char *name = dye_binary_name (block, 2);

      *ramp = dye_palette_add_ramp (reader, name);
    }
  else if (type == BLOCK_GROUP_END)
    *ramp = NULL;
  else if (type == BLOCK_COLOR)
    {
      if (!read_color (reader, block, &color))
        return FALSE;
      if (*ramp == NULL)
        *ramp = dye_palette_add_ramp (reader, NULL);
      dye_ramp_append (*ramp, color);
    }
  return TRUE;
}

static gboolean
read_ase (DyePaletteReader *reader, GError **error)
{
  DyeBinary cursor = { reader->data, reader->size };
  DyeRamp *ramp = NULL;
  guint n_blocks = 0;
  guint n_ends = 0;

  if (!dye_binary_accept (&cursor, "ASEF"))
    return dye_fail (error, _ ("These are not Adobe swatches."));
  dye_binary_take (&cursor, 4);

  const guint said = dye_binary_big (&cursor, 4);
  while (cursor.left > 0)
    {
      const guint type = dye_binary_big (&cursor, 2);

      if (type == 0 && n_blocks >= said)
        break; /* padding */

      DyeBinary block = dye_binary_take (&cursor, dye_binary_big (&cursor, 4));
      n_blocks++;
      n_ends += type == BLOCK_GROUP_END;
      if (cursor.ran_out)
        return dye_fail (error, _ ("The file is cut short."));
      if (!read_block (reader, type, &block, &ramp))
        return dye_fail (error, _ ("Block %u is not an RGB, grey, Lab or CMYK colour."), n_blocks);
    }

  /* Some writers do not count the blocks that end groups. */
  if (said != n_blocks && said != n_blocks - n_ends)
    return dye_fail (error,
                     _ ("The file gives its number of blocks as %u, but holds %u. It is cut short "
                        "or its count is wrong."),
                     said, n_blocks);
  return TRUE;
}

/* Ends the block whose contents are in @block, and empties that for the next. */
static void
put_block (GString *out, guint type, GString *block)
{
  dye_put_big (out, type, 2);
  dye_put_big (out, block->len, 4);
  g_string_append_len (out, block->str, (gssize) block->len);
  g_string_truncate (block, 0);
}

static void
put_color (GString *block, DyeColor color)
{
  const guint8 channels[] = { color.r, color.g, color.b };

  dye_put_name (block, dye_color_name (dye_color_opaque (color)).text, 2);
  g_string_append (block, "RGB ");
  for (guint i = 0; i < G_N_ELEMENTS (channels); i++)
    dye_put_big (block, ((Float){ .value = channels[i] / 255.0F }).bits, 4);
  dye_put_big (block, KIND_NORMAL, 2);
}

static gboolean
write_ase (const DyePaletteWriter *writer, G_GNUC_UNUSED GError **error)
{
  const gboolean has_groups = ((DyeRamp *) writer->ramps->pdata[0])->name != NULL;
  g_autoptr (GString) block = g_string_new (NULL);
  const DyeEntry *entry = writer->colors->entries;

  g_string_append (writer->out, "ASEF");
  dye_put_big (writer->out, VERSION, 4);
  dye_put_big (writer->out, writer->colors->length + (has_groups ? 2 * writer->ramps->len : 0), 4);
  for (guint i = 0; i < writer->ramps->len; i++)
    {
      const DyeRamp *ramp = writer->ramps->pdata[i];

      if (has_groups)
        {
          dye_put_name (block, ramp->name, 2);
          put_block (writer->out, BLOCK_GROUP_START, block);
        }
      for (guint j = 0; j < ramp->length; j++, entry++)
        {
          put_color (block, entry->color);
          put_block (writer->out, BLOCK_COLOR, block);
        }
      if (has_groups)
        put_block (writer->out, BLOCK_GROUP_END, block);
    }
  return TRUE;
}

const DyePaletteFormat dye_palette_ase = {
  .name = "ase",
  .label = "Adobe Swatch Exchange (.ase)",
  .extensions = { ".ase" },
  .holds_ramps = TRUE,
  .recognizes = recognizes,
  .read = read_ase,
  .write = write_ase,
};

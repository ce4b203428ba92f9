/* Pictures of swatches, which read like palette layers. */
#include "formats/image/png-file.h"
#include "formats/palette/format.h"
#include "image/grid.h"

static gboolean
recognizes (const DyePaletteReader *reader)
{
  return dye_png_has_signature (reader->data, reader->size);
}

/* Adds the cells of all @rows as one ramp, without the empty ones that fill up the last row. */
static void
add_wrapped (DyePaletteReader *reader, const GPtrArray *rows)
{
  DyeRamp *list = dye_palette_add_ramp (reader, NULL);

  for (guint i = 0; i < rows->len; i++)
    {
      const DyeRamp *row = rows->pdata[i];

      for (guint j = 0; j < row->length; j++)
        if (row->entries[j].keep)
          dye_ramp_append_keep (list);
        else
          dye_ramp_append (list, row->entries[j].color);
    }
  while (list->length > 0 && list->entries[list->length - 1].keep)
    list->length--;
}

static gboolean
read_png (DyePaletteReader *reader, GError **error)
{
  g_autoptr (DyeImage) image = dye_png_decode (reader->bytes, error);
  g_autoptr (GPtrArray) ramps =
      image != NULL ? dye_grid_read (image, reader->options->columns, error) : NULL;

  if (ramps == NULL)
    return FALSE;
  if (reader->options->wrapped)
    add_wrapped (reader, ramps);
  else
    g_ptr_array_extend_and_steal (reader->ramps, g_steal_pointer (&ramps));
  return TRUE;
}

static DyeImage *
draw_strip (const DyePaletteWriter *writer, GError **error)
{
  DyeImage *image = dye_image_new (writer->colors->length, 1, error);
  gboolean has_clear = FALSE;

  for (guint i = 0; image != NULL && i < writer->colors->length; i++)
    {
      image->pixels[i] = writer->colors->entries[i].color;
      has_clear |= image->pixels[i].a == 0;
    }
  if (has_clear)
    dye_warn (writer->options->reporter,
              _ ("%s: In a picture, an entry with no alpha at all reads as one that keeps the base "
                 "colour."),
              writer->path);
  return image;
}

/* A transparent cell keeps the top row's colour, which is the base of only the first group. */
static DyeImage *
draw_rows (const DyePaletteWriter *writer, GError **error)
{
  const DyeRamp *last = writer->ramps->pdata[writer->ramps->len - 1];
  g_autoptr (GPtrArray) resolved = dye_palette_resolve (writer->ramps);

  return dye_grid_draw (strchr (last->name, '/') != NULL ? resolved : writer->ramps, error);
}

static gboolean
write_png (const DyePaletteWriter *writer, GError **error)
{
  g_autoptr (DyeImage) rows = (writer->ramps->len == 1 ? draw_strip : draw_rows) (writer, error);

  if (rows == NULL)
    return FALSE;

  g_autoptr (DyeImage) image =
      writer->options->columns ? dye_grid_transpose (rows, error) : dye_image_ref (rows);
  if (image == NULL)
    return FALSE;

  g_autoptr (GBytes) bytes = dye_png_encode (image);
  g_string_append_len (writer->out, g_bytes_get_data (bytes, NULL),
                       (gssize) g_bytes_get_size (bytes));
  return TRUE;
}

const DyePaletteFormat dye_palette_png = {
  .name = "png",
  .label = "PNG",
  .extensions = { ".png" },
  .holds_alpha = TRUE,
  .holds_ramps = TRUE,
  .recognizes = recognizes,
  .read = read_png,
  .write = write_png,
};

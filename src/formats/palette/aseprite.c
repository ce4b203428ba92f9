/* The palette of an Aseprite sprite. */
#include "formats/image/image-file.h"
#include "formats/palette/format.h"

static gboolean
recognizes (const DyePaletteReader *reader)
{
  return dye_image_format_recognize (reader->data, reader->size)
         == dye_image_format_find ("aseprite");
}

const DyePaletteFormat dye_palette_aseprite = {
  .name = "aseprite",
  .label = "Aseprite",
  .extensions = { ".aseprite" },
  .recognizes = recognizes,
  .read = dye_palette_read_table,
};

#include "formats/image/png-file.h"
#include "tests/files/fuzzing.h"

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  g_autoptr (GBytes) bytes = seal_png (data, size);
  g_autoptr (GError) error = NULL;

  try_picture_file (bytes, "png");

  g_autoptr (DyeImage) image = dye_png_decode (bytes, &error);
  g_assert_true ((image == NULL) != (error == NULL));
  if (image == NULL)
    return 0;

  const gsize image_size = sizeof (DyeColor) * image->width * image->height;
  g_autoptr (GBytes) written = dye_png_encode (image);
  g_autoptr (DyeImage) again = dye_png_decode (written, NULL);
  g_assert_cmpmem (again->pixels, image_size, image->pixels, image_size);
  return 0;
}

#include "formats/image/png-file.h"
#include "tests/support/support.h"

#include <png.h>
#include <zlib.h>

/* Mends the checksums, or hardly any mutation would get past them. */
static void
seal_chunks (guint8 *data, gsize size)
{
  for (gsize at = 8; at + 12 <= size;)
    {
      const gsize length = png_get_uint_32 (data + at);

      if (length > size - at - 12)
        return;
      png_save_uint_32 (data + at + 8 + length, crc32 (0, data + at + 4, length + 4));
      at += length + 12;
    }
}

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  guint8 *sealed = g_memdup2 (data, size);
  g_autoptr (GError) error = NULL;

  seal_chunks (sealed, size);

  g_autoptr (GBytes) bytes = g_bytes_new_take (sealed, size);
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

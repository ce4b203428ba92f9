#include "tests/files/fuzzing.h"

#include "formats/image/image-file.h"
#include "image/compositor.h"

#include <png.h>
#include <zlib.h>

/* Drawing more than this would only slow the search down. */
#define MOST_PIXELS (1 << 16)

GBytes *
seal_png (const guint8 *data, gsize size)
{
  guint8 *sealed = g_memdup2 (data, size);

  for (gsize at = 8; at + 12 <= size && png_get_uint_32 (sealed + at) <= size - at - 12;)
    {
      const gsize length = png_get_uint_32 (sealed + at);

      png_save_uint_32 (sealed + at + 8 + length, crc32 (0, sealed + at + 4, length + 4));
      at += length + 12;
    }
  return g_bytes_new_take (sealed, size);
}

static void
keep_table (G_GNUC_UNUSED void *data, G_GNUC_UNUSED DyeColor *table, G_GNUC_UNUSED guint count)
{
}

static gboolean
keep_pixels (G_GNUC_UNUSED void *data, G_GNUC_UNUSED const DyeLayer *layer,
             G_GNUC_UNUSED const DyeRect *rect, G_GNUC_UNUSED DyeColor *pixels,
             G_GNUC_UNUSED GError **error)
{
  return TRUE;
}

static void
keep_colors (G_GNUC_UNUSED void *data, G_GNUC_UNUSED const DyeLayer *layer,
             G_GNUC_UNUSED DyeColor *colors, G_GNUC_UNUSED gsize count)
{
}

static DyeImage *
draw (DyeDocument *document)
{
  DyeImage *image = dye_composite_image (document, NULL, NULL);

  if (image != NULL)
    dye_pixels_clean (image->pixels, DYE_FORMAT_BYTES, dye_rect_area (&document->canvas));
  return image;
}

/* Takes over @file, which is NULL when the writer has refused. */
static void
assert_shows (GBytes *file, const DyeImage *expected)
{
  g_autoptr (GBytes) bytes = file;
  g_autoptr (GError) error = NULL;

  if (bytes == NULL)
    return;

  g_autoptr (DyeDocument) document = dye_image_file_decode (bytes, "again", &error);
  g_assert_no_error (error);

  g_autoptr (DyeImage) image = draw (document);
  g_assert_cmpmem (image->pixels, sizeof (DyeColor) * image->width * image->height,
                   expected->pixels, sizeof (DyeColor) * expected->width * expected->height);
}

void
try_picture_file (GBytes *bytes, const char *name)
{
  const DyeImageFormat *format = dye_image_format_find (name);
  g_autoptr (GError) error = NULL;

  if (dye_image_format_recognize (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes))
      != format)
    return;

  g_autoptr (DyeDocument) document = dye_image_file_decode (bytes, "fuzzed", &error);
  g_assert_true ((document == NULL) != (error == NULL));
  if (document == NULL || dye_rect_area (&document->canvas) > MOST_PIXELS)
    return;

  g_autoptr (DyeImage) image = draw (document);
  const DyePicture picture = {
    image->width,      image->height, DYE_FORMAT_BYTES, image->pixels, .frames = document->frames,
    .source = document
  };
  const DyeRecoloring same = { .paint = keep_pixels, .paint_colors = keep_colors };
  assert_shows (format->write (&picture, NULL), image);
  if (dye_document_file (document)->is_all_tables)
    assert_shows (format->paint_tables (bytes, keep_table, NULL), image);
  if (format->paint_layers != NULL)
    assert_shows (format->paint_layers (document, &same, document->frames, NULL), image);
}

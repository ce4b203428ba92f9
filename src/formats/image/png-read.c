#include "formats/image/png-private.h"

#include <libdeflate.h>

#define SIGNATURE_SIZE 8

/* No deflate stream grows by more than this when it is unpacked. */
#define BEST_COMPRESSION 1032

typedef struct
{
  const guint8 *data;
  gsize size;
  gsize position;     /* of libpng */
  GByteArray *stream; /* the IDAT chunks joined */
  DyeImage *image;
  GError **error;
} Reader;

/* These are skipped unread, and may be as broken as the tools that edit them leave them. */
static const char unused_chunks[][5] = { "tEXt", "zTXt", "iTXt", "tIME", "pHYs", "eXIf", "bKGD" };

gboolean
dye_png_has_signature (const void *data, gsize size)
{
  return size >= SIGNATURE_SIZE && png_sig_cmp (data, 0, SIGNATURE_SIZE) == 0;
}

static gboolean
fail_cut_short (GError **error)
{
  return dye_fail (error, _ ("This PNG file is cut short. Save or copy it again."));
}

static gboolean
fail_damaged (const char *cause, GError **error)
{
  return dye_fail (error, _ ("This PNG file is damaged (%s). Save or copy it again."), cause);
}

static void
on_error (png_structp png, const char *message)
{
  const Reader *reader = png_get_error_ptr (png);

  fail_damaged (message, reader->error);
  png_longjmp (png, 1);
}

static void
on_warning (G_GNUC_UNUSED png_structp png, G_GNUC_UNUSED const char *message)
{
}

static void
on_read (png_structp png, guint8 *to, gsize size)
{
  Reader *reader = png_get_io_ptr (png);

  if (size > reader->size - reader->position)
    {
      fail_cut_short (reader->error);
      png_longjmp (png, 1);
    }
  memcpy (to, reader->data + reader->position, size);
  reader->position += size;
}

static gboolean
is_unused (const guint8 *type)
{
  for (guint i = 0; i < G_N_ELEMENTS (unused_chunks); i++)
    if (memcmp (type, unused_chunks[i], 4) == 0)
      return TRUE;
  return FALSE;
}

/* Walks the chunks to the end and checks them: libpng would drop a damaged tRNS without a word. */
static gboolean
join_stream (Reader *reader, GError **error)
{
  for (gsize at = SIGNATURE_SIZE; reader->size - at >= DYE_PNG_CHUNK_FRAME;)
    {
      const gsize size = png_get_uint_32 (reader->data + at);
      const guint8 *type = reader->data + at + 4;

      if (size > reader->size - at - DYE_PNG_CHUNK_FRAME)
        break;
      if (memcmp (type, "IEND", 4) == 0)
        return TRUE;
      if (!is_unused (type)
          && libdeflate_crc32 (0, type, size + 4) != png_get_uint_32 (type + 4 + size))
        return fail_damaged (_ ("a checksum is wrong"), error);
      if (memcmp (type, "IDAT", 4) == 0)
        g_byte_array_append (reader->stream, type + 4, size);
      at += size + DYE_PNG_CHUNK_FRAME;
    }
  return fail_cut_short (error);
}

/* Each deep row starts with its 16-bit samples, and is widened in place from the right. */
static void
widen_samples (DyeImage *image)
{
  for (int y = 0; y < image->height; y++)
    {
      DyeDeepColor *row = image->deep + (gsize) y * image->width;

      for (gsize i = (gsize) 4 * image->width; i-- > 0;)
        ((float *) row)[i] = png_get_uint_16 ((const guint8 *) row + 2 * i) / 65535.0F;
      dye_pixels_convert (dye_image_row (image, y), DYE_FORMAT_BYTES, row, DYE_FORMAT_DEEP,
                          image->width);
    }
}

static gboolean
read_any_kind (png_structp png, png_infop info, DyeImage *image, GError **error)
{
  const gboolean is_deep = png_get_bit_depth (png, info) == 16;

  if (is_deep)
    image->deep = g_try_new0 (DyeDeepColor, (gsize) image->width * image->height);
  if (is_deep && image->deep == NULL)
    return dye_fail (error, _ ("There is not enough memory for %d x %d pixels."), image->width,
                     image->height);

  png_set_expand (png);
  png_set_gray_to_rgb (png);
  png_set_add_alpha (png, 0xffff, PNG_FILLER_AFTER);
  for (int pass = png_set_interlace_handling (png); pass > 0; pass--)
    for (gsize y = 0; y < (gsize) image->height; y++)
      png_read_row (png,
                    is_deep ? (guint8 *) (image->deep + y * image->width)
                            : (guint8 *) (image->pixels + y * image->width),
                    NULL);
  if (is_deep)
    widen_samples (image);
  return TRUE;
}

static gboolean
read_image (png_structp png, png_infop info, Reader *reader)
{
  if (setjmp (png_jmpbuf (png)))
    return FALSE;
  png_set_user_limits (png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
  png_set_keep_unknown_chunks (png, PNG_HANDLE_CHUNK_NEVER, (const guint8 *) unused_chunks,
                               G_N_ELEMENTS (unused_chunks));
  png_set_read_fn (png, reader, on_read);
  png_read_info (png, info);

  const gint64 width = png_get_image_width (png, info);
  const gint64 height = png_get_image_height (png, info);
  if (!dye_check_size (width, height, reader->error) || !join_stream (reader, reader->error))
    return FALSE;
  if (png_get_rowbytes (png, info) * height / BEST_COMPRESSION > reader->stream->len)
    return fail_damaged (_ ("it has too few pixels for its size"), reader->error);

  reader->image = dye_image_new (width, height, reader->error);
  return reader->image != NULL
         && (dye_png_unpack (png, info, reader->stream, reader->image)
             || read_any_kind (png, info, reader->image, reader->error));
}

static DyeImage *
decode (const guint8 *data, gsize size, char **profile, GError **error)
{
  if (size == 0)
    return dye_fail_null (error, _ ("The file is empty."));
  if (!dye_png_has_signature (data, size))
    return dye_fail_null (error, _ ("This is not a PNG file."));

  g_autoptr (GByteArray) stream = g_byte_array_new ();
  Reader reader = { .data = data, .size = size, .stream = stream, .error = error };
  png_structp png = png_create_read_struct (PNG_LIBPNG_VER_STRING, &reader, on_error, on_warning);
  png_infop info = png_create_info_struct (png);

  if (!read_image (png, info, &reader))
    g_clear_pointer (&reader.image, dye_image_unref);
  else if (profile != NULL)
    *profile = dye_png_describe_profile (png, info);
  png_destroy_read_struct (&png, &info, NULL);
  return reader.image;
}

DyeImage *
dye_png_decode (GBytes *bytes, GError **error)
{
  return decode (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), NULL, error);
}

DyeImage *
dye_png_read (const char *path, char **profile, GError **error)
{
  g_autofree char *data = NULL;
  gsize size;

  if (profile != NULL)
    *profile = NULL;
  if (!g_file_get_contents (path, &data, &size, error))
    return NULL;

  DyeImage *image = decode ((guint8 *) data, size, profile, error);
  if (image == NULL)
    g_prefix_error (error, "%s: ", path);
  return image;
}

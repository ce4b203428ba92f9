#include "formats/image/png-decode.h"

/* What libpng may read for the last row, beyond that row's size. It goes on to inflate whatever
 * follows, which a hostile file makes endless. */
#define LAST_ROW_ALLOWANCE ((gsize) 64 << 10)

static void
on_error (png_structp png, const char *message)
{
  DyePngDecoder *decoder = png_get_error_ptr (png);

  dye_fail_damaged ("PNG", message, &decoder->error);
  png_longjmp (png, 1);
}

static void
stop_at_excess (DyePngDecoder *decoder)
{
  dye_fail_too_many_pixels ("PNG", &decoder->error);
  png_longjmp (decoder->png, 1);
}

static void
on_warning (png_structp png, const char *message)
{
  if (strstr (message, "Too much image data") != NULL)
    stop_at_excess (png_get_error_ptr (png));
}

static void
on_read (png_structp png, guint8 *to, gsize size)
{
  DyePngDecoder *decoder = png_get_io_ptr (png);
  const guint8 *from = g_bytes_get_region (decoder->file, 1, decoder->position, size);

  if (from == NULL)
    {
      dye_fail_cut_short ("PNG", &decoder->error);
      png_longjmp (png, 1);
    }
  if (decoder->position > decoder->limit)
    stop_at_excess (decoder);
  memcpy (to, from, size);
  decoder->position += size;
}

void
dye_png_decoder_clear (DyePngDecoder *decoder)
{
  png_destroy_read_struct (&decoder->png, &decoder->info, NULL);
  g_clear_pointer (&decoder->file, g_bytes_unref);
  g_clear_pointer (&decoder->image, dye_image_unref);
  g_clear_pointer (&decoder->indices, g_free);
  g_clear_error (&decoder->error);
}

static gboolean
make_room (DyePngDecoder *decoder, GError **error)
{
  png_structp png = decoder->png;
  const gint64 width = png_get_image_width (png, decoder->info);
  const gint64 height = png_get_image_height (png, decoder->info);

  if (!dye_check_size (width, height, error))
    return FALSE;
  if (png_get_rowbytes (png, decoder->info) * height / DYE_BEST_DEFLATE_RATIO
      > g_bytes_get_size (decoder->file))
    return dye_fail_too_few_pixels ("PNG", error);

  decoder->image = dye_image_new (width, height, error);
  if (decoder->image == NULL)
    return FALSE;
  if (png_get_color_type (png, decoder->info) == PNG_COLOR_TYPE_PALETTE)
    return (decoder->indices = dye_allocate_pixels (width, height, 1, error)) != NULL;
  if (png_get_bit_depth (png, decoder->info) == 16)
    return (decoder->image->deep =
                dye_allocate_pixels (width, height, sizeof (DyeDeepColor), error))
           != NULL;
  return TRUE;
}

gboolean
dye_png_decoder_start (DyePngDecoder *decoder, GBytes *file)
{
  static const char unused[][5] = { "tEXt", "zTXt", "iTXt", "tIME", "pHYs", "eXIf", "bKGD" };

  decoder->file = g_bytes_ref (file);
  decoder->limit = G_MAXSIZE;
  decoder->png = png_create_read_struct (PNG_LIBPNG_VER_STRING, decoder, on_error, on_warning);
  decoder->info = png_create_info_struct (decoder->png);
  if (setjmp (png_jmpbuf (decoder->png)))
    return FALSE;

  png_structp png = decoder->png;
  png_set_user_limits (png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
  png_set_keep_unknown_chunks (png, PNG_HANDLE_CHUNK_NEVER, (const guint8 *) unused,
                               G_N_ELEMENTS (unused));

  /* The sums have been checked already, several times faster. */
  png_set_crc_action (png, PNG_CRC_QUIET_USE, PNG_CRC_QUIET_USE);
  png_set_check_for_invalid_index (png, 0);
  png_set_read_fn (png, decoder, on_read);
  png_read_info (png, decoder->info);
  if (!make_room (decoder, &decoder->error))
    return FALSE;

  if (decoder->indices != NULL)
    png_set_packing (png);
  else
    {
      png_set_expand (png);
      png_set_gray_to_rgb (png);
      png_set_add_alpha (png, 0xffff, PNG_FILLER_AFTER);
    }
  decoder->n_passes = png_set_interlace_handling (png);
  return TRUE;
}

/* Where libpng puts row @y, which may be narrower there than it is in the end. */
static guint8 *
raw_row (const DyePngDecoder *decoder, int y)
{
  const DyeImage *image = decoder->image;
  const gsize start = (gsize) y * image->width;

  if (decoder->indices != NULL)
    return decoder->indices + start;
  return image->deep != NULL ? (guint8 *) (image->deep + start)
                             : (guint8 *) (image->pixels + start);
}

gboolean
dye_png_decoder_read_rows (DyePngDecoder *decoder, int first, int end, gboolean is_last_pass)
{
  if (setjmp (png_jmpbuf (decoder->png)))
    return FALSE;
  for (int y = first; y < end; y++)
    {
      /* The last pass of an interlaced picture may end a row early. */
      if (is_last_pass && y == MAX (decoder->image->height - 2, 0))
        decoder->limit = decoder->position + LAST_ROW_ALLOWANCE
                         + 2 * sizeof (DyeDeepColor) * decoder->image->width;
      png_read_row (decoder->png, raw_row (decoder, y), NULL);
    }
  return TRUE;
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

void
dye_png_decoder_look_up (const DyePngDecoder *decoder)
{
  DyeColor table[DYE_MAX_ENTRIES];
  DyeColor *restrict pixels = decoder->image->pixels;
  const guint8 *indices = decoder->indices;
  const gsize count = (gsize) decoder->image->width * decoder->image->height;

  for (guint i = dye_png_read_table (decoder->file, table); i < DYE_MAX_ENTRIES; i++)
    table[i] = (DyeColor){ .a = 255 };
  for (gsize i = 0; i < count; i++)
    pixels[i] = table[indices[i]];
}

gboolean
dye_png_decoder_read_all (DyePngDecoder *decoder)
{
  for (int left = decoder->n_passes; left > 0; left--)
    if (!dye_png_decoder_read_rows (decoder, 0, decoder->image->height, left == 1))
      return FALSE;
  if (decoder->image->deep != NULL)
    widen_samples (decoder->image);
  return TRUE;
}

void *
dye_png_decoder_fail (DyePngDecoder *decoder, GError **error)
{
  g_propagate_error (error, g_steal_pointer (&decoder->error));
  return NULL;
}

DyeImage *
dye_png_unpack (GBytes *file, guint8 **indices, char **profile, GError **error)
{
  g_auto (DyePngDecoder) decoder = { NULL };

  if (!dye_png_decoder_start (&decoder, file) || !dye_png_decoder_read_all (&decoder))
    return dye_png_decoder_fail (&decoder, error);
  if (decoder.indices != NULL)
    dye_png_decoder_look_up (&decoder);
  if (profile != NULL)
    *profile = dye_png_describe_profile (decoder.png, decoder.info);
  *indices = g_steal_pointer (&decoder.indices);
  return g_steal_pointer (&decoder.image);
}

DyeImage *
dye_png_decode (GBytes *file, GError **error)
{
  g_autofree guint8 *indices = NULL;

  if (g_bytes_get_size (file) == 0)
    return dye_fail_null (error, _ ("The file is empty."));
  if (!dye_png_has_signature (g_bytes_get_data (file, NULL), g_bytes_get_size (file)))
    return dye_fail_null (error, _ ("This is not a PNG file."));
  return dye_png_check_chunks (file, error) ? dye_png_unpack (file, &indices, NULL, error) : NULL;
}

DyeImage *
dye_png_read (const char *path, GError **error)
{
  char *data;
  gsize size;

  if (!g_file_get_contents (path, &data, &size, error))
    return NULL;

  g_autoptr (GBytes) file = g_bytes_new_take (data, size);
  DyeImage *image = dye_png_decode (file, error);
  if (image == NULL)
    dye_error_locate (error, path);
  return image;
}

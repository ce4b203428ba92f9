/* Reading PNG files through libpng. A large one is decoded on a thread of its own, so that the
 * other cores can recolour and compress its first rows meanwhile. */
#include "base/parallel.h"
#include "formats/image/png-private.h"

/* A picture of fewer pixels is decoded before a thread would pay. */
#define LARGE_AREA ((gsize) 1 << 20)
#define ROWS_AT_A_TIME 32

/* What libpng may read for the last row, beyond that row's size. It goes on to inflate whatever
 * follows, which a hostile file makes endless. */
#define LAST_ROW_ALLOWANCE ((gsize) 64 << 10)

typedef struct
{
  GBytes *file;
  gsize position;
  gsize limit; /* the position past which there is too much data */
  png_structp png;
  png_infop info;
  GError *error;

  DyeImage *image;
  guint8 *indices; /* or NULL */
  int n_passes;
} Decoder;

/* A picture that is still being decoded. */
typedef struct
{
  DyeDocument parent;
  DyeDocument *pixels; /* shares the decoder's image */
  Decoder decoder;
  GThread *thread;

  GMutex lock; /* of the rest */
  GCond progress;
  int rows_done;
  gboolean has_stopped; /* at an error, or since the document is being freed */
} DecodingDocument;

static void
on_error (png_structp png, const char *message)
{
  Decoder *decoder = png_get_error_ptr (png);

  dye_fail_damaged ("PNG", message, &decoder->error);
  png_longjmp (png, 1);
}

static void
stop_at_excess (Decoder *decoder)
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
  Decoder *decoder = png_get_io_ptr (png);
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

static void
decoder_clear (Decoder *decoder)
{
  png_destroy_read_struct (&decoder->png, &decoder->info, NULL);
  g_clear_pointer (&decoder->file, g_bytes_unref);
  g_clear_pointer (&decoder->image, dye_image_unref);
  g_clear_pointer (&decoder->indices, g_free);
  g_clear_error (&decoder->error);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Decoder, decoder_clear)

static gboolean
make_room (Decoder *decoder, GError **error)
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

/* Reads all that comes before the pixels. This and decode_rows leave their error in @decoder. */
static gboolean
decoder_start (Decoder *decoder, GBytes *file)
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
raw_row (const Decoder *decoder, int y)
{
  const DyeImage *image = decoder->image;
  const gsize start = (gsize) y * image->width;

  if (decoder->indices != NULL)
    return decoder->indices + start;
  return image->deep != NULL ? (guint8 *) (image->deep + start)
                             : (guint8 *) (image->pixels + start);
}

/* Decodes the next rows of the current pass. */
static gboolean
decode_rows (Decoder *decoder, int first, int end, gboolean is_last_pass)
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

/* An index past the end of the table is black, as in other programs. */
static void
look_up_indices (const Decoder *decoder)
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

static gboolean
decode_all (Decoder *decoder)
{
  for (int left = decoder->n_passes; left > 0; left--)
    if (!decode_rows (decoder, 0, decoder->image->height, left == 1))
      return FALSE;
  if (decoder->image->deep != NULL)
    widen_samples (decoder->image);
  return TRUE;
}

static void *
hand_over_error (Decoder *decoder, GError **error)
{
  g_propagate_error (error, g_steal_pointer (&decoder->error));
  return NULL;
}

DyeImage *
dye_png_unpack (GBytes *file, guint8 **indices, char **profile, GError **error)
{
  g_auto (Decoder) decoder = { NULL };

  if (!decoder_start (&decoder, file) || !decode_all (&decoder))
    return hand_over_error (&decoder, error);
  if (decoder.indices != NULL)
    look_up_indices (&decoder);
  if (profile != NULL)
    *profile = dye_png_describe_profile (decoder.png, decoder.info);
  *indices = g_steal_pointer (&decoder.indices);
  return g_steal_pointer (&decoder.image);
}

static DyeImage *
decode (GBytes *file, char **profile, GError **error)
{
  g_autofree guint8 *indices = NULL;

  if (g_bytes_get_size (file) == 0)
    return dye_fail_null (error, _ ("The file is empty."));
  if (!dye_png_has_signature (g_bytes_get_data (file, NULL), g_bytes_get_size (file)))
    return dye_fail_null (error, _ ("This is not a PNG file."));
  return dye_png_check_chunks (file, error) ? dye_png_unpack (file, &indices, profile, error)
                                            : NULL;
}

DyeImage *
dye_png_decode (GBytes *bytes, GError **error)
{
  return decode (bytes, NULL, error);
}

DyeImage *
dye_png_read (const char *path, char **profile, GError **error)
{
  char *data;
  gsize size;

  if (profile != NULL)
    *profile = NULL;
  if (!g_file_get_contents (path, &data, &size, error))
    return NULL;

  g_autoptr (GBytes) file = g_bytes_new_take (data, size);
  DyeImage *image = decode (file, profile, error);
  if (image == NULL)
    dye_error_locate (error, path);
  return image;
}

static void *
decode_in_background (void *data)
{
  DecodingDocument *self = data;
  const int height = self->decoder.image->height;
  gboolean goes_on = TRUE;

  for (int y = 0; y < height && goes_on; y += ROWS_AT_A_TIME)
    {
      const int end = MIN (y + ROWS_AT_A_TIME, height);
      const gboolean done = decode_rows (&self->decoder, y, end, TRUE);

      g_mutex_lock (&self->lock);
      self->rows_done = done ? end : y;
      self->has_stopped |= !done;
      goes_on = !self->has_stopped;
      g_cond_broadcast (&self->progress);
      g_mutex_unlock (&self->lock);
    }
  return NULL;
}

static gboolean
decoding_read (DyeDocument *document, G_GNUC_UNUSED const DyeLayer *layer, const DyeRect *rect,
               DyeFormat format, void *pixels, GError **error)
{
  DecodingDocument *self = (DecodingDocument *) document;

  g_mutex_lock (&self->lock);
  while (self->rows_done < rect->y + rect->height && !self->has_stopped)
    g_cond_wait (&self->progress, &self->lock);

  const gboolean has_failed = self->has_stopped;
  g_mutex_unlock (&self->lock);
  if (!has_failed)
    return dye_document_read (self->pixels, self->pixels->layers->pdata[1], rect, format, pixels,
                              error);
  g_propagate_error (error, g_error_copy (self->decoder.error));
  return dye_error_locate (error, document->path);
}

static void
decoding_free (DyeDocument *document)
{
  DecodingDocument *self = (DecodingDocument *) document;

  g_mutex_lock (&self->lock);
  self->has_stopped = TRUE;
  g_mutex_unlock (&self->lock);
  g_clear_pointer (&self->thread, g_thread_join);
  g_mutex_clear (&self->lock);
  g_cond_clear (&self->progress);
  g_clear_pointer (&self->pixels, dye_document_unref);
  decoder_clear (&self->decoder);
}

/* Whether @file is large, and its rows are ready as soon as libpng has given them. */
static gboolean
suits_background (GBytes *file)
{
  const guint8 *header = dye_png_find_chunk (file, "IHDR").data;

  return (guint64) png_get_uint_32 (header) * png_get_uint_32 (header + 4) >= LARGE_AREA
         && header[DYE_PNG_HEADER_DEPTH] <= 8
         && header[DYE_PNG_HEADER_TYPE] != PNG_COLOR_TYPE_PALETTE
         && header[DYE_PNG_HEADER_SIZE - 1] == PNG_INTERLACE_NONE && dye_parallel_jobs () > 1;
}

static DyeDocument *
open_in_background (GBytes *file, const char *name, GError **error)
{
  static const DyeDocumentClass host = { .read = decoding_read, .free = decoding_free };
  const guint8 *header = dye_png_find_chunk (file, "IHDR").data;
  DecodingDocument *self =
      dye_document_new (&host, sizeof *self, name, (int) png_get_uint_32 (header),
                        (int) png_get_uint_32 (header + 4));
  g_autoptr (DyeDocument) document = &self->parent;

  g_mutex_init (&self->lock);
  g_cond_init (&self->progress);
  if (!decoder_start (&self->decoder, file))
    return hand_over_error (&self->decoder, error);

  self->pixels = dye_flat_document_new (name, self->decoder.image);
  dye_document_add_layer (document, document->root, name, &document->canvas, FALSE);
  document->is_partial = TRUE;
  document->profile = dye_png_describe_profile (self->decoder.png, self->decoder.info);
  self->thread = g_thread_try_new ("spritedye", decode_in_background, self, NULL);
  if (self->thread == NULL)
    decode_in_background (self);
  return g_steal_pointer (&document);
}

static guint8
find_highest (const guint8 *indices, gsize count)
{
  guint8 highest = 0;

  for (gsize i = 0; i < count; i++)
    highest = MAX (highest, indices[i]);
  return highest;
}

static DyeDocument *
open_at_once (GBytes *file, const char *name, GError **error)
{
  g_auto (Decoder) decoder = { NULL };
  DyeColor table[DYE_MAX_ENTRIES];
  const guint length = dye_png_read_table (file, table);

  if (!decoder_start (&decoder, file) || !decode_all (&decoder))
    return hand_over_error (&decoder, error);

  const DyeRect size = dye_image_rect (decoder.image);
  const gboolean is_indexed =
      decoder.indices != NULL && find_highest (decoder.indices, dye_rect_area (&size)) < length;
  if (decoder.indices != NULL && !is_indexed)
    look_up_indices (&decoder);

  DyeDocument *document =
      is_indexed ? dye_indexed_document_new (name, size.width, size.height,
                                             g_steal_pointer (&decoder.indices), table, length)
                 : dye_flat_document_new (name, decoder.image);
  document->profile = dye_png_describe_profile (decoder.png, decoder.info);
  return document;
}

static DyeDocument *
read_png (GBytes *file, const char *name, GError **error)
{
  if (!dye_png_check_chunks (file, error))
    return NULL;

  DyeDocument *document =
      (suits_background (file) ? open_in_background : open_at_once) (file, name, error);
  if (document != NULL)
    dye_document_keep_file (document, &dye_image_png, file);
  return document;
}

static gboolean
recognizes (const guint8 *data, gsize size)
{
  return dye_png_has_signature (data, size);
}

const DyeImageFormat dye_image_png = {
  .name = "png",
  .extensions = { ".png" },
  .recognizes = recognizes,
  .read = read_png,
  .write = dye_png_write_picture,
  .paint_tables = dye_png_paint_tables,
};

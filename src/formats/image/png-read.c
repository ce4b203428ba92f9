/* A PNG file as a document. A large one is decoded on a thread of its own, so that the
 * other cores can recolour and compress its first rows meanwhile. */
#include "base/parallel.h"
#include "formats/image/png-decode.h"

/* A picture of fewer pixels is decoded before a thread would pay. */
#define LARGE_AREA ((gsize) 1 << 20)
#define ROWS_AT_A_TIME 32

/* A picture that is still being decoded. */
typedef struct
{
  DyeDocument parent;
  DyeDocument *pixels; /* shares the decoder's image */
  DyePngDecoder decoder;
  GThread *thread;

  GMutex lock; /* guards the members below it */
  GCond progress;
  int rows_done;
  gboolean has_stopped; /* at an error, or since the document is being freed */
} DecodingDocument;

static void *
decode_in_background (void *data)
{
  DecodingDocument *self = data;
  const int height = self->decoder.image->height;
  gboolean goes_on = TRUE;

  for (int y = 0; y < height && goes_on; y += ROWS_AT_A_TIME)
    {
      const int end = MIN (y + ROWS_AT_A_TIME, height);
      const gboolean done = dye_png_decoder_read_rows (&self->decoder, y, end, TRUE);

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
  dye_png_decoder_clear (&self->decoder);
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
  if (!dye_png_decoder_start (&self->decoder, file))
    return dye_png_decoder_fail (&self->decoder, error);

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
  g_auto (DyePngDecoder) decoder = { NULL };
  DyeColor table[DYE_MAX_ENTRIES];
  const guint length = dye_png_read_table (file, table);

  if (!dye_png_decoder_start (&decoder, file) || !dye_png_decoder_read_all (&decoder))
    return dye_png_decoder_fail (&decoder, error);

  const DyeRect size = dye_image_rect (decoder.image);
  const gboolean is_indexed =
      decoder.indices != NULL && find_highest (decoder.indices, dye_rect_area (&size)) < length;
  if (decoder.indices != NULL && !is_indexed)
    dye_png_decoder_look_up (&decoder);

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

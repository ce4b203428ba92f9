/* Writing PNG files, with the compression of each shared among the cores. */
#include "base/parallel.h"
#include "formats/image/png-private.h"

#include <zlib.h>

/* Where a picture is cut depends on its size alone, so any number of jobs gives the same bytes. */
#define PIECE_SIZE ((gsize) 1 << 20)
#define PIECES_PER_JOB 4
#define MOST_PIECES 32

/* Turns rows into chunks, a batch of pieces at a time. */
typedef struct
{
  GByteArray *bytes; /* of the file, so far */
  gsize row_size;
  guint pixel_size;
  int height;
  int rows_done;
  int piece_rows;
  int batch_rows;
  guint32 adler;
  guint32 *sequence; /* counts the chunks of an animation's later frames; NULL for IDAT */
} Encoder;

typedef struct
{
  DyeSink sink;
  DyeFile *file;
  DyeFormat format;
  Encoder encoder;
  guint8 *batch;
  int rows_held;
  GByteArray *ending; /* the chunks after the pixels */
} PngSink;

static Encoder
encoder_start (GByteArray *bytes, gsize row_size, guint pixel_size, int height)
{
  const int piece_rows = (int) (PIECE_SIZE / row_size);
  const int n_pieces =
      (int) MIN (dye_parallel_jobs (), MOST_PIECES / PIECES_PER_JOB) * PIECES_PER_JOB;

  return (Encoder){ .bytes = bytes,
                    .row_size = row_size,
                    .pixel_size = pixel_size,
                    .height = height,
                    .piece_rows = piece_rows,
                    .batch_rows = MIN (n_pieces * piece_rows, height),
                    .adler = 1 };
}

/* The rows that the next batch takes; 0 at the end. */
static int
encoder_rows_wanted (const Encoder *encoder)
{
  return MIN (encoder->batch_rows, encoder->height - encoder->rows_done);
}

static gboolean
pack_piece (guint index, void *pieces, G_GNUC_UNUSED GError **error)
{
  dye_png_pack ((DyePngPiece *) pieces + index);
  return TRUE;
}

static void
encoder_append_piece (Encoder *encoder, const DyePngPiece *piece)
{
  static const guint8 zlib_header[] = { 0x78, 0x9c };
  GByteArray *bytes = encoder->bytes;
  const guint start = dye_png_begin_chunk (bytes, encoder->sequence != NULL ? "fdAT" : "IDAT");

  if (encoder->sequence != NULL)
    dye_png_append_number (bytes, (*encoder->sequence)++);
  if (encoder->rows_done == 0)
    g_byte_array_append (bytes, zlib_header, sizeof zlib_header);
  g_byte_array_append (bytes, piece->packed->data, piece->packed->len);
  encoder->rows_done += piece->n_rows;
  encoder->adler =
      adler32_combine (encoder->adler, piece->adler, piece->n_rows * (piece->row_size + 1));
  if (piece->is_last)
    dye_png_append_number (bytes, encoder->adler);
  dye_png_end_chunk (bytes, start);
}

static void
encoder_add_batch (Encoder *encoder, const guint8 *rows)
{
  const int n_rows = encoder_rows_wanted (encoder);
  DyePngPiece pieces[MOST_PIECES];
  guint count = 0;

  for (int y = 0; y < n_rows; y += encoder->piece_rows)
    pieces[count++] = (DyePngPiece){
      .rows = rows + y * encoder->row_size,
      .n_rows = MIN (encoder->piece_rows, n_rows - y),
      .row_size = encoder->row_size,
      .pixel_size = encoder->pixel_size,
      .is_last = encoder->rows_done + y + encoder->piece_rows >= encoder->height,
    };
  dye_parallel_for (count, pack_piece, pieces, NULL);
  for (guint i = 0; i < count; i++)
    {
      encoder_append_piece (encoder, &pieces[i]);
      g_byte_array_unref (pieces[i].packed);
    }
}

static void
store_deep (guint8 *to, const float *from, gsize count)
{
  for (gsize i = 0; i < count; i++)
    {
      const guint value = from[i] > 0 ? (guint) (MIN (from[i], 1) * 65535 + 0.5F) : 0;

      to[2 * i] = value >> 8;
      to[2 * i + 1] = value & 255;
    }
}

static void
store_indices (guint8 *restrict to, const guint8 *from, gsize count, guint depth)
{
  if (depth == 8)
    {
      memcpy (to, from, count);
      return;
    }
  memset (to, 0, (count * depth + 7) / 8);
  for (gsize i = 0, bit = 0; i < count; i++, bit += depth)
    to[bit / 8] |= from[i] << (8 - depth - bit % 8);
}

/* Bits for each channel or index. A table that came from a PNG keeps its depth. */
static guint8
choose_depth (const DyePicture *picture)
{
  const DyeFileOrigin *origin = dye_document_file (picture->source);

  if (picture->pixels != NULL)
    return picture->format == DYE_FORMAT_DEEP ? 16 : 8;
  if (origin != NULL && dye_image_format_is_png (origin->format) && picture->source->table != NULL
      && picture->source->table->length == picture->table_length)
    return dye_png_find_chunk (origin->bytes, "IHDR").data[DYE_PNG_HEADER_DEPTH];
  return picture->table_length <= 16 ? 4 : 8;
}

/* RGBA, less what the source's file has not and the pixels do not need. */
static guint8
choose_color_type (const DyePicture *picture)
{
  const DyeFileOrigin *origin = dye_document_file (picture->source);

  if (picture->pixels == NULL)
    return PNG_COLOR_TYPE_PALETTE;
  if (!picture->keeps_mode || origin == NULL || !dye_image_format_is_png (origin->format))
    return PNG_COLOR_TYPE_RGBA;

  guint8 type =
      dye_png_find_chunk (origin->bytes, "IHDR").data[DYE_PNG_HEADER_TYPE] & PNG_COLOR_TYPE_RGBA;
  g_autofree DyeDeepColor *row = g_new (DyeDeepColor, picture->width);
  for (guint frame = 0; frame < dye_picture_count_frames (picture); frame++)
    {
      const DyeRect cell = dye_picture_cell (picture, frame);

      for (int y = cell.y; y < cell.y + cell.height; y++)
        {
          const gsize start =
              ((gsize) y * picture->width + cell.x) * dye_format_size (picture->format);

          dye_pixels_convert (row, DYE_FORMAT_DEEP, (const char *) picture->pixels + start,
                              picture->format, cell.width);
          for (const DyeDeepColor *pixel = row; pixel < row + cell.width; pixel++)
            type |= (pixel->r != pixel->g || pixel->g != pixel->b ? PNG_COLOR_MASK_COLOR : 0)
                    | (pixel->a < 1 ? PNG_COLOR_MASK_ALPHA : 0);
        }
    }
  return type;
}

/* Stores @count pixels of @picture from number @start, with the channels of @color_type. */
static void
store_pixels (guint8 *to, const DyePicture *picture, gsize start, gsize count, guint8 color_type)
{
  const gsize sample = picture->format == DYE_FORMAT_DEEP ? 2 : 1;
  const gsize color = color_type & PNG_COLOR_MASK_COLOR ? 3 * sample : sample;
  const gsize alpha = color_type & PNG_COLOR_MASK_ALPHA ? sample : 0;
  g_autofree guint8 *deep = sample > 1 ? g_malloc (4 * sample * count) : NULL;
  const guint8 *from = deep != NULL ? deep : (const guint8 *) picture->pixels + 4 * start;

  if (deep != NULL)
    store_deep (deep, (const float *) picture->pixels + 4 * start, 4 * count);
  if (color_type == PNG_COLOR_TYPE_RGBA)
    memcpy (to, from, 4 * sample * count);
  else
    for (; count > 0; count--, from += 4 * sample, to += color + alpha)
      {
        memcpy (to, from, color);
        memcpy (to + color, from + 3 * sample, alpha);
      }
}

GByteArray *
dye_png_start_picture (const DyePicture *picture)
{
  const DyeRect size = dye_picture_cell (picture, 0);
  GByteArray *bytes = dye_png_start_file (size.width, size.height, choose_depth (picture),
                                          choose_color_type (picture));

  if (picture->pixels == NULL)
    dye_png_append_table (bytes, picture->table, picture->table_length);
  dye_png_append_notes (bytes, picture->source, &size, FALSE);
  return bytes;
}

void
dye_png_append_cell (GByteArray *bytes, const DyePicture *picture, const DyeRect *cell,
                     guint32 *sequence)
{
  const guint8 *header = bytes->data + DYE_PNG_SIGNATURE_SIZE + 8;
  const guint depth = header[DYE_PNG_HEADER_DEPTH];
  const guint8 type = header[DYE_PNG_HEADER_TYPE];
  const guint channels =
      (type & PNG_COLOR_MASK_COLOR ? 3 : 1) + (type & PNG_COLOR_MASK_ALPHA ? 1 : 0);
  const guint pixel_size = picture->pixels != NULL ? channels * depth / 8 : 0;
  const gsize width = cell->width;
  const gsize row_size = pixel_size > 0 ? width * pixel_size : (width * depth + 7) / 8;
  Encoder encoder = encoder_start (bytes, row_size, pixel_size, cell->height);
  g_autofree guint8 *batch = g_malloc (encoder.batch_rows * row_size);

  g_assert (picture->pixels != NULL || picture->indices != NULL);
  encoder.sequence = sequence;
  while (encoder_rows_wanted (&encoder) > 0)
    {
      for (int y = 0; y < encoder_rows_wanted (&encoder); y++)
        {
          const gsize start = (gsize) (cell->y + encoder.rows_done + y) * picture->width + cell->x;
          guint8 *row = batch + y * row_size;

          if (picture->pixels == NULL)
            store_indices (row, picture->indices + start, width, depth);
          else
            store_pixels (row, picture, start, width, type);
        }
      encoder_add_batch (&encoder, batch);
    }
}

static void
append_ending (GByteArray *bytes, const DyeDocument *source, const DyeRect *size)
{
  dye_png_append_notes (bytes, source, size, TRUE);
  dye_png_append_chunk (bytes, "IEND", "", 0);
}

GBytes *
dye_png_finish_picture (GByteArray *bytes, const DyePicture *picture)
{
  const DyeRect size = dye_picture_cell (picture, 0);

  append_ending (bytes, picture->source, &size);
  return g_byte_array_free_to_bytes (bytes);
}

GBytes *
dye_png_write_picture (const DyePicture *picture, G_GNUC_UNUSED GError **error)
{
  const DyeRect whole = dye_picture_cell (picture, 0);
  GByteArray *bytes = dye_png_start_picture (picture);

  dye_png_append_cell (bytes, picture, &whole, NULL);
  return dye_png_finish_picture (bytes, picture);
}

GBytes *
dye_png_encode (const DyeImage *image)
{
  return dye_png_write_picture (
      &(DyePicture){ image->width, image->height, DYE_FORMAT_BYTES, image->pixels }, NULL);
}

static gboolean
sink_flush (PngSink *self, GError **error)
{
  Encoder *encoder = &self->encoder;

  encoder_add_batch (encoder, self->batch);
  self->rows_held = 0;
  if (encoder_rows_wanted (encoder) == 0)
    g_byte_array_append (encoder->bytes, self->ending->data, self->ending->len);
  if (!dye_file_write (self->file, encoder->bytes->data, encoder->bytes->len, error))
    return FALSE;
  g_byte_array_set_size (encoder->bytes, 0);
  return encoder_rows_wanted (encoder) > 0 || dye_file_close (self->file, error);
}

static gboolean
sink_write (DyeSink *sink, const void *rows, int n_rows, GError **error)
{
  PngSink *self = (PngSink *) sink;
  const Encoder *encoder = &self->encoder;
  const gsize size = encoder->row_size;

  g_assert (encoder->rows_done + self->rows_held + n_rows <= encoder->height);
  for (int y = 0; y < n_rows; y++)
    {
      guint8 *to = self->batch + self->rows_held++ * size;

      if (self->format == DYE_FORMAT_DEEP)
        store_deep (to, (const float *) rows + y * size / 2, size / 2);
      else
        memcpy (to, (const guint8 *) rows + y * size, size);
      if (self->rows_held == encoder_rows_wanted (encoder) && !sink_flush (self, error))
        return FALSE;
    }
  return TRUE;
}

static void
sink_free (DyeSink *sink)
{
  PngSink *self = (PngSink *) sink;

  dye_file_free (self->file);
  g_byte_array_unref (self->encoder.bytes);
  g_byte_array_unref (self->ending);
  g_free (self->batch);
  g_free (self);
}

DyeSink *
dye_png_sink_new (const DyeDocument *source, DyeOutputs *outputs, const char *path,
                  const DyeRect *size, DyeFormat format, GError **error)
{
  if (!dye_check_size (size->width, size->height, error))
    {
      dye_error_locate (error, path);
      return NULL;
    }

  DyeFile *file = dye_outputs_open (outputs, path, error);
  if (file == NULL)
    return NULL;

  const guint depth = format == DYE_FORMAT_DEEP ? 16 : 8;
  const Encoder encoder =
      encoder_start (dye_png_start_file (size->width, size->height, depth, PNG_COLOR_TYPE_RGBA),
                     (gsize) size->width * depth / 2, depth / 2, size->height);
  PngSink *self = g_new (PngSink, 1);
  *self = (PngSink){ .sink = { sink_write, sink_free },
                     .file = file,
                     .format = format,
                     .encoder = encoder,
                     .batch = g_malloc (encoder.batch_rows * encoder.row_size),
                     .ending = g_byte_array_new () };
  dye_png_append_notes (encoder.bytes, source, size, FALSE);
  append_ending (self->ending, source, size);
  return &self->sink;
}

gboolean
dye_png_write (DyeOutputs *outputs, const char *path, const DyeImage *image, GError **error)
{
  const DyeRect size = dye_image_rect (image);
  g_autoptr (DyeSink) sink = dye_png_sink_new (NULL, outputs, path, &size, DYE_FORMAT_BYTES, error);

  return sink != NULL && dye_sink_write (sink, image->pixels, image->height, error);
}

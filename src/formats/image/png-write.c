#include "base/parallel.h"
#include "formats/image/png-private.h"

#include <libdeflate.h>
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
} Encoder;

struct DyeIndexedPng
{
  GByteArray *head; /* before the palette */
  GByteArray *tail; /* after it */
  guint n_colors;
};

typedef struct
{
  DyeSink sink;
  DyeFile *file;
  DyeFormat format;
  Encoder encoder;
  guint8 *batch;
  int rows_held;
} PngSink;

static void
append_number (GByteArray *bytes, guint32 number)
{
  guint8 big_endian[4];

  png_save_uint_32 (big_endian, number);
  g_byte_array_append (bytes, big_endian, sizeof big_endian);
}

/* Returns the position to give to end_chunk. */
static guint
begin_chunk (GByteArray *bytes, const char *type)
{
  append_number (bytes, 0);
  return g_byte_array_append (bytes, (const guint8 *) type, 4)->len;
}

static void
end_chunk (GByteArray *bytes, guint start)
{
  const guint size = bytes->len - start;

  png_save_uint_32 (bytes->data + start - 8, size);
  append_number (bytes, libdeflate_crc32 (0, bytes->data + start - 4, size + 4));
}

static GByteArray *
head_new (int width, int height, guint8 depth, guint8 color_type)
{
  GByteArray *bytes = g_byte_array_new ();

  g_byte_array_append (bytes, (const guint8 *) "\x89PNG\r\n\x1a\n", 8);

  const guint start = begin_chunk (bytes, "IHDR");
  append_number (bytes, width);
  append_number (bytes, height);
  g_byte_array_append (bytes, (guint8[]){ depth, color_type, 0, 0, PNG_INTERLACE_NONE }, 5);
  end_chunk (bytes, start);
  return bytes;
}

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

static Encoder
encoder_start_rgba (int width, int height, guint8 depth)
{
  const guint pixel_size = 4 * depth / 8;

  return encoder_start (head_new (width, height, depth, PNG_COLOR_TYPE_RGBA),
                        (gsize) width * pixel_size, pixel_size, height);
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
  const guint start = begin_chunk (bytes, "IDAT");

  if (encoder->rows_done == 0)
    g_byte_array_append (bytes, zlib_header, sizeof zlib_header);
  g_byte_array_append (bytes, piece->packed->data, piece->packed->len);
  encoder->rows_done += piece->n_rows;
  encoder->adler =
      adler32_combine (encoder->adler, piece->adler, piece->n_rows * (piece->row_size + 1));
  if (piece->is_last)
    append_number (bytes, encoder->adler);
  end_chunk (bytes, start);
  if (piece->is_last)
    end_chunk (bytes, begin_chunk (bytes, "IEND"));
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

/* Returns the encoder's bytes. */
static GByteArray *
encode_all (Encoder encoder, const void *rows)
{
  while (encoder_rows_wanted (&encoder) > 0)
    encoder_add_batch (&encoder, (const guint8 *) rows + encoder.rows_done * encoder.row_size);
  return encoder.bytes;
}

GBytes *
dye_png_encode (const DyeImage *image)
{
  return g_byte_array_free_to_bytes (
      encode_all (encoder_start_rgba (image->width, image->height, 8), image->pixels));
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

static gboolean
sink_flush (PngSink *self, GError **error)
{
  Encoder *encoder = &self->encoder;

  encoder_add_batch (encoder, self->batch);
  self->rows_held = 0;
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
  g_free (self->batch);
  g_free (self);
}

DyeSink *
dye_png_sink_new (DyeOutputs *outputs, const char *path, int width, int height, DyeFormat format,
                  GError **error)
{
  if (!dye_check_size (width, height, error))
    {
      g_prefix_error (error, "%s: ", path);
      return NULL;
    }

  DyeFile *file = dye_outputs_open (outputs, path, error);
  if (file == NULL)
    return NULL;

  const Encoder encoder = encoder_start_rgba (width, height, format == DYE_FORMAT_DEEP ? 16 : 8);
  PngSink *self = g_new (PngSink, 1);
  *self = (PngSink){ .sink = { sink_write, sink_free },
                     .file = file,
                     .format = format,
                     .encoder = encoder,
                     .batch = g_malloc (encoder.batch_rows * encoder.row_size) };
  return &self->sink;
}

gboolean
dye_png_write (DyeOutputs *outputs, const char *path, const DyeImage *image, GError **error)
{
  g_autoptr (DyeSink) sink =
      dye_png_sink_new (outputs, path, image->width, image->height, DYE_FORMAT_BYTES, error);

  return sink != NULL && dye_sink_write (sink, image->pixels, image->height, error);
}

/* Two indices to a byte. */
static guint8 *
pair_indices (const guint8 *indices, int width, int height)
{
  guint8 *pairs = g_malloc ((gsize) height * ((width + 1) / 2));
  guint8 *to = pairs;

  for (int y = 0; y < height; y++, indices += width)
    {
      for (gsize i = 0; i < (gsize) width / 2; i++)
        *to++ = indices[2 * i] << 4 | indices[2 * i + 1];
      if (width % 2 != 0)
        *to++ = indices[width - 1] << 4;
    }
  return pairs;
}

DyeIndexedPng *
dye_indexed_png_new (const guint8 *indices, int width, int height, guint n_colors)
{
  DyeIndexedPng *png = g_new (DyeIndexedPng, 1);
  g_autofree guint8 *pairs = n_colors <= 16 ? pair_indices (indices, width, height) : NULL;
  const guint8 depth = pairs != NULL ? 4 : 8;
  const Encoder encoder = encoder_start (g_byte_array_new (), (width * depth + 7) / 8, 0, height);

  png->head = head_new (width, height, depth, PNG_COLOR_TYPE_PALETTE);
  png->tail = encode_all (encoder, pairs != NULL ? pairs : indices);
  png->n_colors = n_colors;
  return png;
}

void
dye_indexed_png_free (DyeIndexedPng *png)
{
  g_byte_array_unref (png->head);
  g_byte_array_unref (png->tail);
  g_free (png);
}

static void
append_palette (GByteArray *bytes, const DyeColor *palette, guint n_colors)
{
  guint8 colors[3 * PNG_MAX_PALETTE_LENGTH];
  guint8 alphas[PNG_MAX_PALETTE_LENGTH];
  guint n_alphas = 0;

  for (guint i = 0; i < n_colors; i++)
    {
      memcpy (colors + 3 * i, &palette[i], 3);
      alphas[i] = palette[i].a;
      if (palette[i].a < 255)
        n_alphas = i + 1;
    }

  guint start = begin_chunk (bytes, "PLTE");
  end_chunk (g_byte_array_append (bytes, colors, 3 * n_colors), start);
  if (n_alphas == 0)
    return;
  start = begin_chunk (bytes, "tRNS");
  end_chunk (g_byte_array_append (bytes, alphas, n_alphas), start);
}

gboolean
dye_indexed_png_write (const DyeIndexedPng *png, const DyeColor *palette, DyeOutputs *outputs,
                       const char *path, GError **error)
{
  g_autoptr (GByteArray) bytes = g_byte_array_new ();

  g_byte_array_append (bytes, png->head->data, png->head->len);
  append_palette (bytes, palette, png->n_colors);
  g_byte_array_append (bytes, png->tail->data, png->tail->len);
  return dye_outputs_write (outputs, path, bytes->data, bytes->len, error);
}

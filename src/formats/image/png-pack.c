/* Filtering and compressing rows. */
#include "formats/image/deflate.h"
#include "formats/image/png-private.h"

#include <zlib.h>

#define SAMPLE_SIZE ((gsize) 24 << 10)

/* Flat art repays a thorough search for repeats, and is quick to search. Painted art is neither:
 * level 4 takes half as long again, for a file that is 5% smaller. */
#define THOROUGH_LEVEL 6
#define QUICK_LEVEL 1
#define FLAT_RATIO 12

/* Bits of zlib's data_type. */
#define UNUSED_BITS 7
#define AT_BLOCK_END 128

typedef struct
{
  guint8 filter;
  int level;
} Method;

static void
subtract (guint8 *restrict to, const guint8 *from, const guint8 *other, gsize size)
{
  for (gsize i = 0; i < size; i++)
    to[i] = from[i] - other[i];
}

static void
subtract_average (guint8 *restrict to, const guint8 *from, const guint8 *left, const guint8 *above,
                  gsize size)
{
  for (gsize i = 0; i < size; i++)
    to[i] = from[i] - ((left[i] + above[i]) >> 1);
}

/* Returns the size written. */
static gsize
filter_rows (guint8 *to, const DyePngPiece *piece, int first, int n_rows, guint8 filter)
{
  const gsize size = piece->row_size;
  const gsize step = piece->pixel_size;

  for (int y = first; y < first + n_rows; y++, to += size)
    {
      const guint8 *row = piece->rows + y * size;

      /* The row above the first belongs to another piece. */
      const guint8 used = filter >= PNG_FILTER_VALUE_UP && y == 0 ? PNG_FILTER_VALUE_SUB : filter;

      *to++ = used;
      if (used == PNG_FILTER_VALUE_NONE)
        memcpy (to, row, size);
      else if (used == PNG_FILTER_VALUE_UP)
        subtract (to, row, row - size, size);
      else if (used == PNG_FILTER_VALUE_AVG)
        {
          static const guint8 margin[8];

          subtract_average (to, row, margin, row - size, step);
          subtract_average (to + step, row + step, row, row + step - size, size - step);
        }
      else
        {
          memcpy (to, row, step);
          subtract (to + step, row + step, row, size - step);
        }
    }
  return n_rows * (size + 1);
}

static void
deflate_into (GByteArray *packed, DyeCompressor *compressor, const guint8 *data, gsize size)
{
  g_byte_array_set_size (packed, libdeflate_deflate_compress_bound (compressor, size));
  g_byte_array_set_size (
      packed, libdeflate_deflate_compress (compressor, data, size, packed->data, packed->len));
}

/* Tries each filter on a few rows from the middle. Guessing from the size of the differences, as
 * libpng does, makes pixel art half as large again. */
static Method
choose_method (const DyePngPiece *piece, guint8 *scratch)
{
  Method best = { PNG_FILTER_VALUE_NONE, THOROUGH_LEVEL };

  if (piece->pixel_size == 0)
    return best;

  g_autoptr (DyeCompressor) compressor = dye_compressor_new (QUICK_LEVEL);
  g_autoptr (GByteArray) packed = g_byte_array_new ();
  const int n_rows = MIN (piece->n_rows, (int) (SAMPLE_SIZE / piece->row_size) + 1);
  gsize to_beat = 0;

  for (guint8 filter = PNG_FILTER_VALUE_NONE; filter <= PNG_FILTER_VALUE_AVG; filter++)
    {
      const gsize size = filter_rows (scratch, piece, (piece->n_rows - n_rows) / 2, n_rows, filter);

      deflate_into (packed, compressor, scratch, size);

      /* A sample misses the repeats between rows, which favour unfiltered art. */
      if (filter == PNG_FILTER_VALUE_NONE)
        to_beat = packed->len * 4 / 5;
      else if (packed->len < to_beat)
        {
          to_beat = packed->len;
          best = (Method){ filter, to_beat * FLAT_RATIO < size ? THOROUGH_LEVEL : QUICK_LEVEL };
        }
      if (filter == PNG_FILTER_VALUE_NONE && to_beat * FLAT_RATIO * 4 < size)
        break;
    }
  return best;
}

static void *
allocate_for_zlib (G_GNUC_UNUSED void *data, guint count, guint size)
{
  return g_malloc_n (count, size);
}

static void
free_for_zlib (G_GNUC_UNUSED void *data, void *memory)
{
  g_free (memory);
}

/* libdeflate only writes whole streams. To let another follow, the last block's "final" bit is
 * cleared and an empty stored block pads it to a byte. zlib finds where blocks begin and end. */
static void
leave_stream_open (GByteArray *packed, guint8 *scratch, gsize size)
{
  z_stream stream = { .next_in = packed->data,
                      .avail_in = packed->len,
                      .next_out = scratch,
                      .avail_out = size,
                      .zalloc = allocate_for_zlib,
                      .zfree = free_for_zlib };
  gsize bit = 0;
  gboolean is_final = FALSE;

  inflateInit2 (&stream, -MAX_WBITS);
  while (!is_final)
    {
      const gsize start = bit;

      is_final = packed->data[start / 8] >> start % 8 & 1;
      if (inflate (&stream, Z_BLOCK) != Z_OK || !(stream.data_type & AT_BLOCK_END))
        g_error ("zlib cannot read what libdeflate wrote");
      bit = stream.total_in * 8 - (stream.data_type & UNUSED_BITS);
      packed->data[start / 8] &= ~(1 << start % 8);
    }
  inflateEnd (&stream);

  /* The stored block starts with three zero bits, for which the last byte's padding may do. */
  static const guint8 empty_block[] = { 0, 0, 0, 0xff, 0xff };
  const gboolean fits = packed->len * 8 - bit >= 3;
  g_byte_array_append (packed, empty_block + fits, sizeof empty_block - fits);
}

void
dye_png_pack (DyePngPiece *piece)
{
  g_autofree guint8 *filtered = g_malloc (piece->n_rows * (piece->row_size + 1));
  const Method method = choose_method (piece, filtered);
  const gsize size = filter_rows (filtered, piece, 0, piece->n_rows, method.filter);
  g_autoptr (DyeCompressor) compressor = dye_compressor_new (method.level);

  piece->adler = libdeflate_adler32 (1, filtered, size);
  piece->packed = g_byte_array_new ();
  deflate_into (piece->packed, compressor, filtered, size);
  if (!piece->is_last)
    leave_stream_open (piece->packed, filtered, size);
}

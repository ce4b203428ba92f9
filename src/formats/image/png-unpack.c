/* Inflating and unfiltering rows. */
#include "formats/image/png-private.h"

#include <libdeflate.h>
#include <stdlib.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

/* Zeros around a row: filters look one pixel to the left, and vectors reach past its end. */
#define MARGIN 16

typedef struct
{
  int width;
  guint depth;
  guint step; /* bytes from one pixel to the next; 1 for palette indices */
  gsize size;
  DyeColor palette[PNG_MAX_PALETTE_LENGTH];
} RowFormat;

static int
paeth (int left, int above, int corner)
{
  const int to_left = abs (above - corner);
  const int to_above = abs (left - corner);
  const int to_corner = abs (left + above - 2 * corner);

  if (to_left <= to_above && to_left <= to_corner)
    return left;
  return to_above <= to_corner ? above : corner;
}

/* The filters that depend on the pixel to the left. */
static void
undo_by_bytes (guint8 filter, guint8 *row, const guint8 *from, const guint8 *above,
               const RowFormat *format)
{
  const guint8 *left = row - format->step;
  const guint8 *corner = above - format->step;

  for (gsize i = 0; i < format->size; i++)
    if (filter == PNG_FILTER_VALUE_SUB)
      row[i] = from[i] + left[i];
    else if (filter == PNG_FILTER_VALUE_AVG)
      row[i] = from[i] + (left[i] + above[i]) / 2;
    else
      row[i] = from[i] + paeth (left[i], above[i], corner[i]);
}

#ifdef __SSE2__

static inline __m128i
widen (const guint8 *pixel)
{
  return _mm_unpacklo_epi8 (_mm_loadu_si32 (pixel), _mm_setzero_si128 ());
}

static inline __m128i
choose (__m128i condition, __m128i yes, __m128i no)
{
  return _mm_or_si128 (_mm_and_si128 (condition, yes), _mm_andnot_si128 (condition, no));
}

/* The same choice as paeth, put so that few steps wait for the pixel to the left. */
static inline __m128i
paeth_lanes (__m128i left, __m128i above, __m128i corner)
{
  const __m128i pivot = _mm_sub_epi16 (
      _mm_sub_epi16 (_mm_add_epi16 (corner, _mm_add_epi16 (corner, corner)), above), left);
  const __m128i low = _mm_min_epi16 (left, above);
  const __m128i high = _mm_max_epi16 (left, above);

  return choose (_mm_cmpgt_epi16 (pivot, low), choose (_mm_cmpgt_epi16 (high, pivot), corner, low),
                 high);
}

/* With three bytes a pixel, the fourth lane is rubbish that the next pixel overwrites. */
static inline void
undo_lanes (guint8 filter, guint8 *row, const guint8 *from, const guint8 *above, gsize size,
            gsize step)
{
  __m128i left = _mm_setzero_si128 ();
  __m128i corner = left;

  for (gsize i = 0; i < size; i += step)
    {
      const __m128i up = widen (above + i);

      if (filter == PNG_FILTER_VALUE_AVG)
        left = _mm_srli_epi16 (_mm_add_epi16 (left, up), 1);
      else if (filter == PNG_FILTER_VALUE_PAETH)
        left = paeth_lanes (left, up, corner);
      left = _mm_add_epi8 (left, widen (from + i));
      corner = up;
      _mm_storeu_si32 (row + i, _mm_packus_epi16 (left, left));
    }
}

static void
undo_by_pixels (guint8 filter, guint8 *row, const guint8 *from, const guint8 *above,
                const RowFormat *format)
{
  /* Each constant gives a loop of its own. */
  if (filter == PNG_FILTER_VALUE_SUB)
    undo_lanes (PNG_FILTER_VALUE_SUB, row, from, above, format->size, format->step);
  else if (filter == PNG_FILTER_VALUE_AVG)
    undo_lanes (PNG_FILTER_VALUE_AVG, row, from, above, format->size, format->step);
  else
    undo_lanes (PNG_FILTER_VALUE_PAETH, row, from, above, format->size, format->step);
}

#else

#define undo_by_pixels undo_by_bytes

#endif

static void
undo_filter (guint8 filter, guint8 *restrict row, const guint8 *from, const guint8 *above,
             const RowFormat *format)
{
  const gsize size = format->size;

  if (filter == PNG_FILTER_VALUE_NONE)
    memcpy (row, from, size);
  else if (filter == PNG_FILTER_VALUE_UP)
    for (gsize i = 0; i < size; i++)
      row[i] = from[i] + above[i];
  else if (format->step > 1)
    undo_by_pixels (filter, row, from, above, format);
  else
    undo_by_bytes (filter, row, from, above, format);
}

static void
expand_row (DyeColor *restrict pixels, const guint8 *row, const RowFormat *format)
{
  const gsize width = format->width;
  const guint depth = format->depth;
  const guint32 opaque = dye_color_bits ((DyeColor){ .a = 255 });

  if (format->step == 4)
    memcpy (pixels, row, format->size);
  else if (format->step == 3)
    for (gsize x = 0; x < width; x++)
      {
        guint32 bits;

        memcpy (&bits, row + 3 * x, sizeof bits);
        bits |= opaque;
        memcpy (pixels + x, &bits, sizeof bits);
      }
  else if (depth == 8)
    for (gsize x = 0; x < width; x++)
      pixels[x] = format->palette[row[x]];
  else
    for (gsize x = 0, bit = 0; x < width; x++, bit += depth)
      pixels[x] = format->palette[(guint8) (row[bit / 8] << bit % 8) >> (8 - depth)];
}

static void
read_palette (png_structp png, png_infop info, DyeColor *palette)
{
  png_colorp colors = NULL;
  png_bytep alphas = NULL;
  int n_colors = 0;
  int n_alphas = 0;

  png_get_PLTE (png, info, &colors, &n_colors);
  png_get_tRNS (png, info, &alphas, &n_alphas, NULL);
  for (int i = 0; i < PNG_MAX_PALETTE_LENGTH; i++)
    {
      const png_color color = i < n_colors ? colors[i] : (png_color){ 0 };

      palette[i] = (DyeColor){ color.red, color.green, color.blue, i < n_alphas ? alphas[i] : 255 };
    }
}

static gboolean
read_format (png_structp png, png_infop info, RowFormat *format)
{
  const int type = png_get_color_type (png, info);

  format->width = (int) png_get_image_width (png, info);
  format->depth = png_get_bit_depth (png, info);
  format->step = png_get_channels (png, info);
  format->size = png_get_rowbytes (png, info);
  if (format->depth > 8 || png_get_interlace_type (png, info) != PNG_INTERLACE_NONE)
    return FALSE;
  if (type == PNG_COLOR_TYPE_PALETTE)
    read_palette (png, info, format->palette);
  return type == PNG_COLOR_TYPE_PALETTE || type == PNG_COLOR_TYPE_RGBA
         || (type == PNG_COLOR_TYPE_RGB && !png_get_valid (png, info, PNG_INFO_tRNS));
}

static gboolean
inflate_exactly (const GByteArray *stream, guint8 *to, gsize size)
{
  struct libdeflate_decompressor *decompressor = libdeflate_alloc_decompressor ();
  const gboolean done =
      decompressor != NULL
      && libdeflate_zlib_decompress (decompressor, stream->data, stream->len, to, size, NULL)
             == LIBDEFLATE_SUCCESS;

  libdeflate_free_decompressor (decompressor);
  return done;
}

gboolean
dye_png_unpack (png_structp png, png_infop info, const GByteArray *stream, DyeImage *image)
{
  RowFormat format;

  if (!read_format (png, info, &format))
    return FALSE;

  /* The filtered rows go to the end of the picture's own memory, which each finished row reaches
   * only after they have been used. */
  const gsize room = image->height * (image->width * sizeof (DyeColor) + 1);
  const gsize size = image->height * (format.size + 1);
  guint8 *memory = g_try_realloc (image->pixels, room + MARGIN);
  if (memory == NULL)
    return FALSE;
  image->pixels = (DyeColor *) memory;
  if (!inflate_exactly (stream, memory + room - size, size))
    return FALSE;

  const gsize stride = format.size + 2 * MARGIN;
  g_autofree guint8 *two_rows = g_malloc0 (2 * stride);
  const guint8 *from = memory + room - size;
  for (int y = 0; y < image->height; y++, from += format.size + 1)
    {
      guint8 *row = two_rows + MARGIN + y % 2 * stride;

      if (from[0] >= PNG_FILTER_VALUE_LAST)
        return FALSE;
      undo_filter (from[0], row, from + 1, two_rows + MARGIN + (y + 1) % 2 * stride, &format);
      expand_row (dye_image_row (image, y), row, &format);
    }
  return TRUE;
}

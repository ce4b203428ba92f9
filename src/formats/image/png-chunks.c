/* The chunks of a PNG file: finding, checking, copying and making them. */
#include "formats/image/png-private.h"

#include <libdeflate.h>

static const guint8 signature[DYE_PNG_SIGNATURE_SIZE] = { 0x89, 'P',  'N',  'G',
                                                          '\r', '\n', 0x1a, '\n' };

gboolean
dye_png_has_signature (const void *data, gsize size)
{
  return size >= sizeof signature && memcmp (data, signature, sizeof signature) == 0;
}

gboolean
dye_png_next_chunk (GBytes *file, DyePngChunk *chunk)
{
  gsize size;
  const guint8 *start = g_bytes_get_data (file, &size);
  const guint8 *at = chunk->data != NULL ? chunk->data + chunk->size + 4 : start + sizeof signature;
  const gsize left = size - (at - start);

  if (left < DYE_PNG_CHUNK_FRAME || png_get_uint_32 (at) > left - DYE_PNG_CHUNK_FRAME)
    return FALSE;
  *chunk = (DyePngChunk){ (const char *) at + 4, at + 8, png_get_uint_32 (at) };
  return !dye_png_chunk_is (chunk, "IEND");
}

DyePngChunk
dye_png_find_chunk (GBytes *file, const char *type)
{
  for (DyePngChunk chunk = { NULL }; dye_png_next_chunk (file, &chunk);)
    if (dye_png_chunk_is (&chunk, type))
      return chunk;
  return (DyePngChunk){ NULL };
}

static gboolean
has_right_sum (const DyePngChunk *chunk)
{
  return libdeflate_crc32 (0, chunk->type, chunk->size + 4)
         == png_get_uint_32 (chunk->data + chunk->size);
}

/* The case of its letters says that a chunk is optional, and stays true when the pixels change. */
static gboolean
is_safe_to_copy (const DyePngChunk *chunk)
{
  return g_ascii_islower (chunk->type[0]) && g_ascii_islower (chunk->type[3]);
}

/* These say nothing about the pixels, and may be as broken as the tools that edit them leave them.
 */
static gboolean
may_be_broken (const DyePngChunk *chunk)
{
  return is_safe_to_copy (chunk) || dye_png_chunk_is (chunk, "tIME")
         || dye_png_chunk_is (chunk, "bKGD");
}

gboolean
dye_png_check_chunks (GBytes *file, GError **error)
{
  DyePngChunk chunk = { NULL };

  /* libpng would drop a damaged tRNS without a word. */
  while (dye_png_next_chunk (file, &chunk))
    if (!may_be_broken (&chunk) && !has_right_sum (&chunk))
      return dye_fail_damaged ("PNG", _ ("a checksum is wrong"), error);
  if (chunk.type == NULL || !dye_png_chunk_is (&chunk, "IEND"))
    return dye_fail_cut_short ("PNG", error);
  return dye_png_find_chunk (file, "IHDR").size == DYE_PNG_HEADER_SIZE
         || dye_fail_damaged ("PNG", "IHDR", error);
}

guint
dye_png_read_table (GBytes *file, DyeColor *table)
{
  const DyePngChunk header = dye_png_find_chunk (file, "IHDR");

  if (header.data == NULL || header.data[DYE_PNG_HEADER_TYPE] != PNG_COLOR_TYPE_PALETTE)
    return 0;

  const DyePngChunk colors = dye_png_find_chunk (file, "PLTE");
  const DyePngChunk alphas = dye_png_find_chunk (file, "tRNS");
  const guint length = MIN (colors.size / 3, 1U << MIN (header.data[DYE_PNG_HEADER_DEPTH], 8));
  for (gsize i = 0; i < length; i++)
    table[i] = (DyeColor){ colors.data[3 * i], colors.data[3 * i + 1], colors.data[3 * i + 2],
                           i < alphas.size ? alphas.data[i] : 255 };
  return length;
}

void
dye_png_append_number (GByteArray *bytes, guint32 number)
{
  guint8 big_endian[4];

  png_save_uint_32 (big_endian, number);
  g_byte_array_append (bytes, big_endian, sizeof big_endian);
}

guint
dye_png_begin_chunk (GByteArray *bytes, const char *type)
{
  dye_png_append_number (bytes, 0);
  return g_byte_array_append (bytes, (const guint8 *) type, 4)->len;
}

void
dye_png_end_chunk (GByteArray *bytes, guint start)
{
  const guint size = bytes->len - start;

  png_save_uint_32 (bytes->data + start - 8, size);
  dye_png_append_number (bytes, libdeflate_crc32 (0, bytes->data + start - 4, size + 4));
}

void
dye_png_append_chunk (GByteArray *bytes, const char *type, const void *data, gsize size)
{
  const guint start = dye_png_begin_chunk (bytes, type);

  dye_png_end_chunk (g_byte_array_append (bytes, data, size), start);
}

void
dye_png_copy_chunk (GByteArray *bytes, const DyePngChunk *chunk)
{
  g_byte_array_append (bytes, chunk->data - 8, chunk->size + DYE_PNG_CHUNK_FRAME);
}

GByteArray *
dye_png_start_file (int width, int height, guint8 depth, guint8 color_type)
{
  GByteArray *bytes = g_byte_array_append (g_byte_array_new (), signature, sizeof signature);
  const guint start = dye_png_begin_chunk (bytes, "IHDR");

  dye_png_append_number (bytes, width);
  dye_png_append_number (bytes, height);
  g_byte_array_append (bytes, (guint8[]){ depth, color_type, 0, 0, PNG_INTERLACE_NONE }, 5);
  dye_png_end_chunk (bytes, start);
  return bytes;
}

void
dye_png_append_table (GByteArray *bytes, const DyeColor *table, guint length)
{
  guint8 colors[3 * DYE_MAX_ENTRIES] = { 0 };
  guint8 alphas[DYE_MAX_ENTRIES];
  guint n_alphas = 0;

  for (gsize i = 0; i < length; i++)
    {
      memcpy (colors + 3 * i, &table[i], 3);
      alphas[i] = table[i].a;
      if (table[i].a < 255)
        n_alphas = i + 1;
    }
  dye_png_append_chunk (bytes, "PLTE", colors, (gsize) 3 * length);
  if (n_alphas > 0)
    dye_png_append_chunk (bytes, "tRNS", alphas, n_alphas);
}

void
dye_png_append_notes (GByteArray *bytes, const DyeDocument *source, const DyeRect *size,
                      gboolean after_pixels)
{
  const DyeFileOrigin *origin = dye_document_file (source);
  gboolean is_after = FALSE;

  if (origin == NULL || !dye_image_format_is_png (origin->format))
    return;

  const guint8 *header = dye_png_find_chunk (origin->bytes, "IHDR").data;
  if (header == NULL || (int) png_get_uint_32 (header) != size->width
      || (int) png_get_uint_32 (header + 4) != size->height)
    return;

  for (DyePngChunk chunk = { NULL }; dye_png_next_chunk (origin->bytes, &chunk);)
    if (dye_png_chunk_is (&chunk, "IDAT"))
      is_after = TRUE;
    else if (is_after == after_pixels && is_safe_to_copy (&chunk) && has_right_sum (&chunk))
      dye_png_copy_chunk (bytes, &chunk);
}

/* The chunks that lay out and hold the indices. */
static gboolean
holds_indices (const DyePngChunk *chunk)
{
  static const char types[][5] = { "IHDR", "IDAT", "acTL", "fcTL", "fdAT" };

  for (guint i = 0; i < G_N_ELEMENTS (types); i++)
    if (dye_png_chunk_is (chunk, types[i]))
      return TRUE;
  return FALSE;
}

GBytes *
dye_png_paint_tables (GBytes *file, DyeTablePainter paint, void *data)
{
  DyeColor before[DYE_MAX_ENTRIES];
  const guint length = dye_png_read_table (file, before);
  g_autofree DyeColor *table = g_memdup2 (before, length * sizeof *table);

  paint (data, table, length);

  /* In an animation, a pixel that is no longer opaque could show the frame before it. */
  const gboolean is_animated = dye_png_find_chunk (file, "acTL").data != NULL;
  for (guint i = 0; is_animated && i < length; i++)
    if (table[i].a != before[i].a)
      return NULL;

  GByteArray *bytes = g_byte_array_sized_new (g_bytes_get_size (file) + 2 * DYE_MAX_ENTRIES);
  g_byte_array_append (bytes, signature, sizeof signature);
  for (DyePngChunk chunk = { NULL }; dye_png_next_chunk (file, &chunk);)
    if (dye_png_chunk_is (&chunk, "PLTE"))
      dye_png_append_table (bytes, table, length);
    else if (holds_indices (&chunk) || (is_safe_to_copy (&chunk) && has_right_sum (&chunk)))
      dye_png_copy_chunk (bytes, &chunk);
  dye_png_append_chunk (bytes, "IEND", "", 0);
  return g_byte_array_free_to_bytes (bytes);
}

/* What the files for PNG and APNG share. */
#pragma once

#include "formats/image/format.h"
#include "formats/image/png-file.h"

#include <png.h>

#define DYE_PNG_SIGNATURE_SIZE 8

/* A chunk's length, type and checksum. */
#define DYE_PNG_CHUNK_FRAME 12

/* Places in the data of IHDR. */
#define DYE_PNG_HEADER_DEPTH 8
#define DYE_PNG_HEADER_TYPE 9
#define DYE_PNG_HEADER_SIZE 13

typedef struct
{
  const char *type; /* four letters, which no NUL ends */
  const guint8 *data;
  gsize size;
} DyePngChunk;

static inline gboolean
dye_image_format_is_png (const DyeImageFormat *format)
{
  return format == &dye_image_png || format == &dye_image_apng;
}

/* Steps @chunk, which starts as all zeros, through the whole chunks of @file up to its IEND. */
gboolean dye_png_next_chunk (GBytes *file, DyePngChunk *chunk);

/* The first chunk of @type, or one whose data is NULL. */
DyePngChunk dye_png_find_chunk (GBytes *file, const char *type);

static inline gboolean
dye_png_chunk_is (const DyePngChunk *chunk, const char *type)
{
  return memcmp (chunk->type, type, 4) == 0;
}

/* Checks that @file is whole, and the sums of the chunks that its pixels depend on. */
gboolean dye_png_check_chunks (GBytes *file, GError **error);

/* The file's table with its alphas, into room for DYE_MAX_ENTRIES. Returns its length, which is 0
 * when the picture is not indexed. */
guint dye_png_read_table (GBytes *file, DyeColor *table);

/* A file that has its signature and its IHDR so far. */
GByteArray *dye_png_start_file (int width, int height, guint8 depth, guint8 color_type);

/* What is appended between these two calls is the chunk's data. */
guint dye_png_begin_chunk (GByteArray *bytes, const char *type);
void dye_png_end_chunk (GByteArray *bytes, guint start);

void dye_png_append_number (GByteArray *bytes, guint32 number);
void dye_png_append_chunk (GByteArray *bytes, const char *type, const void *data, gsize size);
void dye_png_copy_chunk (GByteArray *bytes, const DyePngChunk *chunk);
void dye_png_append_table (GByteArray *bytes, const DyeColor *table, guint length);

/* Appends the chunks that are safe to copy, such as offsets and text, from before the pixels of
 * @source's file or from after them. They describe a picture of one size, and go to no other. */
void dye_png_append_notes (GByteArray *bytes, const DyeDocument *source, const DyeRect *size,
                           gboolean after_pixels);

GBytes *dye_png_paint_tables (GBytes *file, DyeTablePainter paint, void *data);

/* Decodes a file whose chunks have been checked. @indices gets a new byte for each pixel, or NULL
 * when the picture is not indexed. @profile may be NULL. */
DyeImage *dye_png_unpack (GBytes *file, guint8 **indices, char **profile, GError **error);

/* The start of a file for the frames of @picture: all that comes before their pixels. */
GByteArray *dye_png_start_picture (const DyePicture *picture);

/* Appends the pixels of @cell to such a file: as IDAT chunks, or with a @sequence as fdAT chunks
 * that it counts.
 */
void dye_png_append_cell (GByteArray *bytes, const DyePicture *picture, const DyeRect *cell,
                          guint32 *sequence);

/* Ends the file, and frees @bytes. */
GBytes *dye_png_finish_picture (GByteArray *bytes, const DyePicture *picture);

GBytes *dye_png_write_picture (const DyePicture *picture, GError **error);

/* The name of a colour profile or gamma other than sRGB, or NULL. */
char *dye_png_describe_profile (png_structp png, png_infop info);

/* Some rows of a picture, compressed on their own so that threads can share the picture. */
typedef struct
{
  const guint8 *rows;
  int n_rows;
  gsize row_size;
  guint pixel_size; /* in bytes; 0 for palette indices, which no filter helps */
  gboolean is_last;

  GByteArray *packed; /* deflate blocks that end on a byte */
  guint32 adler;      /* of the bytes that they hold */
} DyePngPiece;

/* Sets packed and adler. */
void dye_png_pack (DyePngPiece *piece);

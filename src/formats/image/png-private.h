/* What the files of this folder share. */
#pragma once

#include "formats/image/png-file.h"

#include <png.h>

/* A chunk's length, type and checksum. */
#define DYE_PNG_CHUNK_FRAME 12

/* The name of a colour profile or gamma other than sRGB, or NULL. */
char *dye_png_describe_profile (png_structp png, png_infop info);

/* Decodes the common kinds of PNG several times faster than libpng, which has read the header.
 * @stream is all the IDAT data. FALSE, for other kinds or anything amiss, leaves it to libpng. */
gboolean dye_png_unpack (png_structp png, png_infop info, const GByteArray *stream,
                         DyeImage *image);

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

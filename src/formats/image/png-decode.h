/* libpng, fed from memory, and stopped at data that is longer than its picture. */
#pragma once

#include "formats/image/png-private.h"

/* It starts as all zeros. A function that fails leaves its error in it. */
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
} DyePngDecoder;

void dye_png_decoder_clear (DyePngDecoder *decoder);

/* Reads all that comes before the pixels of @file, whose chunks have been checked. */
gboolean dye_png_decoder_start (DyePngDecoder *decoder, GBytes *file);

/* Decodes the next rows of the current pass. */
gboolean dye_png_decoder_read_rows (DyePngDecoder *decoder, int first, int end,
                                    gboolean is_last_pass);

/* Fills the image, or only the indices if the picture has those. */
gboolean dye_png_decoder_read_all (DyePngDecoder *decoder);

/* Fills the image from the indices. One past the end of the table is black, as in other programs.
 */
void dye_png_decoder_look_up (const DyePngDecoder *decoder);

/* Hands the decoder's error over, and returns NULL. */
void *dye_png_decoder_fail (DyePngDecoder *decoder, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DyePngDecoder, dye_png_decoder_clear)

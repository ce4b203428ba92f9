/* Still PNG files. Gamma chunks and profiles never change the values read, and none are written. */
#pragma once

#include "base/outputs.h"
#include "image/document.h"

gboolean dye_png_has_signature (const void *data, gsize size);

/* Reads any kind of PNG; one of 16 bits also fills the image's deep pixels. Errors name the file.
 */
DyeImage *dye_png_read (const char *path, GError **error);
DyeImage *dye_png_decode (GBytes *file, GError **error);

/* A sink that writes an RGBA file: 8 bits a channel, or 16 from DYE_FORMAT_DEEP. It has the chunks
 * that are safe to copy if @source, which may be NULL, was read from a PNG of this size. */
DyeSink *dye_png_sink_new (const DyeDocument *source, DyeOutputs *outputs, const char *path,
                           const DyeRect *size, DyeFormat format, GError **error);

/* The 8-bit pixels of @image as an RGBA file, every byte kept, also where alpha is 0. */
GBytes *dye_png_encode (const DyeImage *image);
gboolean dye_png_write (DyeOutputs *outputs, const char *path, const DyeImage *image,
                        GError **error);

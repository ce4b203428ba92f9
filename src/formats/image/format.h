/* What the readers and writers of this folder share. */
#pragma once

#include "formats/image/image-file.h"

extern const DyeImageFormat dye_image_png;
extern const DyeImageFormat dye_image_apng;
extern const DyeImageFormat dye_image_gif;
extern const DyeImageFormat dye_image_aseprite;

/* No deflate stream grows by more than this when it is unpacked. A size that needs more is false,
 * and is refused before any memory is asked for. */
#define DYE_BEST_DEFLATE_RATIO 1032

/* These return FALSE. @kind is the format as people call it, such as "GIF". */
gboolean dye_fail_cut_short (const char *kind, GError **error);
gboolean dye_fail_damaged (const char *kind, const char *cause, GError **error);
gboolean dye_fail_too_few_pixels (const char *kind, GError **error);
gboolean dye_fail_too_many_pixels (const char *kind, GError **error);

/* Lets @document remember the file that it was read from. */
DyeFileOrigin *dye_document_keep_file (DyeDocument *document, const DyeImageFormat *format,
                                       GBytes *bytes);

DyeRamp *dye_table_new (const DyeColor *colors, guint count);

/* A document whose only layer is @image. */
DyeDocument *dye_flat_document_new (const char *name, DyeImage *image);

/* The same for an indexed picture, whose colours are looked up only when they are read. It takes
 * over @indices, a byte for each pixel, all of which must be in @table. */
DyeDocument *dye_indexed_document_new (const char *name, int width, int height, guint8 *indices,
                                       const DyeColor *table, guint table_length);

/* The palette of the first frame of a document that dye_image_aseprite has read. */
DyeRamp *dye_aseprite_palette (const DyeDocument *document);

GBytes *dye_gif_write (const DyePicture *picture, GError **error);

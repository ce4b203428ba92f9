/* Where a picture goes: a file, a layer or memory. */
#pragma once

#include "image/pixels.h"

typedef struct DyeSink DyeSink;

/* A sink is made for one size and format. It takes whole rows from the top down, and the last row
 * completes it. Freeing it before that drops the picture. */
struct DyeSink
{
  gboolean (*write) (DyeSink *sink, const void *rows, int n_rows, GError **error);
  void (*free) (DyeSink *sink);
};

gboolean dye_sink_write (DyeSink *sink, const void *rows, int n_rows, GError **error);
void dye_sink_free (DyeSink *sink);

/* A sink that fills @rect of @image, which must outlive it. It takes DYE_FORMAT_DEEP if the image
 * has deep pixels, and then fills only those. */
DyeSink *dye_sink_new_for_image (DyeImage *image, const DyeRect *rect);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DyeSink, dye_sink_free)

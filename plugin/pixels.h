/* The pixels of GIMP's drawables, through GEGL buffers. All of this belongs on the main thread. */
#pragma once

#include "image/sink.h"
#include "plugin/host.h"

/* A new reference to the pixels of @drawable, or to its shadow, which GIMP merges with undo. */
GeglBuffer *dye_buffer_open (DyeHandle drawable);
GeglBuffer *dye_buffer_open_shadow (DyeHandle drawable);

/* @rect is in the buffer's own coordinates. Values are those that the image holds, whatever its
 * colour profile. */
void dye_buffer_read (GeglBuffer *buffer, const DyeRect *rect, DyeFormat format, void *pixels);
void dye_buffer_write (GeglBuffer *buffer, const DyeRect *rect, DyeFormat format,
                       const void *pixels);

/* The same for a mask, channel or selection: bytes, or floats for DYE_FORMAT_DEEP. */
void dye_buffer_read_coverage (GeglBuffer *buffer, const DyeRect *rect, DyeFormat format,
                               void *coverage);

/* A sink that fills @rect of @buffer, a new layer's or a fresh shadow, and takes over the reference
 * to it. A mask or selection takes the picture's alpha. Sets @is_translucent, unless that is NULL,
 * at a pixel that is not opaque. */
DyeSink *dye_buffer_sink_new (GeglBuffer *buffer, const DyeRect *rect, DyeFormat format,
                              gboolean *is_translucent);

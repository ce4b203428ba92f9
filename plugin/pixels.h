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

/* The places in the colormap of an indexed drawable's pixels. */
void dye_buffer_read_indices (GeglBuffer *buffer, const DyeRect *rect, guint8 *indices);

/* The values of a mask, channel or selection: bytes, or floats for DYE_FORMAT_DEEP. */
void dye_buffer_read_coverage (GeglBuffer *buffer, const DyeRect *rect, DyeFormat format,
                               void *coverage);

/* The CRC-32 of all of @buffer as it is stored. Converted pixels would not do, since babl may round
 * them differently from one run to the next. */
guint32 dye_buffer_checksum (GeglBuffer *buffer);

/* What a buffer takes of a picture. */
typedef enum
{
  DYE_BUFFER_COLORS,
  DYE_BUFFER_SELECTION, /* its alpha */
  DYE_BUFFER_CHANNEL,   /* its grey times its alpha */
} DyeBufferRole;

/* What a sink has seen of the pixels that went through it. It starts as all zeros. */
typedef struct
{
  gboolean is_translucent; /* some pixel is not opaque */
  guint32 checksum;
} DyeWritten;

/* A sink that fills @rect of @buffer, a new drawable's or a fresh shadow, and takes over the
 * reference to it. @written may be NULL. */
DyeSink *dye_buffer_sink_new (GeglBuffer *buffer, DyeBufferRole role, const DyeRect *rect,
                              DyeFormat format, DyeWritten *written);

#include "image/sink.h"

typedef struct
{
  DyeSink parent;
  DyeImage *image;
  DyeRect next;
} ImageSink;

gboolean
dye_sink_write (DyeSink *sink, const void *rows, int n_rows, GError **error)
{
  return sink->write (sink, rows, n_rows, error);
}

void
dye_sink_free (DyeSink *sink)
{
  sink->free (sink);
}

static gboolean
image_sink_write (DyeSink *sink, const void *rows, int n_rows, G_GNUC_UNUSED GError **error)
{
  ImageSink *self = (ImageSink *) sink;
  const DyeRect whole = dye_image_rect (self->image);

  self->next.height = n_rows;
  if (self->image->deep != NULL)
    dye_pixels_copy (self->image->deep, &whole, rows, &self->next, sizeof (DyeDeepColor));
  else
    dye_pixels_copy (self->image->pixels, &whole, rows, &self->next, sizeof (DyeColor));
  self->next.y += n_rows;
  return TRUE;
}

static void
image_sink_free (DyeSink *sink)
{
  g_free (sink);
}

DyeSink *
dye_sink_new_for_image (DyeImage *image, const DyeRect *rect)
{
  ImageSink *self = g_new (ImageSink, 1);

  *self = (ImageSink){ { image_sink_write, image_sink_free }, image, *rect };
  return &self->parent;
}

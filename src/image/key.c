#include "image/key.h"

typedef struct
{
  DyeSink parent;
  DyeSink *target;
  DyeColor key;
  int width;
  DyeFormat format;
} KeySink;

void
dye_key_remove (DyeColor key, void *pixels, DyeFormat format, gsize count)
{
  DyeColor *bytes = pixels;
  DyeDeepColor *deep = pixels;

  for (gsize i = 0; key.a > 0 && i < count; i++)
    if (format == DYE_FORMAT_BYTES && dye_color_equal (bytes[i], key))
      bytes[i].a = 0;
    else if (format == DYE_FORMAT_DEEP && dye_color_equal (dye_color_from_deep (deep[i]), key))
      deep[i].a = 0;
}

void
dye_key_restore (DyeColor key, void *pixels, DyeFormat format, gsize count)
{
  const DyeColor near_key = { key.r, key.g, key.b ^ 1, key.a };
  const gsize size = dye_format_size (format);

  for (gsize i = 0; key.a > 0 && i < count; i++)
    {
      const DyeColor color = format == DYE_FORMAT_DEEP
                                 ? dye_color_from_deep (((DyeDeepColor *) pixels)[i])
                                 : ((DyeColor *) pixels)[i];

      if (color.a == 0 || dye_color_equal (color, key))
        dye_pixels_convert ((char *) pixels + i * size, format, color.a == 0 ? &key : &near_key,
                            DYE_FORMAT_BYTES, 1);
    }
}

static gboolean
key_sink_write (DyeSink *sink, const void *rows, int n_rows, GError **error)
{
  const KeySink *self = (KeySink *) sink;
  const gsize count = (gsize) self->width * n_rows;
  g_autofree void *copy = g_memdup2 (rows, count * dye_format_size (self->format));

  dye_key_restore (self->key, copy, self->format, count);
  return dye_sink_write (self->target, copy, n_rows, error);
}

static void
key_sink_free (DyeSink *sink)
{
  dye_sink_free (((KeySink *) sink)->target);
  g_free (sink);
}

DyeSink *
dye_key_wrap_sink (DyeColor key, DyeSink *sink, int width, DyeFormat format)
{
  if (key.a == 0 || sink == NULL)
    return sink;

  KeySink *self = g_new (KeySink, 1);
  *self = (KeySink){ { key_sink_write, key_sink_free }, sink, key, width, format };
  return &self->parent;
}

#include "recolor/render.h"

#include "image/compositor.h"
#include "recolor/painter.h"

struct DyeRenderer
{
  DyePainter painter;
  DyeFormat format;
  gboolean *painted; /* by layer index: whether it has parts */
  DyeCompositor *compositor;
};

DyeRenderer *
dye_renderer_new (DyeSprite *sprite, const DyeLook *look, DyeFormat format)
{
  const GPtrArray *layers = sprite->document->layers;
  DyeRenderer *renderer = g_new0 (DyeRenderer, 1);

  renderer->painter.sprite = sprite;
  renderer->painter.look = look;
  renderer->format = format;
  renderer->painted = g_new (gboolean, layers->len);
  for (guint i = 0; i < layers->len; i++)
    renderer->painted[i] =
        look->shown[i] && dye_sprite_parts_on (sprite, layers->pdata[i])->len > 0;
  renderer->compositor = dye_compositor_new (
      sprite->document,
      &(DyeRepaint){ look->shown, renderer->painted, dye_painter_paint, &renderer->painter },
      format);
  return renderer;
}

void
dye_renderer_free (DyeRenderer *renderer)
{
  dye_compositor_free (renderer->compositor);
  g_free (renderer->painted);
  g_free (renderer);
}

static gboolean
read_band (DyeRenderer *renderer, const DyeRect *band, void *pixels, GError **error)
{
  if (!dye_compositor_read (renderer->compositor, band, pixels, error))
    return FALSE;
  dye_filter_apply (renderer->painter.look->effects, pixels, renderer->format,
                    dye_rect_area (band));
  dye_pixels_clean (pixels, renderer->format, dye_rect_area (band));
  return TRUE;
}

gboolean
dye_renderer_read (DyeRenderer *renderer, const DyeRect *rect, void *pixels, GError **error)
{
  char *next = pixels;

  for (DyeRect band = { 0 }; dye_rect_next_band (rect, &band);)
    {
      if (!read_band (renderer, &band, next, error))
        return FALSE;
      next += dye_rect_area (&band) * dye_format_size (renderer->format);
    }
  return TRUE;
}

gboolean
dye_render (DyeSprite *sprite, const DyeLook *look, DyeFormat format, DyeSink *sink,
            DyeReporter *reporter, GError **error)
{
  const DyeRect *canvas = &sprite->document->canvas;
  g_autoptr (DyeRenderer) renderer = dye_renderer_new (sprite, look, format);
  g_autofree void *pixels = g_malloc (dye_rect_band_area (canvas) * dye_format_size (format));

  for (DyeRect band = { 0 }; dye_rect_next_band (canvas, &band);)
    if (!dye_progress (reporter, band.y, canvas->height, error)
        || !read_band (renderer, &band, pixels, error)
        || !dye_sink_write (sink, pixels, band.height, error))
      return FALSE;
  return TRUE;
}

DyeImage *
dye_render_image (DyeSprite *sprite, const DyeVariant *variant, const DyeLayer *only,
                  GError **error)
{
  const DyeRect *canvas = &sprite->document->canvas;
  g_autoptr (DyeLook) look = dye_look_new (sprite, variant, only, error);

  if (look == NULL)
    return NULL;

  g_autoptr (DyeRenderer) renderer = dye_renderer_new (sprite, look, DYE_FORMAT_BYTES);
  g_autoptr (DyeImage) image = dye_image_new (canvas->width, canvas->height, error);
  if (image == NULL || !dye_renderer_read (renderer, canvas, image->pixels, error))
    return NULL;
  return g_steal_pointer (&image);
}

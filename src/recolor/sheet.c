#include "recolor/sheet.h"

#include "recolor/render.h"

static gboolean
draw_rect (DyeRenderer *renderer, const DyeRect *rect, DyeFormat format, DyeSink *sink,
           GError **error)
{
  g_autofree void *pixels = g_malloc_n (dye_rect_band_area (rect), dye_format_size (format));

  for (DyeRect band = { 0 }; dye_rect_next_band (rect, &band);)
    if (!dye_renderer_read (renderer, &band, pixels, error)
        || !dye_sink_write (sink, pixels, band.height, error))
      return FALSE;
  return TRUE;
}

static DyeLook *
look_at (const DyeSprite *sprite, const DyeVariant *variant, const DyeFrame *frame, GError **error)
{
  return dye_look_new_with (sprite, variant,
                            &(DyeLookOptions){ .frame = frame, .skips_hidden_parts = TRUE }, error);
}

gboolean
dye_render_frame (DyeSprite *sprite, const DyeVariant *variant, const DyeFrame *frame,
                  DyeSink *sink, GError **error)
{
  const DyeDocument *document = sprite->document;
  g_autoptr (DyeLook) look = look_at (sprite, variant, frame, error);
  g_autoptr (DyeRenderer) renderer =
      look != NULL ? dye_renderer_new (sprite, look, document->format) : NULL;

  return renderer != NULL
         && draw_rect (renderer, frame != NULL ? &frame->rect : &document->canvas, document->format,
                       sink, error);
}

/* Draws @count frames that show the same layers, and so share one look. */
static gboolean
draw_frames (DyeSprite *sprite, const DyeVariant *variant, const DyeFrame *frames, guint count,
             DyeImage *sheet, GError **error)
{
  g_autoptr (DyeLook) look = look_at (sprite, variant, frames, error);

  if (look == NULL)
    return FALSE;

  g_autoptr (DyeRenderer) renderer = dye_renderer_new (sprite, look, DYE_FORMAT_BYTES);
  for (const DyeFrame *frame = frames; frame < frames + count; frame++)
    {
      g_autoptr (DyeSink) cell = dye_sink_new_for_image (sheet, &frame->cell);

      if (!draw_rect (renderer, &frame->rect, DYE_FORMAT_BYTES, cell, error))
        return FALSE;
    }
  return TRUE;
}

DyeImage *
dye_render_sheet (DyeSprite *sprite, const DyeVariant *variant, const DyeFrames *frames,
                  GError **error)
{
  const guint together = frames->kind == DYE_FRAMES_LAYERS ? 1 : frames->count;
  g_autoptr (DyeImage) sheet = dye_image_new (frames->width, frames->height, error);

  for (guint i = 0; sheet != NULL && i < frames->count; i += together)
    if (!draw_frames (sprite, variant, frames->list + i, together, sheet, error))
      return NULL;
  return g_steal_pointer (&sheet);
}

#include "recolor/render.h"

#include "image/memo.h"

/* Pixels are matched and painted up to this many at a time, which stay in the cache meanwhile. */
#define RUN 2048

/* How many pixels are painted and remembered, from one whose colour the memo does not know. */
#define LESSON 16

struct DyeRenderer
{
  DyeSprite *sprite;
  const DyeLook *look;
  DyeFormat format;
  gboolean needs_host;
  DyeDocument *flattened; /* by the host, once that is needed */
  GByteArray *above;      /* one band of one layer */

  DyeMemo memo; /* what the colours of one layer become */
  const DyeLayer *remembered;
};

DyeRenderer *
dye_renderer_new (DyeSprite *sprite, const DyeLook *look, DyeFormat format)
{
  DyeRenderer *renderer = g_new0 (DyeRenderer, 1);

  renderer->sprite = sprite;
  renderer->look = look;
  renderer->format = format;
  renderer->needs_host = sprite->document->host->flatten != NULL && !dye_look_is_plain (look);
  renderer->above = g_byte_array_new ();
  return renderer;
}

void
dye_renderer_free (DyeRenderer *renderer)
{
  g_clear_pointer (&renderer->flattened, dye_document_unref);
  g_byte_array_unref (renderer->above);
  g_free (renderer);
}

/* @run is one row of at most RUN pixels. */
static gboolean
paint_run (const DyeRenderer *renderer, const DyeLayer *layer, const DyeRect *run, DyeFormat format,
           void *pixels, GError **error)
{
  DyeColor rounded[RUN];
  DyeMatch matches[RUN];

  if (format != DYE_FORMAT_BYTES)
    dye_pixels_convert (rounded, DYE_FORMAT_BYTES, pixels, format, run->width);
  if (!dye_sprite_match (renderer->sprite, layer, run,
                         format == DYE_FORMAT_BYTES ? pixels : rounded, matches, error))
    return FALSE;
  dye_look_paint (renderer->look, matches, pixels, format, run->width);
  return TRUE;
}

static gboolean
paint_row (const DyeRenderer *renderer, const DyeLayer *layer, const DyeRect *row, DyeFormat format,
           char *pixels, GError **error)
{
  for (int x = 0; x < row->width; x += RUN)
    if (!paint_run (renderer, layer, &(DyeRect){ row->x + x, row->y, MIN (RUN, row->width - x), 1 },
                    format, pixels + x * dye_format_size (format), error))
      return FALSE;
  return TRUE;
}

/* Where the memo keeps failing, as on painted art, ever longer runs are painted without it. */
static gboolean
paint_row_by_memo (DyeRenderer *renderer, const DyeLayer *layer, const DyeRect *row,
                   DyeColor *pixels, GError **error)
{
  for (int x = 0, length = 0; x < row->width; x += length)
    {
      const int known =
          (int) dye_memo_recall (&renderer->memo, pixels + x, pixels + x, row->width - x);
      DyeColor drawn[LESSON];

      x += known;
      length = MIN (known >= LESSON ? LESSON : CLAMP (4 * length, LESSON, RUN), row->width - x);
      if (length == 0)
        break;

      memcpy (drawn, pixels + x, MIN (length, LESSON) * sizeof *drawn);
      if (!paint_run (renderer, layer, &(DyeRect){ row->x + x, row->y, length, 1 },
                      DYE_FORMAT_BYTES, pixels + x, error))
        return FALSE;
      for (int i = 0; i < MIN (length, LESSON); i++)
        dye_memo_add (&renderer->memo, drawn[i], dye_color_bits (pixels[x + i]));
    }
  return TRUE;
}

static gboolean
paint_layer (void *data, const DyeLayer *layer, const DyeRect *rect, DyeFormat format, void *pixels,
             GError **error)
{
  DyeRenderer *renderer = data;

  if (dye_sprite_parts_on (renderer->sprite, layer)->len == 0)
    return TRUE;

  const gboolean by_memo =
      format == DYE_FORMAT_BYTES && dye_look_goes_by_color (renderer->look, layer);
  if (by_memo && renderer->remembered != layer)
    {
      memset (&renderer->memo, 0, sizeof renderer->memo);
      renderer->remembered = layer;
    }

  for (int y = 0; y < rect->height; y++)
    {
      const DyeRect row = { rect->x, rect->y + y, rect->width, 1 };
      void *start = (char *) pixels + (gsize) y * rect->width * dye_format_size (format);

      if (!(by_memo ? paint_row_by_memo (renderer, layer, &row, start, error)
                    : paint_row (renderer, layer, &row, format, start, error)))
        return FALSE;
    }
  return TRUE;
}

static gboolean
read_painted (DyeRenderer *renderer, const DyeLayer *layer, const DyeRect *rect, void *pixels,
              GError **error)
{
  return dye_document_read (renderer->sprite->document, layer, rect, renderer->format, pixels,
                            error)
         && paint_layer (renderer, layer, rect, renderer->format, pixels, error);
}

/* If any pixels mix, and the host has a compositor of its own, only that knows the result. */
static gboolean
lay_over (DyeRenderer *renderer, const DyeLayer *layer, const DyeRect *overlap, const DyeRect *band,
          char *pixels, GError **error)
{
  const gsize size = dye_format_size (renderer->format);
  guint8 *above = g_byte_array_set_size (renderer->above, dye_rect_area (overlap) * size)->data;

  if (!read_painted (renderer, layer, overlap, above, error))
    return FALSE;

  pixels += ((gsize) (overlap->y - band->y) * band->width + (overlap->x - band->x)) * size;
  for (gsize y = 0; y < (gsize) overlap->height; y++)
    if (dye_pixels_over (pixels + y * band->width * size, above + y * overlap->width * size,
                         renderer->format, overlap->width))
      renderer->needs_host = renderer->sprite->document->host->flatten != NULL;
  return TRUE;
}

/* Stacks the layers in the core, and stops early once it needs the host. */
static gboolean
stack_layers (DyeRenderer *renderer, const DyeRect *band, void *pixels, GError **error)
{
  const GPtrArray *layers = renderer->sprite->document->layers;
  const gsize size = dye_rect_area (band) * dye_format_size (renderer->format);
  gboolean is_begun = FALSE;

  for (guint i = 0; i < layers->len && !renderer->needs_host; i++)
    {
      const DyeLayer *layer = layers->pdata[i];
      DyeRect overlap;

      if (!renderer->look->shown[i] || layer->children != NULL
          || !dye_rect_intersect (band, &layer->rect, &overlap))
        continue;

      const gboolean is_ground = !is_begun && dye_rect_area (&overlap) == dye_rect_area (band);
      if (!is_begun && !is_ground)
        memset (pixels, 0, size);
      if (!(is_ground ? read_painted (renderer, layer, band, pixels, error)
                      : lay_over (renderer, layer, &overlap, band, pixels, error)))
        return FALSE;
      is_begun = TRUE;
    }
  if (!is_begun)
    memset (pixels, 0, size);
  return TRUE;
}

static DyeDocument *
flatten_in_host (DyeRenderer *renderer, GError **error)
{
  DyeDocument *document = renderer->sprite->document;
  g_autofree gboolean *painted = g_new (gboolean, document->layers->len);
  const DyeRepaint repaint = { renderer->look->shown, painted, paint_layer, renderer };

  for (guint i = 0; i < document->layers->len; i++)
    painted[i] = renderer->look->shown[i]
                 && dye_sprite_parts_on (renderer->sprite, document->layers->pdata[i])->len > 0;
  return document->host->flatten (document, &repaint, error);
}

static gboolean
read_band (DyeRenderer *renderer, const DyeRect *band, void *pixels, GError **error)
{
  if (!renderer->needs_host && !stack_layers (renderer, band, pixels, error))
    return FALSE;

  if (renderer->needs_host)
    {
      if (renderer->flattened == NULL)
        renderer->flattened = flatten_in_host (renderer, error);
      if (renderer->flattened == NULL
          || !dye_document_read (renderer->flattened, renderer->flattened->root->children->pdata[0],
                                 band, renderer->format, pixels, error))
        return FALSE;
    }

  dye_filter_apply (renderer->look->effects, pixels, renderer->format, dye_rect_area (band));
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

#include "image/compositor.h"

#include "image/key.h"

struct DyeCompositor
{
  DyeDocument *document;
  DyeRepaint repaint;
  DyeFormat format;
  gboolean has_host;
  gboolean needs_host;
  DyeDocument *flattened; /* by the host, once that is needed */
  GByteArray *above;      /* the pixels of one layer, on their way onto a backdrop */
};

/* What layers are being laid on: a band of the canvas, or of a group. */
typedef struct
{
  DyeCompositor *compositor;
  DyeRect rect;
  char *pixels;
  gboolean is_begun; /* until then the pixels are not even cleared */
} Backdrop;

static gboolean
is_shown (const gboolean *shown, const DyeLayer *layer)
{
  return shown != NULL ? shown[layer->index] : layer->visible;
}

/* Whether a layer in @group has a blend mode, and so depends on where the group ends. */
static gboolean
holds_blend_mode (const DyeLayer *group)
{
  for (guint i = 0; group->children != NULL && i < group->children->len; i++)
    {
      const DyeLayer *layer = group->children->pdata[i];

      if (!dye_layer_blends_normally (layer) || holds_blend_mode (layer))
        return TRUE;
    }
  return FALSE;
}

static gboolean
walk_layer (const DyeWalk *walk, const DyeLayer *layer, const DyeRect *rect, GError **error)
{
  DyeVisit visit = { layer };

  if (!is_shown (walk->shown, layer) || layer->opacity <= 0)
    return TRUE;
  if (layer->children != NULL && dye_layer_is_plain (layer)
      && (layer->blend == DYE_BLEND_PASS_THROUGH || !holds_blend_mode (layer)))
    return dye_walk_layers (walk, layer, rect, error);
  if (!dye_rect_intersect (rect, &layer->rect, &visit.rect))
    return TRUE;

  g_autofree guint8 *mask = dye_document_read_mask (walk->document, layer, &visit.rect);
  visit.mask = mask;
  return walk->visit (walk->data, &visit, error);
}

gboolean
dye_walk_layers (const DyeWalk *walk, const DyeLayer *group, const DyeRect *rect, GError **error)
{
  const guint count = group->children->len;

  for (guint i = 0; i < count; i++)
    if (!walk_layer (walk, group->children->pdata[walk->top_first ? count - 1 - i : i], rect,
                     error))
      return FALSE;
  return TRUE;
}

static gboolean
shows_only_plain (const DyeCompositor *compositor, const DyeLayer *group)
{
  for (guint i = 0; group->children != NULL && i < group->children->len; i++)
    {
      const DyeLayer *layer = group->children->pdata[i];

      if (is_shown (compositor->repaint.shown, layer)
          && !(dye_layer_is_plain (layer) && shows_only_plain (compositor, layer)))
        return FALSE;
    }
  return TRUE;
}

DyeCompositor *
dye_compositor_new (DyeDocument *document, const DyeRepaint *repaint, DyeFormat format)
{
  DyeCompositor *compositor = g_new (DyeCompositor, 1);

  *compositor = (DyeCompositor){ .document = document,
                                 .repaint = *repaint,
                                 .format = format,
                                 .has_host = document->host->flatten != NULL,
                                 .above = g_byte_array_new () };
  compositor->needs_host = compositor->has_host && !shows_only_plain (compositor, document->root);
  return compositor;
}

void
dye_compositor_free (DyeCompositor *compositor)
{
  g_clear_pointer (&compositor->flattened, dye_document_unref);
  g_byte_array_unref (compositor->above);
  g_free (compositor);
}

static gboolean
is_painted (const DyeRepaint *repaint, const DyeLayer *layer)
{
  return repaint->paint != NULL && (repaint->painted == NULL || repaint->painted[layer->index]);
}

static gboolean
paint (const DyeRepaint *repaint, const DyeLayer *layer, const DyeRect *rect, DyeFormat format,
       void *pixels, GError **error)
{
  return !is_painted (repaint, layer)
         || repaint->paint (repaint->data, layer, rect, format, pixels, error);
}

static gboolean draw_group (DyeCompositor *compositor, const DyeLayer *group, const DyeRect *rect,
                            void *pixels, GError **error);

static gboolean
draw_alone (DyeCompositor *compositor, const DyeVisit *visit, void *pixels, GError **error)
{
  const DyeLayer *layer = visit->layer;

  if (layer->children != NULL)
    return draw_group (compositor, layer, &visit->rect, pixels, error);
  return dye_document_read (compositor->document, layer, &visit->rect, compositor->format, pixels,
                            error)
         && paint (&compositor->repaint, layer, &visit->rect, compositor->format, pixels, error);
}

/* Aseprite's modes are defined on bytes, with one opacity for a run of pixels. */
static void
blend_row_as_aseprite (const DyeVisit *visit, gsize start, void *below, const void *above,
                       DyeFormat format)
{
  const gsize width = visit->rect.width;
  const gsize run = visit->mask != NULL ? 1 : width;
  g_autofree DyeColor *rows = g_new (DyeColor, 2 * width);

  dye_pixels_convert (rows, DYE_FORMAT_BYTES, below, format, width);
  dye_pixels_convert (rows + width, DYE_FORMAT_BYTES, above, format, width);
  for (gsize x = 0; x < width; x += run)
    dye_blend_pixels (visit->layer->blend, rows + x, rows + width + x,
                      dye_byte_from_unit (dye_visit_coverage (visit, start + x)), run);
  dye_pixels_convert (below, format, rows, DYE_FORMAT_BYTES, width);
}

/* Lays the row that begins at pixel @start of the visit over @below. Returns whether any mixed. */
static gboolean
blend_row (const DyeVisit *visit, gsize start, void *below, void *above, DyeFormat format)
{
  const gsize width = visit->rect.width;
  const gboolean is_weighed = visit->layer->opacity < 1 || visit->mask != NULL;
  DyeColor *bytes = above;
  DyeDeepColor *deep = above;

  if (dye_blend_is_aseprite (visit->layer->blend))
    {
      blend_row_as_aseprite (visit, start, below, above, format);
      return TRUE;
    }
  for (gsize x = 0; is_weighed && x < width; x++)
    if (format == DYE_FORMAT_DEEP)
      deep[x].a *= dye_visit_coverage (visit, start + x);
    else
      bytes[x].a = dye_byte_multiply (bytes[x].a,
                                      dye_byte_from_unit (dye_visit_coverage (visit, start + x)));
  return dye_pixels_over (below, above, format, width);
}

/* Returns whether any pixel mixed with the backdrop. */
static gboolean
blend_onto (const Backdrop *backdrop, const DyeVisit *visit, char *above)
{
  const DyeFormat format = backdrop->compositor->format;
  const gsize size = dye_format_size (format);
  const DyeRect *rect = &visit->rect;
  char *below =
      backdrop->pixels
      + ((gsize) (rect->y - backdrop->rect.y) * backdrop->rect.width + (rect->x - backdrop->rect.x))
            * size;
  gboolean mixed = FALSE;

  for (gsize y = 0; y < (gsize) rect->height; y++)
    mixed |= blend_row (visit, y * rect->width, below + y * backdrop->rect.width * size,
                        above + y * rect->width * size, format);
  return mixed;
}

static void
begin (Backdrop *backdrop)
{
  if (!backdrop->is_begun)
    memset (backdrop->pixels, 0,
            dye_rect_area (&backdrop->rect) * dye_format_size (backdrop->compositor->format));
  backdrop->is_begun = TRUE;
}

static gboolean
lay_over (void *data, const DyeVisit *visit, GError **error)
{
  Backdrop *backdrop = data;
  DyeCompositor *compositor = backdrop->compositor;
  const gsize area = dye_rect_area (&visit->rect);
  const gsize size = area * dye_format_size (compositor->format);

  if (compositor->needs_host)
    return TRUE;
  if (!backdrop->is_begun && area == dye_rect_area (&backdrop->rect)
      && dye_layer_is_plain (visit->layer))
    {
      backdrop->is_begun = TRUE;
      return draw_alone (compositor, visit, backdrop->pixels, error);
    }

  /* The layers of a group use the shared room themselves. */
  g_autofree char *own = visit->layer->children != NULL ? g_malloc (size) : NULL;
  char *above = own != NULL ? own : (char *) g_byte_array_set_size (compositor->above, size)->data;

  begin (backdrop);
  if (!draw_alone (compositor, visit, above, error))
    return FALSE;
  if (blend_onto (backdrop, visit, above))
    compositor->needs_host = compositor->has_host;
  return TRUE;
}

static gboolean
draw_group (DyeCompositor *compositor, const DyeLayer *group, const DyeRect *rect, void *pixels,
            GError **error)
{
  Backdrop backdrop = { compositor, *rect, pixels };
  const DyeWalk walk = { compositor->document, compositor->repaint.shown, FALSE, lay_over,
                         &backdrop };

  if (!dye_walk_layers (&walk, group, rect, error))
    return FALSE;
  begin (&backdrop);
  return TRUE;
}

/* The host reads its scratch copy itself, and so knows nothing of the key. */
static gboolean
paint_for_host (void *data, const DyeLayer *layer, const DyeRect *rect, DyeFormat format,
                void *pixels, GError **error)
{
  const DyeCompositor *compositor = data;

  dye_key_remove (compositor->document->key, pixels, format, dye_rect_area (rect));
  return paint (&compositor->repaint, layer, rect, format, pixels, error);
}

static DyeDocument *
flatten_in_host (DyeCompositor *compositor, GError **error)
{
  DyeDocument *document = compositor->document;
  g_autofree gboolean *shown = g_new (gboolean, document->layers->len);
  g_autofree gboolean *painted = g_new (gboolean, document->layers->len);

  for (guint i = 0; i < document->layers->len; i++)
    {
      const DyeLayer *layer = document->layers->pdata[i];

      shown[i] = is_shown (compositor->repaint.shown, layer);
      painted[i] = shown[i] && layer->children == NULL
                   && (document->key.a > 0 || is_painted (&compositor->repaint, layer));
    }
  return document->host->flatten (
      document, &(DyeRepaint){ shown, painted, paint_for_host, compositor }, error);
}

static gboolean
read_band (DyeCompositor *compositor, const DyeRect *band, void *pixels, GError **error)
{
  if (!compositor->needs_host
      && !draw_group (compositor, compositor->document->root, band, pixels, error))
    return FALSE;
  if (!compositor->needs_host)
    return TRUE;
  if (compositor->flattened == NULL)
    compositor->flattened = flatten_in_host (compositor, error);
  return compositor->flattened != NULL
         && dye_document_read (compositor->flattened,
                               compositor->flattened->root->children->pdata[0], band,
                               compositor->format, pixels, error);
}

gboolean
dye_compositor_read (DyeCompositor *compositor, const DyeRect *rect, void *pixels, GError **error)
{
  char *next = pixels;

  for (DyeRect band = { 0 }; dye_rect_next_band (rect, &band);)
    {
      if (!read_band (compositor, &band, next, error))
        return FALSE;
      next += dye_rect_area (&band) * dye_format_size (compositor->format);
    }
  return TRUE;
}

DyeImage *
dye_composite_image (DyeDocument *document, const gboolean *shown, GError **error)
{
  const DyeRect *canvas = &document->canvas;
  g_autoptr (DyeCompositor) compositor =
      dye_compositor_new (document, &(DyeRepaint){ shown }, DYE_FORMAT_BYTES);
  g_autoptr (DyeImage) image = dye_image_new (canvas->width, canvas->height, error);

  if (image == NULL || !dye_compositor_read (compositor, canvas, image->pixels, error))
    return NULL;
  return g_steal_pointer (&image);
}

gboolean
dye_composite_group (DyeDocument *document, const DyeLayer *group, const DyeRect *rect,
                     DyeFormat format, void *pixels, GError **error)
{
  g_autoptr (DyeCompositor) compositor = dye_compositor_new (document, &(DyeRepaint){ 0 }, format);

  return draw_group (compositor, group, rect, pixels, error);
}

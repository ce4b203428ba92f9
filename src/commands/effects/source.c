#include "commands/effects/source.h"

#include "effects/outline.h"

DyeSource *
dye_source_new_for_layer (DyeDocument *document, const DyeLayer *layer, const DyeRect *rect)
{
  DyeSource *source = g_new (DyeSource, 1);

  *source = (DyeSource){ document, layer, *rect, document->has_selection };
  return source;
}

DyeSource *
dye_source_new_for_art (DyeSprite *sprite, const DyeFrame *frame, GError **error)
{
  DyeDocument *document = sprite->document;
  DyeLook *look = dye_look_new_with (
      sprite, NULL, &(DyeLookOptions){ .frame = frame, .skips_hidden_parts = TRUE }, error);

  if (look == NULL)
    return NULL;

  DyeSource *source = g_new (DyeSource, 1);
  *source = (DyeSource){
    .document = document,
    .rect = frame != NULL ? frame->rect : document->canvas,
    .look = look,
    .compositor = dye_compositor_new (document, &(DyeRepaint){ look->shown }, document->format),
  };
  return source;
}

void
dye_source_free (DyeSource *source)
{
  if (source == NULL)
    return;
  g_clear_pointer (&source->compositor, dye_compositor_free);
  g_clear_pointer (&source->look, dye_look_free);
  g_free (source);
}

static gboolean
read_pixels (DyeSource *source, const DyeRect *rect, void *pixels, GError **error)
{
  DyeDocument *document = source->document;

  return source->compositor != NULL
             ? dye_compositor_read (source->compositor, rect, pixels, error)
             : dye_document_read (document, source->layer, rect, document->format, pixels, error);
}

gboolean
dye_source_survey (DyeSource *source, DyeAnchorSearch *search, GError **error)
{
  DyeDocument *document = source->document;
  const gsize size = dye_format_size (document->format);
  g_autofree char *pixels = g_malloc_n (dye_rect_band_area (&source->rect), size);
  g_autofree float *coverage =
      source->in_selection ? g_new (float, dye_rect_band_area (&source->rect)) : NULL;

  for (DyeRect band = { 0 }; dye_rect_next_band (&source->rect, &band);)
    {
      if (!read_pixels (source, &band, pixels, error))
        return FALSE;
      if (coverage != NULL)
        document->host->read_selection (document, &band, coverage);
      for (gsize i = 0; coverage != NULL && i < dye_rect_area (&band); i++)
        if (coverage[i] < 0.5F)
          memset (pixels + i * size, 0, size);
      dye_anchor_search_add_pixels (search, pixels, document->format, dye_rect_area (&band));
    }
  return TRUE;
}

static DyeDeepColor
pixel_at (const void *pixels, DyeFormat format, gsize index)
{
  return format == DYE_FORMAT_DEEP ? ((const DyeDeepColor *) pixels)[index]
                                   : dye_color_to_deep (((const DyeColor *) pixels)[index]);
}

/* Weighted by alpha, so that the colour of a pixel that cannot be seen does not tint the other. */
static DyeDeepColor
fade (DyeDeepColor from, DyeDeepColor to, float coverage)
{
  const float alpha = from.a + (to.a - from.a) * coverage;
  const float share = alpha > 0 ? to.a * coverage / alpha : 0;

  return (DyeDeepColor){ from.r + (to.r - from.r) * share, from.g + (to.g - from.g) * share,
                         from.b + (to.b - from.b) * share, alpha };
}

/* Takes @pixels back to @originals as far as they are not selected. Returns whether any is. */
static gboolean
keep_unselected (char *pixels, const char *originals, const float *coverage, DyeFormat format,
                 gsize count)
{
  const gsize size = dye_format_size (format);
  gboolean selected = FALSE;

  for (gsize i = 0; i < count; i++)
    {
      selected |= coverage[i] > 0;
      if (coverage[i] <= 0)
        memcpy (pixels + i * size, originals + i * size, size);
      else if (coverage[i] < 1)
        {
          const DyeDeepColor mixed =
              fade (pixel_at (originals, format, i), pixel_at (pixels, format, i), coverage[i]);

          dye_pixels_convert (pixels + i * size, format, &mixed, DYE_FORMAT_DEEP, 1);
        }
    }
  return selected;
}

/* Whether @band, of @whole, has a shape less than @reach from the edge of @whole. */
static gboolean
nears_edge (const void *pixels, DyeFormat format, const DyeRect *band, const DyeRect *whole,
            int reach)
{
  for (int row = 0; row < band->height; row++)
    {
      const int y = band->y - whole->y + row;
      const gboolean whole_row = y < reach || y >= whole->height - reach;

      for (int x = 0; x < band->width; x++)
        if ((whole_row || x < reach || x >= band->width - reach)
            && pixel_at (pixels, format, (gsize) row * band->width + x).a > 0)
          return TRUE;
    }
  return FALSE;
}

typedef struct
{
  DyeSource *source;
  const DyeTreatment *treatment;
  DyeTreatmentNotes *notes;
  DyeFilter *filter;
  char *rows; /* a band, and those above and below it that an outline reaches from */
  char *originals;
  float *coverage;
} Pass;

static void
pass_clear (Pass *pass)
{
  dye_filter_unref (pass->filter);
  g_free (pass->rows);
  g_free (pass->originals);
  g_free (pass->coverage);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Pass, pass_clear)

/* Outlines the shapes of @cell, as far as they lie in the pass's rows of @surround. */
static void
add_outline_in (Pass *pass, const DyeRect *surround, const DyeRect *cell)
{
  const DyeTreatment *treatment = pass->treatment;
  const DyeFormat format = pass->source->document->format;
  const gsize size = dye_format_size (format);
  const DyeOutlineRule rule = dye_outline_rule (treatment->steps->pdata[0]);
  DyeRect part;

  if (!dye_rect_intersect (surround, cell, &part))
    return;

  g_autofree void *pixels = g_malloc_n (dye_rect_area (&part), size);
  dye_pixels_copy (pixels, &part, pass->rows, surround, size);
  pass->notes->cut_off =
      pass->notes->cut_off || nears_edge (pixels, format, &part, cell, treatment->reach);
  dye_outline_add (&rule, treatment->reach, treatment->corners, pixels, format, part.width,
                   part.height);
  dye_pixels_copy (pass->rows, surround, pixels, &part, size);
}

/* Draws or looks for the key. @pixels are those of @band, among the pass's rows of @surround. */
static void
prepare_outline (Pass *pass, const DyeRect *surround, const DyeRect *band, const void *pixels)
{
  const DyeSource *source = pass->source;
  const DyeFormat format = source->document->format;
  const DyeOutlineRule rule = dye_outline_rule (pass->treatment->steps->pdata[0]);
  DyeTreatmentNotes *notes = pass->notes;

  if (pass->treatment->reach > 0)
    {
      notes->had_key =
          notes->had_key || dye_outline_find (&rule, pixels, format, dye_rect_area (band));
      if (source->frames == NULL)
        add_outline_in (pass, surround, &source->rect);
      for (guint i = 0; source->frames != NULL && i < source->frames->count; i++)
        add_outline_in (pass, surround, &source->frames->list[i].rect);
    }
  notes->key = notes->key || dye_outline_find (&rule, pixels, format, dye_rect_area (band));
}

static gboolean
treat_band (Pass *pass, const DyeRect *band, DyeSink *sink, GError **error)
{
  DyeSource *source = pass->source;
  DyeDocument *document = source->document;
  const DyeStep *first = pass->treatment->steps->pdata[0];
  const gsize size = dye_format_size (document->format);
  const gsize count = dye_rect_area (band);
  const int reach = pass->treatment->reach;
  DyeRect surround;

  dye_rect_intersect (&(DyeRect){ band->x, band->y - reach, band->width, band->height + 2 * reach },
                      &source->rect, &surround);
  if (!read_pixels (source, &surround, pass->rows, error))
    return FALSE;

  char *pixels = pass->rows + (gsize) (band->y - surround.y) * band->width * size;
  if (source->in_selection)
    memcpy (pass->originals, pixels, count * size);
  if (first->effect == &dye_effect_outline)
    prepare_outline (pass, &surround, band, pixels);
  dye_filter_apply (pass->filter, pixels, document->format, count);

  if (source->in_selection)
    document->host->read_selection (document, band, pass->coverage);
  if (!source->in_selection
      || keep_unselected (pixels, pass->originals, pass->coverage, document->format, count))
    pass->notes->selected = TRUE;
  return dye_sink_write (sink, pixels, band->height, error);
}

gboolean
dye_source_treat (DyeSource *source, const DyeTreatment *treatment, DyeSink *sink,
                  DyeTreatmentNotes *notes, DyeReporter *reporter, guint picture, guint n_pictures,
                  GError **error)
{
  const DyeRect *whole = &source->rect;
  const gsize size = dye_format_size (source->document->format);
  const gsize band_area = dye_rect_band_area (whole);
  g_auto (Pass) pass = {
    .source = source,
    .treatment = treatment,
    .notes = notes,
    .filter = dye_steps_to_filter (treatment->steps),
    .rows = g_malloc_n (band_area + (gsize) 2 * treatment->reach * whole->width, size),
    .originals = source->in_selection ? g_malloc_n (band_area, size) : NULL,
    .coverage = source->in_selection ? g_new (float, band_area) : NULL,
  };

  for (DyeRect band = { 0 }; dye_rect_next_band (whole, &band);)
    if (!dye_progress (reporter, picture + (double) (band.y - whole->y) / whole->height, n_pictures,
                       error)
        || !treat_band (&pass, &band, sink, error))
      return FALSE;
  return TRUE;
}

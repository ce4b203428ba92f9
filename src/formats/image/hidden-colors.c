#include "formats/image/hidden-colors.h"

typedef struct
{
  DyeSink parent;
  DyeSink *target;
  DyeDocument *document;
  const DyeRecoloring *recoloring;
  DyeRect row; /* the next one */
  DyeFormat format;

  /* Each has room for one row. */
  DyeColor *art;
  DyeColor *hidden;
  char *mended;
} HiddenSink;

gboolean
dye_document_keeps_hidden_colors (const DyeDocument *document)
{
  const DyeFileOrigin *origin = dye_document_file (document);

  return origin != NULL && origin->format->paint_layers == NULL && document->key.a == 0;
}

void
dye_paint_hidden_colors (const DyeDocument *document, const DyeRecoloring *recoloring,
                         DyeColor *colors, gsize count)
{
  g_autofree DyeColor *painted = g_new (DyeColor, count);

  for (gsize i = 0; i < count; i++)
    painted[i] = dye_color_opaque (colors[i]);
  recoloring->paint_colors (recoloring->data, document->layers->pdata[1], painted, count);
  for (gsize i = 0; i < count; i++)
    if (dye_color_bits (colors[i]) != 0)
      colors[i] = (DyeColor){ painted[i].r, painted[i].g, painted[i].b, 0 };
}

static gboolean
is_hidden (DyeColor color)
{
  return color.a == 0 && dye_color_bits (color) != 0;
}

/* Lists the hidden colours of the row of art, a run of one colour only once. */
static gsize
list_hidden (HiddenSink *self)
{
  gsize count = 0;

  for (int x = 0; x < self->row.width; x++)
    if (is_hidden (self->art[x]) && (x == 0 || !dye_color_equal (self->art[x], self->art[x - 1])))
      self->hidden[count++] = self->art[x];
  return count;
}

static gboolean
write_row (HiddenSink *self, const char *drawn, GError **error)
{
  static const DyeDeepColor zeros;
  const gsize size = dye_format_size (self->format);

  if (!dye_document_read (self->document, self->document->layers->pdata[1], &self->row,
                          DYE_FORMAT_BYTES, self->art, error))
    return FALSE;

  const gsize count = list_hidden (self);
  if (count == 0)
    return dye_sink_write (self->target, drawn, 1, error);
  if (self->recoloring != NULL)
    dye_paint_hidden_colors (self->document, self->recoloring, self->hidden, count);

  memcpy (self->mended, drawn, self->row.width * size);
  for (gsize x = 0, n_runs = 0; x < (gsize) self->row.width; x++)
    if (is_hidden (self->art[x]))
      {
        n_runs += x == 0 || !dye_color_equal (self->art[x], self->art[x - 1]);
        if (memcmp (drawn + x * size, &zeros, size) == 0)
          dye_pixels_convert (self->mended + x * size, self->format, &self->hidden[n_runs - 1],
                              DYE_FORMAT_BYTES, 1);
      }
  return dye_sink_write (self->target, self->mended, 1, error);
}

static gboolean
sink_write (DyeSink *sink, const void *rows, int n_rows, GError **error)
{
  HiddenSink *self = (HiddenSink *) sink;
  const gsize width = self->row.width;

  for (int y = 0; y < n_rows; y++, self->row.y++)
    {
      const char *drawn = (const char *) rows + y * width * dye_format_size (self->format);

      if (!(dye_pixels_find_alphas (drawn, self->format, width) & DYE_ALPHA_CLEAR
                ? write_row (self, drawn, error)
                : dye_sink_write (self->target, drawn, 1, error)))
        return FALSE;
    }
  return TRUE;
}

static void
sink_free (DyeSink *sink)
{
  HiddenSink *self = (HiddenSink *) sink;

  dye_sink_free (self->target);
  g_free (self->art);
  g_free (self->hidden);
  g_free (self->mended);
  g_free (self);
}

DyeSink *
dye_hidden_colors_wrap_sink (DyeDocument *document, const DyeRecoloring *recoloring, DyeSink *sink,
                             const DyeRect *rect, DyeFormat format)
{
  if (!dye_document_keeps_hidden_colors (document))
    return sink;

  HiddenSink *self = g_new (HiddenSink, 1);
  *self = (HiddenSink){ .parent = { sink_write, sink_free },
                        .target = sink,
                        .document = document,
                        .recoloring = recoloring,
                        .row = { rect->x, rect->y, rect->width, 1 },
                        .format = format,
                        .art = g_new (DyeColor, rect->width),
                        .hidden = g_new (DyeColor, rect->width),
                        .mended = g_malloc (rect->width * dye_format_size (format)) };
  return &self->parent;
}

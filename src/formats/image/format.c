#include "formats/image/format.h"

#include "image/memory-document.h"

typedef struct
{
  DyeDocument parent;
  guint8 *indices;
  DyeColor table[DYE_MAX_ENTRIES];
} IndexedDocument;

gboolean
dye_fail_cut_short (const char *kind, GError **error)
{
  return dye_fail (error, _ ("This %s file is cut short. Save or copy it again."), kind);
}

gboolean
dye_fail_damaged (const char *kind, const char *cause, GError **error)
{
  return dye_fail (error, _ ("This %s file is damaged (%s). Save or copy it again."), kind, cause);
}

gboolean
dye_fail_too_few_pixels (const char *kind, GError **error)
{
  return dye_fail_damaged (kind, _ ("it has too few pixels for its size"), error);
}

gboolean
dye_fail_too_many_pixels (const char *kind, GError **error)
{
  return dye_fail_damaged (kind, _ ("it has too many pixels for its size"), error);
}

static void
origin_free (DyeOrigin *origin)
{
  g_bytes_unref (((DyeFileOrigin *) origin)->bytes);
  g_free (origin);
}

DyeFileOrigin *
dye_document_keep_file (DyeDocument *document, const DyeImageFormat *format, GBytes *bytes)
{
  DyeFileOrigin *origin = g_new (DyeFileOrigin, 1);

  *origin = (DyeFileOrigin){ .parent = { origin_free },
                             .format = format,
                             .bytes = g_bytes_ref (bytes),
                             .is_all_tables = document->table != NULL };
  document->origin = &origin->parent;
  return origin;
}

DyeRamp *
dye_table_new (const DyeColor *colors, guint count)
{
  DyeRamp *table = dye_ramp_new (NULL);

  for (guint i = 0; i < count; i++)
    dye_ramp_append (table, colors[i]);
  return table;
}

DyeDocument *
dye_flat_document_new (const char *name, DyeImage *image)
{
  DyeDocument *document = dye_memory_document_new (name, image->width, image->height);

  dye_memory_document_add (document, document->root, name, image);
  document->is_partial = TRUE;
  return document;
}

static gboolean
indexed_read (DyeDocument *document, G_GNUC_UNUSED const DyeLayer *layer, const DyeRect *rect,
              DyeFormat format, void *pixels, G_GNUC_UNUSED GError **error)
{
  const IndexedDocument *self = (IndexedDocument *) document;
  const DyeFrames *frames = document->frames;
  const DyeRect *last = frames != NULL ? &frames->list[frames->count - 1].rect : &document->canvas;
  const gsize size = dye_format_size (format);

  for (int y = rect->y; y < rect->y + rect->height; y++)
    {
      const guint8 *indices = self->indices + (gsize) y * document->canvas.width + rect->x;
      void *row = (char *) pixels + (gsize) (y - rect->y) * rect->width * size;

      /* What is left of a sheet after its last frame is transparent, even if no entry is. */
      const gsize count =
          y < last->y ? rect->width : CLAMP (last->x + last->width - rect->x, 0, rect->width);
      if (format == DYE_FORMAT_BYTES)
        for (gsize x = 0; x < count; x++)
          ((DyeColor *) row)[x] = self->table[indices[x]];
      else
        for (gsize x = 0; x < count; x++)
          ((DyeDeepColor *) row)[x] = dye_color_to_deep (self->table[indices[x]]);
      memset ((char *) row + count * size, 0, (rect->width - count) * size);
    }
  return TRUE;
}

static void
indexed_read_indices (DyeDocument *document, G_GNUC_UNUSED const DyeLayer *layer,
                      const DyeRect *rect, guint8 *indices)
{
  dye_pixels_copy (indices, rect, ((IndexedDocument *) document)->indices, &document->canvas, 1);
}

static void
indexed_free (DyeDocument *document)
{
  g_free (((IndexedDocument *) document)->indices);
}

DyeDocument *
dye_indexed_document_new (const char *name, int width, int height, guint8 *indices,
                          const DyeColor *table, guint table_length)
{
  static const DyeDocumentClass host = { .read = indexed_read,
                                         .read_indices = indexed_read_indices,
                                         .free = indexed_free };
  IndexedDocument *self = dye_document_new (&host, sizeof *self, name, width, height);
  DyeDocument *document = &self->parent;

  self->indices = indices;
  memcpy (self->table, table, table_length * sizeof *table);
  document->table = dye_table_new (table, table_length);
  document->is_partial = TRUE;
  dye_document_add_layer (document, document->root, name, &document->canvas, FALSE);
  return document;
}

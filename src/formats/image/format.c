#include "formats/image/format.h"

#include "image/memory-document.h"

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

void *
dye_allocate_pixels (gint64 width, gint64 height, gsize pixel_size, GError **error)
{
  if (!dye_check_size (width, height, error))
    return NULL;

  void *pixels = g_try_malloc0_n (width * height, pixel_size);
  if (pixels == NULL)
    return dye_fail_null (error, _ ("There is not enough memory for %d x %d pixels."), (int) width,
                          (int) height);
  return pixels;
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

  *origin = (DyeFileOrigin){ .parent = { format->name, origin_free },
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
is_indexed (const DyeImage *image, const DyeRect *cell, const guint8 *indices,
            const DyeColor *table, guint length)
{
  for (gsize y = cell->y; y < (gsize) cell->y + cell->height; y++)
    for (gsize i = y * image->width + cell->x, end = i + cell->width; i < end; i++)
      if (indices[i] >= length
          || (!dye_color_equal (table[indices[i]], image->pixels[i])
              && (table[indices[i]].a | image->pixels[i].a) != 0))
        return FALSE;
  return TRUE;
}

void
dye_flat_document_index (DyeDocument *document, const DyeImage *image, guint8 *indices,
                         const DyeColor *table, guint table_length)
{
  if (indices == NULL)
    return;

  g_autoptr (GBytes) bytes = g_bytes_new_take (indices, dye_rect_area (&document->canvas));
  const DyeFrames *frames = document->frames;
  for (guint i = 0; i < (frames != NULL ? frames->count : 1); i++)
    if (!is_indexed (image, frames != NULL ? &frames->list[i].rect : &document->canvas, indices,
                     table, table_length))
      return;
  document->table = dye_table_new (table, table_length);
  dye_memory_document_set_indices (document, document->layers->pdata[1], bytes);
}

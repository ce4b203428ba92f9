#include "image/memory-document.h"

typedef struct
{
  DyeDocument parent;
  GPtrArray *images; /* by a layer's id */
} MemoryDocument;

static gboolean
memory_read (DyeDocument *document, const DyeLayer *layer, const DyeRect *rect, DyeFormat format,
             void *pixels, G_GNUC_UNUSED GError **error)
{
  const DyeImage *image = ((MemoryDocument *) document)->images->pdata[layer->id];
  const gboolean deep = format == DYE_FORMAT_DEEP && image->deep != NULL;

  for (int row = 0; row < rect->height; row++)
    {
      const gsize start =
          (gsize) (rect->y + row - layer->rect.y) * image->width + (rect->x - layer->rect.x);

      dye_pixels_convert ((char *) pixels + (gsize) row * rect->width * dye_format_size (format),
                          format,
                          deep ? (void *) (image->deep + start) : (void *) (image->pixels + start),
                          deep ? DYE_FORMAT_DEEP : DYE_FORMAT_BYTES, rect->width);
    }
  return TRUE;
}

static void
memory_free (DyeDocument *document)
{
  g_ptr_array_unref (((MemoryDocument *) document)->images);
}

DyeDocument *
dye_memory_document_new (const char *name, int width, int height)
{
  static const DyeDocumentClass host = { .read = memory_read, .free = memory_free };
  MemoryDocument *self = dye_document_new (&host, sizeof *self, name, width, height);

  self->images = g_ptr_array_new_with_free_func ((GDestroyNotify) dye_image_unref);
  return &self->parent;
}

DyeLayer *
dye_memory_document_add (DyeDocument *document, DyeLayer *parent, const char *name, DyeImage *image)
{
  MemoryDocument *self = (MemoryDocument *) document;
  const DyeRect rect = dye_image_rect (image);
  DyeLayer *layer = dye_document_add_layer (document, parent, name, &rect, FALSE);

  layer->id = (int) self->images->len;
  g_ptr_array_add (self->images, dye_image_ref (image));
  if (image->deep != NULL)
    document->format = DYE_FORMAT_DEEP;
  return layer;
}

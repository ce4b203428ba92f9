#include "image/document.h"

#include "base/names.h"
#include "image/compositor.h"
#include "image/key.h"

static void
layer_free (void *data)
{
  DyeLayer *layer = data;

  g_free (layer->name);
  g_free (layer->source_name);
  g_free (layer->former_name);
  g_clear_pointer (&layer->children, g_ptr_array_unref);
  g_free (layer);
}

void *
dye_document_new (const DyeDocumentClass *host, gsize size, const char *name, int width, int height)
{
  DyeDocument *document = g_malloc0 (size);

  document->host = host;
  g_atomic_ref_count_init (&document->references);
  document->name = g_strdup (name);
  document->canvas = (DyeRect){ 0, 0, width, height };
  document->layers = g_ptr_array_new_with_free_func (layer_free);
  document->selected = g_ptr_array_new ();
  document->channels = g_ptr_array_new_with_free_func (g_free);
  document->root = dye_document_add_layer (document, NULL, "", &document->canvas, TRUE);
  return document;
}

DyeLayer *
dye_document_add_layer (DyeDocument *document, DyeLayer *parent, const char *name,
                        const DyeRect *rect, gboolean is_group)
{
  DyeLayer *layer = g_new (DyeLayer, 1);

  *layer = (DyeLayer){ .name = g_strdup (name),
                       .parent = parent,
                       .children = is_group ? g_ptr_array_new () : NULL,
                       .index = document->layers->len,
                       .rect = *rect,
                       .visible = TRUE,
                       .opacity = 1 };
  g_ptr_array_add (document->layers, layer);
  if (parent != NULL)
    g_ptr_array_add (parent->children, layer);
  return layer;
}

DyeDocument *
dye_document_ref (DyeDocument *document)
{
  g_atomic_ref_count_inc (&document->references);
  return document;
}

void
dye_document_unref (DyeDocument *document)
{
  if (!g_atomic_ref_count_dec (&document->references))
    return;
  document->host->free (document);
  if (document->origin != NULL)
    document->origin->free (document->origin);
  g_clear_pointer (&document->frames, dye_frames_unref);
  g_clear_pointer (&document->table, dye_ramp_free);
  g_free (document->name);
  g_free (document->path);
  g_ptr_array_unref (document->layers);
  g_ptr_array_unref (document->selected);
  g_ptr_array_unref (document->channels);
  g_free (document->profile);
  g_free (document->stored_recipe);
  g_free (document);
}

char *
dye_document_suggest_layer (const DyeDocument *document, const char *wrong)
{
  const GPtrArray without_root = { document->layers->pdata + 1, document->layers->len - 1 };

  return dye_name_suggest_among (wrong, &without_root);
}

const DyeLayer *
dye_document_find_layer (const DyeDocument *document, const char *name, GError **error)
{
  const DyeLayer *found = NULL;

  for (guint i = 1; i < document->layers->len; i++)
    {
      const DyeLayer *layer = document->layers->pdata[i];

      if (g_str_equal (layer->name, name))
        return layer;
      if (dye_name_equal (layer->name, name))
        found = layer;
    }
  if (found != NULL)
    return found;

  g_autofree char *hint = dye_document_suggest_layer (document, name);
  return dye_fail_null (error, _ ("There is no layer \"%s\".%s"), name, hint);
}

static gboolean
read_inside (DyeDocument *document, const DyeLayer *layer, const DyeRect *rect, DyeFormat format,
             void *pixels, GError **error)
{
  if (layer->children != NULL && document->host->flatten == NULL)
    return dye_composite_group (document, layer, rect, format, pixels, error);
  if (!document->host->read (document, layer, rect, format, pixels, error))
    return FALSE;
  dye_key_remove (document->key, pixels, format, dye_rect_area (rect));
  return TRUE;
}

gboolean
dye_document_read (DyeDocument *document, const DyeLayer *layer, const DyeRect *rect,
                   DyeFormat format, void *pixels, GError **error)
{
  const gsize size = dye_format_size (format);
  DyeRect inside;

  if (dye_rect_intersect (rect, &layer->rect, &inside)
      && dye_rect_area (&inside) == dye_rect_area (rect))
    return read_inside (document, layer, rect, format, pixels, error);

  memset (pixels, 0, dye_rect_area (rect) * size);
  if (dye_rect_area (&inside) == 0)
    return TRUE;

  g_autofree void *part = g_malloc (dye_rect_area (&inside) * size);
  if (!read_inside (document, layer, &inside, format, part, error))
    return FALSE;
  dye_pixels_copy (pixels, rect, part, &inside, size);
  return TRUE;
}

DyeImage *
dye_document_read_image (DyeDocument *document, const DyeLayer *layer, const DyeRect *rect,
                         GError **error)
{
  g_autoptr (DyeImage) image = dye_image_new (rect->width, rect->height, error);

  if (image == NULL
      || !dye_document_read (document, layer, rect, DYE_FORMAT_BYTES, image->pixels, error))
    return NULL;
  return g_steal_pointer (&image);
}

gboolean
dye_document_read_indices (DyeDocument *document, const DyeLayer *layer, const DyeRect *rect,
                           guint8 *indices)
{
  if (document->table == NULL || document->host->read_indices == NULL || layer->children != NULL)
    return FALSE;
  document->host->read_indices (document, layer, rect, indices);
  return TRUE;
}

guint8 *
dye_document_read_mask (DyeDocument *document, const DyeLayer *layer, const DyeRect *rect)
{
  if (!layer->has_mask || document->host->read_mask == NULL)
    return NULL;

  guint8 *mask = g_malloc (dye_rect_area (rect));
  document->host->read_mask (document, layer, rect, mask);
  return mask;
}

gboolean
dye_layer_blends_normally (const DyeLayer *layer)
{
  return dye_blend_is_over (layer->blend) || layer->blend == DYE_BLEND_PASS_THROUGH;
}

gboolean
dye_layer_is_plain (const DyeLayer *layer)
{
  return layer->opacity >= 1 && !layer->has_mask && !layer->has_filters
         && dye_layer_blends_normally (layer);
}

gboolean
dye_layer_matches (const DyeLayer *layer, const char *pattern)
{
  return layer->parent != NULL
         && (dye_name_matches (pattern, layer->name)
             || (layer->source_name != NULL && dye_name_matches (pattern, layer->source_name)));
}

gboolean
dye_layer_is_within (const DyeLayer *layer, const DyeLayer *ancestor)
{
  while (layer != NULL && layer != ancestor)
    layer = layer->parent;
  return layer != NULL;
}

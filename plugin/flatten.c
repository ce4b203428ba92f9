#include "plugin/flatten.h"

#include "plugin/image.h"
#include "plugin/pixels.h"

typedef struct
{
  DyeDocument *original;
  const DyeRepaint *repaint;
  DyeHandle copy;
} Scratch;

static void
remove_live_filters (DyeHandle image, DyeHandle group)
{
  g_autoptr (GArray) items = dye_host_list_layers (image, group);

  for (guint i = 0; i < items->len; i++)
    {
      const DyeHandle item = g_array_index (items, DyeHandle, i);

      if (gimp_item_is_group (item))
        remove_live_filters (image, item);
      else
        dye_host_remove_filters (item, DYE_LIVE_OPERATION_NAME);
    }
}

/* The copy holds any colour, and shows the art without channels or a live variant over it. */
static DyeHandle
copy_image (const DyeGimpDocument *original)
{
  const DyeHandle copy = gimp_image_duplicate (original->image);
  g_autoptr (GArray) channels = dye_host_list_channels (copy);

  gimp_image_undo_disable (copy);
  for (guint i = 0; i < channels->len; i++)
    gimp_image_remove_channel (copy, g_array_index (channels, DyeHandle, i));
  if (DYE_HOST_KEEPS_FILTERS)
    remove_live_filters (copy, DYE_NO_HANDLE);

  if (gimp_image_get_base_type (copy) != GIMP_RGB)
    {
      gimp_image_set_color_profile (copy, NULL);
      gimp_image_convert_rgb (copy);
    }
  if (gimp_image_get_precision (copy) == GIMP_PRECISION_U8_LINEAR)
    gimp_image_convert_precision (copy, GIMP_PRECISION_FLOAT_LINEAR);
  return copy;
}

/* Only the part on the canvas can show. */
static gboolean
paint_layer (const Scratch *scratch, const DyeLayer *layer, DyeHandle item, GError **error)
{
  const DyeRepaint *repaint = scratch->repaint;
  const DyeFormat format = scratch->original->format;
  DyeRect seen;

  if (!dye_rect_intersect (&layer->rect, &scratch->original->canvas, &seen))
    return TRUE;
  gimp_layer_add_alpha (item);

  g_autoptr (GeglBuffer) buffer = dye_buffer_open (item);
  g_autofree void *pixels = g_malloc (dye_rect_band_area (&seen) * dye_format_size (format));
  for (DyeRect band = { 0 }; dye_rect_next_band (&seen, &band);)
    {
      const DyeRect own = dye_rect_in_layer (&band, layer);

      if (!dye_document_read (scratch->original, layer, &band, format, pixels, error)
          || !repaint->paint (repaint->data, layer, &band, format, pixels, error))
        return FALSE;
      dye_buffer_write (buffer, &own, format, pixels);
    }
  gegl_buffer_flush (buffer);
  gimp_drawable_update (item, 0, 0, layer->rect.width, layer->rect.height);
  return TRUE;
}

/* GIMP keeps the names in an image all different, so they pair the copy's layers with their own. */
static gboolean
repaint_group (const Scratch *scratch, DyeHandle group, GError **error)
{
  const DyeGimpDocument *original = (DyeGimpDocument *) scratch->original;
  g_autoptr (GArray) items = dye_host_list_layers (scratch->copy, group);

  for (guint i = 0; i < items->len; i++)
    {
      const DyeHandle item = g_array_index (items, DyeHandle, i);
      g_autofree char *name = gimp_item_get_name (item);
      const DyeLayer *layer =
          dye_gimp_document_find (original, gimp_image_get_layer_by_name (original->image, name));
      const gboolean shown = layer != NULL && scratch->repaint->shown[layer->index];

      gimp_item_set_visible (item, shown);
      if (!shown)
        continue;
      gimp_item_set_lock_content (item, FALSE);
      if (gimp_layer_get_mask (item) != DYE_NO_HANDLE)
        gimp_layer_set_show_mask (item, FALSE);
      if (layer->children != NULL ? !repaint_group (scratch, item, error)
                                  : scratch->repaint->painted[layer->index]
                                        && !paint_layer (scratch, layer, item, error))
        return FALSE;
    }
  return TRUE;
}

/* Takes over @image. */
static DyeDocument *
keep_only_what_shows (DyeHandle image, const char *name, GError **error)
{
  g_autoptr (GArray) items = dye_host_list_layers (image, DYE_NO_HANDLE);

  gimp_image_insert_layer (image, gimp_layer_new_from_visible (image, image, "flattened"),
                           DYE_NO_HANDLE, 0);
  for (guint i = 0; i < items->len; i++)
    gimp_image_remove_layer (image, g_array_index (items, DyeHandle, i));
  return (DyeDocument *) dye_gimp_image_open (&dye_gimp_reader, image, name, TRUE, error);
}

DyeDocument *
dye_gimp_flatten (DyeDocument *document, const DyeRepaint *repaint, GError **error)
{
  const Scratch scratch = { document, repaint, copy_image ((DyeGimpDocument *) document) };

  if (!repaint_group (&scratch, DYE_NO_HANDLE, error))
    {
      gimp_image_delete (scratch.copy);
      return NULL;
    }
  return keep_only_what_shows (scratch.copy, document->name, error);
}

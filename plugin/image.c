#include "plugin/image.h"

#include "base/names.h"
#include "plugin/animation.h"
#include "plugin/parasites.h"
#include "plugin/pixels.h"
#include "plugin/renames.h"

/* The document keeps each buffer, as a layer is read in many bands. */
static GeglBuffer *
find_buffer (DyeDocument *document, const DyeLayer *layer)
{
  DyeGimpDocument *self = (DyeGimpDocument *) document;
  GeglBuffer *buffer = g_hash_table_lookup (self->buffers, layer);

  if (buffer == NULL)
    {
      buffer = dye_buffer_open (dye_gimp_document_item (self, layer));
      g_hash_table_insert (self->buffers, (DyeLayer *) layer, buffer);
    }
  return buffer;
}

static gboolean
read_layer (DyeDocument *document, const DyeLayer *layer, const DyeRect *rect, DyeFormat format,
            void *pixels, G_GNUC_UNUSED GError **error)
{
  const DyeRect own = dye_rect_in_layer (rect, layer);

  dye_buffer_read (find_buffer (document, layer), &own, format, pixels);
  return TRUE;
}

static void
read_indices (DyeDocument *document, const DyeLayer *layer, const DyeRect *rect, guint8 *indices)
{
  const DyeRect own = dye_rect_in_layer (rect, layer);

  dye_buffer_read_indices (find_buffer (document, layer), &own, indices);
}

static void
read_coverage (DyeHandle drawable, const DyeRect *rect, DyeFormat format, void *coverage)
{
  g_autoptr (GeglBuffer) buffer = dye_buffer_open (drawable);

  dye_buffer_read_coverage (buffer, rect, format, coverage);
}

static void
read_mask (DyeDocument *document, const DyeLayer *layer, const DyeRect *rect, guint8 *coverage)
{
  const DyeRect own = dye_rect_in_layer (rect, layer);

  read_coverage (gimp_layer_get_mask (dye_gimp_document_item ((DyeGimpDocument *) document, layer)),
                 &own, DYE_FORMAT_BYTES, coverage);
}

static void
read_channel (DyeDocument *document, guint channel, const DyeRect *rect, guint8 *coverage)
{
  read_coverage (g_array_index (((DyeGimpDocument *) document)->channels, DyeHandle, channel), rect,
                 DYE_FORMAT_BYTES, coverage);
}

static void
read_selection (DyeDocument *document, const DyeRect *rect, float *coverage)
{
  read_coverage (gimp_image_get_selection (((DyeGimpDocument *) document)->image), rect,
                 DYE_FORMAT_DEEP, coverage);
}

static void
image_free (DyeDocument *document)
{
  DyeGimpDocument *self = (DyeGimpDocument *) document;

  g_hash_table_unref (self->buffers);
  g_array_unref (self->items);
  g_array_unref (self->channels);
  if (self->owns_image)
    gimp_image_delete (self->image);
}

const DyeDocumentClass dye_gimp_reader = {
  .read = read_layer,
  .read_indices = read_indices,
  .read_mask = read_mask,
  .read_channel = read_channel,
  .read_selection = read_selection,
  .free = image_free,
};

static DyeBlend
find_blend (DyeHandle item)
{
  const GimpLayerMode mode = gimp_layer_get_mode (item);

  if (mode == GIMP_LAYER_MODE_NORMAL_LEGACY)
    return DYE_BLEND_NORMAL;
  if (mode == GIMP_LAYER_MODE_PASS_THROUGH)
    return DYE_BLEND_PASS_THROUGH;
  if (mode != GIMP_LAYER_MODE_NORMAL)
    return DYE_BLEND_OTHER;

  const GimpLayerCompositeMode composite = gimp_layer_get_composite_mode (item);
  if (composite != GIMP_LAYER_COMPOSITE_AUTO && composite != GIMP_LAYER_COMPOSITE_UNION)
    return DYE_BLEND_OTHER;

  const GimpLayerColorSpace space = gimp_layer_get_composite_space (item);
  return space == GIMP_LAYER_COLOR_SPACE_AUTO || space == GIMP_LAYER_COLOR_SPACE_RGB_LINEAR
             ? DYE_BLEND_LINEAR
             : DYE_BLEND_NORMAL;
}

static DyeLayer *
add_layer (DyeGimpDocument *self, DyeLayer *parent, DyeHandle item)
{
  g_autofree char *name = gimp_item_get_name (item);
  g_autofree char *result = dye_item_get_text (item, DYE_PARASITE_RESULT);
  DyeRect rect = { 0, 0, gimp_drawable_get_width (item), gimp_drawable_get_height (item) };

  gimp_drawable_get_offsets (item, &rect.x, &rect.y);

  DyeLayer *layer =
      dye_document_add_layer (&self->parent, parent, name, &rect, gimp_item_is_group (item));
  layer->source_name = dye_item_get_text (item, DYE_PARASITE_SOURCE);
  layer->visible = gimp_item_get_visible (item);
  layer->opacity = gimp_layer_get_opacity (item) / 100;
  layer->blend = find_blend (item);
  layer->has_mask = gimp_layer_get_mask (item) != DYE_NO_HANDLE && gimp_layer_get_apply_mask (item);
  layer->has_filters = dye_host_has_filters (item);
  layer->is_result = result != NULL;
  g_array_append_val (self->items, item);
  return layer;
}

static void
add_children (DyeGimpDocument *self, DyeLayer *group)
{
  g_autoptr (GArray) items =
      dye_host_list_layers (self->image, dye_gimp_document_item (self, group));

  for (guint i = items->len; i-- > 0;)
    {
      DyeLayer *layer = add_layer (self, group, g_array_index (items, DyeHandle, i));

      if (layer->children != NULL)
        add_children (self, layer);
    }
}

static void
describe_colors (DyeDocument *document, DyeHandle image)
{
  /* Precisions are numbered in hundreds by their type, and each hundred starts with the linear. */
  const GimpPrecision precision = gimp_image_get_precision (image);
  GimpColorProfile *profile = gimp_image_get_color_profile (image);

  document->is_linear = precision % 100 == 0;
  document->format = document->is_linear || precision >= GIMP_PRECISION_U16_LINEAR
                         ? DYE_FORMAT_DEEP
                         : DYE_FORMAT_BYTES;
  document->holds_any_color =
      gimp_image_get_base_type (image) == GIMP_RGB && precision != GIMP_PRECISION_U8_LINEAR;
  if (gimp_image_get_base_type (image) == GIMP_INDEXED)
    document->table = dye_host_read_colormap (image);
  if (profile != NULL && strstr (gimp_color_profile_get_label (profile), "sRGB") == NULL)
    document->profile = g_strdup (gimp_color_profile_get_label (profile));
  g_clear_object (&profile);
}

static gboolean
check_image (const DyeGimpDocument *self, GError **error)
{
  if (gimp_image_get_floating_sel (self->image) != DYE_NO_HANDLE)
    return dye_fail (error, _ ("The image has a floating selection. Anchor it, or make it a new "
                               "layer."));
  return dye_check_size (self->parent.canvas.width, self->parent.canvas.height, error);
}

DyeGimpDocument *
dye_gimp_image_open (const DyeDocumentClass *host, DyeHandle image, const char *name,
                     gboolean owns_image, GError **error)
{
  char *path = dye_host_image_path (image);
  g_autofree char *stem = path != NULL ? dye_path_stem (path) : g_strdup ("untitled");
  DyeGimpDocument *self =
      dye_document_new (host, sizeof *self, name != NULL ? name : stem,
                        gimp_image_get_width (image), gimp_image_get_height (image));
  DyeDocument *document = &self->parent;
  const DyeHandle root = DYE_NO_HANDLE;

  document->path = path;
  self->image = image;
  self->owns_image = owns_image;
  self->items = g_array_append_val (g_array_new (FALSE, FALSE, sizeof root), root);
  self->channels = dye_host_list_channels (image);
  self->buffers = g_hash_table_new_full (NULL, NULL, NULL, g_object_unref);
  self->made_layer = self->made_image = DYE_NO_HANDLE;
  if (!check_image (self, error))
    {
      dye_document_unref (document);
      return NULL;
    }

  add_children (self, document->root);
  for (guint i = 0; i < self->channels->len; i++)
    g_ptr_array_add (document->channels,
                     gimp_item_get_name (g_array_index (self->channels, DyeHandle, i)));
  describe_colors (document, image);
  document->frames = dye_animation_find (image);
  document->has_selection = !gimp_selection_is_empty (image);
  document->stored_recipe = dye_image_get_text (image, DYE_PARASITE_RECIPE);
  if (document->stored_recipe != NULL)
    dye_renames_find (document->layers, self->items);
  return self;
}

static gboolean
is_within_any (const DyeLayer *layer, const GPtrArray *others)
{
  for (guint i = 0; i < others->len; i++)
    if (dye_layer_is_within (layer, others->pdata[i]))
      return TRUE;
  return FALSE;
}

void
dye_gimp_document_select (DyeGimpDocument *self, const DyeHandle *drawables, gsize count)
{
  DyeDocument *document = &self->parent;

  /* A group comes before the layers in it. */
  for (guint i = 1; i < document->layers->len; i++)
    for (gsize j = 0; j < count; j++)
      if (drawables[j] == g_array_index (self->items, DyeHandle, i)
          && !is_within_any (document->layers->pdata[i], document->selected))
        g_ptr_array_add (document->selected, document->layers->pdata[i]);
  if (document->selected->len > 0)
    document->active = document->selected->pdata[0];
}

const DyeLayer *
dye_gimp_document_find (const DyeGimpDocument *self, DyeHandle item)
{
  for (guint i = 1; i < self->items->len; i++)
    if (g_array_index (self->items, DyeHandle, i) == item)
      return self->parent.layers->pdata[i];
  return NULL;
}

#include "plugin/placing.h"

#include "plugin/parasites.h"
#include "plugin/results.h"

static void
copy_buffer (GeglBuffer *from, GeglBuffer *to, int x, int y)
{
  gegl_buffer_copy (
      from, NULL, GEGL_ABYSS_NONE, to,
      GEGL_RECTANGLE (x, y, gegl_buffer_get_width (from), gegl_buffer_get_height (from)));
  gegl_buffer_flush (to);
}

static void
copy_mask (DyeHandle source, const DyePending *pending)
{
  const DyeRect place = { pending->source->rect.x - pending->rect.x,
                          pending->source->rect.y - pending->rect.y };
  const DyeHandle mask = gimp_layer_create_mask (pending->layer, GIMP_ADD_MASK_WHITE);
  g_autoptr (GeglBuffer) from = dye_buffer_open (gimp_layer_get_mask (source));
  g_autoptr (GeglBuffer) to = dye_buffer_open (mask);

  copy_buffer (from, to, place.x, place.y);
  gimp_layer_add_mask (pending->layer, mask);
  gimp_layer_set_apply_mask (pending->layer, gimp_layer_get_apply_mask (source));
  gimp_layer_set_edit_mask (pending->layer, FALSE);
}

static void
copy_blending (DyeHandle source, DyeHandle layer)
{
  const GimpLayerMode mode = gimp_layer_get_mode (source);

  gimp_layer_set_opacity (layer, gimp_layer_get_opacity (source));
  if (mode == GIMP_LAYER_MODE_PASS_THROUGH)
    return;
  gimp_layer_set_mode (layer, mode);
  gimp_layer_set_blend_space (layer, gimp_layer_get_blend_space (source));
  gimp_layer_set_composite_space (layer, gimp_layer_get_composite_space (source));
  gimp_layer_set_composite_mode (layer, gimp_layer_get_composite_mode (source));
}

static void
insert_over (DyeHandle image, DyeHandle layer, DyeHandle under)
{
  const DyeHandle parent = gimp_item_get_parent (under);

  gimp_image_insert_layer (image, layer, parent, gimp_image_get_item_position (image, under));
}

/* @under is the source, or the frame that was placed over it last. */
static void
place_above (const DyeGimpDocument *self, const DyePending *pending, DyeHandle under)
{
  const DyeLayer *source = pending->source;
  const DyeHandle item = dye_gimp_document_item (self, source);

  copy_blending (item, pending->layer);
  dye_item_set_text (pending->layer, DYE_PARASITE_SOURCE,
                     source->source_name != NULL ? source->source_name : source->name);
  if (source->is_result)
    dye_item_set_text (pending->layer, DYE_PARASITE_RESULT, DYE_NO_CHECKSUM);
  insert_over (self->image, pending->layer, under);
  if (gimp_layer_get_mask (item) != DYE_NO_HANDLE)
    copy_mask (item, pending);
  gimp_item_set_visible (item, FALSE);
}

/* The old layer goes first, so that its name is free. */
static void
place_palette (const DyeGimpDocument *self, const DyePending *pending)
{
  DyeHandle parent = DYE_NO_HANDLE;
  int position = 0;
  gboolean visible = FALSE;

  if (pending->source != NULL)
    {
      const DyeHandle old = dye_gimp_document_item (self, pending->source);

      parent = gimp_item_get_parent (old);
      position = gimp_image_get_item_position (self->image, old);
      visible = pending->source->visible;
      gimp_image_remove_layer (self->image, old);
      g_array_index (self->items, DyeHandle, pending->source->index) = pending->layer;
    }
  gimp_item_set_visible (pending->layer, visible);
  gimp_image_insert_layer (self->image, pending->layer, parent, position);
}

static void
merge_shadow (DyeHandle drawable)
{
  gimp_drawable_merge_shadow (drawable, TRUE);
  gimp_drawable_free_shadow (drawable);
  gimp_drawable_update (drawable, 0, 0, gimp_drawable_get_width (drawable),
                        gimp_drawable_get_height (drawable));
}

static void
fill_shadow (DyeHandle item, const DyePending *pending)
{
  if (pending->written.is_translucent)
    gimp_layer_add_alpha (item);

  g_autoptr (GeglBuffer) from = dye_buffer_open (pending->layer);
  g_autoptr (GeglBuffer) to = dye_buffer_open_shadow (item);
  copy_buffer (from, to, 0, 0);
}

/* The selection has been put aside, as the picture already has it worked in. */
static void
place_into (const DyeGimpDocument *self, const DyePending *pending)
{
  const DyeHandle item = dye_gimp_document_item (self, pending->source);

  if (pending->layer != DYE_NO_HANDLE)
    {
      fill_shadow (item, pending);
      gimp_item_delete (pending->layer);
    }
  merge_shadow (item);
}

static void
place_channel (const DyeGimpDocument *self, const DyePending *pending)
{
  g_autofree char *name = gimp_item_get_name (pending->layer);
  const DyeHandle old = gimp_image_get_channel_by_name (self->image, name);

  if (old != DYE_NO_HANDLE)
    gimp_image_remove_channel (self->image, old);
  gimp_image_insert_channel (self->image, pending->layer, DYE_NO_HANDLE, 0);
}

static void
place_result (const DyeGimpDocument *self, const DyePending *pending, DyeHandle group)
{
  g_autofree char *name = gimp_item_get_name (pending->layer);

  dye_results_add (self, group, pending->layer, name, pending->written.checksum);
}

/* @under is what a picture that goes above its source lies on. */
static void
place (DyeGimpDocument *self, const DyePending *pending, DyeHandle under, DyeHandle results)
{
  const DyeLayer *active = self->parent.active;

  switch (pending->place)
    {
    case DYE_PLACE_RESULTS:
      place_result (self, pending, results);
      self->made_layer = pending->layer;
      break;
    case DYE_PLACE_ABOVE:
      place_above (self, pending, under);
      self->made_layer = pending->layer;
      break;
    case DYE_PLACE_INTO:
      place_into (self, pending);
      self->made_layer = dye_gimp_document_item (
          self, active != NULL && dye_layer_is_within (pending->source, active) ? active
                                                                                : pending->source);
      break;
    case DYE_PLACE_PALETTE:
      place_palette (self, pending);
      self->made_layer = pending->layer;
      break;
    case DYE_PLACE_SELECTION:
      merge_shadow (gimp_image_get_selection (self->image));
      break;
    case DYE_PLACE_CHANNEL:
      place_channel (self, pending);
      break;
    case DYE_PLACE_NEW_IMAGE:
      break;
    }
}

static gboolean
are_frames (const DyePending *first, const DyePending *second)
{
  return first->place == second->place && first->source == second->source;
}

void
dye_select_after_placing (const DyeGimpDocument *self, const GPtrArray *pictures,
                          const GArray *before)
{
  g_autoptr (GArray) layers = g_array_new (FALSE, FALSE, sizeof (DyeHandle));

  for (guint i = pictures->len; i-- > 0;)
    {
      const DyePending *pending = pictures->pdata[i];

      if (pending->place == DYE_PLACE_ABOVE
          && (i + 1 == pictures->len || !are_frames (pending, pictures->pdata[i + 1])))
        g_array_append_val (layers, pending->layer);
    }

  const guint n_kept = layers->len == 0 ? before->len : 0;
  for (guint i = 0; i < n_kept; i++)
    if (gimp_item_is_valid (g_array_index (before, DyeHandle, i)))
      g_array_append_val (layers, g_array_index (before, DyeHandle, i));

  /* The layer that was selected has been replaced, so the topmost one that shows art takes over. */
  for (guint i = self->parent.layers->len; layers->len == 0 && i-- > 1;)
    {
      const DyeLayer *layer = self->parent.layers->pdata[i];
      const DyeHandle item = dye_gimp_document_item (self, layer);

      if (!layer->is_result && layer->visible && layer->children == NULL
          && gimp_item_is_valid (item))
        g_array_append_val (layers, item);
    }
  if (layers->len > 0)
    dye_host_select_layers (self->image, layers);
}

void
dye_place_pictures (DyeGimpDocument *self, const GPtrArray *pictures)
{
  DyeHandle results = DYE_NO_HANDLE;

  for (guint i = 0; i < pictures->len; i++)
    {
      const DyePending *pending = pictures->pdata[i];
      const DyePending *before = i > 0 ? pictures->pdata[i - 1] : NULL;
      DyeHandle under = DYE_NO_HANDLE;

      if (pending->place == DYE_PLACE_RESULTS && results == DYE_NO_HANDLE)
        {
          dye_results_hide (self);
          results = dye_results_open (self);
        }
      if (pending->place == DYE_PLACE_ABOVE)
        under = before != NULL && are_frames (before, pending)
                    ? before->layer
                    : dye_gimp_document_item (self, pending->source);
      place (self, pending, under, results);
    }
}

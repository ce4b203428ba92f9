#include "plugin/placing.h"

#include "plugin/parasites.h"
#include "plugin/pixels.h"

#define RESULTS_GROUP "Spritedye"

/* The group at the top of the image, shown, with earlier results hidden so that they do not show
 * through the new. */
static DyeHandle
open_results (DyeHandle image)
{
  g_autoptr (GArray) items = dye_host_list_layers (image, DYE_NO_HANDLE);

  for (guint i = 0; i < items->len; i++)
    {
      const DyeHandle item = g_array_index (items, DyeHandle, i);
      g_autofree char *mark = dye_item_get_text (item, DYE_PARASITE_RESULT);

      if (mark == NULL || !gimp_item_is_group (item))
        continue;

      g_autoptr (GArray) earlier = dye_host_list_layers (image, item);
      for (guint j = 0; j < earlier->len; j++)
        {
          g_autofree char *is_result =
              dye_item_get_text (g_array_index (earlier, DyeHandle, j), DYE_PARASITE_RESULT);

          if (is_result != NULL)
            gimp_item_set_visible (g_array_index (earlier, DyeHandle, j), FALSE);
        }
      gimp_image_reorder_item (image, item, DYE_NO_HANDLE, 0);
      gimp_item_set_visible (item, TRUE);
      return item;
    }

  const DyeHandle group = dye_host_new_group (image, RESULTS_GROUP);
  dye_item_set_text (group, DYE_PARASITE_RESULT, "1");
  gimp_image_insert_layer (image, group, DYE_NO_HANDLE, 0);
  return group;
}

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
    dye_item_set_text (pending->layer, DYE_PARASITE_RESULT, "1");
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
  if (pending->is_translucent)
    gimp_layer_add_alpha (item);

  g_autoptr (GeglBuffer) from = dye_buffer_open (pending->layer);
  g_autoptr (GeglBuffer) to = dye_buffer_open_shadow (item);
  copy_buffer (from, to, 0, 0);
}

/* The picture has had the selection worked into it, so GIMP must not apply that again. */
static void
place_into (const DyeGimpDocument *self, const DyePending *pending)
{
  const DyeHandle item = dye_gimp_document_item (self, pending->source);
  const DyeHandle selection =
      self->parent.has_selection ? gimp_selection_save (self->image) : DYE_NO_HANDLE;

  if (pending->layer != DYE_NO_HANDLE)
    {
      fill_shadow (item, pending);
      gimp_item_delete (pending->layer);
    }
  if (selection != DYE_NO_HANDLE)
    gimp_selection_none (self->image);
  merge_shadow (item);
  if (selection != DYE_NO_HANDLE)
    {
      gimp_image_select_item (self->image, GIMP_CHANNEL_OP_REPLACE, selection);
      gimp_image_remove_channel (self->image, selection);
    }
}

/* @under is what a picture that goes above its source lies on. */
static void
place (DyeGimpDocument *self, const DyePending *pending, DyeHandle under, DyeHandle results)
{
  const DyeLayer *active = self->parent.active;

  switch (pending->place)
    {
    case DYE_PLACE_RESULTS:
      dye_item_set_text (pending->layer, DYE_PARASITE_RESULT, "1");
      gimp_image_insert_layer (self->image, pending->layer, results, 0);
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
    case DYE_PLACE_NEW_IMAGE:
      break;
    }
}

static gboolean
are_frames (const DyePending *first, const DyePending *second)
{
  return first->place == second->place && first->source == second->source;
}

/* The new art, with only the last of each run of frames; or else what was selected before. */
static void
select_layers (const DyeGimpDocument *self, const GPtrArray *pictures)
{
  g_autoptr (GArray) layers = g_array_new (FALSE, FALSE, sizeof (DyeHandle));

  for (guint i = pictures->len; i-- > 0;)
    {
      const DyePending *pending = pictures->pdata[i];

      if ((pending->place == DYE_PLACE_RESULTS || pending->place == DYE_PLACE_ABOVE)
          && (i + 1 == pictures->len || !are_frames (pending, pictures->pdata[i + 1])))
        g_array_append_val (layers, pending->layer);
    }

  const guint n_kept = layers->len == 0 ? self->parent.selected->len : 0;
  for (guint i = 0; i < n_kept; i++)
    {
      const DyeHandle item = dye_gimp_document_item (self, self->parent.selected->pdata[i]);

      if (gimp_item_is_valid (item))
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
        results = open_results (self->image);
      if (pending->place == DYE_PLACE_ABOVE)
        under = before != NULL && are_frames (before, pending)
                    ? before->layer
                    : dye_gimp_document_item (self, pending->source);
      place (self, pending, under, results);
    }
  select_layers (self, pictures);
}

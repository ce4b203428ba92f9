#include "plugin/edits.h"

#include "plugin/new-image.h"
#include "plugin/parasites.h"
#include "plugin/placing.h"
#include "plugin/renames.h"
#include "plugin/results.h"

typedef struct
{
  DyeHandle layer;
  DyeHandle filter; /* DYE_NO_HANDLE where a live filter is only taken off */
  gboolean is_live;
} PendingFilter;

struct DyeEdits
{
  GPtrArray *pictures; /* of DyePending, for the document's own image */
  GArray *filters;     /* of PendingFilter */
  GArray *removed;     /* of DyeHandle: layers */
  GPtrArray *palettes; /* of DyeRamp */
  char *recipe;
  DyeHandle new_image;
  DyeHandle new_image_top;
};

static DyeEdits *
ensure_edits (DyeDocument *document)
{
  DyeGimpDocument *self = (DyeGimpDocument *) document;

  if (self->edits == NULL)
    {
      self->edits = g_new (DyeEdits, 1);
      *self->edits = (DyeEdits){ .pictures = g_ptr_array_new_with_free_func (g_free),
                                 .filters = g_array_new (FALSE, FALSE, sizeof (PendingFilter)),
                                 .removed = g_array_new (FALSE, FALSE, sizeof (DyeHandle)),
                                 .palettes = dye_ramps_new (),
                                 .new_image = DYE_NO_HANDLE };
    }
  return self->edits;
}

static void
edits_free (DyeEdits *edits)
{
  g_ptr_array_unref (edits->pictures);
  g_array_unref (edits->filters);
  g_array_unref (edits->removed);
  g_ptr_array_unref (edits->palettes);
  g_free (edits->recipe);
  g_free (edits);
}

static DyeHandle
new_layer (DyeHandle image, const DyePictureRequest *picture)
{
  g_autofree char *name = g_utf8_make_valid (picture->name != NULL ? picture->name : "", -1);
  const DyeHandle layer = gimp_layer_new (image, name, picture->rect.width, picture->rect.height,
                                          GIMP_RGBA_IMAGE, 100, GIMP_LAYER_MODE_NORMAL);

  gimp_layer_set_offsets (layer, picture->rect.x, picture->rect.y);
  gimp_item_set_visible (layer, !picture->hidden);
  return layer;
}

static DyeSink *
sink_for_layer (DyeHandle layer, const DyePictureRequest *picture, DyeWritten *written)
{
  const DyeRect whole = { 0, 0, picture->rect.width, picture->rect.height };

  return dye_buffer_sink_new (dye_buffer_open (layer), DYE_BUFFER_COLORS, &whole, picture->format,
                              written);
}

static DyeSink *
add_to_new_image (DyeGimpDocument *self, const DyePictureRequest *picture)
{
  DyeEdits *edits = ensure_edits (&self->parent);

  if (edits->new_image == DYE_NO_HANDLE)
    edits->new_image = dye_new_image_like (self, picture->format);
  edits->new_image_top = new_layer (edits->new_image, picture);
  gimp_image_insert_layer (edits->new_image, edits->new_image_top, DYE_NO_HANDLE, 0);
  return sink_for_layer (edits->new_image_top, picture, NULL);
}

/* An 8-bit linear image holds an effect as well as it holds anything, but not an exact colour. */
static gboolean
fits_image (const DyeGimpDocument *self, DyePlace place)
{
  switch (place)
    {
    case DYE_PLACE_NEW_IMAGE:
      return FALSE;
    case DYE_PLACE_SELECTION:
    case DYE_PLACE_CHANNEL:
      return TRUE;
    case DYE_PLACE_ABOVE:
    case DYE_PLACE_INTO:
      return gimp_image_get_base_type (self->image) == GIMP_RGB;
    default:
      return self->parent.holds_any_color;
    }
}

static gboolean
check_unlocked (const DyeGimpDocument *self, const DyeLayer *layer, GError **error)
{
  for (; layer->parent != NULL; layer = layer->parent)
    if (gimp_item_get_lock_content (dye_gimp_document_item (self, layer)))
      return dye_fail (error, _ ("The pixels of \"%s\" are locked. Unlock them first."),
                       layer->name);
  return TRUE;
}

static DyeSink *
sink_for_shadow (DyeHandle drawable, DyeBufferRole role, const DyeRect *rect, DyeFormat format)
{
  /* Another plug-in may have left its own pixels there. */
  gimp_drawable_free_shadow (drawable);
  return dye_buffer_sink_new (dye_buffer_open_shadow (drawable), role, rect, format, NULL);
}

static DyeSink *
sink_for_channel (const DyeGimpDocument *self, const DyePictureRequest *picture, DyeHandle *channel)
{
  g_autofree char *name = g_utf8_make_valid (picture->name, -1);

  *channel = dye_host_new_channel (self->image, name);
  gimp_item_set_visible (*channel, FALSE);
  return dye_buffer_sink_new (dye_buffer_open (*channel), DYE_BUFFER_CHANNEL, &picture->rect,
                              picture->format, NULL);
}

DyeSink *
dye_edits_add_picture (DyeDocument *document, const DyePictureRequest *picture, GError **error)
{
  DyeGimpDocument *self = (DyeGimpDocument *) document;
  const gboolean is_into = picture->place == DYE_PLACE_INTO;

  if (!dye_check_size (picture->rect.width, picture->rect.height, error))
    return NULL;
  if (!fits_image (self, picture->place))
    return add_to_new_image (self, picture);
  if (is_into && !check_unlocked (self, picture->source, error))
    return NULL;

  DyePending *pending = g_new (DyePending, 1);
  *pending = (DyePending){ picture->place, picture->source, picture->rect, DYE_NO_HANDLE };
  g_ptr_array_add (ensure_edits (document)->pictures, pending);

  if (picture->place == DYE_PLACE_SELECTION)
    return sink_for_shadow (gimp_image_get_selection (self->image), DYE_BUFFER_SELECTION,
                            &picture->rect, picture->format);
  if (picture->place == DYE_PLACE_CHANNEL)
    return sink_for_channel (self, picture, &pending->layer);
  if (is_into && gimp_drawable_has_alpha (dye_gimp_document_item (self, picture->source)))
    {
      const DyeRect own = dye_rect_in_layer (&picture->rect, picture->source);

      return sink_for_shadow (dye_gimp_document_item (self, picture->source), DYE_BUFFER_COLORS,
                              &own, picture->format);
    }
  pending->layer = new_layer (self->image, picture);
  return sink_for_layer (pending->layer, picture,
                         is_into || picture->place == DYE_PLACE_RESULTS ? &pending->written : NULL);
}

/* The filter is in the edits from here on, and the caller sets its properties on the result. */
static GObject *
add_filter (DyeDocument *document, const DyeLayer *layer, const char *operation, const char *name,
            GError **error)
{
  const DyeGimpDocument *self = (DyeGimpDocument *) document;
  PendingFilter pending = { dye_gimp_document_item (self, layer), DYE_NO_HANDLE,
                            g_str_equal (operation, DYE_LIVE_OPERATION_NAME) };
  GObject *properties = NULL;

  if (gimp_image_get_base_type (self->image) != GIMP_RGB)
    return dye_fail_null (error,
                          _ ("A filter needs an RGB image. Choose Image > Mode > RGB first."));
  if (!check_unlocked (self, layer, error))
    return NULL;

  pending.filter = dye_host_new_filter (pending.layer, operation, name, &properties);
  if (pending.filter == DYE_NO_HANDLE)
    return dye_fail_null (error,
                          _ ("GIMP does not have the operation %s. Install Spritedye's GEGL "
                             "module, and start GIMP again."),
                          operation);
  g_array_append_val (ensure_edits (document)->filters, pending);
  return properties;
}

gboolean
dye_edits_add_filter (DyeDocument *document, const DyeLayer *layer, const char *name,
                      const char *effects, GError **error)
{
  GObject *properties = add_filter (document, layer, DYE_OPERATION_NAME, name, error);

  if (properties != NULL)
    g_object_set (properties, "effects", effects, NULL);
  return properties != NULL;
}

gboolean
dye_edits_set_live_filter (DyeDocument *document, const DyeLayer *layer, const DyeLiveFilter *live,
                           GError **error)
{
  if (live == NULL)
    {
      const PendingFilter none = { dye_gimp_document_item ((DyeGimpDocument *) document, layer),
                                   DYE_NO_HANDLE, TRUE };

      g_array_append_val (ensure_edits (document)->filters, none);
      return TRUE;
    }

  GObject *properties = add_filter (document, layer, DYE_LIVE_OPERATION_NAME, live->name, error);
  if (properties != NULL)
    g_object_set (properties, "recipe", live->recipe, "tolerance", live->tolerance, NULL);
  return properties != NULL;
}

void
dye_edits_remove_layer (DyeDocument *document, const DyeLayer *layer)
{
  const DyeHandle item = dye_gimp_document_item ((DyeGimpDocument *) document, layer);

  g_array_append_val (ensure_edits (document)->removed, item);
}

void
dye_edits_store_recipe (DyeDocument *document, const char *text)
{
  DyeEdits *edits = ensure_edits (document);

  g_free (edits->recipe);
  edits->recipe = g_strdup (text);
}

void
dye_edits_add_palette (DyeDocument *document, const DyeRamp *ramp)
{
  g_ptr_array_add (ensure_edits (document)->palettes, dye_ramp_copy (ramp, ramp->name));
}

static void
place_filters (DyeGimpDocument *self, const GArray *filters)
{
  gboolean has_live = FALSE;

  for (guint i = 0; i < filters->len; i++)
    {
      const PendingFilter *pending = &g_array_index (filters, PendingFilter, i);

      has_live |= pending->is_live;
      if (pending->is_live)
        dye_host_remove_filters (pending->layer, DYE_LIVE_OPERATION_NAME);
      if (pending->filter != DYE_NO_HANDLE)
        dye_host_append_filter (pending->layer, pending->filter);
      if (pending->filter != DYE_NO_HANDLE || self->made_layer == DYE_NO_HANDLE)
        self->made_layer = pending->layer;
    }
  if (has_live)
    dye_results_hide (self);
}

/* GIMP confines a merged shadow and a new filter to the selection. Only an effect's filter is meant
 * to be, and only if the command knew of the selection. */
static gboolean
is_selection_in_the_way (const DyeGimpDocument *self, const DyeEdits *edits)
{
  gboolean would_confine = FALSE;

  for (guint i = 0; i < edits->pictures->len; i++)
    would_confine |= ((DyePending *) edits->pictures->pdata[i])->place == DYE_PLACE_INTO;
  for (guint i = 0; i < edits->filters->len; i++)
    would_confine |=
        !self->parent.has_selection || g_array_index (edits->filters, PendingFilter, i).is_live;
  return would_confine && !gimp_selection_is_empty (self->image);
}

static void
change_image (DyeGimpDocument *self, const DyeEdits *edits)
{
  g_autoptr (GArray) selected = dye_host_list_selected_layers (self->image);
  DyeHandle selection = DYE_NO_HANDLE;

  gimp_image_undo_group_start (self->image);
  if (is_selection_in_the_way (self, edits))
    {
      selection = gimp_selection_save (self->image);
      gimp_selection_none (self->image);
    }
  for (guint i = 0; i < edits->removed->len; i++)
    gimp_image_remove_layer (self->image, g_array_index (edits->removed, DyeHandle, i));
  dye_place_pictures (self, edits->pictures);
  place_filters (self, edits->filters);
  if (edits->recipe != NULL)
    {
      dye_image_set_text (self->image, DYE_PARASITE_RECIPE, edits->recipe);
      dye_renames_store (self->parent.layers, self->items, edits->recipe);
    }
  if (selection != DYE_NO_HANDLE)
    {
      gimp_image_select_item (self->image, GIMP_CHANNEL_OP_REPLACE, selection);
      gimp_image_remove_channel (self->image, selection);
    }
  dye_select_after_placing (self, edits->pictures, selected);
  gimp_image_undo_group_end (self->image);
}

static void
open_new_image (DyeGimpDocument *self, const DyeEdits *edits)
{
  dye_new_image_finish (self, edits->new_image);
  if (self->shows_images)
    gimp_display_new (edits->new_image);
  self->made_image = edits->new_image;
  self->made_layer = edits->new_image_top;
}

void
dye_edits_commit (DyeDocument *document)
{
  DyeGimpDocument *self = (DyeGimpDocument *) document;
  DyeEdits *edits = g_steal_pointer (&self->edits);

  if (edits == NULL)
    return;
  g_hash_table_remove_all (self->buffers);
  if (edits->pictures->len > 0 || edits->filters->len > 0 || edits->removed->len > 0
      || edits->recipe != NULL)
    change_image (self, edits);
  if (edits->new_image != DYE_NO_HANDLE)
    open_new_image (self, edits);
  for (guint i = 0; i < edits->palettes->len; i++)
    dye_host_add_palette (edits->palettes->pdata[i]);
  if (self->shows_images)
    gimp_displays_flush ();
  edits_free (edits);
}

void
dye_edits_discard (DyeDocument *document)
{
  DyeGimpDocument *self = (DyeGimpDocument *) document;
  DyeEdits *edits = g_steal_pointer (&self->edits);

  if (edits == NULL)
    return;
  for (guint i = 0; i < edits->pictures->len; i++)
    {
      const DyePending *pending = edits->pictures->pdata[i];

      if (pending->layer != DYE_NO_HANDLE)
        gimp_item_delete (pending->layer);
      else if (pending->place == DYE_PLACE_INTO)
        gimp_drawable_free_shadow (dye_gimp_document_item (self, pending->source));
    }
  for (guint i = 0; i < edits->filters->len; i++)
    if (g_array_index (edits->filters, PendingFilter, i).filter != DYE_NO_HANDLE)
      dye_host_delete_filter (g_array_index (edits->filters, PendingFilter, i).filter);
  if (edits->new_image != DYE_NO_HANDLE)
    gimp_image_delete (edits->new_image);
  edits_free (edits);
}

#include "plugin/results.h"

#include "plugin/parasites.h"
#include "plugin/pixels.h"

#define RESULTS_GROUP "Spritedye"

typedef enum
{
  RESULT_UNTOUCHED,
  RESULT_PAINTED_ON,
  RESULT_UNKNOWN, /* it has no checksum, as when an effect or version 0.1 made it */
} ResultState;

static char *
print_checksum (guint32 checksum)
{
  return g_strdup_printf ("%08x", checksum);
}

static guint32
read_checksum (DyeHandle layer)
{
  g_autoptr (GeglBuffer) buffer = dye_buffer_open (layer);

  return dye_buffer_checksum (buffer);
}

static ResultState
find_state (const DyeGimpDocument *self, const DyeLayer *result)
{
  const DyeHandle item = dye_gimp_document_item (self, result);
  g_autofree char *stored = dye_item_get_text (item, DYE_PARASITE_RESULT);

  if (stored == NULL || g_str_equal (stored, DYE_NO_CHECKSUM))
    return RESULT_UNKNOWN;

  g_autofree char *now = print_checksum (read_checksum (item));
  return g_str_equal (stored, now) ? RESULT_UNTOUCHED : RESULT_PAINTED_ON;
}

gboolean
dye_result_is_painted_on (DyeDocument *document, const DyeLayer *result)
{
  return find_state ((DyeGimpDocument *) document, result) == RESULT_PAINTED_ON;
}

/* The topmost one, or NULL. */
static const DyeLayer *
find_group (const DyeGimpDocument *self)
{
  const GPtrArray *top = self->parent.root->children;

  for (guint i = top->len; i-- > 0;)
    {
      const DyeLayer *layer = top->pdata[i];

      if (layer->is_result && layer->children != NULL
          && gimp_item_is_valid (dye_gimp_document_item (self, layer)))
        return layer;
    }
  return NULL;
}

void
dye_results_hide (const DyeGimpDocument *self)
{
  const DyeLayer *group = find_group (self);

  for (guint i = 0; group != NULL && i < group->children->len; i++)
    {
      const DyeLayer *layer = group->children->pdata[i];

      if (layer->is_result && layer->visible)
        gimp_item_set_visible (dye_gimp_document_item (self, layer), FALSE);
    }
}

DyeHandle
dye_results_open (const DyeGimpDocument *self)
{
  const DyeLayer *found = find_group (self);
  const DyeHandle group = found != NULL ? dye_gimp_document_item (self, found)
                                        : dye_host_new_group (self->image, RESULTS_GROUP);

  if (found != NULL)
    {
      gimp_image_reorder_item (self->image, group, DYE_NO_HANDLE, 0);
      gimp_item_set_visible (group, TRUE);
    }
  else
    {
      dye_item_set_text (group, DYE_PARASITE_RESULT, DYE_NO_CHECKSUM);
      gimp_image_insert_layer (self->image, group, DYE_NO_HANDLE, 0);
    }
  return group;
}

/* GIMP adds " #1" to a name that another layer has, as when a variant is called like a layer of the
 * art. A result that the artist has given another name is theirs to keep. */
static gboolean
is_called (const DyeLayer *layer, const char *name)
{
  return g_str_has_prefix (layer->name, name)
         && g_regex_match_simple ("^( #[0-9]+)?$", layer->name + strlen (name), 0, 0);
}

/* Only a result that can be made again is removed. Another is renamed, and stays hidden. */
static void
retire (const DyeGimpDocument *self, const DyeLayer *result, const char *name)
{
  const DyeHandle item = dye_gimp_document_item (self, result);
  const ResultState state = find_state (self, result);

  if (state == RESULT_UNTOUCHED && !result->has_mask && !result->has_filters)
    {
      gimp_image_remove_layer (self->image, item);
      return;
    }

  g_autofree char *kept = state == RESULT_PAINTED_ON ? g_strdup_printf (_ ("%s (painted on)"), name)
                                                     : g_strdup_printf (_ ("%s (earlier)"), name);
  gimp_item_set_name (item, kept);
}

void
dye_results_add (const DyeGimpDocument *self, DyeHandle group, DyeHandle layer, const char *name,
                 guint32 checksum)
{
  const DyeLayer *before = find_group (self);

  for (guint i = 0; before != NULL && i < before->children->len; i++)
    {
      const DyeLayer *earlier = before->children->pdata[i];

      if (earlier->is_result && earlier->children == NULL && is_called (earlier, name)
          && gimp_item_is_valid (dye_gimp_document_item (self, earlier)))
        retire (self, earlier, name);
    }

  /* Deep pixels are rounded to the image's precision on their way in, so they are read back. */
  g_autofree char *text =
      print_checksum (self->parent.format == DYE_FORMAT_DEEP ? read_checksum (layer) : checksum);
  dye_item_set_text (layer, DYE_PARASITE_RESULT, text);
  gimp_image_insert_layer (self->image, layer, group, 0);
}

#include "plugin/document.h"

#include "base/names.h"
#include "plugin/edits.h"
#include "plugin/flatten.h"
#include "plugin/parasites.h"
#include "plugin/results.h"

static gboolean
has_new_image (DyeDocument *document)
{
  return ((DyeGimpDocument *) document)->made_image != DYE_NO_HANDLE;
}

/* A result that the image could not hold is in the new one. */
static GBytes *
save (DyeDocument *document, GError **error)
{
  const DyeGimpDocument *self = (DyeGimpDocument *) document;
  g_autoptr (GFileIOStream) stream = NULL;
  g_autoptr (GFile) file = g_file_new_tmp ("spritedye-XXXXXX.xcf", &stream, error);

  if (file == NULL)
    return NULL;
  g_io_stream_close (G_IO_STREAM (stream), NULL, NULL);

  GBytes *bytes =
      dye_host_save_xcf (self->made_image != DYE_NO_HANDLE ? self->made_image : self->image, file)
          ? g_file_load_bytes (file, NULL, NULL, error)
          : dye_fail_null (error, _ ("GIMP could not save the image: %s"), dye_host_last_error ());
  g_file_delete (file, NULL, NULL);
  return bytes;
}

static GStrv
list_palettes (G_GNUC_UNUSED DyeDocument *document)
{
  return dye_host_list_palettes ();
}

static DyeRamp *
find_palette (G_GNUC_UNUSED DyeDocument *document, const char *name)
{
  g_auto (GStrv) names = dye_host_list_palettes ();

  if (g_strv_contains ((const char *const *) names, name))
    return dye_host_read_palette (name);
  for (char **known = names; *known != NULL; known++)
    if (dye_name_equal (*known, name))
      return dye_host_read_palette (*known);
  return NULL;
}

/* Two open images may have one name, so each also has the number that its title bar shows. */
static char *
name_image (DyeHandle image)
{
  g_autofree char *path = dye_host_image_path (image);
  g_autofree char *name =
      path != NULL ? g_filename_display_basename (path) : g_strdup (_ ("Untitled"));

  return g_strdup_printf ("%s-%d", name, gimp_image_get_id (image));
}

static GStrv
list_images (DyeDocument *document)
{
  g_autoptr (GArray) images = dye_host_list_images ();
  GPtrArray *names = g_ptr_array_new_null_terminated (1, NULL, TRUE);

  for (guint i = 0; i < images->len; i++)
    if (g_array_index (images, DyeHandle, i) != ((DyeGimpDocument *) document)->image)
      g_ptr_array_add (names, name_image (g_array_index (images, DyeHandle, i)));
  return (GStrv) g_ptr_array_free (names, FALSE);
}

static DyeDocument *
open_image (G_GNUC_UNUSED DyeDocument *document, const char *name)
{
  g_autoptr (GArray) images = dye_host_list_images ();

  for (guint i = 0; i < images->len; i++)
    {
      const DyeHandle image = g_array_index (images, DyeHandle, i);
      g_autofree char *known = name_image (image);

      if (g_str_equal (known, name))
        return (DyeDocument *) dye_gimp_document_new (image, NULL, FALSE, NULL);
    }
  return NULL;
}

static char *
recall (DyeDocument *document, const char *key)
{
  g_autofree char *name = g_strconcat (DYE_PARASITE_SETTING, key, NULL);

  return dye_image_get_text (((DyeGimpDocument *) document)->image, name);
}

static void
remember (DyeDocument *document, const char *key, const char *text)
{
  g_autofree char *name = g_strconcat (DYE_PARASITE_SETTING, key, NULL);

  dye_image_keep_text (((DyeGimpDocument *) document)->image, name, text);
}

static void
document_free (DyeDocument *document)
{
  dye_edits_discard (document);
  dye_gimp_reader.free (document);
}

DyeGimpDocument *
dye_gimp_document_new (DyeHandle image, const char *name, gboolean owns_image, GError **error)
{
  static DyeDocumentClass host;

  host = dye_gimp_reader;
  host.flatten = dye_gimp_flatten;
  host.add_picture = dye_edits_add_picture;
  host.add_filter = DYE_HOST_KEEPS_FILTERS ? dye_edits_add_filter : NULL;
  host.set_live_filter = DYE_HOST_KEEPS_FILTERS ? dye_edits_set_live_filter : NULL;
  host.remove_layer = dye_edits_remove_layer;
  host.store_recipe = dye_edits_store_recipe;
  host.add_palette = dye_edits_add_palette;
  host.commit = dye_edits_commit;
  host.discard = dye_edits_discard;
  host.is_painted_on = dye_result_is_painted_on;
  host.has_new_image = has_new_image;
  host.save = save;
  host.find_palette = find_palette;
  host.list_palettes = list_palettes;
  host.list_images = list_images;
  host.open_image = open_image;
  host.recall = recall;
  host.remember = remember;
  host.free = document_free;
  return dye_gimp_image_open (&host, image, name, owns_image, error);
}

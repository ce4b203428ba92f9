/* GIMP 2.10. */
#include "plugin/host.h"

static GArray *
take_handles (gint32 *ids, int count)
{
  GArray *handles = g_array_append_vals (g_array_new (FALSE, FALSE, sizeof *ids), ids, count);

  g_free (ids);
  return handles;
}

GArray *
dye_host_list_layers (DyeHandle image, DyeHandle group)
{
  int count = 0;
  gint32 *ids = group != DYE_NO_HANDLE ? gimp_item_get_children (group, &count)
                                       : gimp_image_get_layers (image, &count);

  return take_handles (ids, count);
}

GArray *
dye_host_list_channels (DyeHandle image)
{
  int count = 0;
  gint32 *ids = gimp_image_get_channels (image, &count);

  return take_handles (ids, count);
}

GArray *
dye_host_list_selected_layers (DyeHandle image)
{
  const DyeHandle layer = gimp_image_get_active_layer (image);

  return take_handles (g_memdup2 (&layer, sizeof layer), layer != DYE_NO_HANDLE);
}

GArray *
dye_host_list_images (void)
{
  int count = 0;
  gint32 *ids = gimp_image_list (&count);

  return take_handles (ids, count);
}

DyeHandle
dye_host_new_channel (DyeHandle image, const char *name)
{
  const GimpRGB black = { 0, 0, 0, 1 };

  return gimp_channel_new (image, name, gimp_image_width (image), gimp_image_height (image),
                           DYE_CHANNEL_OPACITY, &black);
}

DyeHandle
dye_host_new_group (DyeHandle image, const char *name)
{
  const DyeHandle group = gimp_layer_group_new (image);

  gimp_item_set_name (group, name);
  return group;
}

void
dye_host_select_layers (DyeHandle image, const GArray *layers)
{
  gimp_image_set_active_layer (image, g_array_index (layers, DyeHandle, 0));
}

gboolean
dye_host_has_filters (G_GNUC_UNUSED DyeHandle layer)
{
  return FALSE;
}

DyeHandle
dye_host_new_filter (G_GNUC_UNUSED DyeHandle layer, G_GNUC_UNUSED const char *operation,
                     G_GNUC_UNUSED const char *name, G_GNUC_UNUSED GObject **properties)
{
  g_return_val_if_reached (DYE_NO_HANDLE);
}

void
dye_host_remove_filters (G_GNUC_UNUSED DyeHandle layer, G_GNUC_UNUSED const char *operation)
{
  g_return_if_reached ();
}

void
dye_host_append_filter (G_GNUC_UNUSED DyeHandle layer, G_GNUC_UNUSED DyeHandle filter)
{
  g_return_if_reached ();
}

void
dye_host_delete_filter (G_GNUC_UNUSED DyeHandle filter)
{
  g_return_if_reached ();
}

char *
dye_host_image_path (DyeHandle image)
{
  g_autofree char *uri = gimp_image_get_uri (image);

  return uri != NULL ? g_filename_from_uri (uri, NULL, NULL) : NULL;
}

/* A string in the PDB must be UTF-8. A URI can spell any other name, but only the XCF loader takes
 * one. */
DyeHandle
dye_host_load (GFile *file)
{
  const char *path = g_file_peek_path (file);
  g_autofree char *name =
      g_utf8_validate (path, -1, NULL) ? g_strdup (path) : g_file_get_uri (file);

  return gimp_file_load (GIMP_RUN_NONINTERACTIVE, name, name);
}

gboolean
dye_host_save_xcf (DyeHandle image, GFile *file)
{
  g_autofree char *uri = g_file_get_uri (file);
  g_autoptr (GArray) layers = dye_host_list_layers (image, DYE_NO_HANDLE);

  return layers->len > 0
         && gimp_file_save (GIMP_RUN_NONINTERACTIVE, image, g_array_index (layers, DyeHandle, 0),
                            uri, uri);
}

const char *
dye_host_last_error (void)
{
  return gimp_get_pdb_error ();
}

const char *
dye_host_parasite_data (const GimpParasite *parasite, gsize *size)
{
  *size = gimp_parasite_data_size (parasite);
  return gimp_parasite_data (parasite);
}

GStrv
dye_host_list_palettes (void)
{
  int count = 0;
  char **names = gimp_palettes_get_list ("", &count);

  names = g_renew (char *, names, count + 1);
  names[count] = NULL;
  return names;
}

DyeRamp *
dye_host_read_palette (const char *name)
{
  int count = 0;
  g_autofree GimpRGB *colors = gimp_palette_get_colors (name, &count);
  DyeRamp *ramp = dye_ramp_new (name);

  for (int i = 0; i < count; i++)
    {
      DyeColor color = { .a = 255 };

      gimp_rgb_get_uchar (&colors[i], &color.r, &color.g, &color.b);
      dye_ramp_append (ramp, color);
    }
  return ramp;
}

DyeRamp *
dye_host_read_colormap (DyeHandle image)
{
  int count = 0;
  g_autofree guchar *colors = gimp_image_get_colormap (image, &count);
  DyeRamp *ramp = dye_ramp_new (NULL);

  for (const guchar *color = colors; count-- > 0; color += 3)
    dye_ramp_append (ramp, (DyeColor){ color[0], color[1], color[2], 255 });
  return ramp;
}

void
dye_host_add_palette (const DyeRamp *ramp)
{
  g_autofree char *name = gimp_palette_new (ramp->name);

  for (guint i = 0; i < ramp->length; i++)
    {
      const DyeColor color = ramp->entries[i].color;
      GimpRGB entry;
      int place;

      gimp_rgba_set_uchar (&entry, color.r, color.g, color.b, 255);
      gimp_palette_add_entry (name, dye_color_name (dye_color_opaque (color)).text, &entry, &place);
    }
}

guint32
dye_host_window (void)
{
  return gimp_default_display () > 0 ? gimp_display_get_window_handle (gimp_default_display ()) : 0;
}

gboolean
dye_host_is_dark (void)
{
  g_autofree char *theme = gimp_gimprc_query ("theme");

  return theme != NULL && (strstr (theme, "Dark") != NULL || strstr (theme, "Gray") != NULL);
}

void
dye_host_quit (void)
{
  int count;

  gimp_run_procedure ("gimp-quit", &count, GIMP_PDB_INT32, TRUE, GIMP_PDB_END);
}

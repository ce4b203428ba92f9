/* GIMP 3. */
#include "plugin/host.h"

static GArray *
take_handles (void *objects)
{
  GArray *handles = g_array_new (FALSE, FALSE, sizeof (DyeHandle));

  for (DyeHandle *next = objects; next != NULL && *next != NULL; next++)
    g_array_append_val (handles, *next);
  g_free (objects);
  return handles;
}

GArray *
dye_host_list_layers (DyeHandle image, DyeHandle group)
{
  return group != DYE_NO_HANDLE ? take_handles (gimp_item_get_children (group))
                                : take_handles (gimp_image_get_layers (image));
}

GArray *
dye_host_list_channels (DyeHandle image)
{
  return take_handles (gimp_image_get_channels (image));
}

GArray *
dye_host_list_selected_layers (DyeHandle image)
{
  return take_handles (gimp_image_get_selected_layers (image));
}

GArray *
dye_host_list_images (void)
{
  return take_handles (gimp_get_images ());
}

DyeHandle
dye_host_new_channel (DyeHandle image, const char *name)
{
  GeglColor *black = gegl_color_new ("black");
  const DyeHandle channel =
      gimp_channel_new (image, name, gimp_image_get_width (image), gimp_image_get_height (image),
                        DYE_CHANNEL_OPACITY, black);

  g_object_unref (black);
  return channel;
}

DyeHandle
dye_host_new_group (DyeHandle image, const char *name)
{
  return gimp_group_layer_new (image, name);
}

void
dye_host_select_layers (DyeHandle image, const GArray *layers)
{
  g_autofree const GimpLayer **list = g_new0 (const GimpLayer *, layers->len + 1);

  for (guint i = 0; i < layers->len; i++)
    list[i] = g_array_index (layers, DyeHandle, i);
  gimp_image_set_selected_layers (image, list);
}

static gboolean
runs_operation (GimpDrawableFilter *filter, const char *operation)
{
  g_autofree char *own = gimp_drawable_filter_get_operation_name (filter);

  return g_strcmp0 (own, operation) == 0;
}

gboolean
dye_host_has_filters (DyeHandle layer)
{
  g_autofree GimpDrawableFilter **filters = gimp_drawable_get_filters (layer);

  for (GimpDrawableFilter **filter = filters; filter != NULL && *filter != NULL; filter++)
    if (gimp_drawable_filter_get_visible (*filter)
        && !runs_operation (*filter, DYE_LIVE_OPERATION_NAME))
      return TRUE;
  return FALSE;
}

DyeHandle
dye_host_new_filter (DyeHandle layer, const char *operation, const char *name, GObject **properties)
{
  GimpDrawableFilter *filter = gimp_drawable_filter_new (layer, operation, name);

  if (filter != NULL)
    *properties = G_OBJECT (gimp_drawable_filter_get_config (filter));
  return filter;
}

void
dye_host_remove_filters (DyeHandle layer, const char *operation)
{
  g_autofree GimpDrawableFilter **filters = gimp_drawable_get_filters (layer);

  for (GimpDrawableFilter **filter = filters; filter != NULL && *filter != NULL; filter++)
    if (runs_operation (*filter, operation))
      gimp_drawable_filter_delete (*filter);
}

void
dye_host_append_filter (DyeHandle layer, DyeHandle filter)
{
  gimp_drawable_append_filter (layer, filter);
}

void
dye_host_delete_filter (DyeHandle filter)
{
  gimp_drawable_filter_delete (filter);
}

char *
dye_host_image_path (DyeHandle image)
{
  g_autoptr (GFile) file = gimp_image_get_file (image);

  return file != NULL ? g_file_get_path (file) : NULL;
}

DyeHandle
dye_host_load (GFile *file)
{
  return gimp_file_load (GIMP_RUN_NONINTERACTIVE, file);
}

gboolean
dye_host_save_xcf (DyeHandle image, GFile *file)
{
  return gimp_file_save (GIMP_RUN_NONINTERACTIVE, image, file, NULL);
}

const char *
dye_host_last_error (void)
{
  return gimp_pdb_get_last_error (gimp_get_pdb ());
}

const char *
dye_host_parasite_data (const GimpParasite *parasite, gsize *size)
{
  guint32 length = 0;
  const char *data = gimp_parasite_get_data (parasite, &length);

  *size = length;
  return data;
}

GStrv
dye_host_list_palettes (void)
{
  g_autofree GimpPalette **palettes = gimp_palettes_get_list ("");
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  for (GimpPalette **palette = palettes; palette != NULL && *palette != NULL; palette++)
    g_strv_builder_take (names, gimp_resource_get_name (GIMP_RESOURCE (*palette)));
  return g_strv_builder_end (names);
}

static DyeRamp *
read_colors (GimpPalette *palette, const char *name)
{
  GeglColor **colors = gimp_palette_get_colors (palette);
  DyeRamp *ramp = dye_ramp_new (name);

  for (GeglColor **entry = colors; entry != NULL && *entry != NULL; entry++)
    {
      DyeColor color;

      gegl_color_get_pixel (*entry, babl_format ("R'G'B'A u8"), &color);
      dye_ramp_append (ramp, dye_color_opaque (color));
    }
  g_clear_pointer (&colors, gimp_color_array_free);
  return ramp;
}

DyeRamp *
dye_host_read_palette (const char *name)
{
  return read_colors (gimp_palette_get_by_name (name), name);
}

DyeRamp *
dye_host_read_colormap (DyeHandle image)
{
  return read_colors (gimp_image_get_palette (image), NULL);
}

void
dye_host_add_palette (const DyeRamp *ramp)
{
  GimpPalette *palette = gimp_palette_new (ramp->name);
  GeglColor *entry = gegl_color_new (NULL);

  for (guint i = 0; i < ramp->length; i++)
    {
      const DyeColor color = dye_color_opaque (ramp->entries[i].color);
      int place;

      gegl_color_set_pixel (entry, babl_format ("R'G'B' u8"), &color);
      gimp_palette_add_entry (palette, dye_color_name (color).text, entry, &place);
    }
  g_object_unref (entry);
}

/* The handle's type is that of the window system, and X11's is an unsigned long. */
guint32
dye_host_window (void)
{
  GimpDisplay *display = gimp_default_display ();
  g_autoptr (GBytes) handle = display != NULL ? gimp_display_get_window_handle (display) : NULL;

  if (handle == NULL || g_bytes_get_size (handle) != sizeof (gulong))
    return 0;
  return (guint32) * (const gulong *) g_bytes_get_data (handle, NULL);
}

gboolean
dye_host_is_dark (void)
{
  g_autofree char *scheme = gimp_gimprc_query ("theme-color-scheme");

  return g_strcmp0 (scheme, "light") != 0;
}

void
dye_host_quit (void)
{
  GimpProcedure *quit = gimp_pdb_lookup_procedure (gimp_get_pdb (), "gimp-quit");

  gimp_value_array_unref (gimp_procedure_run (quit, "force", TRUE, NULL));
}

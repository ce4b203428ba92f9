/* What differs between versions of GIMP. The rest of plugin/ is compiled once for each version, and
 * calls libgimp directly where they agree. Each version's folder has these functions in host.c
 * and the executable's start in entry.c, and its host-names.h says what a DyeHandle is. */
#pragma once

#include "host-names.h"
#include "image/ramp.h"

/* How darkly a new channel veils the picture when the artist shows it, in percent. */
#define DYE_CHANNEL_OPACITY 50

/* GArrays of DyeHandle, top first, which the caller frees. @group DYE_NO_HANDLE is the image. */
GArray *dye_host_list_layers (DyeHandle image, DyeHandle group);
GArray *dye_host_list_channels (DyeHandle image);
GArray *dye_host_list_selected_layers (DyeHandle image);
GArray *dye_host_list_images (void);

/* A group, or an empty channel, that is not in the image yet. */
DyeHandle dye_host_new_group (DyeHandle image, const char *name);
DyeHandle dye_host_new_channel (DyeHandle image, const char *name);

/* Makes @layers, one or more, those that the user works on. GIMP 2.10 takes only the first. */
void dye_host_select_layers (DyeHandle image, const GArray *layers);

/* Whether a non-destructive filter changes how @layer looks. A live variant does not count, since
 * every command sees through it. */
gboolean dye_host_has_filters (DyeHandle layer);

/* Only with DYE_HOST_KEEPS_FILTERS. A new filter runs the GEGL @operation, and is DYE_NO_HANDLE
 * when GIMP lacks that. It owns @properties, which are set before it is appended. */
DyeHandle dye_host_new_filter (DyeHandle layer, const char *operation, const char *name,
                               GObject **properties);
void dye_host_remove_filters (DyeHandle layer, const char *operation);
void dye_host_append_filter (DyeHandle layer, DyeHandle filter);
void dye_host_delete_filter (DyeHandle filter);

/* The file that @image came from, or NULL. The caller frees it. */
char *dye_host_image_path (DyeHandle image);

/* These two leave the cause of a failure in gimp's PDB error, which dye_host_last_error gives. */
DyeHandle dye_host_load (GFile *file);
gboolean dye_host_save_xcf (DyeHandle image, GFile *file);
const char *dye_host_last_error (void);

/* The data of @parasite, which stays its owner. */
const char *dye_host_parasite_data (const GimpParasite *parasite, gsize *size);

/* GIMP's palettes. One that is added gets a number if its name is taken. */
GStrv dye_host_list_palettes (void);
DyeRamp *dye_host_read_palette (const char *name);
void dye_host_add_palette (const DyeRamp *ramp);

/* The colours of an indexed image, in their order. */
DyeRamp *dye_host_read_colormap (DyeHandle image);

/* The X11 window of the display that the plug-in was started from, or 0. */
guint32 dye_host_window (void);
gboolean dye_host_is_dark (void);

void dye_host_quit (void);

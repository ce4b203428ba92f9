/* A ramp drawn as a row of swatches, which wraps when it is long. */
#pragma once

#include "image/ramp.h"

#include <gtk/gtk.h>

/* The height that @count swatches are best given. */
int dye_swatches_height (guint count);

/* An entry that keeps shows as a dash. Entry @marked, if there is one such, gets a frame. */
void dye_swatches_draw (cairo_t *cairo, const DyeRamp *ramp, guint marked, int width, int height);

/* The entry at a point, or -1. */
int dye_swatches_find (guint count, int x, int y, int width, int height);

/* Tells the owner of some swatches which one was clicked, or reached with the arrow keys. */
typedef void (*DyeSwatchChosen) (guint entry, void *data);

/* Swatches as a widget of their own, which a screen reader calls @name. @chosen may be NULL. */
GtkWidget *dye_swatches_new (const char *name, DyeSwatchChosen chosen, void *data);

/* Shows a copy of @ramp, with entry @marked as above. */
void dye_swatches_show (GtkWidget *swatches, const DyeRamp *ramp, guint marked);

/* Adds an item with the name and the swatches of @ramp, and a copy of it that dye_widget_get_owned
 * gives. @callback gets the item, and then @data. */
GtkWidget *dye_menu_add_ramp (GtkWidget *menu, const DyeRamp *ramp, GCallback callback, void *data);

/* Asks for one of the named @ramps. Returns NULL when the user cancels. */
const DyeRamp *dye_choose_ramp (GtkWidget *parent, const GPtrArray *ramps);

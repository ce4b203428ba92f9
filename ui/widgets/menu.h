/* Menus that are made for one showing. Their labels are plain text, so they may hold users' names.
 */
#pragma once

#include <gtk/gtk.h>

/* @title, which may be NULL, is a first line that cannot be chosen. */
GtkWidget *dye_menu_new (GtkWidget *owner, const char *title);

/* @callback gets the item, which carries @value, and then @data. */
GtkWidget *dye_menu_add (GtkWidget *menu, const char *label, const void *value, GCallback callback,
                         void *data);
void dye_menu_item_set_value (GObject *item, const void *value);
const void *dye_menu_item_get_value (GObject *item);

/* Adds a line, unless the menu is still empty. */
void dye_menu_add_separator (GtkWidget *menu);

/* Returns the new menu that the item opens. */
GtkWidget *dye_menu_add_submenu (GtkWidget *menu, const char *label);

/* Opens the menu below @button, or with NULL at the pointer. It goes when it is closed. */
void dye_menu_show (GtkWidget *menu, GtkWidget *button);

#include "widgets/menu.h"

#define VALUE "dye-value"

GtkWidget *
dye_menu_new (GtkWidget *owner, const char *title)
{
  GtkWidget *menu = gtk_menu_new ();

  /* GTK hides a menu that is attached to a plain button from screen readers. */
  gtk_menu_attach_to_widget (GTK_MENU (menu), gtk_widget_get_toplevel (owner), NULL);
  if (title != NULL)
    gtk_container_add (GTK_CONTAINER (menu),
                       g_object_new (GTK_TYPE_MENU_ITEM, "label", title, "sensitive", FALSE, NULL));
  return menu;
}

GtkWidget *
dye_menu_add (GtkWidget *menu, const char *label, const void *value, GCallback callback, void *data)
{
  GtkWidget *item = gtk_menu_item_new_with_label (label);

  dye_menu_item_set_value (G_OBJECT (item), value);
  g_signal_connect (item, "activate", callback, data);
  gtk_container_add (GTK_CONTAINER (menu), item);
  return item;
}

void
dye_menu_item_set_value (GObject *item, const void *value)
{
  g_object_set_data (item, VALUE, (void *) value);
}

const void *
dye_menu_item_get_value (GObject *item)
{
  return g_object_get_data (item, VALUE);
}

void
dye_menu_add_separator (GtkWidget *menu)
{
  g_autoptr (GList) items = gtk_container_get_children (GTK_CONTAINER (menu));

  if (items != NULL)
    gtk_container_add (GTK_CONTAINER (menu), gtk_separator_menu_item_new ());
}

GtkWidget *
dye_menu_add_submenu (GtkWidget *menu, const char *label)
{
  GtkWidget *submenu = gtk_menu_new ();

  gtk_container_add (GTK_CONTAINER (menu),
                     g_object_new (GTK_TYPE_MENU_ITEM, "label", label, "submenu", submenu, NULL));
  return submenu;
}

void
dye_menu_show (GtkWidget *menu, GtkWidget *button)
{
  g_signal_connect (menu, "selection-done", G_CALLBACK (gtk_widget_destroy), NULL);
  gtk_widget_show_all (menu);
  if (button != NULL)
    gtk_menu_popup_at_widget (GTK_MENU (menu), button, GDK_GRAVITY_SOUTH_WEST,
                              GDK_GRAVITY_NORTH_WEST, NULL);
  else
    gtk_menu_popup_at_pointer (GTK_MENU (menu), NULL);
}

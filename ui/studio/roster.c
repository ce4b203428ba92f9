#include "studio/roster.h"

#define NAME_WIDTH 96

static void *
get (const DyeRoster *roster, const char *id)
{
  return dye_builder_get (roster->builder, id);
}

static void
on_add (DyeRoster *roster, GtkWidget *button)
{
  roster->kind->add (roster->studio, button);
}

static void
on_duplicate (DyeRoster *roster)
{
  roster->kind->duplicate (roster->studio->session);
  dye_studio_update (roster->studio);
}

static void
on_delete (DyeRoster *roster)
{
  roster->kind->remove (roster->studio->session);
  dye_studio_update (roster->studio);
}

static void
on_more (DyeRoster *roster, GtkWidget *button)
{
  roster->kind->more (roster->studio, button);
}

/* The press has selected the row by now. */
static gboolean
on_release (DyeRoster *roster, const GdkEventButton *event)
{
  if (event->button == GDK_BUTTON_SECONDARY && roster->kind->more != NULL
      && gtk_widget_get_sensitive (get (roster, "more")))
    roster->kind->more (roster->studio, NULL);
  return FALSE;
}

void
dye_roster_start_rename (DyeRoster *roster)
{
  GtkTreeModel *model = GTK_TREE_MODEL (roster->store);
  g_autofree char *name = NULL;
  GtkTreeIter row;

  if (!gtk_widget_get_sensitive (get (roster, "rename"))
      || !gtk_tree_model_iter_nth_child (model, &row, NULL, (int) roster->selected))
    return;
  gtk_tree_model_get (model, &row, DYE_ROSTER_NAME, &name, -1);
  gtk_entry_set_text (get (roster, "name"), name);
  gtk_widget_hide (get (roster, "problem"));
  gtk_widget_show (get (roster, "popover"));
  gtk_widget_grab_focus (get (roster, "name"));
}

static void
on_named (DyeRoster *roster)
{
  g_autoptr (GError) error = NULL;

  if (!roster->kind->rename (roster->studio->session, gtk_entry_get_text (get (roster, "name")),
                             &error))
    {
      gtk_label_set_text (get (roster, "problem"), error->message);
      gtk_widget_show (get (roster, "problem"));
      return;
    }
  gtk_widget_hide (get (roster, "popover"));
  dye_studio_update (roster->studio);
}

static gboolean
on_key (DyeRoster *roster, const GdkEventKey *event)
{
  const char *id = event->keyval == GDK_KEY_F2       ? "rename"
                   : event->keyval == GDK_KEY_Delete ? "delete"
                   : event->keyval == GDK_KEY_Insert ? "add"
                                                     : NULL;

  if (id != NULL && gtk_widget_get_sensitive (get (roster, id)))
    gtk_button_clicked (get (roster, id));
  return id != NULL;
}

static void
set_up_button (DyeRoster *roster, const char *id, const char *tooltip, GCallback callback)
{
  gtk_widget_set_no_show_all (get (roster, id), tooltip == NULL);
  if (tooltip == NULL)
    return;
  gtk_widget_set_tooltip_text (get (roster, id), _ (tooltip));
  dye_widget_set_spoken_name (get (roster, id), _ (tooltip));
  dye_builder_connect (roster->builder, id, "clicked", callback, roster);
}

static void
roster_free (void *data)
{
  DyeRoster *roster = data;

  g_object_unref (roster->builder);
  g_object_unref (roster->store);
  g_free (roster);
}

DyeRoster *
dye_roster_new (const DyeRosterClass *kind, DyeStudio *studio, const char *header, const char *view)
{
  DyeRoster *roster = g_new (DyeRoster, 1);
  g_autofree char *title = dye_label_plain (_ (kind->title));

  *roster = (DyeRoster){ kind, studio, dye_builder_load ("studio/roster.ui"),
                         dye_studio_get (studio, view),
                         gtk_list_store_new (2, G_TYPE_STRING, G_TYPE_UINT) };
  dye_widget_own (roster->view, roster, roster_free);
  dye_widget_set_spoken_name (roster->view, title);
  g_object_set (roster->view, "model", roster->store, NULL);
  g_object_set (get (roster, "title"), "label", _ (kind->title), "mnemonic-widget", roster->view,
                NULL);
  gtk_box_pack_start (dye_studio_get (studio, header), get (roster, "header"), TRUE, TRUE, 0);
  set_up_button (roster, "add", kind->add_tip, G_CALLBACK (on_add));
  set_up_button (roster, "duplicate", kind->duplicate_tip, G_CALLBACK (on_duplicate));
  set_up_button (roster, "rename", kind->rename_tip, G_CALLBACK (dye_roster_start_rename));
  set_up_button (roster, "delete", kind->delete_tip, G_CALLBACK (on_delete));
  set_up_button (roster, "more", kind->more_tip, G_CALLBACK (on_more));
  gtk_widget_show_all (get (roster, "naming"));
  dye_builder_connect (roster->builder, "name", "activate", G_CALLBACK (on_named), roster);
  dye_builder_connect (roster->builder, "confirm", "clicked", G_CALLBACK (on_named), roster);
  g_object_connect (roster->view, "swapped-signal::key-press-event", on_key, roster,
                    "swapped-signal::button-release-event", on_release, roster, NULL);
  return roster;
}

GtkCellRenderer *
dye_roster_add_column (DyeRoster *roster, DyePaintCell paint, void *data)
{
  GtkCellRenderer *cell =
      paint != NULL ? dye_painted_cell_new (paint, data)
                    : g_object_new (GTK_TYPE_CELL_RENDERER_TEXT, "ellipsize",
                                    PANGO_ELLIPSIZE_MIDDLE, "width", NAME_WIDTH, "xpad", 5, NULL);

  gtk_tree_view_insert_column_with_attributes (
      GTK_TREE_VIEW (roster->view), -1, NULL, cell, paint != NULL ? "row" : "text",
      paint != NULL ? DYE_ROSTER_ROW : DYE_ROSTER_NAME, NULL);
  return cell;
}

/* Rows are kept where they can be, so that the view does not jump. */
static void
set_names (GtkListStore *store, const GPtrArray *named)
{
  GtkTreeIter row;
  gboolean has_row = gtk_tree_model_get_iter_first (GTK_TREE_MODEL (store), &row);

  for (guint i = 0; i < named->len; i++)
    {
      const char *name = *(char **) named->pdata[i];
      g_autofree char *old = NULL;

      if (!has_row)
        {
          gtk_list_store_insert_with_values (store, NULL, -1, DYE_ROSTER_NAME, name, DYE_ROSTER_ROW,
                                             i, -1);
          continue;
        }
      gtk_tree_model_get (GTK_TREE_MODEL (store), &row, DYE_ROSTER_NAME, &old, -1);
      if (!g_str_equal (old, name))
        gtk_list_store_set (store, &row, DYE_ROSTER_NAME, name, -1);
      has_row = gtk_tree_model_iter_next (GTK_TREE_MODEL (store), &row);
    }
  while (has_row)
    has_row = gtk_list_store_remove (store, &row);
}

int
dye_roster_get_selection (const DyeRoster *roster)
{
  g_autolist (GtkTreePath) paths =
      GTK_IS_ICON_VIEW (roster->view)
          ? gtk_icon_view_get_selected_items (GTK_ICON_VIEW (roster->view))
          : gtk_tree_selection_get_selected_rows (
              gtk_tree_view_get_selection (GTK_TREE_VIEW (roster->view)), NULL);

  return paths != NULL ? gtk_tree_path_get_indices (paths->data)[0] : -1;
}

static void
select_row (const DyeRoster *roster, guint row)
{
  g_autoptr (GtkTreePath) path = gtk_tree_path_new_from_indices ((int) row, -1);

  if (GTK_IS_TREE_VIEW (roster->view))
    {
      gtk_tree_view_set_cursor (GTK_TREE_VIEW (roster->view), path, NULL, FALSE);
      return;
    }
  gtk_icon_view_select_path (GTK_ICON_VIEW (roster->view), path);
  gtk_icon_view_set_cursor (GTK_ICON_VIEW (roster->view), path, NULL, FALSE);
}

void
dye_roster_show (DyeRoster *roster, const GPtrArray *named, guint selected,
                 DyeRosterAbilities abilities)
{
  static const char *const buttons[] = { "add", "duplicate", "rename", "delete", "more" };

  set_names (roster->store, named);
  roster->selected = selected;
  if (selected < named->len && dye_roster_get_selection (roster) != (int) selected)
    select_row (roster, selected);
  else if (selected >= named->len && GTK_IS_TREE_VIEW (roster->view))
    gtk_tree_selection_unselect_all (gtk_tree_view_get_selection (GTK_TREE_VIEW (roster->view)));
  for (guint i = 0; i < G_N_ELEMENTS (buttons); i++)
    gtk_widget_set_sensitive (get (roster, buttons[i]), (abilities >> i & 1) != 0);
  gtk_widget_queue_draw (roster->view);
}

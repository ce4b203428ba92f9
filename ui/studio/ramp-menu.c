/* Taking ramps from one part or image to another: the clipboard, files and favourites. */
#include "model/shelf.h"
#include "studio/studio.h"
#include "widgets/swatches.h"

/* The selected part's colours, under the name of their ramp or else of the variant and part. */
static DyeRamp *
present_ramp (DyeSession *session)
{
  const DyePart *part = dye_session_part (session);
  const DyeRamp *laid = dye_session_ramp (session, part);
  DyeRamp *shades = dye_session_shades (session);

  shades->name = laid != part->base
                     ? g_strdup (laid->name)
                     : g_strjoin (" ", dye_session_variant (session)->name, part->name, NULL);
  return shades;
}

static void
on_copy (GtkWidget *item, DyeStudio *studio)
{
  g_autoptr (DyeRamp) ramp = present_ramp (studio->session);
  g_autofree char *codes = dye_ramp_print_codes (ramp);
  g_autoptr (GError) error = NULL;

  gtk_clipboard_set_text (gtk_widget_get_clipboard (item, GDK_SELECTION_CLIPBOARD), codes, -1);
  dye_shelf_put (DYE_SHELF_COPIED, ramp, &error);
  dye_studio_conclude (studio, error);
}

/* The clipboard empties when the studio closes, and holds no names, so the shelf backs it. */
static DyeRamp *
find_copied (const DyeStudio *studio)
{
  g_autofree char *text = gtk_clipboard_wait_for_text (
      gtk_widget_get_clipboard (studio->dialog->window, GDK_SELECTION_CLIPBOARD));
  g_autoptr (DyeRamp) pasted = text != NULL ? dye_ramp_parse_codes (text) : NULL;
  g_autoptr (GPtrArray) shelf = dye_shelf_read (DYE_SHELF_COPIED, NULL);

  if (shelf != NULL && shelf->len > 0
      && (pasted == NULL || dye_ramp_equal (pasted, shelf->pdata[0])))
    return g_ptr_array_steal_index (shelf, 0);
  return g_steal_pointer (&pasted);
}

static void
import (DyeStudio *studio, const DyeRamp *ramp)
{
  dye_edit_import_ramp (studio->session, ramp);
  dye_studio_update (studio);
}

static void
on_paste (G_GNUC_UNUSED GtkWidget *item, DyeStudio *studio)
{
  g_autoptr (DyeRamp) ramp = find_copied (studio);
  g_autoptr (GError) error = NULL;

  if (ramp != NULL)
    import (studio, ramp);
  else if (!dye_fail (&error, _ ("Copy a ramp first, or a list of colour codes from anywhere.")))
    dye_studio_refuse (studio, error);
}

static void
on_listed (GtkWidget *item, DyeStudio *studio)
{
  import (studio, dye_widget_get_owned (item));
}

static void
add_ramps (GtkWidget *menu, const GPtrArray *ramps, DyeStudio *studio)
{
  for (guint i = 0; i < ramps->len; i++)
    dye_menu_add_ramp (menu, ramps->pdata[i], G_CALLBACK (on_listed), studio);
}

static void
on_load (G_GNUC_UNUSED GtkWidget *item, DyeStudio *studio)
{
  g_autofree char *folder = dye_document_folder (studio->session->document);
  g_autofree char *path =
      dye_choose_path (studio->dialog->window, _ ("Load a Ramp from a Palette or Recipe"),
                       GTK_FILE_CHOOSER_ACTION_OPEN, folder, NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) ramps = path != NULL ? dye_ramps_read_file (path, &error) : NULL;

  if (error != NULL)
    dye_studio_refuse (studio, error);
  else if (ramps != NULL && ramps->len == 1)
    import (studio, ramps->pdata[0]);
  else if (ramps != NULL)
    {
      const DyeRamp *chosen = dye_choose_ramp (studio->dialog->window, ramps);

      if (chosen != NULL)
        import (studio, chosen);
    }
}

static void
on_favourite (GObject *item, DyeStudio *studio)
{
  g_autoptr (DyeRamp) ramp = present_ramp (studio->session);
  g_autoptr (GError) error = NULL;

  if (GPOINTER_TO_INT (dye_menu_item_get_value (item)))
    dye_shelf_remove (DYE_SHELF_FAVOURITES, ramp, &error);
  else
    dye_shelf_put (DYE_SHELF_FAVOURITES, ramp, &error);
  dye_studio_conclude (studio, error);
}

void
dye_studio_offer_ramps (DyeStudio *studio, GtkWidget *button)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) favourites = dye_shelf_read (DYE_SHELF_FAVOURITES, &error);
  g_autoptr (DyeRamp) present = present_ramp (studio->session);
  GtkWidget *menu = dye_menu_new (studio->dialog->window, NULL);

  dye_menu_add (menu, _ ("Copy the Ramp"), NULL, G_CALLBACK (on_copy), studio);
  dye_menu_add (menu, _ ("Paste a Ramp"), NULL, G_CALLBACK (on_paste), studio);
  dye_menu_add (menu, _ ("Load from a File…"), NULL, G_CALLBACK (on_load), studio);
  if (favourites != NULL)
    {
      const gboolean is_kept =
          g_ptr_array_find_with_equal_func (favourites, present, (GEqualFunc) dye_ramp_equal, NULL);

      dye_menu_add_separator (menu);
      dye_menu_add (menu, is_kept ? _ ("Remove from Favourites") : _ ("Keep as a Favourite"),
                    GINT_TO_POINTER (is_kept), G_CALLBACK (on_favourite), studio);
      add_ramps (menu, favourites, studio);
    }
  else
    dye_studio_refuse (studio, error);
  dye_menu_show (menu, button);
}

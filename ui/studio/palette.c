/* The swatches under the colour editor: the project's palette, or else colours that suit the part.
 */
#include "analysis/wardrobe.h"
#include "model/shelf.h"
#include "studio/studio.h"
#include "widgets/swatches.h"

typedef struct
{
  DyeStudio *studio;
  GtkWidget *swatches;
  DyeRamp *palette; /* it stays here while the recipe is not locked to it; may be NULL */
  DyeRamp *shown;
} Palette;

static void
palette_free (void *data)
{
  Palette *self = data;

  g_clear_pointer (&self->palette, dye_ramp_free);
  g_clear_pointer (&self->shown, dye_ramp_free);
  g_free (self);
}

static void
on_swatch (guint entry, void *data)
{
  const Palette *self = data;

  /* Each click is an undo step of its own, however soon it follows the last. */
  self->studio->session->gesture = NULL;
  dye_studio_apply_color (self->studio, self->shown->entries[entry].color);
}

static void
choose (Palette *self, const DyeRamp *palette)
{
  g_autoptr (GError) error = NULL;

  if (palette != NULL || self->studio->session->now.recipe->palette != NULL)
    dye_edit_set_palette (self->studio->session, palette);
  g_clear_pointer (&self->palette, dye_ramp_free);
  dye_studio_update (self->studio);
  if (palette != NULL && !dye_shelf_put (DYE_SHELF_PALETTES, palette, &error))
    dye_warn (self->studio->dialog->request->host->reporter, "%s", error->message);
}

static void
on_listed (GtkWidget *item, Palette *self)
{
  choose (self, dye_widget_get_owned (item));
}

static void
on_file (G_GNUC_UNUSED GtkWidget *item, Palette *self)
{
  g_autofree char *folder = dye_document_folder (self->studio->session->document);
  g_autofree char *path = dye_choose_path (self->studio->dialog->window, _ ("Choose a Palette"),
                                           GTK_FILE_CHOOSER_ACTION_OPEN, folder, NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (DyeRamp) palette = path != NULL ? dye_project_palette_read (path, &error) : NULL;

  if (palette != NULL)
    choose (self, palette);
  else if (error != NULL)
    dye_studio_refuse (self->studio, error);
}

static void
add_host_palettes (GtkWidget *menu, Palette *self)
{
  DyeDocument *document = self->studio->session->document;
  g_auto (GStrv) names = document->host->list_palettes (document);

  for (char **name = names; *name != NULL; name++)
    {
      g_autoptr (DyeRamp) found = document->host->find_palette (document, *name);
      g_autoptr (DyeRamp) named = found != NULL ? dye_ramp_copy (found, *name) : NULL;

      if (named != NULL && named->length > 0)
        dye_menu_add_ramp (menu, named, G_CALLBACK (on_listed), self);
    }
}

static void
offer_palettes (Palette *self, GtkWidget *button)
{
  g_autoptr (GPtrArray) recent = dye_shelf_read (DYE_SHELF_PALETTES, NULL);
  GtkWidget *menu = dye_menu_new (button, NULL);

  for (guint i = 0; recent != NULL && i < recent->len; i++)
    dye_menu_add_ramp (menu, recent->pdata[i], G_CALLBACK (on_listed), self);
  dye_menu_add_separator (menu);
  dye_menu_add (menu, _ ("From a File…"), NULL, G_CALLBACK (on_file), self);
  if (self->studio->session->document->host->list_palettes != NULL)
    add_host_palettes (dye_menu_add_submenu (menu, _ ("GIMP's Palettes")), self);
  if (self->palette != NULL)
    dye_menu_add (menu, _ ("No Palette"), NULL, G_CALLBACK (on_listed), self);
  dye_menu_show (menu, button);
}

static void
on_lock (const Palette *self, GtkToggleButton *lock)
{
  if (self->studio->updating)
    return;
  dye_edit_set_palette (self->studio->session,
                        gtk_toggle_button_get_active (lock) ? self->palette : NULL);
  dye_studio_update (self->studio);
}

static void
on_fit (DyeStudio *studio)
{
  g_autoptr (GError) error = NULL;

  dye_edit_fit_to_palette (studio->session, &error);
  dye_studio_conclude (studio, error);
}

static void
show (void *data)
{
  Palette *self = data;
  const DyeStudio *studio = self->studio;
  const DyeRecipe *recipe = studio->session->now.recipe;
  const DyePart *part = dye_session_part (studio->session);

  if (recipe->palette != NULL)
    {
      g_clear_pointer (&self->palette, dye_ramp_free);
      self->palette = dye_ramp_copy (recipe->palette, NULL);
    }
  if (part == NULL)
    return;
  g_clear_pointer (&self->shown, dye_ramp_free);
  self->shown = self->palette != NULL ? dye_ramp_copy (self->palette, NULL)
                                      : dye_part_suggest_colors (part, recipe);

  g_autoptr (DyeRamp) shades = dye_session_shades (studio->session);
  const DyeColor present = part->base != NULL && dye_studio_is_pressed (studio, "one_shade")
                               ? shades->entries[studio->session->now.entry].color
                               : dye_session_part_color (studio->session);

  dye_swatches_show (self->swatches, self->shown, (guint) dye_ramp_find (self->shown, present));
  gtk_label_set_text (dye_studio_get (studio, "palette_title"),
                      self->palette != NULL ? _ ("Project palette") : _ ("Suggested colours"));
  gtk_widget_set_visible (dye_studio_get (studio, "lock"), self->palette != NULL);
  gtk_widget_set_visible (dye_studio_get (studio, "fit"),
                          recipe->palette != NULL && !dye_session_is_painted (studio->session));
  dye_studio_press (studio, "lock", recipe->palette != NULL);
}

void
dye_studio_add_palette (DyeStudio *studio)
{
  Palette *self = g_new (Palette, 1);

  *self = (Palette){ studio, dye_swatches_new (_ ("Swatches"), on_swatch, self) };
  gtk_container_add (dye_studio_get (studio, "palette"), self->swatches);
  dye_builder_connect (studio->builder, "palettes", "clicked", G_CALLBACK (offer_palettes), self);
  dye_builder_connect (studio->builder, "lock", "toggled", G_CALLBACK (on_lock), self);
  dye_builder_connect (studio->builder, "fit", "clicked", G_CALLBACK (on_fit), studio);
  dye_studio_watch (studio, show, self, palette_free);
}

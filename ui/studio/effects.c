/* The effects that the selected variant gives the selected part, and the whole picture. */
#include "studio/studio.h"
#include "widgets/effects-editor.h"

typedef struct
{
  DyeStudio *studio;
  gboolean of_part;
  DyeEffectsEditor *editor;
  GtkWidget *box;
  GtkLabel *title;
} Effects;

static const char *
stored_text (const Effects *self)
{
  const DyeVariant *variant = dye_session_variant (self->studio->session);
  const DyePart *part = dye_session_part (self->studio->session);
  const DyeFilter *effects = !self->of_part ? variant->effects
                             : part != NULL ? dye_session_effects (self->studio->session, part)
                                            : NULL;

  return effects != NULL ? effects->text : "";
}

static gboolean
editor_agrees (const Effects *self)
{
  g_autofree char *text = dye_steps_print (dye_effects_editor_steps (self->editor));

  return g_str_equal (text, stored_text (self));
}

static void
on_edited (void *data)
{
  const Effects *self = data;
  const GPtrArray *steps = dye_effects_editor_steps (self->editor);

  if (self->studio->updating || editor_agrees (self))
    return;

  g_autoptr (DyeFilter) effects = steps->len > 0 ? dye_steps_to_filter (steps) : NULL;

  dye_edit_set_effects (self->studio->session, self->of_part, effects);
  dye_studio_update (self->studio);
}

static void
show (void *data)
{
  const Effects *self = data;
  const DyeSession *session = self->studio->session;
  const DyePart *part = dye_session_part (session);
  const char *variant = dye_session_variant (session)->name;

  gtk_widget_set_visible (self->box, !self->of_part || part != NULL);

  /* Making its cards anew for each move of the colour editor would slow that down. */
  if (!gtk_widget_get_mapped (dye_studio_get (self->studio, "effects_page")))
    return;

  g_autofree char *title = self->of_part && part != NULL
                               ? g_strdup_printf (_ ("On “%s” in “%s”"), part->name, variant)
                               : g_strdup_printf (_ ("On all of “%s”"), variant);
  const gboolean has_moved = !g_str_equal (title, gtk_label_get_text (self->title));

  if (has_moved)
    gtk_label_set_text (self->title, title);
  if (has_moved || !editor_agrees (self))
    dye_effects_editor_set_text (self->editor, stored_text (self));
}

static void
add_editor (DyeStudio *studio, gboolean of_part, const char *box, const char *title)
{
  Effects *self = g_new (Effects, 1);

  *self = (Effects){ studio, of_part, dye_effects_editor_new (DYE_EDIT_STEPS, on_edited, self),
                     dye_studio_get (studio, box), dye_studio_get (studio, title) };
  gtk_container_add (GTK_CONTAINER (self->box), dye_effects_editor_widget (self->editor));
  dye_studio_watch (studio, show, self, g_free);
}

void
dye_studio_add_effects (DyeStudio *studio)
{
  add_editor (studio, TRUE, "part_effects", "part_effects_title");
  add_editor (studio, FALSE, "variant_effects", "variant_effects_title");
  g_signal_connect_data (dye_studio_get (studio, "effects_page"), "map",
                         G_CALLBACK (dye_studio_update), studio, NULL,
                         G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}

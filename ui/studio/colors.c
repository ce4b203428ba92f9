/* The colour of the selected part, or of one of its shades. */
#include "effects/dye.h"
#include "studio/studio.h"
#include "widgets/color-editor.h"
#include "widgets/swatches.h"

typedef struct
{
  DyeStudio *studio;
  DyeColorEditor *editor;
  GtkWidget *shades;
  gboolean
      is_leading; /* the editor has made the edit, so it must not be set back to a near colour */
} Colors;

static gboolean
edits_one_shade (const DyeStudio *studio)
{
  return dye_session_part (studio->session)->base != NULL
         && dye_studio_is_pressed (studio, "one_shade");
}

void
dye_studio_apply_color (DyeStudio *studio, DyeColor color)
{
  if (edits_one_shade (studio))
    dye_edit_set_entry (studio->session, color);
  else
    dye_edit_dye_part (studio->session, color);

  /* Whoever chooses a colour wants to see it, and not the false ones. */
  if (!dye_session_is_painted (studio->session))
    dye_studio_press (studio, "brush", FALSE);
  dye_studio_press (studio, "show_parts", FALSE);
  dye_studio_update (studio);
}

static void
on_color (void *data)
{
  Colors *self = data;

  if (self->studio->updating || dye_session_part (self->studio->session) == NULL)
    return;
  self->is_leading = TRUE;
  dye_studio_apply_color (self->studio, dye_color_editor_get (self->editor));
  self->is_leading = FALSE;
}

static void
on_shade (guint entry, void *data)
{
  DyeStudio *studio = data;

  dye_session_select_entry (studio->session, entry);
  dye_studio_press (studio, "one_shade", TRUE);
  dye_studio_update (studio);
}

static void
on_clear (DyeStudio *studio)
{
  if (edits_one_shade (studio))
    dye_edit_clear_entry (studio->session);
  else
    dye_edit_clear_part (studio->session);
  dye_studio_update (studio);
}

static gboolean
is_recolored (const DyeSession *session, const DyePart *part)
{
  return dye_session_ramp (session, part) != part->base
         || dye_filter_find_dye (dye_session_effects (session, part), NULL);
}

static void
show (void *data)
{
  const Colors *self = data;
  DyeStudio *studio = self->studio;
  DyeSession *session = studio->session;
  const DyePart *part = dye_session_part (session);

  gtk_stack_set_visible_child_name (dye_studio_get (studio, "colors"),
                                    part != NULL ? "part" : "no_part");
  if (part == NULL)
    return;

  const gboolean one_shade = edits_one_shade (studio);
  g_autoptr (DyeRamp) shades = dye_session_shades (session);

  gtk_widget_set_visible (dye_studio_get (studio, "shades"), part->base != NULL);
  dye_swatches_show (self->shades, shades, one_shade ? session->now.entry : G_MAXUINT);
  dye_color_editor_offer_opacity (self->editor, one_shade);
  gtk_widget_set_sensitive (dye_studio_get (studio, "clear"), is_recolored (session, part));
  if (!self->is_leading)
    dye_color_editor_set (self->editor, one_shade ? shades->entries[session->now.entry].color
                                                  : dye_session_part_color (session));
}

void
dye_studio_add_colors (DyeStudio *studio)
{
  Colors *self = g_new (Colors, 1);
  const DyePart *part = dye_session_part (studio->session);

  *self = (Colors){ studio, dye_color_editor_new (on_color, self),
                    dye_swatches_new (_ ("Shades of the part"), on_shade, studio) };
  gtk_container_add (dye_studio_get (studio, "shades"), self->shades);
  gtk_widget_show_all (self->shades);
  gtk_container_add (dye_studio_get (studio, "color_editor"),
                     dye_color_editor_widget (self->editor));
  dye_color_editor_add (self->editor, dye_studio_get (studio, "clear"));

  /* An artist's own ramp is more often touched up than replaced. */
  dye_studio_press (studio, "one_shade",
                    part != NULL && dye_session_ramp (studio->session, part) != part->base);
  dye_builder_connect (studio->builder, "one_shade", "toggled", G_CALLBACK (dye_studio_update),
                       studio);
  dye_builder_connect (studio->builder, "clear", "clicked", G_CALLBACK (on_clear), studio);
  dye_studio_watch (studio, show, self, g_free);
}

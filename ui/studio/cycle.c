/* Colour cycling: which shades of the selected part rotate, and how fast. */
#include "studio/studio.h"

static int
read_number (const DyeStudio *studio, const char *id)
{
  return (int) gtk_adjustment_get_value (dye_studio_get (studio, id));
}

static void
on_changed (DyeStudio *studio)
{
  if (studio->updating)
    return;

  /* The artist counts shades from 1. */
  const DyeCycle cycle = { read_number (studio, "cycle_first") - 1,
                           read_number (studio, "cycle_last") - 1,
                           read_number (studio, "cycle_milliseconds") };
  const gboolean cycles = dye_studio_is_pressed (studio, "cycles");

  /* A cycle of one shade is only passed on the way to another that runs backward. */
  if (cycles && cycle.first == cycle.last)
    return;
  dye_edit_set_cycle (studio->session, cycles ? &cycle : &(DyeCycle){ 0 });
  dye_studio_update (studio);
  if (cycles)
    dye_playback_play (dye_preview_playback (studio->preview));
}

static void
set_shade (const DyeStudio *studio, const char *id, guint entry, guint length)
{
  gtk_adjustment_set_upper (dye_studio_get (studio, id), length);
  gtk_adjustment_set_value (dye_studio_get (studio, id), entry + 1);
}

static void
show (void *data)
{
  const DyeStudio *studio = data;
  const DyePart *part = dye_session_part (studio->session);
  const guint length = part != NULL && part->base != NULL ? part->base->length : 0;

  gtk_widget_set_visible (dye_studio_get (studio, "cycle"), length > 1);
  if (length <= 1)
    return;

  const gboolean cycles = part->cycle.milliseconds > 0;

  dye_studio_press (studio, "cycles", cycles);
  gtk_widget_set_visible (dye_studio_get (studio, "cycle_settings"), cycles);
  set_shade (studio, "cycle_first", cycles ? part->cycle.first : 0, length);
  set_shade (studio, "cycle_last", cycles ? part->cycle.last : length - 1, length);
  if (cycles)
    gtk_adjustment_set_value (dye_studio_get (studio, "cycle_milliseconds"),
                              part->cycle.milliseconds);
}

static void
add_number (DyeStudio *studio, const char *id, const char *label, const char *tooltip)
{
  GtkWidget *spin = dye_spin_button_new (dye_studio_get (studio, id));

  gtk_entry_set_activates_default (GTK_ENTRY (spin), FALSE);
  dye_control_grid_add (dye_studio_get (studio, "cycle_settings"), label, spin, tooltip);
  dye_builder_connect (studio->builder, id, "value-changed", G_CALLBACK (on_changed), studio);
}

void
dye_studio_add_cycle (DyeStudio *studio)
{
  add_number (studio, "cycle_first", _ ("From shade"), _ ("Shades are counted from the left"));
  add_number (studio, "cycle_last", _ ("To shade"),
              _ ("With a lower number than the first, the colours run backward"));
  add_number (studio, "cycle_milliseconds", _ ("Milliseconds a step"), NULL);
  gtk_container_foreach (dye_studio_get (studio, "cycle_settings"),
                         (GtkCallback) (GCallback) gtk_widget_show, NULL);
  dye_builder_connect (studio->builder, "cycles", "toggled", G_CALLBACK (on_changed), studio);
  dye_studio_watch (studio, show, studio, NULL);
}

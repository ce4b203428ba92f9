/* The ramps of the selected part. Selecting one gives it to the selected variant. */
#include "base/names.h"
#include "effects/dye.h"
#include "studio/roster.h"
#include "widgets/swatches.h"

#define DOT_WIDTH 16

typedef struct
{
  DyeRoster *roster;
  DyeSession *session;
  GtkCellRenderer *swatches;
  int row_height;
} Ramps;

static void
add_ramp (DyeStudio *studio, G_GNUC_UNUSED GtkWidget *button)
{
  dye_edit_add_ramp (studio->session, studio->random);
  dye_studio_update (studio);
}

static const DyeRosterClass kind = {
  .title = N_ ("_Ramps"),
  .add_tip = N_ ("Add a ramp"),
  .duplicate_tip = N_ ("Make a new ramp of the part's present colours"),
  .rename_tip = N_ ("Rename the ramp"),
  .delete_tip = N_ ("Delete the ramp"),
  .more_tip = N_ ("Copy, paste, load and favourites"),
  .add = add_ramp,
  .duplicate = dye_edit_duplicate_ramp,
  .rename = dye_edit_rename_ramp,
  .remove = dye_edit_delete_ramp,
  .more = dye_studio_offer_ramps,
};

static const DyeRamp *
ramp_at (const Ramps *self, guint row)
{
  const DyePart *part = dye_session_part (self->session);

  return row == 0 ? part->base : part->ramps->pdata[row - 1];
}

static gboolean
is_laid (const Ramps *self, guint row)
{
  return dye_variant_lays_ramp (dye_session_variant (self->session),
                                dye_session_part (self->session), ramp_at (self, row)->name)
         || row == self->roster->selected;
}

static void
paint_dot (cairo_t *cairo, guint row, int width, int height, void *data)
{
  const Ramps *self = data;
  GtkStyleContext *style = gtk_widget_get_style_context (self->roster->view);
  GdkRGBA color;

  if (!is_laid (self, row))
    return;
  gtk_style_context_get_color (style, gtk_style_context_get_state (style), &color);
  gdk_cairo_set_source_rgba (cairo, &color);
  cairo_arc (cairo, width - 4, height / 2.0, 3, 0, 2 * G_PI);
  cairo_fill (cairo);
}

static void
paint_ramp (cairo_t *cairo, guint row, int width, int height, void *data)
{
  const Ramps *self = data;
  const gboolean is_marked =
      row == self->roster->selected && dye_studio_is_pressed (self->roster->studio, "one_shade");

  dye_swatches_draw (cairo, ramp_at (self, row), is_marked ? self->session->now.entry : G_MAXUINT,
                     width, height);
}

static void
choose (const Ramps *self, guint row, gboolean over)
{
  dye_edit_choose_ramp (self->session, ramp_at (self, row), over);
  dye_studio_update (self->roster->studio);
}

static void
on_selected (const Ramps *self)
{
  if (!self->roster->studio->updating && dye_roster_get_selection (self->roster) >= 0)
    choose (self, dye_roster_get_selection (self->roster), FALSE);
}

static gboolean
on_press (const Ramps *self, const GdkEventButton *event, GtkTreeView *view)
{
  g_autoptr (GtkTreePath) path = NULL;
  GdkRectangle cell;

  if (event->type != GDK_BUTTON_PRESS
      || !gtk_tree_view_get_path_at_pos (view, (int) event->x, (int) event->y, &path, NULL, NULL,
                                         NULL))
    return FALSE;
  gtk_tree_view_get_cell_area (view, path, gtk_tree_view_get_column (view, 2), &cell);

  const int entry = dye_swatches_find (ramp_at (self, 0)->length, (int) event->x - cell.x,
                                       (int) event->y - cell.y, cell.width, cell.height);
  const gboolean over = (event->state & GDK_CONTROL_MASK) != 0;

  if (entry < 0 && !over)
    return FALSE;
  if (entry >= 0)
    dye_session_select_entry (self->session, entry);
  gtk_widget_grab_focus (GTK_WIDGET (view));
  choose (self, gtk_tree_path_get_indices (path)[0], over);
  return TRUE;
}

static gboolean
on_key (const Ramps *self, const GdkEventKey *event, GtkTreeView *view)
{
  const int step = (event->keyval == GDK_KEY_Right) - (event->keyval == GDK_KEY_Left);
  g_autoptr (GtkTreePath) cursor = NULL;

  gtk_tree_view_get_cursor (view, &cursor, NULL);
  if (event->keyval == GDK_KEY_space && (event->state & GDK_CONTROL_MASK) && cursor != NULL)
    {
      choose (self, gtk_tree_path_get_indices (cursor)[0], TRUE);
      return TRUE;
    }
  if (step == 0)
    return FALSE;
  dye_session_select_entry (self->session, MAX ((int) self->session->now.entry + step, 0));
  dye_studio_update (self->roster->studio);
  return TRUE;
}

static void
fit_rows (Ramps *self, guint n_entries)
{
  if (dye_swatches_height (n_entries) == self->row_height)
    return;
  self->row_height = dye_swatches_height (n_entries);
  gtk_cell_renderer_set_fixed_size (self->swatches, 1, self->row_height);
  gtk_tree_view_columns_autosize (GTK_TREE_VIEW (self->roster->view));
}

static void
show (void *data)
{
  Ramps *self = data;
  const DyePart *part = dye_session_part (self->session);
  const gboolean has_base = part != NULL && part->base != NULL;
  g_autoptr (GPtrArray) rows = g_ptr_array_new ();
  guint selected = 0;

  if (has_base)
    {
      g_ptr_array_add (rows, part->base);
      g_ptr_array_extend (rows, part->ramps, NULL, NULL);
      g_ptr_array_find (rows, dye_session_ramp (self->session, part), &selected);
      fit_rows (self, part->base->length);
    }

  /* A part that is only dyed has none of the ramps, not even the base. */
  const DyeRosterAbilities always = DYE_CAN_ADD | DYE_CAN_DUPLICATE | DYE_CAN_MORE;
  const gboolean is_dyed = has_base && selected == 0
                           && dye_filter_find_dye (dye_session_effects (self->session, part), NULL);

  dye_roster_show (self->roster, rows, is_dyed ? G_MAXUINT : selected,
                   selected > 0 ? DYE_CAN_ALL : always);
  gtk_widget_set_visible (dye_studio_get (self->roster->studio, "ramps_header"), has_base);
  gtk_widget_set_visible (dye_studio_get (self->roster->studio, "ramps_view"), rows->len > 1);
}

void
dye_studio_add_ramps (DyeStudio *studio)
{
  Ramps *self = g_new0 (Ramps, 1);
  DyeRoster *roster = dye_roster_new (&kind, studio, "ramps_header", "ramps");

  self->roster = roster;
  self->session = studio->session;
  gtk_cell_renderer_set_fixed_size (dye_roster_add_column (roster, paint_dot, self), DOT_WIDTH, 1);
  dye_roster_add_column (roster, NULL, NULL);
  self->swatches = dye_roster_add_column (roster, paint_ramp, self);
  g_signal_connect_swapped (gtk_tree_view_get_selection (GTK_TREE_VIEW (roster->view)), "changed",
                            G_CALLBACK (on_selected), self);
  g_object_connect (roster->view, "swapped-signal::button-press-event", on_press, self,
                    "swapped-signal::key-press-event", on_key, self,
                    "swapped-signal::row-activated", dye_roster_start_rename, roster, NULL);
  dye_studio_watch (studio, show, self, g_free);
}

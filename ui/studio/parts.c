/* The list of parts, each with the colours that it has in the selected variant. */
#include "studio/roster.h"
#include "widgets/swatches.h"

#include <math.h>

#define ROW_HEIGHT 24
#define LOCK_SIDE 16
#define DOT_WIDTH 13
#define DOT_RADIUS 6

/* The columns of the list. */
enum
{
  LOCK,
  DOT,
  NAME,
  COLORS,
};

static int
value_of (GObject *item)
{
  return GPOINTER_TO_INT (dye_menu_item_get_value (item));
}

static void
on_from_click (G_GNUC_UNUSED GObject *item, DyeStudio *studio)
{
  dye_studio_start_part (studio);
}

static void
on_selection (GObject *item, DyeStudio *studio)
{
  g_autoptr (GError) error = NULL;

  dye_edit_give_selection (studio->session, value_of (item), &error);
  dye_studio_conclude (studio, error);
}

static void
on_from_channel (GObject *item, DyeStudio *studio)
{
  g_autoptr (GError) error = NULL;

  dye_edit_add_channel_part (studio->session, value_of (item), &error);
  dye_studio_conclude (studio, error);
}

static void
on_from_layer (GObject *item, DyeStudio *studio)
{
  g_autoptr (GError) error = NULL;

  dye_edit_add_part (studio->session, dye_menu_item_get_value (item), &error);
  dye_studio_conclude (studio, error);
}

static void
add_layers (GtkWidget *menu, DyeStudio *studio)
{
  const DyeSprite *sprite = dye_session_sprite (studio->session);
  const GPtrArray *layers = sprite->document->layers;

  for (guint i = layers->len - 1; i > 0; i--)
    {
      const DyeLayer *layer = layers->pdata[i];

      if (dye_sprite_is_art (sprite, layer))
        dye_menu_add (menu, layer->name, layer, G_CALLBACK (on_from_layer), studio);
    }
}

static void
offer_sources (DyeStudio *studio, GtkWidget *button)
{
  const DyeDocument *document = studio->session->document;

  if (!document->has_selection && document->channels->len == 0 && !dye_studio_has_layers (studio))
    {
      dye_studio_start_part (studio);
      return;
    }

  GtkWidget *menu = dye_menu_new (button, NULL);

  dye_menu_add (menu, _ ("From a Click"), NULL, G_CALLBACK (on_from_click), studio);
  if (document->has_selection)
    dye_menu_add (menu, _ ("From the Selection"), GINT_TO_POINTER (DYE_NEW_PART),
                  G_CALLBACK (on_selection), studio);
  if (document->channels->len > 0)
    {
      GtkWidget *channels = dye_menu_add_submenu (menu, _ ("From a Channel"));

      for (guint i = 0; i < document->channels->len; i++)
        dye_menu_add (channels, document->channels->pdata[i], GINT_TO_POINTER (i),
                      G_CALLBACK (on_from_channel), studio);
    }
  if (dye_studio_has_layers (studio))
    add_layers (dye_menu_add_submenu (menu, _ ("From a Layer")), studio);
  dye_menu_show (menu, button);
}

static void
on_split (G_GNUC_UNUSED GObject *item, DyeStudio *studio)
{
  g_autoptr (GError) error = NULL;

  /* The halves look alike until one gets another colour, so they are shown apart. */
  if (dye_edit_split_part (studio->session, &error))
    dye_studio_press (studio, "show_parts", TRUE);
  dye_studio_conclude (studio, error);
}

static void
on_merge (GObject *item, DyeStudio *studio)
{
  g_autoptr (GError) error = NULL;

  dye_edit_merge_part (studio->session, value_of (item), &error);
  dye_studio_conclude (studio, error);
}

static void
on_duplicate (G_GNUC_UNUSED GObject *item, DyeStudio *studio)
{
  dye_edit_duplicate_part (studio->session);
  dye_studio_update (studio);
}

static void
on_channel (G_GNUC_UNUSED GObject *item, DyeStudio *studio)
{
  dye_studio_close_with (studio, DYE_OUTCOME_RECIPE);
}

static void
toggle_lock (DyeStudio *studio, const DyePart *part)
{
  dye_session_set_locked (studio->session, part, !dye_session_is_locked (studio->session, part));
  dye_studio_update (studio);
}

static void
on_lock (G_GNUC_UNUSED GObject *item, DyeStudio *studio)
{
  toggle_lock (studio, dye_session_part (studio->session));
}

static void
offer_edits (DyeStudio *studio, GtkWidget *button)
{
  const DyeSession *session = studio->session;
  const GPtrArray *parts = session->now.recipe->parts;
  const gboolean is_soft = dye_part_is_soft (dye_session_part (session));
  GtkWidget *menu = dye_menu_new (studio->dialog->window, NULL);

  if (!is_soft)
    dye_menu_add (menu, _ ("Split in Two"), NULL, G_CALLBACK (on_split), studio);
  for (guint i = 0; i < parts->len; i++)
    {
      g_autofree char *label =
          g_strdup_printf (_ ("Merge with “%s”"), ((const DyePart *) parts->pdata[i])->name);

      if (i != session->now.part)
        dye_menu_add (menu, label, GINT_TO_POINTER (i), G_CALLBACK (on_merge), studio);
    }
  if (session->document->has_selection)
    dye_menu_add (menu, _ ("Add the Selection to It"), GINT_TO_POINTER (session->now.part),
                  G_CALLBACK (on_selection), studio);
  if (is_soft && session->tied->frames->kind != DYE_FRAMES_LAYERS)
    dye_menu_add (menu, _ ("Close, and Paint It as a Channel"), NULL, G_CALLBACK (on_channel),
                  studio);
  dye_menu_add_separator (menu);
  if (dye_studio_has_layers (studio))
    dye_menu_add (menu, _ ("Duplicate for Other Layers"), NULL, G_CALLBACK (on_duplicate), studio);
  dye_menu_add (menu,
                dye_session_is_locked (session, dye_session_part (session))
                    ? _ ("Let Shuffle Change It")
                    : _ ("Keep It When Shuffling"),
                NULL, G_CALLBACK (on_lock), studio);
  dye_menu_show (menu, button);
}

static const DyeRosterClass kind = {
  .title = N_ ("_Parts"),
  .add_tip = N_ ("Add a part"),
  .rename_tip = N_ ("Rename the part"),
  .delete_tip = N_ ("Delete the part"),
  .more_tip = N_ ("Split, merge and more"),
  .add = offer_sources,
  .rename = dye_edit_rename_part,
  .remove = dye_edit_delete_part,
  .more = offer_edits,
};

static void
paint_dot (cairo_t *cairo, guint row, int width, int height, G_GNUC_UNUSED void *data)
{
  const DyeDeepColor color = dye_color_to_deep (dye_false_color (row));

  cairo_set_source_rgb (cairo, color.r, color.g, color.b);
  cairo_arc (cairo, width - DOT_RADIUS, height / 2.0, DOT_RADIUS, 0, 2 * G_PI);
  cairo_fill (cairo);
}

static void
paint_colors (cairo_t *cairo, guint row, int width, int height, void *data)
{
  const DyeStudio *studio = data;
  g_autoptr (DyeRamp) colors =
      dye_session_colors (studio->session, dye_session_variant (studio->session), row);

  dye_swatches_draw (cairo, colors, G_MAXUINT, width, height);
}

/* An open lock is only hinted at, so that a closed one stands out. */
static void
paint_lock (cairo_t *cairo, guint row, int width, int height, void *data)
{
  const DyeRoster *roster = data;
  const DyeSession *session = roster->studio->session;
  const gboolean locked = dye_session_is_locked (session, session->now.recipe->parts->pdata[row]);
  const int scale = gtk_widget_get_scale_factor (roster->view);
  g_autoptr (GtkIconInfo) icon = gtk_icon_theme_lookup_icon_for_scale (
      gtk_icon_theme_get_default (), locked ? "changes-prevent-symbolic" : "changes-allow-symbolic",
      LOCK_SIDE, scale, GTK_ICON_LOOKUP_FORCE_SIZE);
  g_autoptr (GdkPixbuf) pixbuf = icon != NULL ? gtk_icon_info_load_symbolic_for_context (
                                     icon, gtk_widget_get_style_context (roster->view), NULL, NULL)
                                              : NULL;

  if (pixbuf == NULL)
    return;
  cairo_scale (cairo, 1.0 / scale, 1.0 / scale);
  gdk_cairo_set_source_pixbuf (cairo, pixbuf, floor ((width - LOCK_SIDE) * scale / 2.0),
                               floor ((height - LOCK_SIDE) * scale / 2.0));
  cairo_paint_with_alpha (cairo, locked ? 1 : 0.2);
}

static gboolean
on_press (DyeRoster *roster, const GdkEventButton *event, GtkTreeView *view)
{
  const GPtrArray *parts = roster->studio->session->now.recipe->parts;
  g_autoptr (GtkTreePath) path = NULL;
  GtkTreeViewColumn *column = NULL;

  if (!gtk_tree_view_get_path_at_pos (view, (int) event->x, (int) event->y, &path, &column, NULL,
                                      NULL)
      || column != gtk_tree_view_get_column (view, LOCK))
    return FALSE;
  if (event->type == GDK_BUTTON_PRESS)
    toggle_lock (roster->studio, parts->pdata[gtk_tree_path_get_indices (path)[0]]);
  return TRUE;
}

static void
on_selected (DyeRoster *roster)
{
  DyeSession *session = roster->studio->session;

  if (roster->studio->updating || dye_roster_get_selection (roster) < 0)
    return;
  roster->studio->starts_part = FALSE;
  dye_session_select (session, session->now.variant, dye_roster_get_selection (roster));
  dye_studio_update (roster->studio);
}

static void
show (void *data)
{
  DyeRoster *roster = data;
  const DyeState *now = &roster->studio->session->now;

  gtk_tree_view_column_set_visible (gtk_tree_view_get_column (GTK_TREE_VIEW (roster->view), DOT),
                                    dye_studio_is_pressed (roster->studio, "show_parts"));
  dye_roster_show (roster, now->recipe->parts, now->part,
                   now->recipe->parts->len > 0 ? DYE_CAN_ALL : DYE_CAN_ADD);
}

void
dye_studio_add_parts (DyeStudio *studio)
{
  DyeRoster *roster = dye_roster_new (&kind, studio, "parts_header", "parts");
  GtkTreeView *view = GTK_TREE_VIEW (roster->view);

  gtk_cell_renderer_set_fixed_size (dye_roster_add_column (roster, paint_lock, roster),
                                    LOCK_SIDE + 6, 1);
  gtk_cell_renderer_set_fixed_size (dye_roster_add_column (roster, paint_dot, NULL), DOT_WIDTH, 1);
  dye_roster_add_column (roster, NULL, NULL);
  gtk_cell_renderer_set_fixed_size (dye_roster_add_column (roster, paint_colors, studio), 1,
                                    ROW_HEIGHT);
  g_signal_connect_swapped (gtk_tree_view_get_selection (view), "changed", G_CALLBACK (on_selected),
                            roster);
  g_object_connect (view, "swapped-signal::button-press-event", on_press, roster,
                    "swapped-signal::row-activated", dye_roster_start_rename, roster, NULL);
  dye_studio_watch (studio, show, roster, NULL);
}

#include "widgets/controls.h"

#include <math.h>

#define LONGEST_SLIDER 1000
#define TALLEST_COLUMN 440

static void
name_for_speech (GObject *object)
{
  if (GTK_IS_LABEL (object) && gtk_label_get_mnemonic_widget (GTK_LABEL (object)) != NULL)
    dye_widget_set_spoken_name (gtk_label_get_mnemonic_widget (GTK_LABEL (object)),
                                gtk_label_get_text (GTK_LABEL (object)));
  if (GTK_IS_BUTTON (object) && gtk_button_get_label (GTK_BUTTON (object)) == NULL)
    {
      g_autofree char *tooltip = gtk_widget_get_tooltip_text (GTK_WIDGET (object));

      if (tooltip != NULL)
        dye_widget_set_spoken_name (GTK_WIDGET (object), tooltip);
    }
}

GtkBuilder *
dye_builder_load (const char *name)
{
  g_autofree char *path = g_strconcat ("/spritedye/", name, NULL);
  g_autoptr (GError) error = NULL;
  GtkBuilder *builder = gtk_builder_new ();

  gtk_builder_set_translation_domain (builder, GETTEXT_PACKAGE);
  gtk_builder_add_from_resource (builder, path, &error);
  g_assert_no_error (error);

  g_autoptr (GSList) objects = gtk_builder_get_objects (builder);

  for (const GSList *link = objects; link != NULL; link = link->next)
    name_for_speech (link->data);
  return builder;
}

GtkWidget *
dye_builder_take (GtkBuilder *builder, const char *id)
{
  GObject *widget = g_object_ref (gtk_builder_get_object (builder, id));

  g_object_force_floating (widget);
  return GTK_WIDGET (widget);
}

void
dye_builder_connect (GtkBuilder *builder, const char *id, const char *signal, GCallback callback,
                     void *data)
{
  g_signal_connect_swapped (gtk_builder_get_object (builder, id), signal, callback, data);
}

void
dye_widget_own (GtkWidget *widget, void *data, GDestroyNotify free_data)
{
  g_object_set_data_full (G_OBJECT (widget), "dye-owned", data, free_data);
}

void *
dye_widget_get_owned (GtkWidget *widget)
{
  return g_object_get_data (G_OBJECT (widget), "dye-owned");
}

void
dye_widget_set_spoken_name (GtkWidget *widget, const char *name)
{
  atk_object_set_name (gtk_widget_get_accessible (widget), name);
}

void
dye_widget_set_class (GtkWidget *widget, const char *style_class, gboolean wanted)
{
  GtkStyleContext *style = gtk_widget_get_style_context (widget);

  if (wanted)
    gtk_style_context_add_class (style, style_class);
  else
    gtk_style_context_remove_class (style, style_class);
}

void
dye_container_clear (GtkWidget *container)
{
  g_list_free_full (gtk_container_get_children (GTK_CONTAINER (container)),
                    (GDestroyNotify) gtk_widget_destroy);
}

char *
dye_label_plain (const char *label)
{
  g_autoptr (GRegex) marks = g_regex_new ("_|(\\.\\.\\.|…|:)$", 0, 0, NULL);

  return g_regex_replace_literal (marks, label, -1, 0, "", 0, NULL);
}

void
dye_label_set_message (GtkLabel *label, const char *message)
{
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  const char *indented = strstr (message, "\n ");

  if (indented != NULL)
    {
      PangoAttribute *family = pango_attr_family_new ("monospace");

      family->start_index = *message == ' ' ? 0 : strchr (message, '\n') - message;
      pango_attr_list_insert (attributes, family);
    }
  gtk_label_set_text (label, message);
  gtk_label_set_attributes (label, attributes);
}

GtkWidget *
dye_icon_button_new (const char *icon, const char *tooltip)
{
  GtkWidget *button = gtk_button_new_from_icon_name (icon, GTK_ICON_SIZE_BUTTON);

  gtk_widget_set_tooltip_text (button, tooltip);
  dye_widget_set_spoken_name (button, tooltip);
  return button;
}

GtkWidget *
dye_combo_box_new (void)
{
  GtkWidget *combo = gtk_combo_box_text_new ();
  g_autoptr (GList) cells = gtk_cell_layout_get_cells (GTK_CELL_LAYOUT (combo));

  g_object_set (cells->data, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
  return combo;
}

GtkWidget *
dye_control_grid_new (void)
{
  return g_object_new (GTK_TYPE_GRID, "row-spacing", 6, "column-spacing", 12, NULL);
}

/* The widget of @control that takes the keyboard: for a slider, its number. */
static GtkWidget *
find_input (GtkWidget *control)
{
  if (!GTK_IS_BOX (control) || GTK_IS_COMBO_BOX (control))
    return control;

  g_autoptr (GList) children = gtk_container_get_children (GTK_CONTAINER (control));

  return find_input (GTK_IS_SCALE (children->data) ? children->next->data : children->data);
}

void
dye_control_grid_add (GtkWidget *rows, const char *label, GtkWidget *control, const char *tooltip)
{
  gtk_widget_set_hexpand (control, TRUE);
  gtk_widget_set_tooltip_text (control, tooltip);
  if (label == NULL)
    {
      gtk_grid_attach_next_to (GTK_GRID (rows), control, NULL, GTK_POS_BOTTOM, 2, 1);
      return;
    }

  GtkWidget *caption = g_object_new (GTK_TYPE_LABEL, "label", label, "use-underline", TRUE,
                                     "xalign", 0.0, "tooltip-text", tooltip, NULL);
  g_autofree char *name = dye_label_plain (label);

  gtk_label_set_mnemonic_widget (GTK_LABEL (caption), find_input (control));
  dye_widget_set_spoken_name (find_input (control), name);
  gtk_grid_attach_next_to (GTK_GRID (rows), caption, NULL, GTK_POS_BOTTOM, 1, 1);
  gtk_grid_attach_next_to (GTK_GRID (rows), control, caption, GTK_POS_RIGHT, 1, 1);
}

GtkAdjustment *
dye_adjustment_new (double value, double minimum, double maximum, gboolean whole)
{
  const double range = maximum - minimum;
  const double step = whole || range > 20 ? 1 : 0.01;

  return gtk_adjustment_new (value, MIN (minimum, value), MAX (maximum, value), step, 10 * step, 0);
}

/* GTK would round the value itself to a fixed count of decimals, just for having shown it. */
static gboolean
print_number (GtkSpinButton *spin)
{
  g_autofree char *text = g_strdup_printf ("%.10g", gtk_spin_button_get_value (spin));

  if (strcmp (text, gtk_entry_get_text (GTK_ENTRY (spin))) != 0)
    gtk_entry_set_text (GTK_ENTRY (spin), text);
  return TRUE;
}

/* Takes a decimal point or comma in any locale. What is no number leaves the value as it was. */
static int
read_number (GtkSpinButton *spin, double *value)
{
  g_autofree char *text = g_strdup (gtk_entry_get_text (GTK_ENTRY (spin)));
  char *end = NULL;

  *value = g_ascii_strtod (g_strstrip (g_strdelimit (text, ",", '.')), &end);
  if (end == text || *end != '\0' || !isfinite (*value))
    *value = gtk_spin_button_get_value (spin);
  return TRUE;
}

GtkWidget *
dye_spin_button_new (GtkAdjustment *adjustment)
{
  GtkWidget *spin = g_object_new (GTK_TYPE_SPIN_BUTTON, "adjustment", adjustment, "width-chars", 6,
                                  "max-width-chars", 6, "activates-default", TRUE, NULL);

  g_signal_connect (spin, "output", G_CALLBACK (print_number), NULL);
  g_signal_connect (spin, "input", G_CALLBACK (read_number), NULL);
  print_number (GTK_SPIN_BUTTON (spin));
  return spin;
}

GtkWidget *
dye_slider_new (GtkAdjustment *adjustment)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);
  const int digits = gtk_adjustment_get_step_increment (adjustment) < 1 ? 2 : 0;

  if (gtk_adjustment_get_upper (adjustment) - gtk_adjustment_get_lower (adjustment)
      <= LONGEST_SLIDER)
    gtk_container_add (GTK_CONTAINER (box),
                       g_object_new (GTK_TYPE_SCALE, "adjustment", adjustment, "draw-value", FALSE,
                                     "round-digits", digits, "hexpand", TRUE, "can-focus", FALSE,
                                     "width-request", 100, NULL));
  gtk_container_add (GTK_CONTAINER (box), dye_spin_button_new (adjustment));
  return box;
}

GtkWidget *
dye_column_new (GtkWidget *child, int width)
{
  GtkWidget *column =
      g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER,
                    "propagate-natural-height", TRUE, "max-content-height", TALLEST_COLUMN,
                    "overlay-scrolling", FALSE, "width-request", width, "hexpand", FALSE, NULL);

  gtk_container_add (GTK_CONTAINER (column), child);

  /* So that it follows the keyboard. */
  gtk_container_set_focus_vadjustment (
      GTK_CONTAINER (gtk_bin_get_child (GTK_BIN (column))),
      gtk_scrolled_window_get_vadjustment (GTK_SCROLLED_WINDOW (column)));
  return column;
}

#include "widgets/parameter-rows.h"

#include "widgets/color-button.h"

/* Ties one widget to one member of a value. */
typedef struct
{
  const DyeParameter *parameter;
  DyeValue *value;
  DyeChanged changed;
  void *data;
  guint index;       /* of the number or colour */
  GtkWidget *widget; /* which owns this */
} Link;

static Link *
link_new (const Link *like, guint index)
{
  Link *link = g_memdup2 (like, sizeof *like);

  link->index = index;
  return link;
}

static GtkWidget *
attach (Link *link, GtkWidget *widget)
{
  link->widget = widget;
  dye_widget_own (widget, link, g_free);
  return widget;
}

static void
on_number (GtkAdjustment *adjustment, const Link *link)
{
  link->value->numbers[link->index] = gtk_adjustment_get_value (adjustment);
  link->changed (link->data);
}

static GtkWidget *
number_new (const Link *like, guint index)
{
  Link *link = link_new (like, index);
  GtkAdjustment *adjustment = dye_adjustment_new (
      like->value->numbers[index], like->parameter->minimum, like->parameter->maximum, FALSE);

  g_signal_connect (adjustment, "value-changed", G_CALLBACK (on_number), link);
  return attach (link, dye_slider_new (adjustment));
}

static void
on_cell (GtkEntry *entry, const Link *link)
{
  static const DyeParameter cell = { .name = "number", .kind = DYE_PARAMETER_NUMBER };
  DyeValue typed;
  const gboolean sound = dye_value_parse (&cell, gtk_entry_get_text (entry), &typed, NULL);

  dye_widget_set_class (link->widget, GTK_STYLE_CLASS_ERROR, !sound);
  if (!sound)
    return;
  link->value->numbers[link->index] = typed.numbers[0];
  link->changed (link->data);
}

static GtkWidget *
sixteen_new (const Link *like)
{
  GtkWidget *grid = g_object_new (GTK_TYPE_GRID, "row-spacing", 3, "column-spacing", 3,
                                  "column-homogeneous", TRUE, NULL);

  for (int i = 0; i < 16; i++)
    {
      char text[G_ASCII_DTOSTR_BUF_SIZE];
      Link *link = link_new (like, i);
      GtkWidget *entry = g_object_new (
          GTK_TYPE_ENTRY, "width-chars", 4, "max-width-chars", 4, "xalign", 1.0, "text",
          g_ascii_formatd (text, sizeof text, "%.6g", like->value->numbers[i]), NULL);

      g_signal_connect (entry, "changed", G_CALLBACK (on_cell), link);
      gtk_grid_attach (GTK_GRID (grid), attach (link, entry), i % 4, i / 4, 1, 1);
    }
  return grid;
}

static void
on_flag (GtkToggleButton *button, const Link *link)
{
  link->value->numbers[0] = gtk_toggle_button_get_active (button);
  link->changed (link->data);
}

static GtkWidget *
flag_new (const Link *like)
{
  Link *link = link_new (like, 0);
  GtkWidget *button = gtk_check_button_new_with_mnemonic (_ (like->parameter->label));

  gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (button), like->value->numbers[0] != 0);
  g_signal_connect (button, "toggled", G_CALLBACK (on_flag), link);
  return attach (link, button);
}

static void
on_color (void *data)
{
  const Link *link = data;
  const DyeColor color = dye_color_button_get (link->widget);

  if (link->parameter->kind == DYE_PARAMETER_COLORS)
    link->value->colors[link->index] = color;
  else
    dye_value_set_color (link->value, color);
  link->changed (link->data);
}

static GtkWidget *
color_new (const Link *like, guint index, DyeColor color)
{
  Link *link = link_new (like, index);

  return attach (link, dye_color_button_new (color, on_color, link));
}

static void
on_paint (GtkComboBox *combo, const Link *link)
{
  const DyePaint paint = gtk_combo_box_get_active (combo);

  gtk_widget_set_sensitive (link->widget, paint == DYE_PAINT_COLOR);
  dye_value_set_color (link->value, dye_color_button_get (link->widget));
  link->value->paint = paint;
  link->changed (link->data);
}

static GtkWidget *
paint_new (const Link *like)
{
  const gboolean has_color = like->value->paint == DYE_PAINT_COLOR;
  const DyeColor color = has_color ? dye_value_color (like->value) : (DyeColor){ 255, 0, 0, 255 };
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
  GtkComboBoxText *combo = GTK_COMBO_BOX_TEXT (gtk_combo_box_text_new ());
  Link *link = link_new (like, 0);

  attach (link, dye_color_button_new (color, on_color, link));
  gtk_widget_set_sensitive (link->widget, has_color);
  gtk_combo_box_text_insert_text (combo, DYE_PAINT_COLOR, _ ("This colour"));
  gtk_combo_box_text_insert_text (combo, DYE_PAINT_KEEP, _ ("As drawn"));
  gtk_combo_box_text_insert_text (combo, DYE_PAINT_NONE, _ ("Transparent"));
  gtk_combo_box_set_active (GTK_COMBO_BOX (combo), like->value->paint);
  g_signal_connect (combo, "changed", G_CALLBACK (on_paint), link);
  gtk_box_pack_start (GTK_BOX (box), GTK_WIDGET (combo), TRUE, TRUE, 0);
  gtk_container_add (GTK_CONTAINER (box), link->widget);
  return box;
}

static void
on_automatic (GtkToggleButton *button, const Link *link)
{
  const gboolean automatic = gtk_toggle_button_get_active (button);

  gtk_widget_set_sensitive (link->widget, !automatic);
  dye_value_set_color (link->value, dye_color_button_get (link->widget));
  link->value->paint = automatic ? DYE_PAINT_NONE : DYE_PAINT_COLOR;
  link->changed (link->data);
}

static GtkWidget *
optional_color_new (const Link *like)
{
  const gboolean has_color = like->value->paint == DYE_PAINT_COLOR;
  const DyeColor grey = { 128, 128, 128, 255 };
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
  GtkWidget *automatic = gtk_check_button_new_with_label (_ ("From the art"));
  Link *link = link_new (like, 0);

  attach (link,
          dye_color_button_new (has_color ? dye_value_color (like->value) : grey, on_color, link));
  gtk_widget_set_sensitive (link->widget, has_color);
  gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (automatic), !has_color);
  g_signal_connect (automatic, "toggled", G_CALLBACK (on_automatic), link);
  gtk_container_add (GTK_CONTAINER (box), automatic);
  gtk_box_pack_start (GTK_BOX (box), link->widget, TRUE, TRUE, 0);
  return box;
}

static void
fill_colors (const Link *link)
{
  dye_container_clear (link->widget);
  for (guint i = 0; i < link->value->n_colors; i++)
    gtk_container_add (GTK_CONTAINER (link->widget), color_new (link, i, link->value->colors[i]));
  gtk_widget_show_all (link->widget);
}

static void
on_color_count (GtkAdjustment *adjustment, const Link *link)
{
  DyeValue *value = link->value;
  const guint count = (guint) gtk_adjustment_get_value (adjustment);

  for (guint i = value->n_colors; i < count; i++)
    value->colors[i] = value->colors[i - 1];
  value->n_colors = count;
  fill_colors (link);
  link->changed (link->data);
}

static void
add_colors (GtkWidget *rows, const Link *like)
{
  Link *link = link_new (like, 0);
  GtkAdjustment *count = dye_adjustment_new (like->value->n_colors, 2, DYE_MAX_ENTRIES, TRUE);

  attach (link, g_object_new (GTK_TYPE_FLOW_BOX, "selection-mode", GTK_SELECTION_NONE,
                              "max-children-per-line", 16, NULL));
  fill_colors (link);
  g_signal_connect (count, "value-changed", G_CALLBACK (on_color_count), link);
  dye_control_grid_add (rows, _ (like->parameter->label), dye_spin_button_new (count),
                        _ (like->parameter->help));
  dye_control_grid_add (rows, NULL, link->widget, _ (like->parameter->help));
}

/* Adds a heading to @rows, and returns the rows that go under it. */
static GtkWidget *
add_heading (GtkWidget *rows, const Link *like)
{
  const DyeParameter *parameter = like->parameter;
  g_autofree char *name = dye_label_plain (_ (parameter->label));

  if (!(parameter->flags & DYE_PARAMETER_RARE))
    {
      GtkWidget *heading = g_object_new (GTK_TYPE_LABEL, "label", name, "xalign", 0.0, NULL);

      dye_widget_set_class (heading, GTK_STYLE_CLASS_DIM_LABEL, TRUE);
      dye_control_grid_add (rows, NULL, heading, _ (parameter->help));
      return rows;
    }

  g_autofree char *text = dye_value_print (parameter, like->value);
  GtkWidget *folded = dye_control_grid_new ();
  GtkWidget *expander = g_object_new (GTK_TYPE_EXPANDER, "label", name, "child", folded, "expanded",
                                      !g_str_equal (text, parameter->fallback), NULL);

  dye_control_grid_add (rows, NULL, expander, _ (parameter->help));
  return folded;
}

static void
add_triple (GtkWidget *rows, const Link *like)
{
  const char *channels[] = { _ ("Red"), _ ("Green"), _ ("Blue") };
  GtkWidget *below = add_heading (rows, like);

  for (guint i = 0; i < G_N_ELEMENTS (channels); i++)
    dye_control_grid_add (below, channels[i], number_new (like, i), _ (like->parameter->help));
}

void
dye_control_grid_add_parameter (GtkWidget *rows, const DyeParameter *parameter, DyeValue *value,
                                DyeChanged changed, void *data)
{
  const Link like = { parameter, value, changed, data };
  const char *label = _ (parameter->label);
  const char *help = _ (parameter->help);

  switch (parameter->kind)
    {
    case DYE_PARAMETER_NUMBER:
      dye_control_grid_add (rows, label, number_new (&like, 0), help);
      break;
    case DYE_PARAMETER_FLAG:
      dye_control_grid_add (rows, NULL, flag_new (&like), help);
      break;
    case DYE_PARAMETER_TRIPLE:
      add_triple (rows, &like);
      break;
    case DYE_PARAMETER_SIXTEEN:
      dye_control_grid_add (rows, NULL, sixteen_new (&like), help);
      break;
    case DYE_PARAMETER_COLOR:
      dye_control_grid_add (rows, label,
                            (parameter->flags & DYE_PARAMETER_OPTIONAL)
                                ? optional_color_new (&like)
                                : color_new (&like, 0, dye_value_color (value)),
                            help);
      break;
    case DYE_PARAMETER_PAINT:
      dye_control_grid_add (rows, label, paint_new (&like), help);
      break;
    case DYE_PARAMETER_COLORS:
      add_colors (rows, &like);
      break;
    }
}

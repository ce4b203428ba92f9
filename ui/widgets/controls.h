/* Small widgets and habits that all the dialogs share. */
#pragma once

#include "base/error.h"
#include "image/color.h"

#include <gtk/gtk.h>

/* Tells the owner of a control that the user has changed it. */
typedef void (*DyeChanged) (void *data);

/* Loads the built-in file @name, translated. Controls are named after their labels or tooltips. */
GtkBuilder *dye_builder_load (const char *name);

static inline void *
dye_builder_get (GtkBuilder *builder, const char *id)
{
  return gtk_builder_get_object (builder, id);
}

/* The outermost widget @id, floating as a new widget is, so that it outlives @builder. */
GtkWidget *dye_builder_take (GtkBuilder *builder, const char *id);

/* Calls @callback with @data as its first argument when the object @id emits @signal. */
void dye_builder_connect (GtkBuilder *builder, const char *id, const char *signal,
                          GCallback callback, void *data);

/* Frees @data when @widget goes. */
void dye_widget_own (GtkWidget *widget, void *data, GDestroyNotify free_data);
void *dye_widget_get_owned (GtkWidget *widget);

/* What a screen reader calls @widget. */
void dye_widget_set_spoken_name (GtkWidget *widget, const char *name);
void dye_widget_set_class (GtkWidget *widget, const char *style_class, gboolean wanted);
void dye_container_clear (GtkWidget *container);

/* @label without the underscore of its mnemonic, and without dots or a colon at its end. */
char *dye_label_plain (const char *label);

/* Sets a message, in which the lines after the first keep their columns. */
void dye_label_set_message (GtkLabel *label, const char *message);

GtkWidget *dye_icon_button_new (const char *icon, const char *tooltip);

/* A GtkComboBoxText that a long name does not widen. */
GtkWidget *dye_combo_box_new (void);

/* A grid of labelled controls, and a new last row in it. Without @label the control is alone. */
GtkWidget *dye_control_grid_new (void);
void dye_control_grid_add (GtkWidget *rows, const char *label, GtkWidget *control,
                           const char *tooltip);

/* An adjustment whose steps suit its range, which is widened to hold @value. */
GtkAdjustment *dye_adjustment_new (double value, double minimum, double maximum, gboolean whole);

/* A box for a number, which shows as many decimals as it has. */
GtkWidget *dye_spin_button_new (GtkAdjustment *adjustment);

/* The same with a slider before it, where the range is short enough to drag through. */
GtkWidget *dye_slider_new (GtkAdjustment *adjustment);

/* Asks for a path, starting from @path, which may be NULL. So may @pattern, such as "*.dye" or
 * "*.gif *.png", which fits any letter case. Returns NULL when the user cancels. */
char *dye_choose_path (GtkWidget *parent, const char *title, GtkFileChooserAction action,
                       const char *path, const char *pattern);

/* Asks before something is lost, and returns whether the answer was the button @yes. */
gboolean dye_confirm (GtkWidget *parent, const char *question, const char *no, const char *yes);

/* Whether @path may be written: it is new, or the user agrees to replace it. */
gboolean dye_confirm_replace (GtkWidget *parent, const char *path);

/* A column that is as tall as @child until the screen is too short, and then scrolls. */
GtkWidget *dye_column_new (GtkWidget *child, int width);

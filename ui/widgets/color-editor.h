/* A colour chooser small enough to stay open beside what it changes. */
#pragma once

#include "widgets/controls.h"

typedef struct DyeColorEditor DyeColorEditor;

/* The editor lives as long as its widget. @changed is called for the user's changes only. */
DyeColorEditor *dye_color_editor_new (DyeChanged changed, void *data);
GtkWidget *dye_color_editor_widget (const DyeColorEditor *editor);

/* Adds a control of the owner's to the row with the colour's code. */
void dye_color_editor_add (DyeColorEditor *editor, GtkWidget *control);

/* Shows or hides the slider for opacity. */
void dye_color_editor_offer_opacity (DyeColorEditor *editor, gboolean offered);

DyeColor dye_color_editor_get (const DyeColorEditor *editor);
void dye_color_editor_set (DyeColorEditor *editor, DyeColor color);

/* Fills a rectangle with @color, over checks where it is translucent. */
void dye_draw_color (cairo_t *cairo, DyeColor color, const GdkRectangle *rect);

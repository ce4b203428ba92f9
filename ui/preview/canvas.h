/* The area that a preview is drawn in: a GtkGLArea where OpenGL works, else a plain one. */
#pragma once

#include "preview/painter.h"

/* Adds the panes to @redraw. */
typedef void (*DyeLayOut) (DyeRedraw *redraw, void *data);

/* An event box, which takes the keyboard and the pointer. */
GtkWidget *dye_canvas_new (DyeLayOut lay_out, void *data);

/* What a redraw would show now. */
DyeRedraw dye_canvas_plan_redraw (GtkWidget *canvas);

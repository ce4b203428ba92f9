/* The two ways of drawing the preview, which give the same picture. */
#pragma once

#include "model/scene.h"
#include "model/viewport.h"

#include <gtk/gtk.h>

/* All that one redraw shows, in device pixels. */
typedef struct
{
  int width, height;
  guint8 ground;    /* the grey round the picture */
  guint8 checks[2]; /* the greys behind it */
  int check_size;

  guint n_panes;
  struct
  {
    const DyeScene *scene;
    DyePlacement placement;
  } panes[2];

  const GArray *trail; /* of DyeRect: white squares that show a stroke in progress; may be NULL */
} DyeRedraw;

/* The colours of the theme that @widget is in, and no panes yet. */
DyeRedraw dye_redraw_for (GtkWidget *widget, int width, int height);

/* Only the pixels that show go through the effects, so the cost is the window's, not the art's. */
cairo_surface_t *dye_paint (const DyeRedraw *redraw, GtkWidget *widget);

typedef struct DyeGlPainter DyeGlPainter;

/* These three need the context to be current. */
DyeGlPainter *dye_gl_painter_new (void);
void dye_gl_painter_free (DyeGlPainter *painter);

/* FALSE when this driver cannot: the picture is too large for it, or it refuses the shader. */
gboolean dye_gl_paint (DyeGlPainter *painter, const DyeRedraw *redraw);

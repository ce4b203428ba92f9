#include "preview/canvas.h"

#include "widgets/drawing.h"

#define CANVAS_KEY "dye-canvas"

typedef struct
{
  DyeLayOut lay_out;
  void *data;
  GtkWidget *widget;
} Canvas;

DyeRedraw
dye_canvas_plan_redraw (GtkWidget *canvas)
{
  const Canvas *self = g_object_get_data (G_OBJECT (canvas), CANVAS_KEY);
  DyeRedraw redraw = dye_redraw_for (canvas, gtk_widget_get_allocated_width (canvas),
                                     gtk_widget_get_allocated_height (canvas));

  self->lay_out (&redraw, self->data);
  return redraw;
}

static cairo_surface_t *
paint (GtkWidget *area, void *data)
{
  const DyeRedraw redraw = dye_canvas_plan_redraw (((const Canvas *) data)->widget);

  return dye_paint (&redraw, area);
}

#ifdef HAVE_GL
static gboolean
paint_gl (void *painter, G_GNUC_UNUSED GtkWidget *area, void *data)
{
  const DyeRedraw redraw = dye_canvas_plan_redraw (((const Canvas *) data)->widget);

  return dye_gl_paint (painter, &redraw);
}
#endif

static const DyeDrawingClass drawing_class = {
  .paint = paint,
#ifdef HAVE_GL
  .gl_new = (void *(*) (void) ) dye_gl_painter_new,
  .gl_free = (GDestroyNotify) dye_gl_painter_free,
  .gl_paint = paint_gl,
#endif
};

GtkWidget *
dye_canvas_new (DyeLayOut lay_out, void *data)
{
  Canvas *self = g_new (Canvas, 1);

  *self = (Canvas){ lay_out, data, dye_drawing_new (&drawing_class, self) };
  g_object_set_data_full (G_OBJECT (self->widget), CANVAS_KEY, self, g_free);
  return self->widget;
}

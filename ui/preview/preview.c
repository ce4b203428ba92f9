#include "preview/preview.h"

#include "preview/canvas.h"
#include "preview/stroke.h"

#define PANE_GAP 4
#define KEY_PAN 32

struct DyePreview
{
  GtkWidget *widget, *canvas, *zoom_label;
  GtkToggleButton *compare, *fit;
  DyePlayback *playback;
  DyeScene *before, *after;

  DyeZoom zoom; /* in force while the picture is not fitted to the window */
  double pan_x, pan_y;
  DyeRect area; /* of the scene: what was in view when playback last moved */

  double pointer_x, pointer_y; /* where it was pressed, or last dragged to */
  gboolean dragging;
  DyeStroke *stroke; /* while the brush is down */
  gboolean has_brush;

  DyePreviewListener listener;
};

static void
add_pane (const DyePreview *self, DyeRedraw *redraw, const DyeScene *scene, const DyeRect *pane)
{
  const DyeRect *frame = dye_playback_get_area (self->playback);
  DyeRect area = { 0, 0, scene->width, scene->height };

  if (frame != NULL
      && !dye_rect_intersect (frame, &(DyeRect){ 0, 0, area.width, area.height }, &area))
    return;

  const DyeZoom zoom = gtk_toggle_button_get_active (self->fit)
                           ? dye_zoom_fit (&area, pane->width, pane->height)
                           : self->zoom;

  redraw->panes[redraw->n_panes].scene = scene;
  redraw->panes[redraw->n_panes++].placement =
      dye_place (&area, pane, zoom, self->pan_x, self->pan_y);
}

static void
lay_out (DyeRedraw *redraw, void *data)
{
  const DyePreview *self = data;
  const int half = (redraw->width - PANE_GAP) / 2;

  if (self->after == NULL)
    return;
  redraw->trail = self->stroke != NULL ? self->stroke->trail : NULL;
  if (self->before == NULL || !gtk_toggle_button_get_active (self->compare))
    {
      add_pane (self, redraw, self->after, &(DyeRect){ 0, 0, redraw->width, redraw->height });
      return;
    }
  add_pane (self, redraw, self->after, &(DyeRect){ redraw->width - half, 0, half, redraw->height });
  add_pane (self, redraw, self->before, &(DyeRect){ 0, 0, half, redraw->height });
}

static DyeZoom
current_zoom (const DyePreview *self)
{
  const DyeRedraw redraw = dye_canvas_plan_redraw (self->canvas);

  return redraw.n_panes > 0 ? redraw.panes[0].placement.zoom : (DyeZoom){ 1, 1 };
}

static void
queue_redraw (DyePreview *self)
{
  const DyeZoom zoom = current_zoom (self);
  g_autofree char *text = g_strdup_printf ("%d:%d", zoom.magnify, zoom.shrink);

  if (strcmp (text, gtk_label_get_text (GTK_LABEL (self->zoom_label))) != 0)
    gtk_label_set_text (GTK_LABEL (self->zoom_label), text);
  gtk_widget_queue_draw (self->canvas);
}

/* A label may not be changed while sizes are being handed out. */
static gboolean
on_tick (G_GNUC_UNUSED GtkWidget *canvas, G_GNUC_UNUSED GdkFrameClock *clock, void *self)
{
  queue_redraw (self);
  return G_SOURCE_REMOVE;
}

static void
on_resized (DyePreview *self)
{
  gtk_widget_add_tick_callback (self->canvas, on_tick, self, NULL);
}

static void
on_fit (DyePreview *self)
{
  if (gtk_toggle_button_get_active (self->fit))
    self->pan_x = self->pan_y = 0;
  queue_redraw (self);
}

/* Moves the picture by a distance on the screen, but never out of sight. */
static void
pan (DyePreview *self, double x, double y)
{
  const DyeRedraw redraw = dye_canvas_plan_redraw (self->canvas);

  if (redraw.n_panes == 0)
    return;

  const DyePlacement *placement = &redraw.panes[0].placement;
  const double scale =
      gtk_widget_get_scale_factor (self->canvas) / dye_zoom_factor (placement->zoom);
  const double reach_x = placement->area.width / 2.0, reach_y = placement->area.height / 2.0;

  self->zoom = placement->zoom;
  self->pan_x = CLAMP (self->pan_x + x * scale, -reach_x, reach_x);
  self->pan_y = CLAMP (self->pan_y + y * scale, -reach_y, reach_y);
  gtk_toggle_button_set_active (self->fit, FALSE);
  queue_redraw (self);
}

/* Keeps still what lies at @x, @y from the middle of the pane. */
static void
zoom_about (DyePreview *self, int direction, double x, double y)
{
  const DyeZoom before = current_zoom (self);

  self->zoom = dye_zoom_step (before, direction);
  gtk_toggle_button_set_active (self->fit, FALSE);

  const double drift = 1 - dye_zoom_factor (self->zoom) / dye_zoom_factor (before);

  pan (self, x * drift, y * drift);
}

static void
zoom_in (DyePreview *self)
{
  zoom_about (self, 1, 0, 0);
}

static void
zoom_out (DyePreview *self)
{
  zoom_about (self, -1, 0, 0);
}

static gboolean
on_scroll (DyePreview *self, const GdkEventScroll *event)
{
  const int n_panes = MAX (dye_canvas_plan_redraw (self->canvas).n_panes, 1);
  const int width = MAX (gtk_widget_get_allocated_width (self->canvas) / n_panes, 1);

  if (event->direction == GDK_SCROLL_UP || event->direction == GDK_SCROLL_DOWN)
    zoom_about (self, event->direction == GDK_SCROLL_UP ? 1 : -1,
                (int) event->x % width - width / 2.0,
                event->y - gtk_widget_get_allocated_height (self->canvas) / 2.0);
  return TRUE;
}

static gboolean
on_key (DyePreview *self, const GdkEventKey *event)
{
  const guint key = event->keyval;
  const int across = (key == GDK_KEY_Left) - (key == GDK_KEY_Right);
  const int down = (key == GDK_KEY_Up) - (key == GDK_KEY_Down);

  if (across != 0 || down != 0)
    pan (self, across * KEY_PAN, down * KEY_PAN);
  else if (key == GDK_KEY_plus || key == GDK_KEY_equal || key == GDK_KEY_KP_Add)
    zoom_in (self);
  else if (key == GDK_KEY_minus || key == GDK_KEY_KP_Subtract)
    zoom_out (self);
  else
    return FALSE;
  return TRUE;
}

/* The point of an event in device pixels, as placements have it. */
static DyePoint
on_screen (const DyePreview *self, double x, double y)
{
  const int scale = gtk_widget_get_scale_factor (self->canvas);

  return (DyePoint){ (int) (x * scale), (int) (y * scale) };
}

/* Finds the pane that shows a pixel of the scene under the pointer, and that pixel. */
static gboolean
find_pixel (const DyePreview *self, const GdkEventButton *event, DyePlacement *pane,
            DyePoint *pixel)
{
  const DyeRedraw redraw = dye_canvas_plan_redraw (self->canvas);

  *pixel = on_screen (self, event->x, event->y);
  for (guint i = 0; i < redraw.n_panes; i++)
    if (dye_placement_find (&redraw.panes[i].placement, &pixel->x, &pixel->y))
      {
        *pane = redraw.panes[i].placement;
        return TRUE;
      }
  return FALSE;
}

static gboolean
on_press (DyePreview *self, const GdkEventButton *event)
{
  DyePlacement pane;
  DyePoint pixel;

  if (event->type != GDK_BUTTON_PRESS || self->stroke != NULL)
    return TRUE;
  gtk_widget_grab_focus (self->canvas);
  self->pointer_x = event->x;
  self->pointer_y = event->y;
  self->dragging = FALSE;
  if (self->has_brush && event->button != GDK_BUTTON_MIDDLE
      && find_pixel (self, event, &pane, &pixel))
    {
      dye_playback_pause (self->playback);
      self->stroke = dye_stroke_new (&pane, on_screen (self, event->x, event->y));
    }
  return TRUE;
}

static gboolean
on_motion (DyePreview *self, const GdkEventMotion *event)
{
  self->dragging |= gtk_drag_check_threshold (
      self->canvas, (int) self->pointer_x, (int) self->pointer_y, (int) event->x, (int) event->y);
  if (self->dragging && self->stroke != NULL)
    {
      dye_stroke_extend (self->stroke, on_screen (self, event->x, event->y));
      gtk_widget_queue_draw (self->canvas);
    }
  else if (self->dragging)
    {
      pan (self, event->x - self->pointer_x, event->y - self->pointer_y);
      self->pointer_x = event->x;
      self->pointer_y = event->y;
    }
  return TRUE;
}

static gboolean
on_release (DyePreview *self, const GdkEventButton *event)
{
  g_autoptr (DyeStroke) stroke = g_steal_pointer (&self->stroke);
  const gboolean secondary = event->button == GDK_BUTTON_SECONDARY;
  DyePlacement pane;
  DyePoint pixel;

  gtk_widget_queue_draw (self->canvas);
  if (stroke != NULL)
    self->listener.stroked (stroke->pixels, secondary || (event->state & GDK_MOD1_MASK) != 0,
                            self->listener.data);
  else if (!self->dragging && self->listener.clicked != NULL && event->button != GDK_BUTTON_MIDDLE
           && find_pixel (self, event, &pane, &pixel))
    self->listener.clicked (pixel, secondary, self->listener.data);
  return TRUE;
}

/* One frame after another keeps the zoom, but the whole sheet after a frame needs its own. */
static void
on_playback_moved (void *data)
{
  DyePreview *self = data;
  const DyeRect *frame = dye_playback_get_area (self->playback);
  const DyeRect area = frame != NULL ? *frame : (DyeRect){ 0 };

  if (area.width != self->area.width || area.height != self->area.height)
    gtk_toggle_button_set_active (self->fit, TRUE);
  self->area = area;
  if (self->listener.moved != NULL)
    self->listener.moved (self->listener.data);
  queue_redraw (self);
}

static void
preview_free (void *data)
{
  DyePreview *self = data;

  g_clear_pointer (&self->stroke, dye_stroke_free);
  dye_scene_unref (self->before);
  dye_scene_unref (self->after);
  g_free (self);
}

static void
show_cursor (DyePreview *self)
{
  g_autoptr (GdkCursor) cursor =
      self->has_brush
          ? gdk_cursor_new_from_name (gtk_widget_get_display (self->canvas), "crosshair")
          : NULL;

  gdk_window_set_cursor (gtk_widget_get_window (self->canvas), cursor);
}

static void
connect_canvas (DyePreview *self)
{
  g_signal_connect_swapped (self->canvas, "map", G_CALLBACK (show_cursor), self);
  g_object_connect (self->canvas, "swapped-signal::size-allocate", on_resized, self,
                    "swapped-signal::scroll-event", on_scroll, self,
                    "swapped-signal::key-press-event", on_key, self,
                    "swapped-signal::button-press-event", on_press, self,
                    "swapped-signal::motion-notify-event", on_motion, self,
                    "swapped-signal::button-release-event", on_release, self, NULL);
}

DyePreview *
dye_preview_new (void)
{
  g_autoptr (GtkBuilder) builder = dye_builder_load ("preview/preview.ui");
  DyePreview *self = g_new0 (DyePreview, 1);

  *self = (DyePreview){
    .widget = dye_builder_take (builder, "preview"),
    .canvas = dye_canvas_new (lay_out, self),
    .zoom_label = dye_builder_get (builder, "zoom"),
    .compare = dye_builder_get (builder, "compare"),
    .fit = dye_builder_get (builder, "fit"),
    .playback = dye_playback_new (on_playback_moved, self),
    .zoom = { 1, 1 },
  };
  dye_widget_own (self->widget, self, preview_free);
  gtk_container_add (dye_builder_get (builder, "frame"), self->canvas);
  connect_canvas (self);
  dye_builder_connect (builder, "zoom_in", "clicked", G_CALLBACK (zoom_in), self);
  dye_builder_connect (builder, "zoom_out", "clicked", G_CALLBACK (zoom_out), self);
  dye_builder_connect (builder, "fit", "toggled", G_CALLBACK (on_fit), self);
  dye_builder_connect (builder, "compare", "toggled", G_CALLBACK (queue_redraw), self);
  gtk_box_pack_start (dye_builder_get (builder, "tools"), dye_playback_widget (self->playback),
                      TRUE, FALSE, 0);
  return self;
}

GtkWidget *
dye_preview_widget (const DyePreview *preview)
{
  return preview->widget;
}

static void
replace_scene (DyeScene **slot, DyeScene *scene)
{
  G_GNUC_UNUSED g_autoptr (DyeScene) old = *slot;

  *slot = scene != NULL ? dye_scene_ref (scene) : NULL;
}

void
dye_preview_show (DyePreview *preview, DyeScene *before, DyeScene *after)
{
  replace_scene (&preview->before, before);
  replace_scene (&preview->after, after);
  gtk_widget_set_sensitive (GTK_WIDGET (preview->compare), before != NULL);
  queue_redraw (preview);
}

DyePlayback *
dye_preview_playback (const DyePreview *preview)
{
  return preview->playback;
}

void
dye_preview_listen (DyePreview *preview, const DyePreviewListener *listener)
{
  preview->listener = *listener;
}

void
dye_preview_set_brush (DyePreview *preview, gboolean has_brush)
{
  preview->has_brush = has_brush;
  if (gtk_widget_get_realized (preview->canvas))
    show_cursor (preview);
}

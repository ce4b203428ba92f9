/* The extrude dialog's preview: the mesh, which the pointer and the arrow keys turn. */
#include "commands/mesh/extrusion.h"
#include "preview-extension.h"
#include "preview/painter.h"
#include "stage.h"
#include "widgets/controls.h"
#include "widgets/drawing.h"

#include <math.h>

#define DEGREES_A_PIXEL 0.5
#define DEGREES_A_KEY 15
#define ZOOM_STEP 1.25
#define LEAST_ZOOM 0.5
#define MOST_ZOOM 8

/* Shows the front, the top and the right side. */
static const DyeCamera first_view = { -30, 20, 1 };
static const DyeCamera front_view = { 0, 0, 1 };

typedef struct
{
  DyeExtrusion *extrusion;
  DyeStage stage;
  double pointer_x, pointer_y; /* where a drag has got to */
  guint timer;
  GtkWidget *drawing, *figures, *play;
} MeshPreview;

static void
mesh_preview_free (void *data)
{
  MeshPreview *self = data;

  g_clear_pointer (&self->extrusion, dye_extrusion_free);
  g_free (self);
}

static DyeRedraw
redraw_for (GtkWidget *area)
{
  return dye_redraw_for (area, gtk_widget_get_allocated_width (area),
                         gtk_widget_get_allocated_height (area));
}

/* Lighter than a dark theme's own ground, on which black outlines would vanish. */
static guint8
ground_of (const DyeRedraw *redraw)
{
  return redraw->checks[1];
}

static cairo_surface_t *
paint (GtkWidget *area, void *data)
{
  const MeshPreview *self = data;
  const DyeRedraw redraw = redraw_for (area);
  const int scale = gtk_widget_get_scale_factor (area);
  cairo_surface_t *surface =
      cairo_image_surface_create (CAIRO_FORMAT_RGB24, redraw.width, redraw.height);
  void *pixels = cairo_image_surface_get_data (surface);

  memset (pixels, ground_of (&redraw), sizeof (guint32) * redraw.width * redraw.height);
  dye_stage_draw (&self->stage, pixels, redraw.width, redraw.height);
  cairo_surface_mark_dirty (surface);
  cairo_surface_set_device_scale (surface, scale, scale);
  return surface;
}

#ifdef HAVE_GL
static gboolean
paint_gl (void *painter, GtkWidget *area, void *data)
{
  const MeshPreview *self = data;
  const DyeRedraw redraw = redraw_for (area);

  return dye_stage_paint (painter, &self->stage, ground_of (&redraw), redraw.width, redraw.height);
}
#endif

static const DyeDrawingClass drawing_class = {
  .paint = paint,
#ifdef HAVE_GL
  .gl_new = (void *(*) (void) ) dye_stage_painter_new,
  .gl_free = (GDestroyNotify) dye_stage_painter_free,
  .gl_paint = paint_gl,
  .has_depth = TRUE,
#endif
};

static gboolean
look_from (MeshPreview *self, DyeCamera camera)
{
  self->stage.camera = (DyeCamera){ fmod (camera.turn, 360), CLAMP (camera.tilt, -90, 90),
                                    CLAMP (camera.zoom, LEAST_ZOOM, MOST_ZOOM) };
  gtk_widget_queue_draw (self->drawing);
  return GDK_EVENT_STOP;
}

static gboolean
move_camera (MeshPreview *self, double turn, double tilt, double zoom)
{
  const DyeCamera *camera = &self->stage.camera;

  return look_from (self,
                    (DyeCamera){ camera->turn + turn, camera->tilt + tilt, camera->zoom * zoom });
}

static gboolean
on_press (MeshPreview *self, const GdkEventButton *event)
{
  gtk_widget_grab_focus (self->drawing);
  self->pointer_x = event->x_root;
  self->pointer_y = event->y_root;
  return GDK_EVENT_STOP;
}

static gboolean
on_motion (MeshPreview *self, const GdkEventMotion *event)
{
  const double turn = (event->x_root - self->pointer_x) * DEGREES_A_PIXEL;
  const double tilt = (event->y_root - self->pointer_y) * DEGREES_A_PIXEL;

  if ((event->state & (GDK_BUTTON1_MASK | GDK_BUTTON2_MASK)) == 0)
    return GDK_EVENT_PROPAGATE;
  self->pointer_x = event->x_root;
  self->pointer_y = event->y_root;
  return move_camera (self, turn, tilt, 1);
}

static void
on_realize (const MeshPreview *self)
{
  g_autoptr (GdkCursor) hand =
      gdk_cursor_new_from_name (gtk_widget_get_display (self->drawing), "grab");

  gdk_window_set_cursor (gtk_widget_get_window (self->drawing), hand);
}

static gboolean
on_scroll (MeshPreview *self, const GdkEventScroll *event)
{
  const double steps =
      event->direction == GDK_SCROLL_SMOOTH
          ? -event->delta_y
          : (event->direction == GDK_SCROLL_UP) - (event->direction == GDK_SCROLL_DOWN);

  return move_camera (self, 0, 0, pow (ZOOM_STEP, steps));
}

static gboolean
on_key (MeshPreview *self, const GdkEventKey *event)
{
  switch (event->keyval)
    {
    case GDK_KEY_Left:
      return move_camera (self, -DEGREES_A_KEY, 0, 1);
    case GDK_KEY_Right:
      return move_camera (self, DEGREES_A_KEY, 0, 1);
    case GDK_KEY_Up:
      return move_camera (self, 0, -DEGREES_A_KEY, 1);
    case GDK_KEY_Down:
      return move_camera (self, 0, DEGREES_A_KEY, 1);
    case GDK_KEY_plus:
    case GDK_KEY_equal:
    case GDK_KEY_KP_Add:
      return move_camera (self, 0, 0, ZOOM_STEP);
    case GDK_KEY_minus:
    case GDK_KEY_KP_Subtract:
      return move_camera (self, 0, 0, 1 / ZOOM_STEP);
    default:
      return GDK_EVENT_PROPAGATE;
    }
}

static void
on_front_view (MeshPreview *self)
{
  look_from (self, front_view);
}

static void
on_first_view (MeshPreview *self)
{
  look_from (self, first_view);
}

static void
stop_playing (MeshPreview *self)
{
  g_clear_handle_id (&self->timer, g_source_remove);
}

static gboolean show_next_frame (void *data);

static void
schedule_next_frame (MeshPreview *self)
{
  const DyeModel *model = self->stage.model;

  stop_playing (self);
  if (model != NULL && model->frames->len > 1
      && gtk_toggle_button_get_active (GTK_TOGGLE_BUTTON (self->play)))
    /* Below the dialog's own work, which a fast animation would starve. */
    self->timer = g_timeout_add_full (G_PRIORITY_LOW,
                                      dye_model_frame (model, self->stage.frame)->seconds * 1000,
                                      show_next_frame, self, NULL);
}

static gboolean
show_next_frame (void *data)
{
  MeshPreview *self = data;

  self->stage.frame = (self->stage.frame + 1) % self->stage.model->frames->len;
  gtk_widget_queue_draw (self->drawing);
  schedule_next_frame (self);
  return G_SOURCE_REMOVE;
}

static void
connect_to (MeshPreview *self, GtkWidget *widget, const char *signal, GCallback callback)
{
  g_signal_connect_swapped (widget, signal, callback, self);
}

static GtkWidget *
view_button_new (MeshPreview *self, const char *label, const char *tooltip, GCallback callback)
{
  GtkWidget *button = gtk_button_new_with_label (label);

  gtk_widget_set_tooltip_text (button, tooltip);
  connect_to (self, button, "clicked", callback);
  return button;
}

static GtkWidget *
tools_new (MeshPreview *self)
{
  GtkWidget *tools = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
  GtkWidget *views = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);

  gtk_widget_set_tooltip_text (
      tools, _ ("Drag the mesh or use the arrow keys to turn it, and scroll to zoom"));
  dye_widget_set_class (views, GTK_STYLE_CLASS_LINKED, TRUE);
  gtk_container_add (GTK_CONTAINER (views),
                     view_button_new (self, _ ("Front"), _ ("Look straight at the front"),
                                      G_CALLBACK (on_front_view)));
  gtk_container_add (GTK_CONTAINER (views),
                     view_button_new (self, _ ("Angled"), _ ("Look from above and the right"),
                                      G_CALLBACK (on_first_view)));

  self->figures = g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, "xalign", 0.0,
                                "hexpand", TRUE, NULL);
  dye_widget_set_class (self->figures, GTK_STYLE_CLASS_DIM_LABEL, TRUE);

  self->play = g_object_new (
      GTK_TYPE_TOGGLE_BUTTON, "tooltip-text", _ ("Play the frames"), "sensitive", FALSE, "image",
      gtk_image_new_from_icon_name ("media-playback-start-symbolic", GTK_ICON_SIZE_BUTTON), NULL);
  dye_widget_set_spoken_name (self->play, _ ("Play the frames"));
  connect_to (self, self->play, "toggled", G_CALLBACK (schedule_next_frame));
  connect_to (self, self->play, "destroy", G_CALLBACK (stop_playing));

  gtk_container_add (GTK_CONTAINER (tools), views);
  gtk_container_add (GTK_CONTAINER (tools), self->figures);
  gtk_container_add (GTK_CONTAINER (tools), self->play);
  return tools;
}

static GtkWidget *
create (G_GNUC_UNUSED DyeDocument *document)
{
  MeshPreview *self = g_new0 (MeshPreview, 1);
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 6);
  GtkWidget *frame = g_object_new (GTK_TYPE_FRAME, "shadow-type", GTK_SHADOW_IN, "width-request",
                                   420, "height-request", 300, NULL);

  dye_widget_own (box, self, mesh_preview_free);
  self->stage.camera = first_view;
  self->drawing = dye_drawing_new (&drawing_class, self);
  connect_to (self, self->drawing, "button-press-event", G_CALLBACK (on_press));
  connect_to (self, self->drawing, "motion-notify-event", G_CALLBACK (on_motion));
  connect_to (self, self->drawing, "realize", G_CALLBACK (on_realize));
  connect_to (self, self->drawing, "scroll-event", G_CALLBACK (on_scroll));
  connect_to (self, self->drawing, "key-press-event", G_CALLBACK (on_key));

  gtk_container_add (GTK_CONTAINER (frame), self->drawing);
  gtk_box_pack_start (GTK_BOX (box), frame, TRUE, TRUE, 0);
  gtk_container_add (GTK_CONTAINER (box), tools_new (self));
  return box;
}

static char *
describe (const DyeModel *model)
{
  const guint n_frames = model->frames->len;
  const guint n_triangles = model->n_triangles;

  if (n_frames == 1)
    return g_strdup_printf (
        g_dngettext (GETTEXT_PACKAGE, "%u triangle", "%u triangles", n_triangles), n_triangles);
  return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%u triangles in %u frame",
                                       "%u triangles in %u frames", n_frames),
                          n_triangles, n_frames);
}

/* Only the first skin is shown, so the others need not be made. */
static DyeMeshFormat
one_skin_of (const DyeJob *job)
{
  const char *path = dye_arguments_text (job->arguments, "output");
  const DyeMeshFormat *format = path != NULL ? dye_mesh_format_for_path (path, NULL) : NULL;
  DyeMeshFormat shown = format != NULL ? *format : dye_mesh_format_glb;

  shown.has_variants &= dye_arguments_has (job->arguments, "variant");
  return shown;
}

static gboolean
update (GtkWidget *widget, DyeJob *job, GError **error)
{
  MeshPreview *self = dye_widget_get_owned (widget);
  const DyeMeshFormat format = one_skin_of (job);

  g_clear_pointer (&self->extrusion, dye_extrusion_free);
  self->extrusion = dye_extrusion_new (job, &format, error);

  const DyeModel *model = self->extrusion != NULL ? self->extrusion->model : NULL;
  g_autofree char *figures = model != NULL ? describe (model) : NULL;

  dye_stage_set_model (&self->stage, model);
  gtk_label_set_text (GTK_LABEL (self->figures), figures);
  gtk_widget_set_sensitive (self->play, model != NULL && model->frames->len > 1);
  gtk_widget_queue_draw (self->drawing);
  schedule_next_frame (self);
  return model != NULL;
}

const DyePreviewExtension dye_mesh_preview = { create, update };

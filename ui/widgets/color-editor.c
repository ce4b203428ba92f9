#include "widgets/color-editor.h"

#define CHECK 5
#define KEY_STEP 0.02
#define TRACK_HEIGHT 10
#define KNOB_RADIUS 6

struct DyeColorEditor
{
  GtkWidget *widget, *plane, *code, *row, *opacity_label, *opacity_scale;
  GtkAdjustment *hue, *opacity;
  double saturation, value;
  DyeColor color;
  gboolean setting; /* the controls are following the colour, not leading it */
  DyeChanged changed;
  void *data;
};

void
dye_draw_color (cairo_t *cairo, DyeColor color, const GdkRectangle *rect)
{
  const DyeDeepColor unit = dye_color_to_deep (color);

  for (int y = 0; color.a < 255 && y < rect->height; y += CHECK)
    for (int x = 0; x < rect->width; x += CHECK)
      {
        const double grey = (x + y) / CHECK % 2 == 0 ? 0.6 : 0.4;

        cairo_set_source_rgb (cairo, grey, grey, grey);
        cairo_rectangle (cairo, rect->x + x, rect->y + y, MIN (CHECK, rect->width - x),
                         MIN (CHECK, rect->height - y));
        cairo_fill (cairo);
      }
  cairo_set_source_rgba (cairo, unit.r, unit.g, unit.b, unit.a);
  gdk_cairo_rectangle (cairo, rect);
  cairo_fill (cairo);
}

static DyeColor
from_hsv (double degrees, double saturation, double value, double opacity)
{
  double red, green, blue;

  gtk_hsv_to_rgb (degrees / 360, saturation, value, &red, &green, &blue);
  return dye_color_from_deep ((DyeDeepColor){ red, green, blue, opacity });
}

static void
show_code (DyeColorEditor *self)
{
  self->setting = TRUE;
  gtk_entry_set_text (GTK_ENTRY (self->code), dye_color_name (self->color).text);
  dye_widget_set_class (self->code, GTK_STYLE_CLASS_ERROR, FALSE);
  self->setting = FALSE;
}

/* A grey has no hue and black no saturation, so for those the controls stay where they are. */
static void
move_controls (DyeColorEditor *self)
{
  const DyeDeepColor unit = dye_color_to_deep (self->color);
  double hue, saturation;

  self->setting = TRUE;
  gtk_rgb_to_hsv (unit.r, unit.g, unit.b, &hue, &saturation, &self->value);
  if (self->value > 0)
    self->saturation = saturation;
  if (saturation > 0)
    gtk_adjustment_set_value (self->hue, hue * 360);
  gtk_adjustment_set_value (self->opacity, self->color.a);
  gtk_widget_queue_draw (self->widget);
  self->setting = FALSE;
}

static void
on_moved (DyeColorEditor *self)
{
  if (self->setting)
    return;
  self->color = from_hsv (gtk_adjustment_get_value (self->hue), self->saturation, self->value,
                          gtk_adjustment_get_value (self->opacity) / 255);
  show_code (self);
  gtk_widget_queue_draw (self->widget);
  self->changed (self->data);
}

static gboolean
read_code (DyeColorEditor *self, gsize fewest_digits)
{
  g_autofree char *text = g_strstrip (g_strdup (gtk_entry_get_text (GTK_ENTRY (self->code))));
  DyeColor color;

  if (strlen (text) - (*text == '#') < fewest_digits || !dye_color_parse (text, &color))
    return FALSE;
  if (!dye_color_equal (color, self->color))
    {
      self->color = color;
      move_controls (self);
      self->changed (self->data);
    }
  return TRUE;
}

/* Three digits may be the start of six, so they wait for Enter. */
static void
on_typed (DyeColorEditor *self)
{
  dye_widget_set_class (self->code, GTK_STYLE_CLASS_ERROR, FALSE);
  if (!self->setting)
    read_code (self, 6);
}

static void
on_entered (DyeColorEditor *self)
{
  if (read_code (self, 0))
    show_code (self);
  else
    dye_widget_set_class (self->code, GTK_STYLE_CLASS_ERROR, TRUE);
}

static gboolean
on_code_left (DyeColorEditor *self)
{
  on_entered (self);
  return FALSE;
}

static void
move_in_plane (DyeColorEditor *self, double saturation, double value)
{
  self->saturation = CLAMP (saturation, 0, 1);
  self->value = CLAMP (value, 0, 1);
  on_moved (self);
}

static gboolean
on_pointer (DyeColorEditor *self, const GdkEvent *event)
{
  double x, y;

  gdk_event_get_coords (event, &x, &y);
  gtk_widget_grab_focus (self->plane);
  move_in_plane (self, x / gtk_widget_get_allocated_width (self->plane),
                 1 - y / gtk_widget_get_allocated_height (self->plane));
  return TRUE;
}

static gboolean
on_key (DyeColorEditor *self, const GdkEventKey *event)
{
  const int across = (event->keyval == GDK_KEY_Right) - (event->keyval == GDK_KEY_Left);
  const int up = (event->keyval == GDK_KEY_Up) - (event->keyval == GDK_KEY_Down);

  if (across == 0 && up == 0)
    return FALSE;
  move_in_plane (self, self->saturation + across * KEY_STEP, self->value + up * KEY_STEP);
  return TRUE;
}

static void
add_stop (cairo_pattern_t *gradient, double offset, DyeColor color)
{
  const DyeDeepColor unit = dye_color_to_deep (color);

  cairo_pattern_add_color_stop_rgba (gradient, offset, unit.r, unit.g, unit.b, unit.a);
}

/* Spreads @colors evenly over @rect, from the left or else from the top. */
static void
draw_gradient (cairo_t *cairo, const GdkRectangle *rect, gboolean across, const DyeColor *colors,
               int count)
{
  cairo_pattern_t *gradient =
      cairo_pattern_create_linear (rect->x, rect->y, rect->x + (across ? rect->width : 0),
                                   rect->y + (across ? 0 : rect->height));

  for (int i = 0; i < count; i++)
    add_stop (gradient, (double) i / (count - 1), colors[i]);
  cairo_set_source (cairo, gradient);
  gdk_cairo_rectangle (cairo, rect);
  cairo_fill (cairo);
  cairo_pattern_destroy (gradient);
}

static gboolean
draw_plane (GtkWidget *plane, cairo_t *cairo, const DyeColorEditor *self)
{
  const GdkRectangle rect = { 0, 0, gtk_widget_get_allocated_width (plane),
                              gtk_widget_get_allocated_height (plane) };
  const DyeColor tints[] = { { 255, 255, 255, 255 },
                             from_hsv (gtk_adjustment_get_value (self->hue), 1, 1, 1) };

  draw_gradient (cairo, &rect, TRUE, tints, 2);
  draw_gradient (cairo, &rect, FALSE, (DyeColor[]){ { 0 }, { 0, 0, 0, 255 } }, 2);
  cairo_arc (cairo, self->saturation * rect.width, (1 - self->value) * rect.height, KNOB_RADIUS, 0,
             2 * G_PI);
  cairo_set_source_rgba (cairo, 0, 0, 0, 0.6);
  cairo_set_line_width (cairo, 4);
  cairo_stroke_preserve (cairo);
  cairo_set_source_rgb (cairo, 1, 1, 1);
  cairo_set_line_width (cairo, 2);
  cairo_stroke (cairo);
  if (gtk_widget_has_visible_focus (plane))
    gtk_render_focus (gtk_widget_get_style_context (plane), cairo, 0, 0, rect.width, rect.height);
  return TRUE;
}

/* The style leaves the trough clear, and the scale then draws its knob over this. */
static gboolean
draw_track (GtkRange *scale, cairo_t *cairo, const DyeColorEditor *self)
{
  DyeColor colors[7] = { self->color, dye_color_opaque (self->color) };
  const gboolean is_hue = gtk_range_get_adjustment (scale) == self->hue;
  GdkRectangle track;

  gtk_range_get_range_rect (scale, &track);
  track.y += (track.height - TRACK_HEIGHT) / 2;
  track.height = TRACK_HEIGHT;
  colors[0].a = 0;
  for (int i = 0; is_hue && i < 7; i++)
    colors[i] = from_hsv (i % 6 * 60, 1, 1, 1);
  if (!is_hue)
    dye_draw_color (cairo, colors[0], &track);
  draw_gradient (cairo, &track, TRUE, colors, is_hue ? 7 : 2);
  return FALSE;
}

DyeColorEditor *
dye_color_editor_new (DyeChanged changed, void *data)
{
  g_autoptr (GtkBuilder) builder = dye_builder_load ("widgets/color-editor.ui");
  DyeColorEditor *self = g_new (DyeColorEditor, 1);

  *self = (DyeColorEditor){ .widget = dye_builder_take (builder, "editor"),
                            .plane = dye_builder_get (builder, "plane"),
                            .code = dye_builder_get (builder, "code"),
                            .row = dye_builder_get (builder, "row"),
                            .opacity_label = dye_builder_get (builder, "opacity_label"),
                            .opacity_scale = dye_builder_get (builder, "opacity_scale"),
                            .hue = dye_builder_get (builder, "hue"),
                            .opacity = dye_builder_get (builder, "opacity"),
                            .changed = changed,
                            .data = data };
  dye_widget_own (self->widget, self, g_free);
  dye_widget_set_spoken_name (self->plane, _ ("Saturation and value"));
  g_object_connect (self->plane, "signal::draw", draw_plane, self,
                    "swapped-signal::button-press-event", on_pointer, self,
                    "swapped-signal::motion-notify-event", on_pointer, self,
                    "swapped-signal::key-press-event", on_key, self, NULL);
  g_object_connect (self->code, "swapped-signal::changed", on_typed, self,
                    "swapped-signal::activate", on_entered, self, "swapped-signal::focus-out-event",
                    on_code_left, self, NULL);
  g_signal_connect (dye_builder_get (builder, "hue_scale"), "draw", G_CALLBACK (draw_track), self);
  g_signal_connect (self->opacity_scale, "draw", G_CALLBACK (draw_track), self);
  dye_builder_connect (builder, "hue", "value-changed", G_CALLBACK (on_moved), self);
  dye_builder_connect (builder, "opacity", "value-changed", G_CALLBACK (on_moved), self);
  show_code (self);
  return self;
}

GtkWidget *
dye_color_editor_widget (const DyeColorEditor *editor)
{
  return editor->widget;
}

void
dye_color_editor_add (DyeColorEditor *editor, GtkWidget *control)
{
  gtk_container_add (GTK_CONTAINER (editor->row), control);
}

void
dye_color_editor_offer_opacity (DyeColorEditor *editor, gboolean offered)
{
  gtk_widget_set_visible (editor->opacity_label, offered);
  gtk_widget_set_visible (editor->opacity_scale, offered);
}

DyeColor
dye_color_editor_get (const DyeColorEditor *editor)
{
  return editor->color;
}

void
dye_color_editor_set (DyeColorEditor *editor, DyeColor color)
{
  if (dye_color_equal (color, editor->color))
    return;
  editor->color = color;
  move_controls (editor);
  show_code (editor);
}

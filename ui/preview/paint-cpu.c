#include "preview/painter.h"

#define CHECK_SIZE 8

DyeRedraw
dye_redraw_for (GtkWidget *widget, int width, int height)
{
  const int scale = gtk_widget_get_scale_factor (widget);
  DyeRedraw redraw = { width * scale, height * scale, 0xdc, { 0xf8, 0xe8 }, CHECK_SIZE * scale };
  GdkRGBA text;

  gtk_style_context_get_color (gtk_widget_get_style_context (widget), GTK_STATE_FLAG_NORMAL, &text);
  if (text.green > 0.5)
    redraw = (DyeRedraw){ redraw.width, redraw.height, 0x26, { 0x58, 0x4c }, redraw.check_size };
  return redraw;
}

static inline guint32
over_grey (DyeColor color, guint grey)
{
  const guint behind = grey * (255 - color.a) + 127;

  return (color.r * color.a + behind) / 255 << 16 | (color.g * color.a + behind) / 255 << 8
         | (color.b * color.a + behind) / 255;
}

/* Spreads @colors, of which the first shows at the left of the pane, over screen row @y. */
static void
spread_row (const DyeRedraw *redraw, const DyePlacement *placement, const DyeColor *colors, int y,
            guint32 *row)
{
  const int magnify = placement->zoom.magnify;
  const int check_size = redraw->check_size;
  const int first = placement->shown.x - placement->screen.x;
  int check = (first / check_size + (y - placement->screen.y) / check_size) % 2;
  int into_check = first % check_size;
  int into_pixel = first % magnify;

  for (int x = 0; x < placement->shown.width; x++)
    {
      row[placement->shown.x + x] = over_grey (*colors, redraw->checks[check]);
      if (++into_pixel == magnify)
        {
          into_pixel = 0;
          colors++;
        }
      if (++into_check == check_size)
        {
          into_check = 0;
          check = !check;
        }
    }
}

static void
paint_pane (const DyeRedraw *redraw, const DyeScene *scene, const DyePlacement *placement,
            guint32 *pixels)
{
  const DyeRect *shown = &placement->shown;
  g_autofree DyeColor *colors = g_new (DyeColor, shown->width);
  int sampled = -1;

  for (int y = shown->y; y < shown->y + shown->height; y++)
    {
      int left = shown->x, right = shown->x + shown->width - 1, row = y, same_row = y;

      dye_placement_find (placement, &left, &row);
      dye_placement_find (placement, &right, &same_row);
      if (row != sampled)
        dye_scene_sample (scene, left, row, placement->zoom.shrink,
                          (right - left) / placement->zoom.shrink + 1, colors);
      sampled = row;
      spread_row (redraw, placement, colors, y, pixels + (gsize) y * redraw->width);
    }
}

static void
paint_trail (const GArray *trail, cairo_surface_t *surface)
{
  cairo_t *cairo = cairo_create (surface);

  for (guint i = 0; trail != NULL && i < trail->len; i++)
    {
      const DyeRect *square = &g_array_index (trail, DyeRect, i);

      cairo_rectangle (cairo, square->x, square->y, square->width, square->height);
    }
  cairo_set_source_rgb (cairo, 1, 1, 1);
  cairo_fill (cairo);
  cairo_destroy (cairo);
}

cairo_surface_t *
dye_paint (const DyeRedraw *redraw, GtkWidget *widget)
{
  const int scale = gtk_widget_get_scale_factor (widget);
  cairo_surface_t *surface =
      cairo_image_surface_create (CAIRO_FORMAT_RGB24, redraw->width, redraw->height);
  guint32 *pixels = (guint32 *) cairo_image_surface_get_data (surface);

  if (pixels == NULL)
    return surface;
  memset (pixels, redraw->ground, (gsize) redraw->width * redraw->height * sizeof *pixels);
  for (guint i = 0; i < redraw->n_panes; i++)
    paint_pane (redraw, redraw->panes[i].scene, &redraw->panes[i].placement, pixels);
  cairo_surface_mark_dirty (surface);
  paint_trail (redraw->trail, surface);
  cairo_surface_set_device_scale (surface, scale, scale);
  return surface;
}

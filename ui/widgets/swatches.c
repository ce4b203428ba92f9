#include "widgets/swatches.h"

#include "widgets/color-editor.h"

#define MOST_IN_LINE 16
#define WIDEST 44
#define LINE_HEIGHT 12
#define LEAST_HEIGHT 22
#define MARGIN 2

static int
count_lines (guint count)
{
  /* A whole palette would be too tall in lines of the usual length. */
  const int in_line = count > 4 * MOST_IN_LINE ? 2 * MOST_IN_LINE : MOST_IN_LINE;

  return ((int) count + in_line - 1) / in_line;
}

int
dye_swatches_height (guint count)
{
  return MAX (count_lines (count) * LINE_HEIGHT + 2 * MARGIN, LEAST_HEIGHT);
}

static GdkRectangle
place (guint entry, guint count, int width, int height)
{
  const int lines = count_lines (count);
  const int in_line = ((int) count + lines - 1) / lines;
  const int column = (int) entry % in_line, line = (int) entry / in_line;
  const int across = MIN (width - 3 * MARGIN, in_line * WIDEST), down = height - 2 * MARGIN;
  const int left = column * across / in_line, top = line * down / lines;

  return (GdkRectangle){ MARGIN + left, MARGIN + top, (column + 1) * across / in_line - left,
                         (line + 1) * down / lines - top };
}

static void
draw_dash (cairo_t *cairo, const GdkRectangle *rect)
{
  cairo_set_source_rgb (cairo, 0.95, 0.95, 0.95);
  gdk_cairo_rectangle (cairo,
                       &(GdkRectangle){ rect->x + rect->width / 3, rect->y + rect->height / 2 - 1,
                                        rect->width / 3, 2 });
  cairo_fill (cairo);
}

/* White round black shows on any colour. */
static void
draw_mark (cairo_t *cairo, const GdkRectangle *rect)
{
  cairo_set_source_rgb (cairo, 1, 1, 1);
  cairo_set_line_width (cairo, 2);
  gdk_cairo_rectangle (cairo, rect);
  cairo_stroke (cairo);
  cairo_set_source_rgb (cairo, 0, 0, 0);
  cairo_set_line_width (cairo, 1);
  cairo_rectangle (cairo, rect->x + 1.5, rect->y + 1.5, rect->width - 3, rect->height - 3);
  cairo_stroke (cairo);
}

/* So that a swatch in the list's own colour is still seen. */
static void
draw_border (cairo_t *cairo, guint count, int width, int height)
{
  cairo_set_source_rgba (cairo, 0.5, 0.5, 0.5, 0.5);
  for (guint i = 0; i < count; i++)
    {
      const GdkRectangle rect = place (i, count, width, height);

      cairo_rectangle (cairo, rect.x - 1, rect.y - 1, rect.width + 2, rect.height + 2);
    }
  cairo_fill (cairo);
}

void
dye_swatches_draw (cairo_t *cairo, const DyeRamp *ramp, guint marked, int width, int height)
{
  draw_border (cairo, ramp->length, width, height);
  for (guint i = 0; i < ramp->length; i++)
    {
      const GdkRectangle rect = place (i, ramp->length, width, height);

      if (ramp->entries[i].keep)
        draw_dash (cairo, &rect);
      else
        dye_draw_color (cairo, ramp->entries[i].color, &rect);
    }
  if (marked < ramp->length)
    {
      const GdkRectangle rect = place (marked, ramp->length, width, height);

      draw_mark (cairo, &rect);
    }
}

int
dye_swatches_find (guint count, int x, int y, int width, int height)
{
  for (guint i = 0; i < count; i++)
    {
      const GdkRectangle rect = place (i, count, width, height);

      if (gdk_rectangle_intersect (&rect, &(GdkRectangle){ x, y, 1, 1 }, NULL))
        return (int) i;
    }
  return -1;
}

#include "preview/stroke.h"

/* A thinner trail would be hard to see on art that is not magnified. */
#define THINNEST_TRAIL 3

static void
add_pixel (DyeStroke *stroke, DyePoint pixel)
{
  GArray *pixels = stroke->pixels;

  if (dye_placement_find (&stroke->placement, &pixel.x, &pixel.y)
      && (pixels->len == 0
          || memcmp (&pixel, &g_array_index (pixels, DyePoint, pixels->len - 1), sizeof pixel)
                 != 0))
    g_array_append_val (pixels, pixel);
}

DyeStroke *
dye_stroke_new (const DyePlacement *placement, DyePoint pointer)
{
  DyeStroke *stroke = g_new (DyeStroke, 1);

  *stroke = (DyeStroke){ g_array_new (FALSE, FALSE, sizeof (DyePoint)),
                         g_array_new (FALSE, FALSE, sizeof (DyeRect)), *placement, pointer };
  add_pixel (stroke, pointer);
  return stroke;
}

void
dye_stroke_free (DyeStroke *stroke)
{
  g_array_unref (stroke->pixels);
  g_array_unref (stroke->trail);
  g_free (stroke);
}

static DyeRect
square_of (const DyePlacement *placement, DyePoint pixel)
{
  const DyeZoom zoom = placement->zoom;
  const int side = MAX (zoom.magnify, THINNEST_TRAIL), overhang = (side - zoom.magnify) / 2;

  return (DyeRect){
    placement->screen.x + (pixel.x - placement->area.x) / zoom.shrink * zoom.magnify - overhang,
    placement->screen.y + (pixel.y - placement->area.y) / zoom.shrink * zoom.magnify - overhang,
    side,
    side,
  };
}

void
dye_stroke_extend (DyeStroke *stroke, DyePoint pointer)
{
  const DyePoint from = stroke->pointer;
  const int across = pointer.x - from.x, down = pointer.y - from.y;
  const int steps = MAX (ABS (across), ABS (down));

  for (int i = 1; i <= steps; i++)
    add_pixel (stroke, (DyePoint){ from.x + across * i / steps, from.y + down * i / steps });
  stroke->pointer = pointer;
  for (guint i = stroke->trail->len; i < stroke->pixels->len; i++)
    {
      const DyeRect square =
          square_of (&stroke->placement, g_array_index (stroke->pixels, DyePoint, i));

      g_array_append_val (stroke->trail, square);
    }
}

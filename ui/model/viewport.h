/* Where a scene's pixels fall on the screen. Screen lengths are in device pixels, so that each
 * pixel of the art is a crisp square on any display. */
#pragma once

#include "image/pixels.h"

/* One of the two is 1. */
typedef struct
{
  int magnify; /* screen pixels to a pixel of the scene */
  int shrink;  /* pixels of the scene to a screen pixel */
} DyeZoom;

/* A rectangle of a scene, as laid out in one pane. */
typedef struct
{
  DyeRect area;   /* of the scene */
  DyeRect screen; /* where all of that falls */
  DyeRect shown;  /* what the pane lets one see of it; may be empty */
  DyeZoom zoom;
} DyePlacement;

/* The greatest zoom at which all of @area fits a pane. */
DyeZoom dye_zoom_fit (const DyeRect *area, int width, int height);

/* The next zoom in, for a positive @direction, or out. */
DyeZoom dye_zoom_step (DyeZoom zoom, int direction);

static inline double
dye_zoom_factor (DyeZoom zoom)
{
  return (double) zoom.magnify / zoom.shrink;
}

/* Centres @area in @pane, moved by a distance in pixels of the scene. */
DyePlacement dye_place (const DyeRect *area, const DyeRect *pane, DyeZoom zoom, double pan_x,
                        double pan_y);

/* Turns a point of the screen into the pixel of the scene that shows there, if any does. */
gboolean dye_placement_find (const DyePlacement *placement, int *x, int *y);

/* A shape: how thick each pixel of one frame is, and the faces that enclose those columns. */
#pragma once

#include "image/pixels.h"

#define DYE_MAX_DEPTH 4096

typedef enum
{
  DYE_SIDE_FRONT,
  DYE_SIDE_BACK,
  DYE_SIDE_LEFT,
  DYE_SIDE_RIGHT,
  DYE_SIDE_TOP,
  DYE_SIDE_BOTTOM,
  DYE_N_SIDES,
} DyeSide;

/* One side of a box. */
typedef struct
{
  guint16 x, y, width, height; /* the frame's pixels that it belongs to */
  gint16 back, front;          /* in half units, since a column of odd thickness is centred */
  guint8 side;
} DyeFace;

/* What makes a pixel a column. */
typedef struct
{
  int threshold; /* the alpha that it must exceed */
  int depth;
  const DyeImage *heightmap; /* the size of the picture or of one frame; may be NULL */
} DyeRelief;

typedef struct
{
  int width, height;
  guint16 *columns; /* read with dye_shape_row */
  int thickest;
  guint hash;
  GArray *faces; /* of DyeFace; empty until dye_shape_enclose */
  guint index;   /* among its model's shapes */
} DyeShape;

/* The shape of @frame in @picture, or NULL when no pixel of it is solid. */
DyeShape *dye_shape_new (const DyeImage *picture, const DyeRect *frame, const DyeRelief *relief);
void dye_shape_free (DyeShape *shape);

/* For a GHashTable of shapes of one size. */
guint dye_shape_hash (const void *shape);
gboolean dye_shape_equal (const void *a, const void *b);

/* Finds the faces. Stops short once there are more than @most. */
void dye_shape_enclose (DyeShape *shape, gsize most);

/* The thickness of each pixel in row @y. A border of zeros, one pixel wide, may be read too. */
static inline guint16 *
dye_shape_row (const DyeShape *shape, int y)
{
  return shape->columns + (gsize) (y + 1) * (gsize) (shape->width + 2) + 1;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DyeShape, dye_shape_free)

/* Side textures. An artist paints a block of 4 x 4 texels for each pixel: the front and back in the
 * middle, and each other side on its own edge.
 *
 * A face that spans many pixels cannot skip texels, so a mesh wears the same texels sorted into one
 * panel for each side:
 *
 *   +-------+---+---+
 *   | front | l | r |
 *   |       |   |   |
 *   +-------+---+---+
 *   |  top  | bottom|
 *   +-------+-------+
 */
#pragma once

#include "mesh/shape.h"
#include "recolor/look.h"

#define DYE_BLOCK 4
#define DYE_PANELS_ACROSS 4
#define DYE_PANELS_DOWN 3

typedef struct
{
  DyeRect place;        /* in the mesh's texture, in multiples of the picture's size */
  int block_x, block_y; /* the first of its place.width x place.height texels in each block */
} DyePanel;

extern const DyePanel dye_panels[DYE_N_SIDES];

/* A way to generate a side texture. */
typedef struct
{
  const char *name;
  int top, bottom, left_and_right; /* how far towards white, or if negative black, of 255 */
} DyeSideShading;

#define DYE_N_SHADINGS 4

extern const DyeSideShading dye_shadings[DYE_N_SHADINGS];

DyeColor dye_shade (DyeColor color, int amount);

/* The pixel of @picture whose block holds the texel at (x, y). */
static inline DyeColor
dye_pixel_under (const DyeImage *picture, int x, int y)
{
  return dye_image_row (picture, y / DYE_BLOCK)[x / DYE_BLOCK];
}

DyeImage *dye_sides_generate (const DyeImage *picture, const DyeSideShading *shading,
                              GError **error);

/* Whether @sides is just as it was generated, from any picture, and so holds nobody's work. */
gboolean dye_sides_are_unpainted (const DyeImage *sides);

/* @sides was painted for @drawn; this is the same for @recolored, which @look made of it. A
 * generated shade of a pixel stays that shade of it, and other paint changes as the pixel's part
 * would change it. Paint is dropped where the variant shows another layer. */
DyeImage *dye_sides_recolor (const DyeImage *sides, const DyeImage *drawn,
                             const DyeImage *recolored, const DyeLook *look, GError **error);

/* The panels. @picture shows through where @sides is transparent. */
DyeImage *dye_sides_sort (const DyeImage *sides, const DyeImage *picture, GError **error);

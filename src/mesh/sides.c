#include "mesh/sides.h"

const DyePanel dye_panels[DYE_N_SIDES] = {
  [DYE_SIDE_FRONT] = { { 0, 0, 2, 2 }, 1, 1 }, [DYE_SIDE_BACK] = { { 0, 0, 2, 2 }, 1, 1 },
  [DYE_SIDE_LEFT] = { { 2, 0, 1, 2 }, 0, 1 },  [DYE_SIDE_RIGHT] = { { 3, 0, 1, 2 }, 3, 1 },
  [DYE_SIDE_TOP] = { { 0, 2, 2, 1 }, 1, 0 },   [DYE_SIDE_BOTTOM] = { { 2, 2, 2, 1 }, 1, 3 },
};

const DyeSideShading dye_shadings[DYE_N_SHADINGS] = {
  { "lit", .top = 64, .bottom = -102 },
  { "lit-tops", .top = 64 },
  { "dark-bottoms", .bottom = -102 },
  { "outline", .top = -255, .bottom = -255, .left_and_right = -255 },
};

static guint8
shade_channel (guint8 value, int amount)
{
  return amount < 0 ? value - dye_byte_multiply (value, -amount)
                    : value + dye_byte_multiply (255 - value, amount);
}

DyeColor
dye_shade (DyeColor color, int amount)
{
  return (DyeColor){ shade_channel (color.r, amount), shade_channel (color.g, amount),
                     shade_channel (color.b, amount), color.a };
}

/* The texel at (x, y) of a generated texture, in the block of @pixel. */
static DyeColor
generate_texel (DyeColor pixel, const DyeSideShading *shading, int x, int y)
{
  if (pixel.a == 0)
    return (DyeColor){ 0 };
  if (y % DYE_BLOCK == 0)
    return dye_shade (pixel, shading->top);
  if (y % DYE_BLOCK == DYE_BLOCK - 1)
    return dye_shade (pixel, shading->bottom);
  if (x % DYE_BLOCK == 0 || x % DYE_BLOCK == DYE_BLOCK - 1)
    return dye_shade (pixel, shading->left_and_right);
  return pixel;
}

DyeImage *
dye_sides_generate (const DyeImage *picture, const DyeSideShading *shading, GError **error)
{
  DyeImage *sides = dye_image_new (picture->width * DYE_BLOCK, picture->height * DYE_BLOCK, error);

  for (int y = 0; sides != NULL && y < sides->height; y++)
    for (int x = 0; x < sides->width; x++)
      dye_image_row (sides, y)[x] = generate_texel (dye_pixel_under (picture, x, y), shading, x, y);
  return sides;
}

static gboolean
follows_shading (const DyeImage *sides, const DyeSideShading *shading)
{
  for (int y = 0; y < sides->height; y++)
    for (int x = 0; x < sides->width; x++)
      {
        const DyeColor middle = dye_image_row (sides, y - y % DYE_BLOCK + 1)[x - x % DYE_BLOCK + 1];

        if (!dye_color_equal (dye_image_row (sides, y)[x], generate_texel (middle, shading, x, y)))
          return FALSE;
      }
  return TRUE;
}

gboolean
dye_sides_are_unpainted (const DyeImage *sides)
{
  if (sides->width % DYE_BLOCK != 0 || sides->height % DYE_BLOCK != 0)
    return FALSE;
  for (const DyeSideShading *shading = dye_shadings; shading < dye_shadings + DYE_N_SHADINGS;
       shading++)
    if (follows_shading (sides, shading))
      return TRUE;
  return FALSE;
}

/* A texel as solid as its pixel hides it, so that a faint pixel's sides can be painted too. */
static inline DyeColor
cover (DyeColor pixel, DyeColor texel)
{
  DyeColor color = dye_color_opaque (texel.a >= pixel.a ? texel : pixel);

  if (texel.a < pixel.a)
    {
      texel.a = texel.a * 255 / pixel.a;
      dye_pixels_over (&color, &texel, DYE_FORMAT_BYTES, 1);
    }
  color.a = pixel.a;
  return color;
}

static void
fill_panel (DyeImage *texture, const DyePanel *panel, const DyeImage *sides,
            const DyeImage *picture)
{
  const DyeRect *place = &panel->place;

  for (int y = 0; y < picture->height * place->height; y++)
    {
      const int from_y = y / place->height * DYE_BLOCK + panel->block_y + y % place->height;
      const DyeColor *pixels = dye_image_row (picture, y / place->height);
      const DyeColor *from = dye_image_row (sides, from_y) + panel->block_x;
      DyeColor *to =
          dye_image_row (texture, place->y * picture->height + y) + place->x * picture->width;

      for (int x = 0; x < picture->width; x++, from += DYE_BLOCK, to += place->width)
        if (pixels[x].a > 0)
          for (int i = 0; i < place->width; i++)
            to[i] = cover (pixels[x], from[i]);
    }
}

DyeImage *
dye_sides_sort (const DyeImage *sides, const DyeImage *picture, GError **error)
{
  DyeImage *texture =
      dye_image_new (picture->width * DYE_PANELS_ACROSS, picture->height * DYE_PANELS_DOWN, error);

  for (DyeSide side = 0; texture != NULL && side < DYE_N_SIDES; side++)
    if (side != DYE_SIDE_BACK)
      fill_panel (texture, &dye_panels[side], sides, picture);
  return texture;
}

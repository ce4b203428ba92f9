/* Oklab, Björn Ottosson's colour space, in which equal steps look equal and a change of hue keeps
 * lightness. Alpha plays no part in it. */
#pragma once

#include "image/color.h"

#include <math.h>

typedef struct
{
  float lightness; /* from 0 for black to 1 for white */
  float a, b;      /* the tint: towards red and towards yellow, each within about 0.3 of 0 */
} DyeOklab;

DyeOklab dye_oklab_from_color (DyeColor color);

/* Gives an opaque colour, and clips each channel of one that sRGB does not have. */
DyeColor dye_oklab_to_color (DyeOklab color);

/* How colourful @color is: 0 for grey. */
static inline float
dye_oklab_chroma (DyeOklab color)
{
  return sqrtf (color.a * color.a + color.b * color.b);
}

static inline float
dye_oklab_squared_distance (DyeOklab first, DyeOklab second)
{
  const float lightness = first.lightness - second.lightness;
  const float a = first.a - second.a;
  const float b = first.b - second.b;

  return lightness * lightness + a * a + b * b;
}

/* Black and white are 1 apart, and about 0.02 can just be seen. */
static inline float
dye_oklab_distance (DyeOklab first, DyeOklab second)
{
  return sqrtf (dye_oklab_squared_distance (first, second));
}

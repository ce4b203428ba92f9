/* The steps between sRGB and Oklab, for loops over many pixels. They are inline and have no
 * branches, so that the compiler can work on several pixels at once. */
#pragma once

#include "image/oklab.h"

/* Red, green and blue in proportion to light. */
typedef struct
{
  float r, g, b;
} DyeLinear;

G_ALWAYS_INLINE static inline float
dye_cube (float value)
{
  return value * value * value;
}

/* The C libraries' own cube roots differ in their last bit, and are several times slower. */
G_ALWAYS_INLINE static inline float
dye_cube_root (float value)
{
  const float cube = value > 1e-18F ? value : 1e-18F;
  guint32 bits;
  float root;

  /* A third of the exponent is right to 4%, and each of Halley's steps cubes the error. */
  memcpy (&bits, &cube, sizeof bits);
  bits = bits / 3 + 0x2a5119f2U;
  memcpy (&root, &bits, sizeof root);
  root *= (dye_cube (root) + 2 * cube) / (2 * dye_cube (root) + cube);
  return root * ((dye_cube (root) + 2 * cube) / (2 * dye_cube (root) + cube));
}

/* From a channel in proportion to light to its gamma-encoded value, clipped to 0 and 1. */
G_ALWAYS_INLINE static inline float
dye_encode_srgb (float linear)
{
  const float raised = linear > 0 ? linear : 0;
  const float clipped = raised < 1 ? raised : 1;
  const float root = dye_cube_root (clipped);

  /* The power 1 / 2.4 is a third and a twelfth. */
  const float curved = 1.055F * root * sqrtf (sqrtf (root)) - 0.055F;
  return clipped > 0.0031308F ? curved : 12.92F * clipped;
}

/* The reverse, and a table of it for the 256 bytes. */
float dye_decode_srgb (float unit);
const float *dye_decoded_bytes (void);

G_ALWAYS_INLINE static inline DyeOklab
dye_oklab_from_linear (DyeLinear color)
{
  const float l =
      dye_cube_root (0.4122214708F * color.r + 0.5363325363F * color.g + 0.0514459929F * color.b);
  const float m =
      dye_cube_root (0.2119034982F * color.r + 0.6806995451F * color.g + 0.1073969566F * color.b);
  const float s =
      dye_cube_root (0.0883024619F * color.r + 0.2817188376F * color.g + 0.6299787005F * color.b);

  return (DyeOklab){ 0.2104542553F * l + 0.7936177850F * m - 0.0040720468F * s,
                     1.9779984951F * l - 2.4285922050F * m + 0.4505937099F * s,
                     0.0259040371F * l + 0.7827717662F * m - 0.8086757660F * s };
}

G_ALWAYS_INLINE static inline DyeLinear
dye_oklab_to_linear (DyeOklab color)
{
  const float l = dye_cube (color.lightness + 0.3963377774F * color.a + 0.2158037573F * color.b);
  const float m = dye_cube (color.lightness - 0.1055613458F * color.a - 0.0638541728F * color.b);
  const float s = dye_cube (color.lightness - 0.0894841775F * color.a - 1.2914855480F * color.b);

  return (DyeLinear){ 4.0767416621F * l - 3.3077115913F * m + 0.2309699292F * s,
                      -1.2684380046F * l + 2.6097574011F * m - 0.3413193965F * s,
                      -0.0041960863F * l - 0.7034186147F * m + 1.7076147010F * s };
}

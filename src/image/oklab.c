#include "image/oklab.h"

/* How far past 0 or 1 a linear channel may lie and still count as inside sRGB. */
#define GAMUT_SLACK 0.0005F

/* Each of these halves the doubt about how much chroma fits. */
#define GAMUT_ROUNDS 12

/* Red, green and blue in proportion to light. */
typedef struct
{
  float r, g, b;
} Linear;

/* The C libraries' own cube roots differ in their last bit, and are several times slower. */
static inline float
cube_root (float value)
{
  const float cube = value > 1e-18F ? value : 1e-18F;
  guint32 bits;
  float root;

  /* A third of the exponent is right to 4%, and each of Halley's steps cubes the error. */
  memcpy (&bits, &cube, sizeof bits);
  bits = bits / 3 + 0x2a5119f2U;
  memcpy (&root, &bits, sizeof root);
  for (int step = 0; step < 2; step++)
    {
      const float guess = root * root * root;

      root *= (guess + 2 * cube) / (2 * guess + cube);
    }
  return root;
}

static float
decode (float unit)
{
  return unit > 0.04045F ? (float) pow ((unit + 0.055) / 1.055, 2.4) : fmaxf (unit, 0) / 12.92F;
}

static inline float
encode (float linear)
{
  if (!(linear > 0.0031308F))
    return linear > 0 ? 12.92F * linear : 0;

  /* The power 1 / 2.4 is a third and a twelfth. */
  const float root = cube_root (linear);
  return linear < 1 ? 1.055F * root * sqrtf (sqrtf (root)) - 0.055F : 1;
}

static const float *
decoded_bytes (void)
{
  static float table[256];
  static gsize filled;

  if (g_once_init_enter (&filled))
    {
      for (int byte = 0; byte < 256; byte++)
        table[byte] = decode ((float) byte / 255);
      g_once_init_leave (&filled, 1);
    }
  return table;
}

static inline DyeOklab
from_linear (Linear color)
{
  const float l =
      cube_root (0.4122214708F * color.r + 0.5363325363F * color.g + 0.0514459929F * color.b);
  const float m =
      cube_root (0.2119034982F * color.r + 0.6806995451F * color.g + 0.1073969566F * color.b);
  const float s =
      cube_root (0.0883024619F * color.r + 0.2817188376F * color.g + 0.6299787005F * color.b);

  return (DyeOklab){ 0.2104542553F * l + 0.7936177850F * m - 0.0040720468F * s,
                     1.9779984951F * l - 2.4285922050F * m + 0.4505937099F * s,
                     0.0259040371F * l + 0.7827717662F * m - 0.8086757660F * s };
}

static inline float
cubed (float value)
{
  return value * value * value;
}

static inline Linear
to_linear (DyeOklab color)
{
  const float l = cubed (color.lightness + 0.3963377774F * color.a + 0.2158037573F * color.b);
  const float m = cubed (color.lightness - 0.1055613458F * color.a - 0.0638541728F * color.b);
  const float s = cubed (color.lightness - 0.0894841775F * color.a - 1.2914855480F * color.b);

  return (Linear){ 4.0767416621F * l - 3.3077115913F * m + 0.2309699292F * s,
                   -1.2684380046F * l + 2.6097574011F * m - 0.3413193965F * s,
                   -0.0041960863F * l - 0.7034186147F * m + 1.7076147010F * s };
}

DyeOklab
dye_oklab_from_color (DyeColor color)
{
  const float *decoded = decoded_bytes ();

  return from_linear ((Linear){ decoded[color.r], decoded[color.g], decoded[color.b] });
}

DyeOklab
dye_oklab_from_deep (DyeDeepColor color)
{
  return from_linear ((Linear){ decode (color.r), decode (color.g), decode (color.b) });
}

DyeDeepColor
dye_oklab_to_deep (DyeOklab color)
{
  const Linear linear = to_linear (color);

  return (DyeDeepColor){ encode (linear.r), encode (linear.g), encode (linear.b), 1 };
}

DyeColor
dye_oklab_to_color (DyeOklab color)
{
  return dye_color_from_deep (dye_oklab_to_deep (color));
}

static gboolean
is_in_gamut (DyeOklab color)
{
  const Linear linear = to_linear (color);

  return fminf (linear.r, fminf (linear.g, linear.b)) > -GAMUT_SLACK
         && fmaxf (linear.r, fmaxf (linear.g, linear.b)) < 1 + GAMUT_SLACK;
}

DyeOklab
dye_oklab_fit_gamut (DyeOklab color)
{
  DyeOklab fitting = { CLAMP (color.lightness, 0, 1), 0, 0 };

  if (is_in_gamut (color))
    return color;
  for (int round = 1; round <= GAMUT_ROUNDS; round++)
    {
      const float share = 1.0F / (float) (1 << round);
      const DyeOklab further = { fitting.lightness, fitting.a + color.a * share,
                                 fitting.b + color.b * share };

      if (is_in_gamut (further))
        fitting = further;
    }
  return fitting;
}

#include "image/oklab-steps.h"

/* How far past 0 or 1 a linear channel may lie and still count as inside sRGB. */
#define GAMUT_SLACK 0.0005F

/* Each of these halves the doubt about how much chroma fits. */
#define GAMUT_ROUNDS 12

float
dye_decode_srgb (float unit)
{
  return unit > 0.04045F ? (float) pow ((unit + 0.055) / 1.055, 2.4) : fmaxf (unit, 0) / 12.92F;
}

const float *
dye_decoded_bytes (void)
{
  static float table[256];
  static gsize filled;

  if (g_once_init_enter (&filled))
    {
      for (int byte = 0; byte < 256; byte++)
        table[byte] = dye_decode_srgb ((float) byte / 255);
      g_once_init_leave (&filled, 1);
    }
  return table;
}

DyeOklab
dye_oklab_from_color (DyeColor color)
{
  const float *decoded = dye_decoded_bytes ();

  return dye_oklab_from_linear (
      (DyeLinear){ decoded[color.r], decoded[color.g], decoded[color.b] });
}

DyeOklab
dye_oklab_from_deep (DyeDeepColor color)
{
  return dye_oklab_from_linear ((DyeLinear){ dye_decode_srgb (color.r), dye_decode_srgb (color.g),
                                             dye_decode_srgb (color.b) });
}

DyeDeepColor
dye_oklab_to_deep (DyeOklab color)
{
  const DyeLinear linear = dye_oklab_to_linear (color);

  return (DyeDeepColor){ dye_encode_srgb (linear.r), dye_encode_srgb (linear.g),
                         dye_encode_srgb (linear.b), 1 };
}

DyeColor
dye_oklab_to_color (DyeOklab color)
{
  return dye_color_from_deep (dye_oklab_to_deep (color));
}

static gboolean
is_in_gamut (DyeOklab color)
{
  const DyeLinear linear = dye_oklab_to_linear (color);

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

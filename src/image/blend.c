/* The formulas are those of the W3C's "Compositing and Blending". What is Aseprite's own is where
 * it rounds, and how it fades a mode out over a translucent backdrop. */
#include "image/blend.h"

#include <math.h>
#include <stdlib.h>

typedef struct
{
  double channel[3];
} Rgb;

/* @a times @b / 255, where @a may be negative: halves then round up, not away from zero. */
static int
scale (int a, int b)
{
  const int product = a * b + 128;

  return (product + (product >> 8)) >> 8;
}

/* @a divided by @b, as a byte that stops at 255. */
static int
divide (int a, int b)
{
  return a == 0 ? 0 : a >= b ? 255 : (a * 255 + b / 2) / b;
}

static int
screen (int below, int above)
{
  return below + above - scale (below, above);
}

static int
hard_light (int below, int above)
{
  return above < 128 ? scale (below, 2 * above) : screen (below, 2 * above - 255);
}

static int
soft_light (double below, double above)
{
  const double lit = below <= 0.25 ? ((16 * below - 12) * below + 4) * below : sqrt (below);
  const double result = above <= 0.5 ? below - (1 - 2 * above) * below * (1 - below)
                                     : below + (2 * above - 1) * (lit - below);

  return (int) floor (result * 255 + 0.5);
}

static guint8
blend_channel (DyeBlend blend, int below, int above)
{
  switch (blend)
    {
    case DYE_BLEND_MULTIPLY:
      return scale (below, above);
    case DYE_BLEND_SCREEN:
      return screen (below, above);
    case DYE_BLEND_OVERLAY:
      return hard_light (above, below); // NOLINT(readability-suspicious-call-argument)
    case DYE_BLEND_DARKEN:
      return MIN (below, above);
    case DYE_BLEND_LIGHTEN:
      return MAX (below, above);
    case DYE_BLEND_COLOR_DODGE:
      return divide (below, 255 - above);
    case DYE_BLEND_COLOR_BURN:
      return 255 - divide (255 - below, above);
    case DYE_BLEND_HARD_LIGHT:
      return hard_light (below, above);
    case DYE_BLEND_SOFT_LIGHT:
      return soft_light (below / 255.0, above / 255.0);
    case DYE_BLEND_DIFFERENCE:
      return abs (below - above);
    case DYE_BLEND_EXCLUSION:
      return below + above - 2 * scale (below, above);
    case DYE_BLEND_ADDITION:
      return MIN (below + above, 255);
    case DYE_BLEND_SUBTRACT:
      return MAX (below - above, 0);
    case DYE_BLEND_DIVIDE:
      return divide (below, above);
    default:
      return above;
    }
}

static Rgb
rgb_of (DyeColor color)
{
  return (Rgb){ { color.r / 255.0, color.g / 255.0, color.b / 255.0 } };
}

static double
lowest (Rgb rgb)
{
  return fmin (rgb.channel[0], fmin (rgb.channel[1], rgb.channel[2]));
}

static double
highest (Rgb rgb)
{
  return fmax (rgb.channel[0], fmax (rgb.channel[1], rgb.channel[2]));
}

static double
luminosity (Rgb rgb)
{
  return 0.3 * rgb.channel[0] + 0.59 * rgb.channel[1] + 0.11 * rgb.channel[2];
}

/* Gives @rgb the luminosity of @model, and greys it as far as it needs to stay in range. */
static DyeColor
with_luminosity (Rgb rgb, Rgb model)
{
  const double shift = luminosity (model) - luminosity (rgb);
  guint8 bytes[3];

  for (int i = 0; i < 3; i++)
    rgb.channel[i] += shift;

  const double grey = luminosity (rgb);
  const double low = lowest (rgb);
  const double high = highest (rgb);
  for (int i = 0; i < 3; i++)
    {
      double value = rgb.channel[i];

      if (low < 0 && low < grey)
        value = grey + (value - grey) * grey / (grey - low);
      if (high > 1 && high > grey)
        value = grey + (value - grey) * (1 - grey) / (high - grey);
      bytes[i] = (guint8) CLAMP (255 * value, 0, 255);
    }
  return (DyeColor){ bytes[0], bytes[1], bytes[2] };
}

static Rgb
with_saturation (Rgb rgb, Rgb model, gboolean is_old)
{
  const double saturation = highest (model) - lowest (model);
  const double range = highest (rgb) - lowest (rgb);
  Rgb result;

  for (int i = 0; i < 3; i++)
    result.channel[i] = range > 0 ? (rgb.channel[i] - lowest (rgb)) * saturation / range : 0;

  /* The old code lost track of one of two channels that tie for the lowest, and left it alone. */
  if (is_old && rgb.channel[0] == rgb.channel[1] && rgb.channel[1] <= rgb.channel[2])
    result.channel[0] = rgb.channel[0];
  else if (is_old && rgb.channel[1] == rgb.channel[2] && rgb.channel[1] < rgb.channel[0])
    result.channel[1] = rgb.channel[1];
  return result;
}

/* The colour that an opaque @top gives over an opaque @bottom. Its alpha means nothing. */
static DyeColor
blend_color (DyeBlend blend, DyeColor bottom, DyeColor top)
{
  const gboolean is_old = blend == DYE_BLEND_OLD_HUE || blend == DYE_BLEND_OLD_SATURATION;
  const Rgb below = rgb_of (bottom);
  const Rgb above = rgb_of (top);

  switch (blend)
    {
    case DYE_BLEND_HUE:
    case DYE_BLEND_OLD_HUE:
      return with_luminosity (with_saturation (above, below, is_old), below);
    case DYE_BLEND_SATURATION:
    case DYE_BLEND_OLD_SATURATION:
      return with_luminosity (with_saturation (below, above, is_old), below);
    case DYE_BLEND_COLOR:
      return with_luminosity (above, below);
    case DYE_BLEND_LUMINOSITY:
      return with_luminosity (below, above);
    default:
      return (DyeColor){ blend_channel (blend, bottom.r, top.r),
                         blend_channel (blend, bottom.g, top.g),
                         blend_channel (blend, bottom.b, top.b) };
    }
}

/* The colour of @top at @alpha, which is not 0, over @bottom. */
static DyeColor
over (DyeColor bottom, DyeColor top, int alpha)
{
  const int total = screen (bottom.a, alpha);

  return (DyeColor){ bottom.r + (top.r - bottom.r) * alpha / total,
                     bottom.g + (top.g - bottom.g) * alpha / total,
                     bottom.b + (top.b - bottom.b) * alpha / total, total };
}

/* Goes @amount / 255 of the way between two colours that have one alpha. */
static DyeColor
towards (DyeColor from, DyeColor to, int amount)
{
  return (DyeColor){ from.r + scale (to.r - from.r, amount), from.g + scale (to.g - from.g, amount),
                     from.b + scale (to.b - from.b, amount), from.a };
}

void
dye_blend_pixels (DyeBlend blend, DyeColor *bottom, const DyeColor *top, guint8 opacity,
                  gsize count)
{
  for (gsize i = 0; i < count; i++)
    {
      const int alpha = scale (top[i].a, opacity);
      const DyeColor below = bottom[i];

      if (alpha == 0)
        continue;
      if (below.a == 0 || (alpha == 255 && blend == DYE_BLEND_ASEPRITE_NORMAL))
        bottom[i] = (DyeColor){ top[i].r, top[i].g, top[i].b, alpha };
      else if (blend == DYE_BLEND_ASEPRITE_NORMAL)
        bottom[i] = over (below, top[i], alpha);
      else
        {
          /* The thinner the backdrop is, the more the layer looks as it would in Normal mode. */
          const DyeColor blended = over (below, blend_color (blend, below, top[i]), alpha);
          const DyeColor faded = towards (over (below, top[i], alpha), blended, below.a);

          bottom[i] = towards (faded, blended, scale (below.a, alpha));
        }
    }
}

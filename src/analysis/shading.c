/* The sums are done in Oklab, where equal steps look equal and a change of hue keeps lightness. */
#include "analysis/shading.h"

#include <complex.h>
#include <math.h>

/* Below this chroma a colour is grey, and its hue means nothing. */
#define GREY 0.02

/* A dull ramp that is made vivid must not turn its one bright accent to neon. */
#define MOST_GAIN 1.5

/* Neighbours in a family differ by at most this much of tint, or if they have a hue, of that. */
#define KIN_TINT 0.022
#define KIN_HUE (G_PI / 5)
#define KIN_CHROMA 0.03

#define SMALLEST_FAMILY 3

typedef struct
{
  double lightness;
  double complex tint; /* Oklab's a and b: its length is the chroma, its angle the hue */
} Shade;

static double
to_linear (guint8 byte)
{
  const double unit = byte / 255.0;

  return unit <= 0.04045 ? unit / 12.92 : pow ((unit + 0.055) / 1.055, 2.4);
}

static guint8
to_byte (double linear)
{
  return dye_byte_from_unit (
      (float) (linear <= 0.0031308 ? 12.92 * linear : 1.055 * pow (linear, 1 / 2.4) - 0.055));
}

static Shade
to_shade (DyeColor color)
{
  const double r = to_linear (color.r), g = to_linear (color.g), b = to_linear (color.b);
  const double l = cbrt (0.4122214708 * r + 0.5363325363 * g + 0.0514459929 * b);
  const double m = cbrt (0.2119034982 * r + 0.6806995451 * g + 0.1073969566 * b);
  const double s = cbrt (0.0883024619 * r + 0.2817188376 * g + 0.6299787005 * b);

  return (Shade){ 0.2104542553 * l + 0.7936177850 * m - 0.0040720468 * s,
                  (1.9779984951 * l - 2.4285922050 * m + 0.4505937099 * s)
                      + (0.0259040371 * l + 0.7827717662 * m - 0.8086757660 * s) * I };
}

/* Returns whether sRGB has the shade. */
static gboolean
to_color (Shade shade, DyeColor *color)
{
  const double a = creal (shade.tint), b = cimag (shade.tint);
  const double l = pow (shade.lightness + 0.3963377774 * a + 0.2158037573 * b, 3);
  const double m = pow (shade.lightness - 0.1055613458 * a - 0.0638541728 * b, 3);
  const double s = pow (shade.lightness - 0.0894841775 * a - 1.2914855480 * b, 3);
  const double red = 4.0767416621 * l - 3.3077115913 * m + 0.2309699292 * s;
  const double green = -1.2684380046 * l + 2.6097574011 * m - 0.3413193965 * s;
  const double blue = -0.0041960863 * l - 0.7034186147 * m + 1.7076147010 * s;

  *color = (DyeColor){ to_byte (red), to_byte (green), to_byte (blue), 255 };
  return fmin (red, fmin (green, blue)) > -0.001 && fmax (red, fmax (green, blue)) < 1.001;
}

/* Black and white stay, and what lies between them and @from is stretched evenly. */
static double
move_lightness (double lightness, double from, double to)
{
  if (lightness < from)
    return lightness * to / from;
  return lightness > from ? to + (lightness - from) * (1 - to) / (1 - from) : to;
}

/* How much tint a lightness has room for: none at black and white. */
static double
room (double lightness)
{
  return sqrt (fmax (lightness * (1 - lightness), 1e-6));
}

DyeColor
dye_color_follow (DyeColor color, DyeColor from, DyeColor to)
{
  if (dye_color_equal (color, from))
    return to;

  const Shade old = to_shade (from), wanted = to_shade (to), own = to_shade (color);
  const double complex ratio = cabs (old.tint) > GREY ? wanted.tint / old.tint : 1;
  const double complex turn = ratio / fmax (cabs (ratio) / MOST_GAIN, 1);
  Shade shade = { move_lightness (own.lightness, old.lightness, wanted.lightness) };
  DyeColor result;

  /* What turning the hue cannot reach, as from grey, is laid over all shades. */
  shade.tint = own.tint * turn
               + (wanted.tint - old.tint * turn)
                     * fmin (room (shade.lightness) / room (wanted.lightness), 1);
  while (!to_color (shade, &result) && cabs (shade.tint) > 0.001)
    shade.tint *= 0.97;
  result.a = MIN ((color.a * to.a + from.a / 2) / MAX (from.a, 1), 255);
  return result;
}

static gboolean
are_kin (Shade a, Shade b)
{
  return cabs (a.tint - b.tint) < KIN_TINT
         || (fmin (cabs (a.tint), cabs (b.tint)) > KIN_CHROMA
             && fabs (carg (a.tint / b.tint)) < KIN_HUE);
}

guint *
dye_ramp_find_families (const DyeRamp *ramp)
{
  g_autofree Shade *shades = g_new (Shade, ramp->length);
  guint *families = g_new (guint, ramp->length);

  for (guint i = 0; i < ramp->length; i++)
    {
      shades[i] = to_shade (ramp->entries[i].color);
      families[i] = i;
      for (guint j = 0; j < i; j++)
        if (families[i] != families[j] && are_kin (shades[i], shades[j]))
          {
            const guint elder = MIN (families[i], families[j]);
            const guint younger = MAX (families[i], families[j]);

            for (guint k = 0; k <= i; k++)
              families[k] = families[k] == younger ? elder : families[k];
          }
    }
  return families;
}

void
dye_ramp_shade (DyeRamp *ramp, const DyeRamp *base, guint anchor, DyeColor color, DyeReach reach)
{
  g_autofree guint *families = dye_ramp_find_families (base);

  for (guint i = 0; i < base->length; i++)
    if (i == anchor || reach == DYE_REACH_RAMP
        || (reach == DYE_REACH_FAMILY && families[i] == families[anchor]))
      ramp->entries[i] = (DyeEntry){ dye_color_follow (base->entries[i].color,
                                                       base->entries[anchor].color, color) };
}

double
dye_color_lightness (DyeColor color)
{
  return to_shade (color).lightness;
}

/* Tint counts for more than lightness, so that a shade is nearest to one of its own material. */
static double
distance (DyeColor a, DyeColor b)
{
  const Shade first = to_shade (a), second = to_shade (b);

  return hypot (first.lightness - second.lightness, 4 * cabs (first.tint - second.tint));
}

guint
dye_ramp_find_nearest (const DyeRamp *ramp, DyeColor color)
{
  guint nearest = 0;

  for (guint i = 1; i < ramp->length; i++)
    if (distance (ramp->entries[i].color, color) < distance (ramp->entries[nearest].color, color))
      nearest = i;
  return nearest;
}

static guint
find_main_family (const guint *families, guint length)
{
  g_autofree guint *sizes = g_new0 (guint, length);

  for (guint i = 0; i < length; i++)
    sizes[families[i]]++;
  for (guint i = 0; i < length; i++)
    if (sizes[i] >= SMALLEST_FAMILY)
      return i;
  return 0;
}

guint
dye_ramp_find_anchor (const DyeRamp *ramp, double lightness)
{
  g_autofree guint *families = dye_ramp_find_families (ramp);
  guint anchor = find_main_family (families, ramp->length);

  for (guint i = anchor + 1; i < ramp->length; i++)
    if (families[i] == families[anchor]
        && fabs (dye_color_lightness (ramp->entries[i].color) - lightness)
               < fabs (dye_color_lightness (ramp->entries[anchor].color) - lightness))
      anchor = i;
  return anchor;
}

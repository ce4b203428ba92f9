#include "effects/renpy-color.h"

#include <math.h>

/* Python's remainder, which is never negative. */
static double
wrap (double turns)
{
  return turns - floor (turns);
}

/* Fills in HLS and HSV from RGB. */
static void
derive_spaces (DyeRenpyColor *color)
{
  const double *rgb = color->in_space[DYE_SPACE_RGB];
  const double most = fmax (rgb[0], fmax (rgb[1], rgb[2]));
  const double least = fmin (rgb[0], fmin (rgb[1], rgb[2]));
  const double range = most - least, lightness = (most + least) / 2;
  double *hls = color->in_space[DYE_SPACE_HLS], *hsv = color->in_space[DYE_SPACE_HSV];

  hls[1] = lightness;
  hsv[2] = most;
  if (range == 0)
    return;

  const double red = (most - rgb[0]) / range, green = (most - rgb[1]) / range;
  const double blue = (most - rgb[2]) / range;
  const double sixths = rgb[0] == most   ? blue - green
                        : rgb[1] == most ? 2 + red - blue
                                         : 4 + green - red;

  hls[0] = hsv[0] = wrap (sixths / 6);
  hls[2] = range / (lightness <= 0.5 ? most + least : 2 - most - least);
  hsv[1] = range / most;
}

static void
rgb_from_hls (const double hls[3], double rgb[3])
{
  const double lightness = hls[1], saturation = hls[2];
  const double most = lightness <= 0.5 ? lightness * (1 + saturation)
                                       : lightness + saturation - lightness * saturation;
  const double least = 2 * lightness - most;

  for (int i = 0; i < 3; i++)
    {
      const double hue = wrap (hls[0] + (1 - i) / 3.0);

      rgb[i] = saturation == 0 ? lightness
               : hue < 1 / 6.0 ? least + (most - least) * hue * 6
               : hue < 0.5     ? most
               : hue < 2 / 3.0 ? least + (most - least) * (2 / 3.0 - hue) * 6
                               : least;
    }
}

static void
rgb_from_hsv (const double hsv[3], double rgb[3])
{
  /* For each sixth of the circle, which of the four levels below each channel takes. */
  static const guint8 picks[6][3] = { { 0, 3, 1 }, { 2, 0, 1 }, { 1, 0, 3 },
                                      { 1, 2, 0 }, { 3, 1, 0 }, { 0, 1, 2 } };
  const double sixth = trunc (hsv[0] * 6), along = hsv[0] * 6 - sixth;
  const double saturation = hsv[1], value = hsv[2];
  const double levels[] = { value, value * (1 - saturation), value * (1 - saturation * along),
                            value * (1 - saturation * (1 - along)) };
  const int row = isfinite (sixth) ? ((int) fmod (sixth, 6) + 6) % 6 : 0;

  for (int i = 0; i < 3; i++)
    rgb[i] = levels[picks[row][i]];
}

DyeRenpyColor
dye_renpy_color_from_tuple (const double tuple[4])
{
  DyeRenpyColor color = { .alpha = tuple[3] / 255 };

  memcpy (color.tuple, tuple, sizeof color.tuple);
  for (int i = 0; i < 3; i++)
    color.in_space[DYE_SPACE_RGB][i] = tuple[i] / 255;
  derive_spaces (&color);
  return color;
}

DyeRenpyColor
dye_renpy_color_from_space (DyeColorSpace space, const double numbers[3], double alpha)
{
  DyeRenpyColor color = { .tuple[3] = trunc (alpha * 255), .alpha = alpha };
  double *rgb = color.in_space[DYE_SPACE_RGB];

  memcpy (rgb, numbers, 3 * sizeof *rgb);
  if (space != DYE_SPACE_RGB)
    (space == DYE_SPACE_HLS ? rgb_from_hls : rgb_from_hsv) (numbers, rgb);
  derive_spaces (&color);

  /* So a grey keeps the hue that it was given. */
  memcpy (color.in_space[space], numbers, 3 * sizeof *numbers);
  for (int i = 0; i < 3; i++)
    color.tuple[i] = trunc (rgb[i] * 255);
  return color;
}

#define METHOD(name)                                                                               \
  static DyeRenpyColor name (G_GNUC_UNUSED const DyeColorMethod *method, DyeRenpyColor color,      \
                             G_GNUC_UNUSED DyeRenpyColor other, G_GNUC_UNUSED double number)

/* Each whole number of the tuple stays a whole one. */
static DyeRenpyColor
move_tuple (DyeRenpyColor color, const double towards[4], double fraction)
{
  for (int i = 0; i < 4; i++)
    {
      const double moved = color.tuple[i] + (towards[i] - color.tuple[i]) * fraction;

      color.tuple[i] = color.tuple[i] == trunc (color.tuple[i]) ? trunc (moved) : moved;
    }
  return dye_renpy_color_from_tuple (color.tuple);
}

METHOD (interpolate)
{
  double *own = color.in_space[method->space];

  if (method->space == DYE_SPACE_RGB)
    return move_tuple (color, other.tuple, number);
  for (int i = 0; i < 3; i++)
    own[i] += (other.in_space[method->space][i] - own[i]) * number;
  return dye_renpy_color_from_space (method->space, own,
                                     color.alpha + (other.alpha - color.alpha) * number);
}

METHOD (tint)
{
  return move_tuple (color, (double[]){ 255, 255, 255, color.tuple[3] }, 1 - number);
}

METHOD (shade) { return move_tuple (color, (double[]){ 0, 0, 0, color.tuple[3] }, 1 - number); }

METHOD (multiply_opacity)
{
  color.tuple[3] = trunc (color.tuple[3] * number);
  return dye_renpy_color_from_tuple (color.tuple);
}

METHOD (replace_opacity)
{
  color.tuple[3] = trunc (255 * CLAMP (number, 0, 1));
  return dye_renpy_color_from_tuple (color.tuple);
}

METHOD (normalize)
{
  for (int i = 0; i < 4; i++)
    color.tuple[i] = CLAMP (color.tuple[i], 0, 255);
  return dye_renpy_color_from_tuple (color.tuple);
}

METHOD (replace)
{
  color.in_space[method->space][method->channel] = number;
  return dye_renpy_color_from_space (method->space, color.in_space[method->space], color.alpha);
}

METHOD (rotate)
{
  return replace (method, color, other, wrap (color.in_space[method->space][0] + number));
}

METHOD (multiply)
{
  return replace (method, color, other,
                  fmin (color.in_space[method->space][method->channel] * number, 1));
}

const DyeColorMethod *
dye_color_methods (void)
{
  static const DyeColorMethod methods[] = {
    { "interpolate", { "other", "fraction" }, interpolate, DYE_SPACE_RGB },
    { "interpolate_hls", { "other", "fraction" }, interpolate, DYE_SPACE_HLS },
    { "interpolate_hsv", { "other", "fraction" }, interpolate, DYE_SPACE_HSV },
    { "multiply_hls_saturation", { "saturation" }, multiply, DYE_SPACE_HLS, 2 },
    { "multiply_hsv_saturation", { "saturation" }, multiply, DYE_SPACE_HSV, 1 },
    { "multiply_value", { "value" }, multiply, DYE_SPACE_HSV, 2 },
    { "normalize", { NULL }, normalize },
    { "opacity", { "opacity" }, multiply_opacity },
    { "replace_hls_saturation", { "saturation" }, replace, DYE_SPACE_HLS, 2 },
    { "replace_hsv_saturation", { "saturation" }, replace, DYE_SPACE_HSV, 1 },
    { "replace_hue", { "hue" }, replace, DYE_SPACE_HLS, 0 },
    { "replace_lightness", { "lightness" }, replace, DYE_SPACE_HLS, 1 },
    { "replace_opacity", { "opacity" }, replace_opacity },
    { "replace_value", { "value" }, replace, DYE_SPACE_HSV, 2 },
    { "rotate_hue", { "rotation" }, rotate, DYE_SPACE_HLS, 0 },
    { "shade", { "fraction" }, shade },
    { "tint", { "fraction" }, tint },
    { NULL },
  };

  return methods;
}

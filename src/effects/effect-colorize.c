/* colorize(hue, saturation, alpha=1): an HSL colour with the pixel's own lightness. */
#include "effects/shades.h"

#include <math.h>

enum
{
  HUE,
  SATURATION,
  ALPHA,
};

static const DyeParameter parameters[] = {
  { "hue", DYE_PARAMETER_NUMBER, DYE_PARAMETER_REQUIRED, N_ ("_Hue"),
    N_ ("In degrees: 0 is red, 120 green and 240 blue"), "200", 0, 360 },
  { "saturation", DYE_PARAMETER_NUMBER, DYE_PARAMETER_REQUIRED | DYE_PARAMETER_BOUNDED,
    N_ ("_Saturation"), N_ ("From 0 for grey to 100 for the purest colour"), "50", 0, 100 },
  { "alpha", DYE_PARAMETER_NUMBER, DYE_PARAMETER_BOUNDED, N_ ("Opacit_y"),
    N_ ("Multiplies each pixel's alpha, from 0 to 1"), "1", 0, 1 },
  { NULL },
};

typedef struct
{
  DyeShades shades;
  float shift[3]; /* of each channel from the grey, at middle lightness */
  float alpha;
} Colorize;

static double
wrapped_hue (const DyeStep *step)
{
  const double hue = step->values[HUE].numbers[0];

  return hue - 360 * floor (hue / 360);
}

static void *
prepare (const DyeStep *step)
{
  Colorize *colorize = g_new (Colorize, 1);
  const double sixths = wrapped_hue (step) / 60;
  const double pure[3] = { fabs (sixths - 3) - 1, 2 - fabs (sixths - 2), 2 - fabs (sixths - 4) };

  for (guint i = 0; i < 3; i++)
    colorize->shift[i] = (CLAMP (pure[i], 0, 1) - 0.5) * step->values[SATURATION].numbers[0] / 100;
  colorize->alpha = step->values[ALPHA].numbers[0];
  return dye_shades_fill (&colorize->shades, step->effect);
}

static void
apply_deep (const void *prepared, DyeDeepColor *pixels, gsize count)
{
  const Colorize *colorize = prepared;
  const float *shift = colorize->shift;

  for (gsize i = 0; i < count; i++)
    {
      const float grey = dye_lightness (pixels[i]);
      const float room = dye_clamp (1 - fabsf (2 * grey - 1), 1);

      pixels[i] = (DyeDeepColor){ grey + shift[0] * room, grey + shift[1] * room,
                                  grey + shift[2] * room, pixels[i].a * colorize->alpha };
    }
}

static char *
write_glsl (G_GNUC_UNUSED const DyeStep *step, GString *source)
{
  g_string_append (
      source,
      "// An HSL colour with the pixel's own lightness. Hue is in degrees, saturation 0 to 100.\n"
      "vec4 dye_colorize(vec4 pixel, float hue, float saturation, float alpha) "
      "{\n" DYE_GLSL_LIGHTNESS
      "    vec3 away = abs(vec3(mod(hue / 60.0, 6.0)) - vec3(3.0, 2.0, 4.0));\n"
      "    vec3 pure = clamp(vec3(away.r - 1.0, 2.0 - away.g, 2.0 - away.b), 0.0, 1.0);\n"
      "    float chroma = (1.0 - abs(2.0 * lightness - 1.0)) * saturation / 100.0;\n"
      "    return vec4(vec3(lightness) + (pure - vec3(0.5)) * chroma, pixel.a * alpha);\n"
      "}\n");
  return g_strdup ("dye_colorize");
}

static void
list_uniforms (const DyeStep *step, GArray *uniforms)
{
  const float values[] = { wrapped_hue (step), step->values[SATURATION].numbers[0],
                           step->values[ALPHA].numbers[0] };

  for (guint i = 0; i < G_N_ELEMENTS (values); i++)
    dye_glsl_add_uniform (uniforms, parameters[i].name, 1, &values[i]);
}

const DyeEffect dye_effect_colorize = {
  .name = "colorize",
  .label = N_ ("Colorize"),
  .summary = N_ ("Give art one hue and saturation, keeping its lightness"),
  .parameters = parameters,
  .prepare = prepare,
  .apply_bytes = dye_shades_apply,
  .apply_deep = apply_deep,
  .write_glsl = write_glsl,
  .list_uniforms = list_uniforms,
};

/* outline(color=keep, fill=(1, 1, 1), key="#00ff00", loose=False): recolours or hides the pixels of
 * a key colour, and multiplies the greys. */
#include "effects/kernel.h"
#include "effects/outline.h"

static const DyeParameter parameters[] = {
  { "color", DYE_PARAMETER_PAINT, 0, N_ ("Outline _colour"),
    N_ ("What the outline becomes: a colour, \"none\" to hide it, or \"keep\""), "keep" },
  { "fill", DYE_PARAMETER_TRIPLE, 0, N_ ("Grey _fill"),
    N_ ("Multiplies the red, green and blue of grey pixels, and may exceed 1"), "(1, 1, 1)", 0, 2 },
  { "key", DYE_PARAMETER_COLOR, 0, N_ ("Dra_wn in"), N_ ("The colour that the outline is drawn in"),
    "\"#00ff00\"" },
  { "loose", DYE_PARAMETER_FLAG, 0, N_ ("_Any full green is outline"),
    N_ ("As in Defold's example: full green is outline, and equal red and green is grey"),
    "False" },
  { NULL },
};

typedef struct
{
  DyeOutlineRule rule;
  gboolean recolor;
  DyeColor color; /* all zeros to hide the outline */
  float opacity;
  float fill[3];
} Outline;

DyeOutlineRule
dye_outline_rule (const DyeStep *step)
{
  return (DyeOutlineRule){ dye_color_opaque (dye_value_color (&step->values[DYE_OUTLINE_KEY])),
                           step->values[DYE_OUTLINE_LOOSE].numbers[0] != 0 };
}

static void *
prepare (const DyeStep *step)
{
  const DyeValue *color = &step->values[DYE_OUTLINE_COLOR];
  Outline *outline = g_new0 (Outline, 1);

  outline->rule = dye_outline_rule (step);
  outline->recolor = color->paint != DYE_PAINT_KEEP;
  if (color->paint == DYE_PAINT_COLOR)
    outline->color = dye_value_color (color);
  outline->opacity = outline->color.a / 255.0F;
  for (guint i = 0; i < 3; i++)
    outline->fill[i] = step->values[DYE_OUTLINE_FILL].numbers[i];
  return outline;
}

#ifdef DYE_AVX2
/* All ones where the bytes of @a and @b under @mask are the same. */
DYE_AVX2 static inline __m256i
same_under (__m256i mask, __m256i a, __m256i b)
{
  return _mm256_cmpeq_epi32 ((a ^ b) & mask, _mm256_setzero_si256 ());
}

DYE_AVX2 static void
apply_avx2 (const Outline *prepared, __m256i *groups, gsize count)
{
  const Outline outline = *prepared;
  const gboolean loose = outline.rule.loose;
  const __m256i alpha_mask = _mm256_slli_epi32 (_mm256_set1_epi32 (255), 24);
  const __m256i key_mask = _mm256_set1_epi32 (loose ? 0x00ff00 : 0xffffff);
  const __m256i grey_mask = _mm256_set1_epi32 (loose ? 0x0000ff : 0x00ffff);
  const __m256i key =
      _mm256_set1_epi32 (loose ? 0x00ff00 : (int) dye_color_bits (outline.rule.key));
  const __m256i recolor = _mm256_set1_epi32 (outline.recolor ? -1 : 0);
  const __m256i color = _mm256_set1_epi32 ((int) dye_color_bits (outline.color)) & ~alpha_mask;

  for (gsize i = 0; i < count; i++)
    {
      const __m256i pixels = _mm256_loadu_si256 (groups + i);
      const __m256i seen = ~same_under (alpha_mask, pixels, _mm256_setzero_si256 ());
      const __m256i is_key = seen & same_under (key_mask, pixels, key);
      const __m256i is_grey = seen & same_under (grey_mask, pixels, _mm256_srli_epi32 (pixels, 8));
      const __m256i filled =
          dye_avx2_join (dye_avx2_round (dye_avx2_levels (pixels, 0) * outline.fill[0]),
                         dye_avx2_round (dye_avx2_levels (pixels, 1) * outline.fill[1]),
                         dye_avx2_round (dye_avx2_levels (pixels, 2) * outline.fill[2]),
                         dye_avx2_channel (pixels, 3));
      const __m256i edge = color | dye_avx2_fade (pixels, outline.opacity);
      const __m256i inside = _mm256_blendv_epi8 (pixels, filled, is_grey & ~is_key);

      _mm256_storeu_si256 (groups + i, _mm256_blendv_epi8 (inside, edge, is_key & recolor));
    }
}
#endif

static DyeColor
paint (const Outline *outline, DyeColor pixel)
{
  if (dye_outline_is_key (&outline->rule, pixel))
    return outline->recolor ? (DyeColor){ outline->color.r, outline->color.g, outline->color.b,
                                          dye_round_level (pixel.a * outline->opacity) }
                            : pixel;
  if (dye_outline_is_grey (&outline->rule, pixel))
    return (DyeColor){ dye_round_level (pixel.r * outline->fill[0]),
                       dye_round_level (pixel.g * outline->fill[1]),
                       dye_round_level (pixel.b * outline->fill[2]), pixel.a };
  return pixel;
}

static void
apply_bytes (const void *prepared, DyeColor *pixels, gsize count)
{
  for (gsize i = DYE_RUN_AVX2 (apply_avx2, prepared, pixels, count); i < count; i++)
    pixels[i] = paint (prepared, pixels[i]);
}

/* Pixels are told apart by their 8-bit values, as everywhere, and then changed at full precision.
 */
static void
apply_deep (const void *prepared, DyeDeepColor *pixels, gsize count)
{
  const Outline *outline = prepared;
  const DyeDeepColor color = dye_color_to_deep (outline->color);

  for (gsize i = 0; i < count; i++)
    {
      const DyeDeepColor pixel = pixels[i];
      DyeColor bytes = dye_color_from_deep (pixel);

      bytes.a = pixel.a > 0;
      if (dye_outline_is_key (&outline->rule, bytes))
        pixels[i] = outline->recolor
                        ? (DyeDeepColor){ color.r, color.g, color.b, pixel.a * color.a }
                        : pixel;
      else if (dye_outline_is_grey (&outline->rule, bytes))
        pixels[i] = (DyeDeepColor){ dye_clamp (pixel.r * outline->fill[0], 1),
                                    dye_clamp (pixel.g * outline->fill[1], 1),
                                    dye_clamp (pixel.b * outline->fill[2], 1), pixel.a };
    }
}

static char *
write_glsl (const DyeStep *step, GString *source)
{
  const gboolean loose = dye_outline_rule (step).loose;

  /* 0.002 is half a step of 1 / 255. */
  g_string_append (
      source,
      loose
          ? "// Recolours or hides pixels whose green is full, and fills those with red = green.\n"
            "vec4 dye_outline_loose(vec4 pixel, vec4 color, float visible, vec3 fill, float "
            "recolor) {\n"
            "    if (pixel.g > 0.998) {\n"
            "        return vec4(mix(pixel.rgb, color.rgb, recolor), pixel.a * color.a * "
            "visible);\n"
            "    }\n"
            "    if (abs(pixel.r - pixel.g) < 0.002) {\n"
          : "// Recolours or hides pixels of the key colour, and multiplies greys by the fill.\n"
            "vec4 dye_outline(vec4 pixel, vec4 color, float visible, vec3 fill, vec3 key) {\n"
            "    if (distance(pixel.rgb, key) < 0.002) {\n"
            "        return vec4(color.rgb, pixel.a * color.a * visible);\n"
            "    }\n"
            "    if (distance(pixel.rg, pixel.gb) < 0.002) {\n");
  g_string_append (source, "        return vec4(clamp(pixel.rgb * fill, 0.0, 1.0), pixel.a);\n"
                           "    }\n"
                           "    return pixel;\n"
                           "}\n");
  return g_strdup (loose ? "dye_outline_loose" : "dye_outline");
}

/* A hidden or kept outline has the key as its colour, so that a game can switch it on as drawn. */
static void
list_uniforms (const DyeStep *step, GArray *uniforms)
{
  g_autofree Outline *outline = prepare (step);
  const DyePaint kind = step->values[DYE_OUTLINE_COLOR].paint;
  const float visible = kind != DYE_PAINT_NONE;
  const float recolor = kind == DYE_PAINT_COLOR;

  dye_glsl_add_color (uniforms, "color", 4,
                      kind == DYE_PAINT_COLOR ? outline->color : outline->rule.key);
  dye_glsl_add_uniform (uniforms, "visible", 1, &visible);
  dye_glsl_add_uniform (uniforms, "fill", 3, outline->fill);
  if (outline->rule.loose)
    dye_glsl_add_uniform (uniforms, "recolor", 1, &recolor);
  else
    dye_glsl_add_color (uniforms, "key", 3, outline->rule.key);
}

const DyeEffect dye_effect_outline = {
  .name = "outline",
  .label = N_ ("Outline and Fill"),
  .summary = N_ ("Recolour or hide a keyed outline, and tint the greys"),
  .parameters = parameters,
  .prepare = prepare,
  .apply_bytes = apply_bytes,
  .apply_deep = apply_deep,
  .write_glsl = write_glsl,
  .list_uniforms = list_uniforms,
};

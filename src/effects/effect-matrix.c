/* A matrixcolor expression as a step.
 *
 * The matrix acts on (r a, g a, b a, a), which is a times (r, g, b, 1). So the kernels apply it to
 * the straight colour, and never lose precision to premultiplying. */
#include "effects/kernel.h"

typedef struct
{
  float unit[4][4];   /* by rows, for channels from 0 to 1 */
  float levels[4][4]; /* for channels from 0 to 255; the last row gives a factor for alpha */

  /* Most matrices keep alpha or only lower it, by this factor. The first three rows of levels are
   * then divided by it already, which spares each pixel a row and a division. Otherwise it is 0. */
  float opacity;
} Rows;

static void *
prepare (const DyeStep *step)
{
  const DyeMatrixNumbers numbers = dye_matrix_evaluate (step->matrix);
  const double *last = numbers.m + 12;
  const gboolean only_fades =
      last[0] == 0 && last[1] == 0 && last[2] == 0 && last[3] > 1.0 / 510 && last[3] <= 1;
  Rows *rows = g_new (Rows, 1);

  rows->opacity = only_fades ? last[3] : 0;
  for (guint row = 0; row < 4; row++)
    for (guint column = 0; column < 4; column++)
      {
        const double entry = numbers.m[4 * row + column];
        const double divisor = row == 3 ? 255 : only_fades ? last[3] : 1;

        rows->unit[row][column] = entry;
        rows->levels[row][column] = entry * (column == 3 ? 255 : 1) / divisor;
      }
  return rows;
}

/* For single numbers and for vectors alike. */
#define APPLY_ROW(row, red, green, blue)                                                           \
  (((red) * (row)[0] + (green) * (row)[1]) + ((blue) * (row)[2] + (row)[3]))

#ifdef DYE_AVX2
/* Inlined for each value of @only_fades. */
DYE_AVX2 static inline __attribute__ ((always_inline)) __m256i
transform_avx2 (const Rows *rows, __m256i pixels, gboolean only_fades)
{
  const __m256 red = dye_avx2_levels (pixels, 0);
  const __m256 green = dye_avx2_levels (pixels, 1);
  const __m256 blue = dye_avx2_levels (pixels, 2);
  const __m256 before = dye_avx2_levels (pixels, 3);
  __m256 after = before * rows->opacity;
  __m256 scale = _mm256_set1_ps (1);

  if (!only_fades)
    {
      after = APPLY_ROW (rows->levels[3], red, green, blue) * before;
      after = _mm256_min_ps (_mm256_set1_ps (255), after);
      scale = before / after;
    }

  const __m256i alpha = _mm256_cvttps_epi32 (after + DYE_HALF);

  return dye_avx2_join (dye_avx2_round (APPLY_ROW (rows->levels[0], red, green, blue) * scale),
                        dye_avx2_round (APPLY_ROW (rows->levels[1], red, green, blue) * scale),
                        dye_avx2_round (APPLY_ROW (rows->levels[2], red, green, blue) * scale),
                        alpha)
         & _mm256_cmpgt_epi32 (alpha, _mm256_setzero_si256 ());
}

DYE_AVX2 static void
apply_avx2 (const Rows *prepared, __m256i *groups, gsize count)
{
  const Rows rows = *prepared;

  if (rows.opacity > 0)
    for (gsize i = 0; i < count; i++)
      _mm256_storeu_si256 (groups + i,
                           transform_avx2 (&rows, _mm256_loadu_si256 (groups + i), TRUE));
  else
    for (gsize i = 0; i < count; i++)
      _mm256_storeu_si256 (groups + i,
                           transform_avx2 (&rows, _mm256_loadu_si256 (groups + i), FALSE));
}
#endif

static DyeColor
transform (const Rows *rows, DyeColor pixel)
{
  const float red = pixel.r;
  const float green = pixel.g;
  const float blue = pixel.b;
  const gboolean only_fades = rows->opacity > 0;
  const float after =
      only_fades ? pixel.a * rows->opacity
                 : dye_clamp (APPLY_ROW (rows->levels[3], red, green, blue) * pixel.a, 255);

  if (dye_round_level (after) == 0)
    return (DyeColor){ 0 };

  const float scale = only_fades ? 1 : pixel.a / after;
  return (DyeColor){ dye_round_level (APPLY_ROW (rows->levels[0], red, green, blue) * scale),
                     dye_round_level (APPLY_ROW (rows->levels[1], red, green, blue) * scale),
                     dye_round_level (APPLY_ROW (rows->levels[2], red, green, blue) * scale),
                     dye_round_level (after) };
}

static void
apply_bytes (const void *prepared, DyeColor *pixels, gsize count)
{
  for (gsize i = DYE_RUN_AVX2 (apply_avx2, prepared, pixels, count); i < count; i++)
    pixels[i] = transform (prepared, pixels[i]);
}

static void
apply_deep (const void *prepared, DyeDeepColor *pixels, gsize count)
{
  const Rows *rows = prepared;

  for (gsize i = 0; i < count; i++)
    {
      const DyeDeepColor pixel = pixels[i];
      const float after =
          dye_clamp (APPLY_ROW (rows->unit[3], pixel.r, pixel.g, pixel.b) * pixel.a, 1);
      const float scale = after > 0 ? pixel.a / after : 0;

      pixels[i] = (DyeDeepColor){
        dye_clamp (APPLY_ROW (rows->unit[0], pixel.r, pixel.g, pixel.b) * scale, 1),
        dye_clamp (APPLY_ROW (rows->unit[1], pixel.r, pixel.g, pixel.b) * scale, 1),
        dye_clamp (APPLY_ROW (rows->unit[2], pixel.r, pixel.g, pixel.b) * scale, 1), after
      };
    }
}

static char *
write_glsl (G_GNUC_UNUSED const DyeStep *step, GString *source)
{
  g_string_append (
      source, "// A 4 x 4 colour matrix, given by rows, that acts on the premultiplied pixel.\n"
              "vec4 dye_matrix(vec4 pixel, vec4 red, vec4 green, vec4 blue, vec4 alpha) {\n"
              "    vec4 before = vec4(pixel.rgb * pixel.a, pixel.a);\n"
              "    vec3 after = vec3(dot(red, before), dot(green, before), dot(blue, before));\n"
              "    float opacity = clamp(dot(alpha, before), 0.0, 1.0);\n"
              "    return vec4(clamp(after / max(opacity, 0.0001), 0.0, 1.0), opacity);\n"
              "}\n");
  return g_strdup ("dye_matrix");
}

static void
list_uniforms (const DyeStep *step, GArray *uniforms)
{
  static const char *const members[] = { "red", "green", "blue", "alpha" };
  g_autofree Rows *rows = prepare (step);

  for (guint row = 0; row < 4; row++)
    dye_glsl_add_uniform (uniforms, members[row], 4, rows->unit[row]);
}

const DyeEffect dye_effect_matrix = {
  .name = "matrix",
  .label = N_ ("Colour Matrix"),
  .summary = N_ ("Apply a Ren'Py matrixcolor expression"),
  .parameters = (const DyeParameter[]){ { NULL } },
  .prepare = prepare,
  .apply_bytes = apply_bytes,
  .apply_deep = apply_deep,
  .write_glsl = write_glsl,
  .list_uniforms = list_uniforms,
};

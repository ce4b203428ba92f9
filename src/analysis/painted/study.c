#include "analysis/painted/study.h"

#include "image/oklab.h"

/* A study never has more pixels than this, which bounds the time of a click. */
#define MOST_PIXELS (1 << 20)

/* A study is halved once measure_blur gives twice this, and so on. */
#define BLUR_PER_SCALE 4.0F

/* Tints are divided by the lightness plus this, and weigh this much more in a step. */
#define DARK_FLOOR 12.0F
#define TINT_IN_STEPS 2.0F

/* Art is textured if its usual steps of lightness or tint are larger than these. Its steps then
 * count for less, down to a third. */
#define SMOOTH_LIGHTNESS 2.0F
#define SMOOTH_TINT 4.0F
#define MOST_GRAIN 9.0F

/* A pixel is mostly ink if it is this much darker than its surroundings, and mostly a blend if it
 * lies this far from the neighbours on both its sides. */
#define LINE_DEPTH 8.0F
#define BLEND_STEP 14.0F

/* A bond weakens e times over a step of this size, to which a line adds a multiple of its depth.
 * No edge weakens it more than the last number of times, so that every pixel has neighbours. */
#define EDGE_STEP 23.0F
#define LINE_AS_EDGE 4.0F
#define STRONGEST_EDGE 3.5F

/* Tones are rounded to these steps, and then lie within a box of this many. */
#define LIGHTNESS_STEP 2.0F
#define N_LIGHTNESSES 52
#define N_TINTS 128

static gboolean
is_solid (DyeColor color)
{
  return color.a > 127;
}

static int
squared_difference (DyeColor first, DyeColor second)
{
  const int r = first.r - second.r, g = first.g - second.g, b = first.b - second.b;

  return r * r + g * g + b * b;
}

/* How much more pixels differ when they are four apart than when they touch. It is about 4 for
 * crisp edges, and grows with their width. */
static float
measure_blur (const DyeImage *picture)
{
  guint64 near = 1, far = 0;

  for (int y = 0; y < picture->height; y += 4)
    {
      const DyeColor *row = dye_image_row (picture, y);

      for (int x = 0; x + 4 < picture->width; x++)
        if (is_solid (row[x]) && is_solid (row[x + 1]) && is_solid (row[x + 4]))
          {
            near += squared_difference (row[x], row[x + 1]);
            far += squared_difference (row[x], row[x + 4]);
          }
    }
  return (float) far / (float) near;
}

static int
choose_scale (const DyeImage *picture)
{
  int scale = MAX ((int) (measure_blur (picture) / BLUR_PER_SCALE), 1);

  while ((gint64) picture->width * picture->height > (gint64) MOST_PIXELS * scale * scale)
    scale++;
  return scale;
}

/* The mean of the pixels of @picture in @block. It shows if any of them does. */
static DyeColor
average (const DyeImage *picture, DyeRect block)
{
  const DyeRect whole = dye_image_rect (picture);
  guint r = 0, g = 0, b = 0, a = 0;

  dye_rect_intersect (&block, &whole, &block);
  for (int y = block.y; y < block.y + block.height; y++)
    for (int x = block.x; x < block.x + block.width; x++)
      {
        const DyeColor color = dye_image_row (picture, y)[x];

        r += color.r * color.a;
        g += color.g * color.a;
        b += color.b * color.a;
        a += color.a;
      }
  if (a == 0)
    return (DyeColor){ 0 };
  return (DyeColor){ (r + a / 2) / a, (g + a / 2) / a, (b + a / 2) / a,
                     (a - 1) / (guint) dye_rect_area (&block) + 1 };
}

static DyeTone
to_tone (DyeColor color)
{
  const DyeOklab lab = dye_oklab_from_color (color);
  const float gain = 100 * (76 + DARK_FLOOR) / (100 * lab.lightness + DARK_FLOOR);

  return (DyeTone){ 100 * lab.lightness, gain * lab.a, gain * lab.b };
}

static void
reduce (DyeStudy *study, const DyeImage *picture, DyeTone *tones)
{
  const int scale = study->scale;
  gsize place = 0;

  for (int y = 0; y < study->height; y++)
    for (int x = 0; x < study->width; x++, place++)
      {
        const DyeColor color = average (picture, (DyeRect){ x * scale, y * scale, scale, scale });

        study->colors[place] = color;
        study->n_solid += is_solid (color);
        tones[place] = x > 0 && dye_color_equal (color, study->colors[place - 1]) ? tones[place - 1]
                                                                                  : to_tone (color);
      }
}

static void
list_tones (DyeStudy *study, const DyeTone *tones)
{
  g_autofree guint32 *numbers = g_new0 (guint32, (gsize) N_LIGHTNESSES * N_TINTS * N_TINTS);

  for (gsize place = 0; place < dye_study_area (study); place++)
    {
      const DyeTone tone = tones[place];
      const int lightness = (int) (tone.lightness / LIGHTNESS_STEP + 0.5F);
      const int a = CLAMP ((int) (tone.a + N_TINTS / 2.0F + 0.5F), 0, N_TINTS - 1);
      const int b = CLAMP ((int) (tone.b + N_TINTS / 2.0F + 0.5F), 0, N_TINTS - 1);
      guint32 *number = &numbers[(lightness * N_TINTS + a) * N_TINTS + b];

      if (*number == 0)
        {
          const DyeTone rounded = { lightness * LIGHTNESS_STEP, a - N_TINTS / 2.0F,
                                    b - N_TINTS / 2.0F };

          *number = g_array_append_val (study->tones, rounded)->len;
        }
      study->tone_indices[place] = *number - 1;
    }
}

/* The dot product of the steps from @a to @b and from @c to @d. */
static float
multiply_steps (DyeTone a, DyeTone b, DyeTone c, DyeTone d)
{
  return (b.lightness - a.lightness) * (d.lightness - c.lightness)
         + TINT_IN_STEPS * TINT_IN_STEPS * ((b.a - a.a) * (d.a - c.a) + (b.b - a.b) * (d.b - c.b));
}

/* A square, split into the shares of lightness and tint. */
typedef struct
{
  float lightness, tint;
} Squares;

static Squares
square_step (DyeTone from, DyeTone to)
{
  const float lightness = to.lightness - from.lightness, a = to.a - from.a, b = to.b - from.b;

  return (Squares){ lightness * lightness, TINT_IN_STEPS * TINT_IN_STEPS * (a * a + b * b) };
}

/* @counts says how often each whole number occurs as the square of a step. */
static float
find_grain (const gsize *counts, gsize total, float smooth)
{
  gsize median = 0;

  for (gsize below = counts[0]; below < total / 2; below += counts[median])
    median++;
  return CLAMP ((float) median / (smooth * smooth), 1, MOST_GRAIN);
}

/* What squared steps are divided by: 1 in smooth art, and more where it has texture. */
static Squares
measure_grain (const DyeStudy *study, const DyeTone *tones)
{
  gsize lightnesses[256] = { 0 }, tints[256] = { 0 }, total = 0;

  for (gsize place = 1; place < dye_study_area (study); place++)
    if (is_solid (study->colors[place - 1]) && is_solid (study->colors[place]))
      {
        const Squares step = square_step (tones[place - 1], tones[place]);

        lightnesses[(int) MIN (step.lightness, 255)]++;
        tints[(int) MIN (step.tint, 255)]++;
        total++;
      }
  return (Squares){ find_grain (lightnesses, total, SMOOTH_LIGHTNESS),
                    find_grain (tints, total, SMOOTH_TINT) };
}

/* Gives each value the greatest of those within two places of it, along rows and then columns. */
static void
dilate (const DyeStudy *study, float *values, float *spare)
{
  const int width = study->width, height = study->height;

  for (int y = 0; y < height; y++)
    {
      const float *row = values + (gsize) y * width;

      for (int x = 0; x < width; x++)
        {
          float most = row[x];

          for (int other = MAX (x - 2, 0); other <= MIN (x + 2, width - 1); other++)
            most = MAX (most, row[other]);
          spare[(gsize) y * width + x] = most;
        }
    }
  memcpy (values, spare, dye_study_area (study) * sizeof *values);
  for (int y = 0; y < height; y++)
    for (int other = MAX (y - 2, 0); other <= MIN (y + 2, height - 1); other++)
      for (int x = 0; x < width; x++)
        values[(gsize) y * width + x] =
            MAX (values[(gsize) y * width + x], spare[(gsize) other * width + x]);
}

/* How much darker each pixel is than it would be if all thin lines were painted over. */
static void
measure_lines (const DyeStudy *study, const DyeTone *tones, float *depths, float *spare)
{
  const gsize area = dye_study_area (study);

  for (gsize place = 0; place < area; place++)
    depths[place] = is_solid (study->colors[place]) ? tones[place].lightness : 100;
  dilate (study, depths, spare);
  for (gsize place = 0; place < area; place++)
    depths[place] = -depths[place];
  dilate (study, depths, spare);
  for (gsize place = 0; place < area; place++)
    depths[place] = MAX (-depths[place] - tones[place].lightness, 0);
}

typedef struct
{
  DyeStudy *study;
  const DyeTone *tones;
  const float *depths; /* by pixel, how deep a line it lies in */
  Squares grain;
} Survey;

/* How far the pixel at @place lies between those @stride before and after it. */
static float
measure_blend (const Survey *survey, gsize place, gsize stride)
{
  const DyeTone *tones = survey->tones;
  const DyeColor *colors = survey->study->colors;

  if (!is_solid (colors[place - stride]) || !is_solid (colors[place + stride]))
    return 0;
  return multiply_steps (tones[place - stride], tones[place], tones[place], tones[place + stride]);
}

static void
measure_step (const Survey *survey, gsize from, gsize to, float *cost, float *bond)
{
  const DyeColor *colors = survey->study->colors;

  if (colors[to].a == 0)
    return;

  const Squares step = square_step (survey->tones[from], survey->tones[to]);
  const float line = MAX (survey->depths[from], survey->depths[to]);
  const float edge = (sqrtf (step.lightness + step.tint) + LINE_AS_EDGE * line) / EDGE_STEP;

  if (is_solid (colors[from]) && is_solid (colors[to]))
    *cost = step.lightness / survey->grain.lightness + step.tint / survey->grain.tint;
  *bond = dye_fall_off (MIN (edge, STRONGEST_EDGE));
}

static void
survey_pixel (const Survey *survey, int x, int y)
{
  DyeStudy *study = survey->study;
  const gsize place = (gsize) y * study->width + x;
  const float opacity = study->colors[place].a / 255.0F;
  const float depth = survey->depths[place] / LINE_DEPTH;
  DyeLinks *cost = &study->costs[place], *bond = &study->bonds[place];
  float blend = 0;

  *cost = (DyeLinks){ INFINITY, INFINITY };
  if (opacity == 0)
    return;
  if (x + 1 < study->width)
    measure_step (survey, place, place + 1, &cost->right, &bond->right);
  if (y + 1 < study->height)
    measure_step (survey, place, place + study->width, &cost->down, &bond->down);
  if (x > 0 && x + 1 < study->width)
    blend = fmaxf (blend, measure_blend (survey, place, 1));
  if (y > 0 && y + 1 < study->height)
    blend = fmaxf (blend, measure_blend (survey, place, study->width));
  study->unmixed[place] = dye_fall_off (blend / (BLEND_STEP * BLEND_STEP * survey->grain.lightness))
                          * opacity * opacity;
  study->inkiness[place] = 1 - dye_fall_off (depth * depth / survey->grain.lightness);
}

float
dye_study_roughness (const DyeStudy *study, gsize place)
{
  const gsize width = study->width;
  const float costs[] = { study->costs[place].right, study->costs[place].down,
                          place >= 1 ? study->costs[place - 1].right : 0,
                          place >= width ? study->costs[place - width].down : 0 };
  float most = 0;

  for (guint i = 0; i < G_N_ELEMENTS (costs); i++)
    most = costs[i] > most && costs[i] < INFINITY ? costs[i] : most;
  return most;
}

DyeStudy *
dye_study_new (const DyeImage *picture)
{
  DyeStudy *study = g_new0 (DyeStudy, 1);

  study->scale = choose_scale (picture);
  study->width = (picture->width - 1) / study->scale + 1;
  study->height = (picture->height - 1) / study->scale + 1;

  const gsize area = dye_study_area (study);
  g_autofree DyeTone *tones = g_new0 (DyeTone, area);
  g_autofree float *depths = g_new0 (float, 2 * area);

  study->tones = g_array_new (FALSE, FALSE, sizeof (DyeTone));
  study->colors = g_new (DyeColor, area);
  study->tone_indices = g_new (guint32, area);
  study->unmixed = g_new0 (float, area);
  study->inkiness = g_new0 (float, area);
  study->costs = g_new (DyeLinks, area);
  study->bonds = g_new0 (DyeLinks, area);
  reduce (study, picture, tones);
  list_tones (study, tones);
  measure_lines (study, tones, depths, depths + area);

  const Survey survey = { study, tones, depths, measure_grain (study, tones) };
  for (int y = 0; y < study->height; y++)
    for (int x = 0; x < study->width; x++)
      survey_pixel (&survey, x, y);
  return study;
}

void
dye_study_free (DyeStudy *study)
{
  g_array_unref (study->tones);
  g_free (study->colors);
  g_free (study->tone_indices);
  g_free (study->unmixed);
  g_free (study->inkiness);
  g_free (study->costs);
  g_free (study->bonds);
  g_free (study);
}

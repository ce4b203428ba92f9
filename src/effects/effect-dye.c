/* dye("#3366cc", anchor="#de9e41", folds=False): art in another colour, with its shading kept.
 *
 * In Oklab, the anchor becomes the colour, and every other pixel keeps its relation to the anchor.
 * The constants were fitted to an artist's own ramps; docs/effects.md has the figures. dye-glsl.c
 * and the exported helpers repeat the formula, and their tests compare them with this one. */
#include "effects/dye.h"
#include "effects/kernel.h"
#include "image/oklab-steps.h"

/* With folds=True the colour stays between these, to leave room for shadows and highlights. */
#define DARKEST_WITH_FOLDS 0.3F
#define LIGHTEST_WITH_FOLDS 0.95F

/* How many pixels are worked on together. */
#define BLOCK 128

static const DyeParameter parameters[] = {
  [DYE_DYE_COLOR] = { "color", DYE_PARAMETER_COLOR, DYE_PARAMETER_REQUIRED, N_ ("_Colour"),
                      N_ ("The colour that the art takes"), "\"#3366cc\"" },
  [DYE_DYE_ANCHOR] = { "anchor", DYE_PARAMETER_COLOR, DYE_PARAMETER_OPTIONAL, N_ ("_Main tone"),
                       N_ ("The colour of the art that becomes exactly the new one; by default, "
                           "its main mid-tone"),
                       "None" },
  [DYE_DYE_FOLDS] = { "folds", DYE_PARAMETER_FLAG, 0, N_ ("_Keep folds and line art"),
                      N_ ("Stop short of pure black and white, and keep lines dark, as is done "
                          "for painted art anyway"),
                      "False" },
  { NULL },
};

typedef struct
{
  DyeOklab anchor, target;
  float likeness;   /* 1 when the target is the anchor, and 0 once the two are clearly different */
  float ratio;      /* of the target's lightness to the anchor's */
  float gain;       /* its fourth root, by which steps towards the light grow */
  float ink;        /* how much of their darkness lines keep */
  float hue_shifts; /* how much of the painter's own shifts of hue is kept */
  float opacity;
} Bath;

static DyeColor
anchor_of (const DyeStep *step)
{
  const DyeValue *anchor = &step->values[DYE_DYE_ANCHOR];

  return anchor->paint == DYE_PAINT_COLOR ? dye_value_color (anchor)
                                          : (DyeColor){ 128, 128, 128, 255 };
}

static void *
prepare (const DyeStep *step)
{
  const DyeColor color = dye_value_color (&step->values[DYE_DYE_COLOR]);
  const DyeOklab anchor = dye_oklab_from_color (anchor_of (step));
  DyeOklab target = dye_oklab_from_color (color);
  const float lighter = target.lightness - anchor.lightness;
  const float apart = dye_oklab_squared_distance (anchor, target) - 0.7F * lighter * lighter;
  Bath *bath = g_new0 (Bath, 1);

  if (step->values[DYE_DYE_FOLDS].numbers[0] != 0)
    {
      target.lightness = CLAMP (target.lightness, fminf (anchor.lightness, DARKEST_WITH_FOLDS),
                                fmaxf (anchor.lightness, LIGHTEST_WITH_FOLDS));
      bath->ink = 0.8F;
    }
  bath->anchor = anchor;
  bath->target = target;
  bath->likeness = (float) exp (-apart / 0.004);
  bath->ratio = (target.lightness + 0.01F) / (anchor.lightness + 0.01F);
  bath->gain = sqrtf (sqrtf (bath->ratio));

  /* Under a yellow, the cool shadows of other colours would be olive. Under white or grey they
   * would look like the old colour showing through. */
  bath->hue_shifts = dye_clamp (0.35F - 2 * target.b, 0.35F)
                     * dye_clamp (0.3F + dye_oklab_chroma (target) / 0.08F, 1);
  bath->opacity = color.a / 255.0F;
  return bath;
}

/* The new lightness of a pixel that is darker than the anchor. It is the greater of a curve, which
 * never crushes shades into black, and a line, which lifts the outlines of art that turns pale. */
G_ALWAYS_INLINE static inline float
darken (const Bath *bath, float lightness)
{
  const float share = dye_clamp (lightness / MAX (bath->anchor.lightness, 0.001F), 1);
  const float curve = bath->target.lightness * share / (share + (1 - share) / bath->gain);
  const float line =
      bath->target.lightness + (lightness - bath->anchor.lightness) * bath->ratio / bath->gain;
  const float dark = MAX (curve, line);
  const float inky = dye_clamp ((0.9F - share) / 0.4F, 1);

  return dark - bath->ink * inky * inky * (3 - 2 * inky) * dye_clamp (dark - lightness, 1);
}

/* The same for a lighter pixel. Highlights come ever nearer to white without merging in it. */
G_ALWAYS_INLINE static inline float
lighten (const Bath *bath, float lightness)
{
  const float rise = dye_clamp (lightness - bath->anchor.lightness, 1) * bath->gain;
  const float crowding = (1 - bath->likeness) * rise / (1.001F - bath->target.lightness);

  return bath->target.lightness
         + rise / sqrtf (sqrtf (1 + (crowding * crowding) * (crowding * crowding)));
}

/* @color as an artist would shade it to @lightness: towards purple in the shadows, where yellows
 * also redden, and towards yellow in the light. Greys stay grey. */
G_ALWAYS_INLINE static inline DyeOklab
shade (DyeOklab color, float lightness)
{
  const float colorful = dye_clamp (dye_oklab_chroma (color) / 0.03F, 1);
  const float shadow = dye_clamp (color.lightness - lightness, 1) * lightness;
  const float light = dye_clamp (lightness - color.lightness, 1);
  const float in_shadow = (lightness + 0.001F) / (color.lightness + 0.001F);
  const float in_light = sqrtf ((1.02F - lightness) / (1.02F - color.lightness));
  const float chroma = MIN (in_shadow, in_light);

  return (DyeOklab){ lightness,
                     color.a * chroma + shadow * (0.1F * colorful + dye_clamp (color.b, 1)),
                     color.b * chroma + colorful * (0.06F * light - 0.12F * shadow) };
}

G_ALWAYS_INLINE static inline DyeOklab
dye_pixel (const Bath *bath, DyeOklab pixel)
{
  const DyeOklab anchor = bath->anchor, target = bath->target;
  const float old = dye_clamp (pixel.lightness, 1);
  const float darker = darken (bath, old), lighter = lighten (bath, old);
  const float lightness = dye_clamp (old < anchor.lightness ? darker : lighter, 1);
  const DyeOklab usual = shade (anchor, old), dyed = shade (target, lightness);

  /* Where the painter departed from the usual shading, part of that carries over: a change of
   * saturation in proportion to the new colour, and a change of hue as it is. */
  const float own_a = pixel.a - usual.a, own_b = pixel.b - usual.b;
  const float along =
      (own_a * anchor.a + own_b * anchor.b) / (anchor.a * anchor.a + anchor.b * anchor.b + 0.002F);
  const float saturation = 0.4F * (dye_clamp (along + 1, 2) - 1);
  const float shift = bath->hue_shifts * dye_clamp ((lightness + 0.001F) / (old + 0.001F), 1);
  const float kept_a = saturation * target.a + shift * (own_a - along * anchor.a);
  const float kept_b = saturation * target.b + shift * (own_b - along * anchor.b);

  return (DyeOklab){ lightness, dyed.a + kept_a + bath->likeness * (own_a - kept_a),
                     dyed.b + kept_b + bath->likeness * (own_b - kept_b) };
}

/* Some pixels, which go in proportional to light and come out gamma-encoded. */
typedef struct
{
  float r[BLOCK], g[BLOCK], b[BLOCK];
} Block;

G_ALWAYS_INLINE static inline void
dye_block_inline (const Bath *prepared, Block *restrict block, gsize count)
{
  const Bath bath = *prepared;

  for (gsize i = 0; i < count; i++)
    {
      const DyeLinear old = { block->r[i], block->g[i], block->b[i] };
      const DyeLinear dyed = dye_oklab_to_linear (dye_pixel (&bath, dye_oklab_from_linear (old)));

      block->r[i] = dye_encode_srgb (dyed.r);
      block->g[i] = dye_encode_srgb (dyed.g);
      block->b[i] = dye_encode_srgb (dyed.b);
    }
}

#ifdef DYE_AVX2
DYE_AVX2 static void
dye_block_avx2 (const Bath *bath, Block *block, gsize count)
{
  dye_block_inline (bath, block, count);
}
#endif

static void
dye_block (const Bath *bath, Block *block, gsize count)
{
#ifdef DYE_AVX2
  if (dye_effects_use_avx2 ())
    {
      dye_block_avx2 (bath, block, count);
      return;
    }
#endif
  dye_block_inline (bath, block, count);
}

/* A run of one colour is worked out once. */
static void
apply_bytes (const void *prepared, DyeColor *pixels, gsize count)
{
  const Bath *bath = prepared;
  const float *decoded = dye_decoded_bytes ();

  for (gsize at = 0; at < count;)
    {
      Block block;
      gsize starts[BLOCK + 1];
      gsize n_runs = 0;

      for (; at < count && n_runs < BLOCK; n_runs++)
        {
          const DyeColor color = pixels[at];

          starts[n_runs] = at;
          block.r[n_runs] = decoded[color.r];
          block.g[n_runs] = decoded[color.g];
          block.b[n_runs] = decoded[color.b];
          while (at < count && dye_color_equal (pixels[at], color))
            at++;
        }
      starts[n_runs] = at;
      dye_block (bath, &block, n_runs);
      for (gsize run = 0; run < n_runs; run++)
        {
          const DyeColor dyed = { dye_round_level (block.r[run] * 255),
                                  dye_round_level (block.g[run] * 255),
                                  dye_round_level (block.b[run] * 255),
                                  dye_round_level (pixels[starts[run]].a * bath->opacity) };

          for (gsize i = starts[run]; i < starts[run + 1]; i++)
            pixels[i] = dyed;
        }
    }
}

static void
apply_deep (const void *prepared, DyeDeepColor *pixels, gsize count)
{
  const Bath *bath = prepared;

  for (gsize at = 0; at < count; at += BLOCK)
    {
      const gsize length = MIN (BLOCK, count - at);
      DyeDeepColor *run = pixels + at;
      Block block;

      for (gsize i = 0; i < length; i++)
        {
          block.r[i] = dye_decode_srgb (run[i].r);
          block.g[i] = dye_decode_srgb (run[i].g);
          block.b[i] = dye_decode_srgb (run[i].b);
        }
      dye_block (bath, &block, length);
      for (gsize i = 0; i < length; i++)
        run[i] = (DyeDeepColor){ block.r[i], block.g[i], block.b[i], run[i].a * bath->opacity };
    }
}

static void
list_uniforms (const DyeStep *step, GArray *uniforms)
{
  const float folds = step->values[DYE_DYE_FOLDS].numbers[0];

  dye_glsl_add_color (uniforms, "color", 4, dye_value_color (&step->values[DYE_DYE_COLOR]));
  dye_glsl_add_color (uniforms, "anchor", 3, anchor_of (step));
  dye_glsl_add_uniform (uniforms, "folds", 1, &folds);
}

const DyeEffect dye_effect_dye = {
  .name = "dye",
  .label = N_ ("Dye"),
  .summary = N_ ("Give art another colour, keeping its shading"),
  .parameters = parameters,
  .prepare = prepare,
  .apply_bytes = apply_bytes,
  .apply_deep = apply_deep,
  .write_glsl = dye_glsl_write_dye,
  .list_uniforms = list_uniforms,
};

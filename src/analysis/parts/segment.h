/* Telling the parts of a mosaic apart. docs/parts.md describes the method.
 *
 * A *band* is the dots of one tone within one hump of their heights, so that a brown of both hair
 * and boots makes two. Bands are grouped into parts, and then each dot is settled on its own. */
#pragma once

#include "analysis/parts/mosaic.h"

/* The most parts that are found, besides those that are picked. */
#define DYE_MAX_FOUND_PARTS 16

/* A dot whose part is known. Label 0 keeps it out of all parts. */
typedef struct
{
  guint32 at;
  DyeLabel label;
} DyeSeed;

/* Some of the dots of a mosaic that have a tone. */
typedef struct
{
  const guint32 *at;
  gsize count;
} DyeDots;

typedef struct
{
  const DyeSeed *list;
  guint count;
  guint last_label; /* the labels of the parts that are found come after this one */
} DyeSeeds;

/* Fills in @labels, which are all 0, and returns the last one. Tiny details keep 0. */
guint dye_mosaic_segment (const DyeMosaic *mosaic, const DyeSeeds *seeds, DyeLabel *labels);

/* Gives @dots the labels 1 and 2, where they hold together least. They may all get one. */
void dye_mosaic_halve (const DyeMosaic *mosaic, const DyeDots *dots, DyeLabel *labels);

/* Replaces the @labels of @dots, up to @last_label, with the numbers of bands, from 1. Dots with
 * different labels or seeds get different bands, unless they are very few. Returns one more than
 * the last number. */
guint dye_mosaic_mark_bands (const DyeMosaic *mosaic, const DyeDots *dots, const DyeSeeds *seeds,
                             guint last_label, DyeLabel *labels);

/* Moves each of @dots, up to @rounds times, to the part that suits its colour and its neighbours
 * best. Dots without a label stay so, and the @seeds keep theirs. */
void dye_mosaic_settle (const DyeMosaic *mosaic, const DyeDots *dots, const DyeSeeds *seeds,
                        guint last_label, int rounds, DyeLabel *labels);

static inline float
dye_weigh (const float *clues, const float *weights, guint count)
{
  float sum = 0;

  for (guint i = 0; i < count; i++)
    sum += clues[i] * weights[i];
  return sum;
}

/* The colour of a material, with most of its shading taken out. */
static inline DyeOklab
dye_tint (DyeOklab color)
{
  return (DyeOklab){ 0, color.a / (color.lightness + 0.1F), color.b / (color.lightness + 0.1F) };
}

/* How alike in lightness two colours are, from 1 down to 0 well beyond @reach. */
static inline float
dye_lightness_likeness (DyeOklab first, DyeOklab second, float reach)
{
  const float gap = (first.lightness - second.lightness) / reach;
  const float spread = 1 + gap * gap / 2;

  return 1 / (spread * spread);
}

/* The natural logarithm of a positive number, to within 0.004. Unlike the C library's, it is the
 * same on every system, so the same art always gets the same parts. */
static inline float
dye_rough_log (float number)
{
  guint32 bits;
  float mantissa;

  memcpy (&bits, &number, sizeof bits);

  const int exponent = (int) (bits >> 23) - 127;

  bits = (bits & 0x7fffffU) | 0x3f800000U;
  memcpy (&mantissa, &bits, sizeof bits);
  return 0.693147F * (float) exponent + (mantissa - 1) * (1.1646F - 0.2357F * mantissa);
}

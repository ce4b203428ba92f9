/* Weighing clues. Two small neural nets judge whether two groups of dots are one part, and which
 * part one dot is in. They see only how colours relate and where they lie, and never a hue itself.
 * tests/parts/training fits their weights, and writes judge-weights.c. */
#pragma once

#include "analysis/shading.h"

#define DYE_NET_WIDTH 16
#define DYE_MAX_CLUES 40

/* A number for each unit of a net's one hidden layer. */
typedef struct
{
  float of[DYE_NET_WIDTH];
} DyeUnits;

typedef struct
{
  DyeUnits verdict; /* what each unit counts for, when it is above 0 */
  DyeUnits start;   /* their values before any clue */
  DyeUnits clues[DYE_MAX_CLUES];
} DyeNet;

typedef struct DyeGroups DyeGroups;
typedef struct DyeSettling DyeSettling;

typedef struct
{
  DyeNet pairs, dots;

  /* Training watches the work through these, which are otherwise NULL. The first is called before
   * each join, with the band of each dot and the group that each band is in. The second is called
   * before each round of settling. */
  void (*watch_groups) (const DyeGroups *groups, const guint16 *bands, const guint *joined,
                        guint n_bands);
  void (*watch_settling) (const DyeSettling *settling, const guint16 *labels);
} DyeJudge;

extern const DyeJudge dye_judge;

/* Four units, which the processor handles at once. Each is rounded just as it would be alone. */
typedef float DyeQuad
    __attribute__ ((vector_size (4 * sizeof (float)), aligned (sizeof (float)), may_alias));

/* @units after they have heard the @clues from number @first to before @end. */
static inline DyeUnits
dye_net_hear (const DyeNet *net, DyeUnits units, const float *clues, guint first, guint end)
{
  DyeQuad sums[DYE_NET_WIDTH / 4];

  memcpy (sums, &units, sizeof sums);
  for (guint i = first; i < end; i++)
    {
      const DyeQuad *weights = (const DyeQuad *) net->clues[i].of;

#pragma GCC unroll 4
      for (guint j = 0; j < DYE_NET_WIDTH / 4; j++)
        sums[j] += clues[i] * weights[j];
    }
  memcpy (&units, sums, sizeof sums);
  return units;
}

/* The logarithm of the odds in favour. */
static inline float
dye_net_decide (const DyeNet *net, DyeUnits units)
{
  float sum = 0;

  for (guint j = 0; j < DYE_NET_WIDTH; j++)
    units.of[j] = (units.of[j] + fabsf (units.of[j])) * net->verdict.of[j];
  for (guint j = 0; j < DYE_NET_WIDTH; j++)
    sum += units.of[j];
  return sum / 2;
}

/* 1 for no @gap, and falling towards 0 well beyond @reach. */
static inline float
dye_nearness (float gap, float reach)
{
  const float spread = 1 + gap * gap / (2 * reach * reach);

  return 1 / (spread * spread);
}

/* The natural logarithm of a positive number, to within 0.01. Unlike the C library's, it is the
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

/* A share as a clue, in which a little differs as much from nothing as a lot from a little. */
static inline float
dye_log_share (float part, float whole)
{
  return dye_rough_log (part / (whole + 0.001F) + 0.01F);
}

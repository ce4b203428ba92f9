/* Comparing shades, and fitting a ramp to a base of another length. */
#pragma once

#include "image/oklab.h"
#include "image/ramp.h"

/* The colour of a material, with most of its shading taken out. */
static inline DyeOklab
dye_tint (DyeOklab color)
{
  return (DyeOklab){ 0, color.a / (color.lightness + 0.1F), color.b / (color.lightness + 0.1F) };
}

static inline float
dye_tint_gap (DyeOklab first, DyeOklab second)
{
  return dye_oklab_distance (dye_tint (first), dye_tint (second));
}

/* The entry of @ramp that looks most like @color. */
guint dye_ramp_find_nearest (const DyeRamp *ramp, DyeColor color);

/* How unlike two colours are. Tint counts for more than lightness, so that a shade is nearest to
 * one of its own material. */
float dye_shade_distance (DyeOklab first, DyeOklab second);

/* A copy of @ramp with an entry for each of @base's. The lightest and the darkest of the base get
 * its lightest and darkest colours, and the others what lies as far between those. A ramp of the
 * same length is copied as it is. */
DyeRamp *dye_ramp_resample (const DyeRamp *ramp, const DyeRamp *base);

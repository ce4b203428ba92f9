/* Making a ramp from one colour. */
#pragma once

#include "image/oklab.h"
#include "image/ramp.h"

/* What @color becomes when @from becomes @to, so that it stays as much lighter or darker, and as
 * much warmer or cooler, as it was. */
DyeColor dye_color_follow (DyeColor color, DyeColor from, DyeColor to);

/* How much of a ramp follows when one entry changes. */
typedef enum
{
  DYE_REACH_ENTRY,
  DYE_REACH_FAMILY,
  DYE_REACH_RAMP,
} DyeReach;

/* Makes entry @anchor of @ramp @color, and shades those within @reach to match, as @base is. */
void dye_ramp_shade (DyeRamp *ramp, const DyeRamp *base, guint anchor, DyeColor color,
                     DyeReach reach);

/* A family is the shades of one material: colours that small steps of hue lead through. Returns
 * for each entry the first entry of its family. */
guint *dye_ramp_find_families (const DyeRamp *ramp);

/* How light @color looks, from 0 to 1. */
double dye_color_lightness (DyeColor color);

/* The entry of @ramp that looks most like @color. */
guint dye_ramp_find_nearest (const DyeRamp *ramp, DyeColor color);

/* The entry nearest to @lightness in the first family that is more than a highlight or outline. */
guint dye_ramp_find_anchor (const DyeRamp *ramp, double lightness);

/* How unlike two colours are. Tint counts for more than lightness, so that a shade is nearest to
 * one of its own material. */
float dye_shade_distance (DyeOklab first, DyeOklab second);

/* A copy of @ramp with an entry for each of @base's. The lightest and the darkest of the base get
 * its lightest and darkest colours, and the others what lies as far between those. A ramp of the
 * same length is copied as it is. */
DyeRamp *dye_ramp_resample (const DyeRamp *ramp, const DyeRamp *base);

/* Keeping `dye` among the colours of the project's palette. */
#pragma once

#include "image/filter.h"
#include "image/ramp.h"

/* The nearest colour is found in Oklab, with the squares of a and b counted this many times. A
 * shade that is too light or dark still looks right, where one of another hue is a speck. */
#define DYE_TINT_WEIGHT 3

/* A new reference to a filter that does what @filter does, and then takes the nearest colour of
 * @palette. Painted art would lose its shading that way, so for it only the dye's own colour moves.
 * It is @filter itself when that has no dye or @palette is NULL. */
DyeFilter *dye_filter_confine (DyeFilter *filter, const DyeRamp *palette, gboolean is_painted);

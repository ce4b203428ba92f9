/* Keeping `dye` among the colours of the project's palette. */
#pragma once

#include "image/filter.h"
#include "image/ramp.h"

/* A new reference to a filter that does what @filter does, but stays inside @palette. It is @filter
 * itself when that has no dye or @palette is NULL.
 *
 * Each result becomes the nearest colour of the palette, except that the results of a part's own
 * @shades are kept apart where the palette allows. Painted art would lose its shading that way, so
 * for it only the dye's colour moves. */
DyeFilter *dye_filter_confine (DyeFilter *filter, const DyeRamp *palette, gboolean is_painted,
                               const DyeColor *shades, guint n_shades);

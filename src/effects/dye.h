/* Working with the steps of the `dye` effect. Its formula is in effect-dye.c.
 *
 * A step that names no anchor is bound to one before it is drawn, by whoever knows the art. An
 * unbound step takes middle grey. */
#pragma once

#include "effects/anchor.h"
#include "effects/effects.h"

/* The effect's parameters. */
enum
{
  DYE_DYE_COLOR,
  DYE_DYE_ANCHOR,
  DYE_DYE_FOLDS,
};

/* What dye(@target, anchor=@anchor) makes of @color. */
DyeColor dye_color_dye (DyeColor color, DyeColor anchor, DyeColor target);

/* Whether one of @steps is a dye that names no anchor. */
gboolean dye_steps_need_anchor (const GPtrArray *steps);

/* Gives each such step @anchor, as the steps before it leave that colour. If @is_painted they also
 * get folds=True, so that black and white leave room for shading. */
void dye_steps_bind (GPtrArray *steps, DyeColor anchor, gboolean is_painted);

/* The same two for a filter, which may be NULL. The second returns a reference of the caller's, to
 * a filter whose text names the anchor. */
gboolean dye_filter_needs_anchor (const DyeFilter *filter);
DyeFilter *dye_filter_bind (DyeFilter *filter, DyeColor anchor, gboolean is_painted);

/* Whether @filter, which may be NULL, has a dye. @color, which may be NULL, gets the last one's. */
gboolean dye_filter_find_dye (const DyeFilter *filter, DyeColor *color);

/* A new filter like @filter, in which that dye has @color; one is put first if there is none. If
 * @color is NULL the dye is left out. Either filter is NULL when it has no steps. */
DyeFilter *dye_filter_with_dye (const DyeFilter *filter, const DyeColor *color);

/* The effect's write_glsl. */
char *dye_glsl_write_dye (const DyeStep *step, GString *source);

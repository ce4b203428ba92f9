/* Effects as the code that draws sees them: a function of each pixel's colour. src/effects makes
 * these. */
#pragma once

#include "image/pixels.h"

typedef struct DyeFilter DyeFilter;

/* The first member of a struct from g_atomic_rc_box_new. It never changes once made, so recipes
 * and threads share it. */
struct DyeFilter
{
  char *text; /* in the effects grammar; owned */
  void (*apply) (const DyeFilter *filter, void *pixels, DyeFormat format, gsize count);
  void (*clear) (DyeFilter *filter); /* frees what the outer struct owns */
};

/* All three take NULL, which is the filter that changes nothing. */
void dye_filter_apply (const DyeFilter *filter, void *pixels, DyeFormat format, gsize count);
DyeFilter *dye_filter_ref (DyeFilter *filter);
void dye_filter_unref (DyeFilter *filter);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DyeFilter, dye_filter_unref)

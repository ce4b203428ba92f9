/* Finding the main mid-tone of some art, which is the anchor that `dye` takes by default. */
#pragma once

#include "image/pixels.h"

/* Gathers colours in a fixed amount of memory, however many there are. */
typedef struct DyeAnchorSearch DyeAnchorSearch;

DyeAnchorSearch *dye_anchor_search_new (void);
void dye_anchor_search_free (DyeAnchorSearch *search);

/* Counts @color as @weight pixels, times its alpha. */
void dye_anchor_search_add (DyeAnchorSearch *search, DyeColor color, double weight);
void dye_anchor_search_add_pixels (DyeAnchorSearch *search, const void *pixels, DyeFormat format,
                                   gsize count);

/* One of the colours that were added, made opaque: a common one that is neither an outline nor a
 * highlight. It is middle grey when there was none. */
DyeColor dye_anchor_search_result (const DyeAnchorSearch *search);

/* Whether there were clearly more colours than a ramp holds. */
gboolean dye_anchor_search_is_painted (const DyeAnchorSearch *search);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DyeAnchorSearch, dye_anchor_search_free)

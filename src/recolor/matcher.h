/* Finding which base entry a colour is, among the parts that share a place. */
#pragma once

#include "recolor/sprite.h"

typedef struct DyeMatcher DyeMatcher;

/* For the @parts, positions as guint, of @recipe. Borrows @recipe, and @matched, in which it sets
 * the flag of each part that it finds. */
DyeMatcher *dye_matcher_new (const DyeRecipe *recipe, const GArray *parts, int tolerance,
                             gboolean *matched);
void dye_matcher_free (DyeMatcher *matcher);

/* Returns how many pixels were matched: fewer than @count when the next one is an error. */
gsize dye_matcher_run (DyeMatcher *matcher, const DyeColor *pixels, DyeMatch *matches, gsize count,
                       GError **error);

/* Finding which base entry a colour is, among the parts that share a place. */
#pragma once

#include "recolor/sprite.h"

typedef struct DyeMatcher DyeMatcher;

typedef struct
{
  int tolerance;
  const DyeRamp *table; /* of an indexed document, or NULL */
  gboolean by_index;
} DyeMatchRules;

/* What matchers have come across so far. */
typedef struct
{
  gboolean *matched;       /* by part; a soft part's flag is left to whoever knows its weights */
  GHashTable *near_colors; /* those that only the tolerance took, up to one more than a ramp has */
} DyeMatchLog;

/* Whether a pixel's index picks its entry of @part: with --by-index, or when the base is the table
 * and lists a colour twice. */
gboolean dye_part_goes_by_index (const DyePart *part, const DyeMatchRules *rules);

/* For the @parts, positions as guint, of @recipe. Borrows @recipe, @rules and @log. */
DyeMatcher *dye_matcher_new (const DyeRecipe *recipe, const GArray *parts,
                             const DyeMatchRules *rules, DyeMatchLog *log);
void dye_matcher_free (DyeMatcher *matcher);

/* Returns how many pixels were matched: fewer than @count when the next one is an error. @indices
 * may be NULL. A colour that parts share by their masks goes to the first of them. */
gsize dye_matcher_run (DyeMatcher *matcher, const DyeColor *pixels, const guint8 *indices,
                       DyeMatch *matches, gsize count, GError **error);

/* The same for a colour that need not be in the art, so that nothing is logged, and one that is in
 * doubt is fixed. @index may be -1. It changes nothing, so threads may share it. */
DyeMatch dye_matcher_ask (const DyeMatcher *matcher, DyeColor color, int index);

/* Learning by index, for indexed art whose table lists a colour twice. */
#pragma once

#include "recolor/sprite.h"

/* Sets @ramp to a new one called @name, with the colour that each index of @layer has in the
 * picture of @copy, which is as large as the canvas. It becomes NULL instead if @layer is not
 * indexed, or if an index has several colours there. */
gboolean dye_learn_table (DyeDocument *document, const DyeLayer *layer, DyeSprite *copy,
                          const char *name, DyeRamp **ramp, GError **error);

/* A part called @name that has the table of @document as its base, and copies of @ramps. */
DyePart *dye_part_new_for_table (const char *name, const DyeDocument *document,
                                 const GPtrArray *ramps);

/* Finding the dots that a click or a stroke means, in its own frame and in all the others. Each
 * function fills in @marks, a flag for each dot of the mosaic. */
#pragma once

#include "analysis/parts/segment.h"

/* Marks the patch round the dot @at, which is to get the label @target. That of a part that @is_new
 * has no dots yet. */
void dye_spot_mark_click (const DyeMosaic *mosaic, const DyeLabel *labels, guint32 at,
                          DyeLabel target, gboolean is_new, guint8 *marks);

/* Finds the parts anew, with a pick in each and one at the dot @at for a further part. Marks the
 * dots that go from the part of @at to that one. */
void dye_spot_mark_material (const DyeMosaic *mosaic, const DyeLabel *labels, guint32 at,
                             guint8 *marks);

/* Cuts the part @label where it holds together least, and marks the smaller half. Returns FALSE if
 * it has no two halves, or if their affinity is above @most_affinity. */
gboolean dye_spot_mark_half (const DyeMosaic *mosaic, const DyeLabel *labels, DyeLabel label,
                             float most_affinity, guint8 *marks);

/* Given the marks of a stroke, marks the dots of other figures that look like those. With
 * @only_from_one, nothing follows marks that lie in several figures. */
void dye_spot_follow (const DyeMosaic *mosaic, const DyeLabel *labels, gboolean only_from_one,
                      guint8 *marks);

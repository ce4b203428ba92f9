/* Redrawing the borders between parts by the habits of the art itself. The nets know how artists
 * shade in general. But one sheet also shows which tones each of its own parts puts side by side,
 * such as that a brown is the outline of the boots and a fold of the trousers. */
#pragma once

#include "analysis/parts/segment.h"

/* Gives each dot on a border to the part in which its tone and those beside it are most usual. Dots
 * without a label stay so, and the seeds keep theirs. */
void dye_puzzle_redraw_borders (const DyePuzzle *puzzle, guint last_label, DyeLabel *labels);

/* The dot @at is to go from its part to the part @target. That says nothing against dots which
 * belong to its part more clearly than it does, so this clears their @marks. */
void dye_border_spare_settled (const DyeMosaic *mosaic, const DyeLabel *labels, guint32 at,
                               DyeLabel target, guint8 *marks);

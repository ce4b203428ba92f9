/* Whether an edit has changed something that matters. */
#pragma once

#include "recipe/recipe.h"

/* Whether two parts take the same pixels as the same entries. */
gboolean dye_parts_claim_same (const DyePart *a, const DyePart *b);

/* Whether two parts make the same palette layer. */
gboolean dye_parts_paint_same (const DyePart *a, const DyePart *b);

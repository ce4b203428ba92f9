/* The names that a README and an example game show, added to a context.
 *
 *   sample_sprite, sample_id, sample_variant
 *   sample_part, sample_ramp, sample_ramps   missing without parts
 *   swap                                     {worn, spare}: two sheets, if the sprite has several
 *   zoom, help                               the example's scale, and its line about the keys
 */
#pragma once

#include "export/export.h"

void dye_context_add_examples (JsonObject *context, const DyeIndexMap *map);

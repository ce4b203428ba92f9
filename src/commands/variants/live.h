/* recolor --as-filter: a variant shown on the art's own layers, by non-destructive filters. */
#pragma once

#include "commands/job.h"
#include "recolor/sprite.h"

/* Replaces the live filters of the sprite's document. A variant that changes nothing leaves none.
 */
gboolean dye_job_show_live (DyeJob *job, DyeSprite *sprite, const DyeVariant *variant,
                            GError **error);

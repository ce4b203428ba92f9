/* Finding soft parts in painted art from clicks. docs/painted.md describes the method. */
#pragma once

#include "recipe/recipe.h"

/* Larger pictures are refused. docs/painted.md says how much memory a painting takes. */
#define DYE_MAX_PAINTED_PIXELS ((gint64) 1 << 26)

/* A picture, and what has been worked out about it that no click changes. */
typedef struct DyePainting DyePainting;

/* Keeps a reference to @picture. */
DyePainting *dye_painting_new (DyeImage *picture, GError **error);
void dye_painting_free (DyePainting *painting);

/* The soft mask of the part that has the DyePoints of @picks and none of @skips, which may be NULL.
 * It is opaque and grey, and white is wholly in the part. Clicks outside the picture or on an empty
 * pixel are ignored. */
DyeImage *dye_painting_find_part (const DyePainting *painting, const GArray *picks,
                                  const GArray *skips, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DyePainting, dye_painting_free)

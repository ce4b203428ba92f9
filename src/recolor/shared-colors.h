/* A layer whose shared colours are being settled. Stored recipes rely on the rules for this, which
 * the manual lists, so they must never change. */
#pragma once

#include "recolor/sprite-private.h"

/* Set in the match of a pixel whose part is still open, and of one that is due in the next wave. */
#define DYE_MARK_OPEN 0x80000000U
#define DYE_MARK_QUEUED 0x40000000U
#define DYE_MARKS (DYE_MARK_OPEN | DYE_MARK_QUEUED)

typedef struct
{
  DyeSprite *sprite;
  const DyeLayerState *state;
  DyeRect rect;
  DyeMatch *matches; /* one for each pixel of the rectangle */

  /* The entries that different parts have for one colour form a ring. For each match, this is the
   * next in its ring, or 0 when no other part lists its colour. */
  DyeMatch *rivals;
} DyeSharedLayer;

/* Finds a part for each pixel that is still open, and clears all marks. Returns FALSE when there is
 * not enough memory. */
gboolean dye_shared_layer_guess (const DyeSharedLayer *shared_layer);

/* Putting finished pictures into their image. */
#pragma once

#include "plugin/image.h"
#include "plugin/pixels.h"

/* A picture that waits for its place. */
typedef struct
{
  DyePlace place;
  const DyeLayer *source;
  DyeRect rect;

  /* A layer or channel that is in no image yet. Without one, the pixels wait in the shadow of the
   * source or the selection. */
  DyeHandle layer;
  DyeWritten written; /* known for a result, and where the source has no alpha channel */
} DyePending;

/* Places the DyePendings in @pictures, in order. None of them is for a new image. */
void dye_place_pictures (DyeGimpDocument *self, const GPtrArray *pictures);

/* Selects the layers that the artist will want to paint on next: new art among @pictures, with only
 * the last of each run of frames, or else those that were selected @before. Never a new result,
 * since strokes on that would be in no variant. */
void dye_select_after_placing (const DyeGimpDocument *self, const GPtrArray *pictures,
                               const GArray *before);

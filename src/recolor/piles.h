/* A sprite indexed once for many looks. The *pile* of a pixel is what its layers hold there, from
 * the top down to the first that no look makes translucent. Pixel art has few different piles, so
 * a look only needs a colour for each: a palette. */
#pragma once

#include "recolor/look.h"
#include "recolor/pile-tree.h"

typedef struct
{
  int width, height;
  guint count;   /* of different piles; number 0 is the empty one */
  guint8 *bytes; /* each pixel's pile when there are at most 256, else NULL */
  guint16 *wide; /* each pixel's pile otherwise */
  DyePileTree *tree;
} DyePiles;

/* Room for @n_frames pictures of the sprite's size, side by side. */
DyePiles *dye_piles_new (const DyeSprite *sprite, guint n_frames);
void dye_piles_free (DyePiles *piles);

/* Indexes the layers that @look shows as frame number @frame, for any variant that shows the same
 * and takes its ramps and effects from the sprite's recipe. Clears @fits, without an error, for art
 * that has too many piles, soft parts or layers that are not plain: draw that with render.h. */
gboolean dye_piles_index (DyePiles *piles, DyeSprite *sprite, const DyeLook *look, guint frame,
                          gboolean *fits, GError **error);

/* A new palette: the colour of each pile in @look. Safe to call from several threads. */
DyeColor *dye_piles_paint (const DyePiles *piles, const DyeLook *look);

/* Looks up the whole picture in @palette. Safe to call from several threads. */
gboolean dye_piles_draw (const DyePiles *piles, const DyeColor *palette, DyeSink *sink,
                         DyeReporter *reporter, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DyePiles, dye_piles_free)

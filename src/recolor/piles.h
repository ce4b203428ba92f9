/* A sprite indexed once for many looks. The *pile* of a pixel is what its layers hold there, from
 * the top down to the first that no look makes translucent. Pixel art has few different piles, so
 * a look only needs a colour for each: a palette. */
#pragma once

#include "recolor/look.h"
#include "recolor/pile-tree.h"

typedef struct
{
  int width, height;
  guint count;   /* how many different piles there are; number 0 is the empty one */
  guint8 *bytes; /* the number of each pixel's pile while there are at most 256, and then NULL */
  guint16 *wide; /* those numbers when there are more */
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

/* Gives the @pixels of @rect the colours that their piles have in @palette. Safe to call from
 * several threads. */
void dye_piles_look_up (const DyePiles *piles, const DyeColor *palette, const DyeRect *rect,
                        DyeColor *restrict pixels);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DyePiles, dye_piles_free)

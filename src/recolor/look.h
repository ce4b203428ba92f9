/* A look: one variant of one sprite, resolved into what painting needs. It borrows the sprite, and
 * may be shared by threads. */
#pragma once

#include "recolor/sprite.h"

typedef enum
{
  DYE_SWAP_KEEP,
  DYE_SWAP_SCALE,   /* takes the colour, and multiplies the two alphas */
  DYE_SWAP_REPLACE, /* takes the colour as it is: the base entry is translucent */
} DyeSwapRule;

typedef struct
{
  DyeColor color;
  DyeSwapRule rule;
} DyeSwap;

typedef struct
{
  const DyeSprite *sprite;

  /* The swaps of each part's entries, by the part's position plus one. A part that the look leaves
   * alone has NULL, as fixed pixels do at position 0. Read them with dye_look_swap. */
  DyeSwap **swaps;

  /* The effects of each part, by its position, and those on the blended picture. Each may be NULL.
   * A `dye` among them has been given its anchor, and keeps to the recipe's palette. */
  DyeFilter **part_effects;
  DyeFilter *effects;

  gboolean *shown; /* by layer index: whether it is art that is drawn, or a group round such art */
} DyeLook;

typedef struct
{
  /* Only the layers of this frame are drawn, even if they are hidden. NULL for all the art. */
  const DyeFrame *frame;

  /* The same for one layer or group. */
  const DyeLayer *only;

  /* Parts that are on no layer that is drawn get no colours, and the variant is not checked. That
   * keeps the time linear when there is a look for each of thousands of frames. */
  gboolean skips_hidden_parts;

  /* Ramps, anchors, cycles and the palette come from this recipe instead of the sprite's, so that
   * an editor need not tie a new sprite for each change of colour. Its parts must claim the same
   * pixels as the sprite's. The look does not keep it. */
  const DyeRecipe *recipe;

  /* How long the parts that cycle have run. The time at which the frame starts is added to it. */
  guint64 milliseconds;
} DyeLookOptions;

/* @variant NULL is the art as drawn. Fails when the variant names an unknown part or ramp. */
DyeLook *dye_look_new_with (const DyeSprite *sprite, const DyeVariant *variant,
                            const DyeLookOptions *options, GError **error);

/* The same with no other option than @only, which may be NULL. */
DyeLook *dye_look_new (const DyeSprite *sprite, const DyeVariant *variant, const DyeLayer *only,
                       GError **error);
void dye_look_free (DyeLook *look);

/* What the entry @match becomes under the variant's ramps. */
static inline DyeSwap
dye_look_swap (const DyeLook *look, DyeMatch match)
{
  const DyeSwap *swaps = look->swaps[DYE_MATCH_PART (match) + 1];

  return swaps != NULL ? swaps[DYE_MATCH_ENTRY (match)] : (DyeSwap){ .rule = DYE_SWAP_KEEP };
}

/* Recolours matched pixels in place: ramps, then the parts' effects. */
void dye_look_paint (const DyeLook *look, const DyeMatch *matches, void *pixels, DyeFormat format,
                     gsize count);

/* Recolours in place the @pixels read from @rect of @layer, as they are before they blend: masks
 * and soft parts count, and the variant's own effects do not. @sprite is the look's. */
gboolean dye_look_paint_layer (DyeSprite *sprite, const DyeLook *look, const DyeLayer *layer,
                               const DyeRect *rect, DyeFormat format, void *pixels, GError **error);

/* Recolours @colors that lie nowhere as they would be on @layer outside all masks, and applies the
 * variant's effects. One that is in doubt gets only those. A transparent one is painted as if it
 * were opaque, and stays transparent. */
void dye_look_paint_colors (const DyeLook *look, const DyeLayer *layer, DyeColor *colors,
                            gsize count);

/* The same for the document's colour table, in which an entry's position may decide. */
void dye_look_paint_table (const DyeLook *look, const DyeLayer *layer, DyeColor *colors,
                           gsize count);

/* Whether two looks of one sprite draw the same layers. */
gboolean dye_look_shows_same (const DyeLook *a, const DyeLook *b);

/* Whether no layer that is drawn has a mask, an opacity or a blend mode of its own. */
gboolean dye_look_is_plain (const DyeLook *look);

/* Whether a pixel of @layer means the same wherever it lies: none of its parts has a mask of any
 * kind, and no cycle plays in the frames. */
gboolean dye_look_goes_by_color (const DyeLook *look, const DyeLayer *layer);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DyeLook, dye_look_free)

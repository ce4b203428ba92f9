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
  DyeSwap *swaps;           /* by DyeMatch, after the ramps are laid over each other */
  DyeFilter **part_effects; /* by part; each may be NULL */
  DyeFilter *effects;       /* on the blended picture; may be NULL */
  gboolean *shown;          /* by layer index: art that is drawn, its groups too */
} DyeLook;

/* @variant NULL is the art as drawn. With @only, that layer or group alone is drawn, even if it is
 * hidden: a frame, or a sheet of its own. */
DyeLook *dye_look_new (const DyeSprite *sprite, const DyeVariant *variant, const DyeLayer *only,
                       GError **error);
void dye_look_free (DyeLook *look);

/* Recolours matched pixels in place: ramps, then the parts' effects. */
void dye_look_paint (const DyeLook *look, const DyeMatch *matches, void *pixels, DyeFormat format,
                     gsize count);

/* Whether two looks of one sprite draw the same layers. */
gboolean dye_look_shows_same (const DyeLook *a, const DyeLook *b);

/* Whether no layer that is drawn has a mask, an opacity or a blend mode of its own. */
gboolean dye_look_is_plain (const DyeLook *look);

/* Whether a pixel of @layer means the same wherever it lies: none of its parts has a mask. */
gboolean dye_look_goes_by_color (const DyeLook *look, const DyeLayer *layer);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DyeLook, dye_look_free)

/* The inside of a sprite, which only this folder sees. */
#pragma once

#include "recolor/layer-names.h"
#include "recolor/matcher.h"
#include "recolor/part-mask.h"

typedef struct
{
  gboolean is_art;
  gboolean was_read;
  guint frame;        /* that it belongs to, when frames are layers */
  GArray *parts;      /* of guint: positions in the recipe */
  guint n_soft_parts; /* among those */
  guint mask_kinds;   /* bit 1 << DyeMaskKind is set when one of those has such a mask */
  gboolean by_index;  /* the index of a pixel may say more than its colour */

  DyeMatcher *matcher; /* of the parts that hold where no hard mask does; made on first use */
  DyeMatch *settled;   /* with shared masks, each pixel's meaning on the canvas; made likewise */
} DyeLayerState;

typedef struct
{
  DyeColor color; /* transparent until it has been sought */
  gboolean is_painted;
} DyeMainTone;

typedef struct
{
  DyePartMask *mask;
  GPtrArray *layers;   /* of pixels, that it is on */
  GPtrArray *effects;  /* every different DyeFilter that a variant gives the part */
  DyeMatcher *matcher; /* of a soft part alone; made on first use */
  DyeMainTone tone;
  gboolean is_absent; /* its layers are not among the inputs, and the user has been told */
} DyePartState;

struct DyeMatching
{
  DyeLayerNames *names;
  DyeLayerState *layers;
  DyePartState *parts;
  DyeMatchRules rules;
  DyeMatchLog log;
  GHashTable *matchers;  /* from the GBytes of a list of parts */
  GMutex color_lock;     /* lets threads share dye_sprite_match_colors */
  DyeMainTone tone;      /* of all the art */
  gboolean plays_cycles; /* so a colour is drawn differently from frame to frame */
  gsize n_guessed;       /* pixels of shared colours that no mask settled */
};

static inline DyeLayerState *
dye_sprite_layer_state (const DyeSprite *sprite, const DyeLayer *layer)
{
  return &sprite->matching->layers[layer->index];
}

static inline const DyePart *
dye_sprite_part (const DyeSprite *sprite, guint part)
{
  return sprite->recipe->parts->pdata[part];
}

static inline gboolean
dye_layer_state_has_mask (const DyeLayerState *state, DyeMaskKind kind)
{
  return (state->mask_kinds >> kind & 1) != 0;
}

/* Whether the colour of a pixel of @layer is all that its meaning depends on. */
static inline gboolean
dye_sprite_color_says_all (const DyeSprite *sprite, const DyeLayer *layer)
{
  const DyeLayerState *state = dye_sprite_layer_state (sprite, layer);

  return state->mask_kinds == 0 && !state->by_index;
}

/* In tie.c: gives each part the layers that it names, and checks the names in the variants. */
gboolean dye_sprite_tie (DyeSprite *sprite, GError **error);

/* In sprite-match.c: the matcher, which the sprite owns, of the @parts, positions as guint. */
DyeMatcher *dye_sprite_find_matcher (const DyeSprite *sprite, const GArray *parts);

/* Likewise: the indices of @rect of @layer in new memory, or NULL where they do not matter. */
guint8 *dye_sprite_read_indices (const DyeSprite *sprite, const DyeLayer *layer,
                                 const DyeRect *rect);

/* Likewise: dye_sprite_match, except that a shared colour goes to the first part that lists it. */
gboolean dye_sprite_match_unsettled (DyeSprite *sprite, const DyeLayer *layer, const DyeRect *rect,
                                     const DyeColor *pixels, DyeMatch *matches, GError **error);

/* In shared-colors.c: what each pixel means in @rect, which is all of @layer on the canvas. */
DyeMatch *dye_sprite_settle (DyeSprite *sprite, const DyeLayer *layer, const DyeRect *rect,
                             GError **error);

/* In weights.c: dye_sprite_weigh for one @row, before the weights of a pixel are scaled to 1. */
gboolean dye_sprite_weigh_row (DyeSprite *sprite, const DyeLayer *layer, guint part,
                               const DyeRect *row, const DyeColor *pixels, float *weights,
                               DyeMatch *matches, GError **error);

/* In main-tones.c: that of part number @part, or with -1 of all the art. */
DyeMainTone dye_sprite_main_tone (const DyeSprite *sprite, int part);

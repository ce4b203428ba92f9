/* The inside of a sprite, which only this folder sees. */
#pragma once

#include "recolor/layer-names.h"
#include "recolor/matcher.h"
#include "recolor/part-mask.h"

/* What a sprite knows of one layer of its document. */
typedef struct
{
  gboolean is_art;
  gboolean was_read;  /* some of its pixels have been matched */
  guint frame;        /* the frame that the layer belongs to, when frames are layers */
  GArray *parts;      /* the positions in the recipe, as guint, of the parts on the layer */
  guint n_soft_parts; /* how many of those parts are soft */
  guint mask_kinds;   /* bit 1 << DyeMaskKind is set when one of those parts has such a mask */
  gboolean by_index;  /* the index of a pixel may say more than its colour */

  /* Both are made on first use. The matcher is for the places that no hard mask covers. Only a
   * layer with shared masks is settled, and then has a match for each of its pixels on the canvas.
   */
  DyeMatcher *matcher;
  DyeMatch *settled;
} DyeLayerState;

/* What `dye` needs to know of art that has no anchor. */
typedef struct
{
  DyeColor color; /* transparent until it has been sought */
  gboolean is_painted;
} DyeMainTone;

/* What a sprite knows of one part of its recipe. */
typedef struct
{
  DyePartMask *mask;
  GPtrArray *layers;   /* the DyeLayers that the part is on, which are never groups */
  GPtrArray *effects;  /* every different DyeFilter that a variant gives the part */
  DyeMatcher *matcher; /* a soft part is matched by itself; this is made on first use */
  DyeMainTone tone;
  gboolean is_absent; /* its layers are not among the inputs, and the user has been told */
} DyePartState;

struct DyeMatching
{
  DyeLayerNames *names;
  DyeLayerState *layers; /* by layer index */
  DyePartState *parts;   /* by position in the recipe */
  DyeMatchRules rules;
  DyeMatchLog log;
  GHashTable *matchers;  /* owns a matcher for each list of parts, whose GBytes are the key */
  GMutex color_lock;     /* lets threads share dye_sprite_match_colors */
  DyeMainTone tone;      /* that of all the art, for a variant that dyes the whole picture */
  gboolean plays_cycles; /* a colour may be drawn differently from frame to frame */
  gsize n_guessed;       /* how many pixels of shared colours no mask has settled */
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

/* Gives each part the layers that it names, and checks the names in the variants. */
gboolean dye_sprite_tie (DyeSprite *sprite, GError **error);

/* The matcher for @parts, which lists positions in the recipe as guint. The sprite owns it. */
DyeMatcher *dye_sprite_find_matcher (const DyeSprite *sprite, const GArray *parts);

/* The indices of @rect of @layer in new memory, or NULL where they do not matter. */
guint8 *dye_sprite_read_indices (const DyeSprite *sprite, const DyeLayer *layer,
                                 const DyeRect *rect);

/* As dye_sprite_match, except that a shared colour goes to the first part that lists it. */
gboolean dye_sprite_match_unsettled (DyeSprite *sprite, const DyeLayer *layer, const DyeRect *rect,
                                     const DyeColor *pixels, DyeMatch *matches, GError **error);

/* Decides whose each pixel of a shared colour is. Returns the matches of @rect, which must be all
 * that @layer has on the canvas, in new memory. */
DyeMatch *dye_sprite_settle (DyeSprite *sprite, const DyeLayer *layer, const DyeRect *rect,
                             GError **error);

/* The main tone of part number @part, or with -1 that of all the art. */
DyeMainTone dye_sprite_main_tone (const DyeSprite *sprite, int part);

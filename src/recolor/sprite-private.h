/* What sprite.c, which ties parts to layers, hands to sprite-match.c. */
#pragma once

#include "recolor/matcher.h"
#include "recolor/part-mask.h"

typedef struct
{
  gboolean is_art;
  GArray *parts;       /* of guint */
  gboolean is_masked;  /* one of those has a mask */
  DyeMatcher *matcher; /* of the parts without a mask; made on first use */
} DyeLayerState;

typedef struct
{
  DyePartMask *mask;
  GPtrArray *effects; /* every different DyeFilter that a variant gives the part */
  gboolean is_absent; /* its layers are not among the inputs, and the user has been told */
  gboolean was_read;
} DyePartState;

struct DyeMatching
{
  DyeLayerState *layers;
  DyePartState *parts;
  gboolean *matched;    /* by part */
  GHashTable *matchers; /* from the GBytes of a list of parts */
};

/* Painting a layer's pixels by a recipe, with no document behind them. */
#pragma once

#include "image/pixels.h"

typedef struct DyeLive DyeLive;

/* Paints with the first variant of the recipe @text, as if the pixels were its only layer. */
DyeLive *dye_live_new (const char *text, int tolerance, GError **error);
void dye_live_free (DyeLive *live);

/* Whether a pixel may depend on any other, as where parts share colours. */
gboolean dye_live_needs_whole_layer (const DyeLive *live);

/* Recolours in place the @pixels of @rect, which is the whole layer if that is needed. Several
 * threads may call it at once. It stops at a colour that the recipe leaves in doubt. */
void dye_live_paint (DyeLive *live, const DyeRect *rect, DyeFormat format, void *pixels);

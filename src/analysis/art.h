/* Going through the layers of art one by one, to look at its colours. */
#pragma once

#include "recolor/sprite.h"

/* @document with no parts, which tells what of it is art. @options may be NULL. */
DyeSprite *dye_sprite_new_bare (DyeDocument *document, const DyeSpriteOptions *options,
                                GError **error);

/* The layers of pixels, bottom first, that the art or one of its variants or frames shows; with
 * @hidden, all the others too. */
GPtrArray *dye_art_layers (const DyeSprite *sprite, gboolean hidden);

/* Some rows of a layer, and what their pixels mean. Start it as all zeros. */
typedef struct
{
  DyeRect rect;
  DyeColor *pixels;
  DyeDeepColor *deep; /* the same unrounded, when the document is deep */
  DyeMatch *matches;
  gsize room;
} DyeBand;

/* Reads @rect of @layer. Pixels beyond the canvas are never baked, so they match nothing. */
gboolean dye_band_read (DyeBand *band, DyeSprite *sprite, const DyeLayer *layer,
                        const DyeRect *rect, GError **error);
void dye_band_clear (DyeBand *band);

/* The base entry that @match stands for; NULL for a fixed colour or a part without a base. */
const DyeColor *dye_match_entry (const DyeSprite *sprite, DyeMatch match);

/* Whether @color only came to @match through the sprite's tolerance. */
gboolean dye_match_is_stray (const DyeSprite *sprite, DyeMatch match, DyeColor color);

/* Gives the strays of @band the colour of their base entry, and then applies @filter, which may be
 * NULL. With @coverage, only the pixels that it selects change. Returns how many did. */
guint dye_band_mend (DyeBand *band, const DyeSprite *sprite, const DyeFilter *filter,
                     const float *coverage);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DyeBand, dye_band_clear)

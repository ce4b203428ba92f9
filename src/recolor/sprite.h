/* A sprite: a document and a recipe, with each part tied to its layers. It says what each pixel of
 * the art means. One thread may use it at a time. */
#pragma once

#include "base/reporter.h"
#include "image/document.h"
#include "recipe/recipe.h"

/* What a pixel means: an entry of a part's base, or with DYE_MATCH_FIXED a fixed colour. A part
 * without a base matches as its entry 0. Transparent pixels are fixed. */
typedef guint32 DyeMatch;

#define DYE_MATCH_FIXED 0U
#define DYE_MATCH(part, entry) (((guint32) (part) + 1) << 8 | (guint32) (entry))
#define DYE_MATCH_PART(match) (((match) >> 8) - 1)
#define DYE_MATCH_ENTRY(match) ((match) &255U)

typedef struct
{
  int tolerance;
  gboolean layers_as_frames;
} DyeSpriteOptions;

typedef struct DyeMatching DyeMatching;

typedef struct
{
  DyeDocument *document;
  DyeRecipe *recipe;
  DyeSpriteOptions options;
  DyeReporter *reporter; /* borrowed; may be NULL */
  DyeMatching *matching;
} DyeSprite;

/* Keeps a reference to @document and a copy of @recipe, which may have no parts. Fails when the
 * recipe is unsound, or names a layer or mask that is not there. */
DyeSprite *dye_sprite_new (DyeDocument *document, const DyeRecipe *recipe,
                           const DyeSpriteOptions *options, DyeReporter *reporter, GError **error);
void dye_sprite_free (DyeSprite *sprite);

/* Whether @layer is art when visible: not a palette layer, a result or a part's mask. */
gboolean dye_sprite_is_art (const DyeSprite *sprite, const DyeLayer *layer);

/* Whether the name or glob @pattern of a recipe stands for @layer itself. */
gboolean dye_sprite_names_layer (const DyeSprite *sprite, const char *pattern,
                                 const DyeLayer *layer);

/* The positions in the recipe, as guint, of the parts on @layer. Empty for groups. */
const GArray *dye_sprite_parts_on (const DyeSprite *sprite, const DyeLayer *layer);

/* The top-level layers and groups of art, hidden ones too, bottom first. */
GPtrArray *dye_sprite_top_layers (const DyeSprite *sprite);

/* Finds what the @pixels read from @rect of @layer mean. Fails at a colour that two parts claim,
 * or that a base lists twice with different results. */
gboolean dye_sprite_match (DyeSprite *sprite, const DyeLayer *layer, const DyeRect *rect,
                           const DyeColor *pixels, DyeMatch *matches, GError **error);

/* Matches all of @layer, only to find what is wrong and which parts it has. */
gboolean dye_sprite_survey (DyeSprite *sprite, const DyeLayer *layer, GError **error);

/* Whether a ramp or a part's effect of the recipe makes the opaque @color, which matched as @match,
 * translucent, so that what lies under it matters. */
gboolean dye_sprite_may_fade (const DyeSprite *sprite, DyeMatch match, DyeColor color);

/* Once the art has been matched: warns of each part that matched no pixel, and fails when there
 * are parts and none did. */
gboolean dye_sprite_check_matched (DyeSprite *sprite, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DyeSprite, dye_sprite_free)

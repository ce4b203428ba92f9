/* A sprite: a document and a recipe, with each part tied to its layers. It says what each pixel of
 * the art means. One thread may use it at a time, except through the functions that take it const.
 */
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
  gboolean by_index; /* index i of the document is entry i, whatever its table holds */

  /* The art need not have what the recipe looks for. A layer that is missing is then only a
   * warning, and art that is drawn in none of a part's ramps takes the first as its base. */
  gboolean is_lenient;

  const DyeLayer *left_out[2]; /* layers or groups that are not art; each may be NULL */
  DyeFrameOptions frames;
} DyeSpriteOptions;

typedef struct DyeMatching DyeMatching;

typedef struct
{
  DyeDocument *document;
  DyeRecipe *recipe;
  DyeSpriteOptions options;
  DyeFrames *frames;     /* those in force; a still picture has one */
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

/* The positions in the recipe, as guint, of the parts on @layer. Empty for groups. */
const GArray *dye_sprite_parts_on (const DyeSprite *sprite, const DyeLayer *layer);

/* The top-level layers and groups of art, hidden ones too, bottom first. */
GPtrArray *dye_sprite_top_layers (const DyeSprite *sprite);

/* Finds what the @pixels read from @rect of @layer mean. Soft parts are left out, since a pixel may
 * be in several: see dye_sprite_weigh. Fails at a colour that two parts claim, or that a base lists
 * twice with different results. */
gboolean dye_sprite_match (DyeSprite *sprite, const DyeLayer *layer, const DyeRect *rect,
                           const DyeColor *pixels, DyeMatch *matches, GError **error);

/* What @colors that lie nowhere mean on @layer, as if no mask covered them. One that is in doubt is
 * fixed. With @is_table they are the document's table, so that their positions may decide. */
void dye_sprite_match_colors (const DyeSprite *sprite, const DyeLayer *layer,
                              const DyeColor *colors, gboolean is_table, DyeMatch *matches,
                              gsize count);

/* Whether any part on @layer is soft. With NULL, whether any part at all is. */
gboolean dye_sprite_has_soft_parts (const DyeSprite *sprite, const DyeLayer *layer);

/* How far each of the @pixels read from @rect of @layer is in the soft part number @part, which
 * must be on that layer. Each weight is from 0 to 1, but those of several parts may add up to more.
 * @matches gets the entry of each pixel that has a weight, for dye_look_paint. */
gboolean dye_sprite_weigh (DyeSprite *sprite, const DyeLayer *layer, guint part,
                           const DyeRect *rect, const DyeColor *pixels, float *weights,
                           DyeMatch *matches, GError **error);

/* The anchor of a part that has this @base, which must have a colour, and no anchor of its own. */
DyeColor dye_base_main_tone (const DyeRamp *base);

/* The anchor of part number @part: its own, or else the main mid-tone of its base or its art. The
 * first call for a part without a base may read the art, unless a variant of the recipe dyes it. */
DyeColor dye_sprite_anchor (const DyeSprite *sprite, guint part);

/* Whether `dye` takes that part for painted: it is soft, or has no base and very many colours. */
gboolean dye_sprite_part_is_painted (const DyeSprite *sprite, guint part);

/* Matches all of @layer, only to find what is wrong and which parts it has. */
gboolean dye_sprite_survey (DyeSprite *sprite, const DyeLayer *layer, GError **error);

/* Whether a ramp or a part's effect of the recipe makes the opaque @color, which matched as @match,
 * translucent, so that what lies under it matters. */
gboolean dye_sprite_may_fade (const DyeSprite *sprite, DyeMatch match, DyeColor color);

/* Once the art has been matched: warns of each part that matched no pixel, and of what else looks
 * like a mistake. Fails with DYE_ERROR_UNMATCHED when there are parts and none matched. */
gboolean dye_sprite_check_matched (DyeSprite *sprite, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DyeSprite, dye_sprite_free)

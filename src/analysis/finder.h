/* Finding the parts of a sprite and correcting them. The `parts` command and the studio both work
 * through a finder, which keeps what it has learnt about the art between calls.
 *
 * Pixel art gets parts with a base, and a mask only for the colours that parts share. Painted art
 * gets parts with a soft mask. New masks are pictures in memory.
 *
 * When frames are layers, points count along a row of canvases, one for each frame. */
#pragma once

#include "recolor/sprite.h"

typedef struct DyeFinder DyeFinder;

typedef enum
{
  DYE_ART_ANY, /* painted if a layer has more colours than a ramp holds, and else pixel art */
  DYE_ART_PIXEL,
  DYE_ART_PAINTED,
} DyeArtKind;

/* In place of a part's position in the recipe. */
#define DYE_NO_PART (-1)
#define DYE_NEW_PART (-2)

typedef struct
{
  const char *part; /* its name, or NULL to keep the pixel out of all parts */
  DyePoint point;
  const char *not_in; /* without a @part, in painted art: keeps it out of this one only, or NULL */
} DyePick;

/* Reads the art of @document, and keeps a reference to it. Fails when it has no visible pixel. */
DyeFinder *dye_finder_new (DyeDocument *document, const DyeSpriteOptions *options, DyeArtKind kind,
                           GError **error);
void dye_finder_free (DyeFinder *finder);

/* Adds another sheet of the same character, which gets the same parts. */
gboolean dye_finder_add_sheet (DyeFinder *finder, DyeDocument *document, GError **error);

gboolean dye_finder_is_painted (const DyeFinder *finder);

/* Whether flat pixel art has turned out to have a single colour, once its parts have been found. */
gboolean dye_finder_has_one_color (const DyeFinder *finder);

/* A DyeRecipe without variants for each sheet; they differ only in their masks. @picks holds
 * DyePicks on the first sheet, and may be NULL. Painted art has no parts but those picked. */
GPtrArray *dye_finder_find (DyeFinder *finder, const GArray *picks, GError **error);

/* Corrections edit any @recipe that fits the first sheet, and leave it as it was when they fail.
 * Ramps grow and shrink with their base, and a part that loses its last pixel goes. So @part, a
 * position in the recipe, is updated; it becomes DYE_NO_PART if that part went. */

/* Gives what lies at @points to @part, which may be DYE_NEW_PART or DYE_NO_PART. One point is a
 * click, which takes the patch around it; more are a stroke, which takes just those pixels. The
 * same spot follows in every frame. */
gboolean dye_finder_give (DyeFinder *finder, DyeRecipe *recipe, int *part, const DyePoint *points,
                          guint n_points, GError **error);

/* The same, but takes them away from @part, and leaves the pixels of other parts alone. */
gboolean dye_finder_take (DyeFinder *finder, DyeRecipe *recipe, int *part, const DyePoint *points,
                          guint n_points, GError **error);

/* Gives @part the pixels that @coverage selects; it has a byte for each pixel of the canvas. A new
 * part is called @name, or if that is NULL after its colour. In pixel art, a selection that lies
 * within one frame follows in the others. */
gboolean dye_finder_give_area (DyeFinder *finder, DyeRecipe *recipe, int *part,
                               const guint8 *coverage, const char *name, GError **error);

/* Cuts @part in two where it holds together least, and sets @part to the new one. */
gboolean dye_finder_split (DyeFinder *finder, DyeRecipe *recipe, int *part, GError **error);

/* Gives @part all the pixels of the part at position @other. */
gboolean dye_finder_merge (DyeFinder *finder, DyeRecipe *recipe, int *part, guint other,
                           GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DyeFinder, dye_finder_free)

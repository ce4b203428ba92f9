/* What the files behind a finder share. */
#pragma once

#include "analysis/finder.h"
#include "analysis/painted/painting.h"
#include "analysis/parts/segment.h"

typedef struct
{
  DyeSprite *sprite; /* with no parts */

  /* For soft parts: all its canvases side by side, and what is known of that picture. Both are NULL
   * until they are needed. */
  DyeImage *picture;
  DyePainting *painting;
} DyeFinderSheet;

struct DyeFinder
{
  DyeSpriteOptions options;
  DyeArtKind kind; /* as it was asked for */
  gboolean is_painted;
  gboolean is_layered; /* some picture is made of several layers of art */
  gboolean has_blank;  /* the bottom layer is one flat colour, and has no pane */

  GArray *sheets;    /* of DyeFinderSheet */
  GArray *panes;     /* the layers of all sheets that show, bottom first, and then hidden ones */
  DyeMosaic *mosaic; /* of those; NULL until dye_finder_lay_out */

  /* Painted art: the masks that were found last, by the GBytes of their clicks. */
  GHashTable *found_masks;
};

static inline DyeFinderSheet *
dye_finder_sheet (const DyeFinder *finder, guint index)
{
  return &g_array_index (finder->sheets, DyeFinderSheet, index);
}

/* How many canvases a mask has side by side: one for each frame if frames are layers. */
guint dye_sprite_count_canvases (const DyeSprite *sprite);

/* Counts the colours of @picture whatever their alpha, until there are more than a ramp holds. */
void dye_census_add_ramp_colors (DyeCensus *census, const DyeImage *picture);

/* The pane of the first sheet that shows a pixel at @point, or NULL. Makes @point relative to it.
 */
const DyePane *dye_finder_locate (const DyeFinder *finder, DyePoint *point);

gboolean dye_finder_lay_out (DyeFinder *finder, GError **error);

/* The first sheet, tied to @recipe. */
DyeSprite *dye_finder_tie (const DyeFinder *finder, const DyeRecipe *recipe, GError **error);

/* Records @pick in @recipe, in a new part if none has its name. Returns the position of the part,
 * or DYE_NO_PART for a skip. */
int dye_recipe_note_pick (DyeRecipe *recipe, const DyePick *pick);

/* Fails because a new part would have no pixels. */
gboolean dye_fail_on_nothing (GError **error);

/* Each adds parts to @recipe, which has none. The first leaves their bases empty, and fills in
 * @labels instead. */
void dye_finder_find_in_flat (DyeFinder *finder, const GArray *picks, DyeRecipe *recipe,
                              DyeLabel *labels);
void dye_finder_find_in_layers (const DyeFinder *finder, DyeRecipe *recipe);

/* Gives each part of @recipe the soft mask that its clicks find on sheet number @sheet. */
gboolean dye_finder_find_soft (DyeFinder *finder, guint sheet, DyeRecipe *recipe, GError **error);

typedef enum
{
  DYE_CORRECTION_GIVE,
  DYE_CORRECTION_TAKE,
  DYE_CORRECTION_GIVE_AREA,
  DYE_CORRECTION_SPLIT,
  DYE_CORRECTION_MERGE,
} DyeCorrectionKind;

/* The arguments of one of the corrections in finder.h. */
typedef struct
{
  DyeCorrectionKind kind;
  const DyePoint *points;
  guint n_points;
  const guint8 *coverage;
  const char *name;
  guint other;
} DyeCorrection;

/* These may leave @recipe half changed when they fail. */
gboolean dye_finder_correct_pixels (DyeFinder *finder, DyeRecipe *recipe, int *part,
                                    const DyeCorrection *correction, GError **error);
gboolean dye_finder_correct_soft (DyeFinder *finder, DyeRecipe *recipe, int *part,
                                  const DyeCorrection *correction, GError **error);

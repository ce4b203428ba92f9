/* What labels.c, which writes the bases, hands to labels-masks.c. */
#pragma once

#include "analysis/parts/labels.h"

typedef struct
{
  const DyeMosaic *mosaic;
  DyeLabel *labels;
  DyeRecipe *recipe;
  guint n_panes; /* how many of the mosaic's panes, from the first on, the labels cover */

  /* For each pane, a flag for each label: whether that part lies on its layer. */
  guint8 *is_on;
  guint n_labels;
} DyeLabelling;

static inline DyePart *
dye_labelling_part (const DyeLabelling *labelling, guint label)
{
  return labelling->recipe->parts->pdata[label - 1];
}

/* For each colour of the mosaic, how many parts on pane number @pane have it in their base. */
guint *dye_labelling_count_claims (const DyeLabelling *labelling, guint pane);

/* Gives each part the mask that it needs on sheet number @sheet, or none. */
gboolean dye_labelling_draw_masks (const DyeLabelling *labelling, guint sheet, GError **error);

/* Learning a recipe from recoloured copies of a sprite. */
#pragma once

#include "analysis/learn/ramps.h"
#include "recolor/sprite.h"

typedef struct
{
  DyeSprite *original; /* with no parts */
  const DyeLayer *top; /* the layer or group of it that was copied */
  GPtrArray *layers;   /* the layers of pixels that show in that one */
  GPtrArray *names;    /* of the copies */
  GPtrArray *settled;  /* for each layer, an array with a table for each copy */
  GPtrArray *tables;   /* a ramp for each copy that only gives the indices other colours */
  DyeSplits splits;
} DyeLesson;

/* A lesson about the layer or group @top of @document, which may be its root. */
DyeLesson *dye_lesson_new (DyeDocument *document, const DyeLayer *top, GError **error);
void dye_lesson_free (DyeLesson *lesson);

/* A copy is another image, or another layer or group of the same image. */
gboolean dye_lesson_study_image (DyeLesson *lesson, DyeDocument *copy, GError **error);
gboolean dye_lesson_study_layer (DyeLesson *lesson, const DyeLayer *copy, GError **error);

/* Whether colours have several results only since the original's table lists them twice. Then the
 * index decides, and the splits do not matter. */
gboolean dye_lesson_goes_by_index (const DyeLesson *lesson);

/* A part for each layer that changed, with a ramp named after each copy. */
DyeRecipe *dye_lesson_conclude (const DyeLesson *lesson, GError **error);

/* Adds the @learnt part, which is called like its layer, to @recipe, a copy of @sprite's. A layer
 * that has a part already gives its ramps to that one. Returns the part that has them now. */
DyePart *dye_recipe_absorb (DyeRecipe *recipe, const DyeSprite *sprite, const DyePart *learnt,
                            GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DyeLesson, dye_lesson_free)

/* A stroke: the pixels that the pointer has passed over while its button was down. */
#pragma once

#include "model/viewport.h"
#include "recipe/recipe.h"

typedef struct
{
  GArray *pixels; /* of DyePoint, in the scene */
  GArray *trail;  /* of DyeRect, on the screen; empty until the pointer has moved */
  DyePlacement placement;
  DyePoint pointer;
} DyeStroke;

/* @pointer is a point of the screen, here and below. */
DyeStroke *dye_stroke_new (const DyePlacement *placement, DyePoint pointer);
void dye_stroke_free (DyeStroke *stroke);

/* Adds the pixels on the straight line to @pointer, as far as they are in view. */
void dye_stroke_extend (DyeStroke *stroke, DyePoint pointer);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DyeStroke, dye_stroke_free)

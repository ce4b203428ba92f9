/* Recolouring the pixels of layers, and remembering what each colour became. */
#pragma once

#include "image/memo.h"
#include "recolor/look.h"

/* Start it as all zeros, but for the sprite and the look, which it borrows. */
typedef struct
{
  DyeSprite *sprite;
  const DyeLook *look;
  const DyeLayer *remembered; /* the layer whose colours the memo holds */
  DyeMemo memo;
} DyePainter;

/* dye_look_paint_layer in the form of a DyeRepaint's paint, with a DyePainter as its @data. */
gboolean dye_painter_paint (void *data, const DyeLayer *layer, const DyeRect *rect,
                            DyeFormat format, void *pixels, GError **error);

/* A part's mask: which pixels of the canvas the part may claim. */
#pragma once

#include "image/document.h"
#include "recipe/recipe.h"

typedef struct
{
  DyeRect canvas;
  const DyeLayer *layer; /* that it was read from, or NULL */
  guint8 bits[];
} DyePartMask;

/* The mask of @part, which must have one. Free it with g_free. */
DyePartMask *dye_part_mask_new (DyeDocument *document, const DyePart *part, GError **error);

static inline gboolean
dye_part_mask_covers (const DyePartMask *mask, int x, int y)
{
  const gsize at = (gsize) y * mask->canvas.width + x;

  return x >= 0 && y >= 0 && x < mask->canvas.width && y < mask->canvas.height
         && (mask->bits[at / 8] >> at % 8 & 1);
}

/* A part's mask, read into the form that its kind needs. */
#pragma once

#include "image/document.h"
#include "recipe/recipe.h"

#define DYE_FULL_WEIGHT 65535

/* It lies on the canvas. Where frames are layers, it may instead be a row of canvases, one for each
 * frame. Only the member for its kind is set. */
typedef struct
{
  int width, height;
  int frame_step; /* how much further right it lies for each frame; 0 unless it is such a row */

  guint8 *bits;      /* a hard mask has one bit for each pixel */
  guint16 *weights;  /* a soft mask has one weight for each pixel, up to DYE_FULL_WEIGHT */
  DyeImage *picture; /* a shared mask stays a picture, which may have any size */
} DyePartMask;

/* The mask of @part, which must have one. A picture of one frame's size serves each of @frames. */
DyePartMask *dye_part_mask_new (DyeDocument *document, const DyeFrames *frames, const DyePart *part,
                                GError **error);
void dye_part_mask_free (DyePartMask *mask);

/* The layer or group that serves as the mask of @part, or NULL. */
const DyeLayer *dye_part_find_mask_layer (const DyePart *part, const DyeDocument *document);

/* The mask of @part as a picture that dye_part_set_mask takes, however it is stored. */
DyeImage *dye_part_read_mask (const DyePart *part, DyeDocument *document, GError **error);

/* Sets the error for masks that do not fit the memory, and returns NULL. */
void *dye_fail_mask_memory (GError **error);

/* Where the canvas lies in @mask for a layer of frame number @frame. */
static inline DyeRect
dye_part_mask_window (const DyePartMask *mask, guint frame)
{
  return (DyeRect){ mask->frame_step * (int) frame, 0,
                    mask->frame_step > 0 ? mask->frame_step : mask->width, mask->height };
}

/* Whether a hard mask is on at a pixel of the canvas or beyond. */
static inline gboolean
dye_part_mask_covers (const DyePartMask *mask, guint frame, int x, int y)
{
  const DyeRect window = dye_part_mask_window (mask, frame);
  const gsize at = (gsize) y * mask->width + window.x + x;

  return x >= 0 && y >= 0 && x < window.width && y < window.height
         && (mask->bits[at / 8] >> at % 8 & 1);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DyePartMask, dye_part_mask_free)

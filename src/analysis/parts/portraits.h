/* How the parts of flat art lie and look, and which of them are those of a person. Heights count
 * from 0 at the top of a figure to 1 at its foot. */
#pragma once

#include "analysis/parts/mosaic.h"
#include "analysis/roles.h"

typedef struct
{
  guint label;
  float share;          /* of all dots */
  float height, spread; /* the mean of its heights, and their standard deviation */
  float in_face;        /* the share of its dots at the height of a face */
  float offset;         /* the mean, from 0 in the middle of the figure to 1 at its sides */
  float in_ink;         /* the share of its dots that are nearly black */
  float in_hands;       /* the share of its dots in patches that could be hands */
  float face_height;    /* the mean height of its patches that could be faces, or 0 */
  DyeColor color;
  DyeRole role;
} DyePortrait;

/* Whether the art has one figure or few dots. It then tells the nets too little, and they cut one
 * material into several parts. */
gboolean dye_mosaic_is_scant (const DyeMosaic *mosaic);

/* How far apart two parts are in colour. Below 1 they may be pieces of one material. */
float dye_portraits_gap (const DyePortrait *first, const DyePortrait *second);

/* Below this gap from the skin, a part without a role is more of it. */
#define DYE_SAME_SKIN 0.5F

/* A portrait for each of @labels from 1 to @count, with its role. */
DyePortrait *dye_mosaic_portray (const DyeMosaic *mosaic, const DyeLabel *labels, guint count);

/* For dye_mosaic_portray: gives the @portraits of upright figures their roles. */
void dye_portraits_cast (DyePortrait *portraits, guint count, gboolean is_scant);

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
  DyeColor color;
  DyeRole role;
} DyePortrait;

/* A portrait for each of @labels from 1 to @count, with its role. */
DyePortrait *dye_mosaic_portray (const DyeMosaic *mosaic, const DyeLabel *labels, guint count);

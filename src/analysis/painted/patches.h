/* The patch of even ground around each group of clicks, and how far everything else is from it. */
#pragma once

#include "analysis/painted/steps.h"

/* Distances in place are measured between squares of this side. */
#define DYE_PATCH_CELL 8

/* A pixel's distance from a patch is the sum of those of its tone and of its cell. */
typedef struct
{
  float size; /* in pixels; while it is 0 the others are NULL */
  float *by_tone;
  float *by_cell;
} DyePatch;

typedef struct
{
  const DyeStudy *study;
  int columns, rows; /* of cells */
  DyePatch groups[DYE_ALL_GROUPS];
  DyeReached *reached;
  float *planes; /* the lightness of every tone, then its a, its b and its chroma */
} DyePatches;

/* @seeds holds DyeSeeds. */
DyePatches *dye_patches_new (const DyeStudy *study, const GArray *seeds);
void dye_patches_free (DyePatches *patches);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DyePatches, dye_patches_free)

/* The patch of even ground around each group of clicks, and how far everything else is from it. */
#pragma once

#include "analysis/painted/steps.h"

/* Distances in place are measured between squares of this side. */
#define DYE_PATCH_CELL 8

/* The most that lying far from a patch adds to the distance from it. */
#define DYE_MOST_PLACE_COST 2.0F

/* A distance at which a patch has no say. */
#define DYE_FAR 100

/* A pixel's distance from a patch is the sum of those of its tone and of its cell. */
typedef struct
{
  float size;     /* in pixels, which count for less further out; while it is 0 the rest is too */
  float inkiness; /* the share of it that lies in thin dark lines */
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

/* @seeds holds DyePatchSeeds. */
DyePatches *dye_patches_new (const DyeStudy *study, const GArray *seeds);
void dye_patches_free (DyePatches *patches);

/* Takes away the say of @group in the cells that its patch is not in. */
void dye_patches_confine (DyePatches *patches, guint group);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DyePatches, dye_patches_free)

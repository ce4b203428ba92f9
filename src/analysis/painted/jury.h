/* Each pixel is compared with the patch around every click, by colour and a little by place. */
#pragma once

#include "analysis/painted/patches.h"

/* The patches that have a say. */
typedef struct
{
  const DyePatches *patches;
  guint32 groups;                           /* a bit for each group that has a say */
  const DyePatch *sides[2][DYE_MAX_GROUPS]; /* those of the picks, and those of the skips */
  guint counts[2];
} DyeJury;

DyeJury dye_jury_call (const DyePatches *patches, guint32 groups);
DyeVote dye_jury_vote (const DyeJury *jury, int x, int y);

/* Finds the clicks that would turn far more than their user can have meant. Each is confined to its
 * own patch, and loses its say if even that is too much. Returns the groups that still have one. */
guint32 dye_patches_restrain (DyePatches *patches, const GArray *seeds);

/* Groups of dots, and how likely two of them are to be one part. */
#pragma once

#include "analysis/parts/segment.h"

/* Makes a group of each band. @bands has that of each dot of @puzzle, from 1 to below @count, and 0
 * for all other dots. */
DyeGroups *dye_groups_new (const DyePuzzle *puzzle, const DyeLabel *bands, guint count);
void dye_groups_free (DyeGroups *groups);

/* The share of all dots that are in @group. */
float dye_groups_share (const DyeGroups *groups, guint group);

/* The mean lightness of @group, and whether any dots of two groups share a side. */
float dye_groups_lightness (const DyeGroups *groups, guint group);
gboolean dye_groups_touch (const DyeGroups *groups, guint first, guint second);

/* The label of the seeds in @group, or -1 if it has none. */
int dye_groups_pick (const DyeGroups *groups, guint group);

/* The share of the border of @group that lies on the outline of a figure. */
float dye_groups_exposure (const DyeGroups *groups, guint group);

/* Fills in the @clues about two groups, neither of them empty, and returns how many there are.
 * Returns 0 for groups that neither come near each other nor share a tone. */
guint dye_groups_find_clues (const DyeGroups *groups, guint first, guint second, float *clues);

/* Moves all dots of @gone to @kept. */
void dye_groups_join (DyeGroups *groups, guint kept, guint gone);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DyeGroups, dye_groups_free)

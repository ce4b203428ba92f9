/* How likely two groups of dots are to be one part. */
#pragma once

#include "analysis/parts/segment.h"

/* What is known of each group and each pair of groups. All of it adds up when two are joined. */
typedef struct DyeGroups DyeGroups;

/* @group_of has the group of each of @dots, from 1 to below @count, and 0 for all other dots. The
 * dots of one group have one tone. */
DyeGroups *dye_groups_new (const DyeMosaic *mosaic, const DyeDots *dots, const guint16 *group_of,
                           guint count);
void dye_groups_free (DyeGroups *groups);

/* The share of all dots that are in @group. */
float dye_groups_share (const DyeGroups *groups, guint group);

/* The logarithm of the odds that two groups, neither of them empty, are one part. */
float dye_groups_affinity (const DyeGroups *groups, guint first, guint second);

/* Moves all dots of @gone to @kept. */
void dye_groups_join (DyeGroups *groups, guint kept, guint gone);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DyeGroups, dye_groups_free)

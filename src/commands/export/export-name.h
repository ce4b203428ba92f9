/* What an export is called: NAME in NAME.json, NAME.palette.png and the helper NAME_dye. */
#pragma once

#include "commands/job.h"

/* The name for @job in a folder that has the DyeClaims @claims. Refuses one whose helper would be
 * that of another export there. */
char *dye_export_choose_name (const DyeJob *job, const GPtrArray *claims, GError **error);

/* What the commands that read and write palette files share. */
#pragma once

#include "commands/job.h"
#include "recolor/import.h"

/* --part, --art and --table. */
extern const DyeOption dye_gather_options[];

/* The ramps of the job's image: those of its parts, or else one ramp of the colours of its art or
 * its table. */
GPtrArray *dye_job_gather_ramps (DyeJob *job, GError **error);

/* What the arguments of palette-import ask for, in the job's open document. */
DyeImport dye_job_import (const DyeJob *job);

/* Writes @ramps to the job's --output. With no @format, the extension decides. */
gboolean dye_job_write_palette (DyeJob *job, const GPtrArray *ramps, const char *format,
                                GError **error);

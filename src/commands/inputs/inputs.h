/* Making a job's sprites out of operands: one each, or with --stack the layers of one. */
#pragma once

#include "commands/inputs/operands.h"
#include "commands/job.h"

/* Has GIMP open @path as the sprite @name. */
typedef DyeDocument *(*DyeOpenImage) (const char *path, const char *name, GError **error);

/* @open_image may be NULL if no image is going to be opened. */
gboolean dye_job_add_operands (DyeJob *job, const DyeOperands *operands, DyeOpenImage open_image,
                               GError **error);

/* Adds the pictures in and below @folder that need no GIMP, and warns of the others. @lender, which
 * may be NULL, is a file that the user does not expect among them. */
gboolean dye_job_add_folder (DyeJob *job, const char *folder, const char *lender, GError **error);

/* Names the pictures in the folders that are left out since nothing opens them. */
void dye_operands_warn (const DyeOperands *operands, DyeReporter *reporter);

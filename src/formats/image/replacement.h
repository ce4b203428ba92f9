/* A result that takes the place of the very file that its art came from. What that file has and the
 * result lacks would be lost for good, so it is refused. */
#pragma once

#include "base/outputs.h"
#include "formats/image/file-plan.h"

/* Whether writing the file of @plan to @path would replace its source. */
gboolean dye_file_plan_replaces_source (const DyeFilePlan *plan, const char *path);

/* Writes @bytes, which are the file of @plan, unless something would be lost. A picture that
 * @is_drawn is flat, as one from dye_file_plan_repaint is not. */
gboolean dye_file_plan_save (const DyeFilePlan *plan, GBytes *bytes, gboolean is_drawn,
                             DyeOutputs *outputs, const char *path, GError **error);

/* Dressing a model: a texture for the art as drawn and for each variant. */
#pragma once

#include "commands/mesh/sheet.h"
#include "mesh/format.h"
#include "mesh/sides.h"

/* The shading that --side-shading names, or NULL. */
const DyeShading *dye_job_side_shading (const DyeJob *job);

/* Gives @model the skins that the job asks for and @format can hold. */
gboolean dye_job_add_skins (DyeJob *job, const DyeMeshSheet *sheet, const DyeMeshFormat *format,
                            DyeModel *model, GError **error);

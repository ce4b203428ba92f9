/* Dressing a model: a texture for the art as drawn and for each variant. */
#pragma once

#include "commands/mesh/extrusion.h"
#include "mesh/sides.h"

/* The shading that --side-shading names, or NULL. */
const DyeSideShading *dye_job_side_shading (const DyeJob *job);

/* Gives the model of @extrusion the skins that the job asks for and @format can hold. */
gboolean dye_job_add_skins (DyeJob *job, const DyeExtrusion *extrusion, const DyeMeshFormat *format,
                            GError **error);

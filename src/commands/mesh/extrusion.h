/* The model that an extrude job's options describe, for the command and for its preview. */
#pragma once

#include "commands/mesh/sheet.h"
#include "mesh/format.h"

typedef struct
{
  DyeSprite *sprite;
  DyeMeshSheet *sheet;
  DyeModel *model;
} DyeExtrusion;

/* With as much as @format can hold. Nothing is written. */
DyeExtrusion *dye_extrusion_new (DyeJob *job, const DyeMeshFormat *format, GError **error);
void dye_extrusion_free (DyeExtrusion *extrusion);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DyeExtrusion, dye_extrusion_free)

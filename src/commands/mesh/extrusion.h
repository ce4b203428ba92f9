/* The model that an extrude job's options describe, for the command and for its preview. */
#pragma once

#include "commands/job.h"
#include "mesh/format.h"
#include "recolor/sprite.h"

typedef struct
{
  DyeSprite *sprite;
  DyeFrames *frames; /* the sprite's, or those of --tag; the empty ones too */
  DyeModel *model;
} DyeExtrusion;

/* With as much as @format can hold. Nothing is written. */
DyeExtrusion *dye_extrusion_new (DyeJob *job, const DyeMeshFormat *format, GError **error);
void dye_extrusion_free (DyeExtrusion *extrusion);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DyeExtrusion, dye_extrusion_free)

/* A sprite's frames in one picture: the canvas as --frame cuts it, or the layers side by side. */
#pragma once

#include "commands/job.h"
#include "mesh/model.h"
#include "recolor/sprite.h"

typedef struct
{
  DyeSprite *sprite; /* borrowed */
  int width, height;
  GArray *frames;    /* of DyeMeshFrame, the empty ones too */
  GPtrArray *layers; /* as dye_sprite_list_frames gives them */
} DyeMeshSheet;

DyeMeshSheet *dye_mesh_sheet_new (const DyeArguments *arguments, DyeSprite *sprite, GError **error);
void dye_mesh_sheet_free (DyeMeshSheet *sheet);

/* The size of each frame. */
static inline DyeRect
dye_mesh_sheet_frame (const DyeMeshSheet *sheet)
{
  return g_array_index (sheet->frames, DyeMeshFrame, 0).rect;
}

/* @variant NULL is the art as drawn. */
DyeImage *dye_mesh_sheet_draw (const DyeMeshSheet *sheet, const DyeVariant *variant,
                               GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DyeMeshSheet, dye_mesh_sheet_free)

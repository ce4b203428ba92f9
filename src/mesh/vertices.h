/* The corners of faces. X is right, y is up, and the front faces +z. */
#pragma once

#include "mesh/model.h"

#define DYE_CORNERS 4

typedef struct
{
  float x, y, z;
} DyeVector;

/* From the texture's top left corner, 0 to 1. */
typedef struct
{
  float u, v;
} DyeTexturePoint;

typedef struct
{
  DyeVector least, most;
} DyeBounds;

extern const DyeVector dye_normals[DYE_N_SIDES];

/* The corners of a face's two triangles, counter-clockwise from outside. */
extern const guint8 dye_triangle_corners[6];

static inline const DyeFace *
dye_shape_face (const DyeShape *shape, guint face)
{
  return &g_array_index (shape->faces, DyeFace, face);
}

void dye_face_positions (const DyeModel *model, const DyeFace *face,
                         DyeVector positions[DYE_CORNERS]);
void dye_face_texture_points (const DyeModel *model, const DyeMeshFrame *frame, const DyeFace *face,
                              DyeTexturePoint points[DYE_CORNERS]);

/* Bounds that hold nothing yet. */
DyeBounds dye_bounds_none (void);
void dye_bounds_add (DyeBounds *bounds, const DyeVector positions[DYE_CORNERS]);

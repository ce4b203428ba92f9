/* A model: the frames of a sheet, extruded, and a skin for each variant. */
#pragma once

#include "mesh/shape.h"

#define DYE_MAX_TRIANGLES (1 << 23)

typedef struct
{
  guint number;   /* in the sheet, from 0; empty frames count */
  DyeRect rect;   /* in the sheet */
  double seconds; /* how long the frame shows */
} DyeMeshFrame;

typedef struct
{
  char *name;
  DyeImage *picture; /* the sheet */
  DyeImage *texture; /* the picture itself, or the panels of its sides */
  GPtrArray *shapes; /* by frame; borrowed from the model, and NULL where this skin has nothing */
} DyeSkin;

typedef struct
{
  double scale;              /* how many units one pixel measures */
  double origin_x, origin_y; /* in pixels from a frame's top left corner */
  gboolean unlit;
} DyeModelOptions;

typedef struct
{
  char *name;
  DyeModelOptions options;
  GArray *frames;    /* of DyeMeshFrame, all of one size */
  GPtrArray *skins;  /* the default one, then the variants */
  GPtrArray *shapes; /* each different one, once */
  gsize n_triangles; /* in all frames */
} DyeModel;

/* Keeps a reference to @frames. */
DyeModel *dye_model_new (const char *name, const DyeModelOptions *options, GArray *frames);
void dye_model_free (DyeModel *model);

/* Keeps a reference to @picture, and may change the colour of its transparent pixels. All skins of
 * a model have @sides, or none has. */
gboolean dye_model_add_skin (DyeModel *model, const char *name, DyeImage *picture,
                             const DyeImage *sides, GError **error);

/* Once the skins are there: makes their shapes, and drops the frames that are empty in all. */
gboolean dye_model_extrude (DyeModel *model, const DyeRelief *relief, GError **error);

static inline gboolean
dye_skin_has_sides (const DyeSkin *skin)
{
  return skin->texture != skin->picture;
}

/* The shapes that @frame has in any skin, each once. The array is the caller's. */
GPtrArray *dye_model_shapes_of (const DyeModel *model, guint frame);

static inline const DyeMeshFrame *
dye_model_frame (const DyeModel *model, guint frame)
{
  return &g_array_index (model->frames, DyeMeshFrame, frame);
}

static inline const DyeSkin *
dye_model_skin (const DyeModel *model, guint skin)
{
  return model->skins->pdata[skin];
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DyeModel, dye_model_free)

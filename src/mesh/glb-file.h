/* The container of binary glTF: JSON and one buffer. */
#pragma once

#include "base/outputs.h"
#include "formats/json-write.h"

/* The buffer's views, in order. Only the last may stay empty. */
typedef enum
{
  DYE_GLB_POSITIONS,
  DYE_GLB_NORMALS,
  DYE_GLB_POINTS,
  DYE_GLB_INDICES,
  DYE_GLB_KEYS,
  DYE_N_GLB_VIEWS,
} DyeGlbView;

typedef struct
{
  JsonObject *json;
  GPtrArray *images; /* a PNG file's GBytes each, for the caller to fill in */
  GByteArray *views[DYE_N_GLB_VIEWS];
  JsonArray *accessors; /* belongs to the JSON */
} DyeGlb;

DyeGlb *dye_glb_new (guint n_images);
void dye_glb_free (DyeGlb *glb);

/* Room for @size more bytes in @view, valid until that view grows again. */
void *dye_glb_grow (DyeGlb *glb, DyeGlbView view, gsize size);

/* Describes the last @count elements of @view, of @width floats each, and returns the accessor's
 * number. The bounds may both be NULL. */
guint dye_glb_add_accessor (DyeGlb *glb, DyeGlbView view, guint count, int width,
                            const float *least, const float *most);

/* Describes the first @count indices, of @size bytes each. */
void dye_glb_add_index_accessor (DyeGlb *glb, guint count, gsize size);

/* Adds the images and the buffer to the JSON, and writes the file. */
gboolean dye_glb_write (DyeGlb *glb, DyeOutputs *outputs, const char *path, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DyeGlb, dye_glb_free)

/* Mesh files. To add a format, define its DyeMeshFormat in a file of its own and list it in
 * format.c. */
#pragma once

#include "base/outputs.h"
#include "mesh/model.h"

/* Where a model goes. */
typedef struct
{
  DyeOutputs *outputs;
  const char *path;
  char *const *frame_paths; /* by frame, for formats that hold one frame a file */
} DyeMeshTarget;

typedef struct
{
  const char *extension;
  gboolean has_variants; /* without them, only the default skin is written */
  gboolean has_sides;
  gboolean (*write) (const DyeModel *model, const DyeMeshTarget *target, GError **error);
} DyeMeshFormat;

extern const DyeMeshFormat dye_mesh_format_glb;
extern const DyeMeshFormat dye_mesh_format_obj;
extern const DyeMeshFormat dye_mesh_format_vbuff;
extern const DyeMeshFormat dye_mesh_format_vox;

/* The format that the extension of @path names. */
const DyeMeshFormat *dye_mesh_format_for_path (const char *path, GError **error);

/* For formats: the name of a file that goes with the target's. It has nothing in it that would need
 * quoting, which MTL cannot do. */
char *dye_mesh_companion_name (const DyeMeshTarget *target, const char *ending);

/* For formats: writes that file. */
gboolean dye_mesh_write_companion (const DyeMeshTarget *target, const char *ending,
                                   const void *data, gsize size, GError **error);

/* Not plain ".png", which is often the name of the sprite itself. */
#define DYE_TEXTURE_ENDING ".texture.png"

/* Writes the contents of the file for one frame. It may be called from several threads. */
typedef gboolean (*DyeFrameEncoder) (const DyeModel *model, guint frame, const void *data,
                                     DyeFile *file, GError **error);

/* For formats: writes a file for each frame and, if asked, the default skin's texture. */
gboolean dye_mesh_write_frames (const DyeModel *model, const DyeMeshTarget *target,
                                gboolean with_texture, DyeFrameEncoder encode, const void *data,
                                GError **error);

/* For formats: turns @count numbers of 32 bits, floats too, to little-endian order in place. */
void dye_words_to_little_endian (void *words, gsize count);

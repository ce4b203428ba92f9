/* One picture file on its way out. It keeps all that it can of the file that the art came from:
 * layers, indices, the colour table, chunks, colours under alpha 0, and the key. */
#pragma once

#include "base/outputs.h"
#include "formats/image/file-plan.h"

typedef struct DyePictureFile DyePictureFile;

/* Copies @plan, and keeps references to its frames. It borrows @recoloring, which may be NULL, and
 * tells how to treat the colours that are not drawn. */
DyePictureFile *dye_picture_file_new (DyeOutputs *outputs, const char *path,
                                      const DyeFilePlan *plan, const DyeRecoloring *recoloring,
                                      GError **error);
void dye_picture_file_unref (DyePictureFile *file);

/* The sheet of its plan, whose maker may still fill in a view before it is drawn. */
DyeFrames *dye_picture_file_sheet (const DyePictureFile *file);

/* A sink for the next view, which keeps a reference to @file. The last one writes the file. */
DyeSink *dye_picture_file_next_view (DyePictureFile *file, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DyePictureFile, dye_picture_file_unref)

/* A GIMP image as a whole document: it can also be flattened, changed and saved, and it reaches
 * GIMP's palettes and other images. */
#pragma once

#include "plugin/image.h"

/* As dye_gimp_image_open. */
DyeGimpDocument *dye_gimp_document_new (DyeHandle image, const char *name, gboolean owns_image,
                                        GError **error);

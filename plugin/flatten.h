/* GIMP's own compositor, run on a repainted scratch copy of an image. */
#pragma once

#include "image/document.h"

/* A member of DyeDocumentClass, for a DyeGimpDocument. */
DyeDocument *dye_gimp_flatten (DyeDocument *document, const DyeRepaint *repaint, GError **error);

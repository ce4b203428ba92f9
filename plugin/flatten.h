/* GIMP's own compositor, run on a repainted scratch copy of an image. */
#pragma once

#include "image/document.h"

/* Members of DyeDocumentClass, for a DyeGimpDocument. */
DyeDocument *dye_gimp_flatten (DyeDocument *document, const DyeRepaint *repaint, GError **error);
DyeDocument *dye_gimp_isolate (DyeDocument *document, const DyeLayer *layer, GError **error);

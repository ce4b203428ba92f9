/* --origin: the point of a frame that a mesh turns about. */
#pragma once

#include "image/pixels.h"

/* The places that have a name, NULL-terminated. */
const char *const *dye_origin_names (void);

/* Reads such a name, or "X,Y", as pixels from the top left corner of @frame. */
gboolean dye_origin_parse (const char *text, const DyeRect *frame, double *x, double *y,
                           GError **error);

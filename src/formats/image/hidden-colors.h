/* The colours that a PNG keeps under alpha 0. Artists bleed their art into those pixels, since an
 * engine that filters a texture mixes them into the edges: black there is a dark halo. Drawing
 * forgets them, so they are put back on the way to a file. */
#pragma once

#include "formats/image/image-file.h"

/* Whether @document, which may be NULL, is one whose hidden colours are kept. */
gboolean dye_document_keeps_hidden_colors (const DyeDocument *document);

/* Recolours @count hidden colours as if they showed. Black is taken for no colour, and stays. */
void dye_paint_hidden_colors (const DyeDocument *document, const DyeRecoloring *recoloring,
                              DyeColor *colors, gsize count);

/* Takes over @sink, which is for what is drawn of @rect of @document, and puts that rectangle's
 * hidden colours back. It borrows the rest. @recoloring may be NULL, to leave them as they were. */
DyeSink *dye_hidden_colors_wrap_sink (DyeDocument *document, const DyeRecoloring *recoloring,
                                      DyeSink *sink, const DyeRect *rect, DyeFormat format);

/* The new colours of everything in an Aseprite file, ready to be written. */
#pragma once

#include "formats/image/aseprite-file.h"

typedef struct
{
  DyeAseMode mode;     /* the file's own, unless the new colours need RGBA */
  GPtrArray *bitmaps;  /* the bytes of each, in that mode */
  GPtrArray *palettes; /* one for each frame, as in DyeAseFile */
} DyeAsePainting;

gboolean dye_ase_paint (const DyeAseDocument *document, const DyeRecoloring *recoloring,
                        DyeAsePainting *painting, GError **error);
void dye_ase_painting_clear (DyeAsePainting *painting);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DyeAsePainting, dye_ase_painting_clear)

/* Bringing the ramps of a palette file into a document, and fitting them to its art. */
#pragma once

#include "formats/palette/palette.h"
#include "recipe/recipe-text.h"

typedef struct
{
  const char *file;  /* FILE or FILE#GROUP/NAME */
  const char *part;  /* NULL for all the art, or for a part for each group of ramps in the file */
  const char *base;  /* the named ramp that the art is drawn in; NULL to seek it */
  gboolean replaces; /* a part's palette layer starts anew, instead of gaining ramps */
  DyeRecipeContext context; /* with the document */
} DyeImport;

/* The file as it is, read without warnings. */
DyePalette *dye_import_read (const DyeImport *import, GError **error);

/* A recipe of the parts that gain ramps, as they are going to be. Nothing is changed. */
DyeRecipe *dye_import_parts (const DyeImport *import, GError **error);

/* Adds the ramps to the palette layers of their parts, which are made if need be. */
gboolean dye_import_to_layers (const DyeImport *import, GError **error);

/* Makes one of the host's own palettes of each ramp. */
gboolean dye_import_to_host (const DyeImport *import, GError **error);

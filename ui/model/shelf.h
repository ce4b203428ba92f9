/* Ramps that outlast the studio. Each shelf is a palette file in the user's configuration folder,
 * so the program can read it too. */
#pragma once

#include "image/ramp.h"

typedef enum
{
  DYE_SHELF_COPIED,     /* the last ramp that was copied */
  DYE_SHELF_FAVOURITES, /* any number of ramps */
  DYE_SHELF_PALETTES,   /* the last few project palettes */
} DyeShelf;

/* The named DyeRamps on @shelf, newest first. One that was never used is empty. */
GPtrArray *dye_shelf_read (DyeShelf shelf, GError **error);

/* Puts a copy of @ramp first, in the stead of any with the same colours. */
gboolean dye_shelf_put (DyeShelf shelf, const DyeRamp *ramp, GError **error);

/* Takes off those with the colours of @ramp. */
gboolean dye_shelf_remove (DyeShelf shelf, const DyeRamp *ramp, GError **error);

/* All the ramps of a palette file or a recipe, with a name for each and a colour for each entry. A
 * recipe also gives one for each part that a variant dyes. */
GPtrArray *dye_ramps_read_file (const char *path, GError **error);

/* All the colours of a palette file, each once and opaque, named after the file. */
DyeRamp *dye_project_palette_read (const char *path, GError **error);

/* A ramp as the clipboard has it, which is a list of colour codes. Other text gives NULL. */
char *dye_ramp_print_codes (const DyeRamp *ramp);
DyeRamp *dye_ramp_parse_codes (const char *text);

/* Named matrix expressions: the built-in ones, and the user's own in a text file. */
#pragma once

#include "effects/matrix.h"

typedef struct
{
  char *name;       /* for --preset */
  char *label;      /* translated; the user's own have their name */
  char *expression; /* sound, and as dye_matrix_parse reads it */
} DyePreset;

/* The user's file, "spritedye/presets.txt" in their configuration folder. It need not exist. */
char *dye_presets_path (void);

/* The DyePresets: those built in, then those in @path, which replace any of the same name. NULL
 * stands for the user's file. A mistake in the file is an error with its line. */
GPtrArray *dye_presets_load (const char *path, GError **error);

/* The built-in ones alone, for when that fails. */
GPtrArray *dye_presets_built_in (void);

/* The preset called @name in any letter case, or an error that suggests the nearest. */
const DyePreset *dye_presets_find (const GPtrArray *presets, const char *name, GError **error);

/* Adds or replaces one preset in @path (NULL as above), and keeps the file's other lines. With
 * @matrix NULL it removes that preset. */
gboolean dye_presets_save (const char *path, const char *name, const DyeMatrix *matrix,
                           GError **error);

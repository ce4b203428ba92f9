/* Palette files of every format, as lists of ramps. */
#pragma once

#include "base/reporter.h"
#include "image/ramp.h"

typedef struct
{
  const char *format; /* by name, when the user has settled it; else NULL */
  gboolean columns;   /* ramps in a picture run downward */
  DyeReporter *reporter;
  gboolean whole_names; /* ramps keep their groups in their names, as for converting */
  gboolean wrapped;     /* a picture is one list of colours, row by row */
  gboolean table;       /* an indexed picture gives its colour table, and not its swatches */
} DyePaletteOptions;

typedef struct
{
  char *path; /* the file that was read, without a #GROUP/NAME */

  /* There is at least one DyeRamp. Where the file names its ramps they have the last part of that
   * name ("Teal" for Hair/Teal), or the whole where that is ambiguous. Otherwise their names are
   * NULL, and the first of several is the base: rows of a picture, or old and new colours. A ramp
   * may be longer than a recipe allows. */
  GPtrArray *ramps;
} DyePalette;

/* Reads @reference: FILE, FILE#GROUP, FILE#NAME or FILE#GROUP/NAME. A relative FILE is in @folder,
 * or with NULL in the current one. Errors name the file. */
DyePalette *dye_palette_read (const char *reference, const char *folder,
                              const DyePaletteOptions *options, GError **error);
void dye_palette_free (DyePalette *palette);

/* The FILE of @reference. A file whose own name has a "#" in it is found first. */
char *dye_palette_find_file (const char *reference, const char *folder);

/* All the ramps in @bytes, under their whole names. @path is for its extension and for messages. */
GPtrArray *dye_palette_decode (GBytes *bytes, const char *path, const DyePaletteOptions *options,
                               GError **error);

/* The bytes of the file @path that holds @ramps, whose names may be GROUP/NAME. Warns of what the
 * format cannot hold, and fails rather than leave entries out. */
GBytes *dye_palette_encode (const GPtrArray *ramps, const char *path,
                            const DyePaletteOptions *options, GError **error);

/* A copy of @ramps in which an entry that keeps has the colour of the first ramp of its group, or
 * failing that is transparent. */
GPtrArray *dye_palette_resolve (const GPtrArray *ramps);

/* The colours of all @ramps end to end, resolved likewise. */
DyeRamp *dye_palette_join (const GPtrArray *ramps);

/* The names of the formats, and what dialogs call them, NULL-terminated. */
const char *const *dye_palette_format_names (void);
const char *const *dye_palette_format_labels (void);

/* The name of the one format that the extension of @path stands for; NULL for none, and for ".pal"
 * and ".txt", which several share. */
const char *dye_palette_format_of (const char *path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DyePalette, dye_palette_free)

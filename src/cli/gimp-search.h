/* Finding a GIMP that has the plug-in, where each system keeps it. */
#pragma once

#include "base/error.h"

typedef struct
{
  int major, minor;
  char *program;       /* GIMP without a window */
  gboolean is_flatpak; /* then only "flatpak run" can start it */
  char *profile;       /* the folder of the user's own settings, which may not exist */
  char *plug_in;       /* Spritedye's executable for this GIMP */
} DyeGimp;

/* The newest GIMP for which there is a build of the plug-in, among those that SPRITEDYE_GIMP
 * allows. @own_path, the program's argv[0], leads to the plug-in of a build that is not installed.
 */
DyeGimp *dye_gimp_find (const char *own_path, GError **error);
void dye_gimp_free (DyeGimp *gimp);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DyeGimp, dye_gimp_free)

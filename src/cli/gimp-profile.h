/* A throwaway GIMP profile that holds only Spritedye, so that GIMP starts quickly, the user's own
 * is left alone, and runs do not disturb each other. */
#pragma once

#include "base/error.h"

typedef struct
{
  char *folder;
  char *program;        /* GIMP without a window */
  const char *variable; /* the one that tells that GIMP where its profile is */
} DyeGimpProfile;

/* Finds a GIMP that has a build of the plug-in, looking beside @own_path, the program's argv[0],
 * too. With @importing, the plug-ins that read formats other than XCF are there as well. */
DyeGimpProfile *dye_gimp_profile_new (const char *own_path, gboolean importing, GError **error);

/* Deletes the folder. */
void dye_gimp_profile_free (DyeGimpProfile *profile);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DyeGimpProfile, dye_gimp_profile_free)

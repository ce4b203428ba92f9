/* A throwaway GIMP profile that holds only Spritedye, so that GIMP starts quickly, the user's own
 * is left alone, and runs do not disturb each other. */
#pragma once

#include "base/scratch.h"
#include "cli/gimp-search.h"

/* Makes one for @gimp in the temporary folder. With @importing, the plug-ins that read formats
 * other than XCF are there as well. */
DyeScratch *dye_gimp_profile_new (const DyeGimp *gimp, gboolean importing, GError **error);

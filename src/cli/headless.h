/* Running a command line inside one GIMP without a window. */
#pragma once

#include "cli/call.h"
#include "cli/gimp-search.h"

/* Hands @words, the command line of @call, to the plug-in in @gimp. Passes on its messages and
 * progress, and appends its report. */
gboolean dye_headless_run (const DyeGimp *gimp, const DyeCall *call, const char *const *words,
                           DyeReporter *reporter, GString *report, GError **error);

/* Running a command line inside one GIMP without a window. */
#pragma once

#include "base/reporter.h"
#include "cli/gimp-profile.h"

/* Hands @words to the plug-in, passes on its messages and progress, and appends its report. */
gboolean dye_headless_run (const DyeGimpProfile *profile, const char *const *words,
                           DyeReporter *reporter, GString *report, GError **error);

/* --watch: running a command again whenever one of its inputs has been saved. */
#pragma once

#include "base/reporter.h"

/* Runs the command line @words once. What it has for standard output goes into @report. */
typedef gboolean (*DyeRunWords) (const char *own_path, const char *const *words,
                                 DyeReporter *reporter, GString *report, GError **error);

/* Calls @run once. If @words have --watch, it then does so after each change until the user
 * cancels, and a later run that fails is only reported. */
gboolean dye_watch_run (DyeRunWords run, const char *own_path, const char *const *words,
                        DyeReporter *reporter, GString *report, GError **error);

/* What several sprites, on several threads, have to say to one user. */
#pragma once

#include "base/reporter.h"

typedef struct DyeReports DyeReports;

/* Borrows @target, which may be NULL. */
DyeReports *dye_reports_new (DyeReporter *target, guint n_sprites);
void dye_reports_free (DyeReports *reports);

/* The reporter of one sprite. It passes on its share of the progress, and holds messages back. */
DyeReporter *dye_reports_begin (DyeReports *reports);

/* Frees that reporter. If it @is_heard, its messages are passed on, except for those that another
 * sprite has had: what the recipe causes is said once. Fails when the user has cancelled. */
gboolean dye_reports_end (DyeReporter *reporter, gboolean is_heard, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DyeReports, dye_reports_free)

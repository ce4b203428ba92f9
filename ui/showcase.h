/* What a command's dialog shows beside its form: a preview of the art, and swatches. */
#pragma once

#include "commands/job.h"

#include <gtk/gtk.h>

typedef struct DyeShowcase DyeShowcase;

/* Returns NULL when @command has nothing to show. The showcase lives as long as its widget. */
DyeShowcase *dye_showcase_new (const DyeCommand *command, DyeDocument *document);
GtkWidget *dye_showcase_widget (const DyeShowcase *showcase);

/* Shows what @job would do, which is not run. Required arguments may still be missing. */
gboolean dye_showcase_update (DyeShowcase *showcase, DyeJob *job, GError **error);

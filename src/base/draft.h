/* A file that is written out of sight and then takes its name in one step. Where the system has
 * unnamed files, not even a killed process leaves anything behind. Only outputs.c needs this.
 * Failures set errno. */
#pragma once

#include <glib.h>

typedef struct DyeDraft DyeDraft;

/* Whether the file @path holds these very bytes, which is quicker to see than to write a draft. */
gboolean dye_draft_is_needless (const char *path, const void *data, gsize size);

DyeDraft *dye_draft_new (const char *path);

/* Drops the draft unless it was published. */
void dye_draft_free (DyeDraft *draft);

gboolean dye_draft_write (DyeDraft *draft, const void *data, gsize size);

/* Ends the writing of a draft that may have to wait for long, among many. */
gboolean dye_draft_finish (DyeDraft *draft);

/* Gives a finished draft its name, making folders as needed. A file that holds the same bytes
 * already is left as it is. */
gboolean dye_draft_publish (DyeDraft *draft);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DyeDraft, dye_draft_free)

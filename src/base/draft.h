/* A file that is written in a scratch folder, and then takes its name in one step. Only outputs.c
 * needs this. Failures set errno. */
#pragma once

#include <glib.h>

typedef struct DyeDrafts DyeDrafts;
typedef struct DyeDraft DyeDraft;

/* The scratch folders of one run, which threads may share. Free its drafts before it. */
DyeDrafts *dye_drafts_new (void);
void dye_drafts_free (DyeDrafts *drafts);

/* Whether the file @path holds these very bytes, which is quicker to see than to write a draft. */
gboolean dye_draft_is_needless (const char *path, const void *data, gsize size);

/* A draft of the file @path, or of the file that @path is a symbolic link to. */
DyeDraft *dye_draft_new (DyeDrafts *drafts, const char *path);

/* Drops the draft unless it was published. */
void dye_draft_free (DyeDraft *draft);

gboolean dye_draft_write (DyeDraft *draft, const void *data, gsize size);

/* Ends the writing, so that thousands of drafts can wait without a descriptor each. @changes says
 * whether publishing it would change anything. */
gboolean dye_draft_finish (DyeDraft *draft, gboolean *changes);

/* Gives a finished draft its name, and the permissions of the file that it replaces. */
gboolean dye_draft_publish (DyeDraft *draft);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DyeDraft, dye_draft_free)

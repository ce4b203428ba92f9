/* A contact sheet: every variant of a bake side by side in one picture, which plays if they do. */
#pragma once

#include "commands/job.h"
#include "recolor/sprite.h"

typedef struct DyeContactSheet DyeContactSheet;

/* --contact-sheet, --tag and --zoom. */
extern const DyeOption dye_contact_sheet_options[];

/* Refuses a file's name that says no format, and the other options without one. */
gboolean dye_contact_sheet_check (const DyeJob *job, GError **error);

/* With room for each input of @job, which it borrows. NULL when the job asks for none. */
DyeContactSheet *dye_contact_sheet_new (DyeJob *job);
void dye_contact_sheet_free (DyeContactSheet *sheet);

/* Draws the @variants of input number @index. Threads may add different inputs at once. */
gboolean dye_contact_sheet_add (DyeContactSheet *sheet, guint index, DyeSprite *sprite,
                                const GPtrArray *variants, GError **error);

gboolean dye_contact_sheet_write (const DyeContactSheet *sheet, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DyeContactSheet, dye_contact_sheet_free)

/* A form: a control for each option, which keeps a set of arguments up to date. */
#pragma once

#include "commands/command.h"
#include "image/document.h"
#include "widgets/controls.h"

typedef struct DyeForm DyeForm;

/* Borrows @document and @arguments. The form lives as long as its widget. */
DyeForm *dye_form_new (const DyeCommand *command, DyeDocument *document, DyeArguments *arguments,
                       DyeChanged changed, void *data);
GtkWidget *dye_form_widget (const DyeForm *form);

/* Makes the controls anew from the arguments, for all options but the NULL-terminated @omitted. */
void dye_form_fill (DyeForm *form, const char *const *omitted);

/* Fails while a control holds something that its option does not take. */
gboolean dye_form_check (const DyeForm *form, GError **error);

/* Before running: fails, and moves the focus there, when a required value is missing. */
gboolean dye_form_check_complete (const DyeForm *form, GError **error);

/* Asks before a file that exists is written over, and returns whether to go on. */
gboolean dye_form_confirm_files (const DyeForm *form);

/* Unsets every argument that a dialog offers. */
void dye_form_reset (DyeForm *form);

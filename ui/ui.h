/* The dialogs. They know commands and documents, but not GIMP. */
#pragma once

#include "base/reporter.h"
#include "commands/command.h"
#include "image/document.h"

/* What the dialogs need to know of the program that they appear in. */
typedef struct
{
  guint32 parent_window; /* the X11 window to stay above, or 0 */
  gboolean dark;
  DyeReporter *reporter; /* the host's progress and messages; may be NULL */
} DyeUiHost;

/* Shows the dialog of @command, starting from @arguments, and runs the command on @document. The
 * values used are left in @arguments. Fails with DYE_ERROR_CANCELLED, having changed neither, when
 * the user cancels, and with another error when there is no display. */
gboolean dye_ui_run (const DyeCommand *command, DyeDocument *document, DyeArguments *arguments,
                     const DyeUiHost *host, GError **error);

/* The window that every command's dialog is built in: its buttons, its messages, and running a job
 * while it stays alive. */
#pragma once

#include "ui.h"
#include "widgets/controls.h"

enum
{
  DYE_RESPONSE_RESET = 1,
};

/* What a dialog is opened for. All of it is borrowed. */
typedef struct
{
  const DyeCommand *command;
  DyeDocument *document;
  DyeArguments *arguments; /* replaced by the values used, when the command has run */
  const DyeUiHost *host;
  GtkWindow *parent; /* another dialog that opened this one, or NULL */
} DyeRequest;

typedef struct
{
  DyeReporter reporter; /* of its jobs */
  const DyeRequest *request;
  DyeArguments *arguments; /* what the widgets edit */
  GtkWidget *window;
  GtkBuilder *builder;

  gboolean grows; /* taller, to show a message beside all of its content */
  gboolean busy;  /* a job is running, so nothing else may touch the document */
  gboolean stopping;
  gboolean succeeded;
  GThread *thread;
  GString *notes; /* what the last job had to say */
  gint64 next_pulse;
  guint refresh_source;
  DyeChanged refresh;
  void *refresh_data;
} DyeDialog;

DyeDialog *dye_dialog_new (const DyeRequest *request);
void dye_dialog_set_content (DyeDialog *dialog, GtkWidget *content);
void dye_dialog_free (DyeDialog *dialog);

/* Opens at this size, or as near to it as the screen allows. */
void dye_dialog_set_size (DyeDialog *dialog, int width, int height);

/* Takes away the summary and the Reset button, and returns the box where that stood. */
GtkWidget *dye_dialog_make_room (DyeDialog *dialog);

/* Shows one message, in the stead of the last. NULL shows none. Options that it names become the
 * labels of their controls. */
void dye_dialog_tell (DyeDialog *dialog, GtkMessageType type, const char *message);
void dye_dialog_show_error (DyeDialog *dialog, const GError *error);

/* For when nothing is wrong: says so if the result is going to be a new image, or shows no message.
 */
void dye_dialog_tell_of_result (DyeDialog *dialog);

/* Calls @refresh once before the next redraw, however often this is called until then. */
void dye_dialog_queue_refresh (DyeDialog *dialog, DyeChanged refresh, void *data);

/* Waits for a button, and returns GTK_RESPONSE_OK, DYE_RESPONSE_RESET or GTK_RESPONSE_CANCEL. */
int dye_dialog_wait (DyeDialog *dialog);

/* Runs any command on the dialog's document, with progress. A failure is shown. */
gboolean dye_dialog_run_job (DyeDialog *dialog, const DyeCommand *command,
                             const DyeArguments *arguments);

/* Runs the dialog's own command with its arguments, and remembers them. Returns whether the dialog
 * is done with: not after a failure, nor while there is a report to read. */
gboolean dye_dialog_accept (DyeDialog *dialog);

/* Hands the dialog's arguments back to its request, as those of a run that succeeded. */
void dye_dialog_succeed (DyeDialog *dialog);

/* The folder that the document is in, or the user's own. */
char *dye_document_folder (const DyeDocument *document);

/* The dialogs. Each returns whether its command has run. */
gboolean dye_form_dialog_run (const DyeRequest *request, const GError *problem);
gboolean dye_matrix_dialog_run (const DyeRequest *request);
gboolean dye_studio_run (const DyeRequest *request);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DyeDialog, dye_dialog_free)

/* The dialog of any command: a form made from its options, and a preview if it has one. */
#include "dialog.h"
#include "form.h"
#include "showcase.h"

#define FORM_WIDTH 400
#define WIDTH_WITH_PREVIEW 980
#define HEIGHT_WITH_PREVIEW 600

typedef struct
{
  DyeDialog *dialog;
  DyeForm *form;
  DyeShowcase *showcase; /* may be NULL */
} FormDialog;

/* A list of effects offers the presets itself. */
static const char *const omitted[] = { "preset", NULL };

static void
refresh (void *data)
{
  const FormDialog *self = data;
  const DyeRequest *request = self->dialog->request;
  g_autoptr (DyeJob) job =
      dye_job_new_for_document (request->command, self->dialog->arguments, request->document, NULL);
  g_autoptr (GError) error = NULL;

  if (dye_form_check (self->form, &error) && self->showcase != NULL)
    dye_showcase_update (self->showcase, job, &error);
  if (error != NULL)
    dye_dialog_show_error (self->dialog, error);
  else
    dye_dialog_tell_of_result (self->dialog);
}

static void
on_changed (void *data)
{
  const FormDialog *self = data;

  dye_dialog_queue_refresh (self->dialog, refresh, data);
}

static GtkWidget *
content_new (FormDialog *self)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 12);
  GtkWidget *column = dye_column_new (dye_form_widget (self->form), FORM_WIDTH);

  if (self->showcase != NULL)
    gtk_box_pack_start (GTK_BOX (box), dye_showcase_widget (self->showcase), TRUE, TRUE, 0);
  gtk_box_pack_start (GTK_BOX (box), column, self->showcase == NULL, TRUE, 0);
  return box;
}

static gboolean
accept (const FormDialog *self)
{
  g_autoptr (GError) error = NULL;

  if (!dye_form_check_complete (self->form, &error))
    {
      dye_dialog_show_error (self->dialog, error);
      return FALSE;
    }
  return dye_form_confirm_files (self->form) && dye_dialog_accept (self->dialog);
}

gboolean
dye_form_dialog_run (const DyeRequest *request, const GError *problem)
{
  g_autoptr (DyeDialog) dialog = dye_dialog_new (request);
  FormDialog self = { .dialog = dialog,
                      .showcase = dye_showcase_new (request->command, request->document) };

  dialog->grows = TRUE;
  self.form =
      dye_form_new (request->command, request->document, dialog->arguments, on_changed, &self);
  dye_form_fill (self.form, omitted);
  if (self.showcase != NULL)
    dye_dialog_set_size (dialog, WIDTH_WITH_PREVIEW, HEIGHT_WITH_PREVIEW);
  dye_dialog_set_content (dialog, content_new (&self));
  gtk_widget_child_focus (dye_form_widget (self.form), GTK_DIR_TAB_FORWARD);
  if (problem != NULL)
    dye_dialog_show_error (dialog, problem);
  else
    on_changed (&self);

  for (int response; (response = dye_dialog_wait (dialog)) != GTK_RESPONSE_CANCEL;)
    if (response == DYE_RESPONSE_RESET)
      {
        dye_form_reset (self.form);
        dye_form_fill (self.form, omitted);
        on_changed (&self);
      }
    else if (accept (&self))
      break;
  return dialog->succeeded;
}

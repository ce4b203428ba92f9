#include "plugin/procedures.h"

#include "commands/job.h"
#include "plugin/document.h"
#include "plugin/last-values.h"
#include "ui.h"

#define PROGRESS_DELAY (100 * G_TIME_SPAN_MILLISECOND)

const DyeOption dye_options_argument = {
  .name = "options",
  .kind = DYE_OPTION_TEXT,
  .help = N_ ("Any long options of the spritedye program, quoted as in a shell"),
};

typedef struct
{
  DyeReporter parent;
  GThread *thread; /* the only one that may call GIMP */
  const char *title;
  gboolean has_started;
  gint64 next_update;
} GimpReporter;

GPtrArray *
dye_procedure_list_arguments (const DyeCommand *command)
{
  g_autoptr (DyeArguments) arguments = dye_command_new_arguments (command);
  GPtrArray *options = g_ptr_array_new ();

  for (guint i = 0; i < G_N_ELEMENTS (command->arguments) && command->arguments[i] != NULL; i++)
    g_ptr_array_add (options, (DyeOption *) dye_arguments_find (arguments, command->arguments[i]));
  g_ptr_array_add (options, (DyeOption *) &dye_options_argument);
  return options;
}

static void
show_message (G_GNUC_UNUSED DyeReporter *reporter, G_GNUC_UNUSED DyeMessageKind kind,
              const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);

  gimp_message (valid);
}

/* GIMP cancels a plug-in by ending it. */
static gboolean
show_progress (DyeReporter *reporter, double fraction)
{
  GimpReporter *self = (GimpReporter *) reporter;

  if (g_thread_self () != self->thread || g_get_monotonic_time () < self->next_update)
    return TRUE;
  if (!self->has_started)
    gimp_progress_init (self->title);
  self->has_started = TRUE;
  gimp_progress_update (fraction);
  self->next_update = g_get_monotonic_time () + PROGRESS_DELAY;
  return TRUE;
}

/* An empty string leaves an option unset. */
static gboolean
set_value (DyeArguments *arguments, const DyeOption *option, const DyeProcedureValue *value,
           const DyeGimpDocument *document, GError **error)
{
  char number[G_ASCII_DTOSTR_BUF_SIZE];

  if (option->kind == DYE_OPTION_INTEGER || option->kind == DYE_OPTION_NUMBER)
    return dye_arguments_set (arguments, option->name,
                              g_ascii_formatd (number, sizeof number, "%.15g", value->number),
                              error);

  if (option->kind == DYE_OPTION_LAYER)
    {
      const DyeLayer *layer = dye_gimp_document_find (document, value->drawable);

      return layer != NULL ? dye_arguments_set (arguments, option->name, layer->name, error)
                           : dye_fail_usage (error, _ ("\"%s\" must be a layer of this image."),
                                             option->name);
    }

  if (value->text == NULL || value->text[0] == '\0')
    return TRUE;
  return option == &dye_options_argument
             ? dye_arguments_parse_line (arguments, value->text, error)
             : dye_arguments_set (arguments, option->name, value->text, error);
}

static gboolean
set_values (DyeArguments *arguments, const DyeCommand *command, const DyeProcedureValue *values,
            const DyeGimpDocument *document, GError **error)
{
  g_autoptr (GPtrArray) options = dye_procedure_list_arguments (command);

  for (guint i = 0; i < options->len; i++)
    if (!set_value (arguments, options->pdata[i], &values[i], document, error))
      return FALSE;
  return TRUE;
}

/* A failed procedure returns nothing but its message, so that takes the report along. */
static gboolean
run_job (const DyeCommand *command, const DyeArguments *arguments, DyeDocument *document,
         DyeReporter *reporter, char **text, GError **error)
{
  g_autoptr (DyeJob) job = dye_job_new_for_document (command, arguments, document, reporter);
  const gboolean done = dye_job_run (job, error);

  *text = g_strchomp (g_utf8_make_valid (job->report->str, -1));
  if (!done && (*text)[0] != '\0')
    g_prefix_error (error, "%s\n", *text);
  return done;
}

static gboolean
run_for_user (const DyeCommand *command, DyeInvocation *invocation, DyeArguments *arguments,
              DyeDocument *document, DyeReporter *reporter, GError **error)
{
  const gboolean has_run = dye_last_values_load (command, document, arguments);

  if (has_run && invocation->run_mode == GIMP_RUN_WITH_LAST_VALS)
    {
      if (!run_job (command, arguments, document, reporter, &invocation->text, error))
        return FALSE;
      if (invocation->text[0] != '\0')
        dye_note (reporter, "%s", invocation->text);
      return TRUE;
    }

  const DyeUiHost host = { dye_host_window (), dye_host_is_dark (), reporter };
  if (!dye_ui_run (command, document, arguments, &host, error))
    return FALSE;
  dye_last_values_save (command, document, arguments);
  return TRUE;
}

static gboolean
run (const DyeCommand *command, DyeInvocation *invocation, GError **error)
{
  GimpReporter reporter = { { show_message, show_progress },
                            g_thread_self (),
                            _ (command->summary) };
  g_autoptr (DyeArguments) arguments = dye_command_new_arguments (command);
  DyeGimpDocument *self = dye_gimp_document_new (invocation->image, NULL, FALSE, error);
  g_autoptr (DyeDocument) document = (DyeDocument *) self;

  if (self == NULL)
    return FALSE;
  dye_gimp_document_select (self, invocation->drawables, invocation->n_drawables);
  self->shows_images = invocation->run_mode != GIMP_RUN_NONINTERACTIVE;

  const gboolean done =
      self->shows_images
          ? run_for_user (command, invocation, arguments, document, &reporter.parent, error)
          : set_values (arguments, command, invocation->values, self, error)
                && run_job (command, arguments, document, &reporter.parent, &invocation->text,
                            error);
  if (reporter.has_started)
    gimp_progress_update (1);
  invocation->layer = self->made_layer;
  return done;
}

GimpPDBStatusType
dye_procedure_run (const DyeCommand *command, DyeInvocation *invocation, GError **error)
{
  g_autoptr (GError) problem = NULL;

  invocation->layer = DYE_NO_HANDLE;
  if (run (command, invocation, &problem))
    return GIMP_PDB_SUCCESS;
  if (g_error_matches (problem, DYE_ERROR, DYE_ERROR_CANCELLED))
    return GIMP_PDB_CANCEL;

  /* GIMP drops a message that is not UTF-8, as one with a file's name may be. */
  g_autofree char *message = g_utf8_make_valid (problem->message, -1);
  g_set_error_literal (error, problem->domain, problem->code, message);
  return g_error_matches (problem, DYE_ERROR, DYE_ERROR_USAGE) ? GIMP_PDB_CALLING_ERROR
                                                               : GIMP_PDB_EXECUTION_ERROR;
}

#include "cli/call.h"

#include "base/names.h"

const DyeCommand *
dye_call_find_command (const char *name, GError **error)
{
  g_autoptr (GPtrArray) known = g_ptr_array_new ();

  for (const DyeCommand *const *command = dye_commands (); *command != NULL; command++)
    {
      if ((*command)->gimp_only)
        continue;
      if (g_str_equal ((*command)->name, name))
        return *command;
      g_ptr_array_add (known, (DyeCommand *) *command);
    }

  g_autofree char *hint = dye_name_suggest_among (name, known);
  g_set_error (error, DYE_ERROR, DYE_ERROR_USAGE, _ ("There is no command \"%s\".%s"), name, hint);
  return NULL;
}

DyeCall *
dye_call_parse (const char *const *words, GError **error)
{
  const DyeCommand *command = dye_call_find_command (words[0], error);

  if (command == NULL)
    return NULL;

  g_autoptr (DyeArguments) arguments = dye_command_new_arguments (command);
  g_auto (GStrv) others = dye_arguments_parse (arguments, words + 1, error);
  DyeOperands *operands =
      others != NULL ? dye_operands_new ((const char *const *) others, command, arguments, error)
                     : NULL;
  if (operands == NULL)
    return NULL;

  DyeCall *call = g_new (DyeCall, 1);
  *call = (DyeCall){ command, g_steal_pointer (&arguments), operands };
  return call;
}

void
dye_call_free (DyeCall *call)
{
  dye_arguments_free (call->arguments);
  dye_operands_free (call->operands);
  g_free (call);
}

const DyeOperand *
dye_call_find_image (const DyeCall *call, gboolean importing)
{
  for (guint i = 0; i < call->operands->list->len; i++)
    {
      const DyeOperand *operand = call->operands->list->pdata[i];

      if (operand->kind == DYE_OPERAND_IMAGE
          && !(importing && dye_path_has_extension (operand->path, ".xcf")))
        return operand;
    }
  return NULL;
}

/* The files in a folder of results start with their sprite's name, unless a pattern names them. */
static gboolean
check_names_differ (const DyeJob *job, GError **error)
{
  const DyeOption *output = dye_arguments_find (job->arguments, "output");
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  if (output == NULL || output->kind != DYE_OPTION_FOLDER
      || dye_arguments_find (job->arguments, "pattern") != NULL)
    return TRUE;
  for (guint i = 0; i < job->inputs->len; i++)
    {
      const DyeInput *input = job->inputs->pdata[i];
      g_autofree char *in_files = dye_name_for_file (input->name);
      g_autofree char *key = dye_name_fold (in_files);
      const DyeInput *other = g_hash_table_lookup (seen, key);

      if (other != NULL)
        return dye_fail (error,
                         _ ("%s and %s would write files of the same names. Name one of them "
                            "anew, as NAME=PATH."),
                         other->paths[0], input->paths[0]);
      g_hash_table_insert (seen, g_steal_pointer (&key), (DyeInput *) input);
    }
  return TRUE;
}

DyeJob *
dye_call_new_job (const DyeCall *call, DyeOpenImage open_image, DyeReporter *reporter,
                  GError **error)
{
  g_autoptr (DyeJob) job = dye_job_new (call->command, call->arguments, reporter);

  job->in_program = TRUE;
  if (!dye_job_add_operands (job, call->operands, open_image, error) || !dye_job_check (job, error)
      || !check_names_differ (job, error))
    return NULL;

  /* A call that goes on to GIMP is made into a job there again. */
  if (open_image != NULL || dye_call_find_image (call, FALSE) == NULL)
    dye_operands_warn (call->operands, reporter);
  return g_steal_pointer (&job);
}

int
dye_exit_status (const GError *error)
{
  if (error == NULL)
    return 0;
  return g_error_matches (error, DYE_ERROR, DYE_ERROR_USAGE) ? 2 : 1;
}

#include "commands/job.h"

#include "base/names.h"
#include "base/parallel.h"
#include "formats/image/picture-file.h"

typedef struct
{
  DyeInput parent;
  DyeDocument *document;
} OpenInput;

static void
input_free (void *data)
{
  DyeInput *input = data;

  g_free (input->name);
  g_free (input->below);
  g_strfreev (input->paths);
  input->free (input);
}

GPtrArray *
dye_inputs_new (void)
{
  return g_ptr_array_new_with_free_func (input_free);
}

DyeJob *
dye_job_new (const DyeCommand *command, const DyeArguments *arguments, DyeReporter *reporter)
{
  DyeJob *job = g_new (DyeJob, 1);

  *job = (DyeJob){ .command = command,
                   .arguments = arguments,
                   .reporter = reporter,
                   .inputs = dye_inputs_new (),
                   .outputs = dye_outputs_new (),
                   .report = g_string_new (NULL) };
  return job;
}

static DyeDocument *
open_input_open (const DyeInput *input, G_GNUC_UNUSED GError **error)
{
  return dye_document_ref (((const OpenInput *) input)->document);
}

static void
open_input_free (DyeInput *input)
{
  dye_document_unref (((OpenInput *) input)->document);
  g_free (input);
}

DyeJob *
dye_job_new_for_document (const DyeCommand *command, const DyeArguments *arguments,
                          DyeDocument *document, DyeReporter *reporter)
{
  DyeJob *job = dye_job_new (command, arguments, reporter);
  OpenInput *input = g_new (OpenInput, 1);

  if (dye_arguments_has (arguments, "name"))
    {
      g_free (document->name);
      document->name = g_strdup (dye_arguments_text (arguments, "name"));
    }
  document->key = dye_arguments_key (arguments);
  input->parent = (DyeInput){ .name = g_strdup (document->name),
                              .paths = g_new0 (char *, 1),
                              .open = open_input_open,
                              .free = open_input_free };
  input->document = dye_document_ref (document);
  g_ptr_array_add (job->inputs, input);
  job->document = dye_document_ref (document);
  if (document->path != NULL)
    dye_outputs_add_input (job->outputs, document->path);
  return job;
}

void
dye_job_free (DyeJob *job)
{
  g_clear_pointer (&job->document, dye_document_unref);
  g_clear_pointer (&job->frames_file, dye_picture_file_unref);
  g_ptr_array_unref (job->inputs);
  dye_outputs_free (job->outputs);
  g_string_free (job->report, TRUE);
  g_free (job);
}

DyeDocument *
dye_job_open (DyeJob *job, guint index, GError **error)
{
  const DyeInput *input = job->inputs->pdata[index];

  if (index == 0 && job->document != NULL)
    return dye_document_ref (job->document);

  DyeDocument *document = input->open (input, error);
  if (document != NULL)
    document->key = dye_arguments_key (job->arguments);
  return document;
}

DyeDocument *
dye_job_document (DyeJob *job, GError **error)
{
  if (job->inputs->len == 0)
    g_set_error (error, DYE_ERROR, DYE_ERROR_USAGE, _ ("%s needs an image to work on."),
                 job->command->name);
  else if (job->document == NULL)
    job->document = dye_job_open (job, 0, error);
  return job->document;
}

void
dye_job_blame_input (const DyeJob *job, guint index, GError **error)
{
  const DyeInput *input = job->inputs->pdata[index];
  const char *name = g_strv_length (input->paths) == 1 ? input->paths[0] : input->name;

  if (error != NULL && *error != NULL && strstr ((*error)->message, name) == NULL)
    dye_error_locate (error, name);
}

void
dye_job_warn_of_strokes (const DyeJob *job, DyeDocument *document)
{
  for (guint i = 0; document->host->is_painted_on != NULL && i < document->layers->len; i++)
    {
      const DyeLayer *layer = document->layers->pdata[i];

      if (layer->is_result && layer->visible && layer->children == NULL
          && document->host->is_painted_on (document, layer))
        dye_warn (job->reporter,
                  _ ("The result \"%s\" has been painted on. Those strokes are not part of the "
                     "art, so no variant has them."),
                  layer->name);
    }
}

/* The file that the pictures of a command that returns a layer go to, or NULL. */
static const char *
picture_path (const DyeJob *job)
{
  return job->command->returns == DYE_RETURNS_LAYER ? dye_arguments_text (job->arguments, "output")
                                                    : NULL;
}

static gboolean
saves_document (const DyeJob *job)
{
  return picture_path (job) != NULL && dye_path_has_extension (picture_path (job), ".xcf");
}

gboolean
dye_job_writes_png (const DyeJob *job)
{
  return (job->in_program || picture_path (job) != NULL) && !saves_document (job);
}

/* Engines give their pictures endings of their own, as BYOND's PNG files end in .dmi. */
static gboolean
ends_as_input (const DyeJob *job, const char *path)
{
  const DyeInput *input = job->inputs->len > 0 ? job->inputs->pdata[0] : NULL;
  const char *dot = strrchr (path, '.');

  return input != NULL && input->thread_safe && dot != NULL
         && dye_path_has_extension (input->paths[0], dot);
}

static gboolean
check_output (const DyeJob *job, GError **error)
{
  const char *path = picture_path (job);

  if (path == NULL)
    return !job->in_program || job->command->returns != DYE_RETURNS_LAYER || job->inputs->len == 0
           || dye_arguments_has (job->arguments, "print")
           || dye_fail_usage (error, _ ("Say where the result goes, with -o FILE.png."));
  if (!saves_document (job) && dye_image_format_for_path (path) == NULL
      && !ends_as_input (job, path))
    return dye_fail_usage (error, _ ("The output %s must end in .png, .gif, .aseprite or .xcf."),
                           path);
  if (saves_document (job) && !job->in_program)
    return dye_fail_usage (error, _ ("Inside GIMP, save the image yourself instead of naming %s."),
                           path);
  return TRUE;
}

gboolean
dye_job_check (const DyeJob *job, GError **error)
{
  g_autoptr (GPtrArray) options = dye_command_options (job->command);

  if (job->inputs->len == 0 && job->command->inputs != DYE_INPUTS_OPTIONAL)
    return dye_fail_usage (error, _ ("%s needs a file to work on."), job->command->name);
  if (job->inputs->len > 1 && job->command->inputs != DYE_INPUTS_MANY)
    return dye_fail_usage (error,
                           _ ("%s works on one sprite, and was given %u. If they are its layers, "
                              "add --stack."),
                           job->command->name, job->inputs->len);

  for (guint i = 0; i < options->len; i++)
    {
      const DyeOption *option = options->pdata[i];

      if ((option->flags & DYE_OPTION_REQUIRED) && !dye_arguments_has (job->arguments, option->name)
          && (job->in_program || option->fallback == NULL))
        return dye_fail_usage (error, _ ("%s needs --%s %s."), job->command->name, option->name,
                               option->placeholder);
    }
  return dye_arguments_check_frames (job->arguments, error) && check_output (job, error)
         && (job->command->check == NULL || job->command->check (job, error));
}

static void
prepare (DyeJob *job)
{
  dye_parallel_set_jobs (dye_arguments_integer (job->arguments, "jobs"));
  dye_outputs_set_depfile_target (job->outputs,
                                  dye_arguments_text (job->arguments, "depfile-target"));
  if (dye_arguments_has (job->arguments, "overwrite"))
    dye_outputs_allow_overwrite (job->outputs);
  for (guint i = 0; i < job->inputs->len; i++)
    for (char **path = ((DyeInput *) job->inputs->pdata[i])->paths; *path != NULL; path++)
      dye_outputs_add_input (job->outputs, *path);
}

static gboolean
check_can_save (DyeJob *job, GError **error)
{
  const DyeDocument *document = dye_job_document (job, error);

  return document != NULL
         && (document->host->save != NULL
             || dye_fail_usage (error, _ ("PNG files cannot be saved as %s. Write a .png."),
                                picture_path (job)));
}

static gboolean
save_document (DyeJob *job, GError **error)
{
  DyeDocument *document = job->document;

  document->host->commit (document);
  if (document->host->has_new_image != NULL && document->host->has_new_image (document)
      && dye_outputs_is_input (job->outputs, picture_path (job)))
    return dye_fail (error,
                     _ ("This result is a new picture without the layers of %s, so it may not "
                        "replace that file. Name another with -o."),
                     picture_path (job));

  g_autoptr (GBytes) bytes = document->host->save (document, error);
  return bytes != NULL
         && dye_outputs_write (job->outputs, picture_path (job), g_bytes_get_data (bytes, NULL),
                               g_bytes_get_size (bytes), error);
}

static gboolean
run_and_write (DyeJob *job, GError **error)
{
  const char *depfile = dye_arguments_text (job->arguments, "depfile");

  if (!dye_job_check (job, error))
    return FALSE;
  prepare (job);
  return (!saves_document (job) || check_can_save (job, error)) && job->command->run (job, error)
         && (!saves_document (job) || save_document (job, error))
         && (depfile == NULL || dye_outputs_write_depfile (job->outputs, depfile, error))
         && dye_outputs_commit (job->outputs, error);
}

static void
list_files (DyeJob *job)
{
  g_auto (GStrv) paths = dye_outputs_list (job->outputs);

  for (char **path = paths; *path != NULL; path++)
    if (g_strcmp0 (*path, dye_arguments_text (job->arguments, "depfile")) != 0)
      g_string_append_printf (job->report, "%s\n", *path);
}

gboolean
dye_job_run (DyeJob *job, GError **error)
{
  const gboolean done = run_and_write (job, error);

  if (job->document != NULL && job->document->host->commit != NULL)
    (done ? job->document->host->commit : job->document->host->discard) (job->document);
  if ((job->command->returns == DYE_RETURNS_TEXT || job->in_program) && job->report->len == 0
      && !dye_arguments_has (job->arguments, "quiet"))
    list_files (job);
  return done;
}

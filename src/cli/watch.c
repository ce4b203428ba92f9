/* Files are polled, since that also works on network drives and in folders shared with a container.
 */
#include "cli/watch.h"

#include "cli/call.h"
#include "cli/terminal.h"
#include "commands/recipe-options.h"
#include "recipe/references.h"

#include <gio/gio.h>
#include <stdio.h>

#define PAUSE (100 * G_TIME_SPAN_MILLISECOND)

/* A number that changes when the file @path is saved, or when the folder gains or loses a file. */
static guint
take_stamp (const char *path)
{
  g_autoptr (GDir) folder = g_dir_open (path, 0, NULL);
  guint stamp = 0;

  for (const char *name; folder != NULL && (name = g_dir_read_name (folder)) != NULL;)
    stamp += name[0] != '.' ? g_str_hash (name) : 0;
  if (folder != NULL)
    return stamp;

  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GFileInfo) info = g_file_query_info (
      file, G_FILE_ATTRIBUTE_ETAG_VALUE "," G_FILE_ATTRIBUTE_STANDARD_SIZE, 0, NULL, NULL);
  return info != NULL
             ? g_str_hash (g_file_info_get_etag (info)) + (guint) g_file_info_get_size (info)
             : 0;
}

static void
watch_path (GHashTable *stamps, const char *path)
{
  if (!g_hash_table_contains (stamps, path))
    g_hash_table_insert (stamps, g_strdup (path), GUINT_TO_POINTER (take_stamp (path)));
}

static void
watch_input (GHashTable *stamps, const DyeArguments *arguments, const DyeInput *input)
{
  const char *atlas = dye_arguments_text (arguments, "frames-from");
  g_autofree char *own_atlas =
      atlas != NULL ? dye_reference_expand (atlas, ".", input->paths[0]) : NULL;
  g_auto (GStrv) recipe_files = dye_list_recipe_files (arguments, input->paths[0]);

  if (own_atlas != NULL)
    watch_path (stamps, own_atlas);
  for (char **path = recipe_files; *path != NULL; path++)
    watch_path (stamps, *path);
  for (char **path = input->paths; *path != NULL; path++)
    {
      g_autofree char *folder = g_path_get_dirname (*path);

      watch_path (stamps, *path);
      if (input->below != NULL)
        watch_path (stamps, folder);
    }
}

/* Adds what the next run will read. Nothing is taken out, since a file may be missing only while it
 * is being saved. */
static void
watch_call (GHashTable *stamps, const char *const *words)
{
  g_autoptr (DyeCall) call = dye_call_parse (words, NULL);
  g_autoptr (DyeJob) job = call != NULL ? dye_call_new_job (call, NULL, NULL, NULL) : NULL;

  for (guint i = 0; job != NULL && i < job->inputs->len; i++)
    watch_input (stamps, call->arguments, job->inputs->pdata[i]);
  for (words++; call != NULL && *words != NULL; words++)
    {
      const char *equals = strchr (*words, '=');
      const char *path = equals != NULL ? equals + 1 : *words;

      if (g_file_test (path, G_FILE_TEST_IS_DIR)
          && g_strcmp0 (path, dye_arguments_text (call->arguments, "output")) != 0)
        watch_path (stamps, path);
    }
}

static gboolean
renew_stamps (GHashTable *stamps)
{
  gboolean has_changed = FALSE;
  GHashTableIter each;
  void *path, *old;

  for (g_hash_table_iter_init (&each, stamps); g_hash_table_iter_next (&each, &path, &old);)
    {
      const guint stamp = take_stamp (path);

      has_changed |= stamp != GPOINTER_TO_UINT (old);
      g_hash_table_iter_replace (&each, GUINT_TO_POINTER (stamp));
    }
  return has_changed;
}

/* Returns once something has changed and then rested, so that a file is not read half saved. */
static gboolean
wait_for_change (GHashTable *stamps, DyeReporter *reporter, GError **error)
{
  for (gboolean was_changing = FALSE;;)
    {
      g_usleep (PAUSE);
      if (dye_terminal_is_cancelled ())
        return dye_progress (reporter, 1, 1, error);

      const gboolean is_changing = renew_stamps (stamps);
      if (was_changing && !is_changing)
        return TRUE;
      was_changing = is_changing;
    }
}

static gboolean
asks_to_watch (const char *const *words)
{
  g_autoptr (DyeCall) call =
      g_strv_contains (words, "--watch") ? dye_call_parse (words, NULL) : NULL;

  return call != NULL && dye_arguments_has (call->arguments, "watch");
}

gboolean
dye_watch_run (DyeRunWords run, const char *own_path, const char *const *words,
               DyeReporter *reporter, GString *report, GError **error)
{
  if (!asks_to_watch (words))
    return run (own_path, words, reporter, report, error);

  g_autoptr (GHashTable) stamps = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  watch_call (stamps, words);
  if (!run (own_path, words, reporter, report, error))
    return FALSE;
  dye_terminal_clear ();
  (void) fputs (report->str, stdout);
  (void) fflush (stdout);
  g_string_truncate (report, 0);
  dye_note (reporter, _ ("Watching for changes. Press Ctrl+C to stop."));

  while (wait_for_change (stamps, reporter, error))
    {
      g_autoptr (GString) files = g_string_new (NULL);
      g_autoptr (GError) problem = NULL;

      watch_call (stamps, words);
      if (run (own_path, words, reporter, files, &problem))
        dye_note (reporter, _ ("Exported again."));
      else if (!dye_terminal_is_cancelled ())
        dye_report (reporter, DYE_MESSAGE_ERROR, "%s", problem->message);
    }
  return FALSE;
}

#include "cli/headless.h"

#include "cli/gimp-profile.h"
#include "cli/piped.h"
#include "cli/relay.h"

#include <fcntl.h>
#include <gio/gio.h>
#include <glib/gstdio.h>
#include <unistd.h>

/* A GIMP whose batch interpreter did not load waits for ever. */
#define START_TIMEOUT (120 * G_TIME_SPAN_SECOND)
#define TICK_MILLISECONDS 100

typedef struct
{
  DyeAnswer answer;
  GCancellable *stop;
  gint64 deadline;
  gboolean is_reading;
  gboolean was_cancelled;
} Listener;

#ifdef G_OS_UNIX
/* Ctrl+C then reaches only the program, which lets the plug-in drop its unfinished files. */
static void
leave_terminal (G_GNUC_UNUSED void *data)
{
  setsid ();
}
#endif

static void
add_word (GStrvBuilder *words, const char *start, const char *end)
{
  g_autofree char *word = g_strconcat (start, end, NULL);

  g_strv_builder_add (words, word);
}

static GStrv
list_words (const DyeGimp *gimp, const char *profile)
{
  g_autoptr (GStrvBuilder) words = g_strv_builder_new ();
  g_autofree char *name = g_path_get_basename (gimp->program);

  if (gimp->is_flatpak)
    {
      g_strv_builder_add_many (words, "flatpak", "run", NULL);
      add_word (words, "--command=", name);
      add_word (words, "--filesystem=", profile);
    }
  g_strv_builder_add_many (words, gimp->is_flatpak ? "org.gimp.GIMP" : gimp->program,
                           "--no-interface", "--no-fonts", "--stack-trace-mode=never",
                           "--batch-interpreter=" DYE_RELAY_PROCEDURE, "--batch", DYE_RELAY_RUN,
                           "--batch", DYE_RELAY_QUIT, NULL);
  return g_strv_builder_end (words);
}

/* GLib can give a process a file as its standard error only on Unix. On every system it hands on
 * the program's own, so that is the log for a moment. */
static GSubprocess *
spawn_with_log (GSubprocessLauncher *launcher, GStrv words, const char *profile, GError **error)
{
  g_autofree char *path = g_build_filename (profile, DYE_RELAY_LOG, NULL);
  const int log = g_open (path, O_WRONLY | O_CREAT | O_APPEND, 0600);
  const int own = dup (STDERR_FILENO);

  dup2 (log, STDERR_FILENO);
  GSubprocess *process = g_subprocess_launcher_spawnv (launcher, (const char **) words, error);
  dup2 (own, STDERR_FILENO);
  close (own);
  close (log);
  return process;
}

static GSubprocess *
start_gimp (const DyeGimp *gimp, const char *profile, GError **error)
{
  g_autoptr (GSubprocessLauncher) launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE);
  g_auto (GStrv) words = list_words (gimp, profile);

  g_subprocess_launcher_setenv (launcher, gimp->major == 3 ? "GIMP3_DIRECTORY" : "GIMP2_DIRECTORY",
                                profile, TRUE);
  g_subprocess_launcher_setenv (launcher, DYE_RELAY_VARIABLE, profile, TRUE);

  /* GIMP 3.2 would make a temporary folder of its own, and may leave it behind. */
  g_subprocess_launcher_setenv (launcher, "GIMP3_TEMPDIR", profile, TRUE);
#ifdef G_OS_UNIX
  g_subprocess_launcher_set_child_setup (launcher, leave_terminal, NULL, NULL);
#endif
  return spawn_with_log (launcher, words, profile, error);
}

static void
on_line (GObject *stream, GAsyncResult *result, void *data)
{
  Listener *listener = data;
  g_autofree char *line =
      g_data_input_stream_read_line_finish (G_DATA_INPUT_STREAM (stream), result, NULL, NULL);

  if (line != NULL)
    dye_relay_hear (&listener->answer, line);
  listener->is_reading = line != NULL && !listener->answer.has_ended;
  if (listener->is_reading)
    g_data_input_stream_read_line_async (G_DATA_INPUT_STREAM (stream), G_PRIORITY_DEFAULT,
                                         listener->stop, on_line, listener);
}

static gboolean
on_tick (void *data)
{
  Listener *listener = data;

  listener->was_cancelled =
      !dye_progress (listener->answer.reporter, listener->answer.progress, 1, NULL);
  if (listener->was_cancelled
      || (!listener->answer.has_started && g_get_monotonic_time () > listener->deadline))
    g_cancellable_cancel (listener->stop);
  return G_SOURCE_CONTINUE;
}

/* Closes the pipe when it returns. */
static void
listen_to (GSubprocess *gimp, Listener *listener)
{
  g_autoptr (GDataInputStream) lines =
      g_data_input_stream_new (g_subprocess_get_stdout_pipe (gimp));
  const guint ticker = g_timeout_add (TICK_MILLISECONDS, on_tick, listener);

  listener->is_reading = TRUE;
  g_data_input_stream_set_newline_type (lines, G_DATA_STREAM_NEWLINE_TYPE_ANY);
  g_data_input_stream_read_line_async (lines, G_PRIORITY_DEFAULT, listener->stop, on_line,
                                       listener);
  while (listener->is_reading)
    g_main_context_iteration (NULL, TRUE);
  g_source_remove (ticker);
  g_input_stream_close (G_INPUT_STREAM (lines), NULL, NULL);
}

static gboolean
fail_with_log (const DyeGimp *gimp, const char *profile, GError **error)
{
  g_autofree char *path = g_build_filename (profile, DYE_RELAY_LOG, NULL);
  g_autofree char *log = NULL;

  g_file_get_contents (path, &log, NULL, NULL);
  return dye_fail (error, _ ("%s stopped before the work was done. It said:\n%s"), gimp->program,
                   log != NULL ? g_strstrip (log) : "");
}

gboolean
dye_headless_run (const DyeGimp *gimp, const DyeCall *call, const char *const *words,
                  DyeReporter *reporter, GString *report, GError **error)
{
  g_autoptr (DyeScratch) scratch =
      dye_gimp_profile_new (gimp, dye_call_find_image (call, TRUE) != NULL, error);

  if (scratch == NULL)
    return FALSE;

  const char *profile = dye_scratch_path (scratch);
  g_autofree char *piped = g_build_filename (profile, "piped", NULL);
  g_auto (GStrv) request = dye_store_piped_files (call, words, piped, error);
  g_autoptr (GSubprocess) process =
      request != NULL && dye_relay_write_request (profile, (const char **) request, error)
          ? start_gimp (gimp, profile, error)
          : NULL;
  if (process == NULL)
    return FALSE;

  g_autoptr (GCancellable) stop = g_cancellable_new ();
  Listener listener = { { reporter, report, piped },
                        stop,
                        g_get_monotonic_time () + START_TIMEOUT };
  listen_to (process, &listener);

  /* GIMP is left to quit by itself, since only then does babl store the conversions that it found.
   * Finding them again would add seconds to every start. */
  if (!listener.answer.has_started || (!listener.answer.has_ended && !listener.was_cancelled))
    g_subprocess_force_exit (process);
  g_subprocess_wait (process, NULL, NULL);

  if (listener.answer.error != NULL)
    {
      g_propagate_error (error, listener.answer.error);
      return FALSE;
    }
  if (listener.answer.has_ended)
    return TRUE;
  return dye_progress (reporter, 1, 1, error) && fail_with_log (gimp, profile, error);
}

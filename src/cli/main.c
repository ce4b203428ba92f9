/* The spritedye program. */
#include "base/heap.h"
#include "cli/call.h"
#include "cli/headless.h"
#include "cli/help.h"
#include "cli/terminal.h"
#include "cli/watch.h"
#include "commands/language.h"

#include <errno.h>
#include <stdio.h>

#ifdef G_OS_WIN32
#include <fcntl.h>
#include <io.h>
#include <windows.h>
#endif

static gboolean
is_help (const char *word)
{
  return g_str_equal (word, "--help") || g_str_equal (word, "-h");
}

static gboolean
asks_for_help (const char *const *words)
{
  for (; *words != NULL && !g_str_equal (*words, "--"); words++)
    if (is_help (*words))
      return TRUE;
  return FALSE;
}

/* @name is a command, or NULL for all of them. */
static gboolean
give_help (const char *name, GString *report, GError **error)
{
  const DyeCommand *command = name != NULL ? dye_call_find_command (name, error) : NULL;

  if (name != NULL && command == NULL)
    return FALSE;

  g_autofree char *text = command != NULL ? dye_help_for_command (command) : dye_help_overview ();
  g_string_append (report, text);
  return TRUE;
}

static gboolean
run_in_gimp (const char *own_path, const char *const *words, const DyeCall *call,
             DyeReporter *reporter, GString *report, GError **error)
{
  g_autoptr (DyeGimp) gimp = dye_gimp_find (own_path, error);

  if (gimp == NULL)
    return dye_error_locate (error, dye_call_find_image (call, FALSE)->path);
  return dye_headless_run (gimp, call, words, reporter, report, error);
}

static gboolean
run_command (const char *own_path, const char *const *words, DyeReporter *reporter, GString *report,
             GError **error)
{
  g_autoptr (DyeCall) call = dye_call_parse (words, error);
  g_autoptr (DyeJob) job = call != NULL ? dye_call_new_job (call, NULL, reporter, error) : NULL;

  if (job == NULL)
    return FALSE;
  if (dye_call_find_image (call, FALSE) != NULL)
    return run_in_gimp (own_path, words, call, reporter, report, error);

  const gboolean done = dye_job_run (job, error);
  g_string_append (report, job->report->str);
  return done;
}

static gboolean
run (const char *own_path, const char *const *words, DyeReporter *reporter, GString *report,
     GError **error)
{
  if (words[0] == NULL)
    return dye_fail_usage (error, _ ("Name a command."));
  if (g_str_equal (words[0], "--version"))
    return g_string_append (report, "spritedye " DYE_VERSION "\n") != NULL;
  if (is_help (words[0]) || g_str_equal (words[0], "help"))
    return give_help (words[1], report, error);
  if (asks_for_help (words))
    return give_help (words[0], report, error);
  return dye_watch_run (run_command, own_path, words, reporter, report, error);
}

static void
point_to_help (const char *name)
{
  if (name != NULL && dye_call_find_command (name, NULL) != NULL)
    (void) fprintf (stderr, _ ("See \"spritedye %s --help\".\n"), name);
  else
    (void) fputs (_ ("See \"spritedye --help\".\n"), stderr);
}

/* On Windows the program takes and prints UTF-8 with plain line breaks, as it does elsewhere. */
static GStrv
start (G_GNUC_UNUSED char **argv)
{
#ifdef G_OS_WIN32
  SetConsoleOutputCP (CP_UTF8);
  _setmode (_fileno (stdout), _O_BINARY);
  return g_win32_get_command_line ();
#else
  return g_strdupv (argv);
#endif
}

int
main (G_GNUC_UNUSED int argc, char **argv)
{
  g_auto (GStrv) words = start (argv);
  g_autoptr (GString) report = g_string_new (NULL);
  g_autoptr (GError) error = NULL;
  DyeReporter *reporter = dye_terminal_reporter ();

  dye_heap_refuse_when_exhausted ();
  dye_language_init ();
  run (words[0], (const char *const *) words + 1, reporter, report, &error);
  dye_terminal_clear ();

  if ((fputs (report->str, stdout) < 0 || fflush (stdout) != 0) && error == NULL)
    g_set_error (&error, DYE_ERROR, DYE_ERROR_INPUT, _ ("Standard output cannot be written: %s."),
                 g_strerror (errno));
  if (error != NULL)
    dye_report (reporter, DYE_MESSAGE_ERROR, "%s", error->message);
  if (dye_exit_status (error) == 2)
    point_to_help (words[1]);
  if (error != NULL)
    dye_terminal_pass_on_signal ();
  return dye_exit_status (error);
}

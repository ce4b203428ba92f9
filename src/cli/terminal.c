#include "cli/terminal.h"

#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#define BAR_WIDTH 30

/* Short work shows no bar at all. */
#define FIRST_DELAY (300 * G_TIME_SPAN_MILLISECOND)
#define REDRAW_DELAY (100 * G_TIME_SPAN_MILLISECOND)

static volatile sig_atomic_t caught_signal;
static gboolean is_terminal;
static gboolean bar_is_shown;
static gint64 next_redraw;

static void
on_signal (int number)
{
  /* A second Ctrl+C ends the program at once. Other signals repeat without anyone meaning that. */
  caught_signal = number;
  (void) signal (number, number == SIGINT ? SIG_DFL : on_signal);
}

/* A signal that the program's parent has it ignore stays ignored. */
static void
catch_signal (int number)
{
  if (signal (number, on_signal) == SIG_IGN)
    (void) signal (number, SIG_IGN);
}

void
dye_terminal_clear (void)
{
  if (bar_is_shown)
    (void) fputs ("\r\033[K", stderr);
  bar_is_shown = FALSE;
}

static void
print_message (G_GNUC_UNUSED DyeReporter *reporter, DyeMessageKind kind, const char *text)
{
#ifdef G_OS_UNIX
  /* A reader such as "head" that has had enough is no fault to complain of. */
  if (caught_signal == SIGPIPE)
    return;
#endif
  dye_terminal_clear ();
  if (kind == DYE_MESSAGE_WARNING)
    (void) fprintf (stderr, _ ("spritedye: warning: %s\n"), text);
  else
    (void) fprintf (stderr, "spritedye: %s\n", text);
}

static gboolean
show_progress (G_GNUC_UNUSED DyeReporter *reporter, double fraction)
{
  if (is_terminal && g_get_monotonic_time () >= next_redraw)
    {
      const double done = CLAMP (fraction, 0, 1);
      g_autofree char *bar = g_strnfill ((gsize) (done * BAR_WIDTH), '#');

      (void) fprintf (stderr, "\r[%-*s] %3d%%", BAR_WIDTH, bar, (int) (done * 100));
      bar_is_shown = TRUE;
      next_redraw = g_get_monotonic_time () + REDRAW_DELAY;
    }
  return caught_signal == 0;
}

DyeReporter *
dye_terminal_reporter (void)
{
  static DyeReporter reporter = { print_message, show_progress };

  is_terminal = isatty (STDERR_FILENO);
  next_redraw = g_get_monotonic_time () + FIRST_DELAY;
  catch_signal (SIGINT);
  catch_signal (SIGTERM);
#ifdef G_OS_UNIX
  /* Every signal that would end the program cancels its work instead, which drops unfinished files.
   */
  static const int others[] = { SIGHUP, SIGQUIT, SIGPIPE, SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU };
  for (gsize i = 0; i < G_N_ELEMENTS (others); i++)
    catch_signal (others[i]);

  /* A file size limit then fails a write, as a full disk does. */
  (void) signal (SIGXFSZ, SIG_IGN);
#endif
  return &reporter;
}

gboolean
dye_terminal_is_cancelled (void)
{
  return caught_signal != 0;
}

void
dye_terminal_pass_on_signal (void)
{
  if (caught_signal == 0)
    return;
  (void) signal (caught_signal, SIG_DFL);
  (void) raise (caught_signal);
}

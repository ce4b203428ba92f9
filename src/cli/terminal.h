/* The program's voice: messages on standard error, and progress there if it is a terminal. */
#pragma once

#include "base/reporter.h"

/* The one reporter. From this call on, a signal cancels the work at its next step, and a second
 * Ctrl+C ends the program at once. */
DyeReporter *dye_terminal_reporter (void);

/* Wipes the progress bar. */
void dye_terminal_clear (void);

/* Ends the program by the signal that cancelled the work, if one did, so that a shell's loop or a
 * build stops too. */
void dye_terminal_pass_on_signal (void);

/* Whether a signal has asked the program to stop. Unlike dye_progress, it draws no bar. */
gboolean dye_terminal_is_cancelled (void);

/* How the program and the plug-in in its headless GIMP talk. GIMP gives no exit status and prints
 * what it likes, so the program leaves its words in a file, and the plug-in answers with tagged
 * lines on standard output. The program cancels by no longer listening. */
#pragma once

#include "commands/inputs/inputs.h"

/* The procedure that GIMP is given as its batch interpreter, and the two commands that it takes. */
#define DYE_RELAY_PROCEDURE "plug-in-spritedye-serve"
#define DYE_RELAY_RUN "run"
#define DYE_RELAY_QUIT "quit"

/* The variable that names the folder with these two files. The log is GIMP's standard error. */
#define DYE_RELAY_VARIABLE "SPRITEDYE_RELAY"
#define DYE_RELAY_REQUEST "request"
#define DYE_RELAY_LOG "log"

typedef struct
{
  DyeReporter *reporter;
  GString *report;
  const char *unsaid; /* a folder that is taken off the paths in what the plug-in says */
  gboolean has_started;
  double progress;
  gboolean has_ended;
  GError *error; /* why the work failed, once it has ended */
} DyeAnswer;

/* For the program: leaves @words in @folder. */
gboolean dye_relay_write_request (const char *folder, const char *const *words, GError **error);

/* For the program: adds a line of GIMP's standard output to @answer. */
void dye_relay_hear (DyeAnswer *answer, const char *line);

/* For the plug-in: whether the program started this GIMP. */
gboolean dye_relay_is_serving (void);

/* For the plug-in: runs the request and answers it. */
void dye_relay_serve (DyeOpenImage open_image);

/* For the plug-in: what GIMP has printed so far. The caller frees it. */
char *dye_relay_read_log (void);

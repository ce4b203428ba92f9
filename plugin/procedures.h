/* Commands as GIMP procedures. After GIMP's own arguments, a procedure takes those of its command,
 * and then one string of options. */
#pragma once

#include "commands/command.h"
#include "plugin/host.h"

#define DYE_PROCEDURE_PREFIX "plug-in-spritedye-"
#define DYE_AUTHORS "The Spritedye developers"
#define DYE_COPYRIGHT "MIT licence"
#define DYE_YEAR "2026"
#define DYE_LAYER_RESULT_HELP "The layer that was made"
#define DYE_TEXT_RESULT_HELP "The report, or the files written"

/* The last argument. */
extern const DyeOption dye_options_argument;

/* The const DyeOptions that stand for the arguments of @command's procedure, that last one too. By
 * its kind an argument is an integer, a float, a drawable (DYE_OPTION_LAYER) or else a string. */
GPtrArray *dye_procedure_list_arguments (const DyeCommand *command);

typedef struct
{
  const char *text;
  double number;
  DyeHandle drawable;
} DyeProcedureValue;

typedef struct
{
  GimpRunMode run_mode;
  DyeHandle image;
  const DyeHandle *drawables;
  gsize n_drawables;
  const DyeProcedureValue *values; /* one for each argument; only read when not interactive */

  /* What it returns, by the command's DyeReturns. The caller frees the text. */
  DyeHandle layer;
  char *text;
} DyeInvocation;

/* Runs @command. Sets @error unless the status is success or cancel. */
GimpPDBStatusType dye_procedure_run (const DyeCommand *command, DyeInvocation *invocation,
                                     GError **error);

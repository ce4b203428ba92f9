/* One command line of the program. It is run by the program itself, or by the plug-in inside a
 * headless GIMP when only that can open an input. */
#pragma once

#include "commands/inputs/inputs.h"

typedef struct
{
  const DyeCommand *command;
  DyeArguments *arguments;
  DyeOperands *operands;
} DyeCall;

/* The command that the program knows as @name, or an error that suggests the nearest. */
const DyeCommand *dye_call_find_command (const char *name, GError **error);

/* Reads @words, of which the first is the command. */
DyeCall *dye_call_parse (const char *const *words, GError **error);
void dye_call_free (DyeCall *call);

/* The first operand that only GIMP can open, or NULL. With @importing, XCF files do not count. */
const DyeOperand *dye_call_find_image (const DyeCall *call, gboolean importing);

/* A checked job. It borrows @call. @open_image may be NULL if no image is going to be opened. */
DyeJob *dye_call_new_job (const DyeCall *call, DyeOpenImage open_image, DyeReporter *reporter,
                          GError **error);

/* The program's exit status after @error, which may be NULL. */
int dye_exit_status (const GError *error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DyeCall, dye_call_free)

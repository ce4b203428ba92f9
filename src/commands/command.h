/* The command table. A command is defined once, and reached from GIMP's menu, from `gimp -b` and
 * from the program. To add one, define `const DyeCommand dye_command_NAME` in NAME.c and add NAME
 * to `commands` in that folder's meson.build. */
#pragma once

#include "commands/option.h"

typedef struct DyeJob DyeJob;

typedef enum
{
  DYE_INPUTS_ONE,
  DYE_INPUTS_MANY,
  DYE_INPUTS_OPTIONAL, /* one or none */
} DyeInputCount;

typedef enum
{
  DYE_RETURNS_LAYER, /* makes pictures: layers in GIMP, or the file named by -o */
  DYE_RETURNS_TEXT,  /* its report, or else the files that it wrote */
} DyeReturns;

/* Texts other than names and examples are marked with N_ (). */
typedef struct
{
  const char *name;        /* the subcommand, and the end of "plug-in-spritedye-NAME" */
  const char *label;       /* in the menu, with a mnemonic; NULL when only the program has it */
  gboolean gimp_only;      /* the program does not have it */
  const char *summary;     /* one line */
  const char *description; /* a paragraph */
  const char *usage;       /* what follows "spritedye NAME" */
  const char *examples;    /* command lines, each ending in a line break */

  /* Tables of options; those that every command has are added. Of two options with one name, the
   * first counts. */
  const DyeOption *options[12];

  /* One more table, made at run time from another table; may be NULL. */
  const DyeOption *(*derive_options) (void);

  /* The options that the procedure takes as arguments of their own, in order. */
  const char *arguments[4];

  DyeInputCount inputs;
  DyeReturns returns;

  /* Whether the command reads this input by itself, so that it needs no GIMP; may be NULL. */
  gboolean (*reads_file) (const char *path);

  /* Refuses arguments that make no sense together, before any input is opened; may be NULL. */
  gboolean (*check) (const DyeJob *job, GError **error);

  gboolean (*run) (DyeJob *job, GError **error);
} DyeCommand;

/* The options that every command has. */
extern const DyeOption dye_general_options[];

/* All commands, NULL-terminated. */
const DyeCommand *const *dye_commands (void);

/* The command called @name, or NULL. */
const DyeCommand *dye_command_find (const char *name);

/* Every option of @command, as const DyeOption pointers. */
GPtrArray *dye_command_options (const DyeCommand *command);

/* Arguments for @command with nothing set. */
DyeArguments *dye_command_new_arguments (const DyeCommand *command);

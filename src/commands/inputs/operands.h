/* The files that the words of a command line stand for. */
#pragma once

#include "commands/command.h"

typedef enum
{
  DYE_OPERAND_FILE,   /* the program reads it, or says on opening it why it cannot */
  DYE_OPERAND_FOLDER, /* a layer of a stack */
  DYE_OPERAND_IMAGE,  /* for GIMP to open */
  DYE_OPERAND_OWN,    /* the command reads it by itself */
} DyeOperandKind;

typedef struct
{
  char *name;
  char *path;
  char *below; /* as in DyeInput */
  DyeOperandKind kind;
} DyeOperand;

typedef struct
{
  GPtrArray *list;    /* of DyeOperand */
  GPtrArray *folders; /* those that were searched, since a new file in one changes the list */
  GPtrArray *unknown; /* the paths of pictures in them that nothing here opens */
} DyeOperands;

/* Each of @words is PATH or NAME=PATH; a file whose own name has "=" in it is taken as it is.
 * Wildcards are expanded, and so are folders unless they are to be stacked. The files that
 * --exclude names, and those that a recipe reads for another, are left out. */
DyeOperands *dye_operands_new (const char *const *words, const DyeCommand *command,
                               const DyeArguments *arguments, GError **error);

/* The same for the pictures in and below @folder alone. */
DyeOperands *dye_operands_new_for_folder (const char *folder, const DyeArguments *arguments,
                                          GError **error);
void dye_operands_free (DyeOperands *operands);

/* Whether a glob of --exclude stands for @path, or for the last few of the names in it. The path
 * lies in the folder @below of one that is searched; that is empty if it was named itself. */
gboolean dye_arguments_exclude (const DyeArguments *arguments, const char *path, const char *below);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DyeOperands, dye_operands_free)

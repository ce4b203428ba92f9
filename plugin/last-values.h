/* What a dialog was last set to. Settings that describe an image, such as its frames, are kept in
 * that image for all dialogs. The others are kept for each command, until GIMP quits. */
#pragma once

#include "commands/command.h"
#include "image/document.h"

/* Sets both kinds in @arguments. Returns whether @command has been run from its dialog before. */
gboolean dye_last_values_load (const DyeCommand *command, DyeDocument *document,
                               DyeArguments *arguments);

void dye_last_values_save (const DyeCommand *command, DyeDocument *document,
                           const DyeArguments *arguments);

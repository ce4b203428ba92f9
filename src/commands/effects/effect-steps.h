/* From an effect command's arguments to the steps that it applies. */
#pragma once

#include "commands/command.h"
#include "effects/effects.h"

/* The steps that @command applies with these arguments; NULL and no error when it is not an effect
 * command. An animated matrix gives its step at --at, or else its target. */
GPtrArray *dye_command_steps (const DyeCommand *command, const DyeArguments *arguments,
                              GError **error);

/* An option for each of @effect's parameters, made once and kept. */
const DyeOption *dye_effect_options (const DyeEffect *effect);

/* --preset, --presets and --renpy-version. */
extern const DyeOption dye_preset_options[];

/* The expression in the option called @name, under --renpy-version. */
DyeMatrix *dye_arguments_matrix (const DyeArguments *arguments, const char *name, GError **error);

/* The same for --expression or --preset, of which there must be one. */
DyeMatrix *dye_arguments_target (const DyeArguments *arguments, GError **error);

/* The DyePresets, with those of --presets or else the user's own. */
GPtrArray *dye_arguments_presets (const DyeArguments *arguments, GError **error);

/* One step: @to, or with @from the matrix at @time under --warper, or else under the warper that a
 * pasted line starts with. */
GPtrArray *dye_arguments_steps_at (const DyeArguments *arguments, const DyeMatrix *from,
                                   const DyeMatrix *to, double time);

#include "commands/command.h"

#include "command-list.h"

#define DECLARE(name) extern const DyeCommand dye_command_##name;
#define POINT_AT(name) &dye_command_##name,

DYE_EACH_COMMAND (DECLARE)

const DyeOption dye_general_options[] = {
  { .name = "stack",
    .kind = DYE_OPTION_FLAG,
    .flags = DYE_OPTION_NO_DIALOG,
    .help = N_ ("The files or folders are the layers of one sprite, bottom first") },
  { .name = "name",
    .kind = DYE_OPTION_TEXT,
    .flags = DYE_OPTION_NO_DIALOG,
    .placeholder = "NAME",
    .help = N_ ("The sprite's name, with which the names of its files start") },
  { .name = "exclude",
    .kind = DYE_OPTION_TEXT,
    .flags = DYE_OPTION_NO_DIALOG | DYE_OPTION_REPEATABLE,
    .placeholder = "GLOB",
    .help = N_ ("Leave out the files and folders that this names, such as '*_normal.png'") },
  { .name = "overwrite",
    .kind = DYE_OPTION_FLAG,
    .flags = DYE_OPTION_NO_DIALOG,
    .help = N_ ("Allow an output to replace an input") },
  { .name = "jobs",
    .letter = 'j',
    .kind = DYE_OPTION_INTEGER,
    .flags = DYE_OPTION_NO_DIALOG,
    .placeholder = "N",
    .help = N_ ("Use at most N threads, instead of one for each core"),
    .minimum = 1,
    .maximum = 1024 },
  { .name = "depfile",
    .kind = DYE_OPTION_NEW_FILE,
    .flags = DYE_OPTION_NO_DIALOG,
    .placeholder = "FILE",
    .help = N_ ("Write which files were read, for make and ninja") },
  { .name = "depfile-target",
    .kind = DYE_OPTION_TEXT,
    .flags = DYE_OPTION_NO_DIALOG,
    .placeholder = "NAME",
    .help = N_ ("Name this target in the depfile instead of the files written") },
  { .name = "quiet",
    .letter = 'q',
    .kind = DYE_OPTION_FLAG,
    .flags = DYE_OPTION_NO_DIALOG,
    .help = N_ ("Do not list the files written") },
  { NULL },
};

const DyeCommand *const *
dye_commands (void)
{
  static const DyeCommand *const commands[] = { DYE_EACH_COMMAND (POINT_AT) NULL };

  return commands;
}

const DyeCommand *
dye_command_find (const char *name)
{
  for (const DyeCommand *const *command = dye_commands (); *command != NULL; command++)
    if (g_str_equal ((*command)->name, name))
      return *command;
  return NULL;
}

static gboolean
is_called (const void *option, const void *name)
{
  return g_str_equal (((const DyeOption *) option)->name, name);
}

static void
add_table (GPtrArray *options, const DyeOption *table)
{
  for (; table != NULL && table->name != NULL; table++)
    if (!g_ptr_array_find_with_equal_func (options, table->name, is_called, NULL))
      g_ptr_array_add (options, (DyeOption *) table);
}

GPtrArray *
dye_command_options (const DyeCommand *command)
{
  GPtrArray *options = g_ptr_array_new ();

  if (command->derive_options != NULL)
    add_table (options, command->derive_options ());
  for (guint i = 0; i < G_N_ELEMENTS (command->options); i++)
    add_table (options, command->options[i]);
  add_table (options, dye_general_options);
  return options;
}

DyeArguments *
dye_command_new_arguments (const DyeCommand *command)
{
  g_autoptr (GPtrArray) options = dye_command_options (command);

  return dye_arguments_new (options);
}

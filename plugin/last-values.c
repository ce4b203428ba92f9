#include "plugin/last-values.h"

#include "plugin/parasites.h"

static char *
name_parasite (const DyeCommand *command)
{
  return g_strconcat ("spritedye-last-", command->name, NULL);
}

static gboolean
names_something_in_image (const DyeOption *option)
{
  return option->kind == DYE_OPTION_LAYER || option->kind == DYE_OPTION_VARIANT;
}

/* The key under which the image keeps @option, or NULL when it describes no image. The layer or
 * variant that one command worked on says nothing about another command. */
static char *
name_setting (const DyeCommand *command, const DyeOption *option)
{
  if (option->flags & DYE_OPTION_OF_IMAGE)
    return g_strdup (option->name);
  return names_something_in_image (option) ? g_strjoin ("-", command->name, option->name, NULL)
                                           : NULL;
}

gboolean
dye_last_values_load (const DyeCommand *command, DyeDocument *document, DyeArguments *arguments)
{
  g_autoptr (GPtrArray) options = dye_command_options (command);
  g_autofree char *parasite = name_parasite (command);
  g_autofree char *last = dye_gimp_get_text (parasite);

  if (last != NULL)
    dye_arguments_parse_line (arguments, last, NULL);
  for (guint i = 0; i < options->len; i++)
    {
      g_autofree char *key = name_setting (command, options->pdata[i]);
      g_autofree char *line = key != NULL ? document->host->recall (document, key) : NULL;

      if (line != NULL)
        dye_arguments_parse_line (arguments, line, NULL);
    }
  return last != NULL;
}

/* The words that give @option its values in @arguments, or NULL when it has none. */
static char *
print_option (const DyeCommand *command, const DyeArguments *arguments, const DyeOption *option)
{
  g_autoptr (DyeArguments) alone = dye_command_new_arguments (command);

  if (!dye_arguments_has (arguments, option->name))
    return NULL;
  for (const char *const *value = dye_arguments_list (arguments, option->name); *value != NULL;
       value++)
    dye_arguments_set (alone, option->name, *value, NULL);
  return dye_arguments_print (alone);
}

void
dye_last_values_save (const DyeCommand *command, DyeDocument *document,
                      const DyeArguments *arguments)
{
  g_autoptr (GPtrArray) options = dye_command_options (command);
  g_autoptr (DyeArguments) general = dye_arguments_copy (arguments);
  g_autofree char *parasite = name_parasite (command);

  for (guint i = 0; i < options->len; i++)
    {
      const DyeOption *option = options->pdata[i];
      g_autofree char *key = name_setting (command, option);

      if (key == NULL)
        continue;

      g_autofree char *line = print_option (command, arguments, option);
      document->host->remember (document, key, line);
      dye_arguments_unset (general, option->name);
    }

  g_autofree char *line = dye_arguments_print (general);
  dye_gimp_set_text (parasite, line);
}

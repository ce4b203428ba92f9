#include "cli/help.h"

#define WIDTH 80
#define COMMAND_COLUMN 14
#define OPTION_COLUMN 26

static glong
last_line_width (const GString *text)
{
  const char *line_break = strrchr (text->str, '\n');

  return g_utf8_strlen (line_break != NULL ? line_break + 1 : text->str, -1);
}

/* Goes on with the last line of @text, wrapping @paragraph between @indent and WIDTH. */
static void
append_wrapped (GString *text, const char *paragraph, int indent)
{
  g_auto (GStrv) words = g_strsplit (paragraph, " ", -1);

  if (indent > 0 && last_line_width (text) >= indent - 1)
    g_string_append_c (text, '\n');
  for (char **word = words; *word != NULL; word++)
    {
      if (word != words && last_line_width (text) + 1 + g_utf8_strlen (*word, -1) > WIDTH)
        g_string_append_c (text, '\n');

      const glong width = last_line_width (text);
      g_string_append_printf (text, "%*s%s", (int) (width <= indent ? indent - width : 1), "",
                              *word);
    }
  g_string_append_c (text, '\n');
}

static void
append_examples (GString *text, const char *examples)
{
  g_auto (GStrv) lines = g_strsplit (examples, "\n", -1);

  g_string_append_printf (text, "\n%s\n", _ ("Examples:"));
  for (char **line = lines; *line != NULL && **line != '\0'; line++)
    g_string_append_printf (text, "  %s\n", *line);
}

char *
dye_help_overview (void)
{
  GString *text = g_string_new (NULL);
  g_autoptr (GString) examples = g_string_new (NULL);

  g_string_printf (text, "%s spritedye %s\n\n", _ ("Usage:"), _ ("COMMAND [INPUT...] [OPTION...]"));
  append_wrapped (
      text,
      _ ("Makes the colour variants of sprites. An input is a PNG, GIF or Aseprite file, a "
         "folder of them, or any image that GIMP opens, such as an XCF file. NAME=PATH gives it "
         "another name."),
      0);
  g_string_append_printf (text, "\n%s\n", _ ("Commands:"));
  for (const DyeCommand *const *command = dye_commands (); *command != NULL; command++)
    if (!(*command)->gimp_only)
      {
        g_string_append_printf (text, "  %s", (*command)->name);
        append_wrapped (text, _ ((*command)->summary), COMMAND_COLUMN);
        g_string_append_len (examples, (*command)->examples,
                             (gssize) strcspn ((*command)->examples, "\n") + 1);
      }
  append_examples (text, examples->str);
  g_string_append_c (text, '\n');
  append_wrapped (text,
                  _ ("\"spritedye COMMAND --help\" shows a command's options. The exit status is 0 "
                     "when done, 1 after bad input or a failed check, and 2 after wrong usage."),
                  0);
  return g_string_free (text, FALSE);
}

static void
append_option (GString *text, const DyeOption *option)
{
  g_autoptr (GString) help = g_string_new (_ (option->help));

  if (option->letter != 0)
    g_string_append_printf (text, "  -%c, --%s", option->letter, option->name);
  else
    g_string_append_printf (text, "      --%s", option->name);
  if (option->placeholder != NULL)
    g_string_append_printf (text, " %s", option->placeholder);

  if (option->kind == DYE_OPTION_CHOICE)
    {
      g_autofree char *choices = g_strjoinv (", ", (char **) option->choices ());

      g_string_append_printf (help, ": %s", choices);
    }
  if (option->fallback != NULL && !(option->flags & DYE_OPTION_REQUIRED))
    g_string_append_printf (help, _ (" (default: %s)"), option->fallback);
  if (option->flags & DYE_OPTION_REPEATABLE)
    g_string_append (help, _ (" (repeatable)"));
  append_wrapped (text, help->str, OPTION_COLUMN);
}

char *
dye_help_for_command (const DyeCommand *command)
{
  GString *text = g_string_new (NULL);
  g_autoptr (GPtrArray) options = dye_command_options (command);

  g_string_printf (text, "%s spritedye %s %s\n\n", _ ("Usage:"), command->name, command->usage);
  append_wrapped (text, _ (command->description), 0);
  append_examples (text, command->examples);
  g_string_append_printf (text, "\n%s\n", _ ("Options:"));
  for (guint i = 0; i < options->len; i++)
    {
      if (options->pdata[i] == dye_general_options)
        g_string_append_printf (text, "\n%s\n", _ ("Options of every command:"));
      append_option (text, options->pdata[i]);
    }
  return g_string_free (text, FALSE);
}

#include "wording.h"

#include "widgets/controls.h"

/* An option stands after a space or a bracket, so a file called "a--b" is none. The word after it
 * may be one of its choices. */
#define OPTION "(?<![^\\s(])--([a-z]+(?:-[a-z]+)*)(?![-\\w]|[./]\\w)(?: ([-\\w]+))?"

/* The space between two sentences. */
#define SENTENCE_BREAK "(?<=\\.) (?=\\p{Lu}|--|\")"

typedef struct
{
  const DyeArguments *arguments;
  gboolean lacks_control;
} Rewording;

static const char *
label_choice (const DyeOption *option, const char *word)
{
  const char *const *choices = option->choice_labels != NULL ? option->choices () : NULL;

  for (guint i = 0; choices != NULL && option->choice_labels ()[i] != NULL; i++)
    if (g_strcmp0 (choices[i], word) == 0)
      return _ (option->choice_labels ()[i]);
  return NULL;
}

static gboolean
name_control (const GMatchInfo *match, GString *result, void *data)
{
  Rewording *rewording = data;
  g_autofree char *name = g_match_info_fetch (match, 1);
  g_autofree char *next = g_match_info_fetch (match, 2);
  const DyeOption *option = dye_arguments_find (rewording->arguments, name);
  const gboolean has_control = option != NULL && dye_option_has_control (option);
  g_autofree char *label =
      has_control ? dye_label_plain (_ (option->label)) : g_strdelimit (g_strdup (name), "-", ' ');
  const char *choice = has_control ? label_choice (option, next) : NULL;

  rewording->lacks_control |= !has_control;
  if (choice != NULL)
    g_string_append_printf (result, _ ("“%s: %s”"), label, choice);
  else
    g_string_append_printf (result, _ ("“%s”"), label);
  if (choice == NULL && next != NULL && *next != '\0')
    g_string_append_printf (result, " %s", next);
  return FALSE;
}

static char *
reword_line (const DyeArguments *arguments, const GRegex *option, const char *line)
{
  g_auto (GStrv) sentences = g_regex_split_simple (SENTENCE_BREAK, line, 0, 0);
  GString *kept = g_string_new (NULL);

  for (guint i = 0; sentences[i] != NULL; i++)
    {
      Rewording rewording = { arguments };
      g_autofree char *sentence =
          g_regex_replace_eval (option, sentences[i], -1, 0, 0, name_control, &rewording, NULL);

      /* The first sentence says what is wrong, and the others what to do about it. */
      if (i == 0 || !rewording.lacks_control)
        g_string_append_printf (kept, "%s%s", i > 0 ? " " : "", sentence);
    }
  return g_string_free (kept, FALSE);
}

char *
dye_reword_for_dialog (const DyeArguments *arguments, const char *text)
{
  g_autoptr (GRegex) option = g_regex_new (OPTION, 0, 0, NULL);
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  g_auto (GStrv) lines = g_strsplit (valid, "\n", -1);

  for (char **line = lines; *line != NULL; line++)
    if (strstr (*line, "--") != NULL)
      {
        g_autofree char *old = *line;

        *line = reword_line (arguments, option, old);
      }
  return g_strjoinv ("\n", lines);
}

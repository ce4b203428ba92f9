#include "recipe/values.h"

/* It comes along when colours are pasted from a web page. */
#define NO_BREAK_SPACE "\xc2\xa0"

#define STEP_MILLISECONDS 100
#define MOST_STEP_MILLISECONDS 60000

/* The words of a list, none of them empty, and then NULL. They lie in the same block of memory, so
 * that one g_free does for all: a recipe may have tens of thousands. */
static char **
split_words (const char *text)
{
  const gsize size = strlen (text) + 1;
  const gsize room = size / 2 + 1;
  char **words = g_malloc (room * sizeof *words + size);
  char *copy = memcpy (words + room, text, size);
  gsize count = 0;

  for (char *space = copy; (space = strstr (space, NO_BREAK_SPACE)) != NULL;)
    memset (space, ' ', strlen (NO_BREAK_SPACE));
  for (char *at = copy; *at != '\0'; at++)
    if (*at == ' ' || *at == '\t' || *at == ',' || *at == ';')
      *at = '\0';
    else if (at == copy || at[-1] == '\0')
      words[count++] = at;
  words[count] = NULL;
  return words;
}

DyeRamp *
dye_parse_colors (const char *text, const char *name, GError **error)
{
  g_autoptr (DyeRamp) ramp = dye_ramp_new (name);
  g_autofree char **words = split_words (text);

  for (char **word = words; *word != NULL; word++)
    {
      DyeColor color;

      /* Without its "#", "255" is more likely a decimal channel than a colour. */
      if (g_str_equal (*word, "-"))
        dye_ramp_append_keep (ramp);
      else if ((**word == '#' || strlen (*word) >= 6) && dye_color_parse (*word, &color))
        dye_ramp_append (ramp, color);
      else
        return dye_fail_null (error,
                              _ ("\"%s\" is not a colour. Write #rrggbb, #rrggbbaa, or - to keep "
                                 "the base's; a comment needs a line of its own."),
                              *word);
    }
  return g_steal_pointer (&ramp);
}

gboolean
dye_parse_points (const char *text, GArray *points, GError **error)
{
  g_autofree char **words = split_words (text);

  for (char **word = words; *word != NULL; word += 2)
    {
      guint64 x;
      guint64 y;

      if (word[1] == NULL || !g_ascii_string_to_unsigned (word[0], 10, 0, G_MAXINT, &x, NULL)
          || !g_ascii_string_to_unsigned (word[1], 10, 0, G_MAXINT, &y, NULL))
        return dye_fail (
            error, _ ("\"%s\" is not a list of pixels. Write X,Y;X,Y, as in 12,30;8,4."), text);
      g_array_append_val (points, ((DyePoint){ (int) x, (int) y }));
    }
  return TRUE;
}

/* The number that group @group of @match has found, or @fallback when it has found none. */
static guint
read_group (const GMatchInfo *match, int group, guint fallback)
{
  g_autofree char *digits = g_match_info_fetch (match, group);

  return digits != NULL && digits[0] != '\0' ? (guint) g_ascii_strtoull (digits, NULL, 10)
                                             : fallback;
}

gboolean
dye_parse_cycle (const char *text, DyeCycle *cycle, GError **error)
{
  g_autoptr (GRegex) shape =
      g_regex_new ("^(?=.)(?:([1-9][0-9]{0,2}) *- *([1-9][0-9]{0,2})\\b)?[ \t,;]*"
                   "(?:([1-9][0-9]{0,8}) *ms)?$",
                   G_REGEX_CASELESS, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;

  if (!g_regex_match (shape, text, 0, &match))
    return dye_fail (error,
                     _ ("\"%s\" is not a cycle. Write the entries that rotate and how long a step "
                        "lasts, as in cycle=3-6 120ms."),
                     text);

  *cycle =
      (DyeCycle){ read_group (match, 1, 1) - 1, read_group (match, 2, DYE_CYCLE_TO_END + 1) - 1,
                  read_group (match, 3, STEP_MILLISECONDS) };
  return cycle->milliseconds <= MOST_STEP_MILLISECONDS
         || dye_fail (error, _ ("A step of a cycle is past the limit of 60000ms."));
}

#include "base/name-list.h"

#include <string.h>

#define PUNCTUATION "+|;=()[],"

/* The quote that closes the name opened at @open: one with only a mark or the end after it. */
static const char *
find_closing_quote (const char *open, const char *marks)
{
  for (const char *quote = strchr (open + 1, '"'); quote != NULL; quote = strchr (quote + 1, '"'))
    {
      const char next = quote[1 + strspn (quote + 1, " \t")];

      if (next == '\0' || strchr (marks, next) != NULL || strchr (PUNCTUATION, next) != NULL)
        return quote;
    }
  return NULL;
}

const char *
dye_list_find (const char *text, const char *marks)
{
  for (const char *at = text; *at != '\0'; at++)
    {
      /* A quote inside a word, as in 3"nail, is only a letter. */
      const gboolean opens = *at == '"' && (at == text || strchr (PUNCTUATION " \t.", at[-1]));
      const char *close = opens ? find_closing_quote (at, marks) : NULL;

      if (close != NULL)
        at = close;
      else if (strchr (marks, *at) != NULL)
        return at;
    }
  return NULL;
}

char *
dye_list_unquote (const char *text)
{
  g_autofree char *name = g_strstrip (g_strdup (text));
  const gsize length = strlen (name);

  if (length >= 2 && name[0] == '"' && name[length - 1] == '"')
    return g_strndup (name + 1, length - 2);
  return g_steal_pointer (&name);
}

GStrv
dye_list_split (const char *text, const char *separators)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  while (text != NULL)
    {
      const char *end = dye_list_find (text, separators);
      g_autofree char *item = end != NULL ? g_strndup (text, end - text) : g_strdup (text);
      g_autofree char *name = dye_list_unquote (item);

      if (name[0] != '\0')
        g_strv_builder_add (names, name);
      text = end != NULL ? end + 1 : NULL;
    }
  return g_strv_builder_end (names);
}

void
dye_list_append_name (GString *text, const char *name)
{
  g_autofree char *line = g_strdelimit (g_strdup (name), "\r\n", '?');
  const gsize length = strlen (line);
  const gboolean quoted = strpbrk (line, PUNCTUATION "\"") != NULL || line[0] == '@'
                          || g_ascii_isspace (line[0])
                          || (length > 0 && g_ascii_isspace (line[length - 1]));

  /* There are no escapes, so a quote that would close the name becomes the wildcard, as a line
   * break does. */
  for (char *quote = strchr (line, '"'); quote != NULL; quote = strchr (quote + 1, '"'))
    if (strspn (quote + 1 + strspn (quote + 1, " \t"), PUNCTUATION) > 0)
      *quote = '?';
  g_string_append_printf (text, quoted ? "\"%s\"" : "%s", line);
}

void
dye_list_append (GString *text, const char *const *names, const char *separator)
{
  for (guint i = 0; names[i] != NULL; i++)
    {
      g_string_append (text, i > 0 ? separator : "");
      dye_list_append_name (text, names[i]);
    }
}

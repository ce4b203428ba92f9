#include "formats/json-text.h"

#include "base/input.h"

#include <string.h>

/* The last character of the comment that starts at @text; the parser takes both kinds. */
static const char *
skip_comment (const char *text)
{
  const char *closer = text[1] == '*' ? "*/" : "\n";
  const char *end = strstr (text + 2, closer);

  return (end != NULL ? end + strlen (closer) : text + strlen (text)) - 1;
}

/* Finds what the parser would not survive, or would drop without a word. */
static gboolean
check_shape (const char *text, GError **error)
{
  guint depth = 0;
  char quote = '\0';
  gboolean has_ended = FALSE;

  for (; *text != '\0' && depth <= DYE_MAX_NESTING; text++)
    if (quote != '\0' && *text == '\\' && text[1] != '\0')
      text++;
    else if (quote != '\0')
      quote = *text == quote ? '\0' : quote;
    else if (*text == '/' && (text[1] == '*' || text[1] == '/'))
      text = skip_comment (text);
    else if (has_ended && !g_ascii_isspace (*text))
      return dye_fail (error, _ ("There is more text after the end of the JSON."));
    else if (*text == '"' || *text == '\'')
      quote = *text;
    else if (*text == '[' || *text == '{')
      depth++;
    else if ((*text == ']' || *text == '}') && depth > 0)
      has_ended = --depth == 0;
  return depth <= DYE_MAX_NESTING
         || dye_fail (error, _ ("The JSON is nested past the limit of %d deep."), DYE_MAX_NESTING);
}

/* The parser says "<data>:LINE:COLUMN: REASON", and may cut a word in the middle of a character. */
static gboolean
fail_to_parse (const GError *fault, GError **error)
{
  g_autofree char *message = g_utf8_make_valid (fault != NULL ? fault->message : "", -1);
  g_auto (GStrv) pieces = g_strsplit (message, ":", 4);

  if (g_strv_length (pieces) < 4)
    return dye_fail (error, _ ("This is not whole, valid JSON."));
  return dye_fail (error, _ ("This is not whole, valid JSON at line %s, column %s. %s"), pieces[1],
                   pieces[2], g_strstrip (pieces[3]));
}

gboolean
dye_json_load (JsonParser *parser, const char *text, gsize length, GError **error)
{
  g_auto (GStrv) lines = dye_split_lines (text, length, error);
  g_autofree char *clean = lines != NULL ? g_strjoinv ("\n", lines) : NULL;
  g_autoptr (GError) fault = NULL;

  return clean != NULL && check_shape (clean, error)
         && (json_parser_load_from_data (parser, clean, -1, &fault)
             || fail_to_parse (fault, error));
}

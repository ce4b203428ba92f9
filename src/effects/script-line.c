#include "effects/script-line.h"

#include "effects/matrix.h"

static gboolean
names_matrix (const char *word)
{
  g_autofree char *lower = g_ascii_strdown (word, -1);

  return g_str_has_suffix (lower, "matrix") || g_str_equal (lower, "matrixcolor");
}

static void
pass_to_matrix (DyeCursor *cursor)
{
  while (*dye_cursor_skip (cursor) != '\0')
    {
      const char *start = cursor->at;
      const char *quote_end = strchr ("\"'", *start) != NULL ? strchr (start + 1, *start) : NULL;
      g_autofree char *word = dye_cursor_read_word (cursor);

      if (word == NULL)
        cursor->at = g_utf8_next_char (quote_end != NULL ? quote_end : start);
      else if (names_matrix (word))
        {
          cursor->at = start;
          return;
        }
    }
}

void
dye_script_line_pass_assignment (DyeCursor *cursor)
{
  if (g_regex_match_simple ("^(define\\s|default\\s|\\$)[-\\w.\\s]+=", dye_cursor_skip (cursor), 0,
                            0))
    cursor->at = strchr (cursor->at, '=') + 1;
}

gboolean
dye_script_line_find_matrixcolor (DyeCursor *cursor)
{
  DyeCursor ahead = *cursor;

  pass_to_matrix (&ahead);

  const char *start = ahead.at;
  if (!dye_cursor_accept_word (&ahead, "matrixcolor"))
    return FALSE;
  cursor->at = start;
  return TRUE;
}

void
dye_script_line_pass_rest (DyeCursor *cursor)
{
  const char *start = dye_cursor_skip (cursor);

  /* A misspelt matrix is not in small letters, and a property has a value. */
  if (*start == ')' || g_regex_match_simple ("^[a-z_]+[ =]+\\S", start, 0, 0))
    pass_to_matrix (cursor);
}

const char *
dye_script_line_warper (const char *text)
{
  DyeCursor cursor;

  for (const char *const *warper = dye_warpers (); *warper != NULL; warper++)
    if (dye_cursor_start (&cursor, text, NULL) && dye_cursor_accept_word (&cursor, *warper))
      return *warper;
  return NULL;
}

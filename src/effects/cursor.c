#include "effects/cursor.h"

#include <math.h>

/* Characters shown on each side of a mistake. */
#define EXCERPT_REACH 48

#define BYTE_ORDER_MARK 0xfeff

gboolean
dye_cursor_start (DyeCursor *cursor, const char *text, GError **error)
{
  *cursor = (DyeCursor){ .text = text, .at = text };
  return g_utf8_validate (text, -1, NULL) || dye_fail (error, _ ("This is not UTF-8 text."));
}

static gboolean
is_blank (const char *at)
{
  const gunichar character = g_utf8_get_char (at);

  return g_unichar_isspace (character) || character == BYTE_ORDER_MARK
         || (at[0] == '\\' && g_ascii_isspace (at[1]));
}

static gboolean
is_comment (const DyeCursor *cursor)
{
  return cursor->at[0] == '#'
         && !(cursor->in_value && strspn (cursor->at + 1, "0123456789abcdefABCDEF") >= 3);
}

const char *
dye_cursor_skip (DyeCursor *cursor)
{
  for (;;)
    if (is_comment (cursor))
      cursor->at += strcspn (cursor->at, "\r\n");
    else if (is_blank (cursor->at))
      cursor->at = g_utf8_next_char (cursor->at);
    else
      return cursor->at;
}

gboolean
dye_cursor_accept (DyeCursor *cursor, char symbol)
{
  if (*dye_cursor_skip (cursor) != symbol)
    return FALSE;
  cursor->at++;
  return TRUE;
}

static gsize
word_length (const char *at)
{
  return g_ascii_isdigit (*at) ? 0 : strspn (at, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_");
}

gboolean
dye_cursor_accept_word (DyeCursor *cursor, const char *word)
{
  const gsize length = word_length (dye_cursor_skip (cursor));

  if (length != strlen (word) || g_ascii_strncasecmp (cursor->at, word, length) != 0)
    return FALSE;
  cursor->at += length;
  return TRUE;
}

char *
dye_cursor_read_word (DyeCursor *cursor)
{
  const char *start = dye_cursor_skip (cursor);
  const gsize length = word_length (start);

  cursor->at += length;
  return length > 0 ? g_strndup (start, length) : NULL;
}

gboolean
dye_cursor_descend (DyeCursor *cursor, GError **error)
{
  return ++cursor->depth <= DYE_MAX_NESTING
         || dye_cursor_fail (cursor, cursor->at - 1, error,
                             _ ("This is nested past the limit of %d levels."), DYE_MAX_NESTING);
}

gboolean
dye_cursor_ascend (DyeCursor *cursor, GError **error)
{
  cursor->depth--;
  return dye_cursor_accept (cursor, ')')
         || dye_cursor_fail (cursor, cursor->at, error, _ ("A \")\" is missing here."));
}

/* Two lines: the text round @where, which is in @column of its line, and a mark under it. */
static char *
point_at (const char *where, glong column)
{
  const glong before = MIN (column - 1, EXCERPT_REACH);
  const char *start = g_utf8_offset_to_pointer (where, -before);
  const glong after = g_utf8_strlen (where, (gssize) strcspn (where, "\r\n"));
  g_autofree char *excerpt = g_utf8_substring (start, 0, before + MIN (after, EXCERPT_REACH));

  for (char *at = excerpt; *at != '\0'; at++)
    if (g_ascii_iscntrl (*at))
      *at = ' ';
  return g_strdup_printf ("  %s\n  %*s^", excerpt, (int) before, "");
}

void
dye_cursor_set_error (const DyeCursor *cursor, const char *where, GError **error,
                      const char *format, ...)
{
  const char *line_start = cursor->text;
  int line = 1;
  va_list arguments;

  for (const char *at = cursor->text; at < where; at++)
    if (at[0] == '\n' || (at[0] == '\r' && at[1] != '\n'))
      {
        line++;
        line_start = at + 1;
      }

  va_start (arguments, format);
  g_autofree char *cause = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  const int column = (int) g_utf8_pointer_to_offset (line_start, where) + 1;
  g_autofree char *pointer = point_at (where, column);
  g_autofree char *message =
      line > 1 ? g_strdup_printf (_ ("At line %d, column %d: %s"), line, column, cause)
               : g_strdup_printf (_ ("At column %d: %s"), column, cause);

  g_set_error (error, DYE_ERROR, DYE_ERROR_INPUT, "%s\n%s", message, pointer);
}

static gboolean read_sum (DyeCursor *cursor, double *sum, GError **error);

static gboolean
read_operand (DyeCursor *cursor, double *number, GError **error)
{
  const char *start = dye_cursor_skip (cursor);

  if (*start == '-' || *start == '+' || *start == '(')
    {
      cursor->at++;
      if (!dye_cursor_descend (cursor, error)
          || !(*start == '(' ? read_sum : read_operand) (cursor, number, error))
        return FALSE;
      if (*start == '(')
        return dye_cursor_ascend (cursor, error);
      cursor->depth--;
      *number = *start == '-' ? -*number : *number;
      return TRUE;
    }

  /* This also reads "nan" and "inf", for the caller to refuse by name. */
  char *end;
  *number = g_ascii_strtod (start, &end);
  if (end == start || g_ascii_isalnum (*end) || *end == '_')
    return dye_cursor_fail (cursor, start, error, _ ("A number such as 0.5 is needed here."));
  cursor->at = end;
  return isfinite (*number)
         || dye_cursor_fail (cursor, start, error,
                             _ ("A finite number is needed here, not NaN or infinity."));
}

static gboolean
read_term (DyeCursor *cursor, double *term, GError **error)
{
  if (!read_operand (cursor, term, error))
    return FALSE;

  while (dye_cursor_accept (cursor, '*') || dye_cursor_accept (cursor, '/'))
    {
      const char *symbol = cursor->at - 1;
      double operand;

      if (!read_operand (cursor, &operand, error))
        return FALSE;
      if (*symbol == '/' && operand == 0)
        return dye_cursor_fail (cursor, symbol, error, _ ("This divides by zero."));
      *term = *symbol == '/' ? *term / operand : *term * operand;
    }
  return TRUE;
}

static gboolean
read_sum (DyeCursor *cursor, double *sum, GError **error)
{
  if (!read_term (cursor, sum, error))
    return FALSE;

  while (dye_cursor_accept (cursor, '+') || dye_cursor_accept (cursor, '-'))
    {
      const double sign = cursor->at[-1] == '-' ? -1 : 1;
      double term;

      if (!read_term (cursor, &term, error))
        return FALSE;
      *sum += sign * term;
    }
  return TRUE;
}

gboolean
dye_cursor_read_number (DyeCursor *cursor, double *number, GError **error)
{
  const char *start = dye_cursor_skip (cursor);

  return read_sum (cursor, number, error)
         && (fabs (*number) <= DYE_LARGEST_NUMBER
             || dye_cursor_fail (cursor, start, error,
                                 _ ("This number is past the limit of one million.")));
}

/* Lists and calls, read as Python has them. */
#include "base/names.h"
#include "effects/cursor.h"

/* Passes an opening bracket, and returns the one that will close it, or 0 when there is none. */
static char
open_list (DyeCursor *cursor)
{
  if (dye_cursor_accept (cursor, '('))
    return ')';
  return dye_cursor_accept (cursor, '[') ? ']' : '\0';
}

gboolean
dye_cursor_end_item (DyeCursor *cursor, char closer, GError **error)
{
  if (dye_cursor_accept (cursor, ',') || *cursor->at == closer)
    return TRUE;
  if (closer == '\0')
    return dye_cursor_fail (cursor, cursor->at, error, _ ("A \",\" is missing here."));
  return dye_cursor_fail (cursor, cursor->at, error, _ ("A \",\" or \"%c\" is missing here."),
                          closer);
}

/* Whether the list ends here, and if so passes its bracket. */
static gboolean
close_list (DyeCursor *cursor, char closer)
{
  return closer != '\0' ? dye_cursor_accept (cursor, closer) : *dye_cursor_skip (cursor) == '\0';
}

guint
dye_cursor_read_numbers (DyeCursor *cursor, guint least, guint most, double *numbers,
                         GError **error)
{
  const char *start = dye_cursor_skip (cursor);
  const char closer = open_list (cursor);
  guint count = 0;

  if (closer == '\0' && cursor->n_calls > 0)
    return dye_cursor_fail (cursor, start, error, _ ("%u numbers in brackets are needed here."),
                            least);
  for (double spare; !close_list (cursor, closer); count++)
    if (!dye_cursor_read_number (cursor, count < most ? &numbers[count] : &spare, error)
        || !dye_cursor_end_item (cursor, closer, error))
      return 0;
  if (count < least || count > most)
    return dye_cursor_fail (cursor, start, error, _ ("%u numbers are needed here, not %u."),
                            CLAMP (count, least, most), count);
  return count;
}

typedef struct
{
  const DyeSignature *signature;
  guint n_by_position;
  gboolean had_keyword;
  guint given; /* a bit for each parameter */
} Call;

static gboolean
find_keyword (DyeCursor *cursor, const char *start, const Call *call, const char *keyword,
              guint *index, GError **error)
{
  const char *const *names = call->signature->parameters;

  for (*index = 0; names[*index] != NULL; ++*index)
    if (g_ascii_strcasecmp (names[*index], keyword) == 0)
      return !(call->given >> *index & 1)
             || dye_cursor_fail (cursor, start, error, _ ("\"%s\" is given twice."), names[*index]);

  g_autofree char *suggestion = dye_name_suggest (keyword, names);
  return dye_cursor_fail (cursor, start, error, _ ("%s has no argument \"%.40s\".%s"),
                          call->signature->name, keyword, suggestion);
}

/* Finds the @index of the parameter that the next argument is for, and passes its keyword. */
static gboolean
next_parameter (DyeCursor *cursor, Call *call, guint *index, GError **error)
{
  const char *start = dye_cursor_skip (cursor);
  const char *name = call->signature->name;
  const guint count = g_strv_length ((char **) call->signature->parameters);
  g_autofree char *keyword = dye_cursor_read_word (cursor);

  if (keyword != NULL && dye_cursor_accept (cursor, '='))
    {
      call->had_keyword = TRUE;
      return find_keyword (cursor, start, call, keyword, index, error);
    }

  cursor->at = start;
  if (*start == '\0')
    return dye_cursor_fail (cursor, start, error, _ ("A \")\" is missing here."));
  if (call->had_keyword)
    return dye_cursor_fail (cursor, start, error,
                            _ ("An argument after a named one needs its name too."));
  if (count == 0)
    return dye_cursor_fail (cursor, start, error, _ ("%s takes no arguments."), name);
  if (call->n_by_position == count)
    return dye_cursor_fail (cursor, start, error,
                            g_dngettext (GETTEXT_PACKAGE, "%s takes at most %u argument.",
                                         "%s takes at most %u arguments.", count),
                            name, count);
  *index = call->n_by_position++;
  return TRUE;
}

gboolean
dye_cursor_read_call (DyeCursor *cursor, const char *start, const DyeSignature *signature,
                      void *data, GError **error)
{
  Call call = { signature };

  if (!dye_cursor_accept (cursor, '('))
    return dye_cursor_fail (cursor, cursor->at, error, _ ("A \"(\" is missing after %s."),
                            signature->name);
  for (guint index = 0; !dye_cursor_accept (cursor, ')'); call.given |= 1U << index)
    if (!next_parameter (cursor, &call, &index, error)
        || !signature->read (cursor, index, data, error)
        || !dye_cursor_end_item (cursor, ')', error))
      return FALSE;

  for (guint i = 0; signature->parameters[i] != NULL; i++)
    if ((signature->required & ~call.given) >> i & 1)
      return dye_cursor_fail (cursor, start, error, _ ("%s needs the argument \"%s\"."),
                              signature->name, signature->parameters[i]);
  return TRUE;
}

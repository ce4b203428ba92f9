/* Values and arguments, read as Python has them. */
#include "effects/parameter.h"

#include "base/names.h"
#include "effects/cursor.h"

#include <math.h>

DyeColor
dye_value_color (const DyeValue *value)
{
  const double *channels = value->numbers;

  return (DyeColor){ (guint8) lround (channels[0]), (guint8) lround (channels[1]),
                     (guint8) lround (channels[2]), (guint8) lround (channels[3]) };
}

void
dye_value_set_color (DyeValue *value, DyeColor color)
{
  value->paint = DYE_PAINT_COLOR;
  value->numbers[0] = color.r;
  value->numbers[1] = color.g;
  value->numbers[2] = color.b;
  value->numbers[3] = color.a;
}

/* Passes an opening bracket, and returns the one that will close it, or 0 when there is none. */
static char
open_list (DyeCursor *cursor)
{
  if (dye_cursor_accept (cursor, '('))
    return ')';
  return dye_cursor_accept (cursor, '[') ? ']' : '\0';
}

/* After an item: passes its comma, or finds the list's end. */
static gboolean
end_item (DyeCursor *cursor, char closer, GError **error)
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

/* A tuple or list of @least to @most numbers. One that is the whole text needs no brackets. */
static gboolean
read_numbers (DyeCursor *cursor, guint least, guint most, double *numbers, GError **error)
{
  const char *start = dye_cursor_skip (cursor);
  const char closer = open_list (cursor);
  guint count = 0;

  if (closer == '\0' && cursor->n_calls > 0)
    return dye_cursor_fail (cursor, start, error, _ ("%u numbers in brackets are needed here."),
                            least);
  for (double spare; !close_list (cursor, closer); count++)
    if (!dye_cursor_read_number (cursor, count < most ? &numbers[count] : &spare, error)
        || !end_item (cursor, closer, error))
      return FALSE;
  return (count >= least && count <= most)
         || dye_cursor_fail (cursor, start, error, _ ("%u numbers are needed here, not %u."),
                             CLAMP (count, least, most), count);
}

static gboolean
read_color_tuple (DyeCursor *cursor, DyeValue *value, GError **error)
{
  const char *start = cursor->at;

  dye_value_set_color (value, (DyeColor){ 0, 0, 0, 255 });
  if (!read_numbers (cursor, 3, 4, value->numbers, error))
    return FALSE;
  for (guint i = 0; i < 4; i++)
    if (value->numbers[i] < 0 || value->numbers[i] > 255)
      return dye_cursor_fail (cursor, start, error, _ ("A colour's numbers run from 0 to 255."));
  return TRUE;
}

/* Text in either quote, or a bare "#rrggbb". */
static char *
read_string (DyeCursor *cursor, GError **error)
{
  const char *start = dye_cursor_skip (cursor);

  if (*start == '#')
    {
      cursor->at += 1 + strspn (start + 1, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS);
      return g_strndup (start, cursor->at - start);
    }

  /* Ren'Py's own manual writes u"#ffeec2". */
  const char *quote = start + (g_ascii_tolower (*start) == 'u' || g_ascii_tolower (*start) == 'r');
  if (*quote != '"' && *quote != '\'')
    return dye_cursor_fail_null (cursor, start, error,
                                 _ ("A colour such as \"#f80\" or (255, 136, 0) is needed here."));

  const gsize length = strcspn (quote + 1, *quote == '"' ? "\"\r\n" : "'\r\n");
  if (quote[1 + length] != *quote)
    return dye_cursor_fail_null (cursor, quote, error, _ ("This quote is never closed."));
  cursor->at = quote + length + 2;
  return g_strndup (quote + 1, length);
}

static gboolean
read_plain_color (DyeCursor *cursor, DyeValue *value, GError **error)
{
  const char *start = dye_cursor_skip (cursor);
  DyeColor color;

  if (*start == '(' || *start == '[')
    return read_color_tuple (cursor, value, error);

  g_autofree char *text = read_string (cursor, error);
  if (text == NULL)
    return FALSE;
  if (!dye_color_parse (text, &color))
    return dye_cursor_fail (cursor, start, error,
                            _ ("This is not a colour. Write #rgb, #rgba, #rrggbb or #rrggbbaa."));
  dye_value_set_color (value, color);
  return TRUE;
}

static gboolean
read_color (DyeCursor *cursor, DyeValue *value, GError **error)
{
  const char *start = dye_cursor_skip (cursor);

  if (!dye_cursor_accept_word (cursor, "Color") || !dye_cursor_accept (cursor, '('))
    {
      cursor->at = start;
      return read_plain_color (cursor, value, error);
    }
  return read_plain_color (cursor, value, error)
         && (dye_cursor_accept (cursor, ')')
             || dye_cursor_fail (cursor, cursor->at, error, _ ("A \")\" is missing here.")));
}

/* Passes @word, bare or in quotes. */
static gboolean
accept_choice (DyeCursor *cursor, const char *word)
{
  const char *start = dye_cursor_skip (cursor);
  const gboolean quoted = dye_cursor_accept (cursor, '"') || dye_cursor_accept (cursor, '\'');

  if (dye_cursor_accept_word (cursor, word) && (!quoted || dye_cursor_accept (cursor, *start)))
    return TRUE;
  cursor->at = start;
  return FALSE;
}

static gboolean
read_paint (DyeCursor *cursor, DyeValue *value, GError **error)
{
  if (accept_choice (cursor, "keep"))
    value->paint = DYE_PAINT_KEEP;
  else if (accept_choice (cursor, "none"))
    value->paint = DYE_PAINT_NONE;
  else
    return read_color (cursor, value, error);
  return TRUE;
}

static gboolean
read_flag (DyeCursor *cursor, DyeValue *value, GError **error)
{
  value->numbers[0] = dye_cursor_accept_word (cursor, "True");
  return value->numbers[0] != 0 || dye_cursor_accept_word (cursor, "False")
         || dye_cursor_fail (cursor, cursor->at, error, _ ("True or False is needed here."));
}

/* Takes all the arguments that are left. */
static gboolean
read_colors (DyeCursor *cursor, DyeValue *value, GError **error)
{
  const char *start = dye_cursor_skip (cursor);
  const char closer = cursor->n_calls > 0 ? ')' : '\0';

  for (value->n_colors = 0; *dye_cursor_skip (cursor) != closer; value->n_colors++)
    {
      if (value->n_colors == DYE_MAX_ENTRIES)
        return dye_cursor_fail (cursor, cursor->at, error,
                                _ ("This is past the limit of %d colours."), DYE_MAX_ENTRIES);
      if (!read_color (cursor, value, error) || !end_item (cursor, closer, error))
        return FALSE;
      value->colors[value->n_colors] = dye_value_color (value);
    }
  return value->n_colors >= 2
         || dye_cursor_fail (cursor, start, error, _ ("Two colours or more are needed here."));
}

static gboolean
read_bounded (DyeCursor *cursor, const DyeParameter *parameter, double *number, GError **error)
{
  const char *start = dye_cursor_skip (cursor);

  if (!dye_cursor_read_number (cursor, number, error))
    return FALSE;
  if ((parameter->flags & DYE_PARAMETER_BOUNDED)
      && (*number < parameter->minimum || *number > parameter->maximum))
    return dye_cursor_fail (cursor, start, error, _ ("\"%s\" runs from %d to %d."), parameter->name,
                            (int) parameter->minimum, (int) parameter->maximum);
  return TRUE;
}

static gboolean
read_value (DyeCursor *cursor, const DyeParameter *parameter, DyeValue *value, GError **error)
{
  switch (parameter->kind)
    {
    case DYE_PARAMETER_NUMBER:
      return read_bounded (cursor, parameter, value->numbers, error);
    case DYE_PARAMETER_FLAG:
      return read_flag (cursor, value, error);
    case DYE_PARAMETER_TRIPLE:
      return read_numbers (cursor, 3, 3, value->numbers, error);
    case DYE_PARAMETER_SIXTEEN:
      return read_numbers (cursor, 16, 16, value->numbers, error);
    case DYE_PARAMETER_COLOR:
      if ((parameter->flags & DYE_PARAMETER_OPTIONAL) && dye_cursor_accept_word (cursor, "None"))
        {
          value->paint = DYE_PAINT_NONE;
          return TRUE;
        }
      return read_color (cursor, value, error);
    case DYE_PARAMETER_PAINT:
      return read_paint (cursor, value, error);
    case DYE_PARAMETER_COLORS:
      return read_colors (cursor, value, error);
    }
  g_assert_not_reached ();
}

gboolean
dye_value_parse (const DyeParameter *parameter, const char *text, DyeValue *value, GError **error)
{
  DyeValue parsed = { 0 };
  DyeCursor cursor;
  DyeColor color;

  if ((parameter->kind == DYE_PARAMETER_COLOR || parameter->kind == DYE_PARAMETER_PAINT)
      && dye_color_parse (text, &color))
    {
      dye_value_set_color (value, color);
      return TRUE;
    }
  if (!dye_cursor_start (&cursor, text, error))
    return FALSE;
  cursor.in_value = TRUE;
  if (!read_value (&cursor, parameter, &parsed, error))
    return FALSE;
  if (*dye_cursor_skip (&cursor) != '\0')
    return dye_cursor_fail (&cursor, cursor.at, error, _ ("The value should end here."));
  *value = parsed;
  return TRUE;
}

void
dye_values_reset (const DyeParameter *parameters, DyeValue *values)
{
  for (guint i = 0; parameters[i].name != NULL; i++)
    if (!dye_value_parse (&parameters[i], parameters[i].fallback, &values[i], NULL))
      g_assert_not_reached ();
}

typedef struct
{
  const char *name;
  const DyeParameter *parameters;
  guint n_parameters;
  guint n_by_position;
  gboolean had_keyword;
  gboolean given[DYE_MAX_PARAMETERS];
} Call;

static const DyeParameter *
find_keyword (DyeCursor *cursor, const char *start, const Call *call, const char *keyword,
              GError **error)
{
  const char *names[DYE_MAX_PARAMETERS + 1] = { NULL };

  for (guint i = 0; i < call->n_parameters; i++)
    {
      names[i] = call->parameters[i].name;
      if (g_ascii_strcasecmp (names[i], keyword) != 0)
        continue;
      if (call->given[i])
        return dye_cursor_fail_null (cursor, start, error, _ ("\"%s\" is given twice."), names[i]);
      return &call->parameters[i];
    }

  g_autofree char *suggestion = dye_name_suggest (keyword, names);
  return dye_cursor_fail_null (cursor, start, error, _ ("%s has no argument \"%.40s\".%s"),
                               call->name, keyword, suggestion);
}

/* The parameter that the next argument is for, with its keyword passed if it has one. */
static const DyeParameter *
next_parameter (DyeCursor *cursor, Call *call, GError **error)
{
  const char *start = dye_cursor_skip (cursor);
  g_autofree char *keyword = dye_cursor_read_word (cursor);

  if (keyword != NULL && dye_cursor_accept (cursor, '='))
    {
      call->had_keyword = TRUE;
      return find_keyword (cursor, start, call, keyword, error);
    }

  cursor->at = start;
  if (*start == '\0')
    return dye_cursor_fail_null (cursor, start, error, _ ("A \")\" is missing here."));
  if (call->had_keyword)
    return dye_cursor_fail_null (cursor, start, error,
                                 _ ("An argument after a named one needs its name too."));
  if (call->n_parameters == 0)
    return dye_cursor_fail_null (cursor, start, error, _ ("%s takes no arguments."), call->name);
  if (call->n_by_position == call->n_parameters)
    return dye_cursor_fail_null (cursor, start, error,
                                 g_dngettext (GETTEXT_PACKAGE, "%s takes at most %u argument.",
                                              "%s takes at most %u arguments.", call->n_parameters),
                                 call->name, call->n_parameters);
  return &call->parameters[call->n_by_position++];
}

static gboolean
takes_color (const DyeParameter *parameters)
{
  for (const DyeParameter *parameter = parameters; parameter->name != NULL; parameter++)
    if (parameter->kind == DYE_PARAMETER_COLOR || parameter->kind == DYE_PARAMETER_PAINT
        || parameter->kind == DYE_PARAMETER_COLORS)
      return TRUE;
  return FALSE;
}

gboolean
dye_cursor_read_arguments (DyeCursor *cursor, const char *start, const char *name,
                           const DyeParameter *parameters, DyeValue *values, GError **error)
{
  Call call = { .name = name, .parameters = parameters };

  while (parameters[call.n_parameters].name != NULL)
    call.n_parameters++;
  if (!dye_cursor_accept (cursor, '('))
    return dye_cursor_fail (cursor, cursor->at, error, _ ("A \"(\" is missing after %s."), name);

  cursor->in_value = takes_color (parameters);
  cursor->n_calls++;
  while (!dye_cursor_accept (cursor, ')'))
    {
      const DyeParameter *parameter = next_parameter (cursor, &call, error);

      if (parameter == NULL
          || !read_value (cursor, parameter, &values[parameter - parameters], error)
          || !end_item (cursor, ')', error))
        return FALSE;
      call.given[parameter - parameters] = TRUE;
    }
  cursor->in_value = FALSE;

  for (guint i = 0; i < call.n_parameters; i++)
    if (!call.given[i] && (parameters[i].flags & DYE_PARAMETER_REQUIRED))
      return dye_cursor_fail (cursor, start, error, _ ("%s needs the argument \"%s\"."), name,
                              parameters[i].name);
  return TRUE;
}

/* The values of parameters, read as Python has them. */
#include "effects/parameter.h"

#include "effects/color-calls.h"

#include <math.h>

static guint8
to_byte (double channel)
{
  return (guint8) lround (CLAMP (channel, 0, 255));
}

DyeColor
dye_value_color (const DyeValue *value)
{
  const double *channels = value->numbers;

  return (DyeColor){ to_byte (channels[0]), to_byte (channels[1]), to_byte (channels[2]),
                     to_byte (channels[3]) };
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

static gboolean
read_color (DyeCursor *cursor, const DyeParameter *parameter, DyeValue *value, GError **error)
{
  const char *start = dye_cursor_skip (cursor);

  value->paint = DYE_PAINT_COLOR;
  if (!dye_cursor_read_color (cursor, value->numbers, error))
    return FALSE;
  for (guint i = 0; i < 4 && !(parameter->flags & DYE_PARAMETER_UNCLAMPED); i++)
    if (value->numbers[i] < 0 || value->numbers[i] > 255)
      return dye_cursor_fail (cursor, start, error, _ ("A colour's numbers run from 0 to 255."));
  return TRUE;
}

/* Ren'Py's Matrix also takes the top left 2 x 2 or 3 x 3 alone, and None for all zeros. */
static gboolean
read_sixteen (DyeCursor *cursor, double *numbers, GError **error)
{
  const char *start = dye_cursor_skip (cursor);
  double given[16] = { 0 };
  const guint count = dye_cursor_accept_word (cursor, "None")
                          ? 16
                          : dye_cursor_read_numbers (cursor, 1, 16, given, error);
  const guint side = (guint) sqrt (count);

  if (count == 0)
    return FALSE;
  if (count == 1 || side * side != count)
    return dye_cursor_fail (cursor, start, error, _ ("16, 9 or 4 numbers are needed here, not %u."),
                            count);
  for (guint row = 0; row < 4; row++)
    for (guint column = 0; column < 4; column++)
      numbers[4 * row + column] =
          row < side && column < side ? given[side * row + column] : row == column;
  return TRUE;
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
read_paint (DyeCursor *cursor, const DyeParameter *parameter, DyeValue *value, GError **error)
{
  if (accept_choice (cursor, "keep"))
    value->paint = DYE_PAINT_KEEP;
  else if (accept_choice (cursor, "none"))
    value->paint = DYE_PAINT_NONE;
  else
    return read_color (cursor, parameter, value, error);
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
read_colors (DyeCursor *cursor, const DyeParameter *parameter, DyeValue *value, GError **error)
{
  const char *start = dye_cursor_skip (cursor);
  const char closer = cursor->n_calls > 0 ? ')' : '\0';

  for (value->n_colors = 0; *dye_cursor_skip (cursor) != closer; value->n_colors++)
    {
      if (value->n_colors == DYE_MAX_ENTRIES)
        return dye_cursor_fail (cursor, cursor->at, error,
                                _ ("This is past the limit of %d colours."), DYE_MAX_ENTRIES);
      if (!read_color (cursor, parameter, value, error)
          || !dye_cursor_end_item (cursor, closer, error))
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
      return dye_cursor_read_numbers (cursor, 3, 3, value->numbers, error) > 0;
    case DYE_PARAMETER_SIXTEEN:
      return read_sixteen (cursor, value->numbers, error);
    case DYE_PARAMETER_COLOR:
      if ((parameter->flags & DYE_PARAMETER_OPTIONAL) && dye_cursor_accept_word (cursor, "None"))
        {
          value->paint = DYE_PAINT_NONE;
          return TRUE;
        }
      return read_color (cursor, parameter, value, error);
    case DYE_PARAMETER_PAINT:
      return read_paint (cursor, parameter, value, error);
    case DYE_PARAMETER_COLORS:
      return read_colors (cursor, parameter, value, error);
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

static gboolean
takes_color (const DyeParameter *parameters)
{
  for (const DyeParameter *parameter = parameters; parameter->name != NULL; parameter++)
    if (parameter->kind == DYE_PARAMETER_COLOR || parameter->kind == DYE_PARAMETER_PAINT
        || parameter->kind == DYE_PARAMETER_COLORS)
      return TRUE;
  return FALSE;
}

typedef struct
{
  const DyeParameter *parameters;
  DyeValue *values;
} Arguments;

static gboolean
read_argument (DyeCursor *cursor, guint index, void *data, GError **error)
{
  const Arguments *arguments = data;

  return read_value (cursor, &arguments->parameters[index], &arguments->values[index], error);
}

gboolean
dye_cursor_read_arguments (DyeCursor *cursor, const char *start, const char *name,
                           const DyeParameter *parameters, DyeValue *values, GError **error)
{
  const char *names[DYE_MAX_PARAMETERS + 1] = { NULL };
  DyeSignature signature = { name, names, 0, read_argument };

  for (guint i = 0; parameters[i].name != NULL; i++)
    {
      names[i] = parameters[i].name;
      signature.required |= parameters[i].flags & DYE_PARAMETER_REQUIRED ? 1U << i : 0;
    }

  /* Before the bracket, "#add" still starts a comment. */
  dye_cursor_skip (cursor);
  cursor->in_value = takes_color (parameters);
  cursor->n_calls++;
  if (!dye_cursor_read_call (cursor, start, &signature, &(Arguments){ parameters, values }, error))
    return FALSE;
  cursor->in_value = FALSE;
  return TRUE;
}

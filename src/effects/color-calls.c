/* The grammar:
 *
 *   color   = term (("+" | "-") term)*
 *   term    = operand ("*" operand)*
 *   operand = (STRING | tuple | "(" color ")" | "Color" arguments) ("." METHOD arguments)*
 */
#include "effects/color-calls.h"

#include "base/names.h"
#include "effects/renpy-color.h"

#include <math.h>

/* Decimals kept of a channel, so that 0.12 of 255 is written as 30.6. */
#define CHANNEL_SCALE 1e9

/* Each space is an argument of Color, and an attribute of one. */
static const char *const space_names[] = { "hls", "hsv", "rgb" };

typedef struct
{
  DyeRenpyColor color;
  gboolean is_object; /* made by Color, so it has methods and sums */
  gboolean is_tuple;
  gboolean has_alpha; /* its alpha was written out, and is not the default */
} Operand;

static gboolean read_sum (DyeCursor *cursor, Operand *sum, GError **error);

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
  const char *quote = start + (*start != '\0' && strchr ("uUrRbB", *start) != NULL);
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
read_hex (DyeCursor *cursor, Operand *operand, GError **error)
{
  const char *start = dye_cursor_skip (cursor);
  g_autofree char *text = read_string (cursor, error);
  DyeColor color;

  if (text == NULL)
    return FALSE;
  if (!dye_color_parse (text, &color))
    return dye_cursor_fail (cursor, start, error,
                            _ ("This is not a colour. Write #rgb, #rgba, #rrggbb or #rrggbbaa."));
  *operand = (Operand){
    dye_renpy_color_from_tuple ((double[]){ color.r, color.g, color.b, color.a }),
    .has_alpha = strlen (text + (text[0] == '#')) % 4 == 0,
  };
  return TRUE;
}

static gboolean
read_tuple (DyeCursor *cursor, Operand *operand, GError **error)
{
  double tuple[4] = { [3] = 255 };
  const guint count = dye_cursor_read_numbers (cursor, 3, 4, tuple, error);

  *operand =
      (Operand){ dye_renpy_color_from_tuple (tuple), .is_tuple = TRUE, .has_alpha = count == 4 };
  return count > 0;
}

/* @operand as Color (operand, alpha=@alpha) has it. */
static DyeRenpyColor
with_alpha (Operand operand, double alpha)
{
  if (operand.is_object || operand.has_alpha)
    return operand.color;
  operand.color.tuple[3] = trunc (alpha * 255);
  return dye_renpy_color_from_tuple (operand.color.tuple);
}

static gboolean
comes_color_call (const DyeCursor *cursor)
{
  DyeCursor ahead = *cursor;

  return dye_cursor_accept_word (&ahead, "Color") && dye_cursor_accept (&ahead, '(');
}

static gboolean read_operand (DyeCursor *cursor, Operand *operand, GError **error);

/* Three numbers, or the attribute of a colour that has them, as in Color("#f80").hls. */
static gboolean
read_triple (DyeCursor *cursor, double triple[3], GError **error)
{
  Operand source;

  if (!comes_color_call (cursor))
    return dye_cursor_read_numbers (cursor, 3, 3, triple, error) > 0;
  if (!read_operand (cursor, &source, error))
    return FALSE;

  const char *end = cursor->at;
  const gboolean has_attribute = dye_cursor_accept (cursor, '.');
  for (guint space = 0; has_attribute && space < DYE_N_SPACES; space++)
    if (dye_cursor_accept_word (cursor, space_names[space]))
      {
        memcpy (triple, source.color.in_space[space], 3 * sizeof *triple);
        return TRUE;
      }
  return dye_cursor_fail (cursor, end, error, _ ("Add .rgb, .hls or .hsv to this colour."));
}

/* The arguments of Color. The spaces stand between these two, in their order. */
enum
{
  ARGUMENT_COLOR,
  ARGUMENT_ALPHA = 1 + DYE_N_SPACES,
};

typedef struct
{
  gboolean has[ARGUMENT_ALPHA + 1];
  Operand color;
  double triples[DYE_N_SPACES][3];
  double alpha;
} Construction;

static gboolean
read_constructor_argument (DyeCursor *cursor, guint index, void *data, GError **error)
{
  Construction *call = data;

  if (index == ARGUMENT_ALPHA)
    return dye_cursor_read_number (cursor, &call->alpha, error);
  if (dye_cursor_accept_word (cursor, "None"))
    return TRUE;
  call->has[index] = TRUE;
  return index == ARGUMENT_COLOR ? read_sum (cursor, &call->color, error)
                                 : read_triple (cursor, call->triples[index - 1], error);
}

static gboolean
read_constructor (DyeCursor *cursor, Operand *operand, GError **error)
{
  const char *const names[] = { "color",        space_names[0], space_names[1],
                                space_names[2], "alpha",        NULL };
  const DyeSignature signature = { "Color", names, 0, read_constructor_argument };
  const char *start = dye_cursor_skip (cursor);
  Construction call = { .alpha = 1 };

  dye_cursor_accept_word (cursor, "Color");
  if (!dye_cursor_read_call (cursor, start, &signature, &call, error))
    return FALSE;
  if (call.has[ARGUMENT_COLOR])
    {
      *operand = (Operand){ with_alpha (call.color, call.alpha), .is_object = TRUE };
      return TRUE;
    }
  for (guint space = 0; space < DYE_N_SPACES; space++)
    if (call.has[1 + space])
      {
        *operand = (Operand){ dye_renpy_color_from_space (space, call.triples[space], call.alpha),
                              .is_object = TRUE };
        return TRUE;
      }
  return dye_cursor_fail (cursor, start, error, _ ("Color needs a colour, or rgb=, hls= or hsv=."));
}

typedef struct
{
  const DyeColorMethod *method;
  Operand other;
  double number;
} MethodCall;

static gboolean
read_method_argument (DyeCursor *cursor, guint index, void *data, GError **error)
{
  MethodCall *call = data;

  return g_str_equal (call->method->parameters[index], "other")
             ? read_sum (cursor, &call->other, error)
             : dye_cursor_read_number (cursor, &call->number, error);
}

/* A method that works in HLS or HSV reads a tuple in that space, and lends its colour's alpha. */
static DyeRenpyColor
resolve_other (const MethodCall *call, double alpha)
{
  if (call->method->space == DYE_SPACE_RGB)
    return call->other.color;
  return call->other.is_tuple
             ? dye_renpy_color_from_space (call->method->space, call->other.color.tuple, alpha)
             : with_alpha (call->other, alpha);
}

static const DyeColorMethod *
read_method_name (DyeCursor *cursor, GError **error)
{
  const char *start = dye_cursor_skip (cursor);
  g_autoptr (GPtrArray) names = g_ptr_array_new ();

  for (const DyeColorMethod *method = dye_color_methods (); method->name != NULL; method++)
    {
      if (dye_cursor_accept_word (cursor, method->name))
        return method;
      g_ptr_array_add (names, (char *) method->name);
    }
  g_ptr_array_add (names, NULL);

  g_autofree char *word = dye_cursor_read_word (cursor);
  const char *name = word != NULL ? word : "";
  g_autofree char *suggestion = dye_name_suggest (name, (const char *const *) names->pdata);
  return dye_cursor_fail_null (cursor, start, error, _ ("Color has no method \"%.40s\".%s"), name,
                               suggestion);
}

static gboolean
read_method (DyeCursor *cursor, Operand *operand, GError **error)
{
  const char *start = dye_cursor_skip (cursor);

  if (dye_cursor_accept_word (cursor, "hexcode"))
    {
      *operand = (Operand){ dye_renpy_color_from_tuple (operand->color.tuple),
                            .has_alpha = operand->color.alpha != 1 };
      return TRUE;
    }

  MethodCall call = { read_method_name (cursor, error) };
  if (call.method == NULL)
    return FALSE;

  const DyeSignature signature = { call.method->name, call.method->parameters, G_MAXUINT,
                                   read_method_argument };
  if (!dye_cursor_read_call (cursor, start, &signature, &call, error))
    return FALSE;
  operand->color = call.method->call (call.method, operand->color,
                                      resolve_other (&call, operand->color.alpha), call.number);
  return TRUE;
}

/* Passes the dot before a method. One before a space's name is left for read_triple. */
static gboolean
accept_method_dot (DyeCursor *cursor)
{
  DyeCursor ahead = *cursor;

  if (!dye_cursor_accept (&ahead, '.'))
    return FALSE;
  for (guint space = 0; space < DYE_N_SPACES; space++)
    if (dye_cursor_accept_word (&ahead, space_names[space]))
      return FALSE;
  return dye_cursor_accept (cursor, '.');
}

/* Whether the brackets that start at @at have a comma of their own. */
static gboolean
is_tuple (const char *at)
{
  for (int depth = 0; *at != '\0'; at++)
    {
      depth += (*at == '(' || *at == '[') - (*at == ')' || *at == ']');
      if (depth == 0 || (depth == 1 && *at == ','))
        return depth == 1;
    }
  return FALSE;
}

static gboolean
read_bracket (DyeCursor *cursor, Operand *operand, GError **error)
{
  return dye_cursor_accept (cursor, '(') && dye_cursor_descend (cursor, error)
         && read_sum (cursor, operand, error) && dye_cursor_ascend (cursor, error);
}

static gboolean
read_operand (DyeCursor *cursor, Operand *operand, GError **error)
{
  const char *start = dye_cursor_skip (cursor);

  if (*start == '[' || (*start == '(' && is_tuple (start)))
    return read_tuple (cursor, operand, error);
  if (*start != '(' && !comes_color_call (cursor))
    return read_hex (cursor, operand, error);
  if (!dye_cursor_descend (cursor, error)
      || !(*start == '(' ? read_bracket : read_constructor) (cursor, operand, error))
    return FALSE;
  while (operand->is_object && accept_method_dot (cursor))
    if (!read_method (cursor, operand, error))
      return FALSE;
  cursor->depth--;
  return TRUE;
}

/* Colours add, subtract and multiply channel by channel, alpha too. */
static gboolean
read_chain (DyeCursor *cursor, const char *symbols,
            gboolean (*read) (DyeCursor *cursor, Operand *operand, GError **error), Operand *left,
            GError **error)
{
  if (!read (cursor, left, error))
    return FALSE;
  while (*dye_cursor_skip (cursor) != '\0' && strchr (symbols, *cursor->at) != NULL)
    {
      const char *symbol = cursor->at++;
      double *tuple = left->color.tuple;
      Operand right;

      if (!read (cursor, &right, error))
        return FALSE;
      if (!left->is_object && !right.is_object)
        return dye_cursor_fail (cursor, symbol, error,
                                _ ("Write Color(...) round a colour to calculate with it."));
      for (guint i = 0; i < 4; i++)
        tuple[i] = *symbol == '*'   ? tuple[i] * right.color.tuple[i]
                   : *symbol == '+' ? tuple[i] + right.color.tuple[i]
                                    : tuple[i] - right.color.tuple[i];
      *left = (Operand){ dye_renpy_color_from_tuple (tuple), .is_object = TRUE };
    }
  return TRUE;
}

static gboolean
read_term (DyeCursor *cursor, Operand *term, GError **error)
{
  return read_chain (cursor, "*", read_operand, term, error);
}

static gboolean
read_sum (DyeCursor *cursor, Operand *sum, GError **error)
{
  return read_chain (cursor, "+-", read_term, sum, error);
}

gboolean
dye_cursor_read_color (DyeCursor *cursor, double channels[4], GError **error)
{
  const char *start = dye_cursor_skip (cursor);
  Operand result;

  if (!read_sum (cursor, &result, error))
    return FALSE;
  for (guint i = 0; i < 4; i++)
    {
      const double unit = i < 3 ? result.color.in_space[DYE_SPACE_RGB][i] : result.color.alpha;

      channels[i] = round (unit * 255 * CHANNEL_SCALE) / CHANNEL_SCALE;
      if (!(fabs (channels[i]) <= DYE_LARGEST_NUMBER))
        return dye_cursor_fail (cursor, start, error,
                                _ ("This number is past the limit of one million."));
    }
  return TRUE;
}

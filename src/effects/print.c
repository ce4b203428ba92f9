/* Writing steps, matrices and values in the grammar, which for matrices is Ren'Py's Python. */
#include "effects/effects.h"

#include <math.h>

/* Decimals kept of a number that was worked out and not typed. */
#define COMPUTED_SCALE 1e7

/* With as few digits as read back to the same number. */
static void
print_number (GString *text, double number)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  number += 0.0; /* drops the sign of a negative zero */
  if (g_ascii_strtod (g_ascii_formatd (digits, sizeof digits, "%.15g", number), NULL) != number)
    g_ascii_dtostr (digits, sizeof digits, number);
  g_string_append (text, digits);
}

static void
print_numbers (GString *text, const char *brackets, const double *numbers, guint count)
{
  g_string_append_c (text, brackets[0]);
  for (guint i = 0; i < count; i++)
    {
      g_string_append (text, i > 0 ? ", " : "");
      print_number (text, numbers[i]);
    }
  g_string_append_c (text, brackets[1]);
}

static void
print_color (GString *text, const DyeValue *value)
{
  const DyeColor color = dye_value_color (value);
  const double *numbers = value->numbers;

  if (numbers[0] == color.r && numbers[1] == color.g && numbers[2] == color.b
      && numbers[3] == color.a)
    g_string_append_printf (text, "\"%s\"", dye_color_name (color).text);
  else
    print_numbers (text, "()", numbers, numbers[3] == 255 ? 3 : 4);
}

char *
dye_value_print (const DyeParameter *parameter, const DyeValue *value)
{
  GString *text = g_string_new (NULL);

  if (parameter->kind == DYE_PARAMETER_NUMBER)
    print_number (text, value->numbers[0]);
  else if (parameter->kind == DYE_PARAMETER_FLAG)
    g_string_append (text, value->numbers[0] != 0 ? "True" : "False");
  else if (parameter->kind == DYE_PARAMETER_TRIPLE)
    print_numbers (text, "()", value->numbers, 3);
  else if (parameter->kind == DYE_PARAMETER_SIXTEEN)
    print_numbers (text, "[]", value->numbers, 16);
  else if (parameter->kind == DYE_PARAMETER_COLORS)
    for (guint i = 0; i < value->n_colors; i++)
      g_string_append_printf (text, "%s\"%s\"", i > 0 ? ", " : "",
                              dye_color_name (value->colors[i]).text);
  else if (parameter->kind == DYE_PARAMETER_PAINT && value->paint != DYE_PAINT_COLOR)
    g_string_append (text, value->paint == DYE_PAINT_KEEP ? "keep" : "none");
  else if (value->paint == DYE_PAINT_NONE)
    g_string_append (text, "None");
  else
    print_color (text, value);
  return g_string_free (text, FALSE);
}

/* The first argument and the required ones go by position, the others by name. Defaults are left
 * out, except a first number: HueMatrix() would hide its one degree. */
static void
print_call (GString *text, const char *name, const DyeParameter *parameters, const DyeValue *values)
{
  const char *separator = "";

  g_string_append_printf (text, "%s(", name);
  for (guint i = 0; parameters[i].name != NULL; i++)
    {
      const DyeParameter *parameter = &parameters[i];
      const gboolean required = (parameter->flags & DYE_PARAMETER_REQUIRED) != 0;
      g_autofree char *value = dye_value_print (parameter, &values[i]);

      if (g_str_equal (value, parameter->fallback) && !required
          && !(i == 0 && parameter->kind == DYE_PARAMETER_NUMBER))
        continue;
      if (i == 0 || required)
        g_string_append_printf (text, "%s%s", separator, value);
      else
        g_string_append_printf (text, "%s%s=%s", separator, parameter->name, value);
      separator = ", ";
    }
  g_string_append_c (text, ')');
}

static void print_matrix (GString *text, const DyeMatrix *matrix);

static void
print_factors (GString *text, const GPtrArray *factors)
{
  if (factors->len == 0)
    g_string_append (text, "IdentityMatrix()");
  for (guint i = 0; i < factors->len; i++)
    {
      const gboolean has_brackets = dye_matrix_is_plain_product (factors->pdata[i]);

      g_string_append (text, i > 0 ? " * " : "");
      g_string_append (text, has_brackets ? "(" : "");
      print_matrix (text, factors->pdata[i]);
      g_string_append (text, has_brackets ? ")" : "");
    }
}

static void
print_matrix (GString *text, const DyeMatrix *matrix)
{
  if (matrix->type != NULL)
    print_call (text, matrix->type->name, matrix->type->parameters, matrix->values);
  else if (matrix->n_knots == 0)
    print_factors (text, matrix->factors);
  else
    {
      g_string_append (text, "SplineMatrix(");
      print_factors (text, matrix->factors);
      g_string_append (text, ", ");
      print_numbers (text, "[]", matrix->knots, matrix->n_knots);
      g_string_append_c (text, ')');
    }
}

char *
dye_matrix_print (const DyeMatrix *matrix)
{
  GString *text = g_string_new (NULL);

  print_matrix (text, matrix);
  return g_string_free (text, FALSE);
}

static double
tidy (double computed)
{
  return round (computed * COMPUTED_SCALE) / COMPUTED_SCALE;
}

static gboolean
has_literal (const DyeMatrix *matrix)
{
  if (matrix->type != NULL)
    return matrix->type == dye_matrix_type_find ("Matrix");
  for (guint i = 0; i < matrix->factors->len; i++)
    if (has_literal (matrix->factors->pdata[i]))
      return TRUE;
  return FALSE;
}

/* Takes over @matrix, and returns the same with no translucent tint. */
static DyeMatrix *
make_tints_opaque (DyeMatrix *matrix)
{
  double *tint = matrix->values[0].numbers;

  for (guint i = 0; matrix->type == NULL && i < matrix->factors->len; i++)
    matrix->factors->pdata[i] = make_tints_opaque (matrix->factors->pdata[i]);
  if ((matrix->type != dye_matrix_type_find ("TintMatrix")
       && matrix->type != dye_matrix_type_find ("SepiaMatrix"))
      || tint[3] == 255)
    return matrix;

  const double strength = tint[3] / 255;
  tint[3] = 255;
  if (!matrix->old_tint)
    {
      for (guint i = 0; i < 3; i++)
        tint[i] = tidy (255 - strength * (255 - tint[i]));
      return matrix;
    }

  DyeMatrix *product = dye_matrix_new (NULL);
  DyeMatrix *fade = dye_matrix_new (dye_matrix_type_find ("OpacityMatrix"));
  fade->values[0].numbers[0] = tidy (strength);
  g_ptr_array_add (product->factors, fade);
  g_ptr_array_add (product->factors, matrix);
  return product;
}

char *
dye_matrix_print_for_renpy (const DyeMatrix *matrix)
{
  g_autoptr (DyeMatrix) equal = NULL;

  if (has_literal (matrix))
    {
      DyeMatrixNumbers numbers = dye_matrix_evaluate (matrix);

      for (guint i = 0; i < 16; i++)
        numbers.m[i] = tidy (numbers.m[i]);
      equal = dye_matrix_new_literal (&numbers);
    }
  else
    equal = make_tints_opaque (dye_matrix_copy (matrix));
  return dye_matrix_print (equal);
}

char *
dye_step_print (const DyeStep *step)
{
  if (step->matrix != NULL)
    return dye_matrix_print (step->matrix);

  GString *text = g_string_new (NULL);
  print_call (text, step->effect->name, step->effect->parameters, step->values);
  return g_string_free (text, FALSE);
}

char *
dye_steps_print (const GPtrArray *steps)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < steps->len; i++)
    {
      g_autofree char *step = dye_step_print (steps->pdata[i]);

      g_string_append_printf (text, "%s%s", i > 0 ? " | " : "", step);
    }
  return g_string_free (text, FALSE);
}

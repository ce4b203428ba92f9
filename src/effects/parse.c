/* The grammar:
 *
 *   steps   = step ("|" step)*
 *   step    = EFFECT arguments | ["matrixcolor" ["="]] ("None" | product) [","]
 *   product = factor ("*" factor)*
 *   factor  = MATRIX arguments | "Matrix." NAME arguments | "(" product ")"
 *           | "SplineMatrix(" product "," numbers ")"
 */
#include "base/names.h"
#include "effects/cursor.h"
#include "effects/effects.h"
#include "effects/script-line.h"

#include <math.h>

#define MOST_CALLS 1024

/* Leaves the kernels' single precision room for a pixel's values. */
#define LARGEST_ENTRY 1e30

static gboolean
read_call (DyeCursor *cursor, const char *start, const char *name, const DyeParameter *parameters,
           DyeValue *values, GError **error)
{
  if (cursor->n_calls == MOST_CALLS)
    return dye_cursor_fail (cursor, start, error,
                            _ ("This is past the limit of %d effects and matrices."), MOST_CALLS);
  return dye_cursor_read_arguments (cursor, start, name, parameters, values, error);
}

/* "matrix" is left out, since that step is written as its expression. */
static const DyeEffect *
find_named_effect (const char *name)
{
  const DyeEffect *effect = name != NULL ? dye_effect_find (name) : NULL;

  return effect != &dye_effect_matrix ? effect : NULL;
}

static void
refuse_name (DyeCursor *cursor, const char *start, const char *name, gboolean effect_fits,
             GError **error)
{
  g_autoptr (GPtrArray) known = g_ptr_array_new ();

  for (const DyeEffect *const *effect = dye_effects (); effect_fits && *effect != NULL; effect++)
    if (*effect != &dye_effect_matrix)
      g_ptr_array_add (known, (char *) (*effect)->name);
  for (const DyeMatrixType *const *type = dye_matrix_types (); *type != NULL; type++)
    g_ptr_array_add (known, (char *) (*type)->name);
  g_ptr_array_add (known, (char *) "SplineMatrix");
  g_ptr_array_add (known, NULL);

  g_autofree char *suggestion =
      dye_name_suggest (name != NULL ? name : "", (const char *const *) known->pdata);

  if (name == NULL)
    dye_cursor_set_error (cursor, start, error,
                          effect_fits ? _ ("An effect such as colorize(200, 50) is needed here.")
                                      : _ ("A matrix such as HueMatrix(90) is needed here."));
  else if (find_named_effect (name) != NULL)
    dye_cursor_set_error (cursor, start, error,
                          _ ("%s is not a matrix. In a list of effects, join it with \"|\"."),
                          name);
  else
    dye_cursor_set_error (cursor, start, error,
                          effect_fits ? _ ("There is no effect or matrix called \"%.40s\".%s")
                                      : _ ("There is no matrix called \"%.40s\".%s"),
                          name, suggestion);
}

static DyeMatrix *read_product (DyeCursor *cursor, gboolean effect_fits, GError **error);

static DyeMatrix *
read_bracket (DyeCursor *cursor, GError **error)
{
  if (!dye_cursor_descend (cursor, error))
    return NULL;

  g_autoptr (DyeMatrix) product = read_product (cursor, FALSE, error);
  if (product == NULL || !dye_cursor_ascend (cursor, error))
    return NULL;

  /* Brackets round one factor say nothing. */
  return product->factors->len == 1 ? g_ptr_array_steal_index (product->factors, 0)
                                    : g_steal_pointer (&product);
}

static gboolean
read_spline_argument (DyeCursor *cursor, guint index, void *data, GError **error)
{
  DyeMatrix *spline = data;

  if (index == 1)
    {
      /* From here on a list needs its brackets. */
      cursor->n_calls = MAX (cursor->n_calls, 1);
      spline->n_knots = dye_cursor_read_numbers (cursor, 3, DYE_MAX_KNOTS, spline->knots, error);
      return spline->n_knots > 0;
    }

  g_autoptr (DyeMatrix) inner = read_product (cursor, FALSE, error);
  if (inner != NULL)
    g_ptr_array_extend_and_steal (spline->factors, g_steal_pointer (&inner->factors));
  return inner != NULL;
}

static DyeMatrix *
read_spline (DyeCursor *cursor, const char *start, GError **error)
{
  static const char *const names[] = { "matrix", "spline", NULL };
  static const DyeSignature signature = { "SplineMatrix", names, G_MAXUINT, read_spline_argument };
  g_autoptr (DyeMatrix) spline = dye_matrix_new (NULL);

  if (!dye_cursor_descend (cursor, error)
      || !dye_cursor_read_call (cursor, start, &signature, spline, error))
    return NULL;
  cursor->depth--;
  return g_steal_pointer (&spline);
}

static DyeMatrix *
read_named (DyeCursor *cursor, const char *start, const DyeMatrixType *type, GError **error)
{
  /* IdentityMatrix takes a value like the others, and ignores it. */
  static const DyeParameter ignored[] = { { "value", DYE_PARAMETER_NUMBER }, { NULL } };
  const DyeParameter *parameters = type->parameters->name != NULL ? type->parameters : ignored;
  g_autoptr (DyeMatrix) matrix = dye_matrix_new (type);

  if (!read_call (cursor, start, type->name, parameters, matrix->values, error))
    return NULL;
  return g_steal_pointer (&matrix);
}

/* After "Matrix.": a function such as offset gives the numbers of OffsetMatrix as a literal. */
static DyeMatrix *
read_literal_maker (DyeCursor *cursor, GError **error)
{
  const char *start = dye_cursor_skip (cursor);
  g_autofree char *word = dye_cursor_read_word (cursor);
  g_autofree char *name = g_strconcat (word != NULL ? word : "?", "Matrix", NULL);
  const DyeMatrixType *type = dye_matrix_type_find (name);

  if (type == NULL || !(type->is_rare || type->parameters->name == NULL))
    return dye_cursor_fail_null (cursor, start, error,
                                 _ ("Only identity, offset, rotate or scale can follow here."));

  g_autoptr (DyeMatrix) named = read_named (cursor, start, type, error);
  if (named == NULL)
    return NULL;

  const DyeMatrixNumbers numbers = dye_matrix_evaluate (named);
  return dye_matrix_new_literal (&numbers);
}

static DyeMatrix *
read_factor (DyeCursor *cursor, gboolean effect_fits, GError **error)
{
  if (dye_cursor_accept (cursor, '('))
    return read_bracket (cursor, error);

  const char *start = cursor->at;
  if (dye_cursor_accept_word (cursor, "SplineMatrix"))
    return read_spline (cursor, start, error);
  if (dye_cursor_accept_word (cursor, "Matrix") && dye_cursor_accept (cursor, '.'))
    return read_literal_maker (cursor, error);
  cursor->at = start;

  g_autofree char *name = dye_cursor_read_word (cursor);
  const DyeMatrixType *type = name != NULL ? dye_matrix_type_find (name) : NULL;
  if (type != NULL)
    return read_named (cursor, start, type, error);
  refuse_name (cursor, start, name, effect_fits, error);
  return NULL;
}

static DyeMatrix *
read_product (DyeCursor *cursor, gboolean effect_fits, GError **error)
{
  g_autoptr (DyeMatrix) product = dye_matrix_new (NULL);

  do
    {
      DyeMatrix *factor = read_factor (cursor, effect_fits && product->factors->len == 0, error);

      if (factor == NULL)
        return NULL;
      g_ptr_array_add (product->factors, factor);
    }
  while (dye_cursor_accept (cursor, '*'));

  /* Nor do brackets round the whole. */
  const DyeMatrix *first = product->factors->pdata[0];
  return product->factors->len == 1 && dye_matrix_is_plain_product (first)
             ? g_ptr_array_steal_index (product->factors, 0)
             : g_steal_pointer (&product);
}

static DyeMatrix *
read_expression (DyeCursor *cursor, gboolean effect_fits, GError **error)
{
  const char *start = dye_cursor_skip (cursor);

  /* ATL has "matrixcolor E", and a call to Transform "matrixcolor=E". */
  if (dye_cursor_accept_word (cursor, "matrixcolor"))
    {
      dye_cursor_accept (cursor, '=');
      effect_fits = FALSE;
    }

  g_autoptr (DyeMatrix) matrix = !effect_fits && dye_cursor_accept_word (cursor, "None")
                                     ? dye_matrix_parse ("IdentityMatrix()", NULL)
                                     : read_product (cursor, effect_fits, error);
  if (matrix == NULL)
    return NULL;
  dye_cursor_accept (cursor, ',');

  const DyeMatrixNumbers numbers = dye_matrix_evaluate (matrix);
  for (guint i = 0; i < 16; i++)
    if (!(fabs (numbers.m[i]) <= LARGEST_ENTRY))
      return dye_cursor_fail_null (cursor, start, error,
                                   _ ("This product's numbers grow too large to draw with."));
  return g_steal_pointer (&matrix);
}

DyeMatrix *
dye_matrix_parse (const char *text, GError **error)
{
  DyeCursor cursor;

  if (!dye_cursor_start (&cursor, text, error))
    return NULL;

  dye_script_line_pass_assignment (&cursor);

  const gboolean in_script = dye_script_line_find_matrixcolor (&cursor);
  g_autoptr (DyeMatrix) matrix = read_expression (&cursor, FALSE, error);
  if (matrix == NULL)
    return NULL;

  if (in_script)
    dye_script_line_pass_rest (&cursor);
  if (dye_script_line_find_matrixcolor (&cursor))
    return dye_cursor_fail_null (&cursor, cursor.at, error,
                                 _ ("Give one matrixcolor at a time. To animate, give the earlier "
                                    "one as the expression to start from."));
  if (*dye_cursor_skip (&cursor) != '\0')
    return dye_cursor_fail_null (&cursor, cursor.at, error,
                                 _ ("Only \"*\" and another matrix can follow here."));
  return g_steal_pointer (&matrix);
}

static DyeStep *
read_step (DyeCursor *cursor, GError **error)
{
  const char *start = dye_cursor_skip (cursor);
  g_autofree char *name = dye_cursor_read_word (cursor);
  const DyeEffect *effect = find_named_effect (name);

  if (effect == NULL)
    {
      cursor->at = start;

      DyeMatrix *matrix = read_expression (cursor, TRUE, error);
      return matrix != NULL ? dye_step_new_for_matrix (matrix) : NULL;
    }

  g_autoptr (DyeStep) step = dye_step_new (effect);
  if (!read_call (cursor, start, effect->name, effect->parameters, step->values, error))
    return NULL;
  return g_steal_pointer (&step);
}

GPtrArray *
dye_steps_parse (const char *text, GError **error)
{
  g_autoptr (GPtrArray) steps = dye_steps_new ();
  DyeCursor cursor;

  if (!dye_cursor_start (&cursor, text, error))
    return NULL;
  do
    {
      DyeStep *step = read_step (&cursor, error);

      if (step == NULL)
        return NULL;
      g_ptr_array_add (steps, step);
    }
  while (dye_cursor_accept (&cursor, '|'));

  if (*cursor.at != '\0')
    return dye_cursor_fail_null (
        &cursor, cursor.at, error,
        _ ("Join effects with \"|\". Only matrices are joined with \"*\"."));
  return g_steal_pointer (&steps);
}

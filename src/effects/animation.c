/* Moving from one matrix expression to another, as Ren'Py's ATL does. */
#include "effects/matrix.h"

#include <math.h>

static DyeMatrix *
new_pair (DyeMatrix *left, DyeMatrix *right)
{
  DyeMatrix *pair = dye_matrix_new (NULL);

  g_ptr_array_add (pair->factors, left);
  g_ptr_array_add (pair->factors, right);
  return pair;
}

/* The expression as Python builds it: products have two factors, A * B * C being (A * B) * C, and
 * a SepiaMatrix is the product that it stands for. */
static DyeMatrix *
to_pairs (const DyeMatrix *matrix)
{
  if (matrix->type == dye_matrix_type_find ("SepiaMatrix"))
    {
      DyeMatrix *tint = dye_matrix_copy (matrix);
      DyeMatrix *grey = dye_matrix_copy (matrix);

      tint->type = dye_matrix_type_find ("TintMatrix");
      grey->type = dye_matrix_type_find ("SaturationMatrix");
      grey->values[0].numbers[0] = 0;
      return new_pair (tint, grey);
    }
  if (matrix->type != NULL)
    return dye_matrix_copy (matrix);

  DyeMatrix *pairs = matrix->factors->len > 0
                         ? to_pairs (matrix->factors->pdata[0])
                         : dye_matrix_new (dye_matrix_type_find ("IdentityMatrix"));
  for (guint i = 1; i < matrix->factors->len; i++)
    pairs = new_pair (pairs, to_pairs (matrix->factors->pdata[i]));
  if (matrix->n_knots == 0)
    return pairs;

  DyeMatrix *spline = dye_matrix_new_like (matrix);
  g_ptr_array_add (spline->factors, pairs);
  return spline;
}

/* What a SplineMatrix is round; any other of the @pairs is itself. */
static const DyeMatrix *
unwrap (const DyeMatrix *pairs)
{
  return pairs->n_knots > 0 ? unwrap (pairs->factors->pdata[0]) : pairs;
}

/* Three or four knots are those of a Bezier curve. More make a Catmull-Rom curve, which passes
 * through them all but the second and the last but one; those set its slope at the ends. */
static double
follow_spline (const DyeMatrix *spline, double done)
{
  const guint count = spline->n_knots;
  double points[DYE_MAX_KNOTS];

  memcpy (points, spline->knots, sizeof points);
  if (count <= 4)
    {
      for (guint left = count - 1; left > 0; left--)
        for (guint i = 0; i < left; i++)
          points[i] += (points[i + 1] - points[i]) * done;
      return points[0];
    }

  points[0] = spline->knots[1];
  points[1] = spline->knots[0];
  points[count - 2] = spline->knots[count - 1];
  points[count - 1] = spline->knots[count - 2];

  const double place = done * (count - 3);
  const guint piece = MIN ((guint) place, count - 4);
  const double *p = points + piece, t = place - piece;
  const double cubic = 3 * (p[1] - p[2]) + p[3] - p[0];
  const double square = 2 * p[0] - 5 * p[1] + 4 * p[2] - p[3];

  return p[1] + t * (p[2] - p[0] + t * (square + t * cubic)) / 2;
}

static gboolean
can_move (const DyeMatrix *from, const DyeMatrix *to)
{
  return from->type == to->type && to->type != dye_matrix_type_find ("Matrix");
}

/* Numbers and colours move; the weights of "desat" are the target's throughout. */
static void
move_back (const DyeMatrix *from, DyeMatrix *to, double done)
{
  for (; to->n_knots > 0; to = to->factors->pdata[0])
    done = follow_spline (to, CLAMP (done, 0, 1));
  from = unwrap (from);
  if (!can_move (from, to))
    return;

  for (guint i = 0; to->type == NULL && i < 2; i++)
    move_back (from->factors->pdata[i], to->factors->pdata[i], done);
  for (guint i = 0; to->type != NULL && to->type->parameters[i].name != NULL; i++)
    for (guint j = 0; to->type->parameters[i].kind != DYE_PARAMETER_TRIPLE && j < 4; j++)
      to->values[i].numbers[j] =
          from->values[i].numbers[j] * (1 - done) + to->values[i].numbers[j] * done;
}

DyeMatrixNumbers
dye_matrix_interpolate (const DyeMatrix *from, const DyeMatrix *to, double done)
{
  g_autoptr (DyeMatrix) start = to_pairs (from);
  g_autoptr (DyeMatrix) between = to_pairs (to);

  move_back (start, between, done);
  return dye_matrix_evaluate (between);
}

static char *
describe_pairs (const DyeMatrix *from, const DyeMatrix *to)
{
  from = unwrap (from);
  to = unwrap (to);
  if (can_move (from, to))
    {
      char *warning = NULL;

      for (guint i = 0; to->type == NULL && warning == NULL && i < 2; i++)
        warning = describe_pairs (from->factors->pdata[i], to->factors->pdata[i]);
      return warning;
    }
  if (from->type == to->type)
    return g_strdup (_ ("A literal Matrix does not animate in Ren'Py, so it takes the target at "
                        "once. Use the named matrices."));

  g_autofree char *start = dye_matrix_print (from);
  g_autofree char *target = dye_matrix_print (to);
  return g_strdup_printf (
      _ ("%s does not match %s in structure, so it takes the target at once, as "
         "in Ren'Py. Multiply the same kinds of matrix in the same order."),
      start, target);
}

DyeMatrix *
dye_matrix_neutral_like (const DyeMatrix *matrix)
{
  if (matrix->type != NULL && matrix->type->neutral == NULL)
    return NULL;

  g_autoptr (DyeMatrix) product =
      matrix->type != NULL ? dye_matrix_parse (matrix->type->neutral, NULL) : dye_matrix_new (NULL);
  for (guint i = 0; matrix->type == NULL && i < matrix->factors->len; i++)
    {
      DyeMatrix *factor = dye_matrix_neutral_like (matrix->factors->pdata[i]);

      if (factor == NULL)
        return NULL;
      g_ptr_array_add (product->factors, factor);
    }
  return product->factors->len == 1 ? g_ptr_array_steal_index (product->factors, 0)
                                    : g_steal_pointer (&product);
}

static gboolean
changes_nothing (const DyeMatrix *matrix)
{
  const DyeMatrixNumbers numbers = dye_matrix_evaluate (matrix);

  for (guint i = 0; i < 16; i++)
    if (fabs (numbers.m[i] - (i % 5 == 0)) > 1e-9)
      return FALSE;
  return TRUE;
}

char *
dye_matrix_describe_mismatch (const DyeMatrix *from, const DyeMatrix *to)
{
  g_autoptr (DyeMatrix) start = to_pairs (from);
  g_autoptr (DyeMatrix) target = to_pairs (to);
  g_autofree char *warning = describe_pairs (start, target);
  g_autoptr (DyeMatrix) neutral = changes_nothing (from) ? dye_matrix_neutral_like (to)
                                  : changes_nothing (to) ? dye_matrix_neutral_like (from)
                                                         : NULL;

  if (warning == NULL || neutral == NULL)
    return g_steal_pointer (&warning);

  g_autofree char *text = dye_matrix_print (neutral);
  g_autofree char *advice = g_strdup_printf (_ ("For the unchanged picture, write: %s"), text);
  return g_strconcat (warning, " ", advice, NULL);
}

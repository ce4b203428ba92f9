/* Ren'Py's matrixcolor expressions. A matrix is 4 x 4, by rows, and acts on premultiplied RGBA. */
#pragma once

#include "effects/parameter.h"
#include "effects/warpers.h"

typedef struct
{
  double m[16];
} DyeMatrixNumbers;

typedef struct DyeMatrix DyeMatrix;

typedef struct
{
  const char *name;  /* "TintMatrix" */
  const char *label; /* marked with N_ () */
  const DyeParameter *parameters;
  DyeMatrixNumbers (*evaluate) (const DyeMatrix *matrix);
  const char *neutral; /* an expression that changes nothing and animates to this type, or NULL */
  gboolean is_rare;    /* read from scripts, but not offered in menus */
} DyeMatrixType;

#define DYE_MAX_KNOTS 16

/* One named matrix, or a product. Any member may be edited. */
struct DyeMatrix
{
  const DyeMatrixType *type; /* NULL for a product */
  DyeValue values[3];        /* by parameter */
  gboolean old_tint;         /* see dye_matrix_use_old_tints */

  /* Of a product: the DyeMatrix that it owns, as written, so the last acts first. One that is
   * itself a product stands in brackets. With none, the product changes nothing. */
  GPtrArray *factors;

  /* A product with knots is a SplineMatrix round its factors. They only pace an animation. */
  guint n_knots;
  double knots[DYE_MAX_KNOTS];
};

static inline gboolean
dye_matrix_is_plain_product (const DyeMatrix *matrix)
{
  return matrix->type == NULL && matrix->n_knots == 0;
}

/* The named matrices and the literal "Matrix", NULL-terminated. */
const DyeMatrixType *const *dye_matrix_types (void);
const DyeMatrixType *dye_matrix_type_find (const char *name);

/* A matrix with its parameters' fallbacks, or for NULL an empty product. */
DyeMatrix *dye_matrix_new (const DyeMatrixType *type);
DyeMatrix *dye_matrix_new_literal (const DyeMatrixNumbers *numbers);

/* An empty product with the knots of @product. */
DyeMatrix *dye_matrix_new_like (const DyeMatrix *product);
DyeMatrix *dye_matrix_copy (const DyeMatrix *matrix);
void dye_matrix_free (DyeMatrix *matrix);

/* Reads an expression, alone or in a line of a script (see script-line.h). The result is always a
 * product, even of one factor. An error gives the column, and its last two lines point at it. */
DyeMatrix *dye_matrix_parse (const char *text, GError **error);

/* What dye_matrix_parse reads back to the same factors and values. */
char *dye_matrix_print (const DyeMatrix *matrix);

/* What every Ren'Py version takes to mean the same: a product with a literal in it is folded into
 * one literal, and a translucent tint becomes the equal opaque one. */
char *dye_matrix_print_for_renpy (const DyeMatrix *matrix);

/* Follows Ren'Py up to 8.0, where a translucent tint also fades the picture. */
void dye_matrix_use_old_tints (DyeMatrix *matrix);

DyeMatrixNumbers dye_matrix_evaluate (const DyeMatrix *matrix);

/* The matrix when @done of the way from @from to @to, as ATL finds it: parameters move, and a
 * branch where the two differ in structure takes the target at once. */
DyeMatrixNumbers dye_matrix_interpolate (const DyeMatrix *from, const DyeMatrix *to, double done);

/* The structure of @matrix with values that change nothing; NULL when it has a literal. */
DyeMatrix *dye_matrix_neutral_like (const DyeMatrix *matrix);

/* A warning that names what takes the target at once, or NULL when everything moves. */
char *dye_matrix_describe_mismatch (const DyeMatrix *from, const DyeMatrix *to);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DyeMatrix, dye_matrix_free)

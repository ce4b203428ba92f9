/* The named matrices, and expressions of them. */
#include "effects/matrix.h"

#include <math.h>

#define LUMINANCE "(0.2126, 0.7152, 0.0722)"

/* Each channel times its @gain, plus its @offset times alpha. */
static DyeMatrixNumbers
per_channel (const double gain[3], const double offset[3], double opacity)
{
  DyeMatrixNumbers numbers = { .m[15] = opacity };

  for (guint i = 0; i < 3; i++)
    {
      numbers.m[5 * i] = gain[i];
      numbers.m[4 * i + 3] = offset[i];
    }
  return numbers;
}

static DyeMatrixNumbers
all_channels (double gain, double offset, double opacity)
{
  return per_channel ((double[]){ gain, gain, gain }, (double[]){ offset, offset, offset },
                      opacity);
}

static double
amount (const DyeMatrix *matrix)
{
  return matrix->values[0].numbers[0];
}

static DyeMatrixNumbers
multiply (const DyeMatrixNumbers *left, const DyeMatrixNumbers *right)
{
  DyeMatrixNumbers product = { { 0 } };

  for (guint row = 0; row < 4; row++)
    for (guint column = 0; column < 4; column++)
      for (guint i = 0; i < 4; i++)
        product.m[4 * row + column] += left->m[4 * row + i] * right->m[4 * i + column];
  return product;
}

static DyeMatrixNumbers
identity (G_GNUC_UNUSED const DyeMatrix *matrix)
{
  return all_channels (1, 0, 1);
}

static DyeMatrixNumbers
brightness (const DyeMatrix *matrix)
{
  return all_channels (1, amount (matrix), 1);
}

static DyeMatrixNumbers
contrast (const DyeMatrix *matrix)
{
  return all_channels (amount (matrix), (1 - amount (matrix)) / 2, 1);
}

static DyeMatrixNumbers
invert (const DyeMatrix *matrix)
{
  return all_channels (1 - 2 * amount (matrix), amount (matrix), 1);
}

static DyeMatrixNumbers
opacity (const DyeMatrix *matrix)
{
  return all_channels (amount (matrix), 0, amount (matrix));
}

static DyeMatrixNumbers
saturate (double kept, const double weights[3])
{
  DyeMatrixNumbers numbers = all_channels (kept, 0, 1);

  for (guint row = 0; row < 3; row++)
    for (guint column = 0; column < 3; column++)
      numbers.m[4 * row + column] += (1 - kept) * weights[column];
  return numbers;
}

static DyeMatrixNumbers
saturation (const DyeMatrix *matrix)
{
  return saturate (amount (matrix), matrix->values[1].numbers);
}

static DyeMatrixNumbers
colorize (const DyeMatrix *matrix)
{
  double gain[3];
  double black[3];

  for (guint i = 0; i < 3; i++)
    {
      black[i] = matrix->values[0].numbers[i] / 255;
      gain[i] = matrix->values[1].numbers[i] / 255 - black[i];
    }
  return per_channel (gain, black, 1);
}

static DyeMatrixNumbers
tint (const DyeMatrix *matrix)
{
  const double *color = matrix->values[0].numbers;
  const double strength = color[3] / 255;
  double gain[3];

  for (guint i = 0; i < 3; i++)
    gain[i] = strength * color[i] / 255 + (matrix->old_tint ? 0 : 1 - strength);
  return per_channel (gain, (double[3]){ 0 }, matrix->old_tint ? strength : 1);
}

static DyeMatrixNumbers
sepia (const DyeMatrix *matrix)
{
  const DyeMatrixNumbers tinted = tint (matrix);
  const DyeMatrixNumbers grey = saturate (0, matrix->values[1].numbers);

  return multiply (&tinted, &grey);
}

static DyeMatrixNumbers
hue (const DyeMatrix *matrix)
{
  static const double luma[3] = { 0.213, 0.715, 0.072 };
  static const double quarter_turn[3][3] = {
    { -0.213, -0.715, 0.928 },
    { 0.143, 0.140, -0.283 },
    { -0.787, 0.715, 0.072 },
  };
  const double angle = amount (matrix) * G_PI / 180;
  DyeMatrixNumbers numbers = saturate (cos (angle), luma);

  for (guint row = 0; row < 3; row++)
    for (guint column = 0; column < 3; column++)
      numbers.m[4 * row + column] += sin (angle) * quarter_turn[row][column];
  return numbers;
}

static DyeMatrixNumbers
offset (const DyeMatrix *matrix)
{
  const DyeValue *by = matrix->values;

  return per_channel ((double[]){ 1, 1, 1 },
                      (double[]){ by[0].numbers[0], by[1].numbers[0], by[2].numbers[0] }, 1);
}

static DyeMatrixNumbers
scale (const DyeMatrix *matrix)
{
  const DyeValue *by = matrix->values;

  return per_channel ((double[]){ by[0].numbers[0], by[1].numbers[0], by[2].numbers[0] },
                      (double[3]){ 0 }, 1);
}

/* Turns round the axis of red, then that of green, and then that of blue. */
static DyeMatrixNumbers
rotate (const DyeMatrix *matrix)
{
  DyeMatrixNumbers turned = identity (NULL);

  for (guint axis = 0; axis < 3; axis++)
    {
      const double angle = matrix->values[axis].numbers[0] * G_PI / 180;
      const gsize first = (axis + 1) % 3, second = (axis + 2) % 3;
      DyeMatrixNumbers turn = identity (NULL);

      turn.m[5 * first] = turn.m[5 * second] = cos (angle);
      turn.m[4 * second + first] = sin (angle);
      turn.m[4 * first + second] = -sin (angle);
      turned = multiply (&turn, &turned);
    }
  return turned;
}

static DyeMatrixNumbers
literal (const DyeMatrix *matrix)
{
  DyeMatrixNumbers numbers;

  memcpy (numbers.m, matrix->values[0].numbers, sizeof numbers.m);
  return numbers;
}

#define VALUE(flags, help, minimum, maximum)                                                       \
  {                                                                                                \
    "value", DYE_PARAMETER_NUMBER, flags, N_ ("_Amount"), help, "1", minimum, maximum              \
  }
#define DESAT                                                                                      \
  {                                                                                                \
    "desat", DYE_PARAMETER_TRIPLE, DYE_PARAMETER_RARE, N_ ("_Share in the grey"),                  \
        N_ ("How much red, green and blue count towards grey"), LUMINANCE, 0, 1                    \
  }
#define TYPE(name, label, evaluate, neutral, ...)                                                  \
  &(const DyeMatrixType)                                                                           \
  {                                                                                                \
    name, label, (const DyeParameter[]){ __VA_ARGS__, { NULL } }, evaluate, neutral                \
  }
#define COLOR(name, flags, label, help, fallback)                                                  \
  {                                                                                                \
    name, DYE_PARAMETER_COLOR, (flags) | DYE_PARAMETER_UNCLAMPED, label, help, fallback            \
  }

/* Ren'Py has three matrices for moving things in space, which work on colours too. */
#define AXIS(name, label, help, neutral, reach)                                                    \
  {                                                                                                \
    name, DYE_PARAMETER_NUMBER, DYE_PARAMETER_REQUIRED, label, help, #neutral,                     \
        (neutral) - (reach), (neutral) + (reach)                                                   \
  }
#define SPATIAL_TYPE(name, label, evaluate, help, neutral, reach)                                  \
  &(const DyeMatrixType)                                                                           \
  {                                                                                                \
    name, label,                                                                                   \
        (const DyeParameter[]){ AXIS ("x", N_ ("Red"), help, neutral, reach),                      \
                                AXIS ("y", N_ ("Green"), help, neutral, reach),                    \
                                AXIS ("z", N_ ("Blue"), help, neutral, reach),                     \
                                { NULL } },                                                        \
        evaluate, name "(" #neutral ", " #neutral ", " #neutral ")", TRUE                          \
  }

static const DyeMatrixType *const types[] = {
  TYPE ("TintMatrix", N_ ("Tint"), tint, "TintMatrix('#fff')",
        COLOR ("color", DYE_PARAMETER_REQUIRED, N_ ("_Colour"),
               N_ ("What white becomes; its alpha is the tint's strength"), "\"#ccccff\"")),
  TYPE ("SaturationMatrix", N_ ("Saturation"), saturation, "SaturationMatrix(1)",
        VALUE (DYE_PARAMETER_REQUIRED, N_ ("0 is grey, and 1 changes nothing"), 0, 3), DESAT),
  TYPE ("HueMatrix", N_ ("Hue"), hue, "HueMatrix(0)",
        VALUE (0, N_ ("Degrees to turn the hue by"), -360, 360)),
  TYPE ("BrightnessMatrix", N_ ("Brightness"), brightness, "BrightnessMatrix(0)",
        VALUE (0, N_ ("-1 is black, 0 changes nothing, and 1 is white"), -1, 1)),
  TYPE ("ContrastMatrix", N_ ("Contrast"), contrast, "ContrastMatrix(1)",
        VALUE (0, N_ ("0 is flat grey, and 1 changes nothing"), 0, 3)),
  TYPE ("InvertMatrix", N_ ("Invert"), invert, "InvertMatrix(0)",
        VALUE (0, N_ ("0 changes nothing, and 1 is the negative"), 0, 1)),
  TYPE ("OpacityMatrix", N_ ("Opacity"), opacity, "OpacityMatrix(1)",
        VALUE (0, N_ ("0 is invisible, and 1 changes nothing"), 0, 1)),
  TYPE ("ColorizeMatrix", N_ ("Two Colours"), colorize, "ColorizeMatrix('#000', '#fff')",
        COLOR ("black_color", DYE_PARAMETER_REQUIRED, N_ ("_Black"), N_ ("What black becomes"),
               "\"#000000\""),
        COLOR ("white_color", DYE_PARAMETER_REQUIRED, N_ ("_White"), N_ ("What white becomes"),
               "\"#ffffff\"")),
  TYPE ("SepiaMatrix", N_ ("Sepia"), sepia, "TintMatrix('#fff') * SaturationMatrix(1)",
        COLOR ("tint", 0, N_ ("_Tint"), N_ ("What white becomes"), "\"#ffeec2\""), DESAT),
  TYPE ("IdentityMatrix", N_ ("No Change"), identity, "IdentityMatrix()", { NULL }),
  TYPE ("Matrix", N_ ("Channel Mixer"), literal, NULL,
        { "l", DYE_PARAMETER_SIXTEEN, DYE_PARAMETER_REQUIRED, N_ ("_Mix"),
          N_ ("How much red, green, blue and alpha go into each new channel, with a row for each"),
          "[1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]", -2, 2 }),
  SPATIAL_TYPE ("OffsetMatrix", N_ ("Add to Channels"), offset,
                N_ ("What is added to this channel"), 0, 1),
  SPATIAL_TYPE ("ScaleMatrix", N_ ("Multiply Channels"), scale,
                N_ ("What this channel is multiplied by"), 1, 1),
  SPATIAL_TYPE ("RotateMatrix", N_ ("Rotate Channels"), rotate,
                N_ ("Degrees to turn the other two channels by"), 0, 180),
  NULL,
};

const DyeMatrixType *const *
dye_matrix_types (void)
{
  return types;
}

const DyeMatrixType *
dye_matrix_type_find (const char *name)
{
  const DyeMatrixType *const *type = types;

  while (*type != NULL && g_ascii_strcasecmp ((*type)->name, name) != 0)
    type++;
  return *type;
}

DyeMatrix *
dye_matrix_new (const DyeMatrixType *type)
{
  DyeMatrix *matrix = g_new0 (DyeMatrix, 1);

  matrix->type = type;
  if (type != NULL)
    dye_values_reset (type->parameters, matrix->values);
  else
    matrix->factors = g_ptr_array_new_with_free_func ((GDestroyNotify) dye_matrix_free);
  return matrix;
}

DyeMatrix *
dye_matrix_new_literal (const DyeMatrixNumbers *numbers)
{
  DyeMatrix *matrix = dye_matrix_new (dye_matrix_type_find ("Matrix"));

  memcpy (matrix->values[0].numbers, numbers->m, sizeof numbers->m);
  return matrix;
}

DyeMatrix *
dye_matrix_new_like (const DyeMatrix *product)
{
  DyeMatrix *empty = dye_matrix_new (NULL);

  empty->n_knots = product->n_knots;
  memcpy (empty->knots, product->knots, sizeof empty->knots);
  return empty;
}

DyeMatrix *
dye_matrix_copy (const DyeMatrix *matrix)
{
  if (matrix->type != NULL)
    return g_memdup2 (matrix, sizeof *matrix);

  DyeMatrix *copy = dye_matrix_new_like (matrix);
  for (guint i = 0; i < matrix->factors->len; i++)
    g_ptr_array_add (copy->factors, dye_matrix_copy (matrix->factors->pdata[i]));
  return copy;
}

void
dye_matrix_free (DyeMatrix *matrix)
{
  if (matrix != NULL && matrix->factors != NULL)
    g_ptr_array_unref (matrix->factors);
  g_free (matrix);
}

void
dye_matrix_use_old_tints (DyeMatrix *matrix)
{
  matrix->old_tint = TRUE;
  for (guint i = 0; matrix->type == NULL && i < matrix->factors->len; i++)
    dye_matrix_use_old_tints (matrix->factors->pdata[i]);
}

DyeMatrixNumbers
dye_matrix_evaluate (const DyeMatrix *matrix)
{
  if (matrix->type != NULL)
    return matrix->type->evaluate (matrix);

  DyeMatrixNumbers product = identity (NULL);
  for (guint i = 0; i < matrix->factors->len; i++)
    {
      const DyeMatrixNumbers factor = dye_matrix_evaluate (matrix->factors->pdata[i]);

      product = multiply (&product, &factor);
    }
  return product;
}

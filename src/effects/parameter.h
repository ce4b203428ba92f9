/* Parameters and their values. One table drives an effect's arguments, options and widgets. */
#pragma once

#include "base/error.h"
#include "image/color.h"

#define DYE_MAX_PARAMETERS 4

/* Far past any use, and small enough that single precision on a GPU does not overflow. */
#define DYE_LARGEST_NUMBER 1e6

/* Each kind says which members of a DyeValue it uses. */
typedef enum
{
  DYE_PARAMETER_NUMBER,  /* numbers[0] */
  DYE_PARAMETER_FLAG,    /* numbers[0], which is 0 or 1 */
  DYE_PARAMETER_TRIPLE,  /* numbers[0 .. 2]: a factor each for red, green and blue */
  DYE_PARAMETER_SIXTEEN, /* numbers[0 .. 15]: a matrix by rows */
  DYE_PARAMETER_COLOR,   /* numbers[0 .. 3], from 0 to 255; see dye_value_color */
  DYE_PARAMETER_PAINT,   /* paint, and for DYE_PAINT_COLOR a colour as above */
  DYE_PARAMETER_COLORS,  /* two or more colors */
} DyeParameterKind;

typedef enum
{
  DYE_PAINT_COLOR,
  DYE_PAINT_KEEP,
  DYE_PAINT_NONE,
} DyePaint;

/* Owns nothing, so it is copied by assignment. */
typedef struct
{
  double numbers[16];
  DyePaint paint;
  guint n_colors;
  DyeColor colors[DYE_MAX_ENTRIES];
} DyeValue;

typedef enum
{
  DYE_PARAMETER_REQUIRED = 1 << 0,  /* its fallback is only where a dialog starts */
  DYE_PARAMETER_BOUNDED = 1 << 1,   /* a number outside the range is an error */
  DYE_PARAMETER_OPTIONAL = 1 << 2,  /* a colour that may be None, which is DYE_PAINT_NONE */
  DYE_PARAMETER_UNCLAMPED = 1 << 3, /* a colour whose numbers may lie outside 0 to 255 */
  DYE_PARAMETER_RARE =
      1 << 4, /* three numbers that a dialog folds away while they are the default */
} DyeParameterFlags;

/* A table of these ends with one that has no name. Labels and help are marked with N_ (). */
typedef struct
{
  const char *name; /* as a keyword argument */
  DyeParameterKind kind;
  DyeParameterFlags flags;
  const char *label; /* with a mnemonic */
  const char *help;
  const char *fallback;    /* the default, in the grammar */
  double minimum, maximum; /* of a slider, for each number */
} DyeParameter;

/* Reads one value as it is typed in an option: brackets and quotes may be left out. */
gboolean dye_value_parse (const DyeParameter *parameter, const char *text, DyeValue *value,
                          GError **error);

/* The value in the grammar. */
char *dye_value_print (const DyeParameter *parameter, const DyeValue *value);

/* Sets a value for each of @parameters to its fallback. */
void dye_values_reset (const DyeParameter *parameters, DyeValue *values);

/* The nearest colour that bytes can hold. */
DyeColor dye_value_color (const DyeValue *value);

/* Also sets paint to DYE_PAINT_COLOR. */
void dye_value_set_color (DyeValue *value, DyeColor color);

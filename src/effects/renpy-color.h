/* What Ren'Py's Color class computes. It is a tuple of four numbers from 0 to 255, which its sums
 * and some methods work on and cut down to whole numbers. One that was made from rgb, hls or hsv
 * also remembers those unrounded, and a matrix is made from them. */
#pragma once

#include <glib.h>

/* The orders of Python's colorsys, each number from 0 to 1. */
typedef enum
{
  DYE_SPACE_HLS,
  DYE_SPACE_HSV,
  DYE_SPACE_RGB,
  DYE_N_SPACES,
} DyeColorSpace;

typedef struct
{
  double tuple[4];
  double in_space[DYE_N_SPACES][3];
  double alpha; /* from 0 to 1 */
} DyeRenpyColor;

DyeRenpyColor dye_renpy_color_from_tuple (const double tuple[4]);
DyeRenpyColor dye_renpy_color_from_space (DyeColorSpace space, const double numbers[3],
                                          double alpha);

typedef struct DyeColorMethod DyeColorMethod;

struct DyeColorMethod
{
  const char *name;
  const char *parameters[3]; /* by name, NULL-terminated; "other" is a colour, the rest numbers */
  DyeRenpyColor (*call) (const DyeColorMethod *method, DyeRenpyColor color, DyeRenpyColor other,
                         double number);
  DyeColorSpace space; /* that it works in, and in which it reads a tuple as "other" */
  guint channel;       /* of that space */
};

/* The table ends with a method that has no name. */
const DyeColorMethod *dye_color_methods (void);

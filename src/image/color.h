/* Colours. Values are gamma-encoded and alpha is straight, not premultiplied, everywhere. */
#pragma once

#include <glib.h>
#include <string.h>

typedef struct
{
  guint8 r, g, b, a;
} DyeColor;

/* A pixel of an image deeper than 8 bits, nominally from 0 to 1. */
typedef struct
{
  float r, g, b, a;
} DyeDeepColor;

/* "#rrggbb", or "#rrggbbaa" when translucent. Returned by value, so that it can be used inside a
 * call to printf: dye_color_name (color).text. */
typedef struct
{
  char text[10];
} DyeColorName;

/* The four bytes as one number, for comparing and hashing. */
static inline guint32
dye_color_bits (DyeColor color)
{
  guint32 bits;

  memcpy (&bits, &color, sizeof bits);
  return bits;
}

static inline DyeColor
dye_color_from_bits (guint32 bits)
{
  DyeColor color;

  memcpy (&color, &bits, sizeof color);
  return color;
}

static inline gboolean
dye_color_equal (DyeColor a, DyeColor b)
{
  return dye_color_bits (a) == dye_color_bits (b);
}

/* Whether two pixels cannot be told apart: they are equal, or both are transparent. */
static inline gboolean
dye_color_looks_same (DyeColor a, DyeColor b)
{
  return dye_color_equal (a, b) || (a.a == 0 && b.a == 0);
}

/* A key or value for a GHashTable that compares its pointers directly. */
static inline void *
dye_color_to_pointer (DyeColor color)
{
  return GUINT_TO_POINTER (dye_color_bits (color));
}

static inline DyeColor
dye_color_opaque (DyeColor color)
{
  color.a = 255;
  return color;
}

/* a * b / 255, rounded to nearest. */
static inline guint8
dye_byte_multiply (guint a, guint b)
{
  const guint product = a * b + 128;

  return (guint8) ((product + (product >> 8)) >> 8);
}

/* Rounds 0..1 to the nearest byte; clamps, and takes NaN as 0. */
static inline guint8
dye_byte_from_unit (float unit)
{
  return unit > 0 ? (unit < 1 ? (guint8) (int) (unit * 255 + 0.5F) : 255) : 0;
}

static inline DyeColor
dye_color_from_deep (DyeDeepColor deep)
{
  return (DyeColor){ dye_byte_from_unit (deep.r), dye_byte_from_unit (deep.g),
                     dye_byte_from_unit (deep.b), dye_byte_from_unit (deep.a) };
}

static inline DyeDeepColor
dye_color_to_deep (DyeColor color)
{
  return (DyeDeepColor){ color.r / 255.0F, color.g / 255.0F, color.b / 255.0F, color.a / 255.0F };
}

/* How many steps apart two colours are: the largest difference of R, G or B. */
int dye_color_steps (DyeColor a, DyeColor b);

/* Reads rgb, rgba, rrggbb or rrggbbaa, in either letter case, with or without a leading "#". */
gboolean dye_color_parse (const char *text, DyeColor *color);

DyeColorName dye_color_name (DyeColor color);

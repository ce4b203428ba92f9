/* Remembers a 32-bit answer for each colour. Art has few colours, so nearly every pixel is answered
 * here. A zeroed memo knows one answer, which all its users share: 0 for the empty pixel. */
#pragma once

#include "image/color.h"

#define DYE_MEMO_BITS 12

typedef struct
{
  guint32 color;
  guint32 answer;
} DyeMemoSlot;

typedef struct
{
  DyeMemoSlot slots[1 << DYE_MEMO_BITS];
} DyeMemo;

static inline guint
dye_memo_place (guint32 color)
{
  return (color * 0x9e3779b1U) >> (32 - DYE_MEMO_BITS);
}

/* May make the memo forget another colour. */
static inline void
dye_memo_add (DyeMemo *memo, DyeColor color, guint32 answer)
{
  memo->slots[dye_memo_place (dye_color_bits (color))] =
      (DyeMemoSlot){ dye_color_bits (color), answer };
}

/* Writes four bytes to @answers, which may be @colors, for each colour up to the first unknown one.
 * Returns how many that was. */
gsize dye_memo_recall (const DyeMemo *memo, const DyeColor *colors, void *answers, gsize count);

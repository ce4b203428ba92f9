#include "image/memo.h"

/* Empty pixels are passed over this many at a time: one line of the processor's cache. */
#define BLOCK 16

static inline gboolean
is_empty (const DyeColor *block)
{
  guint32 any = 0;

  for (gsize i = 0; i < BLOCK; i++)
    any |= dye_color_bits (block[i]);
  return any == 0;
}

/* AVX2's gathers were measured here, and are no faster than these loads. */
static inline gsize
recall (const DyeMemo *memo, const DyeColor *colors, char *answers, gsize count)
{
#pragma GCC unroll 16
  for (gsize i = 0; i < count; i++)
    {
      const guint32 color = dye_color_bits (colors[i]);
      const DyeMemoSlot *slot = &memo->slots[dye_memo_place (color)];

      if (G_UNLIKELY (slot->color != color))
        return i;
      memcpy (answers + i * sizeof slot->answer, &slot->answer, sizeof slot->answer);
    }
  return count;
}

gsize
dye_memo_recall (const DyeMemo *memo, const DyeColor *colors, void *answers, gsize count)
{
  char *next = answers;
  gsize done = 0;

  for (; count - done >= BLOCK; done += BLOCK, next += BLOCK * sizeof (guint32))
    {
      if (is_empty (colors + done))
        {
          memset (next, 0, BLOCK * sizeof (guint32));
          continue;
        }

      const gsize known = recall (memo, colors + done, next, BLOCK);
      if (known < BLOCK)
        return done + known;
    }
  return done + recall (memo, colors + done, next, count - done);
}

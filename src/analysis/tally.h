/* Counting pixels by colour, and remembering where each colour was first seen. */
#pragma once

#include "image/color.h"

typedef struct
{
  guint count;
  int x, y; /* of the first, on the canvas */
} DyeCount;

typedef struct
{
  DyeColor color;
  guint32 tag; /* whatever else tells pixels apart: what they match, or what they became */
  DyeCount pixels;
} DyeTallyRow;

typedef struct DyeTally DyeTally;

static inline void
dye_count_add (DyeCount *count, int x, int y)
{
  if (count->count++ == 0)
    *count = (DyeCount){ 1, x, y };
}

DyeTally *dye_tally_new (void);
void dye_tally_free (DyeTally *tally);
void dye_tally_add (DyeTally *tally, DyeColor color, guint32 tag, int x, int y);

/* The DyeTallyRows, in the order they were first seen. The tally owns them. */
const GPtrArray *dye_tally_rows (const DyeTally *tally);

/* A number that is smaller for a lighter colour, and equal only for equal colours. Ramps are
 * written light to dark. */
guint64 dye_color_rank (DyeColor color);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DyeTally, dye_tally_free)

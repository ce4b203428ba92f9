/* Counting pixels by colour, and remembering where each colour was first seen. */
#pragma once

#include "image/document.h"

typedef struct
{
  guint count;
  int x, y; /* where the first of them lies on the canvas */
} DyeCount;

typedef struct
{
  DyeColor color;
  guint32 tag; /* whatever else tells pixels apart, such as what they match or what they became */
  DyeCount pixels;
} DyeCensusRow;

typedef struct
{
  DyeCensusRow *rows; /* in the order they were first seen; adding a colour may move them */
  guint length;

  /* A hash table of 2 ^ slot_bits places, each with the position of a row plus one, or 0. */
  guint32 *slots;
  guint slot_bits;
} DyeCensus;

static inline void
dye_count_add (DyeCount *count, int x, int y)
{
  if (count->count++ == 0)
    *count = (DyeCount){ 1, x, y };
}

DyeCensus *dye_census_new (void);
void dye_census_free (DyeCensus *census);

/* Counts one pixel, and returns the position of its row. */
guint dye_census_add (DyeCensus *census, DyeColor color, guint32 tag, int x, int y);

/* Counts the pixels of @layer that are not transparent, with the tag 0. With @as_opaque, a colour
 * has one row whatever its alpha. */
gboolean dye_census_add_layer (DyeCensus *census, DyeDocument *document, const DyeLayer *layer,
                               gboolean as_opaque, GError **error);

/* The row of @color and @tag, or NULL. */
const DyeCensusRow *dye_census_find (const DyeCensus *census, DyeColor color, guint32 tag);

/* Puts the lighter colour first, as ramps are written, and gives 0 only for equal colours. It suits
 * qsort, for any struct that starts with a DyeColor. */
int dye_color_compare (const void *a, const void *b);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DyeCensus, dye_census_free)

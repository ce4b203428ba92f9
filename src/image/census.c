#include "image/census.h"

#define FIRST_SLOT_BITS 9

/* The place of the row of @color and @tag, or else the free place where it would go. */
static guint32 *
find_slot (const DyeCensus *census, DyeColor color, guint32 tag)
{
  const guint32 hash = (dye_color_bits (color) ^ tag * 0x85ebca6bU) * 0x9e3779b1U;
  const guint32 last = (1U << census->slot_bits) - 1;

  for (guint32 place = hash >> (32 - census->slot_bits);; place = (place + 1) & last)
    {
      guint32 *slot = &census->slots[place];

      if (*slot == 0
          || (dye_color_equal (census->rows[*slot - 1].color, color)
              && census->rows[*slot - 1].tag == tag))
        return slot;
    }
}

/* There is room for half as many rows as places, so that a search always ends soon. */
static void
make_room (DyeCensus *census, guint slot_bits)
{
  g_free (census->slots);
  census->slot_bits = slot_bits;
  census->slots = g_new0 (guint32, (gsize) 1 << slot_bits);
  census->rows = g_renew (DyeCensusRow, census->rows, (gsize) 1 << (slot_bits - 1));
  for (guint i = 0; i < census->length; i++)
    *find_slot (census, census->rows[i].color, census->rows[i].tag) = i + 1;
}

DyeCensus *
dye_census_new (void)
{
  DyeCensus *census = g_new0 (DyeCensus, 1);

  make_room (census, FIRST_SLOT_BITS);
  return census;
}

void
dye_census_free (DyeCensus *census)
{
  g_free (census->rows);
  g_free (census->slots);
  g_free (census);
}

guint
dye_census_add (DyeCensus *census, DyeColor color, guint32 tag, int x, int y)
{
  if (census->length == 1U << (census->slot_bits - 1))
    make_room (census, census->slot_bits + 1);

  guint32 *slot = find_slot (census, color, tag);

  if (*slot == 0)
    {
      census->rows[census->length] = (DyeCensusRow){ color, tag };
      *slot = ++census->length;
    }
  dye_count_add (&census->rows[*slot - 1].pixels, x, y);
  return *slot - 1;
}

gboolean
dye_census_add_layer (DyeCensus *census, DyeDocument *document, const DyeLayer *layer,
                      gboolean as_opaque, GError **error)
{
  DyeRect whole;

  if (!dye_rect_intersect (&layer->rect, &document->canvas, &whole))
    return TRUE;

  g_autofree DyeColor *pixels = g_new (DyeColor, dye_rect_band_area (&whole));

  for (DyeRect band = { 0 }; dye_rect_next_band (&whole, &band);)
    {
      const DyeColor *pixel = pixels;

      if (!dye_document_read (document, layer, &band, DYE_FORMAT_BYTES, pixels, error))
        return FALSE;
      for (int y = band.y; y < band.y + band.height; y++)
        for (int x = band.x; x < band.x + band.width; x++, pixel++)
          if (pixel->a > 0)
            dye_census_add (census, as_opaque ? dye_color_opaque (*pixel) : *pixel, 0, x, y);
    }
  return TRUE;
}

const DyeCensusRow *
dye_census_find (const DyeCensus *census, DyeColor color, guint32 tag)
{
  const guint32 slot = *find_slot (census, color, tag);

  return slot > 0 ? &census->rows[slot - 1] : NULL;
}

static guint64
rank (DyeColor color)
{
  const guint64 darkness = 255000 - (299 * color.r + 587 * color.g + 114 * color.b);

  return darkness << 32 | ~((guint32) color.r << 24 | color.g << 16 | color.b << 8 | color.a);
}

int
dye_color_compare (const void *a, const void *b)
{
  const guint64 first = rank (*(const DyeColor *) a);
  const guint64 second = rank (*(const DyeColor *) b);

  return (first > second) - (first < second);
}

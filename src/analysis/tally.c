#include "analysis/tally.h"

#define CACHE_BITS 8

struct DyeTally
{
  GPtrArray *rows;
  GHashTable *set;

  /* Art has few colours, so nearly every pixel finds its row here. */
  DyeTallyRow *cache[1 << CACHE_BITS];
};

static guint
row_hash (const void *data)
{
  const DyeTallyRow *row = data;

  return (dye_color_bits (row->color) ^ row->tag * 0x85ebca6bU) * 0x9e3779b1U;
}

static gboolean
row_equal (const void *a, const void *b)
{
  const DyeTallyRow *first = a;
  const DyeTallyRow *second = b;

  return dye_color_equal (first->color, second->color) && first->tag == second->tag;
}

DyeTally *
dye_tally_new (void)
{
  DyeTally *tally = g_new0 (DyeTally, 1);

  tally->rows = g_ptr_array_new_with_free_func (g_free);
  tally->set = g_hash_table_new (row_hash, row_equal);
  return tally;
}

void
dye_tally_free (DyeTally *tally)
{
  g_hash_table_unref (tally->set);
  g_ptr_array_unref (tally->rows);
  g_free (tally);
}

void
dye_tally_add (DyeTally *tally, DyeColor color, guint32 tag, int x, int y)
{
  const DyeTallyRow key = { color, tag };
  DyeTallyRow **row = &tally->cache[row_hash (&key) >> (32 - CACHE_BITS)];

  if (*row == NULL || !row_equal (*row, &key))
    *row = g_hash_table_lookup (tally->set, &key);
  if (*row == NULL)
    {
      *row = g_memdup2 (&key, sizeof key);
      g_ptr_array_add (tally->rows, *row);
      g_hash_table_add (tally->set, *row);
    }
  dye_count_add (&(*row)->pixels, x, y);
}

const GPtrArray *
dye_tally_rows (const DyeTally *tally)
{
  return tally->rows;
}

guint64
dye_color_rank (DyeColor color)
{
  const guint64 darkness = 255000 - (299 * color.r + 587 * color.g + 114 * color.b);

  return darkness << 32 | ~((guint32) color.r << 24 | color.g << 16 | color.b << 8 | color.a);
}

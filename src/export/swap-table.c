#include "export/swap-table.h"

/* Swap shaders walk the palette for each pixel, and no phone's textures are wider. */
#define MOST_ENTRIES 4096
#define MOST_CELLS (1 << 26)

/* The packed pixels that lie over each other at one place, and what they come to. */
typedef struct
{
  DyeColor *colors;    /* by variant */
  DyeSwapEntry *entry; /* NULL when no variant changes it */
} Pile;

struct DyeSwapTable
{
  const DyeIndexMap *map;
  GPtrArray *piles;
  GHashTable *piles_by_pixels;
  GPtrArray *entries;
  gboolean changes_alpha;
  gboolean is_opaque;
};

/* One bit for each RGB value: whether it is too near a colour in use. */
typedef struct
{
  guint8 bits[1 << 21];
} Space;

static void
pile_free (void *pile)
{
  g_free (((Pile *) pile)->colors);
  g_free (pile);
}

static GHashTable *
new_bytes_table (void)
{
  return g_hash_table_new_full (g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref, NULL);
}

static GBytes *
read_pixels (const DyeMapSheet *sheet, gsize place)
{
  DyeColor *pixels = g_new (DyeColor, sheet->planes->len);

  for (guint i = 0; i < sheet->planes->len; i++)
    pixels[i] = ((const DyeImage *) sheet->planes->pdata[i])->pixels[place];
  return g_bytes_new_take (pixels, sheet->planes->len * sizeof *pixels);
}

static gboolean
repeats (const DyeMapSheet *sheet, gsize place)
{
  for (guint i = 0; place > 0 && i < sheet->planes->len; i++)
    {
      const DyeColor *pixels = ((const DyeImage *) sheet->planes->pdata[i])->pixels;

      if (!dye_color_equal (pixels[place], pixels[place - 1]))
        return FALSE;
    }
  return place > 0;
}

static void
add_pile (DyeSwapTable *table, GBytes *key)
{
  const GPtrArray *variants = table->map->variants;
  const DyeColor *pixels = g_bytes_get_data (key, NULL);
  Pile *pile = g_new0 (Pile, 1);

  pile->colors = g_new0 (DyeColor, variants->len);
  for (guint i = 0; i < variants->len; i++)
    {
      for (gsize plane = 0; plane < g_bytes_get_size (key) / sizeof *pixels; plane++)
        {
          const DyeColor top =
              dye_index_map_look_up (table->map, variants->pdata[i], pixels[plane]);

          dye_pixels_over (&pile->colors[i], &top, DYE_FORMAT_BYTES, 1);
        }
      table->changes_alpha |= pile->colors[i].a != pile->colors[0].a;
    }
  g_ptr_array_add (table->piles, pile);
  g_hash_table_insert (table->piles_by_pixels, g_bytes_ref (key), pile);
}

static gboolean
fail_too_many (GError **error)
{
  return dye_fail (error,
                   _ ("The art has too many colours for a swap shader, which can look up %d. "
                      "Export for the engine instead."),
                   MOST_ENTRIES);
}

static gboolean
find_piles (DyeSwapTable *table, const DyeMapSheet *sheet, GError **error)
{
  for (gsize place = 0; place < (gsize) sheet->width * (gsize) sheet->height; place++)
    {
      g_autoptr (GBytes) key = repeats (sheet, place) ? NULL : read_pixels (sheet, place);

      if (key == NULL || g_hash_table_contains (table->piles_by_pixels, key))
        continue;
      if (table->piles->len >= MOST_CELLS / table->map->variants->len)
        return fail_too_many (error);
      add_pile (table, key);
    }
  return TRUE;
}

static void
merge_piles (DyeSwapTable *table)
{
  const guint count = table->map->variants->len;
  const gsize size = count * sizeof (DyeColor);
  g_autoptr (GHashTable) known = new_bytes_table ();

  for (guint i = 0; i < table->piles->len; i++)
    {
      Pile *pile = table->piles->pdata[i];

      if (memcmp (pile->colors, pile->colors + 1, size - sizeof (DyeColor)) == 0)
        continue;

      g_autofree DyeSwapEntry *entry = g_malloc (sizeof *entry + size);
      for (guint j = 0; j < count; j++)
        entry->colors[j] = table->is_opaque ? dye_color_opaque (pile->colors[j]) : pile->colors[j];
      entry->reference = entry->colors[0];

      g_autoptr (GBytes) key = g_bytes_new (entry->colors, size);
      pile->entry = g_hash_table_lookup (known, key);
      if (pile->entry != NULL)
        continue;
      pile->entry = g_steal_pointer (&entry);
      g_ptr_array_add (table->entries, pile->entry);
      g_hash_table_insert (known, g_steal_pointer (&key), pile->entry);
    }
}

static gboolean
is_free (const Space *space, int red, int green, int blue)
{
  return (guint) (red | green | blue) <= 255
         && (space->bits[red << 13 | green << 5 | blue >> 3] & 1 << (blue & 7)) == 0;
}

static void
occupy (Space *space, DyeColor color)
{
  const int reach = DYE_SWAP_GAP - 1;

  for (int red = color.r - reach; red <= color.r + reach; red++)
    for (int green = color.g - reach; green <= color.g + reach; green++)
      for (int blue = color.b - reach; blue <= color.b + reach; blue++)
        if (is_free (space, red, green, blue))
          space->bits[red << 13 | green << 5 | blue >> 3] |= 1 << (blue & 7);
}

/* Moves @color to a free place exactly @distance steps away, and takes that. */
static gboolean
settle (Space *space, DyeColor *color, int distance)
{
  for (int red = color->r - distance; red <= color->r + distance; red++)
    for (int green = color->g - distance; green <= color->g + distance; green++)
      {
        const gboolean is_side = MAX (ABS (red - color->r), ABS (green - color->g)) == distance;

        for (int blue = color->b - distance; blue <= color->b + distance;
             blue += is_side ? 1 : 2 * distance)
          if (is_free (space, red, green, blue))
            {
              *color = (DyeColor){ red, green, blue, color->a };
              occupy (space, *color);
              return TRUE;
            }
      }
  return FALSE;
}

/* Colours that no variant changes stay. Then all entries that can stay do, and the rest move out.
 */
static gboolean
spread_entries (const DyeSwapTable *table, GError **error)
{
  g_autofree Space *space = g_new0 (Space, 1);
  g_autoptr (GPtrArray) crowded = g_ptr_array_new ();

  for (guint i = 0; i < table->piles->len; i++)
    {
      const Pile *pile = table->piles->pdata[i];

      /* KoBeWi's shader would give an empty pixel the alpha of an entry with its RGB. */
      if (pile->entry == NULL && (pile->colors[0].a > 0 || table->changes_alpha))
        occupy (space, pile->colors[0]);
    }
  for (guint i = 0; i < table->entries->len; i++)
    if (!settle (space, &((DyeSwapEntry *) table->entries->pdata[i])->reference, 0))
      g_ptr_array_add (crowded, table->entries->pdata[i]);

  for (guint i = 0; i < crowded->len; i++)
    for (int distance = 1;
         !settle (space, &((DyeSwapEntry *) crowded->pdata[i])->reference, distance); distance++)
      if (distance == 255)
        return fail_too_many (error);
  return TRUE;
}

DyeSwapTable *
dye_swap_table_new (const DyeIndexMap *map, gboolean sheets_keep_alpha, GError **error)
{
  g_autoptr (DyeSwapTable) table = g_new0 (DyeSwapTable, 1);

  table->map = map;
  table->piles = g_ptr_array_new_with_free_func (pile_free);
  table->piles_by_pixels = new_bytes_table ();
  table->entries = g_ptr_array_new_with_free_func (g_free);
  for (guint i = 0; i < map->sheets->len; i++)
    if (!find_piles (table, map->sheets->pdata[i], error))
      return NULL;

  table->is_opaque = sheets_keep_alpha && !table->changes_alpha;
  merge_piles (table);
  if (table->entries->len == 0)
    return dye_fail_null (error, _ ("No variant changes a colour, so there is nothing to swap."));
  if (table->entries->len > MOST_ENTRIES ? fail_too_many (error) : spread_entries (table, error))
    return g_steal_pointer (&table);
  return NULL;
}

void
dye_swap_table_free (DyeSwapTable *table)
{
  g_hash_table_unref (table->piles_by_pixels);
  g_ptr_array_unref (table->piles);
  g_ptr_array_unref (table->entries);
  g_free (table);
}

const GPtrArray *
dye_swap_table_entries (const DyeSwapTable *table)
{
  return table->entries;
}

gboolean
dye_swap_table_changes_alpha (const DyeSwapTable *table)
{
  return table->changes_alpha;
}

static DyeColor
draw_pixel (const DyeSwapTable *table, const DyeMapSheet *sheet, gsize place)
{
  g_autoptr (GBytes) key = read_pixels (sheet, place);
  const Pile *pile = g_hash_table_lookup (table->piles_by_pixels, key);
  DyeColor color = pile->entry != NULL ? pile->entry->reference : pile->colors[0];

  color.a = pile->colors[0].a;
  return color;
}

DyeImage *
dye_swap_table_draw_sheet (const DyeSwapTable *table, const DyeMapSheet *sheet, GError **error)
{
  DyeImage *image = dye_image_new (sheet->width, sheet->height, error);

  for (gsize place = 0; image != NULL && place < (gsize) sheet->width * (gsize) sheet->height;
       place++)
    image->pixels[place] =
        repeats (sheet, place) ? image->pixels[place - 1] : draw_pixel (table, sheet, place);
  return image;
}

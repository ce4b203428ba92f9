/* Giving each colour a column. A column is known by its owner and its colour, not by its place in
 * the base, so it survives a base that has been reordered or has grown in the middle. */
#include "indexmap/index-map-private.h"

/* An item of DyePages' colors. */
typedef struct
{
  DyeMatch match;
  DyeColor color;
  DyeMapCell cell;
} Known;

static guint
known_hash (const void *data)
{
  const Known *known = data;

  return dye_color_bits (known->color) + known->match;
}

static gboolean
known_equal (const void *a, const void *b)
{
  const Known *first = a;
  const Known *second = b;

  return first->match == second->match && dye_color_equal (first->color, second->color);
}

static void
remember (DyePages *pages, DyeMatch match, DyeMapCell cell)
{
  const Known known = { match, dye_cell_color (pages->map, cell), cell };

  pages->matches[cell] = match;
  g_hash_table_add (pages->colors, g_memdup2 (&known, sizeof known));
}

static DyeRamp *
page_at (const DyePages *pages, const GArray *owned, guint index)
{
  return pages->map->pages->pdata[g_array_index (owned, guint, index)];
}

static void
remember_all (DyePages *pages, DyeMatch match, const GArray *owned)
{
  for (guint i = 0; i < owned->len; i++)
    for (guint column = 0; column < page_at (pages, owned, i)->length; column++)
      remember (pages, match, DYE_CELL (g_array_index (owned, guint, i), column));
}

static gboolean
add_page (DyePages *pages, GArray *owned, GError **error)
{
  const guint page = pages->map->pages->len;

  if (page == DYE_MAX_PAGES)
    return dye_fail (error,
                     _ ("The index map would pass the limit of 256 pages, each with the colours of "
                        "one part or 256 others. Use fewer colours; painted art can be baked, or "
                        "exported with --plain."));
  dye_index_map_add_page (pages->map);
  g_array_append_val (owned, page);
  return TRUE;
}

/* Appends a column to the last of the @owned pages, or to a further one. */
static gboolean
add_column (DyePages *pages, GArray *owned, DyeColor color, DyeMapCell *cell, GError **error)
{
  if ((owned->len == 0 || page_at (pages, owned, owned->len - 1)->length == DYE_MAX_ENTRIES)
      && !add_page (pages, owned, error))
    return FALSE;

  DyeRamp *page = page_at (pages, owned, owned->len - 1);
  *cell = DYE_CELL (g_array_index (owned, guint, owned->len - 1), page->length);
  dye_ramp_append (page, color);
  return TRUE;
}

/* A base may list a colour twice, so a column that an entry has taken is passed over. */
static gboolean
find_free_column (const DyePages *pages, const GArray *owned, DyeColor color, DyeMapCell *cell)
{
  for (guint i = 0; i < owned->len; i++)
    for (guint column = 0; column < page_at (pages, owned, i)->length; column++)
      {
        *cell = DYE_CELL (g_array_index (owned, guint, i), column);
        if (pages->matches[*cell] == DYE_MATCH_NONE
            && dye_color_equal (dye_cell_color (pages->map, *cell), color))
          return TRUE;
      }
  return FALSE;
}

static gboolean
place_part (DyePages *pages, guint index, GError **error)
{
  const DyePart *part = pages->recipe->parts->pdata[index];
  DyeMapPart *placed = dye_index_map_ensure_part (pages->map, part->name);

  g_ptr_array_add (pages->parts, placed);
  if (part->base == NULL)
    {
      remember_all (pages, DYE_MATCH (index, 0), placed->pages);
      return placed->pages->len > 0 || add_page (pages, placed->pages, error);
    }

  for (guint entry = 0; entry < part->base->length; entry++)
    {
      const DyeColor color = part->base->entries[entry].color;
      DyeMapCell *cell = &pages->entries[DYE_MATCH (index, entry)];

      if (!find_free_column (pages, placed->pages, color, cell)
          && !add_column (pages, placed->pages, color, cell, error))
        return FALSE;
      pages->matches[*cell] = DYE_MATCH (index, entry);
    }
  return TRUE;
}

static GArray *
list_fixed_pages (const DyeIndexMap *map)
{
  GArray *fixed = g_array_new (FALSE, FALSE, sizeof (guint));
  gboolean is_owned[DYE_MAX_PAGES] = { FALSE };

  for (guint i = 0; i < map->parts->len; i++)
    {
      const GArray *owned = ((const DyeMapPart *) map->parts->pdata[i])->pages;

      for (guint j = 0; j < owned->len; j++)
        is_owned[g_array_index (owned, guint, j)] = TRUE;
    }
  for (guint page = 0; page < map->pages->len; page++)
    if (!is_owned[page])
      g_array_append_val (fixed, page);
  return fixed;
}

DyePages *
dye_pages_new (DyeIndexMap *map, const DyeRecipe *recipe, GError **error)
{
  g_autoptr (DyePages) pages = g_new (DyePages, 1);

  *pages = (DyePages){ .map = map,
                       .recipe = recipe,
                       .parts = g_ptr_array_new (),
                       .fixed = list_fixed_pages (map),
                       .entries = g_new0 (DyeMapCell, DYE_MATCH (recipe->parts->len, 0)),
                       .matches = g_new (DyeMatch, DYE_N_CELLS),
                       .colors = g_hash_table_new_full (known_hash, known_equal, g_free, NULL) };
  for (guint i = 0; i < DYE_N_CELLS; i++)
    pages->matches[i] = DYE_MATCH_NONE;
  remember_all (pages, DYE_MATCH_FIXED, pages->fixed);

  for (guint i = 0; i < recipe->parts->len; i++)
    if (!place_part (pages, i, error))
      return NULL;

  /* Even an empty sprite needs a palette image, and so a page. */
  if (map->pages->len == 0 && !add_page (pages, pages->fixed, error))
    return NULL;
  return g_steal_pointer (&pages);
}

void
dye_pages_free (DyePages *pages)
{
  g_ptr_array_unref (pages->parts);
  g_array_unref (pages->fixed);
  g_free (pages->entries);
  g_free (pages->matches);
  g_hash_table_unref (pages->colors);
  g_free (pages);
}

gboolean
dye_pages_find_cell (DyePages *pages, DyeMatch match, DyeColor color, DyeMapCell *cell,
                     GError **error)
{
  const gboolean is_fixed = match == DYE_MATCH_FIXED;
  const guint part = DYE_MATCH_PART (match);

  if (!is_fixed && ((const DyePart *) pages->recipe->parts->pdata[part])->base != NULL)
    {
      *cell = pages->entries[match];
      return TRUE;
    }

  const Known wanted = { match, dye_color_opaque (color) };
  const Known *known = g_hash_table_lookup (pages->colors, &wanted);
  if (known != NULL)
    {
      *cell = known->cell;
      return TRUE;
    }

  GArray *owned = is_fixed ? pages->fixed : ((DyeMapPart *) pages->parts->pdata[part])->pages;
  if (!add_column (pages, owned, wanted.color, cell, error))
    return FALSE;
  remember (pages, match, *cell);
  return TRUE;
}

/* Giving rows to ramps and variants. A ramp owns its rows. A variant points at those where it can,
 * and owns the rest. An owned row keeps its number when its colours are edited. */
#include "base/names.h"
#include "indexmap/index-map-private.h"

#define NO_ROW G_MAXUINT

typedef struct
{
  const DyeSprite *sprite;
  const DyePages *pages;
  DyeIndexMap *map;
  guint base_rows[DYE_MAX_PAGES];
  GByteArray *is_shared; /* by row: a page's first or a ramp's, which variants may not paint */
  GPtrArray *ramps;      /* for each of the recipe's parts, its row sets by folded name */
} Rows;

static void
rows_clear (Rows *rows)
{
  g_byte_array_unref (rows->is_shared);
  g_ptr_array_unref (rows->ramps);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Rows, rows_clear)

static gboolean
has_flag (const GByteArray *flags, guint index)
{
  return index < flags->len && flags->data[index];
}

static void
set_flag (GByteArray *flags, guint index)
{
  while (flags->len <= index)
    g_byte_array_append (flags, &(guint8){ FALSE }, 1);
  flags->data[index] = TRUE;
}

static guint *
row_at (const DyeRowSet *set, guint slot)
{
  return &g_array_index (set->rows, guint, slot);
}

static GHashTable *
index_by_name (const GPtrArray *sets)
{
  GHashTable *by_name = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < sets->len; i++)
    g_hash_table_insert (by_name, dye_name_fold (((const DyeRowSet *) sets->pdata[i])->name),
                         sets->pdata[i]);
  return by_name;
}

/* The set called @name in any letter case, which takes that spelling unless it is the base. */
static DyeRowSet *
ensure_set (GPtrArray *sets, GHashTable *by_name, const char *name)
{
  char *key = dye_name_fold (name);
  DyeRowSet *set = g_hash_table_lookup (by_name, key);

  if (set == NULL)
    set = dye_row_sets_add (sets, name);
  else if (set != sets->pdata[0])
    {
      g_free (set->name);
      set->name = g_strdup (name);
    }
  g_hash_table_insert (by_name, key, set);
  return set;
}

/* Finds the first row of each page, and lengthens the rows of pages that have grown. */
static void
take_stock (Rows *rows)
{
  for (guint page = 0; page < DYE_MAX_PAGES; page++)
    rows->base_rows[page] = NO_ROW;
  for (guint i = 0; i < rows->map->rows->len; i++)
    {
      const DyeMapRow *row = rows->map->rows->pdata[i];
      const DyeRamp *page = rows->map->pages->pdata[row->page];

      rows->base_rows[row->page] = MIN (rows->base_rows[row->page], i);
      while (row->colors->length < page->length)
        dye_ramp_append (row->colors, page->entries[row->colors->length].color);
    }
}

static guint
base_row (Rows *rows, guint page)
{
  if (rows->base_rows[page] == NO_ROW)
    {
      rows->base_rows[page] = rows->map->rows->len;
      dye_index_map_add_row (rows->map, page);
    }
  return rows->base_rows[page];
}

/* Gives @set the base of each page that it lacks: of @pages, or if that is NULL of all. */
static void
complete_set (Rows *rows, DyeRowSet *set, const GArray *pages)
{
  for (guint i = set->rows->len; i < (pages != NULL ? pages->len : rows->map->pages->len); i++)
    {
      const guint row = base_row (rows, pages != NULL ? g_array_index (pages, guint, i) : i);

      g_array_append_val (set->rows, row);
    }
}

/* Points @row at a new copy of the row that it names. */
static gboolean
copy_row (Rows *rows, guint *row, GError **error)
{
  const DyeMapRow *old = rows->map->rows->pdata[*row];

  if (rows->map->rows->len >= DYE_MAX_SIDE)
    return dye_fail (error, _ ("The palette image would pass the limit of 32,768 rows. Use fewer "
                               "ramps, or fewer variants with effects."));
  *row = rows->map->rows->len;

  const DyeMapRow *copy = dye_index_map_add_row (rows->map, old->page);
  for (guint i = 0; i < old->colors->length; i++)
    copy->colors->entries[i] = old->colors->entries[i];
  return TRUE;
}

/* Colours the columns that the recipe knows. FALSE when an earlier sprite of this run has given
 * one of them another colour. */
static gboolean
paint_row (const Rows *rows, const DyeLook *look, guint index)
{
  DyeMapRow *row = rows->map->rows->pdata[index];
  const DyeMatch *known = rows->pages->matches + DYE_CELL (row->page, 0);
  const guint length = row->colors->length;
  DyeColor colors[DYE_MAX_ENTRIES];
  DyeMatch matches[DYE_MAX_ENTRIES] = { 0 };

  for (guint i = 0; i < length; i++)
    {
      colors[i] = dye_cell_color (rows->map, DYE_CELL (row->page, i));
      matches[i] = known[i] != DYE_MATCH_NONE ? known[i] : DYE_MATCH_FIXED;
    }
  dye_look_paint (look, matches, colors, DYE_FORMAT_BYTES, length);
  dye_filter_apply (look->effects, colors, DYE_FORMAT_BYTES, length);

  for (guint i = 0; i < length; i++)
    {
      if (known[i] == DYE_MATCH_NONE)
        continue;
      if (has_flag (row->settled, i) && !dye_color_equal (row->colors->entries[i].color, colors[i]))
        return FALSE;
      row->colors->entries[i].color = colors[i];
      set_flag (row->settled, i);
    }
  return TRUE;
}

static gboolean
fill_ramp (Rows *rows, const DyeMapPart *part, const DyeRowSet *set, GError **error)
{
  g_autoptr (DyeVariant) variant = dye_variant_new (set->name);

  dye_variant_ensure_choice (variant, part->name)->ramps =
      g_strdupv ((char *[]){ set->name, NULL });

  g_autoptr (DyeLook) look = dye_look_new (rows->sprite, variant, NULL, error);
  for (guint i = 0; look != NULL && i < part->pages->len; i++)
    {
      if (*row_at (set, i) == base_row (rows, g_array_index (part->pages, guint, i))
          && !copy_row (rows, row_at (set, i), error))
        return FALSE;
      if (!paint_row (rows, look, *row_at (set, i)))
        return dye_fail (error,
                         _ ("Ramp \"%s\" of part \"%s\" has other colours in \"%s\" than in a "
                            "sprite before it, and they share one palette. Rename the part in "
                            "one of them, or export them apart."),
                         set->name, part->name, rows->sprite->document->name);
    }
  return look != NULL;
}

static gboolean
fill_part (Rows *rows, guint index, GError **error)
{
  const DyePart *part = rows->sprite->recipe->parts->pdata[index];
  const DyeMapPart *placed = rows->pages->parts->pdata[index];
  GHashTable *by_name = index_by_name (placed->ramps);

  g_ptr_array_add (rows->ramps, by_name);
  for (guint i = 0; i < placed->ramps->len; i++)
    complete_set (rows, placed->ramps->pdata[i], placed->pages);
  for (guint i = 0; i < part->ramps->len; i++)
    {
      DyeRowSet *set =
          ensure_set (placed->ramps, by_name, ((const DyeRamp *) part->ramps->pdata[i])->name);

      complete_set (rows, set, placed->pages);
      if (!fill_ramp (rows, placed, set, error))
        return FALSE;
    }
  return TRUE;
}

static void
find_shared_rows (Rows *rows)
{
  for (guint page = 0; page < rows->map->pages->len; page++)
    set_flag (rows->is_shared, base_row (rows, page));
  for (guint i = 0; i < rows->map->parts->len; i++)
    {
      const GPtrArray *ramps = ((const DyeMapPart *) rows->map->parts->pdata[i])->ramps;

      for (guint j = 0; j < ramps->len; j++)
        for (guint slot = 0; slot < ((const DyeRowSet *) ramps->pdata[j])->rows->len; slot++)
          set_flag (rows->is_shared, *row_at (ramps->pdata[j], slot));
    }
}

/* The ramp that is all that @variant does to part @index, or NULL when it does more. */
static const DyeRowSet *
find_only_ramp (const Rows *rows, const DyeVariant *variant, guint index)
{
  const DyeMapPart *part = rows->pages->parts->pdata[index];
  const DyeChoice *choice = dye_variant_find_choice (variant, part->name);
  const guint count = choice != NULL && choice->ramps != NULL ? g_strv_length (choice->ramps) : 0;

  if (variant->effects != NULL || (choice != NULL && choice->effects != NULL) || count > 1)
    return NULL;

  g_autofree char *key = dye_name_fold (count == 1 ? choice->ramps[0] : DYE_BASE);
  return g_hash_table_lookup (rows->ramps->pdata[index], key);
}

/* Sets the row of one page: to the @shared one, or with NO_ROW to its own, painted with @look. */
static gboolean
choose_row (Rows *rows, DyeRowSet *set, guint page, guint shared, const DyeLook *look,
            GError **error)
{
  guint *row = row_at (set, page);
  const guint before = *row;

  if (shared != NO_ROW)
    *row = shared;
  else if (has_flag (rows->is_shared, *row) && !copy_row (rows, row, error))
    return FALSE;

  if ((has_flag (set->settled, page) && *row != before)
      || (shared == NO_ROW && !paint_row (rows, look, *row)))
    return dye_fail (error,
                     _ ("Variant \"%s\" has other colours in \"%s\" than in a sprite before it, "
                        "and they share one palette. Rename the variant in one of them, or "
                        "export them apart."),
                     set->name, rows->sprite->document->name);
  set_flag (set->settled, page);
  return TRUE;
}

static gboolean
fill_variant (Rows *rows, const DyeVariant *variant, DyeRowSet *set, GError **error)
{
  const DyePages *pages = rows->pages;
  g_autoptr (DyeLook) look = dye_look_new (rows->sprite, variant, NULL, error);

  if (look == NULL)
    return FALSE;
  for (guint i = 0; i < pages->parts->len; i++)
    {
      const GArray *owned = ((const DyeMapPart *) pages->parts->pdata[i])->pages;
      const DyeRowSet *ramp = find_only_ramp (rows, variant, i);

      for (guint slot = 0; slot < owned->len; slot++)
        if (!choose_row (rows, set, g_array_index (owned, guint, slot),
                         ramp != NULL ? *row_at (ramp, slot) : NO_ROW, look, error))
          return FALSE;
    }
  for (guint i = 0; i < pages->fixed->len; i++)
    {
      const guint page = g_array_index (pages->fixed, guint, i);

      if (!choose_row (rows, set, page, variant->effects == NULL ? base_row (rows, page) : NO_ROW,
                       look, error))
        return FALSE;
    }
  return TRUE;
}

GPtrArray *
dye_index_map_name_variants (DyeIndexMap *map, const GPtrArray *variants)
{
  g_autoptr (GHashTable) by_name = index_by_name (map->variants);
  GPtrArray *sets = g_ptr_array_new ();

  for (guint i = 0; i < variants->len; i++)
    g_ptr_array_add (
        sets, ensure_set (map->variants, by_name, ((const DyeVariant *) variants->pdata[i])->name));
  return sets;
}

GPtrArray *
dye_index_map_fill_rows (const DyeSprite *sprite, const DyePages *pages, const GPtrArray *variants,
                         GError **error)
{
  DyeIndexMap *map = pages->map;
  g_autoptr (GPtrArray) sets = dye_index_map_name_variants (map, variants);
  g_auto (Rows) rows = {
    .sprite = sprite,
    .pages = pages,
    .map = map,
    .is_shared = g_byte_array_new (),
    .ramps = g_ptr_array_new_with_free_func ((GDestroyNotify) g_hash_table_unref),
  };

  take_stock (&rows);
  for (guint i = 0; i < pages->parts->len; i++)
    if (!fill_part (&rows, i, error))
      return NULL;
  find_shared_rows (&rows);

  for (guint i = 0; i < map->variants->len; i++)
    complete_set (&rows, map->variants->pdata[i], NULL);
  for (guint i = 0; i < variants->len; i++)
    if (!fill_variant (&rows, variants->pdata[i], sets->pdata[i], error))
      return NULL;
  return g_steal_pointer (&sets);
}

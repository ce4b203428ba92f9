/* The data of an index map. index-map-private.h lists the files that fill it. */
#include "base/names.h"
#include "indexmap/index-map-private.h"

static void
row_free (void *data)
{
  DyeMapRow *row = data;

  dye_ramp_free (row->colors);
  g_byte_array_unref (row->settled);
  g_free (row);
}

static void
row_set_free (void *data)
{
  DyeRowSet *set = data;

  g_free (set->name);
  g_array_unref (set->rows);
  g_byte_array_unref (set->settled);
  g_free (set);
}

static void
part_free (void *data)
{
  DyeMapPart *part = data;

  g_free (part->name);
  g_array_unref (part->pages);
  g_ptr_array_unref (part->ramps);
  g_array_unref (part->entries);
  g_array_unref (part->cycle);
  g_hash_table_unref (part->effects);
  g_free (part);
}

static void
tag_free (void *data)
{
  DyeMapTag *tag = data;

  g_free (tag->name);
  g_array_unref (tag->frames);
  g_free (tag);
}

static void
sheet_free (void *data)
{
  DyeMapSheet *sheet = data;

  g_free (sheet->name);
  g_ptr_array_unref (sheet->files);
  g_ptr_array_unref (sheet->planes);
  g_free (sheet);
}

static void
sprite_free (void *data)
{
  DyeMapSprite *sprite = data;

  g_free (sprite->name);
  g_free (sprite->source);
  g_ptr_array_unref (sprite->sheets);
  g_hash_table_unref (sprite->shown);
  g_ptr_array_unref (sprite->frames);
  g_array_unref (sprite->drawn);
  g_array_unref (sprite->timeline);
  g_ptr_array_unref (sprite->tags);
  g_hash_table_unref (sprite->anchors);
  g_free (sprite);
}

static GArray *
numbers_new (void)
{
  return g_array_new (FALSE, FALSE, sizeof (guint));
}

DyeIndexMap *
dye_index_map_new (void)
{
  DyeIndexMap *map = g_new (DyeIndexMap, 1);

  *map = (DyeIndexMap){ .pages = dye_ramps_new (),
                        .rows = g_ptr_array_new_with_free_func (row_free),
                        .parts = g_ptr_array_new_with_free_func (part_free),
                        .variants = g_ptr_array_new_with_free_func (row_set_free),
                        .sheets = g_ptr_array_new_with_free_func (sheet_free),
                        .sprites = g_ptr_array_new_with_free_func (sprite_free),
                        .project_colors = dye_ramp_new (NULL),
                        .other_files = g_ptr_array_new_with_free_func (g_free),
                        .sheets_by_name =
                            g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
                        .sprites_by_name = dye_name_table_new (NULL),
                        .sources = dye_name_table_new ((GDestroyNotify) g_ptr_array_unref),
                        .places = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref) };
  dye_row_sets_add (map->variants, DYE_BASE);
  return map;
}

void
dye_index_map_free (DyeIndexMap *map)
{
  g_free (map->palette_file);
  g_free (map->strip_file);
  g_ptr_array_unref (map->pages);
  g_ptr_array_unref (map->rows);
  g_ptr_array_unref (map->parts);
  g_ptr_array_unref (map->variants);
  g_ptr_array_unref (map->sheets);
  g_ptr_array_unref (map->sprites);
  dye_ramp_free (map->project_colors);
  g_ptr_array_unref (map->other_files);
  g_ptr_array_unref (map->places);
  g_hash_table_unref (map->sheets_by_name);
  g_hash_table_unref (map->sprites_by_name);
  g_hash_table_unref (map->sources);
  g_free (map->folder);
  g_clear_pointer (&map->former, dye_index_map_free);
  g_free (map);
}

DyeRamp *
dye_index_map_add_page (DyeIndexMap *map)
{
  DyeRamp *page = dye_ramp_new (NULL);

  g_ptr_array_add (map->pages, page);
  return page;
}

DyeMapRow *
dye_index_map_add_row (DyeIndexMap *map, guint page)
{
  DyeMapRow *row = g_new (DyeMapRow, 1);

  *row = (DyeMapRow){ page, dye_ramp_copy (map->pages->pdata[page], NULL), g_byte_array_new () };
  g_ptr_array_add (map->rows, row);
  return row;
}

DyeRowSet *
dye_row_sets_add (GPtrArray *sets, const char *name)
{
  DyeRowSet *set = g_new (DyeRowSet, 1);

  *set = (DyeRowSet){ g_strdup (name), numbers_new (), g_byte_array_new () };
  g_ptr_array_add (sets, set);
  return set;
}

DyeMapPart *
dye_index_map_add_part (DyeIndexMap *map, const char *name)
{
  DyeMapPart *part = g_new (DyeMapPart, 1);

  *part = (DyeMapPart){ .name = g_strdup (name),
                        .pages = numbers_new (),
                        .ramps = g_ptr_array_new_with_free_func (row_set_free),
                        .entries = numbers_new (),
                        .cycle = numbers_new (),
                        .effects = dye_name_table_new (g_free) };
  dye_row_sets_add (part->ramps, DYE_BASE);
  g_ptr_array_add (map->parts, part);
  return part;
}

/* Equal for two names that would be one file on Windows or macOS. */
static char *
sheet_key (const char *name)
{
  g_autofree char *safe = dye_name_for_file (name);

  return dye_name_fold (safe);
}

static void
take_sheet (DyeIndexMap *map, DyeMapSheet *sheet)
{
  g_ptr_array_add (map->sheets, sheet);
  g_hash_table_insert (map->sheets_by_name, sheet_key (sheet->name), sheet);
}

static void
take_sprite (DyeIndexMap *map, DyeMapSprite *sprite)
{
  if (!g_hash_table_contains (map->sources, sprite->source))
    g_hash_table_insert (map->sources, g_strdup (sprite->source), g_ptr_array_new ());
  g_ptr_array_add (g_hash_table_lookup (map->sources, sprite->source), sprite);
  g_ptr_array_add (map->sprites, sprite);
  g_hash_table_insert (map->sprites_by_name, g_strdup (sprite->name), sprite);
}

DyeMapSheet *
dye_index_map_add_sheet (DyeIndexMap *map, const char *name, int width, int height)
{
  DyeMapSheet *sheet = g_new (DyeMapSheet, 1);

  *sheet = (DyeMapSheet){ g_strdup (name), width, height, g_ptr_array_new_with_free_func (g_free),
                          g_ptr_array_new_with_free_func ((GDestroyNotify) dye_image_unref) };
  take_sheet (map, sheet);
  return sheet;
}

DyeMapSprite *
dye_index_map_add_sprite (DyeIndexMap *map, const char *name, const char *source)
{
  const GPtrArray *former =
      map->former != NULL ? dye_index_map_find_source (map->former, source) : NULL;
  DyeMapSprite *sprite = g_new (DyeMapSprite, 1);

  *sprite = (DyeMapSprite){
    .name = g_strdup (name),
    .source = g_strdup (source),
    .sheets = g_ptr_array_new_with_free_func (g_free),
    .shown = dye_name_table_new ((GDestroyNotify) g_strfreev),
    .frames = g_ptr_array_new_with_free_func (g_free),
    .rank = former != NULL ? ((const DyeMapSprite *) former->pdata[0])->rank : map->next_rank++,
    .drawn = g_array_new (FALSE, FALSE, sizeof (DyeFrame)),
    .timeline = g_array_new (FALSE, FALSE, sizeof (DyeMapFrame)),
    .tags = g_ptr_array_new_with_free_func (tag_free),
    .anchors = dye_name_table_new (NULL),
  };
  take_sprite (map, sprite);
  return sprite;
}

DyeMapTag *
dye_map_sprite_add_tag (DyeMapSprite *sprite, const char *name)
{
  DyeMapTag *tag = g_new (DyeMapTag, 1);

  *tag = (DyeMapTag){ g_strdup (name), numbers_new () };
  g_ptr_array_add (sprite->tags, tag);
  return tag;
}

DyeMapSheet *
dye_index_map_find_like_sheet (const DyeIndexMap *map, const char *name)
{
  g_autofree char *key = sheet_key (name);

  return g_hash_table_lookup (map->sheets_by_name, key);
}

DyeMapSheet *
dye_index_map_find_sheet (const DyeIndexMap *map, const char *name)
{
  DyeMapSheet *sheet = dye_index_map_find_like_sheet (map, name);

  return sheet != NULL && g_str_equal (sheet->name, name) ? sheet : NULL;
}

const GPtrArray *
dye_index_map_find_source (const DyeIndexMap *map, const char *source)
{
  return g_hash_table_lookup (map->sources, source);
}

/* Lists each sprite anew with its sheets: in @former if that is given and the sprite is an old one
 * of @sources, and otherwise in @map. Sheets that no sprite has are dropped. */
static void
deal_out (DyeIndexMap *map, DyeIndexMap *former, GHashTable *sources)
{
  g_autoptr (GHashTable) sheets = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, sheet_free);
  gsize n_sheets, n_sprites;
  g_autofree DyeMapSheet **old_sheets = (DyeMapSheet **) g_ptr_array_steal (map->sheets, &n_sheets);
  g_autofree DyeMapSprite **sprites =
      (DyeMapSprite **) g_ptr_array_steal (map->sprites, &n_sprites);

  g_hash_table_remove_all (map->sheets_by_name);
  g_hash_table_remove_all (map->sprites_by_name);
  g_hash_table_remove_all (map->sources);
  for (gsize i = 0; i < n_sheets; i++)
    g_hash_table_insert (sheets, old_sheets[i]->name, old_sheets[i]);
  for (gsize i = 0; i < n_sprites; i++)
    {
      DyeMapSprite *sprite = sprites[i];
      const gboolean leaves =
          former != NULL && !dye_map_sprite_is_new (sprite)
          && (sources == NULL || g_hash_table_contains (sources, sprite->source));
      void *sheet;

      take_sprite (leaves ? former : map, sprite);
      for (guint j = 0; j < sprite->sheets->len; j++)
        if (g_hash_table_steal_extended (sheets, sprite->sheets->pdata[j], NULL, &sheet))
          take_sheet (leaves ? former : map, sheet);
    }
}

void
dye_index_map_set_aside (DyeIndexMap *map, GHashTable *sources)
{
  /* The old planes may be read back after this run has chosen another encoding. */
  if (map->former == NULL)
    {
      map->former = dye_index_map_new ();
      map->former->encoding = map->encoding;
    }
  deal_out (map, map->former, sources);
}

static int
compare_ranks (const void *a, const void *b)
{
  const guint first = (*(DyeMapSprite *const *) a)->rank;
  const guint second = (*(DyeMapSprite *const *) b)->rank;

  return (first > second) - (first < second);
}

void
dye_index_map_sort (DyeIndexMap *map)
{
  g_ptr_array_sort (map->sprites, compare_ranks);
  deal_out (map, NULL, NULL);
}

const char *const *
dye_map_sprite_shown (const DyeMapSprite *sprite, const char *variant)
{
  const char *const *sheets = g_hash_table_lookup (sprite->shown, variant);

  return sheets != NULL ? sheets : g_hash_table_lookup (sprite->shown, DYE_BASE);
}

DyeColor
dye_map_sprite_anchor (const DyeMapSprite *sprite, const DyeMapPart *part)
{
  const void *own = g_hash_table_lookup (sprite->anchors, part->name);

  return own != NULL ? dye_color_from_bits (GPOINTER_TO_UINT (own)) : part->anchor;
}

DyeColor
dye_map_part_main_tone (const DyeIndexMap *map, const DyeMapPart *part)
{
  g_autoptr (DyeRamp) base = dye_ramp_new (NULL);

  for (guint i = 0; i < MIN (part->entries->len, DYE_MAX_ENTRIES); i++)
    {
      const guint column = g_array_index (part->entries, guint, i);
      const DyeRamp *page =
          map->pages->pdata[g_array_index (part->pages, guint, column / DYE_MAX_ENTRIES)];

      if (page->entries[column % DYE_MAX_ENTRIES].color.a > 0)
        dye_ramp_append (base, page->entries[column % DYE_MAX_ENTRIES].color);
    }
  return base->length > 0 ? dye_base_main_tone (base) : (DyeColor){ 128, 128, 128, 255 };
}

guint
dye_map_part_columns (const DyeIndexMap *map, const DyeMapPart *part)
{
  const guint count = part->pages->len;
  const DyeRamp *last =
      count > 0 ? map->pages->pdata[g_array_index (part->pages, guint, count - 1)] : NULL;

  return last != NULL ? (count - 1) * DYE_MAX_ENTRIES + last->length : 0;
}

DyeMapPart *
dye_index_map_ensure_part (DyeIndexMap *map, const char *name)
{
  for (guint i = 0; i < map->parts->len; i++)
    {
      DyeMapPart *part = map->parts->pdata[i];

      if (dye_name_equal (part->name, name))
        {
          g_free (part->name);
          part->name = g_strdup (name);
          return part;
        }
    }
  return dye_index_map_add_part (map, name);
}

guint
dye_index_map_columns (const DyeIndexMap *map)
{
  guint columns = 1;

  for (guint i = 0; i < map->pages->len; i++)
    columns = MAX (columns, ((const DyeRamp *) map->pages->pdata[i])->length);
  return columns;
}

DyeImage *
dye_index_map_draw_palette (const DyeIndexMap *map, GError **error)
{
  const guint columns = dye_index_map_columns (map);
  DyeImage *image = dye_image_new (2 * (gint64) columns, map->rows->len, error);

  for (guint y = 0; image != NULL && y < map->rows->len; y++)
    {
      const DyeRamp *colors = ((const DyeMapRow *) map->rows->pdata[y])->colors;
      DyeColor *pixels = dye_image_row (image, (int) y);

      for (guint x = 0; x < columns; x++)
        {
          const DyeColor color = x < colors->length ? colors->entries[x].color : (DyeColor){ 0 };

          pixels[x] = dye_color_opaque (color);
          pixels[columns + x] = (DyeColor){ color.a, color.a, color.a, 255 };
        }
    }
  return image;
}

DyeColor
dye_index_map_look_up (const DyeIndexMap *map, const DyeRowSet *variant, DyeColor pixel)
{
  if (!dye_encoding_has_palette (map->encoding) || pixel.a == 0)
    return pixel;

  const DyeMapRow *row = map->rows->pdata[g_array_index (variant->rows, guint, pixel.g)];
  DyeColor color = row->colors->entries[pixel.r].color;

  color.a = dye_byte_multiply (color.a, pixel.b);
  return color;
}

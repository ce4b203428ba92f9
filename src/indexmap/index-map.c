/* The data of an index map. index-map-private.h lists the files that fill it. */
#include "indexmap/index-map.h"

#include "base/names.h"

static void
row_free (void *data)
{
  DyeRow *row = data;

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
  DyeSheet *sheet = data;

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
  g_array_unref (sprite->layers);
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
  g_ptr_array_unref (map->places);
  g_free (map);
}

DyeRamp *
dye_index_map_add_page (DyeIndexMap *map)
{
  DyeRamp *page = dye_ramp_new (NULL);

  g_ptr_array_add (map->pages, page);
  return page;
}

DyeRow *
dye_index_map_add_row (DyeIndexMap *map, guint page)
{
  DyeRow *row = g_new (DyeRow, 1);

  *row = (DyeRow){ page, dye_ramp_copy (map->pages->pdata[page], NULL), g_byte_array_new () };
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

DyeSheet *
dye_index_map_add_sheet (DyeIndexMap *map, const char *name, int width, int height)
{
  DyeSheet *sheet = g_new (DyeSheet, 1);

  *sheet = (DyeSheet){ g_strdup (name), width, height, g_ptr_array_new_with_free_func (g_free),
                       g_ptr_array_new_with_free_func ((GDestroyNotify) dye_image_unref) };
  g_ptr_array_add (map->sheets, sheet);
  return sheet;
}

DyeMapSprite *
dye_index_map_add_sprite (DyeIndexMap *map, const char *name, const char *source)
{
  DyeMapSprite *sprite = g_new (DyeMapSprite, 1);

  *sprite = (DyeMapSprite){
    .name = g_strdup (name),
    .source = g_strdup (source),
    .sheets = g_ptr_array_new_with_free_func (g_free),
    .shown = dye_name_table_new ((GDestroyNotify) g_strfreev),
    .frames = g_ptr_array_new_with_free_func (g_free),
    .layers = numbers_new (),
    .timeline = g_array_new (FALSE, FALSE, sizeof (DyeMapFrame)),
    .tags = g_ptr_array_new_with_free_func (tag_free),
    .anchors = dye_name_table_new (NULL),
  };
  g_ptr_array_add (map->sprites, sprite);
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

DyeSheet *
dye_index_map_find_sheet (const DyeIndexMap *map, const char *name)
{
  /* Most searches are for a sheet that has just been added. */
  for (guint i = map->sheets->len; i-- > 0;)
    if (g_str_equal (((const DyeSheet *) map->sheets->pdata[i])->name, name))
      return map->sheets->pdata[i];
  return NULL;
}

void
dye_index_map_forget (DyeIndexMap *map, const char *source)
{
  for (guint i = map->sprites->len; i-- > 0;)
    {
      const DyeMapSprite *sprite = map->sprites->pdata[i];

      if (sprite->layers->len > 0 || (source != NULL && !dye_name_equal (sprite->source, source)))
        continue;
      for (guint j = 0; j < sprite->sheets->len; j++)
        g_ptr_array_remove (map->sheets, dye_index_map_find_sheet (map, sprite->sheets->pdata[j]));
      g_ptr_array_remove_index (map->sprites, i);
    }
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
      const DyeRamp *colors = ((const DyeRow *) map->rows->pdata[y])->colors;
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
  if (map->encoding == DYE_ENCODING_PLAIN || pixel.a == 0)
    return pixel;

  const DyeRow *row = map->rows->pdata[g_array_index (variant->rows, guint, pixel.g)];
  DyeColor color = row->colors->entries[pixel.r].color;

  color.a = dye_byte_multiply (color.a, pixel.b);
  return color;
}

/* What a helper knows of an index map's colours: its rows, and what it needs to work out a look. */
#include "export/context-private.h"
#include "indexmap/manifest.h"
#include "recolor/confine.h"

/* A texture of looks has this many cells in a line. Every graphics card takes that width, and the
 * looks of thousands of sprites then need few lines. */
#define LOOK_WIDTH 1024

/* A row has an entry's opacity where the colour would have its alpha. */
GBytes *
dye_context_read_row (const DyeIndexMap *map, guint index)
{
  const DyeRamp *colors = ((const DyeMapRow *) map->rows->pdata[index])->colors;
  DyeColor *row = g_new (DyeColor, colors->length);

  for (guint i = 0; i < colors->length; i++)
    row[i] = colors->entries[i].color;
  return g_bytes_new_take (row, colors->length * sizeof *row);
}

static void
append_hex (GString *text, const void *bytes, gsize count)
{
  for (gsize i = 0; i < count; i++)
    g_string_append_printf (text, "%02x", ((const guint8 *) bytes)[i]);
}

/* Returns a node that holds "#rrggbbaa". */
static JsonNode *
describe_color (DyeColor color)
{
  g_autoptr (GString) text = g_string_new ("#");

  append_hex (text, &color, sizeof color);
  return json_node_init_string (json_node_alloc (), text->str);
}

static void
add_rows (JsonObject *data, const DyeIndexMap *map)
{
  JsonArray *list = dye_json_add_list (data, "colors");

  for (guint i = 0; i < map->rows->len; i++)
    {
      g_autoptr (GBytes) row = dye_context_read_row (map, i);
      g_autoptr (GString) text = g_string_new (NULL);

      append_hex (text, g_bytes_get_data (row, NULL), g_bytes_get_size (row));
      json_array_add_string_element (list, text->str);
    }
}

/* Returns the first cell of each page. */
static guint *
add_pages (JsonObject *context, JsonObject *data, const DyeIndexMap *map)
{
  const DyeRowSet *base = map->variants->pdata[0];
  guint *starts = g_new (guint, map->pages->len);
  guint n_cells = 0;

  for (guint i = 0; i < map->pages->len; i++)
    {
      JsonObject *page = dye_json_append_object (json_object_get_array_member (context, "pages"));

      json_object_set_int_member (page, "page", i);
      json_object_set_int_member (page, "row", g_array_index (base->rows, guint, i));
      json_object_set_int_member (page, "start", n_cells);
      starts[i] = n_cells;
      n_cells += ((const DyeRamp *) map->pages->pdata[i])->length;
    }
  dye_json_add_numbers (data, "starts", starts, map->pages->len);
  json_object_set_int_member (data, "cells", n_cells);
  json_object_set_int_member (context, "cell_count", n_cells);

  /* Some engines round a texture's sides up to powers of two. */
  const guint last_line = (MAX (n_cells, 1) - 1) / LOOK_WIDTH;
  json_object_set_int_member (context, "look_height",
                              last_line > 0 ? 1 << g_bit_storage (last_line) : 1);
  return starts;
}

static guint
page_of (const DyeMapPart *part, guint column)
{
  return g_array_index (part->pages, guint, column / DYE_MAX_ENTRIES);
}

static void
add_cells (JsonObject *object, const DyeMapPart *part, const GArray *columns, const guint *starts)
{
  JsonArray *cells = dye_json_add_list (object, "cells");

  for (guint i = 0; i < columns->len; i++)
    {
      const guint column = g_array_index (columns, guint, i);

      json_array_add_int_element (cells, starts[page_of (part, column)] + column % DYE_MAX_ENTRIES);
    }
}

static void
add_base (JsonObject *object, const DyeIndexMap *map, const DyeMapPart *part)
{
  JsonArray *base = dye_json_add_list (object, "base");

  for (guint i = 0; i < part->entries->len; i++)
    {
      const guint column = g_array_index (part->entries, guint, i);
      const DyeRamp *page = map->pages->pdata[page_of (part, column)];

      json_array_add_element (base, describe_color (page->entries[column % DYE_MAX_ENTRIES].color));
    }
}

static void
add_parts (JsonObject *context, JsonObject *data, const DyeIndexMap *map, const guint *starts)
{
  JsonObject *parts = dye_json_add_object (data, "parts");
  JsonArray *cycles = dye_json_add_list (data, "cycles");

  for (guint i = 0; i < map->parts->len; i++)
    {
      const DyeMapPart *part = map->parts->pdata[i];
      JsonObject *object = dye_json_add_object (parts, part->name);

      dye_json_add_numbers (object, "pages", part->pages->data, part->pages->len);
      dye_json_add_row_sets (object, "ramps", part->ramps);
      add_base (object, map, part);
      add_cells (object, part, part->entries, starts);
      json_object_set_member (object, "anchor", describe_color (part->anchor));
      json_object_set_int_member (object, "folds", part->is_painted);
      if (part->cycle->len > 0)
        {
          JsonObject *cycle = dye_json_append_object (cycles);

          add_cells (cycle, part, part->cycle, starts);
          json_object_set_double_member (cycle, "seconds", part->cycle_duration / 1000.0);
        }
    }
  json_object_set_boolean_member (context, "has_cycles", json_array_get_length (cycles) > 0);
}

/* Lists the anchors in which @sprite differs from its parts. */
static void
add_anchors (JsonObject *context, const DyeIndexMap *map, const DyeMapSprite *sprite)
{
  JsonObject *anchors = dye_json_add_object (dye_context_find_sprite (context, sprite), "anchors");

  for (guint i = 0; i < map->parts->len; i++)
    {
      const DyeMapPart *part = map->parts->pdata[i];
      const DyeColor anchor = dye_map_sprite_anchor (sprite, part);

      if (!dye_color_equal (anchor, part->anchor))
        json_object_set_member (anchors, part->name, describe_color (anchor));
    }
}

static void
add_palette (JsonObject *context, JsonObject *data, const DyeIndexMap *map)
{
  const guint columns = dye_index_map_columns (map);

  json_object_set_string_member (data, "palette", map->palette_file);
  json_object_set_string_member (context, "palette", map->palette_file);
  json_object_set_int_member (context, "columns", columns);
  json_object_set_int_member (context, "palette_width", 2 * (gint64) columns);
  json_object_set_int_member (context, "palette_height", map->rows->len);
  add_rows (data, map);
}

static void
add_project_colors (JsonObject *context, JsonObject *data, const DyeIndexMap *map)
{
  JsonArray *project_colors = dye_json_add_list (data, "project_colors");

  for (guint i = 0; i < map->project_colors->length; i++)
    json_array_add_element (project_colors, describe_color (map->project_colors->entries[i].color));
  json_object_set_boolean_member (context, "has_project_colors", map->project_colors->length > 0);
  json_object_set_double_member (context, "tint_weight", DYE_TINT_WEIGHT);
  json_object_set_boolean_member (context, "needs_oklab",
                                  map->project_colors->length > 0 || map->palette_file != NULL);
}

void
dye_context_add_colors (JsonObject *context, const DyeIndexMap *map)
{
  JsonObject *data = json_object_get_object_member (context, "data");
  g_autofree guint *starts = add_pages (context, data, map);

  json_object_set_int_member (context, "look_width", LOOK_WIDTH);
  add_parts (context, data, map, starts);
  dye_json_add_row_sets (data, "variants", map->variants);
  add_project_colors (context, data, map);
  if (map->palette_file != NULL)
    add_palette (context, data, map);
  for (guint i = 0; i < map->sprites->len; i++)
    add_anchors (context, map, map->sprites->pdata[i]);
}

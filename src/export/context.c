#include "export/context.h"

#include "effects/glsl.h"
#include "export/samples.h"

static void
add_numbers (JsonObject *parent, const char *name, const GArray *numbers)
{
  JsonArray *list = dye_json_add_list (parent, name);

  for (guint i = 0; i < numbers->len; i++)
    json_array_add_int_element (list, g_array_index (numbers, guint, i));
}

static void
add_names (JsonObject *parent, const char *name, void *names, guint count)
{
  JsonArray *list = dye_json_add_list (parent, name);

  for (guint i = 0; i < count; i++)
    json_array_add_string_element (list, ((char **) names)[i]);
}

static void
add_row_sets (JsonObject *parent, const char *name, const GPtrArray *sets)
{
  JsonObject *object = dye_json_add_object (parent, name);

  for (guint i = 0; i < sets->len; i++)
    {
      const DyeRowSet *set = sets->pdata[i];

      add_numbers (object, set->name, set->rows);
    }
}

static void
add_parts (JsonObject *data, const DyeIndexMap *map)
{
  JsonObject *parts = dye_json_add_object (data, "parts");

  for (guint i = 0; i < map->parts->len; i++)
    {
      const DyeMapPart *part = map->parts->pdata[i];
      JsonObject *object = dye_json_add_object (parts, part->name);

      add_numbers (object, "pages", part->pages);
      add_row_sets (object, "ramps", part->ramps);
    }
}

static void
add_variants (JsonObject *context, JsonObject *data, const DyeIndexMap *map)
{
  const DyeRowSet *base = map->variants->pdata[0];
  JsonArray *pages = dye_json_add_list (context, "pages");

  add_row_sets (data, "variants", map->variants);
  json_object_set_int_member (context, "page_count", base->rows->len);

  /* Not every language keeps a table's order. */
  JsonArray *names = dye_json_add_list (data, "variant_names");
  for (guint i = 0; i < map->variants->len; i++)
    json_array_add_string_element (names, ((const DyeRowSet *) map->variants->pdata[i])->name);

  for (guint i = 0; i < base->rows->len; i++)
    {
      JsonObject *page = dye_json_append_object (pages);

      json_object_set_int_member (page, "page", i);
      json_object_set_int_member (page, "row", g_array_index (base->rows, guint, i));
    }
}

static void
add_image (JsonObject *context, const char *file)
{
  json_object_set_string_member (
      dye_json_append_object (json_object_get_array_member (context, "images")), "file", file);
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
  add_image (context, map->palette_file);
}

/* An identifier for @name that is not yet in @taken, which then owns it. */
static const char *
take_identifier (GHashTable *taken, const char *name)
{
  g_autofree char *stem = dye_literal_identifier (name);
  char *word = g_strconcat (stem, "_dye", NULL);

  for (guint i = 2; g_hash_table_contains (taken, word); i++)
    {
      g_free (word);
      word = g_strdup_printf ("%s_%u_dye", stem, i);
    }
  g_hash_table_add (taken, word);
  return word;
}

static void
describe_sheet (JsonObject *object, const DyeSheet *sheet, const char *identifier)
{
  JsonArray *above = dye_json_add_list (object, "above");

  json_object_set_string_member (object, "sheet", sheet->name);
  json_object_set_string_member (object, "sheet_id", identifier);
  json_object_set_string_member (object, "file", sheet->files->pdata[0]);
  json_object_set_int_member (object, "width", sheet->width);
  json_object_set_int_member (object, "height", sheet->height);
  for (guint i = 1; i < sheet->files->len; i++)
    {
      JsonObject *plane = dye_json_append_object (above);

      json_object_set_int_member (plane, "plane", i + 1);
      json_object_set_string_member (plane, "file", sheet->files->pdata[i]);
    }
}

/* Returns each sheet's description by its name. */
static GHashTable *
add_sheets (JsonObject *context, JsonObject *data, const DyeIndexMap *map)
{
  g_autoptr (GHashTable) taken = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  GHashTable *by_name = g_hash_table_new (g_str_hash, g_str_equal);
  JsonObject *files = dye_json_add_object (data, "sheets");
  JsonArray *sheets = dye_json_add_list (context, "sheets");

  for (guint i = 0; i < map->sheets->len; i++)
    {
      const DyeSheet *sheet = map->sheets->pdata[i];
      JsonObject *object = dye_json_append_object (sheets);

      add_names (files, sheet->name, sheet->files->pdata, sheet->files->len);
      describe_sheet (object, sheet, take_identifier (taken, sheet->name));
      g_hash_table_insert (by_name, sheet->name, object);
      for (guint j = 0; j < sheet->files->len; j++)
        add_image (context, sheet->files->pdata[j]);
    }
  return by_name;
}

static void
add_planes (JsonObject *context, JsonObject *data, const DyeIndexMap *map)
{
  JsonArray *planes = dye_json_add_list (context, "planes");
  guint most = 1;

  for (guint i = 0; i < map->sheets->len; i++)
    most = MAX (most, ((const DyeSheet *) map->sheets->pdata[i])->files->len);
  for (guint i = 1; i < most; i++)
    {
      JsonObject *plane = dye_json_append_object (planes);

      json_object_set_int_member (plane, "plane", i + 1);
      json_object_set_int_member (plane, "index", i);
    }
  json_object_set_int_member (context, "plane_count", most);
  json_object_set_boolean_member (context, "has_planes", most > 1);
  if (most == 1)
    return;

  g_autofree char *empty =
      g_strconcat (json_object_get_string_member (context, "id"), "_empty.png", NULL);

  json_object_set_string_member (context, "empty", empty);
  json_object_set_string_member (data, "empty", empty);
  add_image (context, empty);
}

/* Lists the base's sheets, and those of each variant that shows others. */
static void
add_shown (JsonObject *object, const DyeMapSprite *sprite, const GPtrArray *variants)
{
  JsonObject *shown = dye_json_add_object (object, "shown");

  for (guint i = 0; i < variants->len; i++)
    {
      const DyeRowSet *variant = variants->pdata[i];
      GStrv sheets = g_hash_table_lookup (sprite->shown, variant->name);

      if (sheets != NULL)
        add_names (shown, variant->name, sheets, g_strv_length (sheets));
    }
}

static void
describe_sprite (JsonObject *object, const DyeMapSprite *sprite, GHashTable *sheets_by_name)
{
  const char *const *base = g_hash_table_lookup (sprite->shown, DYE_BASE);
  JsonArray *sheets = dye_json_add_list (object, "sheets");

  json_object_set_string_member (object, "sprite", sprite->name);
  for (guint i = 0; i < sprite->sheets->len; i++)
    {
      const char *name = sprite->sheets->pdata[i];
      JsonObject *sheet = g_hash_table_lookup (sheets_by_name, name);

      json_object_set_int_member (sheet, "order", i + 1);
      json_object_set_boolean_member (sheet, "shown", g_strv_contains (base, name));
      json_array_add_object_element (sheets, json_object_ref (sheet));
    }
}

static void
add_sprites (JsonObject *context, JsonObject *data, const DyeIndexMap *map)
{
  g_autoptr (GHashTable) taken = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) sheets = add_sheets (context, data, map);
  JsonObject *table = dye_json_add_object (data, "sprites");
  JsonArray *list = dye_json_add_list (context, "sprites");

  for (guint i = 0; i < map->sprites->len; i++)
    {
      const DyeMapSprite *sprite = map->sprites->pdata[i];
      JsonObject *entry = dye_json_add_object (table, sprite->name);
      JsonObject *item = dye_json_append_object (list);
      const DyeSheet *first = dye_index_map_find_sheet (map, sprite->sheets->pdata[0]);
      JsonArray *size = dye_json_add_list (entry, "size");

      json_array_add_int_element (size, first->width);
      json_array_add_int_element (size, first->height);
      add_names (entry, "sheets", sprite->sheets->pdata, sprite->sheets->len);
      add_shown (entry, sprite, map->variants);
      describe_sprite (item, sprite, sheets);
      json_object_set_string_member (item, "sprite_id", take_identifier (taken, sprite->name));
    }
}

static void
describe_uniform (JsonObject *object, JsonObject *defaults, const DyeUniform *uniform)
{
  static const char *const axes[] = { "x", "y", "z", "w" };
  g_autoptr (GString) numbers = g_string_new (NULL);
  JsonArray *values = dye_json_add_list (defaults, uniform->name);

  for (guint i = 0; i < G_N_ELEMENTS (axes); i++)
    json_object_set_double_member (object, axes[i], i < uniform->size ? uniform->values[i] : 0);
  for (guint i = 0; i < uniform->size; i++)
    {
      g_autofree char *number = dye_literal_print_float (uniform->values[i]);

      g_string_append_printf (numbers, "%s%s", i > 0 ? ", " : "", number);
      json_array_add_double_element (values, uniform->values[i]);
    }

  json_object_set_string_member (object, "name", uniform->name);
  json_object_set_string_member (object, "member", uniform->member);
  json_object_set_string_member (object, "type", uniform->type);
  json_object_set_string_member (object, "numbers", numbers->str);
  json_object_set_int_member (object, "step", uniform->step);
  json_object_set_int_member (object, "size", uniform->size);
  json_object_set_boolean_member (object, "is_vector", uniform->size > 1);
}

static void
add_effects (JsonObject *context, JsonObject *data, const GPtrArray *steps)
{
  g_autoptr (GArray) uniforms = dye_glsl_list_uniforms (steps, "");
  JsonArray *list = dye_json_add_list (context, "uniforms");
  JsonObject *defaults = dye_json_add_object (data, "effects");

  for (guint i = 0; i < uniforms->len; i++)
    describe_uniform (dye_json_append_object (list), defaults,
                      &g_array_index (uniforms, DyeUniform, i));

  json_object_set_boolean_member (context, "has_effects", steps->len > 0);
  dye_json_take_text (context, "effect_functions", g_strchomp (dye_glsl_write_functions (steps)));
  dye_json_take_text (context, "effect_calls", dye_glsl_write_calls (steps, "", "pixel", ""));
}

JsonObject *
dye_context_new (const DyeExport *export)
{
  g_autofree char *identifier = dye_literal_identifier (export->name);
  JsonObject *context = json_object_new ();
  JsonObject *data = dye_json_add_object (context, "data");

  dye_json_take_text (context, "id", g_strconcat (identifier, "_dye", NULL));
  dye_json_take_text (context, "signature",
                      g_strdup_printf ("Written by Spritedye for %s_dye.", identifier));
  json_object_set_boolean_member (context, "indexed", export->map->palette_file != NULL);
  json_object_set_boolean_member (context, "example", export->example);
  dye_json_add_list (context, "images");

  if (export->map->palette_file != NULL)
    add_palette (context, data, export->map);
  add_parts (data, export->map);
  add_variants (context, data, export->map);
  add_sprites (context, data, export->map);
  add_planes (context, data, export->map);
  add_effects (context, data, export->steps);
  dye_context_add_examples (context, export->map);
  return context;
}

void
dye_context_add_nodes (JsonObject *context)
{
  JsonObject *data = json_object_get_object_member (context, "data");
  JsonObject *nodes = dye_json_add_object (data, "nodes");
  JsonObject *sheet;

  /* The engine's own files name the images. */
  json_object_remove_member (data, "sheets");
  for (guint i = 0; (sheet = dye_json_item (context, "sheets", i)) != NULL; i++)
    json_object_set_member (nodes, json_object_get_string_member (sheet, "sheet"),
                            json_object_dup_member (sheet, "sheet_id"));
}

void
dye_context_add_line (JsonObject *context, guint number, const char *name)
{
  JsonObject *line = dye_json_append_object (json_object_has_member (context, "lines")
                                                 ? json_object_get_array_member (context, "lines")
                                                 : dye_json_add_list (context, "lines"));

  json_object_set_int_member (line, "number", number);
  json_object_set_string_member (line, "name", name);
}

#include "export/context-private.h"

#include "effects/glsl.h"

JsonObject *
dye_context_item (JsonObject *parent, const char *name, guint index)
{
  JsonArray *list = json_object_get_array_member (parent, name);

  return index < json_array_get_length (list) ? json_array_get_object_element (list, index) : NULL;
}

JsonObject *
dye_context_find_sprite (JsonObject *context, const DyeMapSprite *sprite)
{
  JsonObject *data = json_object_get_object_member (context, "data");

  return json_object_get_object_member (json_object_get_object_member (data, "sprites"),
                                        sprite->name);
}

/* Not every language keeps the order of a table's members. */
static void
list_names (JsonObject *data, const DyeIndexMap *map)
{
  JsonArray *variants = dye_json_add_list (data, "variant_names");
  JsonArray *parts = dye_json_add_list (data, "part_names");

  for (guint i = 0; i < map->variants->len; i++)
    json_array_add_string_element (variants, ((const DyeRowSet *) map->variants->pdata[i])->name);
  for (guint i = 0; i < map->parts->len; i++)
    json_array_add_string_element (parts, ((const DyeMapPart *) map->parts->pdata[i])->name);
}

static JsonObject *
add_image (JsonObject *context, const char *file)
{
  JsonObject *image = dye_json_append_object (json_object_get_array_member (context, "images"));

  json_object_set_string_member (image, "file", file);
  return image;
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
describe_sheet (JsonObject *object, const DyeMapSheet *sheet, const char *identifier)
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
      const DyeMapSheet *sheet = map->sheets->pdata[i];
      JsonObject *object = dye_json_append_object (sheets);

      dye_json_add_strings (files, sheet->name, sheet->files->pdata, sheet->files->len);
      describe_sheet (object, sheet, take_identifier (taken, sheet->name));
      g_hash_table_insert (by_name, sheet->name, object);
      for (guint j = 0; j < sheet->files->len; j++)
        {
          JsonObject *image = add_image (context, sheet->files->pdata[j]);

          json_object_set_string_member (image, "sheet", sheet->name);
          json_object_set_int_member (image, "index", j);
        }
    }
  return by_name;
}

static void
add_planes (JsonObject *context, JsonObject *data, const DyeIndexMap *map)
{
  JsonArray *planes = dye_json_add_list (context, "planes");
  guint most = 1;

  for (guint i = 0; i < map->sheets->len; i++)
    most = MAX (most, ((const DyeMapSheet *) map->sheets->pdata[i])->files->len);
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
        dye_json_add_strings (shown, variant->name, sheets, g_strv_length (sheets));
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
      const DyeMapSheet *first = dye_index_map_find_sheet (map, sprite->sheets->pdata[0]);
      JsonArray *size = dye_json_add_list (entry, "size");

      json_array_add_int_element (size, first->width);
      json_array_add_int_element (size, first->height);
      dye_json_add_strings (entry, "sheets", sprite->sheets->pdata, sprite->sheets->len);
      add_shown (entry, sprite, map->variants);
      describe_sprite (item, sprite, sheets);
      json_object_set_string_member (item, "sprite_id", take_identifier (taken, sprite->name));
    }
}

static void
describe_uniform (JsonObject *object, JsonObject *defaults, const DyeUniform *uniform)
{
  static const char *const axes[] = { "x", "y", "z", "w" };
  JsonArray *values = dye_json_add_list (defaults, uniform->name);

  for (guint i = 0; i < G_N_ELEMENTS (axes); i++)
    json_object_set_double_member (object, axes[i], i < uniform->size ? uniform->values[i] : 0);
  for (guint i = 0; i < uniform->size; i++)
    json_array_add_double_element (values, uniform->values[i]);

  json_object_set_string_member (object, "name", uniform->name);
  json_object_set_string_member (object, "member", uniform->member);
  json_object_set_string_member (object, "type", uniform->type);
  dye_json_take_text (object, "numbers", dye_literal_print_floats (uniform->values, uniform->size));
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
  dye_json_take_text (context, "effect_calls", dye_glsl_write_calls (steps, "", "pixel", ""));
}

/* Live effects and paints may call the same function, which a shader must define only once. */
static gboolean
add_functions (JsonObject *context, const DyeExport *export, GError **error)
{
  g_autoptr (GPtrArray) steps = dye_steps_new ();

  for (guint i = 0; i < export->steps->len; i++)
    g_ptr_array_add (steps, dye_step_copy (export->steps->pdata[i]));
  if (export->map->encoding == DYE_ENCODING_SOFT
      && !dye_context_add_paints (context, export->map, steps, error))
    return FALSE;
  if (steps->len > 0)
    dye_json_take_text (context, "effect_functions", g_strchomp (dye_glsl_write_functions (steps)));
  return TRUE;
}

static void
describe_encoding (JsonObject *context, const DyeIndexMap *map)
{
  const gboolean is_soft = map->encoding == DYE_ENCODING_SOFT;

  json_object_set_boolean_member (context, "indexed", map->palette_file != NULL);
  json_object_set_boolean_member (context, "soft", is_soft);
  json_object_set_boolean_member (context, "has_parts", is_soft || map->palette_file != NULL);
  json_object_set_int_member (context, "page_count", is_soft ? map->parts->len : map->pages->len);
  json_object_set_int_member (context, "page_size", is_soft ? 4 : 3);
  json_object_set_string_member (context, "page_type", is_soft ? "vec4" : "vec3");
  json_object_set_string_member (context, "rows_type", is_soft ? "vec4" : "vec3");
  json_object_set_boolean_member (dye_json_add_object (context, "as_batch"), "batch", TRUE);
  dye_json_add_list (context, "pages");
  dye_json_add_list (context, "images");
  if (map->palette_file != NULL)
    add_image (context, map->palette_file);
}

JsonObject *
dye_context_new (const DyeExport *export, GError **error)
{
  g_autofree char *stem = dye_literal_identifier (export->name);
  g_autoptr (JsonObject) context = json_object_new ();
  JsonObject *data = dye_json_add_object (context, "data");

  dye_json_take_text (context, "id", g_strconcat (stem, "_dye", NULL));
  dye_json_take_text (context, "signature",
                      g_strdup_printf ("Written by Spritedye for %s_dye.", stem));
  json_object_set_boolean_member (context, "example", export->example);
  describe_encoding (context, export->map);
  list_names (data, export->map);
  add_sprites (context, data, export->map);
  add_planes (context, data, export->map);
  add_effects (context, data, export->steps);
  dye_context_add_frames (context, export->map);
  dye_context_add_atlas (context, export->map);
  dye_context_add_colors (context, export->map);
  if (!add_functions (context, export, error))
    return NULL;
  dye_context_add_example (context, export->map);
  return g_steal_pointer (&context);
}

void
dye_context_add_nodes (JsonObject *context)
{
  JsonObject *data = json_object_get_object_member (context, "data");
  JsonObject *nodes = dye_json_add_object (data, "nodes");
  JsonObject *sheet;

  for (guint i = 0; (sheet = dye_context_item (context, "sheets", i)) != NULL; i++)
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

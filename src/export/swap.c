/* Sheets and palettes for shaders that look a pixel up by its colour. The palette's first line
 * holds the colours to find, and each further line a variant. */
#include "base/names.h"
#include "export/context.h"
#include "export/swap-table.h"

typedef struct
{
  const DyeExport *export;
  const DyeSwapTable *table;
  gboolean by_rows;
  JsonArray *names; /* of the variants, in the order of their lines */
  JsonObject *manifest;
} Swap;

static char *
manifest_path (const DyeExport *export)
{
  g_autofree char *file = dye_export_name_file (export, ".swap.json");

  return g_build_filename (export->folder, file, NULL);
}

/* Games pick a variant by its line, so those of an earlier export keep theirs. */
static gboolean
read_names (const DyeExport *export, JsonArray *names, GError **error)
{
  g_autofree char *path = manifest_path (export);
  g_autoptr (JsonParser) parser = json_parser_new ();

  if (export->renumber || !g_file_test (path, G_FILE_TEST_EXISTS))
    return TRUE;

  JsonNode *root =
      json_parser_load_from_file (parser, path, NULL) ? json_parser_get_root (parser) : NULL;
  JsonNode *lines = root != NULL && JSON_NODE_HOLDS_OBJECT (root)
                        ? json_object_get_member (json_node_get_object (root), "variants")
                        : NULL;
  if (lines == NULL || !JSON_NODE_HOLDS_OBJECT (lines))
    return dye_fail (error, _ ("%s does not list variants. Use --renumber to replace it."), path);

  g_autoptr (GList) members = json_object_get_members (json_node_get_object (lines));
  for (const GList *member = members; member != NULL; member = member->next)
    json_array_add_string_element (names, member->data);
  return TRUE;
}

/* For each line after the first, its variant's position in the map; the base's if it is gone. */
static GArray *
place_variants (const DyeIndexMap *map, JsonArray *names)
{
  g_autoptr (GHashTable) lines = g_hash_table_new (g_str_hash, g_str_equal);
  GArray *variants = g_array_new (FALSE, TRUE, sizeof (guint));

  g_array_set_size (variants, json_array_get_length (names));
  for (guint i = 0; i < variants->len; i++)
    g_hash_table_insert (lines, (char *) json_array_get_string_element (names, i),
                         GUINT_TO_POINTER (i));
  for (guint i = 0; i < map->variants->len; i++)
    {
      const char *name = ((const DyeRowSet *) map->variants->pdata[i])->name;
      void *line;

      if (g_hash_table_lookup_extended (lines, name, NULL, &line))
        g_array_index (variants, guint, GPOINTER_TO_UINT (line)) = i;
      else
        {
          g_array_append_val (variants, i);
          json_array_add_string_element (names, name);
        }
    }
  return variants;
}

static gboolean
write_palette (const Swap *swap, GError **error)
{
  const GPtrArray *entries = dye_swap_table_entries (swap->table);
  g_autoptr (GArray) variants = place_variants (swap->export->map, swap->names);
  g_autofree char *file = dye_export_name_file (swap->export, ".swap-palette.png");

  /* KoBeWi's shader divides by one less than the width, so a lone entry stands twice. */
  const guint length = MAX (entries->len, 2), lines = variants->len + 1;
  g_autoptr (DyeImage) image =
      swap->by_rows ? dye_image_new (length, lines, error) : dye_image_new (lines, length, error);

  for (gsize i = 0; image != NULL && i < length; i++)
    for (gsize line = 0; line < lines; line++)
      {
        const DyeSwapEntry *entry = entries->pdata[MIN (i, entries->len - 1)];

        image->pixels[swap->by_rows ? line * length + i : i * lines + line] =
            line > 0 ? entry->colors[g_array_index (variants, guint, line - 1)] : entry->reference;
      }
  json_object_set_string_member (swap->manifest, "palette", file);
  return image != NULL && dye_export_write_image (swap->export, file, image, error);
}

static gboolean
write_sheets (const Swap *swap, GError **error)
{
  const GPtrArray *sheets = swap->export->map->sheets;
  JsonObject *files = dye_json_add_object (swap->manifest, "sheets");

  for (guint i = 0; i < sheets->len; i++)
    {
      const DyeMapSheet *sheet = sheets->pdata[i];
      g_autofree char *name = g_strconcat (sheet->name, ".swap.png", NULL);
      g_autofree char *file = dye_name_for_file (name);
      g_autoptr (DyeImage) image = dye_swap_table_draw_sheet (swap->table, sheet, error);

      if (image == NULL || !dye_export_write_image (swap->export, file, image, error))
        return FALSE;
      json_array_add_string_element (dye_json_add_list (files, sheet->name), file);
    }
  return TRUE;
}

static gboolean
write_manifest (const Swap *swap, JsonObject *context, GError **error)
{
  JsonObject *data = json_object_get_object_member (context, "data");
  JsonObject *lines = dye_json_add_object (swap->manifest, "variants");

  for (guint i = 0; i < json_array_get_length (swap->names); i++)
    {
      json_object_set_int_member (lines, json_array_get_string_element (swap->names, i), i + 1);
      dye_context_add_line (context, i + 1, json_array_get_string_element (swap->names, i));
    }
  json_object_set_member (swap->manifest, "sprites", json_object_dup_member (data, "sprites"));

  g_autofree char *text = dye_json_print (swap->manifest);
  g_autofree char *path = manifest_path (swap->export);

  return dye_outputs_write (swap->export->outputs, path, text, strlen (text), error);
}

static gboolean
prepare (const DyeExport *export, JsonObject *context, gboolean by_rows, GError **error)
{
  g_autoptr (DyeSwapTable) table = dye_swap_table_new (export->map, by_rows, error);
  g_autoptr (JsonArray) names = json_array_new ();
  g_autoptr (JsonObject) manifest = json_object_new ();
  const Swap swap = { export, table, by_rows, names, manifest };

  json_object_set_int_member (manifest, "version", 1);
  if (table == NULL || !read_names (export, names, error) || !write_palette (&swap, error)
      || !write_sheets (&swap, error))
    return FALSE;

  json_object_set_boolean_member (context, "changes_alpha", dye_swap_table_changes_alpha (table));
  json_object_set_int_member (context, "entry_count", MAX (dye_swap_table_entries (table)->len, 2));
  return write_manifest (&swap, context, error);
}

static gboolean
prepare_rows (const DyeExport *export, JsonObject *context, GError **error)
{
  return prepare (export, context, TRUE, error);
}

static gboolean
prepare_columns (const DyeExport *export, JsonObject *context, GError **error)
{
  return prepare (export, context, FALSE, error);
}

const DyeTarget dye_target_swap_rows = {
  .name = "swap-rows",
  .label = N_ ("Swap shader, palettes in rows"),
  .kind = DYE_TARGET_SWAP,
  .syntax = &dye_syntax_json,
  .prepare = prepare_rows,
};

const DyeTarget dye_target_swap_columns = {
  .name = "swap-columns",
  .label = N_ ("Swap shader, palettes in columns"),
  .kind = DYE_TARGET_SWAP,
  .syntax = &dye_syntax_json,
  .prepare = prepare_columns,
};

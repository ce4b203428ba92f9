/* Writing a manifest. A member that would only say what is usual is left out. */
#include "formats/json-write.h"
#include "indexmap/manifest.h"

const char *
dye_encoding_name (DyeEncoding encoding)
{
  static const char *const names[] = {
    [DYE_ENCODING_PACKED] = "packed",
    [DYE_ENCODING_GREY] = "grey",
    [DYE_ENCODING_PLAIN] = "plain",
    [DYE_ENCODING_SOFT] = "soft",
  };

  return names[encoding];
}

static void
add_numbers (JsonObject *parent, const char *name, const GArray *numbers)
{
  dye_json_add_numbers (parent, name, numbers->data, numbers->len);
}

static void
fill_colors (JsonArray *list, const DyeRamp *ramp)
{
  for (guint i = 0; i < ramp->length; i++)
    {
      const DyeColor color = ramp->entries[i].color;
      char text[sizeof "rrggbbaa"];

      g_snprintf (text, sizeof text, "%02x%02x%02x%02x", color.r, color.g, color.b, color.a);
      json_array_add_string_element (list, text);
    }
}

static void
add_anchor (JsonObject *parent, const char *name, DyeColor anchor)
{
  json_object_set_string_member (parent, name, dye_color_name (anchor).text + 1);
}

static JsonObject *
ensure_object (JsonObject *parent, const char *name)
{
  return json_object_has_member (parent, name) ? json_object_get_object_member (parent, name)
                                               : dye_json_add_object (parent, name);
}

void
dye_json_add_row_sets (JsonObject *parent, const char *name, const GPtrArray *sets)
{
  JsonObject *object = dye_json_add_object (parent, name);

  for (guint i = 0; i < sets->len; i++)
    {
      const DyeRowSet *set = sets->pdata[i];

      add_numbers (object, set->name, set->rows);
    }
}

static void
add_animation (JsonObject *object, const DyeMapSprite *sprite)
{
  JsonArray *timeline = dye_json_add_list (object, "timeline");

  for (guint i = 0; i < sprite->timeline->len; i++)
    {
      const DyeMapFrame *frame = &g_array_index (sprite->timeline, DyeMapFrame, i);
      const DyeRect *rect = &frame->rect;
      JsonObject *item = dye_json_append_object (timeline);

      dye_json_add_numbers (item, "rect", (int[]){ rect->x, rect->y, rect->width, rect->height },
                            4);
      if (frame->left > 0 || frame->top > 0)
        dye_json_add_numbers (item, "offset", (int[]){ frame->left, frame->top }, 2);
      if (frame->width > rect->width || frame->height > rect->height)
        dye_json_add_numbers (item, "size", (int[]){ frame->width, frame->height }, 2);
      json_object_set_int_member (item, "duration", frame->duration);
    }
  if (sprite->repeats > 0)
    json_object_set_int_member (object, "repeats", sprite->repeats);
  for (guint i = 0; i < sprite->tags->len; i++)
    {
      const DyeMapTag *tag = sprite->tags->pdata[i];
      JsonObject *item = dye_json_add_object (ensure_object (object, "tags"), tag->name);

      add_numbers (item, "frames", tag->frames);
      if (tag->repeats > 0)
        json_object_set_int_member (item, "repeats", tag->repeats);
    }
}

static void
fill_sprite (JsonObject *object, const DyeIndexMap *map, const DyeMapSprite *sprite)
{
  const DyeMapSheet *sheet = dye_index_map_find_sheet (map, sprite->sheets->pdata[0]);
  const gboolean varies = sprite->sheets->len > 1 || g_hash_table_size (sprite->shown) > 1;

  if (!g_str_equal (sprite->source, sprite->name))
    json_object_set_string_member (object, "source", sprite->source);
  dye_json_add_numbers (object, "size", (int[]){ sheet->width, sheet->height }, 2);
  if (sprite->frames->len > 0)
    dye_json_add_strings (object, "frames", sprite->frames->pdata, sprite->frames->len);
  dye_json_add_strings (object, "sheets", sprite->sheets->pdata, sprite->sheets->len);

  JsonObject *shown = dye_json_add_object (object, "shown");
  for (guint i = 0; i < (varies ? map->variants->len : 1); i++)
    {
      const char *variant = ((const DyeRowSet *) map->variants->pdata[i])->name;
      const char *const *sheets = dye_map_sprite_shown (sprite, variant);

      dye_json_add_strings (shown, variant, sheets, g_strv_length ((GStrv) sheets));
    }
  for (guint i = 0; i < map->parts->len && g_hash_table_size (sprite->anchors) > 0; i++)
    {
      const DyeMapPart *part = map->parts->pdata[i];

      if (g_hash_table_contains (sprite->anchors, part->name))
        add_anchor (ensure_object (object, "anchors"), part->name,
                    dye_map_sprite_anchor (sprite, part));
    }
  if (sprite->timeline->len > 0)
    add_animation (object, sprite);
}

static gboolean
entries_are_all_columns (const DyeIndexMap *map, const DyeMapPart *part)
{
  for (guint i = 0; i < part->entries->len; i++)
    if (g_array_index (part->entries, guint, i) != i)
      return FALSE;
  return part->entries->len == dye_map_part_columns (map, part);
}

static void
fill_part (JsonObject *object, const DyeIndexMap *map, const DyeMapPart *part, int version)
{
  add_numbers (object, "pages", part->pages);
  dye_json_add_row_sets (object, "ramps", part->ramps);
  if (!entries_are_all_columns (map, part))
    add_numbers (object, "entries", part->entries);
  if (version > 1 || !dye_color_equal (part->anchor, dye_map_part_main_tone (map, part)))
    add_anchor (object, "anchor", part->anchor);
  if (part->is_painted)
    json_object_set_boolean_member (object, "folds", TRUE);
  if (part->cycle->len > 0)
    {
      JsonObject *cycle = dye_json_add_object (object, "cycle");

      add_numbers (cycle, "columns", part->cycle);
      json_object_set_int_member (cycle, "duration", part->cycle_duration);
    }
  for (guint i = 0; i < map->variants->len && g_hash_table_size (part->effects) > 0; i++)
    {
      const char *variant = ((const DyeRowSet *) map->variants->pdata[i])->name;
      const char *effects = g_hash_table_lookup (part->effects, variant);

      if (effects != NULL)
        json_object_set_string_member (ensure_object (object, "effects"), variant, effects);
    }
}

static void
add_pictures (JsonObject *root, const DyeIndexMap *map)
{
  JsonObject *sheets = dye_json_add_object (root, "sheets");
  JsonObject *sprites = dye_json_add_object (root, "sprites");

  for (guint i = 0; i < map->sheets->len; i++)
    {
      const DyeMapSheet *sheet = map->sheets->pdata[i];

      dye_json_add_strings (sheets, sheet->name, sheet->files->pdata, sheet->files->len);
    }
  for (guint i = 0; i < map->sprites->len; i++)
    {
      const DyeMapSprite *sprite = map->sprites->pdata[i];

      fill_sprite (dye_json_add_object (sprites, sprite->name), map, sprite);
    }
}

static void
add_colors (JsonObject *root, const DyeIndexMap *map)
{
  JsonArray *pages = dye_json_add_list (root, "pages");
  JsonArray *rows = dye_json_add_list (root, "rows");
  JsonObject *parts = dye_json_add_object (root, "parts");

  for (guint i = 0; i < map->pages->len; i++)
    fill_colors (dye_json_append_list (pages), map->pages->pdata[i]);
  for (guint i = 0; i < map->rows->len; i++)
    json_array_add_int_element (rows, ((const DyeMapRow *) map->rows->pdata[i])->page);
  for (guint i = 0; i < map->parts->len; i++)
    {
      const DyeMapPart *part = map->parts->pdata[i];

      fill_part (dye_json_add_object (parts, part->name), map, part,
                 (int) json_object_get_int_member (root, "version"));
    }
  dye_json_add_row_sets (root, "variants", map->variants);
  if (map->project_colors->length > 0)
    fill_colors (dye_json_add_list (root, "colors"), map->project_colors);
}

static void
fill_strip (JsonObject *strip, const DyeIndexMap *map)
{
  if (map->strip_file != NULL)
    json_object_set_string_member (strip, "image", map->strip_file);
  json_object_set_int_member (strip, "width", map->strip_width);

  JsonArray *pages = dye_json_add_list (strip, "places");
  for (guint i = 0; i < map->places->len; i++)
    {
      const GArray *places = map->places->pdata[i];

      dye_json_append_numbers (pages, places->data, places->len);
    }
}

/* Whether a reader of version 1, which passes over new members, would show something else. A strip
 * with named frames has always been one picture to it. */
static gboolean
needs_version_2 (const DyeIndexMap *map)
{
  gboolean needs = map->encoding == DYE_ENCODING_SOFT || map->project_colors->length > 0;

  for (guint i = 0; i < map->parts->len; i++)
    needs |= ((const DyeMapPart *) map->parts->pdata[i])->cycle->len > 0;
  for (guint i = 0; i < map->sprites->len; i++)
    {
      const DyeMapSprite *sprite = map->sprites->pdata[i];

      needs |= sprite->timeline->len > 0 && sprite->frames->len == 0;
    }
  return needs;
}

char *
dye_manifest_print (const DyeIndexMap *map)
{
  g_autoptr (JsonObject) root = json_object_new ();

  json_object_set_int_member (root, "version", needs_version_2 (map) ? 2 : 1);
  json_object_set_string_member (root, "encoding", dye_encoding_name (map->encoding));
  if (map->palette_file != NULL)
    {
      json_object_set_string_member (root, "palette", map->palette_file);
      json_object_set_int_member (root, "columns", dye_index_map_columns (map));
    }
  add_pictures (root, map);
  add_colors (root, map);
  if (map->strip_width > 0)
    fill_strip (dye_json_add_object (root, "strip"), map);
  if (map->other_files->len > 0)
    dye_json_add_strings (root, "files", map->other_files->pdata, map->other_files->len);
  return dye_json_print (root);
}

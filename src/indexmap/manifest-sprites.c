/* Reading the sheets and sprites of a manifest. */
#include "indexmap/index-map-private.h"
#include "indexmap/json-values.h"
#include "indexmap/manifest-private.h"
#include "indexmap/timeline.h"

gboolean
dye_manifest_read_anchor (JsonNode *node, DyeColor *anchor)
{
  return dye_json_as_string (node) != NULL && dye_color_parse (dye_json_as_string (node), anchor)
         && anchor->a > 0;
}

gboolean
dye_manifest_read_sheets (DyeIndexMap *map, JsonNode *node)
{
  g_autoptr (GPtrArray) names = dye_json_list_names (node);

  for (guint i = 0; names != NULL && i < names->len; i++)
    {
      if (dye_index_map_find_like_sheet (map, names->pdata[i]) != NULL)
        return FALSE;

      const DyeMapSheet *sheet = dye_index_map_add_sheet (map, names->pdata[i], 0, 0);
      if (!dye_json_read_strings (dye_json_member (node, sheet->name), dye_json_as_file_name,
                                  sheet->files)
          || sheet->files->len == 0)
        return FALSE;
    }
  return names != NULL;
}

static gboolean
read_shown (JsonNode *node, DyeMapSprite *sprite)
{
  g_autoptr (GPtrArray) names = dye_json_list_names (node);

  for (guint i = 0; names != NULL && i < names->len; i++)
    {
      g_autoptr (GPtrArray) sheets = g_ptr_array_new_with_free_func (g_free);

      if (!dye_json_read_strings (dye_json_member (node, names->pdata[i]), dye_json_as_string,
                                  sheets))
        return FALSE;
      for (guint j = 0; j < sheets->len; j++)
        if (!g_ptr_array_find_with_equal_func (sprite->sheets, sheets->pdata[j], g_str_equal, NULL))
          return FALSE;
      g_ptr_array_add (sheets, NULL);
      g_hash_table_insert (sprite->shown, g_strdup (names->pdata[i]),
                           g_ptr_array_steal (sheets, NULL));
    }
  return g_hash_table_contains (sprite->shown, DYE_BASE);
}

/* Gives each of the sprite's sheets its size, which also marks it as taken. */
static gboolean
read_size (const DyeIndexMap *map, JsonNode *node, const DyeMapSprite *sprite)
{
  g_autoptr (GArray) size = g_array_new (FALSE, FALSE, sizeof (guint));

  if (!dye_json_read_numbers (node, DYE_MAX_SIDE + 1, size) || size->len != 2
      || !dye_check_size (g_array_index (size, guint, 0), g_array_index (size, guint, 1), NULL))
    return FALSE;
  for (guint i = 0; i < sprite->sheets->len; i++)
    {
      DyeMapSheet *sheet = dye_index_map_find_sheet (map, sprite->sheets->pdata[i]);

      if (sheet == NULL || sheet->width > 0)
        return FALSE;
      sheet->width = (int) g_array_index (size, guint, 0);
      sheet->height = (int) g_array_index (size, guint, 1);
    }
  return sprite->sheets->len > 0;
}

static gboolean
read_anchors (JsonNode *node, DyeMapSprite *sprite)
{
  g_autoptr (GPtrArray) names = dye_json_list_names (node);

  for (guint i = 0; names != NULL && i < names->len; i++)
    {
      DyeColor anchor;

      if (!dye_manifest_read_anchor (dye_json_member (node, names->pdata[i]), &anchor))
        return FALSE;
      g_hash_table_insert (sprite->anchors, g_strdup (names->pdata[i]),
                           dye_color_to_pointer (anchor));
    }
  return node == NULL || names != NULL;
}

/* Reads a list of exactly @count lengths in pixels. A missing list leaves @sides as they are. */
static gboolean
read_sides (JsonNode *node, const char *name, int *const *sides, guint count)
{
  JsonNode *list = dye_json_member (node, name);
  g_autoptr (GArray) numbers = g_array_new (FALSE, FALSE, sizeof (guint));

  if (list != NULL
      && !(dye_json_read_numbers (list, DYE_MAX_SIDE + 1, numbers) && numbers->len == count))
    return FALSE;
  for (guint i = 0; i < numbers->len; i++)
    *sides[i] = g_array_index (numbers, int, i);
  return TRUE;
}

static gboolean
read_frame (JsonNode *node, const DyeMapSheet *sheet, DyeMapFrame *frame)
{
  DyeRect *rect = &frame->rect;

  *frame = (DyeMapFrame){ 0 };
  return read_sides (node, "rect", (int *[]){ &rect->x, &rect->y, &rect->width, &rect->height }, 4)
         && read_sides (node, "offset", (int *[]){ &frame->left, &frame->top }, 2)
         && read_sides (node, "size", (int *[]){ &frame->width, &frame->height }, 2)
         && dye_map_frame_fits (frame, sheet)
         && dye_json_read_number (dye_json_member (node, "duration"), G_MAXINT, &frame->duration)
         && frame->duration > 0;
}

static gboolean
read_repeats (JsonNode *node, guint *repeats)
{
  return dye_json_member (node, "repeats") == NULL
         || dye_json_read_number (dye_json_member (node, "repeats"), G_MAXINT, repeats);
}

static gboolean
read_timeline (JsonNode *node, const DyeMapSheet *sheet, DyeMapSprite *sprite)
{
  JsonArray *list = dye_json_as_list (node);

  g_array_set_size (sprite->timeline, list != NULL ? json_array_get_length (list) : 0);
  for (guint i = 0; i < sprite->timeline->len; i++)
    if (!read_frame (json_array_get_element (list, i), sheet,
                     &g_array_index (sprite->timeline, DyeMapFrame, i)))
      return FALSE;
  return node == NULL || list != NULL;
}

static gboolean
read_tags (JsonNode *node, DyeMapSprite *sprite)
{
  g_autoptr (GPtrArray) names = dye_json_list_names (node);

  for (guint i = 0; names != NULL && i < names->len; i++)
    {
      DyeMapTag *tag = dye_map_sprite_add_tag (sprite, names->pdata[i]);
      JsonNode *item = dye_json_member (node, tag->name);

      if (!dye_json_read_numbers (dye_json_member (item, "frames"), sprite->timeline->len,
                                  tag->frames)
          || tag->frames->len == 0 || !read_repeats (item, &tag->repeats))
        return FALSE;
    }
  return node == NULL || names != NULL;
}

static gboolean
read_sprite (DyeIndexMap *map, JsonNode *node, const char *name)
{
  const char *source = dye_json_as_string (dye_json_member (node, "source"));
  JsonNode *frames = dye_json_member (node, "frames");
  DyeMapSprite *sprite = dye_index_map_add_sprite (map, name, source ? source : name);

  return dye_json_read_strings (dye_json_member (node, "sheets"), dye_json_as_string,
                                sprite->sheets)
         && read_size (map, dye_json_member (node, "size"), sprite)
         && (frames == NULL || dye_json_read_strings (frames, dye_json_as_string, sprite->frames))
         && read_shown (dye_json_member (node, "shown"), sprite)
         && read_anchors (dye_json_member (node, "anchors"), sprite)
         && read_timeline (dye_json_member (node, "timeline"),
                           dye_index_map_find_sheet (map, sprite->sheets->pdata[0]), sprite)
         && read_tags (dye_json_member (node, "tags"), sprite)
         && read_repeats (node, &sprite->repeats);
}

gboolean
dye_manifest_read_sprites (DyeIndexMap *map, JsonNode *node)
{
  g_autoptr (GPtrArray) names = dye_json_list_names (node);

  for (guint i = 0; names != NULL && i < names->len; i++)
    if (!read_sprite (map, dye_json_member (node, names->pdata[i]), names->pdata[i]))
      return FALSE;

  /* This drops any sheet that no sprite lists, which has no size and cannot be carried over. */
  dye_index_map_sort (map);
  return node == NULL || names != NULL;
}

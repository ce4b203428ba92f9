/* Reading the frames and tags of a game's own atlas. */
#include "base/input.h"
#include "formats/json-text.h"
#include "indexmap/json-values.h"
#include "indexmap/timeline.h"

typedef struct
{
  DyeMapSprite *sprite;
  const DyeMapSheet *sheet;
  GHashTable *numbers; /* from a frame's name to its number */
} Atlas;

static gboolean
read_side (JsonNode *node, const char *name, int *side)
{
  return dye_json_read_number (dye_json_member (node, name), DYE_MAX_SIDE + 1, (guint *) side);
}

static gboolean
read_frame (Atlas *atlas, JsonNode *node, const char *name, GError **error)
{
  JsonNode *rect = dye_json_member (node, "frame");
  DyeMapFrame frame = { .duration = DYE_FRAME_MILLISECONDS };

  if (dye_json_as_flag (dye_json_member (node, "rotated"), FALSE))
    return dye_fail (error, _ ("Frame \"%s\" is rotated. Pack the atlas without rotation."), name);
  if (!read_side (rect, "x", &frame.rect.x) || !read_side (rect, "y", &frame.rect.y)
      || !read_side (rect, "w", &frame.rect.width) || !read_side (rect, "h", &frame.rect.height)
      || !dye_map_frame_fits (&frame, atlas->sheet))
    return dye_fail (error, _ ("Frame \"%s\" does not lie within the %d x %d pixels of \"%s\"."),
                     name, atlas->sheet->width, atlas->sheet->height, atlas->sprite->name);

  read_side (dye_json_member (node, "spriteSourceSize"), "x", &frame.left);
  read_side (dye_json_member (node, "spriteSourceSize"), "y", &frame.top);
  read_side (dye_json_member (node, "sourceSize"), "w", &frame.width);
  read_side (dye_json_member (node, "sourceSize"), "h", &frame.height);
  dye_json_read_number (dye_json_member (node, "duration"), G_MAXINT, &frame.duration);
  frame.duration = MAX (frame.duration, 1);
  g_hash_table_insert (atlas->numbers, (char *) name,
                       GUINT_TO_POINTER (atlas->sprite->timeline->len));
  g_array_append_val (atlas->sprite->timeline, frame);
  return TRUE;
}

static gboolean
read_frames (Atlas *atlas, JsonNode *node, GError **error)
{
  JsonArray *list = dye_json_as_list (node);
  JsonObject *table = dye_json_as_object (node);
  g_autoptr (GList) names = table != NULL ? json_object_get_members (table) : NULL;

  for (const GList *name = names; name != NULL; name = name->next)
    if (!read_frame (atlas, dye_json_member (node, name->data), name->data, error))
      return FALSE;
  for (guint i = 0; list != NULL && i < json_array_get_length (list); i++)
    {
      JsonNode *item = json_array_get_element (list, i);
      const char *name = dye_json_as_string (dye_json_member (item, "filename"));

      if (!read_frame (atlas, item, name != NULL ? name : "", error))
        return FALSE;
    }
  return atlas->sprite->timeline->len > 0
         || dye_fail (error, _ ("This is not an atlas with a list of frames. Save it from the "
                                "packer as \"JSON (Hash)\" or \"JSON (Array)\"."));
}

/* One of Aseprite's "frameTags", which writes the number of repeats as text. */
static gboolean
read_tag (const Atlas *atlas, JsonNode *node, GError **error)
{
  static const char *const directions[] = { "forward", "reverse", "pingpong", "pingpong_reverse" };
  const char *name = dye_json_as_string (dye_json_member (node, "name"));
  const char *repeats = dye_json_as_string (dye_json_member (node, "repeat"));
  const guint count = atlas->sprite->timeline->len;
  DyeTag tag = { (char *) (name != NULL ? name : "") };

  if (!dye_json_read_number (dye_json_member (node, "to"), count, &tag.last)
      || !dye_json_read_number (dye_json_member (node, "from"), tag.last + 1, &tag.first))
    return dye_fail (error, _ ("Tag \"%s\" names a frame that the atlas does not have."), tag.name);
  for (guint i = 0; i < G_N_ELEMENTS (directions); i++)
    if (g_strcmp0 (dye_json_as_string (dye_json_member (node, "direction")), directions[i]) == 0)
      tag.direction = i;
  tag.plays = repeats != NULL ? (guint16) g_ascii_strtoull (repeats, NULL, 10) : 0;
  dye_map_sprite_copy_tag (atlas->sprite, &tag);
  return TRUE;
}

/* One of TexturePacker's "animations", which lists frames by name. */
static gboolean
read_animation (const Atlas *atlas, JsonNode *node, const char *name, GError **error)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GArray) frames = g_array_new (FALSE, FALSE, sizeof (guint));
  void *number;

  dye_json_read_strings (node, dye_json_as_string, names);
  for (guint i = 0; i < names->len; i++)
    if (g_hash_table_lookup_extended (atlas->numbers, names->pdata[i], NULL, &number))
      g_array_append_vals (frames, &(guint){ GPOINTER_TO_UINT (number) }, 1);
  if (frames->len == 0 || frames->len < names->len)
    return dye_fail (error, _ ("Tag \"%s\" names a frame that the atlas does not have."), name);

  DyeMapTag *tag = dye_map_sprite_copy_tag (atlas->sprite, &(DyeTag){ (char *) name });
  g_array_unref (tag->frames);
  tag->frames = g_steal_pointer (&frames);
  return TRUE;
}

static gboolean
read_atlas (Atlas *atlas, JsonNode *root, GError **error)
{
  JsonArray *pages = dye_json_as_list (dye_json_member (root, "textures"));
  JsonArray *tags =
      dye_json_as_list (dye_json_member (dye_json_member (root, "meta"), "frameTags"));
  JsonNode *animations = dye_json_member (root, "animations");
  g_autoptr (GPtrArray) names = dye_json_list_names (animations);

  /* Phaser's own layout has a list of frames for each picture. */
  if (pages != NULL && json_array_get_length (pages) == 1)
    root = json_array_get_element (pages, 0);
  if (!read_frames (atlas, dye_json_member (root, "frames"), error))
    return FALSE;
  for (guint i = 0; tags != NULL && i < json_array_get_length (tags); i++)
    if (!read_tag (atlas, json_array_get_element (tags, i), error))
      return FALSE;

  /* An atlas for several engines may list its tags in both ways. */
  for (guint i = 0; tags == NULL && names != NULL && i < names->len; i++)
    if (!read_animation (atlas, dye_json_member (animations, names->pdata[i]), names->pdata[i],
                         error))
      return FALSE;
  return TRUE;
}

gboolean
dye_map_sprite_read_atlas (const DyeIndexMap *map, DyeMapSprite *sprite, const char *path,
                           GError **error)
{
  g_autoptr (GBytes) text = dye_read_file (path, error);
  g_autoptr (JsonParser) parser = json_parser_new ();
  g_autoptr (GHashTable) numbers = g_hash_table_new (g_str_hash, g_str_equal);
  Atlas atlas = { sprite, dye_index_map_find_sheet (map, sprite->sheets->pdata[0]), numbers };

  if (text == NULL)
    return FALSE;
  g_array_set_size (sprite->timeline, 0);
  g_ptr_array_set_size (sprite->tags, 0);
  return (dye_json_load (parser, g_bytes_get_data (text, NULL), g_bytes_get_size (text), error)
          && read_atlas (&atlas, json_parser_get_root (parser), error))
         || dye_error_locate (error, path);
}

#include "export/web/atlases.h"

#include "export/context.h"
#include "export/web/web.h"
#include "formats/image/png-file.h"

/* All but the oldest phones take a texture of this size. */
#define LONGEST_SIDE 4096

/* Some sheets that follow each other in the map, where those of a sprite stand together. */
typedef struct
{
  const DyeMapSheet **sheets;
  guint count;
} Group;

/* Where to cut @group in two: near its middle, and between two sprites if it has several. */
static guint
find_cut (Group group, GHashTable *first_sheets)
{
  const guint middle = group.count / 2;

  for (guint away = 0; away < middle; away++)
    if (g_hash_table_contains (first_sheets, group.sheets[middle - away]))
      return middle - away;
  for (guint cut = middle + 1; cut < group.count; cut++)
    if (g_hash_table_contains (first_sheets, group.sheets[cut]))
      return cut;
  return middle;
}

static void
plan_group (JsonArray *atlases, Group group, GHashTable *first_sheets)
{
  g_autoptr (JsonObject) atlas = json_object_new ();
  guint n_planes = 0;

  if (dye_context_pack_atlas (atlas, group.sheets, group.count) > LONGEST_SIDE && group.count > 1)
    {
      const guint cut = find_cut (group, first_sheets);

      plan_group (atlases, (Group){ group.sheets, cut }, first_sheets);
      plan_group (atlases, (Group){ group.sheets + cut, group.count - cut }, first_sheets);
      return;
    }
  for (guint i = 0; i < group.count; i++)
    n_planes = MAX (n_planes, group.sheets[i]->files->len);
  json_object_set_int_member (atlas, "planes", n_planes);
  json_array_add_object_element (atlases, g_steal_pointer (&atlas));
}

void
dye_atlases_plan (JsonObject *context, const DyeIndexMap *map)
{
  JsonObject *data = json_object_get_object_member (context, "data");
  g_autoptr (GHashTable) first_sheets = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < map->sprites->len; i++)
    {
      const DyeMapSprite *sprite = map->sprites->pdata[i];

      g_hash_table_add (first_sheets, dye_index_map_find_sheet (map, sprite->sheets->pdata[0]));
    }
  json_object_remove_member (data, "atlas");
  plan_group (dye_json_add_list (data, "atlases"),
              (Group){ (const DyeMapSheet **) map->sheets->pdata, map->sheets->len }, first_sheets);
}

static int
read_number (JsonObject *parent, const char *list, guint index)
{
  return (int) json_array_get_int_element (json_object_get_array_member (parent, list), index);
}

/* With a @rim of 1, the edge of @plane is repeated on every side, so that smooth filtering finds
 * there what it would in a texture of its own. The gap between two sheets leaves room for that. */
static void
paste (DyeImage *picture, const DyeImage *plane, int left, int top, int rim)
{
  for (int y = MAX (top - rim, 0); y < MIN (top + plane->height + rim, picture->height); y++)
    {
      const DyeColor *from = dye_image_row (plane, CLAMP (y - top, 0, plane->height - 1));
      DyeColor *to = dye_image_row (picture, y);

      for (int x = MAX (left - rim, 0); x < MIN (left + plane->width + rim, picture->width); x++)
        to[x] = from[CLAMP (x - left, 0, plane->width - 1)];
    }
}

static DyeImage *
draw_plane (const DyeExport *export, JsonObject *atlas, guint index, GError **error)
{
  JsonObject *places = json_object_get_object_member (atlas, "places");
  g_autoptr (GList) names = json_object_get_members (places);
  g_autoptr (DyeImage) picture =
      dye_image_new (read_number (atlas, "size", 0), read_number (atlas, "size", 1), error);

  for (const GList *name = names; picture != NULL && name != NULL; name = name->next)
    {
      const DyeMapSheet *sheet = dye_index_map_find_sheet (export->map, name->data);

      if (index >= sheet->files->len)
        continue;

      g_autoptr (DyeImage) plane = dye_export_read_plane (export, sheet, index, error);
      if (plane == NULL)
        return NULL;
      paste (picture, plane, read_number (places, sheet->name, 0),
             read_number (places, sheet->name, 1), export->map->encoding == DYE_ENCODING_SOFT);
    }
  return g_steal_pointer (&picture);
}

/* Says in @image which file holds the plane @index of the atlas @number, and writes that file if it
 * is a new one. */
static gboolean
provide_plane (const DyeExport *export, JsonObject *context, guint number, guint index,
               JsonObject *image, GError **error)
{
  JsonObject *data = json_object_get_object_member (context, "data");
  JsonObject *atlas = dye_context_item (data, "atlases", number);
  g_autoptr (GList) names =
      json_object_get_members (json_object_get_object_member (atlas, "places"));

  if (index >= json_object_get_int_member (atlas, "planes"))
    {
      json_object_set_member (image, "file", json_object_dup_member (context, "empty"));
      return TRUE;
    }
  if (names->next == NULL)
    {
      const DyeMapSheet *sheet = dye_index_map_find_sheet (export->map, names->data);

      json_object_set_string_member (image, "file", sheet->files->pdata[index]);
      json_object_set_string_member (image, "sheet", sheet->name);
      json_object_set_int_member (image, "index", index);
      return TRUE;
    }

  g_autofree char *file = g_strdup_printf (
      "%s_atlas%u.%u.png", json_object_get_string_member (context, "id"), number + 1, index + 1);
  g_autoptr (DyeImage) picture = draw_plane (export, atlas, index, error);
  json_object_set_string_member (image, "file", file);
  if (picture != NULL && export->example)
    dye_web_embed_image (image, dye_png_encode (picture));
  return picture != NULL && dye_export_write_image (export, file, picture, error);
}

gboolean
dye_atlases_write (const DyeExport *export, JsonObject *context, GError **error)
{
  JsonObject *data = json_object_get_object_member (context, "data");
  JsonArray *images = dye_json_add_list (context, "images");
  JsonObject *atlas;

  for (guint number = 0; (atlas = dye_context_item (data, "atlases", number)) != NULL; number++)
    {
      JsonArray *files = dye_json_add_list (atlas, "files");

      for (guint i = 0; i < json_object_get_int_member (context, "plane_count"); i++)
        {
          JsonObject *image = dye_json_append_object (images);

          if (!provide_plane (export, context, number, i, image, error))
            return FALSE;
          json_array_add_element (files, json_object_dup_member (image, "file"));
        }
    }
  return TRUE;
}

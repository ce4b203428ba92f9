/* Reading a manifest. Every number is checked against what it points at, so that the rest of the
 * program may trust a map. Members that this version does not know are passed over. */
#include "base/names.h"
#include "formats/image/png-file.h"
#include "formats/json-text.h"
#include "indexmap/grey-map.h"
#include "indexmap/manifest.h"

#define NO_PAGE G_MAXUINT

typedef struct
{
  DyeIndexMap *map;
  GArray *row_pages; /* the page of each row, or NO_PAGE while nothing has named the row */
  gboolean is_owned[DYE_MAX_PAGES];
} Reader;

/* These give NULL or FALSE for a node of another kind, and for a NULL node. */
static JsonObject *
as_object (JsonNode *node)
{
  return node != NULL && JSON_NODE_HOLDS_OBJECT (node) ? json_node_get_object (node) : NULL;
}

static JsonArray *
as_list (JsonNode *node)
{
  return node != NULL && JSON_NODE_HOLDS_ARRAY (node) ? json_node_get_array (node) : NULL;
}

static const char *
as_string (JsonNode *node)
{
  const char *string = node != NULL && json_node_get_value_type (node) == G_TYPE_STRING
                           ? json_node_get_string (node)
                           : NULL;

  return string != NULL && g_utf8_validate (string, -1, NULL) ? string : NULL;
}

/* A name alone, so that a manifest cannot point out of its folder. */
static const char *
as_file_name (JsonNode *node)
{
  const char *name = as_string (node);

  return name != NULL && strpbrk (name, "/" G_DIR_SEPARATOR_S) == NULL
                 && dye_path_has_extension (name, ".png")
             ? name
             : NULL;
}

static gboolean
read_number (JsonNode *node, guint limit, guint *number)
{
  if (node == NULL || json_node_get_value_type (node) != G_TYPE_INT64
      || (guint64) json_node_get_int (node) >= limit)
    return FALSE;
  *number = (guint) json_node_get_int (node);
  return TRUE;
}

static gboolean
read_numbers (JsonNode *node, guint limit, GArray *numbers)
{
  JsonArray *list = as_list (node);

  g_array_set_size (numbers, list != NULL ? json_array_get_length (list) : 0);
  for (guint i = 0; i < numbers->len; i++)
    if (!read_number (json_array_get_element (list, i), limit, &g_array_index (numbers, guint, i)))
      return FALSE;
  return list != NULL;
}

static gboolean
read_strings (JsonNode *node, const char *(*as_kind) (JsonNode *node), GPtrArray *strings)
{
  JsonArray *list = as_list (node);

  for (guint i = 0; list != NULL && i < json_array_get_length (list); i++)
    {
      const char *string = as_kind (json_array_get_element (list, i));

      if (string == NULL)
        return FALSE;
      g_ptr_array_add (strings, g_strdup (string));
    }
  return list != NULL;
}

static JsonNode *
member_of (JsonNode *node, const char *name)
{
  return as_object (node) != NULL ? json_object_get_member (as_object (node), name) : NULL;
}

/* The names of an object's members in order, or NULL if it is no object or two names are alike. */
static GPtrArray *
list_names (JsonNode *node)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GList) members = as_object (node) ? json_object_get_members (as_object (node)) : NULL;
  g_autoptr (GPtrArray) names = g_ptr_array_new ();

  for (const GList *member = members; member != NULL; member = member->next)
    {
      if (!g_utf8_validate (member->data, -1, NULL)
          || !g_hash_table_add (seen, dye_name_fold (member->data)))
        return NULL;
      g_ptr_array_add (names, member->data);
    }
  return as_object (node) != NULL ? g_steal_pointer (&names) : NULL;
}

static gboolean
read_encoding (Reader *reader, JsonNode *node)
{
  for (DyeEncoding encoding = 0; encoding <= DYE_ENCODING_PLAIN; encoding++)
    if (g_strcmp0 (as_string (node), dye_encoding_name (encoding)) == 0)
      {
        reader->map->encoding = encoding;
        return TRUE;
      }
  return node == NULL;
}

static gboolean
read_palette (Reader *reader, JsonNode *node)
{
  if (reader->map->encoding == DYE_ENCODING_PLAIN)
    return node == NULL;
  reader->map->palette_file = g_strdup (as_file_name (node));
  return reader->map->palette_file != NULL;
}

static gboolean
read_page (DyeRamp *page, JsonArray *list)
{
  for (guint i = 0; list != NULL && i < json_array_get_length (list); i++)
    {
      const char *text = as_string (json_array_get_element (list, i));
      DyeColor color;

      if (i == DYE_MAX_ENTRIES || text == NULL || !dye_color_parse (text, &color))
        return FALSE;
      dye_ramp_append (page, color);
    }
  return list != NULL;
}

static gboolean
read_pages (Reader *reader, JsonNode *node)
{
  JsonArray *list = as_list (node);
  const guint most = reader->map->encoding == DYE_ENCODING_PLAIN ? 0 : DYE_MAX_PAGES;

  for (guint i = 0; list != NULL && i < json_array_get_length (list); i++)
    if (i == most
        || !read_page (dye_index_map_add_page (reader->map),
                       as_list (json_array_get_element (list, i))))
      return FALSE;
  return list != NULL && (most == 0 || reader->map->pages->len > 0);
}

static gboolean
read_rows (Reader *reader, JsonNode *node)
{
  return node == NULL
         || (read_numbers (node, reader->map->pages->len, reader->row_pages)
             && reader->row_pages->len <= DYE_MAX_SIDE);
}

/* Reads a row for each of @pages, or if that is NULL for every page. */
static gboolean
read_row_set (Reader *reader, JsonNode *node, const GArray *pages, DyeRowSet *set)
{
  if (!read_numbers (node, DYE_MAX_SIDE, set->rows)
      || set->rows->len != (pages != NULL ? pages->len : reader->map->pages->len))
    return FALSE;

  for (guint i = 0; i < set->rows->len; i++)
    {
      const guint row = g_array_index (set->rows, guint, i);
      const guint page = pages != NULL ? g_array_index (pages, guint, i) : i;

      while (reader->row_pages->len <= row)
        g_array_append_vals (reader->row_pages, &(guint){ NO_PAGE }, 1);

      guint *known = &g_array_index (reader->row_pages, guint, row);
      if (*known != NO_PAGE && *known != page)
        return FALSE;
      *known = page;
    }
  return TRUE;
}

static gboolean
read_row_sets (Reader *reader, JsonNode *node, const GArray *pages, GPtrArray *sets)
{
  g_autoptr (GPtrArray) names = list_names (node);

  for (guint i = 0; names != NULL && i < names->len; i++)
    {
      const char *name = names->pdata[i];
      DyeRowSet *set =
          g_str_equal (name, DYE_BASE) ? sets->pdata[0] : dye_row_sets_add (sets, name);

      if (!read_row_set (reader, member_of (node, name), pages, set))
        return FALSE;
    }
  return names != NULL && member_of (node, DYE_BASE) != NULL;
}

static gboolean
read_part (Reader *reader, JsonNode *node, DyeMapPart *part)
{
  if (!read_numbers (member_of (node, "pages"), reader->map->pages->len, part->pages))
    return FALSE;
  for (guint i = 0; i < part->pages->len; i++)
    if (reader->is_owned[g_array_index (part->pages, guint, i)]++)
      return FALSE;
  return read_row_sets (reader, member_of (node, "ramps"), part->pages, part->ramps);
}

static gboolean
read_parts (Reader *reader, JsonNode *node)
{
  g_autoptr (GPtrArray) names = list_names (node);

  for (guint i = 0; names != NULL && i < names->len; i++)
    if (!read_part (reader, member_of (node, names->pdata[i]),
                    dye_index_map_add_part (reader->map, names->pdata[i])))
      return FALSE;
  return names != NULL;
}

static gboolean
read_variants (Reader *reader, JsonNode *node)
{
  if (!read_row_sets (reader, node, NULL, reader->map->variants))
    return FALSE;
  for (guint i = 0; i < reader->row_pages->len; i++)
    {
      if (g_array_index (reader->row_pages, guint, i) == NO_PAGE)
        return FALSE;
      dye_index_map_add_row (reader->map, g_array_index (reader->row_pages, guint, i));
    }
  return TRUE;
}

static gboolean
read_sheets (Reader *reader, JsonNode *node)
{
  g_autoptr (GPtrArray) names = list_names (node);

  for (guint i = 0; names != NULL && i < names->len; i++)
    {
      const DyeSheet *sheet = dye_index_map_add_sheet (reader->map, names->pdata[i], 0, 0);

      if (!read_strings (member_of (node, sheet->name), as_file_name, sheet->files)
          || sheet->files->len == 0)
        return FALSE;
    }
  return names != NULL;
}

static gboolean
read_shown (JsonNode *node, DyeMapSprite *sprite)
{
  g_autoptr (GPtrArray) names = list_names (node);

  for (guint i = 0; names != NULL && i < names->len; i++)
    {
      g_autoptr (GPtrArray) sheets = g_ptr_array_new_with_free_func (g_free);

      if (!read_strings (member_of (node, names->pdata[i]), as_string, sheets))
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
read_size (const Reader *reader, JsonNode *node, const DyeMapSprite *sprite)
{
  g_autoptr (GArray) size = g_array_new (FALSE, FALSE, sizeof (guint));

  if (!read_numbers (node, DYE_MAX_SIDE + 1, size) || size->len != 2
      || !dye_check_size (g_array_index (size, guint, 0), g_array_index (size, guint, 1), NULL))
    return FALSE;
  for (guint i = 0; i < sprite->sheets->len; i++)
    {
      DyeSheet *sheet = dye_index_map_find_sheet (reader->map, sprite->sheets->pdata[i]);

      if (sheet == NULL || sheet->width > 0)
        return FALSE;
      sheet->width = (int) g_array_index (size, guint, 0);
      sheet->height = (int) g_array_index (size, guint, 1);
    }
  return sprite->sheets->len > 0;
}

static gboolean
read_sprite (Reader *reader, JsonNode *node, const char *name)
{
  const char *source = as_string (member_of (node, "source"));
  JsonNode *frames = member_of (node, "frames");
  DyeMapSprite *sprite = dye_index_map_add_sprite (reader->map, name, source ? source : name);

  return read_strings (member_of (node, "sheets"), as_string, sprite->sheets)
         && read_size (reader, member_of (node, "size"), sprite)
         && (frames == NULL || read_strings (frames, as_string, sprite->frames))
         && read_shown (member_of (node, "shown"), sprite);
}

static gboolean
read_sprites (Reader *reader, JsonNode *node)
{
  g_autoptr (GPtrArray) names = list_names (node);
  GPtrArray *sheets = reader->map->sheets;

  for (guint i = 0; names != NULL && i < names->len; i++)
    if (!read_sprite (reader, member_of (node, names->pdata[i]), names->pdata[i]))
      return FALSE;

  /* A sheet that no sprite lists has no size, and cannot be carried over. */
  for (guint i = sheets->len; i-- > 0;)
    if (((const DyeSheet *) sheets->pdata[i])->width == 0)
      g_ptr_array_remove_index (sheets, i);
  return node == NULL || names != NULL;
}

static gboolean
read_strip (Reader *reader, JsonNode *node)
{
  DyeIndexMap *map = reader->map;
  JsonArray *pages = as_list (member_of (node, "places"));
  gboolean is_taken[DYE_GREY_WIDEST] = { FALSE };

  if (node == NULL)
    return map->encoding != DYE_ENCODING_GREY;
  if (!read_number (member_of (node, "width"), DYE_GREY_WIDEST + 1, &map->strip_width)
      || pages == NULL || json_array_get_length (pages) > map->pages->len)
    return FALSE;

  map->strip_file = g_strdup (as_file_name (member_of (node, "image")));
  for (guint page = 0; page < json_array_get_length (pages); page++)
    {
      GArray *places = g_array_new (FALSE, FALSE, sizeof (guint));

      g_ptr_array_add (map->places, places);
      if (!read_numbers (json_array_get_element (pages, page), map->strip_width, places)
          || places->len > ((const DyeRamp *) map->pages->pdata[page])->length)
        return FALSE;
      for (guint i = 0; i < places->len; i++)
        if (is_taken[g_array_index (places, guint, i)]++)
          return FALSE;
    }
  return TRUE;
}

static gboolean
check_version (JsonNode *root, GError **error)
{
  guint version = 0;

  if (!read_number (member_of (root, "version"), G_MAXUINT, &version) || version == 0)
    return dye_fail (error, _ ("This is not a manifest that Spritedye wrote."));
  return version <= DYE_MANIFEST_VERSION
         || dye_fail (error,
                      _ ("This manifest has version %u, and this Spritedye reads only up to "
                         "version %d. Install a newer one."),
                      version, DYE_MANIFEST_VERSION);
}

DyeIndexMap *
dye_manifest_parse (const char *text, gsize length, GError **error)
{
  /* Each may rely on those before it. */
  static const struct
  {
    const char *name;
    gboolean (*read) (Reader *reader, JsonNode *node);
  } members[] = {
    { "encoding", read_encoding }, { "palette", read_palette }, { "pages", read_pages },
    { "rows", read_rows },         { "parts", read_parts },     { "variants", read_variants },
    { "sheets", read_sheets },     { "sprites", read_sprites }, { "strip", read_strip },
  };
  g_autoptr (JsonParser) parser = json_parser_new ();
  g_autoptr (DyeIndexMap) map = dye_index_map_new ();
  g_autoptr (GArray) row_pages = g_array_new (FALSE, FALSE, sizeof (guint));
  Reader reader = { map, row_pages };

  if (!dye_json_load (parser, text, length, error)
      || !check_version (json_parser_get_root (parser), error))
    return NULL;
  for (guint i = 0; i < G_N_ELEMENTS (members); i++)
    if (!members[i].read (&reader, member_of (json_parser_get_root (parser), members[i].name)))
      return dye_fail_null (error,
                            _ ("The manifest is damaged: \"%s\" is missing, or does not fit the "
                               "rest."),
                            members[i].name);
  return g_steal_pointer (&map);
}

static gboolean
read_colors (DyeIndexMap *map, const char *path, GError **error)
{
  const guint columns = dye_index_map_columns (map);
  g_autoptr (DyeImage) image = dye_png_read (path, NULL, error);

  if (image == NULL)
    return FALSE;
  if ((guint) image->width != 2 * columns || (guint) image->height != map->rows->len)
    return dye_fail (error, _ ("Its palette image %s is %d x %d pixels, and should be %u x %u."),
                     path, image->width, image->height, 2 * columns, map->rows->len);

  for (int y = 0; y < image->height; y++)
    {
      const DyeRamp *colors = ((const DyeRow *) map->rows->pdata[y])->colors;
      const DyeColor *pixels = dye_image_row (image, y);

      for (guint x = 0; x < colors->length; x++)
        colors->entries[x].color =
            (DyeColor){ pixels[x].r, pixels[x].g, pixels[x].b, pixels[columns + x].r };
    }
  return TRUE;
}

DyeIndexMap *
dye_manifest_read (const char *path, DyeReporter *reporter, GError **error)
{
  g_autofree char *text = NULL;
  gsize length;

  if (!g_file_test (path, G_FILE_TEST_EXISTS))
    return dye_index_map_new ();
  if (!g_file_get_contents (path, &text, &length, error))
    return NULL;

  g_autoptr (DyeIndexMap) map = dye_manifest_parse (text, length, error);
  if (map == NULL || map->palette_file == NULL)
    return g_steal_pointer (&map);

  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *palette = g_build_filename (folder, map->palette_file, NULL);
  if (!g_file_test (palette, G_FILE_TEST_EXISTS))
    dye_warn (reporter,
              _ ("%s is missing and is made anew. Ramps that only %s still lists lose their "
                 "colours."),
              palette, path);
  else if (!read_colors (map, palette, error))
    return NULL;
  return g_steal_pointer (&map);
}

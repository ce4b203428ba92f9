/* Reading a manifest. Every number is checked against what it points at, so that the rest of the
 * program may trust a map. Members that this version does not know are passed over. */
#include "effects/effects.h"
#include "formats/image/png-file.h"
#include "formats/json-text.h"
#include "indexmap/grey-map.h"
#include "indexmap/json-values.h"
#include "indexmap/manifest-private.h"

#define NO_PAGE G_MAXUINT

typedef struct
{
  DyeIndexMap *map;
  GArray *row_pages; /* the page of each row, or NO_PAGE while nothing has named the row */
  gboolean is_owned[DYE_MAX_PAGES];
} Reader;

static gboolean
read_encoding (Reader *reader, JsonNode *node)
{
  for (DyeEncoding encoding = 0; encoding <= DYE_ENCODING_SOFT; encoding++)
    if (g_strcmp0 (dye_json_as_string (node), dye_encoding_name (encoding)) == 0)
      {
        reader->map->encoding = encoding;
        return TRUE;
      }
  return node == NULL;
}

static gboolean
read_palette (Reader *reader, JsonNode *node)
{
  if (!dye_encoding_has_palette (reader->map->encoding))
    return node == NULL;
  reader->map->palette_file = g_strdup (dye_json_as_file_name (node));
  return reader->map->palette_file != NULL;
}

static gboolean
read_colors (DyeRamp *ramp, JsonArray *list, guint most)
{
  for (guint i = 0; list != NULL && i < json_array_get_length (list); i++)
    {
      const char *text = dye_json_as_string (json_array_get_element (list, i));
      DyeColor color;

      if (i == most || text == NULL || !dye_color_parse (text, &color))
        return FALSE;
      dye_ramp_append (ramp, color);
    }
  return list != NULL;
}

static gboolean
read_pages (Reader *reader, JsonNode *node)
{
  JsonArray *list = dye_json_as_list (node);
  const guint most = dye_encoding_has_palette (reader->map->encoding) ? DYE_MAX_PAGES : 0;

  for (guint i = 0; list != NULL && i < json_array_get_length (list); i++)
    if (i == most
        || !read_colors (dye_index_map_add_page (reader->map),
                         dye_json_as_list (json_array_get_element (list, i)), DYE_MAX_ENTRIES))
      return FALSE;
  return list != NULL && (most == 0 || reader->map->pages->len > 0);
}

static gboolean
read_rows (Reader *reader, JsonNode *node)
{
  return node == NULL
         || (dye_json_read_numbers (node, reader->map->pages->len, reader->row_pages)
             && reader->row_pages->len <= DYE_MAX_SIDE);
}

/* Reads a row for each of @pages, or if that is NULL for every page. */
static gboolean
read_row_set (Reader *reader, JsonNode *node, const GArray *pages, DyeRowSet *set)
{
  if (!dye_json_read_numbers (node, DYE_MAX_SIDE, set->rows)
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
  g_autoptr (GPtrArray) names = dye_json_list_names (node);

  for (guint i = 0; names != NULL && i < names->len; i++)
    {
      const char *name = names->pdata[i];
      DyeRowSet *set =
          g_str_equal (name, DYE_BASE) ? sets->pdata[0] : dye_row_sets_add (sets, name);

      if (!read_row_set (reader, dye_json_member (node, name), pages, set))
        return FALSE;
    }
  return names != NULL && dye_json_member (node, DYE_BASE) != NULL;
}

/* A part's columns are counted through its pages, so only the last may have room left. */
static gboolean
read_part_pages (Reader *reader, JsonNode *node, DyeMapPart *part)
{
  if (!dye_json_read_numbers (node, reader->map->pages->len, part->pages))
    return FALSE;
  for (guint i = 0; i < part->pages->len; i++)
    {
      const guint page = g_array_index (part->pages, guint, i);
      const DyeRamp *colors = reader->map->pages->pdata[page];

      if (reader->is_owned[page]++
          || (i + 1 < part->pages->len && colors->length < DYE_MAX_ENTRIES))
        return FALSE;
    }
  return TRUE;
}

static gboolean
read_entries (JsonNode *node, guint n_columns, DyeMapPart *part)
{
  for (guint i = 0; node == NULL && i < n_columns; i++)
    g_array_append_val (part->entries, i);
  return node == NULL || dye_json_read_numbers (node, n_columns, part->entries);
}

static gboolean
read_anchor (const DyeIndexMap *map, JsonNode *node, DyeMapPart *part)
{
  part->anchor = dye_map_part_main_tone (map, part);
  return node == NULL || dye_manifest_read_anchor (node, &part->anchor);
}

static gboolean
read_cycle (JsonNode *node, guint n_columns, DyeMapPart *part)
{
  return node == NULL
         || (dye_json_read_numbers (dye_json_member (node, "columns"), n_columns, part->cycle)
             && dye_json_read_number (dye_json_member (node, "duration"), G_MAXINT,
                                      &part->cycle_duration)
             && part->cycle_duration > 0);
}

static gboolean
read_effects (JsonNode *node, DyeMapPart *part)
{
  g_autoptr (GPtrArray) names = dye_json_list_names (node);

  for (guint i = 0; names != NULL && i < names->len; i++)
    {
      const char *text = dye_json_as_string (dye_json_member (node, names->pdata[i]));
      g_autoptr (GPtrArray) steps = text != NULL ? dye_steps_parse (text, NULL) : NULL;

      if (steps == NULL)
        return FALSE;
      g_hash_table_insert (part->effects, g_strdup (names->pdata[i]), g_strdup (text));
    }
  return node == NULL || names != NULL;
}

static gboolean
read_part (Reader *reader, JsonNode *node, DyeMapPart *part)
{
  if (!read_part_pages (reader, dye_json_member (node, "pages"), part))
    return FALSE;

  const guint n_columns = dye_map_part_columns (reader->map, part);
  part->is_painted = dye_json_as_flag (dye_json_member (node, "folds"), FALSE);
  return read_row_sets (reader, dye_json_member (node, "ramps"), part->pages, part->ramps)
         && read_entries (dye_json_member (node, "entries"), n_columns, part)
         && read_anchor (reader->map, dye_json_member (node, "anchor"), part)
         && read_cycle (dye_json_member (node, "cycle"), n_columns, part)
         && read_effects (dye_json_member (node, "effects"), part);
}

static gboolean
read_parts (Reader *reader, JsonNode *node)
{
  g_autoptr (GPtrArray) names = dye_json_list_names (node);

  for (guint i = 0; names != NULL && i < names->len; i++)
    if (!read_part (reader, dye_json_member (node, names->pdata[i]),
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
  return dye_manifest_read_sheets (reader->map, node);
}

static gboolean
read_sprites (Reader *reader, JsonNode *node)
{
  return dye_manifest_read_sprites (reader->map, node);
}

static gboolean
read_project_colors (Reader *reader, JsonNode *node)
{
  return node == NULL
         || read_colors (reader->map->project_colors, dye_json_as_list (node), G_MAXUINT);
}

static gboolean
read_other_files (Reader *reader, JsonNode *node)
{
  return node == NULL || dye_json_read_strings (node, dye_json_as_string, reader->map->other_files);
}

static gboolean
read_strip (Reader *reader, JsonNode *node)
{
  DyeIndexMap *map = reader->map;
  JsonArray *pages = dye_json_as_list (dye_json_member (node, "places"));
  gboolean is_taken[DYE_GREY_WIDEST] = { FALSE };

  if (node == NULL)
    return map->encoding != DYE_ENCODING_GREY;
  if (!dye_json_read_number (dye_json_member (node, "width"), DYE_GREY_WIDEST + 1,
                             &map->strip_width)
      || pages == NULL || json_array_get_length (pages) > map->pages->len)
    return FALSE;

  map->strip_file = g_strdup (dye_json_as_file_name (dye_json_member (node, "image")));
  for (guint page = 0; page < json_array_get_length (pages); page++)
    {
      GArray *places = g_array_new (FALSE, FALSE, sizeof (guint));

      g_ptr_array_add (map->places, places);
      if (!dye_json_read_numbers (json_array_get_element (pages, page), map->strip_width, places)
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

  if (!dye_json_read_number (dye_json_member (root, "version"), G_MAXUINT, &version)
      || version == 0)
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
    { "encoding", read_encoding }, { "palette", read_palette },
    { "pages", read_pages },       { "rows", read_rows },
    { "parts", read_parts },       { "variants", read_variants },
    { "sheets", read_sheets },     { "sprites", read_sprites },
    { "strip", read_strip },       { "colors", read_project_colors },
    { "files", read_other_files },
  };
  g_autoptr (JsonParser) parser = json_parser_new ();
  g_autoptr (DyeIndexMap) map = dye_index_map_new ();
  g_autoptr (GArray) row_pages = g_array_new (FALSE, FALSE, sizeof (guint));
  Reader reader = { map, row_pages };

  if (!dye_json_load (parser, text, length, error)
      || !check_version (json_parser_get_root (parser), error))
    return NULL;
  for (guint i = 0; i < G_N_ELEMENTS (members); i++)
    if (!members[i].read (&reader,
                          dye_json_member (json_parser_get_root (parser), members[i].name)))
      return dye_fail_null (error,
                            _ ("The manifest is damaged: \"%s\" is missing, or does not fit the "
                               "rest."),
                            members[i].name);
  return g_steal_pointer (&map);
}

static gboolean
read_palette_image (DyeIndexMap *map, const char *path, GError **error)
{
  const guint columns = dye_index_map_columns (map);
  g_autoptr (DyeImage) image = dye_png_read (path, error);

  if (image == NULL)
    return FALSE;
  if ((guint) image->width != 2 * columns || (guint) image->height != map->rows->len)
    return dye_fail (error, _ ("Its palette image %s is %d x %d pixels, and should be %u x %u."),
                     path, image->width, image->height, 2 * columns, map->rows->len);

  for (int y = 0; y < image->height; y++)
    {
      const DyeRamp *colors = ((const DyeMapRow *) map->rows->pdata[y])->colors;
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
  if (map == NULL)
    return NULL;
  map->folder = g_path_get_dirname (path);
  if (map->palette_file == NULL)
    return g_steal_pointer (&map);

  g_autofree char *palette = g_build_filename (map->folder, map->palette_file, NULL);
  if (!g_file_test (palette, G_FILE_TEST_EXISTS))
    dye_warn (reporter,
              _ ("%s is missing and is made anew. Ramps that only %s still lists lose their "
                 "colours."),
              palette, path);
  else if (!read_palette_image (map, palette, error))
    return NULL;
  return g_steal_pointer (&map);
}

#include "indexmap/folder.h"

#include "base/names.h"
#include "formats/json-text.h"
#include "indexmap/json-values.h"

static void
claim_free (void *data)
{
  DyeClaim *claim = data;

  g_free (claim->name);
  g_ptr_array_unref (claim->sources);
  g_ptr_array_unref (claim->files);
  g_free (claim);
}

static void
add_string (GPtrArray *strings, const char *string)
{
  if (string != NULL)
    g_ptr_array_add (strings, g_strdup (string));
}

static DyeClaim *
claim_new (const char *file, JsonNode *root)
{
  JsonNode *sheets = dye_json_member (root, "sheets");
  JsonNode *sprites = dye_json_member (root, "sprites");
  g_autoptr (GPtrArray) sheet_names = dye_json_list_names (sheets);
  g_autoptr (GPtrArray) sprite_names = dye_json_list_names (sprites);
  const char *palette = dye_json_as_string (dye_json_member (root, "palette"));

  if (sheet_names == NULL || dye_json_as_object (dye_json_member (root, "variants")) == NULL)
    return NULL;

  DyeClaim *claim = g_new (DyeClaim, 1);
  *claim = (DyeClaim){ dye_path_with_ending (file, ""), palette != NULL,
                       g_ptr_array_new_with_free_func (g_free),
                       g_ptr_array_new_with_free_func (g_free) };
  add_string (claim->files, file);
  add_string (claim->files, palette);
  add_string (claim->files,
              dye_json_as_string (dye_json_member (dye_json_member (root, "strip"), "image")));
  dye_json_read_strings (dye_json_member (root, "files"), dye_json_as_string, claim->files);
  for (guint i = 0; i < sheet_names->len; i++)
    dye_json_read_strings (dye_json_member (sheets, sheet_names->pdata[i]), dye_json_as_string,
                           claim->files);

  /* The manifest for a swap shader has no pages, and cannot be added to. */
  for (guint i = 0;
       dye_json_member (root, "pages") != NULL && sprite_names != NULL && i < sprite_names->len;
       i++)
    {
      const char *name = sprite_names->pdata[i];
      const char *source =
          dye_json_as_string (dye_json_member (dye_json_member (sprites, name), "source"));

      add_string (claim->sources, source != NULL ? source : name);
    }
  return claim;
}

/* A game's folder may hold much other JSON, which is not worth parsing. */
static DyeClaim *
read_claim (const char *folder, const char *file)
{
  g_autofree char *path = g_build_filename (folder, file, NULL);
  g_autoptr (JsonParser) parser = json_parser_new ();
  g_autofree char *text = NULL;
  gsize length;

  return g_file_test (path, G_FILE_TEST_IS_REGULAR)
                 && g_file_get_contents (path, &text, &length, NULL)
                 && strstr (text, "\"sheets\"") != NULL
                 && dye_json_load (parser, text, length, NULL)
             ? claim_new (file, json_parser_get_root (parser))
             : NULL;
}

static int
compare_claims (const void *a, const void *b)
{
  return strcmp ((*(DyeClaim *const *) a)->name, (*(DyeClaim *const *) b)->name);
}

GPtrArray *
dye_folder_list_claims (const char *folder)
{
  g_autoptr (GDir) listing = g_dir_open (folder, 0, NULL);
  GPtrArray *claims = g_ptr_array_new_with_free_func (claim_free);

  for (const char *file; listing != NULL && (file = g_dir_read_name (listing)) != NULL;)
    {
      DyeClaim *claim = g_str_has_suffix (file, ".json") ? read_claim (folder, file) : NULL;

      if (claim != NULL)
        g_ptr_array_add (claims, claim);
    }
  g_ptr_array_sort (claims, compare_claims);
  return claims;
}

char *
dye_folder_relative_path (const char *folder, const char *path)
{
  g_autofree char *whole_folder = g_canonicalize_filename (folder, NULL);
  g_autofree char *start = g_build_filename (whole_folder, G_DIR_SEPARATOR_S, NULL);
  g_autofree char *whole = g_canonicalize_filename (path, NULL);

  return g_str_has_prefix (whole, start)
             ? g_strdelimit (g_strdup (whole + strlen (start)), G_DIR_SEPARATOR_S, '/')
             : NULL;
}

gboolean
dye_folder_check_changes (const char *folder, const GPtrArray *claims, const char *own,
                          char *const *changing, GError **error)
{
  g_autoptr (GHashTable) owners = dye_name_table_new (NULL);

  for (guint i = 0; i < claims->len; i++)
    {
      const DyeClaim *claim = claims->pdata[i];

      for (guint j = 0; j < claim->files->len && !g_str_equal (claim->name, own); j++)
        g_hash_table_insert (owners, g_strdup (claim->files->pdata[j]), claim->name);
    }
  for (; *changing != NULL && g_hash_table_size (owners) > 0; changing++)
    {
      g_autofree char *file = dye_folder_relative_path (folder, *changing);
      const char *owner = file != NULL ? g_hash_table_lookup (owners, file) : NULL;

      if (owner != NULL)
        return dye_fail (error,
                         _ ("%s belongs to %s.json, which would then show wrong pictures. Write to "
                            "another folder, or give the sprite another name, as NAME=PATH. If "
                            "nothing uses %s.json any more, delete it."),
                         *changing, owner, owner);
    }
  return TRUE;
}

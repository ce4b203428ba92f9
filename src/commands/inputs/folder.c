#include "commands/inputs/folder.h"

#include "base/names.h"

#include <gio/gio.h>

typedef struct
{
  const DyeFolderWalk *walk;
  GHashTable *seen; /* the identities of folders */

  /* The path and the place of each link to a folder. They come last, so that a folder is met under
   * its own name if it has one here. */
  GPtrArray *links;
} Walker;

static int
compare_names (const void *a, const void *b)
{
  return strcmp (*(char *const *) a, *(char *const *) b);
}

GPtrArray *
dye_folder_list (const char *folder, GError **error)
{
  g_autoptr (GDir) directory = g_dir_open (folder, 0, error);

  if (directory == NULL)
    return NULL;

  GPtrArray *names = g_ptr_array_new_with_free_func (g_free);
  for (const char *name; (name = g_dir_read_name (directory)) != NULL;)
    if (name[0] != '.')
      g_ptr_array_add (names, g_strdup (name));
  g_ptr_array_sort (names, compare_names);
  return names;
}

/* Returns whether @folder is new to the walk. */
static gboolean
note_folder (Walker *walker, const char *folder)
{
  g_autoptr (GFile) file = g_vfs_get_file_for_path (g_vfs_get_local (), folder);
  g_autoptr (GFileInfo) info =
      g_file_query_info (file, G_FILE_ATTRIBUTE_ID_FILE, G_FILE_QUERY_INFO_NONE, NULL, NULL);
  const char *identity =
      info != NULL ? g_file_info_get_attribute_string (info, G_FILE_ATTRIBUTE_ID_FILE) : NULL;

  return identity == NULL || g_hash_table_add (walker->seen, g_strdup (identity));
}

/* A link to a folder above would lead round in a loop, through other people's files. */
static void
note_with_those_above (Walker *walker, const char *folder)
{
  g_autofree char *whole = g_canonicalize_filename (folder, NULL);
  g_autofree char *above = g_path_get_dirname (whole);

  note_folder (walker, whole);
  if (strlen (above) < strlen (whole))
    note_with_those_above (walker, above);
}

static gboolean walk_names (Walker *walker, const char *folder, const char *below, GError **error);

static gboolean
go_into (Walker *walker, const char *folder, const char *below, GError **error)
{
  g_autofree char *name = g_path_get_basename (folder);
  g_autofree char *inner = g_build_path ("/", below, name, NULL);

  return !note_folder (walker, folder) || !walker->walk->enter (walker->walk->data, folder, below)
         || walk_names (walker, folder, inner, error);
}

static gboolean
walk_names (Walker *walker, const char *folder, const char *below, GError **error)
{
  g_autoptr (GPtrArray) names = dye_folder_list (folder, error);

  for (guint i = 0; names != NULL && i < names->len; i++)
    {
      g_autofree char *path = g_build_filename (folder, names->pdata[i], NULL);

      if (g_file_test (path, G_FILE_TEST_IS_REGULAR))
        walker->walk->take (walker->walk->data, path, below);
      else if (!g_file_test (path, G_FILE_TEST_IS_DIR))
        continue;
      else if (g_file_test (path, G_FILE_TEST_IS_SYMLINK))
        {
          g_ptr_array_add (walker->links, g_steal_pointer (&path));
          g_ptr_array_add (walker->links, g_strdup (below));
        }
      else if (!go_into (walker, path, below, error))
        return FALSE;
    }
  return names != NULL;
}

gboolean
dye_folder_walk (const DyeFolderWalk *walk, const char *folder, GError **error)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GPtrArray) links = g_ptr_array_new_with_free_func (g_free);
  Walker walker = { walk, seen, links };

  note_with_those_above (&walker, folder);
  if (walk->avoided != NULL)
    note_folder (&walker, walk->avoided);
  if (!walk_names (&walker, folder, "", error))
    return FALSE;
  for (guint i = 0; i < links->len; i += 2)
    if (!go_into (&walker, links->pdata[i], links->pdata[i + 1], error))
      return FALSE;
  return TRUE;
}

/* @start has no wildcards, and is empty or ends in a separator. */
static void
add_matches (GPtrArray *paths, const char *start, const char *pattern)
{
  const gsize length = strcspn (pattern, "/" G_DIR_SEPARATOR_S);
  const char *rest = pattern + length;
  g_autofree char *first = g_strndup (pattern, length);
  g_autoptr (GPtrArray) names = NULL;

  if (strpbrk (first, "*?") != NULL)
    names = dye_folder_list (start[0] != '\0' ? start : ".", NULL);
  else
    g_ptr_array_add (names = g_ptr_array_new (), first);

  for (guint i = 0; names != NULL && i < names->len; i++)
    {
      g_autofree char *path = g_strdup_printf ("%s%s%.1s", start, (char *) names->pdata[i], rest);

      if (!dye_name_matches (first, names->pdata[i]))
        continue;
      if (rest[0] != '\0' && rest[1] != '\0')
        add_matches (paths, path, rest + 1);
      else if (g_file_test (path, G_FILE_TEST_EXISTS))
        g_ptr_array_add (paths, g_steal_pointer (&path));
    }
}

GPtrArray *
dye_expand_wildcards (const char *pattern)
{
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);

  if (strpbrk (pattern, "*?") != NULL && !g_file_test (pattern, G_FILE_TEST_EXISTS))
    add_matches (paths, "", pattern);
  return paths;
}

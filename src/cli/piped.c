#include "cli/piped.h"

#include "base/input.h"

static gboolean
is_piped (const char *path)
{
  return g_str_equal (path, "/dev/stdin") || g_str_has_prefix (path, "/dev/fd/")
         || g_str_has_prefix (path, "/proc/self/fd/");
}

static gboolean
store (const char *path, const char *copy, GError **error)
{
  g_autoptr (GBytes) bytes = dye_read_file (path, error);
  g_autofree char *parent = g_path_get_dirname (copy);

  g_mkdir_with_parents (parent, 0700);
  return bytes != NULL
         && g_file_set_contents (copy, g_bytes_get_data (bytes, NULL),
                                 (gssize) g_bytes_get_size (bytes), error);
}

/* The path is a word of its own, or the end of one such as "--recipe=/dev/stdin". */
static void
replace_ending (GStrv words, const char *path, const char *copy)
{
  for (char **word = words; *word != NULL; word++)
    if (g_str_has_suffix (*word, path) && !g_str_has_suffix (*word, copy))
      {
        g_autofree char *old = *word;

        *word = g_strdup_printf ("%.*s%s", (int) (strlen (old) - strlen (path)), old, copy);
      }
}

GStrv
dye_store_piped_files (const DyeCall *call, const char *const *words, const char *folder,
                       GError **error)
{
  g_autoptr (GPtrArray) options = dye_command_options (call->command);
  g_auto (GStrv) changed = g_strdupv ((char **) words);

  for (guint i = 0; i < options->len; i++)
    {
      const DyeOption *option = options->pdata[i];

      for (const char *const *path = dye_arguments_list (call->arguments, option->name);
           option->kind == DYE_OPTION_FILE && *path != NULL; path++)
        {
          g_autofree char *copy = g_strconcat (folder, *path, NULL);

          if (!is_piped (*path))
            continue;
          if (!store (*path, copy, error))
            return NULL;
          replace_ending (changed, *path, copy);
        }
    }
  return g_steal_pointer (&changed);
}

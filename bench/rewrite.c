/* The floors: what it costs only to write the files that a command makes.
 *
 *   rewrite SHEET.png FOLDER FILE...    reads and rewrites a PNG, and copies a mesh's files
 *   rewrite --copies N FOLDER FILE...   writes N copies of each file, on one thread and in place */
#include "formats/image/png-file.h"

#include <stdlib.h>

static gboolean
copy_into (DyeOutputs *outputs, const char *folder, const char *path, GError **error)
{
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *copy = g_build_filename (folder, name, NULL);
  g_autoptr (GMappedFile) file = g_mapped_file_new (path, FALSE, error);

  return file != NULL
         && dye_outputs_write (outputs, copy, g_mapped_file_get_contents (file),
                               g_mapped_file_get_length (file), error);
}

static gboolean
rewrite (const char *picture, const char *folder, char *const *files, GError **error)
{
  g_autoptr (DyeOutputs) outputs = dye_outputs_new ();
  g_autoptr (DyeImage) sheet = dye_png_read (picture, error);
  g_autofree char *rewritten = g_build_filename (folder, "rewritten.png", NULL);

  if (sheet == NULL || !dye_png_write (outputs, rewritten, sheet, error))
    return FALSE;
  for (; *files != NULL; files++)
    if (!copy_into (outputs, folder, *files, error))
      return FALSE;
  return dye_outputs_commit (outputs, error);
}

static gboolean
write_copies (guint count, const char *folder, char *const *files, GError **error)
{
  for (guint i = 0; files[i] != NULL; i++)
    {
      g_autoptr (GMappedFile) file = g_mapped_file_new (files[i], FALSE, error);

      for (guint copy = 0; file != NULL && copy < count; copy++)
        {
          g_autofree char *path = g_strdup_printf ("%s/%u-%u.png", folder, i, copy);

          if (!g_file_set_contents_full (path, g_mapped_file_get_contents (file),
                                         (gssize) g_mapped_file_get_length (file),
                                         G_FILE_SET_CONTENTS_NONE, 0666, error))
            return FALSE;
        }
      if (file == NULL)
        return FALSE;
    }
  return TRUE;
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;

  if (argc > 2
      && (argc > 3 && g_str_equal (argv[1], "--copies")
              ? write_copies (g_ascii_strtoull (argv[2], NULL, 10), argv[3], argv + 4, &error)
              : rewrite (argv[1], argv[2], argv + 3, &error)))
    return EXIT_SUCCESS;
  g_printerr ("%s\n",
              error ? error->message : "Usage: rewrite SHEET.png|--copies N FOLDER FILE...");
  return EXIT_FAILURE;
}

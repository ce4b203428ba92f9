/* The floor for extrusion: reads and rewrites a PNG file, and writes out a finished mesh's files.
 *
 *   rewrite SHEET.png FOLDER FILE... */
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
  g_autoptr (DyeImage) sheet = dye_png_read (picture, NULL, error);
  g_autofree char *rewritten = g_build_filename (folder, "rewritten.png", NULL);

  if (sheet == NULL || !dye_png_write (outputs, rewritten, sheet, error))
    return FALSE;
  for (; *files != NULL; files++)
    if (!copy_into (outputs, folder, *files, error))
      return FALSE;
  return dye_outputs_commit (outputs, error);
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;

  if (argc > 3 && rewrite (argv[1], argv[2], argv + 3, &error))
    return EXIT_SUCCESS;
  g_printerr ("%s\n", error ? error->message : "Usage: rewrite SHEET.png FOLDER FILE...");
  return EXIT_FAILURE;
}

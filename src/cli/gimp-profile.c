#include "cli/gimp-profile.h"

#include <errno.h>
#include <gio/gio.h>

static void
append_path_setting (GString *settings, const char *name, const char *const *folders)
{
  g_autofree char *path = g_strjoinv (G_SEARCHPATH_SEPARATOR_S, (char **) folders);
  g_autofree char *escaped = g_strescape (path, NULL);

  g_string_append_printf (settings, "(%s \"%s\")\n", name, escaped);
}

/* Of GIMP's data only palettes are loaded, for "@gimp:NAME". */
static gboolean
write_settings (const char *folder, const DyeGimp *gimp, gboolean importing, GError **error)
{
  static const char *const unused[] = { "brush",         "dynamics",    "pattern", "gradient",
                                        "mypaint-brush", "tool-preset", "module" };
  g_autofree char *own_plug_ins = g_build_filename (gimp->profile, "plug-ins", NULL);
  g_autofree char *own_palettes = g_build_filename (gimp->profile, "palettes", NULL);
  g_autofree char *path = g_build_filename (folder, "gimprc", NULL);
  g_autoptr (GString) settings = g_string_new ("(swap-path \"${gimp_dir}\")\n"
                                               "(temp-path \"${gimp_dir}\")\n"
                                               "(save-document-history no)\n"
                                               "(thumbnail-size none)\n");

  append_path_setting (settings, "plug-in-path",
                       (const char *[]){ "${gimp_dir}/plug-ins", importing ? own_plug_ins : NULL,
                                         "${gimp_plug_in_dir}/plug-ins", NULL });
  append_path_setting (settings, "palette-path",
                       (const char *[]){ own_palettes, "${gimp_data_dir}/palettes", NULL });
  for (guint i = 0; i < G_N_ELEMENTS (unused); i++)
    g_string_append_printf (settings, "(%s-path \"\")\n(%s-path-writable \"\")\n", unused[i],
                            unused[i]);
  return g_file_set_contents_full (path, settings->str, -1, G_FILE_SET_CONTENTS_NONE, 0600, error);
}

/* GIMP 3 wants a plug-in in a folder of its own name, and would ask every other plug-in beside the
 * installed one what it does, which takes many seconds. */
static gboolean
copy_plug_in (const char *folder, const DyeGimp *gimp, GError **error)
{
  g_autofree char *name = g_path_get_basename (gimp->plug_in);
  g_autoptr (GFile) original = g_file_new_for_path (gimp->plug_in);
  g_autoptr (GFile) home = g_file_new_build_filename (folder, "plug-ins", "spritedye", NULL);
  g_autoptr (GFile) copy = g_file_get_child (home, name);

  return g_file_make_directory_with_parents (home, NULL, error)
         && g_file_copy (original, copy, G_FILE_COPY_NONE, NULL, NULL, NULL, error)
         && (g_file_test (g_file_peek_path (copy), G_FILE_TEST_IS_EXECUTABLE)
             || dye_fail (error,
                          _ ("GIMP cannot run a plug-in from %s. Set TMPDIR to a folder in which "
                             "programs may run."),
                          g_get_tmp_dir ()));
}

DyeScratch *
dye_gimp_profile_new (const DyeGimp *gimp, gboolean importing, GError **error)
{
  g_autoptr (DyeScratch) profile = dye_scratch_new (g_get_tmp_dir ());

  if (profile == NULL)
    return dye_fail_null (error, _ ("A folder for GIMP cannot be made in %s: %s."),
                          g_get_tmp_dir (), g_strerror (errno));
  if (!copy_plug_in (dye_scratch_path (profile), gimp, error)
      || !write_settings (dye_scratch_path (profile), gimp, importing, error))
    return NULL;
  return g_steal_pointer (&profile);
}

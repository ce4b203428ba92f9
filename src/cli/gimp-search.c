#include "cli/gimp-search.h"

#define FLATPAK_GIMP "app/org.gimp.GIMP/current/active/files/bin"
#define FLATPAK_EXTENSION "runtime/org.gimp.GIMP.Plugin.Spritedye"

/* Each system has its own place for GIMP's profiles. */
typedef enum
{
  SYSTEM_UNIX,
  SYSTEM_WINDOWS,
  SYSTEM_MACOS,
} System;

#if defined G_OS_WIN32
#define THIS_SYSTEM SYSTEM_WINDOWS
#elif defined __APPLE__
#define THIS_SYSTEM SYSTEM_MACOS
#else
#define THIS_SYSTEM SYSTEM_UNIX
#endif

/* Where GIMP's installers put it, which is not on the PATH. */
static const struct
{
  const char *variable; /* names the folder that the path is in; NULL for none */
  const char *path;
  System system;
} installed[] = {
  { "LOCALAPPDATA", "Programs/GIMP 3/bin", SYSTEM_WINDOWS },
  { "ProgramFiles", "GIMP 3/bin", SYSTEM_WINDOWS },
  { "LOCALAPPDATA", "Programs/GIMP 2/bin", SYSTEM_WINDOWS },
  { "ProgramFiles", "GIMP 2/bin", SYSTEM_WINDOWS },
  { "HOME", "Applications/GIMP.app/Contents/MacOS", SYSTEM_MACOS },
  { NULL, "/Applications/GIMP.app/Contents/MacOS", SYSTEM_MACOS },
};

void
dye_gimp_free (DyeGimp *gimp)
{
  g_free (gimp->program);
  g_free (gimp->profile);
  g_free (gimp->plug_in);
  g_free (gimp);
}

static char *
find_profile (const DyeGimp *gimp, System system)
{
  const char *chosen = g_getenv (gimp->major == 3 ? "GIMP3_DIRECTORY" : "GIMP2_DIRECTORY");
  g_autofree char *version = g_strdup_printf ("%d.%d", gimp->major, gimp->minor);

  if (chosen != NULL)
    return g_canonicalize_filename (chosen, g_get_home_dir ());
  if (system == SYSTEM_WINDOWS && g_getenv ("APPDATA") != NULL)
    return g_build_filename (g_getenv ("APPDATA"), "GIMP", version, NULL);
  if (system == SYSTEM_MACOS)
    return g_build_filename (g_get_home_dir (), "Library/Application Support/GIMP", version, NULL);
  return g_build_filename (g_get_user_config_dir (), "GIMP", version, NULL);
}

/* The plug-in of the build that this program is in, or else one that is installed. */
static char *
find_plug_in (const DyeGimp *gimp, const char *own_path)
{
  g_autofree char *program = g_find_program_in_path (own_path);
  g_autofree char *beside = g_path_get_dirname (program != NULL ? program : own_path);
  g_autofree char *built = g_strdup_printf ("%s/../../plugin/gimp-%d", beside, gimp->major);
  g_autofree char *in_profile = g_build_filename (gimp->profile, "plug-ins", "spritedye", NULL);
  const char *const folders[] = { built,
                                  gimp->major == 3 ? DYE_GIMP3_PLUGIN_DIR : DYE_GIMP2_PLUGIN_DIR,
                                  in_profile };

  for (guint i = 0; i < G_N_ELEMENTS (folders); i++)
    {
      g_autofree char *path = g_build_filename (folders[i], "spritedye", NULL);
      g_autofree char *executable = g_find_program_in_path (path);

      if (executable != NULL)
        return g_canonicalize_filename (executable, NULL);
    }
  return NULL;
}

/* Adds to @found each program in @folder that is named as GIMP 2.10's or 3's console is. */
static void
search_folder (GPtrArray *found, const char *folder, System system)
{
  g_autoptr (GRegex) console =
      g_regex_new ("^gimp-console-(?|(2)\\.(10)|(3)\\.([0-9]{1,3}))(\\.exe)?$", 0, 0, NULL);
  g_autoptr (GDir) names = g_dir_open (folder, 0, NULL);

  for (const char *name; names != NULL && (name = g_dir_read_name (names)) != NULL;)
    {
      g_auto (GStrv) pieces = g_regex_split (console, name, 0);

      if (g_strv_length (pieces) < 3)
        continue;

      DyeGimp *gimp = g_new (DyeGimp, 1);
      *gimp = (DyeGimp){ (int) g_ascii_strtoll (pieces[1], NULL, 10),
                         (int) g_ascii_strtoll (pieces[2], NULL, 10),
                         g_build_filename (folder, name, NULL) };
      gimp->profile = find_profile (gimp, system);
      g_ptr_array_add (found, gimp);
    }
}

/* The extension's folder has one folder in it, named after the processor. */
static char *
find_extension (const char *installation)
{
  g_autofree char *extension = g_build_filename (installation, FLATPAK_EXTENSION, NULL);
  g_autoptr (GDir) names = g_dir_open (extension, 0, NULL);
  const char *processor = names != NULL ? g_dir_read_name (names) : NULL;

  return processor != NULL ? g_build_filename (extension, processor,
                                               "3/active/files/plug-ins/spritedye/spritedye", NULL)
                           : NULL;
}

/* Only a plug-in that was built for the Flatpak runs inside it. */
static void
search_flatpak (GPtrArray *found)
{
  g_autofree char *own = g_build_filename (g_get_user_data_dir (), "flatpak", NULL);
  const char *const installations[] = { own, "/var/lib/flatpak" };
  g_autofree char *plug_in = NULL;
  const guint first = found->len;

  for (guint i = 0; i < G_N_ELEMENTS (installations); i++)
    {
      g_autofree char *folder = g_build_filename (installations[i], FLATPAK_GIMP, NULL);

      search_folder (found, folder, SYSTEM_UNIX);
      if (plug_in == NULL)
        plug_in = find_extension (installations[i]);
    }
  for (guint i = first; i < found->len; i++)
    {
      DyeGimp *gimp = found->pdata[i];

      gimp->is_flatpak = TRUE;
      gimp->plug_in = g_strdup (plug_in);
    }
}

static int
newest_first (const void *a, const void *b)
{
  const DyeGimp *first = *(DyeGimp *const *) a;
  const DyeGimp *second = *(DyeGimp *const *) b;

  return first->major != second->major ? second->major - first->major
                                       : second->minor - first->minor;
}

/* Among those of one version, the order is that of the search. */
static GPtrArray *
list_gimps (void)
{
  GPtrArray *found = g_ptr_array_new_with_free_func ((GDestroyNotify) dye_gimp_free);
  g_auto (GStrv) path =
      g_strsplit (g_getenv ("PATH") != NULL ? g_getenv ("PATH") : "", G_SEARCHPATH_SEPARATOR_S, -1);

  for (char **folder = path; *folder != NULL; folder++)
    search_folder (found, *folder, THIS_SYSTEM);
  for (guint i = 0; i < G_N_ELEMENTS (installed); i++)
    {
      const char *root = installed[i].variable != NULL ? g_getenv (installed[i].variable) : "";
      g_autofree char *folder = g_build_filename (root, installed[i].path, NULL);

      if (root != NULL)
        search_folder (found, folder, installed[i].system);
    }
  search_flatpak (found);
  g_ptr_array_sort (found, newest_first);
  return found;
}

DyeGimp *
dye_gimp_find (const char *own_path, GError **error)
{
  const char *setting = g_getenv ("SPRITEDYE_GIMP");
  const char *wanted = g_strcmp0 (setting, "") != 0 ? setting : NULL;
  g_autoptr (GPtrArray) gimps = list_gimps ();
  g_autofree char *without_plug_in = NULL;

  for (guint i = 0; i < gimps->len; i++)
    {
      DyeGimp *gimp = gimps->pdata[i];

      if (wanted != NULL && !g_str_equal (wanted, gimp->major == 3 ? "3" : "2"))
        continue;
      if (!gimp->is_flatpak)
        gimp->plug_in = find_plug_in (gimp, own_path);
      if (gimp->plug_in != NULL)
        return g_ptr_array_steal_index (gimps, i);
      if (without_plug_in == NULL)
        without_plug_in = g_strdup_printf ("%d.%d", gimp->major, gimp->minor);
    }

  if (without_plug_in != NULL)
    return dye_fail_null (error,
                          _ ("Only GIMP can open this file, and Spritedye's plug-in for GIMP %s is "
                             "not installed. Install it, or give PNG files."),
                          without_plug_in);
  if (wanted != NULL)
    return dye_fail_null (error, _ ("SPRITEDYE_GIMP asks for GIMP \"%s\", which is not installed."),
                          wanted);
  return dye_fail_null (error, _ ("Only GIMP can open this file, and no GIMP 2.10 or 3 is on the "
                                  "PATH or where its installers put it. Install GIMP, or give PNG "
                                  "files."));
}

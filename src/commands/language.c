#include "commands/language.h"

#include "base/error.h"

#include <locale.h>

const char *
dye_locale_folder (void)
{
  const char *folder = g_getenv ("SPRITEDYE_LOCALE_DIR");

  if (folder != NULL)
    return folder;
#ifdef G_OS_WIN32
  /* Nothing has a fixed place on Windows, so the catalogues are beside the executable. */
  g_autofree char *own = g_win32_get_package_installation_directory_of_module (NULL);
  g_autofree char *beside = g_build_filename (own, "share", "locale", NULL);
  g_autofree char *encoded = g_win32_locale_filename_from_utf8 (beside);

  if (encoded != NULL)
    return g_intern_string (encoded);
#endif
  return DYE_LOCALE_DIR;
}

void
dye_language_init (void)
{
  setlocale (LC_ALL, "");
  bindtextdomain (GETTEXT_PACKAGE, dye_locale_folder ());
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
}

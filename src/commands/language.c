#include "commands/language.h"

#include "base/error.h"

#include <locale.h>

const char *
dye_locale_folder (void)
{
  const char *folder = g_getenv ("SPRITEDYE_LOCALE_DIR");

  return folder != NULL ? folder : DYE_LOCALE_DIR;
}

void
dye_language_init (void)
{
  setlocale (LC_ALL, "");
  bindtextdomain (GETTEXT_PACKAGE, dye_locale_folder ());
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
}

/* Keeps GIO from listing the programs that Windows has installed.
 *
 * GIO does that on a thread of its own, which it starts before main(), whether or not the list is
 * ever asked for. Spritedye never asks, and a short command would exit while the thread is still
 * reading the registry. Where GIO is linked statically, the linker's --wrap sends its call here. */
#include <glib.h>

#ifdef G_OS_WIN32
void __wrap_gio_win32_appinfo_init (gboolean waits);

void
__wrap_gio_win32_appinfo_init (G_GNUC_UNUSED gboolean waits)
{
}
#endif

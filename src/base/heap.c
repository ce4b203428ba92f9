#include "base/heap.h"

#include "base/error.h"
#include "base/lock.h"
#include "base/scratch.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

/* Removing the unfinished files takes a little memory too, so that much is set aside. */
#define RESERVE_SIZE ((gsize) 100 << 10)

static void *reserve;

void
dye_heap_keep_freed (void)
{
#ifdef __GLIBC__
  mallopt (M_MMAP_THRESHOLD, 8 << 20);
  mallopt (M_TRIM_THRESHOLD, 32 << 20);
#endif
}

/* The first thread that comes here tidies up, and any other waits for the end. */
G_GNUC_NORETURN static void
end_process (const char *untranslated)
{
  static GMutex first_come;
  static _Thread_local gboolean is_ending;

  if (is_ending)
    _Exit (1);
  is_ending = TRUE;
  g_mutex_lock (&first_come);
  g_free (reserve);
  (void) fprintf (stderr, "spritedye: %s\n", _ (untranslated));
  dye_scratch_abandon_all ();
  dye_lock_abandon_all ();
  _Exit (1);
}

void
dye_heap_give_up (void)
{
  end_process (N_ ("There is not enough memory. Work on fewer or smaller pictures at a time."));
}

static void
on_fatal_error (const char *domain, GLogLevelFlags level, const char *message, void *data)
{
  if (strstr (message, "failed to allocate") != NULL || strstr (message, "creating thread") != NULL)
    dye_heap_give_up ();
  if (strstr (message, "Creating pipes") != NULL)
    end_process (N_ ("Too many files are open. Raise the limit, as with \"ulimit -n 1024\"."));
  g_log_default_handler (domain, level, message, data);
}

void
dye_heap_refuse_when_exhausted (void)
{
  reserve = g_malloc (RESERVE_SIZE);
  g_log_set_handler ("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL, on_fatal_error, NULL);
}

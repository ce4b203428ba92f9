#include "base/heap.h"

#include "base/error.h"
#include "base/scratch.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

void
dye_heap_keep_freed (void)
{
#ifdef __GLIBC__
  mallopt (M_MMAP_THRESHOLD, 8 << 20);
  mallopt (M_TRIM_THRESHOLD, 32 << 20);
#endif
}

static void
on_fatal_error (const char *domain, GLogLevelFlags level, const char *message, void *data)
{
  if (strstr (message, "failed to allocate") != NULL || strstr (message, "creating thread") != NULL)
    (void) fprintf (stderr, "spritedye: %s\n",
                    _ ("There is not enough memory. Work on fewer or smaller pictures at a time."));
  else if (strstr (message, "Creating pipes") != NULL)
    (void) fprintf (stderr, "spritedye: %s\n",
                    _ ("Too many files are open. Raise the limit, as with \"ulimit -n 1024\"."));
  else
    {
      g_log_default_handler (domain, level, message, data);
      return;
    }
  dye_scratch_abandon_all ();
  _Exit (1);
}

void
dye_heap_refuse_when_exhausted (void)
{
  g_log_set_handler ("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL, on_fatal_error, NULL);
}

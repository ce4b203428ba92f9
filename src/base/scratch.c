#include "base/scratch.h"

#include "base/lock.h"

#include <errno.h>
#include <glib/gstdio.h>

#define PREFIX ".spritedye-scratch-"

struct DyeScratch
{
  char *path;
  DyeLock *lock;
};

static GRecMutex mutex;
static GSList *in_use; /* of DyeScratch, the newest first */

static gboolean
is_real_folder (const char *path)
{
  return !g_file_test (path, G_FILE_TEST_IS_SYMLINK) && g_file_test (path, G_FILE_TEST_IS_DIR);
}

/* Leaves only the file that locks the folder. Links are removed, and never followed. */
static void
empty_folder (const char *path)
{
  g_autoptr (GDir) folder = g_dir_open (path, 0, NULL);

  for (const char *name; folder != NULL && (name = g_dir_read_name (folder)) != NULL;)
    {
      g_autofree char *child = g_build_filename (path, name, NULL);

      if (!dye_lock_owns_name (name) && g_remove (child) != 0 && is_real_folder (child))
        {
          empty_folder (child);
          g_rmdir (child);
        }
    }
}

static void
remove_folder (const char *path, DyeLock *lock)
{
  empty_folder (path);
  dye_lock_free (lock);
  g_rmdir (path);
}

static void
clear_leftovers (const char *parent)
{
  g_autoptr (GDir) folder = g_dir_open (parent, 0, NULL);

  for (const char *name; folder != NULL && (name = g_dir_read_name (folder)) != NULL;)
    if (g_str_has_prefix (name, PREFIX))
      {
        g_autofree char *path = g_build_filename (parent, name, NULL);
        g_autoptr (DyeLock) lock = is_real_folder (path) ? dye_lock_try_folder (path) : NULL;

        if (lock != NULL && dye_lock_is_exclusive (lock))
          remove_folder (path, g_steal_pointer (&lock));
      }
}

DyeScratch *
dye_scratch_new (const char *parent)
{
  DyeScratch made = { NULL };

  clear_leftovers (parent);

  /* Another run may take the new folder for a leftover in the instant before it is locked. */
  while (made.lock == NULL)
    {
      g_autofree char *name = g_strdup_printf (PREFIX "%08x%08x", g_random_int (), g_random_int ());
      g_autofree char *path = g_build_filename (parent, name, NULL);

      made.lock = dye_lock_try_folder (path);
      if (made.lock != NULL)
        made.path = g_steal_pointer (&path);
      else if (errno != EAGAIN)
        return NULL;
    }

  /* The bit that hands a shared folder's group down to new files must stay. */
  GStatBuf status;
  if (g_stat (made.path, &status) == 0)
    g_chmod (made.path, (int) (status.st_mode & 07700));

  DyeScratch *scratch = g_memdup2 (&made, sizeof made);
  g_rec_mutex_lock (&mutex);
  in_use = g_slist_prepend (in_use, scratch);
  g_rec_mutex_unlock (&mutex);
  return scratch;
}

const char *
dye_scratch_path (const DyeScratch *scratch)
{
  return scratch->path;
}

void
dye_scratch_free (DyeScratch *scratch)
{
  g_rec_mutex_lock (&mutex);
  in_use = g_slist_remove (in_use, scratch);
  g_rec_mutex_unlock (&mutex);

  remove_folder (scratch->path, scratch->lock);
  g_free (scratch->path);
  g_free (scratch);
}

void
dye_scratch_abandon_all (void)
{
  /* The mutex stays locked, and the paths allocated, since other threads are still at work. */
  g_rec_mutex_lock (&mutex);
  for (const GSList *item = g_steal_pointer (&in_use); item != NULL; item = item->next)
    {
      const DyeScratch *scratch = item->data;

      remove_folder (scratch->path, scratch->lock);
    }
}

#include "base/lock.h"

#include <errno.h>
#include <glib/gstdio.h>

#ifdef G_OS_WIN32
#include <windows.h>
#else
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>
#endif

#define LOCK_NAME ".spritedye-lock"
#define PAUSE (10 * G_TIME_SPAN_MILLISECOND)
#define PAUSES_BEFORE_NOTE 300

/* How often to try again when a run that is leaving takes the file or its folder away. */
#define MOST_TRIES 20

struct DyeLock
{
  char *path;
  GPtrArray *made; /* the folders that were missing, the innermost first */
  gboolean is_exclusive;
#ifdef G_OS_WIN32
  HANDLE handle;
#else
  int descriptor;
#endif
};

static GRecMutex mutex;
static GSList *all_held; /* of DyeLock, the newest first */

/* Each system's open_file returns 0, or an errno: EAGAIN for a file that another run holds, and
 * ENOENT for one that went away. */
#ifdef G_OS_WIN32

static int
open_file (DyeLock *lock)
{
  g_autofree gunichar2 *path = g_utf8_to_utf16 (lock->path, -1, NULL, NULL, NULL);
  DWORD cause = ERROR_ACCESS_DENIED;

  /* Access is also denied for a moment while the last holder's file is being deleted. */
  for (int tries = 0; path != NULL && cause == ERROR_ACCESS_DENIED && tries < MOST_TRIES; tries++)
    {
      g_usleep (tries > 0 ? PAUSE : 0);
      lock->handle =
          CreateFileW (path, GENERIC_WRITE, 0, NULL, OPEN_ALWAYS, FILE_FLAG_DELETE_ON_CLOSE, NULL);
      lock->is_exclusive = lock->handle != INVALID_HANDLE_VALUE;
      if (lock->is_exclusive)
        return 0;
      cause = GetLastError ();
    }
  if (cause == ERROR_SHARING_VIOLATION)
    return EAGAIN;
  return cause == ERROR_PATH_NOT_FOUND ? ENOENT : EACCES;
}

static void
close_file (DyeLock *lock)
{
  CloseHandle (lock->handle);
}

#else

static int
open_file (DyeLock *lock)
{
  struct stat held, named;

  lock->descriptor = g_open (lock->path, O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666);
  if (lock->descriptor < 0)
    return errno;

  lock->is_exclusive = flock (lock->descriptor, LOCK_EX | LOCK_NB) == 0;
  const gboolean is_busy = !lock->is_exclusive && errno == EWOULDBLOCK;

  /* The last holder may have deleted the file after it was opened here. */
  if (!is_busy && fstat (lock->descriptor, &held) == 0 && stat (lock->path, &named) == 0
      && held.st_ino == named.st_ino)
    return 0;
  close (lock->descriptor);
  return is_busy ? EAGAIN : ENOENT;
}

static void
close_file (DyeLock *lock)
{
  g_unlink (lock->path);
  close (lock->descriptor);
}

#endif

static int
make_folders (DyeLock *lock, const char *folder)
{
  g_autofree char *missing = g_strdup (folder);

  while (!g_file_test (missing, G_FILE_TEST_EXISTS)
         && !g_ptr_array_find_with_equal_func (lock->made, missing, g_str_equal, NULL))
    {
      g_ptr_array_add (lock->made, missing);
      missing = g_path_get_dirname (missing);
    }
  return g_mkdir_with_parents (folder, 0777) == 0 ? 0 : errno;
}

static void
discard (DyeLock *lock)
{
  for (guint i = 0; i < lock->made->len; i++)
    g_rmdir (lock->made->pdata[i]);
  g_ptr_array_unref (lock->made);
  g_free (lock->path);
  g_free (lock);
}

DyeLock *
dye_lock_try_folder (const char *folder)
{
  DyeLock *lock = g_new0 (DyeLock, 1);
  int cause = ENOENT;

  lock->path = g_build_filename (folder, LOCK_NAME, NULL);
  lock->made = g_ptr_array_new_with_free_func (g_free);
  for (int tries = 0; cause == ENOENT && tries < MOST_TRIES; tries++)
    {
      cause = make_folders (lock, folder);
      if (cause == 0)
        cause = open_file (lock);
    }
  if (cause != 0)
    {
      discard (lock);
      errno = cause;
      return NULL;
    }
  g_rec_mutex_lock (&mutex);
  all_held = g_slist_prepend (all_held, lock);
  g_rec_mutex_unlock (&mutex);
  return lock;
}

DyeLock *
dye_lock_folder (const char *folder, DyeReporter *reporter, GError **error)
{
  for (guint pauses = 0;; pauses++)
    {
      DyeLock *lock = dye_lock_try_folder (folder);
      const int cause = errno;

      if (lock != NULL)
        return lock;
      if (cause != EAGAIN)
        return dye_fail_null (error, _ ("Cannot write %s: %s."), folder, g_strerror (cause));
      if (pauses == PAUSES_BEFORE_NOTE)
        dye_note (reporter, _ ("Waiting for another run that is writing to %s."), folder);
      if (!dye_progress (reporter, 0, 1, error))
        return NULL;
      g_usleep (PAUSE);
    }
}

gboolean
dye_lock_is_exclusive (const DyeLock *lock)
{
  return lock->is_exclusive;
}

gboolean
dye_lock_owns_name (const char *name)
{
  return g_str_equal (name, LOCK_NAME);
}

void
dye_lock_free (DyeLock *lock)
{
  g_rec_mutex_lock (&mutex);
  all_held = g_slist_remove (all_held, lock);
  g_rec_mutex_unlock (&mutex);

  close_file (lock);
  discard (lock);
}

void
dye_lock_abandon_all (void)
{
  /* The mutex stays locked, so that no other thread frees one of them again. */
  g_rec_mutex_lock (&mutex);
  while (all_held != NULL)
    dye_lock_free (all_held->data);
}

#include "base/draft.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#ifndef O_BINARY
#define O_BINARY 0
#endif

/* An unnamed file lives only while it is open, and a process may often open just 1,024. */
#define MOST_UNNAMED 512

#define COMPARE_SIZE ((gsize) 1 << 16)

struct DyeDraft
{
  char *path;
  char *temporary; /* NULL while the file is unnamed, and once it is published */
  int descriptor;  /* -1 once closed */
  gboolean unnamed;
  guint64 size;
};

static int n_unnamed;

/* Writing to a symbolic link changes the file that it points to. */
static char *
follow_link (const char *path)
{
#ifdef G_OS_UNIX
  char *target = g_file_test (path, G_FILE_TEST_IS_SYMLINK) ? realpath (path, NULL) : NULL;

  if (target != NULL)
    return target;
#endif
  return g_strdup (path);
}

/* Drafts wait in a folder that exists, so that a failed run has made none. */
static char *
nearest_folder (const char *path)
{
  char *folder = g_path_get_dirname (path);

  while (!g_file_test (folder, G_FILE_TEST_IS_DIR))
    {
      char *parent = g_path_get_dirname (folder);
      const gboolean is_top = strcmp (parent, folder) == 0;

      g_free (folder);
      folder = parent;
      if (is_top)
        break;
    }
  return folder;
}

static char *
hidden_name (const char *path)
{
  g_autofree char *folder = nearest_folder (path);
  g_autofree char *name = g_strdup_printf (".spritedye-%08x%08x", g_random_int (), g_random_int ());

  return g_build_filename (folder, name, NULL);
}

#ifdef O_TMPFILE

static gboolean
can_link_unnamed (void)
{
  static gsize answer; /* 1 for no, as GLib reserves 0 */

  if (g_once_init_enter (&answer))
    g_once_init_leave (&answer, 1 + (access ("/proc/self/fd", F_OK) == 0));
  return answer > 1;
}

static int
open_unnamed (const char *path)
{
  if (g_atomic_int_get (&n_unnamed) >= MOST_UNNAMED || !can_link_unnamed ())
    return -1;

  g_autofree char *folder = nearest_folder (path);
  return open (folder, O_TMPFILE | O_RDWR | O_CLOEXEC, 0666);
}

static gboolean
link_unnamed (const DyeDraft *draft, const char *name)
{
  char source[32];

  g_snprintf (source, sizeof source, "/proc/self/fd/%d", draft->descriptor);
  return linkat (AT_FDCWD, source, AT_FDCWD, name, AT_SYMLINK_FOLLOW) == 0;
}

#else

#define open_unnamed(path) (-1)
#define link_unnamed(draft, name) FALSE

#endif

DyeDraft *
dye_draft_new (const char *path)
{
  g_autoptr (DyeDraft) draft = g_new0 (DyeDraft, 1);

  draft->path = follow_link (path);
  draft->descriptor = open_unnamed (draft->path);
  draft->unnamed = draft->descriptor >= 0;
  if (draft->unnamed)
    {
      g_atomic_int_inc (&n_unnamed);
      return g_steal_pointer (&draft);
    }

  g_autofree char *name = hidden_name (draft->path);
  draft->descriptor = g_open (name, O_CREAT | O_EXCL | O_WRONLY | O_BINARY, 0666);
  if (draft->descriptor < 0)
    return NULL;
  draft->temporary = g_steal_pointer (&name);
  return g_steal_pointer (&draft);
}

void
dye_draft_free (DyeDraft *draft)
{
  const int cause = errno;

  if (draft->descriptor >= 0)
    close (draft->descriptor);
  if (draft->unnamed)
    g_atomic_int_add (&n_unnamed, -1);
  if (draft->temporary != NULL)
    g_unlink (draft->temporary);
  g_free (draft->temporary);
  g_free (draft->path);
  g_free (draft);
  errno = cause;
}

gboolean
dye_draft_write (DyeDraft *draft, const void *data, gsize size)
{
  for (gsize done = 0; done < size;)
    {
      const gssize written = write (draft->descriptor, (const char *) data + done, size - done);

      if (written < 0 && errno != EINTR)
        return FALSE;
      done += MAX (written, 0);
    }
  draft->size += size;
  return TRUE;
}

gboolean
dye_draft_finish (DyeDraft *draft)
{
  return draft->unnamed || close (g_steal_fd (&draft->descriptor)) == 0;
}

static gboolean
same_bytes (int first, int second)
{
  g_autofree char *buffer = g_malloc (2 * COMPARE_SIZE);
  gssize size;

  while ((size = read (first, buffer, COMPARE_SIZE)) > 0)
    if (read (second, buffer + size, size) != size || memcmp (buffer, buffer + size, size) != 0)
      return FALSE;
  return size == 0;
}

static gboolean
is_there_already (const DyeDraft *draft)
{
  GStatBuf status;

  if (g_stat (draft->path, &status) != 0 || (guint64) status.st_size != draft->size)
    return FALSE;

  const int old = g_open (draft->path, O_RDONLY | O_BINARY, 0);
  const int fresh =
      draft->unnamed ? dup (draft->descriptor) : g_open (draft->temporary, O_RDONLY | O_BINARY, 0);
  const gboolean same =
      old >= 0 && fresh >= 0 && lseek (fresh, 0, SEEK_SET) == 0 && same_bytes (old, fresh);

  if (old >= 0)
    close (old);
  if (fresh >= 0)
    close (fresh);
  return same;
}

gboolean
dye_draft_is_needless (const char *path, const void *data, gsize size)
{
  GStatBuf status;
  g_autofree char *old = NULL;
  gsize old_size;

  return g_stat (path, &status) == 0 && (guint64) status.st_size == size
         && g_file_get_contents (path, &old, &old_size, NULL) && old_size == size
         && (size == 0 || memcmp (old, data, size) == 0);
}

gboolean
dye_draft_publish (DyeDraft *draft)
{
  if (draft->unnamed && link_unnamed (draft, draft->path))
    return TRUE;
  if (is_there_already (draft))
    return TRUE;

  g_autofree char *folder = g_path_get_dirname (draft->path);
  if (g_mkdir_with_parents (folder, 0777) != 0)
    return FALSE;

  if (draft->unnamed)
    {
      if (link_unnamed (draft, draft->path))
        return TRUE;

      /* A link cannot replace a file, so for an instant the draft needs a name of its own. */
      g_autofree char *name = hidden_name (draft->path);
      if (!link_unnamed (draft, name))
        return FALSE;
      draft->temporary = g_steal_pointer (&name);
    }
  if (g_rename (draft->temporary, draft->path) != 0)
    return FALSE;
  g_clear_pointer (&draft->temporary, g_free);
  return TRUE;
}

#include "base/draft.h"

#include "base/scratch.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

#define COMPARE_SIZE ((gsize) 1 << 16)
#define MOST_LINKS 40

/* Each scratch folder takes a descriptor. Past this many, folders on one disk share one. */
#define MOST_SCRATCHES 8

typedef struct
{
  char *folder;
  guint64 device;
  DyeScratch *scratch;
} Place;

struct DyeDrafts
{
  GMutex mutex;
  GArray *places; /* of Place */
  guint count;    /* of the drafts so far, which are named by number */
};

struct DyeDraft
{
  char *path;
  char *temporary; /* NULL once it is published */
  FILE *file;      /* NULL once it is finished */
  guint64 size;
  gboolean is_new; /* there was no such file to compare with, or to take the mode of */
};

DyeDrafts *
dye_drafts_new (void)
{
  DyeDrafts *drafts = g_new0 (DyeDrafts, 1);

  g_mutex_init (&drafts->mutex);
  drafts->places = g_array_new (FALSE, FALSE, sizeof (Place));
  return drafts;
}

void
dye_drafts_free (DyeDrafts *drafts)
{
  /* A later scratch folder may lie in a folder that was made for an earlier one. */
  for (guint i = drafts->places->len; i-- > 0;)
    {
      const Place *place = &g_array_index (drafts->places, Place, i);

      dye_scratch_free (place->scratch);
      g_free (place->folder);
    }
  g_array_unref (drafts->places);
  g_mutex_clear (&drafts->mutex);
  g_free (drafts);
}

/* The disk that @folder is on, or will be on once it is made. */
static guint64
find_device (const char *folder)
{
  g_autofree char *parent = g_path_get_dirname (folder);
  GStatBuf status;

  if (g_stat (folder, &status) == 0)
    return status.st_dev;
  return g_str_equal (parent, folder) ? 0 : find_device (parent);
}

/* A file can only be renamed within its disk, so its draft is best kept in its own folder. */
static const DyeScratch *
find_scratch (GArray *places, const char *folder)
{
  for (guint i = 0; i < places->len; i++)
    if (g_str_equal (g_array_index (places, Place, i).folder, folder))
      return g_array_index (places, Place, i).scratch;

  Place place = { .device = find_device (folder) };
  for (guint i = 0; places->len >= MOST_SCRATCHES && i < places->len; i++)
    if (g_array_index (places, Place, i).device == place.device)
      return g_array_index (places, Place, i).scratch;

  place.scratch = dye_scratch_new (folder);
  if (place.scratch != NULL)
    {
      place.folder = g_strdup (folder);
      g_array_append_val (places, place);
    }
  return place.scratch;
}

static char *
name_temporary (DyeDrafts *drafts, const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&drafts->mutex);
  const DyeScratch *scratch = find_scratch (drafts->places, folder);

  return scratch != NULL ? g_strdup_printf ("%s" G_DIR_SEPARATOR_S "%u", dye_scratch_path (scratch),
                                            drafts->count++)
                         : NULL;
}

/* The file that @path finally stands for, which need not exist yet. */
static char *
follow_links (const char *path)
{
  char *file = g_strdup (path);

  for (int i = 0; i < MOST_LINKS && g_file_test (file, G_FILE_TEST_IS_SYMLINK); i++)
    {
      g_autofree char *folder = g_path_get_dirname (file);
      g_autofree char *target = g_file_read_link (file, NULL);

      if (target == NULL)
        break;
      g_free (file);
      file = g_build_filename (g_path_is_absolute (target) ? "" : folder, target, NULL);
    }
  return file;
}

DyeDraft *
dye_draft_new (DyeDrafts *drafts, const char *path)
{
  g_autoptr (DyeDraft) draft = g_new0 (DyeDraft, 1);
  GStatBuf status;

  draft->is_new = g_lstat (path, &status) != 0;
  draft->path = draft->is_new ? g_strdup (path) : follow_links (path);
  draft->temporary = name_temporary (drafts, draft->path);
  draft->file = draft->temporary != NULL ? g_fopen (draft->temporary, "wb") : NULL;
  if (draft->file == NULL)
    return NULL;

  /* Callers write large pieces, which a buffer would only cut up. */
  (void) setvbuf (draft->file, NULL, _IONBF, 0);
  return g_steal_pointer (&draft);
}

void
dye_draft_free (DyeDraft *draft)
{
  const int cause = errno;

  if (draft->file != NULL)
    (void) fclose (draft->file);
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
  draft->size += size;
  return size == 0 || fwrite (data, 1, size, draft->file) == size;
}

static gboolean
has_size (const char *path, guint64 size)
{
  GStatBuf status;

  return g_stat (path, &status) == 0 && (guint64) status.st_size == size;
}

static gboolean
read_alike (FILE *first, FILE *second)
{
  g_autofree char *buffer = g_malloc (2 * COMPARE_SIZE);

  for (gsize size = COMPARE_SIZE; size == COMPARE_SIZE;)
    {
      size = fread (buffer, 1, COMPARE_SIZE, first);
      if (fread (buffer + size, 1, size, second) != size
          || memcmp (buffer, buffer + size, size) != 0)
        return FALSE;
    }
  return !ferror (first);
}

static gboolean
is_there_already (const DyeDraft *draft)
{
  FILE *old = has_size (draft->path, draft->size) ? g_fopen (draft->path, "rb") : NULL;
  FILE *fresh = old != NULL ? g_fopen (draft->temporary, "rb") : NULL;
  const gboolean is_same = fresh != NULL && read_alike (old, fresh);

  if (old != NULL)
    (void) fclose (old);
  if (fresh != NULL)
    (void) fclose (fresh);
  return is_same;
}

gboolean
dye_draft_finish (DyeDraft *draft, gboolean *changes)
{
  if (fclose (g_steal_pointer (&draft->file)) != 0)
    return FALSE;
  *changes = draft->is_new || !is_there_already (draft);
  return TRUE;
}

gboolean
dye_draft_is_needless (const char *path, const void *data, gsize size)
{
  g_autofree char *old = NULL;
  gsize old_size;

  return has_size (path, size) && g_file_get_contents (path, &old, &old_size, NULL)
         && old_size == size && (size == 0 || memcmp (old, data, size) == 0);
}

gboolean
dye_draft_publish (DyeDraft *draft)
{
  GStatBuf old;

  if (!draft->is_new && g_stat (draft->path, &old) == 0)
    g_chmod (draft->temporary, (int) (old.st_mode & 07777));
  if (g_rename (draft->temporary, draft->path) != 0)
    {
      /* The folder is still missing if the draft was kept in that of another file. */
      g_autofree char *folder = g_path_get_dirname (draft->path);

      if (g_mkdir_with_parents (folder, 0777) != 0 || g_rename (draft->temporary, draft->path) != 0)
        return FALSE;
    }
  g_clear_pointer (&draft->temporary, g_free);
  return TRUE;
}

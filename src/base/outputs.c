#include "base/outputs.h"

#include "base/depfile.h"
#include "base/draft.h"
#include "base/lock.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

#define LONGEST_NAME 255

typedef enum
{
  CLAIMED,
  OPEN,
  WAITING,
  PLACED,
} Stage;

/* A bake may have millions of these, so they are kept small. */
typedef struct
{
  DyeDraft *draft; /* while WAITING, unless the file is right already */
  guint hash;      /* of the folded path */
  guint rank;
  guint8 stage;
  char path[];
} Output;

struct DyeOutputs
{
  GMutex lock;
  DyeDrafts *drafts;
  DyeLock *folder_lock;   /* may be NULL */
  GPtrArray *claimed;     /* of Output, in order */
  GHashTable *by_name;    /* the same outputs, as a set by their folded paths */
  GPtrArray *inputs;      /* of paths, in order */
  GHashTable *identities; /* what identifies each input's file, whatever path leads to it */
  char *current_folder;
  char *depfile_target;
  gboolean may_overwrite;
  gboolean eager;
};

struct DyeFile
{
  DyeOutputs *outputs;
  Output *output;
  DyeDraft *draft; /* NULL once closed */
};

/* A copy of @path as it is listed. Windows takes slashes too, and make takes nothing else. */
static char *
with_slashes (const char *path)
{
  return g_strdelimit (g_strdup (path), G_DIR_SEPARATOR_S, '/');
}

/* Equal for two paths that would be one file on Windows or macOS. */
static char *
folded_name (const char *path, const char *current_folder)
{
  g_autofree char *absolute = g_canonicalize_filename (path, current_folder);

  if (g_str_is_ascii (absolute))
    return g_ascii_strdown (absolute, -1);
  if (!g_utf8_validate (absolute, -1, NULL))
    return g_steal_pointer (&absolute);

  g_autofree char *folded = g_utf8_casefold (absolute, -1);
  return g_utf8_normalize (folded, -1, G_NORMALIZE_NFC);
}

static Output *
output_new (const DyeOutputs *outputs, const char *path)
{
  g_autofree char *name = folded_name (path, outputs->current_folder);
  const gsize size = strlen (path) + 1;
  Output *output = g_malloc0 (MAX (offsetof (Output, path) + size, sizeof (Output)));

  output->hash = g_str_hash (name);
  memcpy (output->path, path, size);
  return output;
}

static guint
output_hash (const void *output)
{
  return ((const Output *) output)->hash;
}

static gboolean
output_equal (const void *a, const void *b)
{
  const char *first = ((const Output *) a)->path;
  const char *second = ((const Output *) b)->path;

  if (strcmp (first, second) == 0)
    return TRUE;

  g_autofree char *first_name = folded_name (first, NULL);
  g_autofree char *second_name = folded_name (second, NULL);
  return strcmp (first_name, second_name) == 0;
}

static void
output_free (void *data)
{
  Output *output = data;

  g_clear_pointer (&output->draft, dye_draft_free);
  g_free (output);
}

DyeOutputs *
dye_outputs_new (void)
{
  DyeOutputs *outputs = g_new0 (DyeOutputs, 1);

  g_mutex_init (&outputs->lock);
  outputs->current_folder = g_get_current_dir ();
  outputs->drafts = dye_drafts_new ();
  outputs->claimed = g_ptr_array_new_with_free_func (output_free);
  outputs->by_name = g_hash_table_new (output_hash, output_equal);
  outputs->inputs = g_ptr_array_new_with_free_func (g_free);
  outputs->identities = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  return outputs;
}

void
dye_outputs_free (DyeOutputs *outputs)
{
  g_ptr_array_unref (outputs->claimed);
  dye_drafts_free (outputs->drafts);
  g_clear_pointer (&outputs->folder_lock, dye_lock_free);
  g_hash_table_unref (outputs->by_name);
  g_ptr_array_unref (outputs->inputs);
  g_hash_table_unref (outputs->identities);
  g_free (outputs->current_folder);
  g_free (outputs->depfile_target);
  g_mutex_clear (&outputs->lock);
  g_free (outputs);
}

/* Equal for all the ways to one file, through links too. Windows numbers only its drives, and a
 * path there may leave the drive out. */
static char *
identity_of (const char *path, const GStatBuf *status)
{
  if (status->st_ino == 0)
    {
      g_autofree char *name = folded_name (path, NULL);

      return g_strdup_printf ("%llx:%s", (unsigned long long) status->st_dev,
                              g_path_skip_root (name));
    }
  return g_strdup_printf ("%llx:%llx", (unsigned long long) status->st_dev,
                          (unsigned long long) status->st_ino);
}

void
dye_outputs_add_input (DyeOutputs *outputs, const char *path)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&outputs->lock);
  GStatBuf status;

  if (g_stat (path, &status) == 0
      && g_hash_table_add (outputs->identities, identity_of (path, &status)))
    g_ptr_array_add (outputs->inputs, with_slashes (path));
}

gboolean
dye_outputs_is_input (DyeOutputs *outputs, const char *path)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&outputs->lock);
  GStatBuf status;
  g_autofree char *identity = g_stat (path, &status) == 0 ? identity_of (path, &status) : NULL;

  return identity != NULL && g_hash_table_contains (outputs->identities, identity);
}

void
dye_outputs_allow_overwrite (DyeOutputs *outputs)
{
  outputs->may_overwrite = TRUE;
}

void
dye_outputs_set_eager (DyeOutputs *outputs)
{
  outputs->eager = TRUE;
}

gboolean
dye_outputs_hold_folder (DyeOutputs *outputs, const char *folder, DyeReporter *reporter,
                         GError **error)
{
  if (outputs->folder_lock == NULL)
    outputs->folder_lock = dye_lock_folder (folder, reporter, error);
  return outputs->folder_lock != NULL;
}

static gboolean
fail_to_write (const char *path, int cause, GError **error)
{
  return dye_fail (error, _ ("Cannot write %s: %s."), path, g_strerror (cause));
}

/* Like g_stat, for a path whose folders may have yet to be made. Returns an errno, or 0. */
static int
look_ahead (const char *path, GStatBuf *status)
{
  const char *name = path + strlen (path);

  while (name > path && !G_IS_DIR_SEPARATOR (name[-1]))
    name--;
  if (*name == '\0')
    return EISDIR;
  if (strlen (name) > LONGEST_NAME)
    return ENAMETOOLONG;
  if (g_stat (path, status) == 0)
    return S_ISDIR (status->st_mode) ? EISDIR : 0;
  if (errno != ENOENT || strstr (path, "..") == NULL)
    return errno;

  g_autofree char *direct = g_canonicalize_filename (path, NULL);
  return g_stat (direct, status) == 0 && S_ISREG (status->st_mode) ? 0 : ENOENT;
}

static gboolean
check_replaceable (DyeOutputs *outputs, const char *path, GError **error)
{
  GStatBuf status;

  if (*path == '\0')
    return dye_fail (error, _ ("The name of the output file is empty."));

  const int cause = look_ahead (path, &status);
  if (cause != 0)
    return cause == ENOENT || fail_to_write (path, cause, error);
  if (!S_ISREG (status.st_mode))
    return dye_fail (error, _ ("Cannot write %s: it is not an ordinary file."), path);

  g_autofree char *identity = identity_of (path, &status);
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&outputs->lock);
  if (!outputs->may_overwrite && g_hash_table_contains (outputs->identities, identity))
    return dye_fail (
        error,
        _ ("%s is an input and would be overwritten. Choose another output, or add --overwrite."),
        path);
  return TRUE;
}

/* With @to_open, an earlier claim of this very path is taken up. */
static Output *
claim (DyeOutputs *outputs, const char *given, guint rank, gboolean to_open, GError **error)
{
  g_autofree char *path = with_slashes (given);

  if (!check_replaceable (outputs, path, error))
    return NULL;

  g_autofree Output *fresh = output_new (outputs, path);
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&outputs->lock);
  Output *output = g_hash_table_lookup (outputs->by_name, fresh);

  if (output != NULL && strcmp (output->path, path) != 0)
    return dye_fail_null (error,
                          _ ("The outputs %s and %s would be one file where letter case is "
                             "ignored. Rename one of them."),
                          output->path, path);
  if (output != NULL && !(to_open && output->stage == CLAIMED))
    return dye_fail_null (error, _ ("Two outputs would both be %s. Rename one of them."), path);

  if (output == NULL)
    {
      output = g_steal_pointer (&fresh);
      output->rank = rank;
      g_ptr_array_add (outputs->claimed, output);
      g_hash_table_add (outputs->by_name, output);
    }
  output->stage = to_open ? OPEN : CLAIMED;
  return output;
}

gboolean
dye_outputs_claim (DyeOutputs *outputs, const char *path, GError **error)
{
  return dye_outputs_claim_ranked (outputs, path, 0, error);
}

gboolean
dye_outputs_claim_ranked (DyeOutputs *outputs, const char *path, guint rank, GError **error)
{
  return claim (outputs, path, rank, FALSE, error) != NULL;
}

static DyeFile *
start_file (DyeOutputs *outputs, Output *output, GError **error)
{
  DyeDraft *draft = dye_draft_new (outputs->drafts, output->path);

  if (draft == NULL)
    {
      fail_to_write (output->path, errno, error);
      return NULL;
    }

  DyeFile *file = g_new (DyeFile, 1);
  *file = (DyeFile){ outputs, output, draft };
  return file;
}

DyeFile *
dye_outputs_open (DyeOutputs *outputs, const char *path, GError **error)
{
  Output *output = claim (outputs, path, 0, TRUE, error);

  return output != NULL ? start_file (outputs, output, error) : NULL;
}

/* Takes over @draft, which may be NULL. */
static void
mark_closed (DyeOutputs *outputs, Output *output, DyeDraft *draft)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&outputs->lock);

  output->stage = outputs->eager ? PLACED : WAITING;
  output->draft = draft;
}

gboolean
dye_file_write (DyeFile *file, const void *data, gsize size, GError **error)
{
  return dye_draft_write (file->draft, data, size)
         || fail_to_write (file->output->path, errno, error);
}

gboolean
dye_file_close (DyeFile *file, GError **error)
{
  g_autoptr (DyeDraft) draft = g_steal_pointer (&file->draft);
  const gboolean eager = file->outputs->eager;
  gboolean changes;

  if (!dye_draft_finish (draft, &changes) || (changes && eager && !dye_draft_publish (draft)))
    return fail_to_write (file->output->path, errno, error);
  mark_closed (file->outputs, file->output, changes && !eager ? g_steal_pointer (&draft) : NULL);
  return TRUE;
}

void
dye_file_free (DyeFile *file)
{
  if (file == NULL)
    return;
  g_clear_pointer (&file->draft, dye_draft_free);
  g_free (file);
}

gboolean
dye_outputs_write (DyeOutputs *outputs, const char *path, const void *data, gsize size,
                   GError **error)
{
  Output *output = claim (outputs, path, 0, TRUE, error);

  if (output == NULL)
    return FALSE;
  if (dye_draft_is_needless (path, data, size))
    {
      mark_closed (outputs, output, NULL);
      return TRUE;
    }

  g_autoptr (DyeFile) file = start_file (outputs, output, error);
  return file != NULL && dye_file_write (file, data, size, error) && dye_file_close (file, error);
}

gboolean
dye_outputs_commit (DyeOutputs *outputs, GError **error)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&outputs->lock);

  for (guint i = 0; i < outputs->claimed->len; i++)
    {
      Output *output = outputs->claimed->pdata[i];

      if (output->stage != WAITING)
        continue;
      if (output->draft != NULL && !dye_draft_publish (output->draft))
        return fail_to_write (output->path, errno, error);
      g_clear_pointer (&output->draft, dye_draft_free);
      output->stage = PLACED;
    }
  dye_drafts_free (outputs->drafts);
  outputs->drafts = dye_drafts_new ();
  g_clear_pointer (&outputs->folder_lock, dye_lock_free);
  return TRUE;
}

GStrv
dye_outputs_list_changing (DyeOutputs *outputs)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&outputs->lock);
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();

  for (guint i = 0; i < outputs->claimed->len; i++)
    {
      const Output *output = outputs->claimed->pdata[i];

      if (output->draft != NULL)
        g_strv_builder_add (paths, output->path);
    }
  return g_strv_builder_end (paths);
}

static int
compare_ranks (const void *a, const void *b)
{
  const guint first = (*(Output *const *) a)->rank;
  const guint second = (*(Output *const *) b)->rank;

  return (first > second) - (first < second);
}

static GStrv
list_from_stage (DyeOutputs *outputs, Stage stage)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&outputs->lock);
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();

  g_ptr_array_sort (outputs->claimed, compare_ranks);
  for (guint i = 0; i < outputs->claimed->len; i++)
    {
      const Output *output = outputs->claimed->pdata[i];

      if (output->stage >= stage)
        g_strv_builder_add (paths, output->path);
    }
  return g_strv_builder_end (paths);
}

GStrv
dye_outputs_list (DyeOutputs *outputs)
{
  return list_from_stage (outputs, PLACED);
}

GStrv
dye_outputs_list_closed (DyeOutputs *outputs)
{
  return list_from_stage (outputs, WAITING);
}

void
dye_outputs_set_depfile_target (DyeOutputs *outputs, const char *target)
{
  g_free (outputs->depfile_target);
  outputs->depfile_target = g_strdup (target);
}

static int
compare_paths (const void *a, const void *b)
{
  return strcmp (*(char *const *) a, *(char *const *) b);
}

gboolean
dye_outputs_write_depfile (DyeOutputs *outputs, const char *path, GError **error)
{
  g_auto (GStrv) written = dye_outputs_list_closed (outputs);
  char *const chosen[] = { outputs->depfile_target, NULL };

  /* Threads may have read the inputs in any order. */
  g_ptr_array_sort (outputs->inputs, compare_paths);

  g_autofree char *rule =
      dye_depfile_rule (chosen[0] != NULL ? chosen : written, outputs->inputs, error);
  return rule != NULL && dye_outputs_write (outputs, path, rule, strlen (rule), error);
}

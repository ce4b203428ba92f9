#include "commands/variants/bake-names.h"

#include "base/names.h"
#include "formats/image/image-file.h"

/* Stands for any variant. A file's name never has it. */
#define ANY "*"

enum
{
  FIELD_DIR,
  FIELD_NAME,
  FIELD_VARIANT,
  N_FIELDS,
};

static const char *const fields[N_FIELDS + 1] = { "{dir}", "{name}", "{variant}", NULL };

/* The field that @text starts with, or N_FIELDS. */
static int
find_field (const char *text)
{
  int field = 0;

  while (field < N_FIELDS && g_ascii_strncasecmp (text, fields[field], strlen (fields[field])) != 0)
    field++;
  return field;
}

/* With slashes, and without an extension that was typed out of habit. */
static char *
read_pattern (const DyeJob *job)
{
  const char *typed = dye_arguments_text (job->arguments, "pattern");
  char *pattern = dye_image_format_for_path (typed) != NULL ? dye_path_with_ending (typed, "")
                                                            : g_strdup (typed);

  return g_strdelimit (pattern, "\\", '/');
}

gboolean
dye_bake_check_pattern (const DyeJob *job, GError **error)
{
  g_autofree char *pattern = read_pattern (job);
  g_auto (GStrv) names = g_strsplit (pattern, "/", -1);

  for (const char *brace = strchr (pattern, '{'); brace != NULL; brace = strchr (brace + 1, '{'))
    if (find_field (brace) == N_FIELDS)
      {
        g_autofree char *wrong = g_strndup (brace, strcspn (brace, "}") + 1);
        g_autofree char *hint = dye_name_suggest (wrong, fields);

        return dye_fail_usage (error, _ ("--pattern has no field %s.%s"), wrong, hint);
      }
  if (pattern[0] == '\0' || g_str_has_suffix (pattern, "/") || g_path_is_absolute (pattern)
      || g_strv_contains ((const char *const *) names, ".."))
    return dye_fail_usage (error,
                           _ ("--pattern must name a file inside the output folder, as %s "
                              "does."),
                           "{dir}/{variant}/{name}");
  return TRUE;
}

/* The names of the folders below the output folder, and then the file's. @variant goes in as it is.
 */
static GStrv
fill_pattern (const DyeJob *job, guint index, const char *variant)
{
  const DyeInput *input = job->inputs->pdata[index];
  g_autofree char *pattern = read_pattern (job);
  g_autofree char *name = dye_name_for_file (input->name);
  const char *values[N_FIELDS] = { input->below != NULL ? input->below : "", name, variant };
  g_autoptr (GString) filled = g_string_new (NULL);

  for (const char *at = pattern; *at != '\0';)
    {
      const int field = find_field (at);

      g_string_append_len (filled, field < N_FIELDS ? values[field] : at,
                           field < N_FIELDS ? -1 : 1);
      at += field < N_FIELDS ? strlen (fields[field]) : 1;
    }

  /* A variant may be called "..", and its files must still not leave the folder. */
  GStrv names = g_strsplit (filled->str, "/", -1);
  for (char **each = names; *each != NULL; each++)
    if (g_str_equal (*each, ".."))
      g_strdelimit (*each, ".", '_');
  return names;
}

char *
dye_bake_name_file (const DyeJob *job, guint index, const char *variant)
{
  g_autofree char *safe = dye_name_for_file (variant);
  g_auto (GStrv) names = fill_pattern (job, index, safe);
  g_autofree char *below = g_build_filenamev (names);

  return g_build_filename (dye_arguments_text (job->arguments, "output"), below, NULL);
}

typedef struct
{
  char *path; /* folded, with ANY for the variant */

  /* The same with the name that has the variant in it cut off there, and put last. The files of
   * two inputs can only clash if the key of one is the start of the other's. */
  char *key;
  guint index;
} Naming;

static void
naming_clear (void *naming)
{
  g_free (((Naming *) naming)->path);
  g_free (((Naming *) naming)->key);
}

/* With "--format same", hero.gif and hero.png make files that differ in their extension alone. */
static const char *
find_kept_extension (const DyeJob *job, guint index)
{
  const char *path = ((const DyeInput *) job->inputs->pdata[index])->paths[0];

  return g_strcmp0 (dye_arguments_text (job->arguments, "format"), DYE_SAME_FORMAT) == 0
                 && dye_image_format_for_path (path) != NULL
             ? strrchr (path, '.')
             : "";
}

static Naming
describe_naming (const DyeJob *job, guint index)
{
  g_auto (GStrv) names = fill_pattern (job, index, ANY);
  g_autofree char *stem = g_build_pathv ("/", names);
  g_autofree char *path = g_strconcat (stem, find_kept_extension (job, index), NULL);
  g_autoptr (GString) key = g_string_new (NULL);
  const char *varying = "";

  for (char **name = names; *name != NULL; name++)
    if (strstr (*name, ANY) != NULL)
      varying = *name;
    else if (**name != '\0')
      g_string_append_printf (key, "%s/", *name);
  g_string_append_printf (key, "/%.*s", (int) strcspn (varying, ANY), varying);
  return (Naming){ dye_name_fold (path), dye_name_fold (key->str), index };
}

static int
compare_namings (const void *a, const void *b)
{
  const int order = strcmp (((const Naming *) a)->key, ((const Naming *) b)->key);

  return order != 0 ? order : strcmp (((const Naming *) a)->path, ((const Naming *) b)->path);
}

static const char *
path_of (const DyeJob *job, const Naming *naming)
{
  return ((const DyeInput *) job->inputs->pdata[naming->index])->paths[0];
}

static gboolean
is_found_in_output (const DyeJob *job, guint index)
{
  const DyeInput *input = job->inputs->pdata[index];

  if (input->below == NULL)
    return FALSE;

  g_autofree char *path = g_canonicalize_filename (input->paths[0], NULL);
  g_autofree char *output =
      g_canonicalize_filename (dye_arguments_text (job->arguments, "output"), NULL);
  return g_str_has_prefix (path, output) && G_IS_DIR_SEPARATOR (path[strlen (output)]);
}

gboolean
dye_bake_find_rivals (const DyeJob *job, gboolean *may_clash, GError **error)
{
  g_autoptr (GArray) namings = g_array_new (FALSE, FALSE, sizeof (Naming));

  g_array_set_clear_func (namings, naming_clear);
  for (guint i = 0; i < job->inputs->len; i++)
    {
      const Naming naming = describe_naming (job, i);

      g_array_append_val (namings, naming);
      may_clash[i] = is_found_in_output (job, i);
    }
  g_array_sort (namings, compare_namings);

  /* Once they are sorted, the keys that start with one key follow it directly. */
  const Naming *shortest = &g_array_index (namings, Naming, 0);
  for (guint i = 1; i < namings->len; i++)
    {
      const Naming *naming = &g_array_index (namings, Naming, i);

      if (g_str_equal (naming[-1].path, naming->path))
        return dye_fail (error,
                         _ ("%s and %s would write files of the same names. Name one of them "
                            "anew, as NAME=PATH, or leave it out with --exclude."),
                         path_of (job, naming - 1), path_of (job, naming));
      if (g_str_has_prefix (naming->key, shortest->key))
        may_clash[shortest->index] = may_clash[naming->index] = TRUE;
      else
        shortest = naming;
    }
  return TRUE;
}

struct DyeFileStems
{
  GMutex lock;
  GHashTable *makers; /* from a whole path without its extension to an input's number, plus 1 */
};

DyeFileStems *
dye_file_stems_new (void)
{
  DyeFileStems *stems = g_new (DyeFileStems, 1);

  g_mutex_init (&stems->lock);
  stems->makers = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  return stems;
}

void
dye_file_stems_free (DyeFileStems *stems)
{
  g_mutex_clear (&stems->lock);
  g_hash_table_unref (stems->makers);
  g_free (stems);
}

void
dye_file_stems_add (DyeFileStems *stems, char *const *paths, guint index)
{
  g_mutex_lock (&stems->lock);
  for (; *paths != NULL; paths++)
    g_hash_table_insert (stems->makers, g_canonicalize_filename (*paths, NULL),
                         GUINT_TO_POINTER (index + 1));
  g_mutex_unlock (&stems->lock);
}

gboolean
dye_file_stems_made (const DyeFileStems *stems, const DyeJob *job, guint index)
{
  const DyeInput *input = job->inputs->pdata[index];

  if (input->below == NULL)
    return FALSE;

  g_autofree char *path = g_canonicalize_filename (input->paths[0], NULL);
  g_autofree char *stem = dye_path_with_ending (path, "");
  const guint maker = GPOINTER_TO_UINT (g_hash_table_lookup (stems->makers, stem));
  return maker != 0 && maker != index + 1;
}

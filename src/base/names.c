#include "base/names.h"

#include <string.h>

#define MOST_LISTED 12
#define LONGEST_COMPARED 64

char *
dye_name_fold (const char *name)
{
  if (g_str_is_ascii (name))
    return g_ascii_strdown (name, -1);

  g_autofree char *valid = g_utf8_make_valid (name, -1);
  g_autofree char *folded = g_utf8_casefold (valid, -1);

  return g_utf8_normalize (folded, -1, G_NORMALIZE_NFC);
}

gboolean
dye_name_equal (const char *a, const char *b)
{
  if (g_str_is_ascii (a) && g_str_is_ascii (b))
    return g_ascii_strcasecmp (a, b) == 0;

  g_autofree char *folded_a = dye_name_fold (a);
  g_autofree char *folded_b = dye_name_fold (b);

  return g_str_equal (folded_a, folded_b);
}

static guint
hash_name (const void *name)
{
  g_autofree char *folded = dye_name_fold (name);

  return g_str_hash (folded);
}

GHashTable *
dye_name_table_new (GDestroyNotify free_value)
{
  return g_hash_table_new_full (hash_name, (GEqualFunc) dye_name_equal, g_free, free_value);
}

gboolean
dye_name_matches (const char *pattern, const char *name)
{
  g_autofree char *folded_pattern = dye_name_fold (pattern);
  g_autofree char *folded_name = dye_name_fold (name);

  return g_pattern_match_simple (folded_pattern, folded_name);
}

/* Edits that turn @a into @b, a swap of two neighbours counting as one. */
static int
count_edits (const char *a, const char *b)
{
  const int rows = (int) MIN (strlen (a), LONGEST_COMPARED);
  const int columns = (int) MIN (strlen (b), LONGEST_COMPARED);
  int edits[LONGEST_COMPARED + 1][LONGEST_COMPARED + 1] = { { 0 } };

  for (int i = 0; i <= rows; i++)
    for (int j = 0; j <= columns; j++)
      {
        int best = i + j;

        if (i > 0 && j > 0)
          {
            best = MIN (edits[i - 1][j], edits[i][j - 1]) + 1;
            best = MIN (best, edits[i - 1][j - 1] + (a[i - 1] != b[j - 1]));
          }
        if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
          best = MIN (best, edits[i - 2][j - 2] + 1);
        edits[i][j] = best;
      }
  return edits[rows][columns];
}

char *
dye_name_suggest (const char *wrong, const char *const *known)
{
  g_autofree char *folded = dye_name_fold (wrong);
  g_autoptr (GString) list = g_string_new (NULL);
  const char *nearest = NULL;
  int fewest = 2 + (int) strlen (folded) / 4;

  for (guint i = 0; known[i] != NULL; i++)
    {
      g_autofree char *candidate = dye_name_fold (known[i]);
      const int edits = count_edits (folded, candidate);

      if (edits < fewest)
        {
          fewest = edits;
          nearest = known[i];
        }
      if (i <= MOST_LISTED)
        g_string_append_printf (list, "%s%s", i > 0 ? ", " : "", i < MOST_LISTED ? known[i] : "..");
    }

  if (nearest != NULL)
    return g_strdup_printf (_ (" Did you mean \"%s\"?"), nearest);
  return list->len > 0 ? g_strdup_printf (_ (" Choose from: %s."), list->str) : g_strdup ("");
}

char *
dye_name_suggest_among (const char *wrong, const GPtrArray *named)
{
  g_autofree const char **names = g_new0 (const char *, named->len + 1);

  for (guint i = 0; i < named->len; i++)
    names[i] = *(char **) named->pdata[i];
  return dye_name_suggest (wrong, names);
}

char *
dye_name_for_file (const char *name)
{
  char *safe = g_strdelimit (g_strdup (name), "/\\:*?\"<>|", '_');

  for (char *at = safe; *at != '\0'; at++)
    if (g_ascii_iscntrl (*at))
      *at = '_';
  return safe;
}

char *
dye_path_stem (const char *path)
{
  g_autofree char *name = g_path_get_basename (path);

  return dye_path_with_ending (name, "");
}

gboolean
dye_path_has_extension (const char *path, const char *extension)
{
  const char *dot = strrchr (path, '.');

  return dot != NULL && g_ascii_strcasecmp (dot, extension) == 0;
}

char *
dye_path_with_ending (const char *path, const char *ending)
{
  const char *dot = strrchr (path, '.');
  const gboolean has_extension = dot != NULL && dot != path && !G_IS_DIR_SEPARATOR (dot[-1])
                                 && strpbrk (dot, "/" G_DIR_SEPARATOR_S) == NULL;

  return g_strdup_printf ("%.*s%s", (int) (has_extension ? (gsize) (dot - path) : strlen (path)),
                          path, ending);
}

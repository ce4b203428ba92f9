#include "analysis/naming.h"

#include "base/names.h"
#include "recipe/recipe.h"

static gboolean
is_taken (const GPtrArray *named, const void *self, const char *name)
{
  for (guint i = 0; i < named->len; i++)
    if (named->pdata[i] != self && dye_name_equal (*(char **) named->pdata[i], name))
      return TRUE;
  return dye_name_equal (name, DYE_BASE);
}

char *
dye_name_unused (const GPtrArray *named, const char *wish)
{
  g_autoptr (GRegex) number_at_end = g_regex_new ("-[0-9]+$", 0, 0, NULL);
  g_autofree char *stem = g_regex_replace_literal (number_at_end, wish, -1, 0, "", 0, NULL);
  char *name = g_strdup (wish);

  for (guint number = 2; is_taken (named, NULL, name); number++)
    {
      g_free (name);
      name = g_strdup_printf ("%s-%u", stem, number);
    }
  return name;
}

char *
dye_name_accept (const GPtrArray *named, const void *self, const char *typed, GError **error)
{
  g_autofree char *name = g_strstrip (g_strdelimit (g_strdup (typed), "\t\r\n", ' '));

  if (*name == '\0')
    return dye_fail_null (error, _ ("Type a name."));

  /* A recipe has no escapes, so it cannot hold every name that has one. */
  if (strchr (name, '"') != NULL)
    return dye_fail_null (error, _ ("A name cannot have a double quote in it."));
  if (is_taken (named, self, name))
    return dye_fail_null (error, _ ("The name “%s” is taken."), name);
  return g_steal_pointer (&name);
}

gboolean
dye_names_remove (GStrv names, const char *name)
{
  char **kept = names;

  if (names == NULL)
    return FALSE;
  for (; *names != NULL; names++)
    if (dye_name_equal (*names, name))
      g_free (*names);
    else
      *kept++ = *names;
  *kept = NULL;
  return kept != names;
}

void
dye_names_add (GStrv *names, const char *name)
{
  const guint count = *names != NULL ? g_strv_length (*names) : 0;

  *names = g_renew (char *, *names, count + 2);
  (*names)[count] = g_strdup (name);
  (*names)[count + 1] = NULL;
}

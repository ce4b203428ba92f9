#include "base/depfile.h"

#include <string.h>

#ifdef G_OS_UNIX
#include <glob.h>
#endif

/* make reads "hero[1].png" as a pattern, and takes the name as it is only if nothing fits that. */
static gboolean
is_pattern_for_other_file (G_GNUC_UNUSED const char *path)
{
#ifdef G_OS_UNIX
  glob_t found;

  if (strchr (path, '[') != NULL && glob (path, 0, NULL, &found) == 0)
    {
      const gboolean is_other = !g_str_equal (found.gl_pathv[0], path);

      globfree (&found);
      return is_other;
    }
#endif
  return FALSE;
}

/* The first character of @path that make gives a meaning and that has no escape which ninja knows
 * too, or NULL. */
static const char *
find_unwritable (const char *path, gboolean is_target)
{
  for (const char *at = path; *at != '\0'; at++)
    if (g_ascii_iscntrl (*at) || strchr ("=;|\\", *at) != NULL || (*at == '%' && is_target)
        || (*at == '~' && at == path) || (at[1] == '\0' && strchr (" &)", *at) != NULL))
      return at;
  return is_pattern_for_other_file (path) ? strchr (path, '[') : NULL;
}

static gboolean
append_name (GString *rule, const char *path, gboolean is_target, GError **error)
{
  g_autofree char *name = g_strdelimit (g_strdup (path), G_DIR_SEPARATOR_S, '/');
  const char *wrong = find_unwritable (name, is_target);

  if (wrong != NULL)
    {
      g_autofree char *shown = g_strescape ((char[]){ *wrong, '\0' }, "\\");

      return dye_fail (error,
                       _ ("The list of dependencies cannot name %s, since make would misread its "
                          "\"%s\". Rename the file."),
                       path, shown);
    }
  for (const char *at = name; *at != '\0'; at++)
    {
      if (*at == '$')
        g_string_append_c (rule, '$');
      else if (strchr (" #:", *at) != NULL)
        g_string_append_c (rule, '\\');
      g_string_append_c (rule, *at);
    }
  return TRUE;
}

char *
dye_depfile_rule (char *const *targets, const GPtrArray *inputs, GError **error)
{
  g_autoptr (GString) rule = g_string_new (NULL);

  /* An empty rule for each input lets make go on when one is deleted. */
  g_autoptr (GString) empty_rules = g_string_new (NULL);

  for (guint i = 0; targets[i] != NULL; i++)
    {
      if (!append_name (rule, targets[i], TRUE, error))
        return NULL;
      g_string_append (rule, targets[i + 1] != NULL ? " \\\n" : ":");
    }
  for (guint i = 0; i < inputs->len; i++)
    {
      g_autoptr (GString) name = g_string_new (NULL);

      if (!append_name (name, inputs->pdata[i], FALSE, error))
        return NULL;
      if (targets[0] != NULL)
        g_string_append_printf (rule, " \\\n  %s", name->str);
      g_string_append_printf (empty_rules, "\n%s:\n", name->str);
    }
  return g_strconcat (rule->str, "\n", empty_rules->str, NULL);
}

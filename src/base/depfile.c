#include "base/depfile.h"

#include <string.h>

static void
append_make_name (GString *rule, const char *path)
{
  for (const char *at = path; *at != '\0'; at++)
    {
      if (*at == '$')
        g_string_append_c (rule, '$');
      else if (strchr (" #:", *at) != NULL)
        g_string_append_c (rule, '\\');
      g_string_append_c (rule, *at);
    }
}

char *
dye_depfile_rule (char *const *targets, const GPtrArray *inputs)
{
  GString *rule = g_string_new (NULL);

  for (guint i = 0; targets[i] != NULL; i++)
    {
      append_make_name (rule, targets[i]);
      g_string_append (rule, targets[i + 1] != NULL ? " \\\n" : ":");
    }
  for (guint i = 0; targets[0] != NULL && i < inputs->len; i++)
    append_make_name (g_string_append (rule, " \\\n  "), inputs->pdata[i]);
  g_string_append_c (rule, '\n');

  /* An empty rule for each input lets make go on when one is deleted. */
  for (guint i = 0; i < inputs->len; i++)
    {
      append_make_name (g_string_append_c (rule, '\n'), inputs->pdata[i]);
      g_string_append (rule, ":\n");
    }
  return g_string_free (rule, FALSE);
}

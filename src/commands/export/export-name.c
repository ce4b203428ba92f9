#include "commands/export/export-name.h"

#include "base/names.h"
#include "export/literal.h"
#include "indexmap/folder.h"

static gboolean
lists_one_of (const DyeClaim *claim, GHashTable *sources)
{
  for (guint i = 0; i < claim->sources->len; i++)
    if (g_hash_table_contains (sources, claim->sources->pdata[i]))
      return TRUE;
  return FALSE;
}

/* A sprite that is part of an export in the folder goes on being so, since its new sheets would not
 * fit the helper that is there. Of several, the first with a palette counts. */
static const DyeClaim *
find_earlier_export (const DyeJob *job, const GPtrArray *claims, const char *usual)
{
  g_autoptr (GHashTable) sources = g_hash_table_new (g_str_hash, g_str_equal);
  const DyeClaim *found = NULL;

  for (guint i = 0; i < job->inputs->len; i++)
    g_hash_table_add (sources, ((DyeInput *) job->inputs->pdata[i])->name);
  for (guint i = 0; i < claims->len; i++)
    {
      const DyeClaim *claim = claims->pdata[i];

      if (!lists_one_of (claim, sources))
        continue;
      if (claim->has_palette)
        return claim;
      if (found == NULL || g_str_equal (claim->name, usual))
        found = claim;
    }
  return found;
}

static char *
name_by_inputs (const DyeJob *job, const GPtrArray *claims)
{
  const DyeInput *first = job->inputs->pdata[0];
  g_autofree char *usual = dye_name_for_file (first->name);
  const DyeClaim *earlier = find_earlier_export (job, claims, usual);

  if (first->below != NULL || (dye_arguments_has (job->arguments, "stack") && job->inputs->len > 1))
    dye_warn (job->reporter,
              _ ("The helper is named after the first sheet, \"%s\", so a new sheet in the folder "
                 "may rename it in a clean build. Give it a lasting name with --helper."),
              earlier != NULL ? earlier->name : usual);
  return earlier != NULL ? g_strdup (earlier->name) : g_steal_pointer (&usual);
}

char *
dye_export_choose_name (const DyeJob *job, const GPtrArray *claims, GError **error)
{
  const char *given = dye_arguments_text (job->arguments, "helper");
  g_autofree char *name =
      given != NULL && *given != '\0' ? dye_name_for_file (given) : name_by_inputs (job, claims);
  g_autofree char *identifier = dye_literal_identifier (name);

  for (guint i = 0; i < claims->len; i++)
    {
      const DyeClaim *claim = claims->pdata[i];
      g_autofree char *other = dye_literal_identifier (claim->name);

      if (g_str_equal (other, identifier) && !g_str_equal (claim->name, name))
        return dye_fail_null (error,
                              _ ("\"%s\" would have the same helper, %s_dye, as \"%s\" has in this "
                                 "folder. Give it another name with --helper."),
                              name, identifier, claim->name);
    }
  return g_steal_pointer (&name);
}

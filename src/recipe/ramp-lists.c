#include "recipe/ramp-lists.h"

#include "base/names.h"

/* In a palette file "/" parts a group from a name, so it cannot stand in either. */
static void
add_ramp (GPtrArray *ramps, const DyeRamp *ramp, const char *group, const char *name)
{
  g_autofree char *outer = group != NULL ? g_strdelimit (g_strdup (group), "/", '_') : NULL;
  g_autofree char *inner = g_strdelimit (g_strdup (name), "/", '_');
  g_autofree char *whole = outer != NULL ? g_strjoin ("/", outer, inner, NULL) : g_strdup (inner);

  g_ptr_array_add (ramps, dye_ramp_copy (ramp, whole));
}

static GPtrArray *
gather_parts (const GPtrArray *parts)
{
  GPtrArray *ramps = dye_ramps_new ();

  for (guint i = 0; i < parts->len; i++)
    {
      const DyePart *part = parts->pdata[i];
      const char *group = parts->len > 1 ? part->name : NULL;

      add_ramp (ramps, part->base, group, DYE_BASE);
      for (guint j = 0; j < part->ramps->len; j++)
        add_ramp (ramps, part->ramps->pdata[j], group, ((DyeRamp *) part->ramps->pdata[j])->name);
    }
  return ramps;
}

GPtrArray *
dye_recipe_list_ramps (const DyeRecipe *recipe, const char *name, GError **error)
{
  g_autoptr (GPtrArray) parts = g_ptr_array_new ();

  for (guint i = 0; i < recipe->parts->len; i++)
    {
      DyePart *part = recipe->parts->pdata[i];

      if (part->base != NULL && (name == NULL || dye_name_equal (name, part->name)))
        g_ptr_array_add (parts, part);
    }
  if (name != NULL && parts->len == 0)
    {
      g_autofree char *hint = dye_name_suggest_among (name, recipe->parts);

      return dye_fail_null (error, _ ("There is no part \"%s\" with a base.%s"), name, hint);
    }
  return gather_parts (parts);
}

#include "analysis/dyeing.h"

#include "analysis/naming.h"
#include "base/names.h"

void
dye_variant_choose (DyeVariant *variant, const DyePart *part, const DyeRamp *ramp)
{
  DyeChoice *choice = dye_variant_ensure_choice (variant, part->name);

  g_clear_pointer (&choice->ramps, g_strfreev);
  if (ramp != NULL && ramp != part->base)
    dye_names_add (&choice->ramps, ramp->name);
}

DyeRamp *
dye_variant_add_ramp (DyeVariant *variant, DyePart *part, const DyeRamp *model, const char *wish)
{
  g_autofree char *name = dye_name_unused (part->ramps, wish);
  DyeRamp *ramp = dye_ramp_copy (model, name);

  g_ptr_array_add (part->ramps, ramp);
  dye_variant_choose (variant, part, ramp);
  return ramp;
}

void
dye_recipe_rename_ramp (DyeRecipe *recipe, const DyePart *part, DyeRamp *ramp, const char *name)
{
  for (guint i = 0; i < recipe->variants->len; i++)
    {
      const DyeChoice *choice = dye_variant_find_choice (recipe->variants->pdata[i], part->name);

      for (char **laid = choice != NULL ? choice->ramps : NULL; laid && *laid != NULL; laid++)
        if (dye_name_equal (*laid, ramp->name))
          {
            g_free (*laid);
            *laid = g_strdup (name);
          }
    }
  g_free (ramp->name);
  ramp->name = g_strdup (name);
}

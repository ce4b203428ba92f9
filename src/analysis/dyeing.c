#include "analysis/dyeing.h"

#include "analysis/naming.h"
#include "analysis/shading.h"
#include "base/names.h"
#include "effects/effects.h"

#include <math.h>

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

static DyeFilter *
colorize_like (DyeColor color)
{
  const double hue = atan2 (sqrt (3) * (color.g - color.b), 2 * color.r - color.g - color.b);
  g_autofree char *text =
      g_strdup_printf ("colorize(%d, 55)", (int) lround (hue * 180 / G_PI + 360) % 360);

  return dye_effects_parse_filter (text, NULL);
}

void
dye_variant_dye (DyeVariant *variant, DyePart *part, DyeColor color)
{
  if (part->base != NULL)
    {
      const guint anchor = dye_ramp_find_anchor (part->base, dye_color_lightness (color));

      dye_ramp_shade (dye_variant_add_ramp (variant, part, part->base, variant->name), part->base,
                      anchor, color, DYE_REACH_FAMILY);
      return;
    }

  DyeChoice *choice = dye_variant_ensure_choice (variant, part->name);

  dye_filter_unref (choice->effects);
  choice->effects = colorize_like (color);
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

DyeColor
dye_color_random (GRand *random)
{
  const double hue = g_rand_double_range (random, 0, 2 * G_PI);
  const double middle = g_rand_double_range (random, 0.4, 0.62);
  const double swing = g_rand_double_range (random, 0.18, 0.34);

  return dye_color_from_deep ((DyeDeepColor){ middle + swing * cos (hue),
                                              middle + swing * cos (hue - 2 * G_PI / 3),
                                              middle + swing * cos (hue + 2 * G_PI / 3), 1 });
}

/* What can be wrong with a recipe before it meets any art. */
#include "base/names.h"
#include "recipe/recipe.h"

static gboolean
check_base (const DyePart *part, GError **error)
{
  if (part->base->length == 0)
    return dye_fail (error, _ ("The base of part \"%s\" has no colours."), part->name);
  if (part->base->length > DYE_MAX_ENTRIES)
    return dye_fail (error,
                     _ ("The base of part \"%s\" has %u entries, past the limit of 256 a ramp."),
                     part->name, part->base->length);
  for (guint i = 0; i < part->base->length; i++)
    if (part->base->entries[i].keep || part->base->entries[i].color.a == 0)
      return dye_fail (error,
                       _ ("The base of part \"%s\" has a hole at entry %u. Every entry of a base "
                          "needs a colour."),
                       part->name, i + 1);
  return TRUE;
}

gboolean
dye_part_check_length (const DyePart *part, const DyeRamp *ramp, GError **error)
{
  return ramp->length == part->base->length
         || dye_fail (error,
                      _ ("Ramp \"%s\" of part \"%s\" has a length of %u, but its base has %u. "
                         "Give one entry for each of the base's."),
                      ramp->name, part->name, ramp->length, part->base->length);
}

static gboolean
check_cycle (const DyePart *part, GError **error)
{
  const DyeCycle *cycle = &part->cycle;

  if (cycle->milliseconds == 0)
    return TRUE;
  if (part->base == NULL)
    return dye_fail (error, _ ("Part \"%s\" has no base, so it has no entries to cycle."),
                     part->name);
  if (cycle->last != DYE_CYCLE_TO_END && MAX (cycle->first, cycle->last) >= part->base->length)
    return dye_fail (error, _ ("Part \"%s\" cycles up to entry %u, but its base has only %u."),
                     part->name, MAX (cycle->first, cycle->last) + 1, part->base->length);
  return TRUE;
}

static gboolean
check_part (const DyePart *part, GError **error)
{
  g_autoptr (GHashTable) names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  if (!check_cycle (part, error))
    return FALSE;
  if (part->base == NULL && part->mask_kind == DYE_MASK_SHARED)
    return dye_fail (error, _ ("Part \"%s\" has shared-mask= but no base, so it shares no colour."),
                     part->name);
  if (part->base == NULL)
    return part->ramps->len == 0
           || dye_fail (error,
                        _ ("Part \"%s\" has ramps but no base. Give it base= with the colours that "
                           "it is drawn in."),
                        part->name);
  if (!check_base (part, error))
    return FALSE;

  g_hash_table_add (names, g_strdup (DYE_BASE));
  for (guint i = 0; i < part->ramps->len; i++)
    {
      const DyeRamp *ramp = part->ramps->pdata[i];

      if (!g_hash_table_add (names, dye_name_fold (ramp->name)))
        return dye_fail (error, _ ("Part \"%s\" has two ramps called \"%s\". Rename one."),
                         part->name, ramp->name);
      if (!dye_part_check_length (part, ramp, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
check_choice (const DyeRecipe *recipe, const DyeChoice *choice, GError **error)
{
  const int index = dye_recipe_find_part (recipe, choice->part);

  if (index < 0)
    {
      g_autofree char *hint = dye_name_suggest_among (choice->part, recipe->parts);

      return dye_fail (error, _ ("There is no part \"%s\".%s"), choice->part, hint);
    }

  const DyePart *part = recipe->parts->pdata[index];
  for (char **name = choice->ramps; name != NULL && *name != NULL; name++)
    if (!dye_name_equal (*name, DYE_BASE) && dye_part_find_ramp (part, *name) == NULL)
      {
        g_autofree char *hint = dye_name_suggest_among (*name, part->ramps);

        return dye_fail (error, _ ("Part \"%s\" has no ramp \"%s\".%s"), part->name, *name, hint);
      }
  return TRUE;
}

gboolean
dye_recipe_check_variant (const DyeRecipe *recipe, const DyeVariant *variant, GError **error)
{
  for (guint i = 0; i < variant->choices->len; i++)
    {
      const DyeChoice *choice = variant->choices->pdata[i];

      if (!check_choice (recipe, choice, error))
        return dye_error_locate (error, choice->where);
    }
  return TRUE;
}

gboolean
dye_recipe_check (const DyeRecipe *recipe, GError **error)
{
  for (guint i = 0; i < recipe->parts->len; i++)
    {
      const DyePart *part = recipe->parts->pdata[i];

      if (!check_part (part, error))
        return dye_error_locate (error, part->where);
    }
  for (guint i = 0; i < recipe->variants->len; i++)
    if (!dye_recipe_check_variant (recipe, recipe->variants->pdata[i], error))
      return FALSE;
  return TRUE;
}

#include "recipe/variants.h"

#include "base/names.h"

static void *
fail_too_many (GError **error)
{
  return dye_fail_null (error, _ ("That makes more than the limit of 65,536 variants."));
}

static void
lay_over (DyeChoice *choice, const DyeRamp *ramp)
{
  const guint count = choice->ramps != NULL ? g_strv_length (choice->ramps) : 0;

  choice->ramps = g_renew (char *, choice->ramps, count + 2);
  choice->ramps[count] = g_strdup (ramp->name);
  choice->ramps[count + 1] = NULL;
}

static void
add_implied (GPtrArray *variants, const DyeRecipe *recipe)
{
  g_autoptr (GHashTable) by_name = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < recipe->parts->len; i++)
    {
      const DyePart *part = recipe->parts->pdata[i];

      for (guint j = 0; j < part->ramps->len && variants->len <= DYE_MAX_VARIANTS; j++)
        {
          const DyeRamp *ramp = part->ramps->pdata[j];
          g_autofree char *key = dye_name_fold (ramp->name);
          DyeVariant *variant = g_hash_table_lookup (by_name, key);

          if (variant == NULL)
            {
              variant = dye_variant_new (ramp->name);
              g_ptr_array_add (variants, variant);
              g_hash_table_insert (by_name, g_steal_pointer (&key), variant);
            }
          lay_over (dye_variant_add_choice (variant, part->name), ramp);
        }
    }
}

GPtrArray *
dye_variants_list (const DyeRecipe *recipe, GError **error)
{
  g_autoptr (GPtrArray) variants = dye_variants_new ();

  for (guint i = 0; i < recipe->variants->len; i++)
    g_ptr_array_add (variants, dye_variant_copy (recipe->variants->pdata[i]));
  if (variants->len == 0)
    add_implied (variants, recipe);
  return variants->len > DYE_MAX_VARIANTS ? fail_too_many (error) : g_steal_pointer (&variants);
}

/* Combination @number of @count; the last part's ramp changes fastest. */
static DyeVariant *
combination (const DyeRecipe *recipe, guint number, guint count)
{
  DyeVariant *variant = dye_variant_new (NULL);
  GString *name = g_string_new (NULL);

  for (guint i = 0; i < recipe->parts->len; i++)
    {
      const DyePart *part = recipe->parts->pdata[i];

      if (part->ramps->len == 0)
        continue;
      count /= part->ramps->len;

      const DyeRamp *ramp = part->ramps->pdata[number / count % part->ramps->len];
      lay_over (dye_variant_add_choice (variant, part->name), ramp);
      g_string_append_printf (name, "%s%s", name->len > 0 ? "_" : "", ramp->name);
    }
  variant->name = g_string_free (name, FALSE);
  return variant;
}

GPtrArray *
dye_variants_combine (const DyeRecipe *recipe, GError **error)
{
  guint64 count = 0;

  for (guint i = 0; i < recipe->parts->len; i++)
    {
      const DyePart *part = recipe->parts->pdata[i];

      if (part->ramps->len > 0)
        count = MAX (count, 1) * part->ramps->len;
      if (count > DYE_MAX_VARIANTS)
        return fail_too_many (error);
    }

  GPtrArray *variants = dye_variants_new ();
  for (guint i = 0; i < count; i++)
    g_ptr_array_add (variants, combination (recipe, i, (guint) count));
  return variants;
}

/* Lays the ramp @name over what @variant has, in each part that has one. */
static gboolean
lay_ramp (DyeVariant *variant, const DyeRecipe *recipe, const char *name)
{
  const gboolean is_first = variant->choices->len == 0;
  gboolean found = dye_name_equal (name, DYE_BASE);

  for (guint i = 0; i < recipe->parts->len; i++)
    {
      const DyePart *part = recipe->parts->pdata[i];
      const DyeRamp *ramp = dye_part_find_ramp (part, name);

      if (ramp != NULL && ramp != part->base)
        {
          lay_over (
              (is_first ? dye_variant_add_choice : dye_variant_ensure_choice) (variant, part->name),
              ramp);
          found = TRUE;
        }
    }
  return found;
}

DyeVariant *
dye_variants_pick (const DyeRecipe *recipe, const GPtrArray *variants, const char *name,
                   GError **error)
{
  for (guint i = 0; i < variants->len; i++)
    if (dye_name_equal (((const DyeVariant *) variants->pdata[i])->name, name))
      return dye_variant_copy (variants->pdata[i]);

  g_autoptr (DyeVariant) variant = dye_variant_new (name);
  g_auto (GStrv) ramps = g_strsplit (name, "+", -1);
  for (char **ramp = ramps; *ramp != NULL; ramp++)
    if (!lay_ramp (variant, recipe, g_strstrip (*ramp)))
      {
        g_autofree char *hint = dye_name_suggest_among (*ramp, variants);

        return dye_fail_null (error, _ ("There is no variant or ramp \"%s\".%s"), *ramp, hint);
      }
  return g_steal_pointer (&variant);
}

#include "recipe/recipe.h"

#include "base/names.h"

static DyeRamp *
copy_ramp (const DyeRamp *ramp)
{
  return ramp != NULL ? dye_ramp_copy (ramp, ramp->name) : NULL;
}

DyePart *
dye_part_new (const char *name)
{
  DyePart *part = g_new0 (DyePart, 1);

  part->name = g_strdup (name);
  part->ramps = dye_ramps_new ();
  part->fixed = dye_ramp_new (NULL);
  return part;
}

static void
replace_text (char **text, const char *with)
{
  g_free (*text);
  *text = g_strdup (with);
}

/* Gives @part all that @from has besides its base. */
static void
add_keys (DyePart *part, const DyePart *from)
{
  if (from->layers != NULL)
    {
      g_strfreev (part->layers);
      part->layers = g_strdupv (from->layers);
    }
  if (from->mask != NULL || from->mask_image != NULL)
    {
      replace_text (&part->mask, from->mask);
      g_clear_pointer (&part->mask_image, dye_image_unref);
      part->mask_image = from->mask_image != NULL ? dye_image_ref (from->mask_image) : NULL;
    }
  for (guint i = 0; i < from->ramps->len; i++)
    g_ptr_array_add (part->ramps, copy_ramp (from->ramps->pdata[i]));
  for (guint i = 0; i < from->fixed->length; i++)
    dye_ramp_append (part->fixed, from->fixed->entries[i].color);
  replace_text (&part->where, from->where);
}

DyePart *
dye_part_copy (const DyePart *part)
{
  DyePart *copy = dye_part_new (part->name);

  copy->base = copy_ramp (part->base);
  copy->palette_layer = g_strdup (part->palette_layer);
  copy->seeks_base = part->seeks_base;
  copy->n_layer_ramps = part->n_layer_ramps;
  add_keys (copy, part);
  return copy;
}

void
dye_part_free (DyePart *part)
{
  g_free (part->name);
  g_strfreev (part->layers);
  dye_ramp_free (part->base);
  g_ptr_array_unref (part->ramps);
  dye_ramp_free (part->fixed);
  g_free (part->mask);
  g_clear_pointer (&part->mask_image, dye_image_unref);
  g_free (part->palette_layer);
  g_clear_pointer (&part->ramps_by_name, g_hash_table_unref);
  g_free (part->where);
  g_free (part);
}

DyeRamp *
dye_part_find_ramp (const DyePart *part, const char *name)
{
  if (dye_name_equal (name, DYE_BASE))
    return part->base;
  if (part->ramps_by_name != NULL)
    {
      g_autofree char *key = dye_name_fold (name);

      return g_hash_table_lookup (part->ramps_by_name, key);
    }
  for (guint i = 0; i < part->ramps->len; i++)
    {
      DyeRamp *ramp = part->ramps->pdata[i];

      if (dye_name_equal (ramp->name, name))
        return ramp;
    }
  return NULL;
}

static void
choice_free (void *data)
{
  DyeChoice *choice = data;

  g_free (choice->part);
  g_strfreev (choice->ramps);
  dye_filter_unref (choice->effects);
  g_free (choice->where);
  g_free (choice);
}

DyeVariant *
dye_variant_new (const char *name)
{
  DyeVariant *variant = g_new0 (DyeVariant, 1);

  variant->name = g_strdup (name);
  variant->choices = g_ptr_array_new_with_free_func (choice_free);
  return variant;
}

DyeVariant *
dye_variant_copy (const DyeVariant *variant)
{
  DyeVariant *copy = dye_variant_new (variant->name);

  for (guint i = 0; i < variant->choices->len; i++)
    {
      const DyeChoice *from = variant->choices->pdata[i];
      DyeChoice *choice = g_new (DyeChoice, 1);

      *choice = (DyeChoice){ g_strdup (from->part), g_strdupv (from->ramps),
                             dye_filter_ref (from->effects), g_strdup (from->where) };
      g_ptr_array_add (copy->choices, choice);
    }
  copy->show = g_strdupv (variant->show);
  copy->hide = g_strdupv (variant->hide);
  copy->effects = dye_filter_ref (variant->effects);
  copy->where = g_strdup (variant->where);
  return copy;
}

void
dye_variant_free (DyeVariant *variant)
{
  g_free (variant->name);
  g_ptr_array_unref (variant->choices);
  g_strfreev (variant->show);
  g_strfreev (variant->hide);
  dye_filter_unref (variant->effects);
  g_free (variant->where);
  g_free (variant);
}

DyeChoice *
dye_variant_find_choice (const DyeVariant *variant, const char *part)
{
  for (guint i = 0; i < variant->choices->len; i++)
    {
      DyeChoice *choice = variant->choices->pdata[i];

      if (dye_name_equal (choice->part, part))
        return choice;
    }
  return NULL;
}

DyeChoice *
dye_variant_ensure_choice (DyeVariant *variant, const char *part)
{
  DyeChoice *choice = dye_variant_find_choice (variant, part);

  if (choice == NULL)
    {
      choice = g_new0 (DyeChoice, 1);
      choice->part = g_strdup (part);
      g_ptr_array_add (variant->choices, choice);
    }
  return choice;
}

GPtrArray *
dye_variants_new (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) dye_variant_free);
}

DyeRecipe *
dye_recipe_new (void)
{
  DyeRecipe *recipe = g_new (DyeRecipe, 1);

  recipe->parts = g_ptr_array_new_with_free_func ((GDestroyNotify) dye_part_free);
  recipe->variants = dye_variants_new ();
  return recipe;
}

DyeRecipe *
dye_recipe_copy (const DyeRecipe *recipe)
{
  DyeRecipe *copy = dye_recipe_new ();

  dye_recipe_merge (copy, recipe);
  return copy;
}

void
dye_recipe_free (DyeRecipe *recipe)
{
  g_ptr_array_unref (recipe->parts);
  g_ptr_array_unref (recipe->variants);
  g_free (recipe);
}

void
dye_recipe_freeze (DyeRecipe *recipe)
{
  for (guint i = 0; i < recipe->parts->len; i++)
    {
      DyePart *part = recipe->parts->pdata[i];

      part->ramps_by_name = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
      for (guint j = 0; j < part->ramps->len; j++)
        g_hash_table_insert (part->ramps_by_name,
                             dye_name_fold (((DyeRamp *) part->ramps->pdata[j])->name),
                             part->ramps->pdata[j]);
    }
}

int
dye_recipe_find_part (const DyeRecipe *recipe, const char *name)
{
  for (guint i = 0; i < recipe->parts->len; i++)
    if (dye_name_equal (((const DyePart *) recipe->parts->pdata[i])->name, name))
      return (int) i;
  return -1;
}

void
dye_recipe_merge (DyeRecipe *recipe, const DyeRecipe *top)
{
  for (guint i = 0; i < top->parts->len; i++)
    {
      const DyePart *part = top->parts->pdata[i];
      const int same = dye_recipe_find_part (recipe, part->name);

      if (same >= 0 && part->base == NULL)
        {
          add_keys (recipe->parts->pdata[same], part);
          continue;
        }
      if (same >= 0)
        g_ptr_array_remove_index (recipe->parts, same);
      g_ptr_array_add (recipe->parts, dye_part_copy (part));
    }
  for (guint i = 0; i < top->variants->len; i++)
    g_ptr_array_add (recipe->variants, dye_variant_copy (top->variants->pdata[i]));
}

#include "recipe/recipe.h"

#include "base/names.h"

static DyeRamp *
copy_ramp (const DyeRamp *ramp)
{
  return ramp != NULL ? dye_ramp_copy (ramp, ramp->name) : NULL;
}

static DyeClicks
clicks_new (void)
{
  return (DyeClicks){ g_array_new (FALSE, FALSE, sizeof (DyePoint)),
                      g_array_new (FALSE, FALSE, sizeof (DyePoint)) };
}

static void
clicks_add (DyeClicks *clicks, const DyeClicks *from)
{
  g_array_append_vals (clicks->picks, from->picks->data, from->picks->len);
  g_array_append_vals (clicks->skips, from->skips->data, from->skips->len);
}

static void
clicks_clear (DyeClicks *clicks)
{
  g_array_unref (clicks->picks);
  g_array_unref (clicks->skips);
}

DyePart *
dye_part_new (const char *name)
{
  DyePart *part = g_new0 (DyePart, 1);

  part->name = g_strdup (name);
  part->ramps = dye_ramps_new ();
  part->fixed = dye_ramp_new (NULL);
  part->clicks = clicks_new ();
  return part;
}

static void
replace_text (char **text, const char *with)
{
  char *copy = g_strdup (with);

  g_free (*text);
  *text = copy;
}

gboolean
dye_part_has_mask (const DyePart *part)
{
  return part->mask != NULL || part->mask_image != NULL;
}

void
dye_part_set_mask (DyePart *part, DyeMaskKind kind, const char *name, DyeImage *image)
{
  DyeImage *kept = image != NULL ? dye_image_ref (image) : NULL;

  g_clear_pointer (&part->mask_image, dye_image_unref);
  part->mask_image = kept;
  replace_text (&part->mask, name);
  g_clear_pointer (&part->mask_file, g_free);
  part->mask_kind = dye_part_has_mask (part) ? kind : DYE_MASK_HARD;
}

guint
dye_cycle_length (const DyeCycle *cycle)
{
  return MAX (cycle->first, cycle->last) - MIN (cycle->first, cycle->last) + 1;
}

guint
dye_cycle_source (const DyeCycle *cycle, guint entry, guint64 milliseconds)
{
  const guint lowest = MIN (cycle->first, cycle->last);
  const guint length = dye_cycle_length (cycle);

  if (cycle->milliseconds == 0 || entry < lowest || entry >= lowest + length)
    return entry;

  const guint steps = (guint) (milliseconds / cycle->milliseconds % length);
  return lowest + (entry - lowest + (cycle->first < cycle->last ? length - steps : steps)) % length;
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
  if (dye_part_has_mask (from) || from->mask_file != NULL)
    {
      dye_part_set_mask (part, from->mask_kind, from->mask, from->mask_image);
      part->mask_kind = from->mask_kind;
      part->mask_file = g_strdup (from->mask_file);
    }
  if (from->anchor.a > 0)
    part->anchor = from->anchor;
  if (from->cycle.milliseconds > 0)
    part->cycle = from->cycle;
  clicks_add (&part->clicks, &from->clicks);
  part->takes_whole_files |= from->takes_whole_files;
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
  clicks_clear (&part->clicks);
  dye_part_set_mask (part, DYE_MASK_HARD, NULL, NULL);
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

gboolean
dye_variant_lays_ramp (const DyeVariant *variant, const DyePart *part, const char *ramp)
{
  const DyeChoice *choice = dye_variant_find_choice (variant, part->name);

  for (char **name = choice != NULL ? choice->ramps : NULL; name != NULL && *name != NULL; name++)
    if (dye_name_equal (*name, ramp))
      return TRUE;
  return FALSE;
}

DyeChoice *
dye_variant_add_choice (DyeVariant *variant, const char *part)
{
  DyeChoice *choice = g_new0 (DyeChoice, 1);

  choice->part = g_strdup (part);
  g_ptr_array_add (variant->choices, choice);
  return choice;
}

DyeChoice *
dye_variant_ensure_choice (DyeVariant *variant, const char *part)
{
  DyeChoice *choice = dye_variant_find_choice (variant, part);

  return choice != NULL ? choice : dye_variant_add_choice (variant, part);
}

GPtrArray *
dye_variants_new (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) dye_variant_free);
}

DyeRecipe *
dye_recipe_new (void)
{
  DyeRecipe *recipe = g_new0 (DyeRecipe, 1);

  recipe->parts = g_ptr_array_new_with_free_func ((GDestroyNotify) dye_part_free);
  recipe->variants = dye_variants_new ();
  recipe->clicks = clicks_new ();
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
  dye_ramp_free (recipe->palette);
  clicks_clear (&recipe->clicks);
  g_clear_pointer (&recipe->parts_by_name, g_hash_table_unref);
  g_free (recipe);
}

/* A table from the folded name of each part to its position plus one. The first of a name wins. */
static GHashTable *
index_parts (const DyeRecipe *recipe)
{
  GHashTable *positions = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = recipe->parts->len; i > 0; i--)
    g_hash_table_insert (positions, dye_name_fold (((DyePart *) recipe->parts->pdata[i - 1])->name),
                         GUINT_TO_POINTER (i));
  return positions;
}

static int
look_up_part (GHashTable *positions, const char *name)
{
  g_autofree char *key = dye_name_fold (name);

  return GPOINTER_TO_INT (g_hash_table_lookup (positions, key)) - 1;
}

void
dye_recipe_freeze (DyeRecipe *recipe)
{
  recipe->parts_by_name = index_parts (recipe);
  for (guint i = 0; i < recipe->parts->len; i++)
    {
      DyePart *part = recipe->parts->pdata[i];

      if (part->cycle.last == DYE_CYCLE_TO_END && part->base != NULL)
        part->cycle.last = part->base->length - 1;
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
  if (recipe->parts_by_name != NULL)
    return look_up_part (recipe->parts_by_name, name);
  for (guint i = 0; i < recipe->parts->len; i++)
    if (dye_name_equal (((const DyePart *) recipe->parts->pdata[i])->name, name))
      return (int) i;
  return -1;
}

static void
merge_parts (DyeRecipe *recipe, const DyeRecipe *top)
{
  g_autoptr (GHashTable) positions = index_parts (recipe);
  g_autoptr (GPtrArray) replaced = g_ptr_array_new ();

  for (guint i = 0; i < top->parts->len; i++)
    {
      const DyePart *part = top->parts->pdata[i];
      const int same = look_up_part (positions, part->name);

      if (same >= 0 && part->base == NULL)
        {
          add_keys (recipe->parts->pdata[same], part);
          continue;
        }
      if (same >= 0)
        g_ptr_array_add (replaced, recipe->parts->pdata[same]);
      g_ptr_array_add (recipe->parts, dye_part_copy (part));
    }
  for (guint i = 0; i < replaced->len; i++)
    g_ptr_array_remove (recipe->parts, replaced->pdata[i]);
}

void
dye_recipe_merge (DyeRecipe *recipe, const DyeRecipe *top)
{
  merge_parts (recipe, top);
  for (guint i = 0; i < top->variants->len; i++)
    g_ptr_array_add (recipe->variants, dye_variant_copy (top->variants->pdata[i]));
  if (top->palette != NULL)
    {
      dye_ramp_free (recipe->palette);
      recipe->palette = copy_ramp (top->palette);
    }
  clicks_add (&recipe->clicks, &top->clicks);
}

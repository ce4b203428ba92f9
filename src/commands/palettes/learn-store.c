#include "commands/palettes/learn-store.h"

#include "analysis/fitting.h"
#include "base/names.h"
#include "commands/recipe-options.h"
#include "recipe/palette-layers.h"
#include "recipe/recipe-text.h"

/* Once a recipe has variants of its own, a ramp's name no longer makes one. */
static void
add_to_variants (DyeRecipe *recipe, const char *part, const char *ramp)
{
  DyeVariant *variant = NULL;

  for (guint i = 0; i < recipe->variants->len; i++)
    if (dye_name_equal (((DyeVariant *) recipe->variants->pdata[i])->name, ramp))
      variant = recipe->variants->pdata[i];
  if (variant == NULL)
    {
      variant = dye_variant_new (ramp);
      g_ptr_array_add (recipe->variants, variant);
    }

  DyeChoice *choice = dye_variant_ensure_choice (variant, part);
  g_strfreev (choice->ramps);
  choice->ramps = g_strdupv ((char *[]){ (char *) ramp, NULL });
}

/* The part of @recipe that took in @learnt, or NULL. */
static DyePart *
add_part (DyeRecipe *recipe, const DyeSprite *sprite, const DyePart *learnt, GError **error)
{
  const DyeLayer *layer = dye_document_find_layer (sprite->document, learnt->name, NULL);
  const GArray *parts = dye_sprite_parts_on (sprite, layer);

  if (parts->len == 0 && dye_recipe_find_part (recipe, learnt->name) < 0)
    {
      g_ptr_array_add (recipe->parts, dye_part_copy (learnt));
      return recipe->parts->pdata[recipe->parts->len - 1];
    }

  DyePart *part = parts->len == 1 ? recipe->parts->pdata[g_array_index (parts, guint, 0)] : NULL;
  if (part == NULL || part->base == NULL)
    return dye_fail_null (error,
                          _ ("The ramp needs exactly one part with a base on layer \"%s\" in the "
                             "image's recipe. Write the new recipe to a file instead."),
                          layer->name);
  dye_part_absorb (part, learnt);
  return part;
}

gboolean
dye_job_store_learnt (DyeJob *job, const DyeRecipe *learnt, GError **error)
{
  DyeDocument *document = job->document;
  g_autoptr (DyeSprite) sprite = dye_job_new_sprite (job, document, error);
  g_autoptr (DyeRecipe) recipe = sprite != NULL ? dye_recipe_copy (sprite->recipe) : NULL;
  g_autoptr (GPtrArray) painted = g_ptr_array_new ();

  if (recipe == NULL)
    return FALSE;
  for (guint i = 0; i < learnt->parts->len; i++)
    {
      const DyePart *new = learnt->parts->pdata[i];
      DyePart *part = add_part (recipe, sprite, new, error);

      if (part == NULL)
        return FALSE;

      /* Where a palette layer could not hold the colours, a stored base takes its place. */
      if (!document->holds_any_color)
        g_clear_pointer (&part->palette_layer, g_free);
      if (part->palette_layer != NULL && !g_ptr_array_find (painted, part, NULL))
        g_ptr_array_add (painted, part);
      for (guint j = 0; recipe->variants->len > 0 && j < new->ramps->len; j++)
        add_to_variants (recipe, part->name, ((DyeRamp *) new->ramps->pdata[j])->name);
    }
  if (!dye_recipe_check (recipe, error))
    return FALSE;

  for (guint i = 0; i < painted->len; i++)
    {
      DyePart *part = painted->pdata[i];

      part->n_layer_ramps = part->ramps->len;
      if (!dye_palette_layer_write (document, part, dye_arguments_has (job->arguments, "columns"),
                                    error))
        return FALSE;
    }

  g_autofree char *text = dye_recipe_print (recipe, FALSE);
  document->host->store_recipe (document, text);
  return TRUE;
}

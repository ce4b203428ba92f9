#include "model/store.h"

#include "base/names.h"
#include "model/compare.h"
#include "recipe/palette-layers.h"
#include "recipe/recipe-store.h"
#include "recipe/recipe-text.h"
#include "recipe/variants.h"

gboolean
dye_recipe_check_layers (const DyeRecipe *recipe, GError **error)
{
  for (guint i = 0; i < recipe->parts->len; i++)
    {
      const DyePart *part = recipe->parts->pdata[i];

      if (part->layers != NULL && part->layers[0] == NULL)
        return dye_fail (error,
                         _ ("“%s” is on no layer. Tick one under Layers, or delete the part."),
                         part->name);
    }
  return TRUE;
}

/* On a layer, a transparent cell keeps the base colour, and a row of them is not there at all. */
static gboolean
fits_on_layer (const DyeRamp *ramp)
{
  gboolean has_color = FALSE;

  for (guint i = 0; i < ramp->length; i++)
    {
      if (!ramp->entries[i].keep && ramp->entries[i].color.a == 0)
        return FALSE;
      has_color |= !ramp->entries[i].keep;
    }
  return has_color;
}

/* The part of @painted, the palette layers, that @part came from or else hides. */
static DyePart *
find_origin (const DyeRecipe *painted, const DyePart *part)
{
  for (guint i = 0; i < painted->parts->len; i++)
    {
      DyePart *other = painted->parts->pdata[i];

      if (part->palette_layer != NULL ? g_str_equal (part->palette_layer, other->palette_layer)
                                      : dye_name_equal (part->name, other->name))
        return other;
    }
  return NULL;
}

/* Leaves @part with the ramps that are on its layer first. */
static gboolean
paint_part (DyePart *part, const DyePart *origin, DyeDocument *document, gboolean columns,
            GError **error)
{
  g_autoptr (GPtrArray) others = dye_ramps_new ();

  for (guint i = part->ramps->len; i-- > 0;)
    if (!fits_on_layer (part->ramps->pdata[i]))
      g_ptr_array_insert (others, 0, g_ptr_array_steal_index (part->ramps, i));
  g_free (part->palette_layer);
  part->palette_layer = g_strdup (origin != NULL ? origin->palette_layer : NULL);
  if ((origin == NULL || !dye_parts_paint_same (part, origin))
      && !dye_palette_layer_write (document, part, columns, error))
    return FALSE;

  /* Printing only asks whether it has one. */
  if (part->palette_layer == NULL)
    part->palette_layer = g_strdup (part->name);
  part->n_layer_ramps = part->ramps->len;
  g_ptr_array_extend_and_steal (part->ramps, g_steal_pointer (&others));
  return TRUE;
}

/* Takes the part's origin out of @painted, so that what is left there serves no part. */
static gboolean
store_part (DyePart *part, DyeRecipe *painted, DyeDocument *document,
            const DyeStoreOptions *options, GError **error)
{
  DyePart *origin = find_origin (painted, part);
  const gboolean on_layer =
      part->base != NULL && (options->all_on_layers || part->palette_layer != NULL);

  if (on_layer && !paint_part (part, origin, document, options->columns, error))
    return FALSE;
  if (part->base != NULL)
    g_ptr_array_remove (painted->parts, origin);
  return TRUE;
}

/* Variants that the ramps' names imply stay unwritten, so that a new row still makes a new one. */
static char *
print_briefly (DyeRecipe *recipe)
{
  g_autofree char *explicit = dye_recipe_print (recipe, FALSE);

  g_ptr_array_set_size (recipe->variants, 0);

  g_autofree char *brief = dye_recipe_print (recipe, FALSE);
  GPtrArray *variants = dye_variants_list (recipe, NULL);

  if (variants != NULL)
    g_ptr_array_extend_and_steal (recipe->variants, variants);

  g_autofree char *implied = dye_recipe_print (recipe, FALSE);

  return g_str_equal (implied, explicit) ? g_steal_pointer (&brief) : g_steal_pointer (&explicit);
}

gboolean
dye_recipe_store (const DyeRecipe *recipe, DyeDocument *document, const DyeStoreOptions *options,
                  GError **error)
{
  g_autoptr (DyeRecipe) stored = dye_recipe_copy (recipe);
  g_autoptr (DyeRecipe) painted = dye_palette_layers_read (document, options->columns, error);

  if (painted == NULL || !dye_recipe_check_layers (recipe, error)
      || !dye_recipe_move_masks_to_channels (stored, document, error))
    return FALSE;
  for (guint i = 0; i < stored->parts->len; i++)
    if (!store_part (stored->parts->pdata[i], painted, document, options, error))
      return FALSE;
  for (guint i = 0; i < painted->parts->len; i++)
    {
      const DyePart *unused = painted->parts->pdata[i];

      document->host->remove_layer (
          document, dye_document_find_layer (document, unused->palette_layer, NULL));
    }

  g_autofree char *text = print_briefly (stored);

  document->host->store_recipe (document, text);
  return TRUE;
}

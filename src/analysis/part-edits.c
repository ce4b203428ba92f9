#include "analysis/part-edits.h"

#include "analysis/naming.h"
#include "analysis/shading.h"
#include "base/names.h"
#include "effects/dye.h"
#include "recolor/sprite.h"

#define ALL_THE_REST "*"

/* The tolerance that check has by default. */
#define STRAY_REACH 5

DyePart *
dye_recipe_add_empty_part (DyeRecipe *recipe, const char *wish)
{
  g_autofree char *name = dye_name_unused (recipe->parts, wish);
  DyePart *part = dye_part_new (name);

  part->base = dye_ramp_new (DYE_BASE);
  dye_names_add (&part->layers, ALL_THE_REST);
  g_ptr_array_add (recipe->parts, part);
  return part;
}

void
dye_recipe_remove_part (DyeRecipe *recipe, guint index)
{
  const DyePart *part = recipe->parts->pdata[index];

  for (guint i = 0; i < recipe->variants->len; i++)
    {
      const DyeVariant *variant = recipe->variants->pdata[i];

      g_ptr_array_remove (variant->choices, dye_variant_find_choice (variant, part->name));
    }
  g_ptr_array_remove_index (recipe->parts, index);
}

void
dye_recipe_drop_empty_parts (DyeRecipe *recipe, int *position)
{
  for (guint i = recipe->parts->len; i-- > 0;)
    {
      const DyePart *part = recipe->parts->pdata[i];

      if (part->base == NULL || part->base->length > 0)
        continue;
      dye_recipe_remove_part (recipe, i);
      *position = *position == (int) i ? -1 : *position - (*position > (int) i);
    }
}

gboolean
dye_recipe_yield_to (DyeRecipe *recipe, const DyeRecipe *known, DyeDocument *document,
                     GError **error)
{
  g_autoptr (DyeSprite) sprite = dye_sprite_new (document, known, NULL, NULL, error);

  if (sprite == NULL)
    return FALSE;
  for (guint i = recipe->parts->len; i-- > 0;)
    {
      const DyePart *part = recipe->parts->pdata[i];
      gboolean yields = dye_recipe_find_part (known, part->name) >= 0;

      for (guint j = 1; j < document->layers->len; j++)
        yields |= dye_sprite_parts_on (sprite, document->layers->pdata[j])->len > 0
                  && (dye_part_takes_the_rest (part, document)
                      || dye_part_names_layer (part, document->layers->pdata[j]));
      if (yields)
        dye_recipe_remove_part (recipe, i);
    }
  for (guint i = 0; i < known->parts->len; i++)
    g_ptr_array_add (recipe->parts, dye_part_copy (known->parts->pdata[i]));
  return TRUE;
}

gboolean
dye_recipe_lists_color (const DyeRecipe *recipe, DyeColor color, const DyePart *except)
{
  for (guint i = 0; i < recipe->parts->len; i++)
    {
      const DyePart *part = recipe->parts->pdata[i];

      if (part != except && part->base != NULL && dye_ramp_find (part->base, color) >= 0)
        return TRUE;
    }
  return FALSE;
}

void
dye_part_add_entry (DyePart *part, DyeColor color)
{
  const int fixed = dye_ramp_find (part->fixed, color);

  if (fixed >= 0)
    dye_ramp_remove (part->fixed, fixed);
  if (dye_ramp_find (part->base, color) >= 0)
    return;

  const guint like = part->ramps->len > 0 ? dye_ramp_find_nearest (part->base, color) : 0;

  for (guint i = 0; i < part->ramps->len; i++)
    {
      DyeRamp *ramp = part->ramps->pdata[i];

      if (ramp->entries[like].keep)
        dye_ramp_append_keep (ramp);
      else
        dye_ramp_append (ramp, dye_color_dye (color, part->base->entries[like].color,
                                              ramp->entries[like].color));
    }
  dye_ramp_append (part->base, color);
}

void
dye_part_remove_entry (DyePart *part, guint entry)
{
  DyeCycle *cycle = &part->cycle;

  for (guint i = 0; i < part->ramps->len; i++)
    dye_ramp_remove (part->ramps->pdata[i], entry);
  dye_ramp_remove (part->base, entry);

  cycle->first -= cycle->first > entry || (cycle->first == entry && entry > cycle->last);
  cycle->last -= cycle->last > entry || (cycle->last == entry && entry > cycle->first);
  if (cycle->first == cycle->last)
    *cycle = (DyeCycle){ 0 };
}

void
dye_part_take_colors (DyePart *part, const DyeCensus *census)
{
  g_autoptr (DyeAnchorSearch) search = dye_anchor_search_new ();

  if (census->length > DYE_MAX_ENTRIES)
    return;
  part->base = dye_ramp_new (DYE_BASE);
  for (guint i = 0; i < census->length; i++)
    {
      dye_ramp_append (part->base, census->rows[i].color);
      dye_anchor_search_add (search, census->rows[i].color, census->rows[i].pixels.count);
    }
  qsort (part->base->entries, census->length, sizeof (DyeEntry), dye_color_compare);
  part->anchor = dye_anchor_search_result (search);
}

void
dye_part_spare_color (DyePart *part, DyeColor color)
{
  gboolean is_near = FALSE;

  for (guint i = 0; i < part->base->length; i++)
    is_near |= part->base->entries[i].color.a == 255
               && dye_color_steps (part->base->entries[i].color, color) <= STRAY_REACH;
  if (is_near && part->fixed->length < DYE_MAX_ENTRIES && dye_ramp_find (part->base, color) < 0
      && dye_ramp_find (part->fixed, color) < 0)
    dye_ramp_append (part->fixed, color);
}

gboolean
dye_part_takes_the_rest (const DyePart *part, const DyeDocument *document)
{
  if (part->layers != NULL)
    return g_strv_contains ((const char *const *) part->layers, ALL_THE_REST);
  return dye_name_equal (part->name, DYE_DEFAULT_PART)
         || dye_document_find_layer (document, part->name, NULL) == NULL;
}

gboolean
dye_part_names_layer (const DyePart *part, const DyeLayer *layer)
{
  for (; layer->parent != NULL; layer = layer->parent)
    {
      if (part->layers == NULL && dye_layer_matches (layer, part->name))
        return TRUE;
      for (char **name = part->layers; name != NULL && *name != NULL; name++)
        if (!g_str_equal (*name, ALL_THE_REST) && dye_layer_matches (layer, *name))
          return TRUE;
    }
  return FALSE;
}

gboolean
dye_recipe_takes_all_layers (const DyeRecipe *recipe)
{
  for (guint i = 0; i < recipe->parts->len; i++)
    {
      const DyePart *part = recipe->parts->pdata[i];

      if (part->layers == NULL
          || !g_strv_equal ((const char *const *) part->layers,
                            (const char *[]){ ALL_THE_REST, NULL }))
        return FALSE;
    }
  return TRUE;
}

#include "recolor/layer-recipe.h"

#include "base/names.h"
#include "recolor/part-mask.h"
#include "recolor/sprite-private.h"

/* The pixel of a mask's picture for a place on the canvas. Beyond the mask it is transparent. */
static DyeColor
mask_color_at (const DyePartMask *mask, guint frame, int x, int y)
{
  const DyeRect window = dye_part_mask_window (mask, frame);
  const gsize at = (gsize) y * mask->width + window.x + x;

  if (x < 0 || y < 0 || x >= window.width || y >= window.height)
    return (DyeColor){ 0 };
  if (mask->picture != NULL)
    return mask->picture->pixels[at];

  const guint8 grey = mask->weights != NULL
                          ? dye_byte_from_unit ((float) mask->weights[at] / DYE_FULL_WEIGHT)
                          : 255 * dye_part_mask_covers (mask, frame, x, y);
  return grey > 0 ? (DyeColor){ grey, grey, grey, 255 } : (DyeColor){ 0 };
}

static gboolean
cut_out_mask (DyePart *part, const DyePartMask *mask, guint frame, const DyeRect *rect,
              GError **error)
{
  g_autoptr (DyeImage) image = dye_image_new (rect->width, rect->height, error);

  if (image == NULL)
    return FALSE;
  for (int y = 0; y < rect->height; y++)
    for (int x = 0; x < rect->width; x++)
      dye_image_row (image, y)[x] = mask_color_at (mask, frame, rect->x + x, rect->y + y);
  dye_part_set_mask (part, part->mask_kind, NULL, image);
  return TRUE;
}

/* Thousands of ramps would make the filter slow to store, so only those in use are kept. */
static void
keep_ramps (DyePart *part, const DyeChoice *choice)
{
  for (guint i = part->ramps->len; i-- > 0;)
    {
      gboolean is_used = FALSE;

      for (char **name = choice != NULL ? choice->ramps : NULL; name != NULL && *name != NULL;
           name++)
        is_used |= dye_name_equal (*name, ((DyeRamp *) part->ramps->pdata[i])->name);
      if (!is_used)
        g_ptr_array_remove_index (part->ramps, i);
    }
}

static gboolean
add_part (DyeRecipe *recipe, const DyeLook *look, const DyeVariant *variant, const DyeLayer *layer,
          guint index, GError **error)
{
  const DyeSprite *sprite = look->sprite;
  const DyePartMask *mask = sprite->matching->parts[index].mask;
  DyePart *part = dye_part_copy (dye_sprite_part (sprite, index));
  const DyeChoice *choice = dye_variant_find_choice (variant, part->name);

  g_ptr_array_add (recipe->parts, part);
  g_strfreev (part->layers);
  part->layers = g_strsplit ("*", " ", 1);
  keep_ramps (part, choice);
  if (choice != NULL)
    {
      DyeChoice *own = dye_variant_ensure_choice (recipe->variants->pdata[0], part->name);

      own->ramps = g_strdupv (choice->ramps);
      own->effects = dye_filter_ref (look->part_effects[index]);
    }
  return mask == NULL
         || cut_out_mask (part, mask, dye_sprite_layer_state (sprite, layer)->frame, &layer->rect,
                          error);
}

DyeRecipe *
dye_layer_recipe_new (const DyeLook *look, const DyeVariant *variant, const DyeLayer *layer,
                      GError **error)
{
  const GArray *parts = dye_sprite_parts_on (look->sprite, layer);
  const DyeRamp *palette = look->sprite->recipe->palette;
  g_autoptr (DyeRecipe) recipe = dye_recipe_new ();
  DyeVariant *own = dye_variant_new ("live");

  own->effects = dye_filter_ref (look->effects);
  g_ptr_array_add (recipe->variants, own);
  if (palette != NULL)
    recipe->palette = dye_ramp_copy (palette, palette->name);
  for (guint i = 0; i < parts->len; i++)
    if (!add_part (recipe, look, variant, layer, g_array_index (parts, guint, i), error))
      return NULL;
  return g_steal_pointer (&recipe);
}

gboolean
dye_layer_recipe_is_idle (const DyeRecipe *recipe)
{
  const DyeVariant *variant = recipe->variants->pdata[0];

  return variant->choices->len == 0 && variant->effects == NULL;
}

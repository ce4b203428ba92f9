/* Carrying a painted side texture over to a variant. */
#include "mesh/sides.h"

/* Whether a shading, or none, turns @pixel into @texel, and by what @amount. */
static gboolean
is_shade_of (DyeColor texel, DyeColor pixel, int *amount)
{
  for (const DyeSideShading *shading = dye_shadings; shading < dye_shadings + DYE_N_SHADINGS;
       shading++)
    {
      const int amounts[] = { 0, shading->top, shading->bottom, shading->left_and_right };

      for (gsize i = 0; i < G_N_ELEMENTS (amounts); i++)
        if (dye_color_steps (texel, dye_shade (pixel, amounts[i])) == 0)
          {
            *amount = amounts[i];
            return TRUE;
          }
    }
  return FALSE;
}

/* What @color means in part number @index, or with a negative one in no part. */
static DyeMatch
match_in_part (const DyeLook *look, int index, DyeColor color)
{
  if (index < 0)
    return DYE_MATCH_FIXED;

  const DyePart *part = look->sprite->recipe->parts->pdata[index];
  if (part->base == NULL)
    return DYE_MATCH (index, 0);
  for (guint entry = 0; entry < part->base->length; entry++)
    if (dye_color_steps (part->base->entries[entry].color, color) == 0)
      return DYE_MATCH (index, entry);
  return DYE_MATCH_FIXED;
}

static DyeColor
paint (const DyeLook *look, DyeMatch match, DyeColor color)
{
  dye_look_paint (look, &match, &color, DYE_FORMAT_BYTES, 1);
  dye_filter_apply (look->effects, &color, DYE_FORMAT_BYTES, 1);
  return color;
}

/* Layers are blended by now, so a pixel's part is told by what became of it. */
static int
find_part (const DyeLook *look, DyeColor before, DyeColor after)
{
  for (int index = 0; index < (int) look->sprite->recipe->parts->len; index++)
    {
      const DyeMatch match = match_in_part (look, index, before);

      if (match != DYE_MATCH_FIXED && dye_color_equal (paint (look, match, before), after))
        return index;
    }
  return -1;
}

static DyeColor
recolor_paint (const DyeLook *look, DyeColor texel, DyeColor before, DyeColor after)
{
  const int part = find_part (look, before, after);

  /* Another layer shows here now, such as a hat over the hair that the paint was meant for. */
  if (part < 0 && !dye_color_equal (paint (look, DYE_MATCH_FIXED, before), after))
    return (DyeColor){ 0 };
  return paint (look, match_in_part (look, part, texel), texel);
}

static DyeColor
recolor_texel (const DyeLook *look, DyeColor texel, DyeColor before, DyeColor after)
{
  int amount;

  if (texel.a == 0 || before.a == 0)
    return (DyeColor){ 0 };
  if (!is_shade_of (texel, before, &amount))
    return recolor_paint (look, texel, before, after);

  DyeColor shaded = dye_shade (after, amount);
  shaded.a = texel.a;
  return shaded;
}

DyeImage *
dye_sides_recolor (const DyeImage *sides, const DyeImage *drawn, const DyeImage *recolored,
                   const DyeLook *look, GError **error)
{
  DyeImage *result = dye_image_new (sides->width, sides->height, error);

  for (int y = 0; result != NULL && y < sides->height; y++)
    for (int x = 0; x < sides->width; x++)
      dye_image_row (result, y)[x] =
          recolor_texel (look, dye_image_row (sides, y)[x], dye_pixel_under (drawn, x, y),
                         dye_pixel_under (recolored, x, y));
  return result;
}

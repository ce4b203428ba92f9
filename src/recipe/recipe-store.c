#include "recipe/recipe-store.h"

#include "base/names.h"
#include "recipe/mask-files.h"
#include "recipe/recipe-text.h"

/* Writes the mask of @part beside the recipe @path, and makes the part refer to that file. */
static gboolean
write_mask (DyePart *part, const char *path, DyeOutputs *outputs, GError **error)
{
  g_autofree char *safe_name = dye_name_for_file (part->name);
  g_autofree char *ending = g_strconcat (".", safe_name, ".png", NULL);
  g_autofree char *mask_path = dye_path_with_ending (path, ending);

  part->mask_file = g_path_get_basename (mask_path);
  return dye_part_write_mask (part, outputs, mask_path, error);
}

gboolean
dye_recipe_write (const DyeRecipe *recipe, const char *path, DyeOutputs *outputs, GError **error)
{
  g_autoptr (DyeRecipe) copy = dye_recipe_copy (recipe);

  if (!dye_outputs_claim (outputs, path, error))
    return FALSE;
  for (guint i = 0; i < copy->parts->len; i++)
    {
      DyePart *part = copy->parts->pdata[i];

      if (part->mask_image != NULL && part->mask_file == NULL
          && !write_mask (part, path, outputs, error))
        return FALSE;
    }

  g_autofree char *text = dye_recipe_print (copy, TRUE);
  return dye_outputs_write (outputs, path, text, strlen (text), error);
}

static gboolean
move_to_channel (DyePart *part, DyeDocument *document, GError **error)
{
  const DyeImage *image = part->mask_image;
  g_autofree char *name = g_strconcat ("part: ", part->name, NULL);
  const DyePictureRequest request = { .name = name,
                                      .rect = dye_image_rect (image),
                                      .place = DYE_PLACE_CHANNEL };
  g_autoptr (DyeSink) sink = document->host->add_picture (document, &request, error);

  if (sink == NULL || !dye_sink_write (sink, image->pixels, image->height, error))
    return FALSE;
  dye_part_set_mask (part, DYE_MASK_SOFT, name, NULL);
  return TRUE;
}

gboolean
dye_recipe_move_masks_to_channels (DyeRecipe *recipe, DyeDocument *document, GError **error)
{
  for (guint i = 0; i < recipe->parts->len; i++)
    {
      DyePart *part = recipe->parts->pdata[i];

      /* A mask that is a row of frames is wider than a channel can be. */
      if (dye_part_is_soft (part) && part->mask_image != NULL
          && part->mask_image->width == document->canvas.width
          && !move_to_channel (part, document, error))
        return FALSE;
    }
  return TRUE;
}

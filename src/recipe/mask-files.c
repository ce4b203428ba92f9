#include "recipe/mask-files.h"

#include "formats/image/image-file.h"
#include "formats/image/png-file.h"
#include "image/census.h"

/* Returns NULL when @image has more colours than a table holds. */
static GBytes *
encode_indexed (const DyeImage *image)
{
  const gsize area = (gsize) image->width * image->height;
  g_autofree guint8 *indices = g_try_malloc0 (area);
  g_autoptr (DyeCensus) census = dye_census_new ();
  DyeColor table[DYE_MAX_ENTRIES] = { { 0 } };

  if (indices == NULL)
    return NULL;

  /* Index 0 is for the transparent pixels, which are most. */
  for (gsize i = 0; i < area; i++)
    if (image->pixels[i].a > 0)
      {
        const guint index = dye_census_add (census, image->pixels[i], 0, 0, 0) + 1;

        if (index == DYE_MAX_ENTRIES)
          return NULL;
        table[index] = image->pixels[i];
        indices[i] = (guint8) index;
      }

  const DyePicture picture = { .width = image->width,
                               .height = image->height,
                               .indices = indices,
                               .table = table,
                               .table_length = census->length + 1 };
  return dye_image_format_find ("png")->write (&picture, NULL);
}

GBytes *
dye_part_encode_mask (const DyePart *part)
{
  GBytes *indexed = part->mask_kind == DYE_MASK_SHARED ? encode_indexed (part->mask_image) : NULL;

  return indexed != NULL ? indexed : dye_png_encode (part->mask_image);
}

gboolean
dye_part_write_mask (const DyePart *part, DyeOutputs *outputs, const char *path, GError **error)
{
  g_autoptr (GBytes) png = dye_part_encode_mask (part);

  return dye_outputs_write (outputs, path, g_bytes_get_data (png, NULL), g_bytes_get_size (png),
                            error);
}

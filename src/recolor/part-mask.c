#include "recolor/part-mask.h"

#include "base/names.h"

#define HALF 128

static DyePartMask *
mask_new (const DyeRect *canvas)
{
  DyePartMask *mask = g_malloc0 (sizeof *mask + dye_rect_area (canvas) / 8 + 1);

  mask->canvas = *canvas;
  return mask;
}

static void
mark (DyePartMask *mask, const DyeRect *band, gsize offset, gboolean covered)
{
  const gsize at = (gsize) band->y * band->width + offset;

  mask->bits[at / 8] |= (covered ? 1 : 0) << at % 8;
}

static DyePartMask *
read_channel (DyeDocument *document, guint channel)
{
  DyePartMask *mask = mask_new (&document->canvas);
  g_autofree guint8 *coverage = g_malloc (dye_rect_band_area (&document->canvas));

  for (DyeRect band = { 0 }; dye_rect_next_band (&document->canvas, &band);)
    {
      document->host->read_channel (document, channel, &band, coverage);
      for (gsize i = 0; i < dye_rect_area (&band); i++)
        mark (mask, &band, i, coverage[i] >= HALF);
    }
  return mask;
}

/* People draw a mask as light on black, or as paint of any colour on nothing. A picture that has
 * both light and black pixels is the first kind. */
static DyePartMask *
read_picture (DyeDocument *document, const DyeLayer *layer, const DyeImage *image, GError **error)
{
  g_autofree DyePartMask *painted = mask_new (&document->canvas);
  g_autofree DyePartMask *lit = mask_new (&document->canvas);
  g_autofree DyeColor *buffer = g_new (DyeColor, dye_rect_band_area (&document->canvas));
  gboolean has_light = FALSE;
  gboolean has_black = FALSE;
  gboolean has_gaps = FALSE;

  for (DyeRect band = { 0 }; dye_rect_next_band (&document->canvas, &band);)
    {
      const DyeColor *pixels = image != NULL ? dye_image_row (image, band.y) : buffer;

      if (image == NULL
          && !dye_document_read (document, layer, &band, DYE_FORMAT_BYTES, buffer, error))
        return NULL;
      for (gsize i = 0; i < dye_rect_area (&band); i++)
        {
          const int brightness = dye_color_steps (pixels[i], (DyeColor){ 0 });
          const gboolean is_painted = pixels[i].a >= HALF;

          mark (painted, &band, i, is_painted);
          mark (lit, &band, i, is_painted && brightness >= HALF);
          has_light |= is_painted && brightness >= HALF;
          has_black |= is_painted && brightness == 0;
          has_gaps |= !is_painted;
        }
    }

  painted->layer = lit->layer = layer;
  return !has_gaps || (has_light && has_black) ? g_steal_pointer (&lit)
                                               : g_steal_pointer (&painted);
}

static void *
fail_unknown (const DyeDocument *document, const char *name, GError **error)
{
  g_autoptr (GPtrArray) names = g_ptr_array_copy (document->channels, NULL, NULL);

  g_ptr_array_set_free_func (names, NULL);
  for (guint i = 1; i < document->layers->len; i++)
    g_ptr_array_add (names, ((DyeLayer *) document->layers->pdata[i])->name);
  g_ptr_array_add (names, NULL);

  g_autofree char *hint = dye_name_suggest (name, (const char *const *) names->pdata);
  return dye_fail_null (error, _ ("There is no channel or layer \"%s\" to be the mask.%s"), name,
                        hint);
}

DyePartMask *
dye_part_mask_new (DyeDocument *document, const DyePart *part, GError **error)
{
  const DyeImage *image = part->mask_image;

  if (image != NULL
      && (image->width != document->canvas.width || image->height != document->canvas.height))
    return dye_fail_null (
        error, _ ("The mask of part \"%s\" is %d x %d pixels, but the sprite is %d x %d."),
        part->name, image->width, image->height, document->canvas.width, document->canvas.height);
  if (image != NULL)
    return read_picture (document, NULL, image, error);

  for (guint i = 0; i < document->channels->len; i++)
    if (dye_name_equal (document->channels->pdata[i], part->mask))
      return read_channel (document, i);

  const DyeLayer *layer = dye_document_find_layer (document, part->mask, NULL);
  return layer != NULL ? read_picture (document, layer, NULL, error)
                       : fail_unknown (document, part->mask, error);
}

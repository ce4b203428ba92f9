#include "plugin/new-image.h"

#include "plugin/pixels.h"

#define COLORMAP_SIZE 256

/* A profile describes the values of one kind of image, so only an image of that kind takes it. */
DyeHandle
dye_new_image_like (const DyeGimpDocument *self, DyeFormat format)
{
  const GimpPrecision own = gimp_image_get_precision (self->image);
  const GimpPrecision precision = format == DYE_FORMAT_DEEP && own != GIMP_PRECISION_U8_LINEAR
                                      ? own
                                      : GIMP_PRECISION_U8_NON_LINEAR;
  const DyeHandle image = gimp_image_new_with_precision (
      self->parent.canvas.width, self->parent.canvas.height, GIMP_RGB, precision);
  GimpColorProfile *profile = gimp_image_get_color_profile (self->image);
  double across;
  double down;

  gimp_image_undo_disable (image);
  gimp_image_get_resolution (self->image, &across, &down);
  gimp_image_set_resolution (image, across, down);
  if (profile != NULL && precision == own && gimp_color_profile_is_rgb (profile))
    gimp_image_set_color_profile (image, profile);
  g_clear_object (&profile);
  return image;
}

/* Adds the colours of @layer to the set @colors. Returns FALSE once no colormap could hold them. */
static gboolean
gather_colors (DyeHandle layer, GHashTable *colors)
{
  g_autoptr (GeglBuffer) buffer = dye_buffer_open (layer);
  const DyeRect whole = { 0, 0, gegl_buffer_get_width (buffer), gegl_buffer_get_height (buffer) };
  g_autofree DyeColor *pixels = g_new (DyeColor, dye_rect_band_area (&whole));

  for (DyeRect band = { 0 }; dye_rect_next_band (&whole, &band);)
    {
      dye_buffer_read (buffer, &band, DYE_FORMAT_BYTES, pixels);
      if (dye_pixels_find_alphas (pixels, DYE_FORMAT_BYTES, dye_rect_area (&band))
          & DYE_ALPHA_PARTIAL)
        return FALSE;
      for (gsize i = 0; i < dye_rect_area (&band); i++)
        if (pixels[i].a != 0 && !g_hash_table_contains (colors, &pixels[i]))
          g_hash_table_add (colors, g_memdup2 (&pixels[i], sizeof pixels[i]));
      if (g_hash_table_size (colors) > COLORMAP_SIZE)
        return FALSE;
    }
  return TRUE;
}

static gboolean
fits_colormap (DyeHandle image)
{
  g_autoptr (GArray) layers = dye_host_list_layers (image, DYE_NO_HANDLE);
  g_autoptr (GHashTable) colors = g_hash_table_new_full (g_int_hash, g_int_equal, g_free, NULL);

  for (guint i = 0; i < layers->len; i++)
    if (!gather_colors (g_array_index (layers, DyeHandle, i), colors))
      return FALSE;
  return g_hash_table_size (colors) > 0;
}

/* When the palette that GIMP is to generate has room for every colour, it keeps them exactly. */
void
dye_new_image_finish (const DyeGimpDocument *self, DyeHandle image)
{
  if (gimp_image_get_base_type (self->image) == GIMP_INDEXED && fits_colormap (image))
    gimp_image_convert_indexed (image, GIMP_CONVERT_DITHER_NONE, GIMP_CONVERT_PALETTE_GENERATE,
                                COLORMAP_SIZE, FALSE, FALSE, "");
  gimp_image_undo_enable (image);
}

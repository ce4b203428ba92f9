#include "plugin/load.h"

#include "formats/image/image-file.h"
#include "plugin/animation.h"
#include "plugin/pixels.h"

static const struct
{
  GimpLayerMode mode;
  gboolean is_near; /* GIMP has another formula, or does not clamp before it mixes */
} modes[] = {
  [DYE_BLEND_NORMAL] = { GIMP_LAYER_MODE_NORMAL },
  [DYE_BLEND_PASS_THROUGH] = { GIMP_LAYER_MODE_PASS_THROUGH },
  [DYE_BLEND_ASEPRITE_NORMAL] = { GIMP_LAYER_MODE_NORMAL },
  [DYE_BLEND_MULTIPLY] = { GIMP_LAYER_MODE_MULTIPLY },
  [DYE_BLEND_SCREEN] = { GIMP_LAYER_MODE_SCREEN },
  [DYE_BLEND_OVERLAY] = { GIMP_LAYER_MODE_OVERLAY },
  [DYE_BLEND_DARKEN] = { GIMP_LAYER_MODE_DARKEN_ONLY },
  [DYE_BLEND_LIGHTEN] = { GIMP_LAYER_MODE_LIGHTEN_ONLY },
  [DYE_BLEND_COLOR_DODGE] = { GIMP_LAYER_MODE_DODGE, TRUE },
  [DYE_BLEND_COLOR_BURN] = { GIMP_LAYER_MODE_BURN, TRUE },
  [DYE_BLEND_HARD_LIGHT] = { GIMP_LAYER_MODE_HARDLIGHT },
  [DYE_BLEND_SOFT_LIGHT] = { GIMP_LAYER_MODE_SOFTLIGHT, TRUE },
  [DYE_BLEND_DIFFERENCE] = { GIMP_LAYER_MODE_DIFFERENCE },
  [DYE_BLEND_EXCLUSION] = { GIMP_LAYER_MODE_EXCLUSION },
  [DYE_BLEND_HUE] = { GIMP_LAYER_MODE_LCH_HUE, TRUE },
  [DYE_BLEND_SATURATION] = { GIMP_LAYER_MODE_LCH_CHROMA, TRUE },
  [DYE_BLEND_COLOR] = { GIMP_LAYER_MODE_LCH_COLOR, TRUE },
  [DYE_BLEND_LUMINOSITY] = { GIMP_LAYER_MODE_LCH_LIGHTNESS, TRUE },
  [DYE_BLEND_ADDITION] = { GIMP_LAYER_MODE_ADDITION, TRUE },
  [DYE_BLEND_SUBTRACT] = { GIMP_LAYER_MODE_SUBTRACT, TRUE },
  [DYE_BLEND_DIVIDE] = { GIMP_LAYER_MODE_DIVIDE, TRUE },
  [DYE_BLEND_OLD_HUE] = { GIMP_LAYER_MODE_LCH_HUE, TRUE },
  [DYE_BLEND_OLD_SATURATION] = { GIMP_LAYER_MODE_LCH_CHROMA, TRUE },
};

/* Aseprite blends the values as they are stored, and keeps a layer where nothing is under it. */
static void
set_blending (DyeHandle item, const DyeLayer *layer)
{
  const GimpLayerMode mode = modes[layer->blend].mode;

  gimp_layer_set_opacity (item, layer->opacity * 100);
  gimp_layer_set_mode (item, mode);
  if (mode == GIMP_LAYER_MODE_PASS_THROUGH)
    return;
  gimp_layer_set_composite_mode (item, GIMP_LAYER_COMPOSITE_UNION);
  gimp_layer_set_composite_space (item, GIMP_LAYER_COLOR_SPACE_RGB_NON_LINEAR);
  if (mode != GIMP_LAYER_MODE_NORMAL)
    gimp_layer_set_blend_space (item, GIMP_LAYER_COLOR_SPACE_RGB_NON_LINEAR);
  if (modes[layer->blend].is_near && layer->visible)
    {
      g_autofree char *text = g_strdup_printf (
          _ ("GIMP lacks the blend mode of the layer \"%s\", and uses the nearest that it has. The "
             "spritedye program draws it exactly."),
          layer->name);

      gimp_message (text);
    }
}

static gboolean
copy_pixels (DyeDocument *file, const DyeLayer *layer, DyeHandle item, GError **error)
{
  g_autoptr (DyeSink) sink = dye_buffer_sink_new (dye_buffer_open (item), DYE_BUFFER_COLORS,
                                                  &file->canvas, DYE_FORMAT_BYTES, NULL);
  g_autofree DyeColor *pixels = g_new (DyeColor, dye_rect_band_area (&file->canvas));

  for (DyeRect band = { 0 }; dye_rect_next_band (&file->canvas, &band);)
    if (!dye_document_read (file, layer, &band, DYE_FORMAT_BYTES, pixels, error)
        || !dye_sink_write (sink, pixels, band.height, error))
      return FALSE;
  return TRUE;
}

static gboolean
copy_layers (DyeDocument *file, const DyeLayer *group, DyeHandle image, DyeHandle parent,
             GError **error)
{
  for (guint i = 0; i < group->children->len; i++)
    {
      const DyeLayer *layer = group->children->pdata[i];
      const DyeHandle item =
          layer->children != NULL
              ? dye_host_new_group (image, layer->name)
              : gimp_layer_new (image, layer->name, file->canvas.width, file->canvas.height,
                                GIMP_RGBA_IMAGE, 100, GIMP_LAYER_MODE_NORMAL);

      gimp_image_insert_layer (image, item, parent, 0);
      gimp_item_set_visible (item, layer->visible);
      set_blending (item, layer);
      if (layer->children != NULL ? !copy_layers (file, layer, image, item, error)
                                  : !copy_pixels (file, layer, item, error))
        return FALSE;
    }
  return TRUE;
}

/* The grid marks where the frames meet. */
static void
keep_frames (DyeHandle image, const DyeFrames *frames)
{
  dye_animation_store (image, frames);
  gimp_image_grid_set_spacing (image, frames->list[0].rect.width, frames->list[0].rect.height);
}

DyeHandle
dye_load_image (GFile *file, GError **error)
{
  g_autoptr (DyeDocument) document =
      dye_image_file_open (g_file_peek_path (file), "", _ ("Background"), error);

  if (document == NULL)
    return DYE_NO_HANDLE;

  const DyeHandle image =
      gimp_image_new (document->canvas.width, document->canvas.height, GIMP_RGB);
  gimp_image_undo_disable (image);
  if (!copy_layers (document, document->root, image, DYE_NO_HANDLE, error))
    {
      gimp_image_delete (image);
      return DYE_NO_HANDLE;
    }
  if (document->frames != NULL && document->frames->count > 1)
    keep_frames (image, document->frames);
  gimp_image_undo_enable (image);
  return image;
}

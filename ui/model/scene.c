#include "model/scene.h"

#include "recolor/render.h"

DyeScene *
dye_scene_new_indexed (int width, int height, guint pixel_size, GBytes *pixels, GBytes *palette)
{
  DyeScene *scene = g_rc_box_new0 (DyeScene);

  *scene = (DyeScene){ width, height, pixel_size, g_bytes_ref (pixels), .grain = 1 };
  scene->palette = palette != NULL ? g_bytes_ref (palette) : NULL;
  scene->steps = dye_steps_new ();
  return scene;
}

DyeScene *
dye_scene_new (DyeImage *image)
{
  const DyeRect rect = dye_image_rect (image);
  g_autoptr (GBytes) pixels =
      g_bytes_new_with_free_func (image->pixels, dye_rect_area (&rect) * sizeof (DyeColor),
                                  (GDestroyNotify) dye_image_unref, dye_image_ref (image));

  return dye_scene_new_indexed (image->width, image->height, sizeof (DyeColor), pixels, NULL);
}

DyeScene *
dye_scene_enlarge (const DyeScene *sketch, const DyeRect *canvas, int grain)
{
  DyeScene *scene = dye_scene_new_indexed (canvas->width, canvas->height, sketch->pixel_size,
                                           sketch->pixels, NULL);

  scene->grain = grain;
  return scene;
}

DyeScene *
dye_scene_render (DyeSprite *sprite, const DyeLook *look, GError **error)
{
  const DyeRect *canvas = &sprite->document->canvas;
  g_autoptr (DyeImage) image = dye_image_new (canvas->width, canvas->height, error);
  g_autoptr (DyeRenderer) renderer = dye_renderer_new (sprite, look, DYE_FORMAT_BYTES);

  if (image == NULL || !dye_renderer_read (renderer, canvas, image->pixels, error))
    return NULL;
  return dye_scene_new (image);
}

DyeScene *
dye_scene_with_steps (const DyeScene *scene, const GPtrArray *steps, GBytes *coverage)
{
  DyeScene *changed = dye_scene_new_indexed (scene->width, scene->height, scene->pixel_size,
                                             scene->pixels, scene->palette);

  for (guint i = 0; i < steps->len; i++)
    g_ptr_array_add (changed->steps, dye_step_copy (steps->pdata[i]));
  changed->grain = scene->grain;
  changed->filter = steps->len > 0 ? dye_steps_to_filter (steps) : NULL;
  changed->coverage = coverage != NULL ? g_bytes_ref (coverage) : NULL;
  return changed;
}

DyeScene *
dye_scene_ref (DyeScene *scene)
{
  return g_rc_box_acquire (scene);
}

static void
clear (void *data)
{
  DyeScene *scene = data;

  g_bytes_unref (scene->pixels);
  g_bytes_unref (scene->palette);
  g_bytes_unref (scene->coverage);
  g_ptr_array_unref (scene->steps);
  dye_filter_unref (scene->filter);
}

void
dye_scene_unref (DyeScene *scene)
{
  if (scene != NULL)
    g_rc_box_release_full (scene, clear);
}

static void
fetch (const DyeScene *scene, int x, int y, int stride, int count, DyeColor *colors)
{
  const gsize row = (gsize) (y / scene->grain) * dye_scene_stored (scene, scene->width);
  const void *pixels = g_bytes_get_data (scene->pixels, NULL);
  const DyeColor *palette = scene->palette != NULL ? g_bytes_get_data (scene->palette, NULL) : NULL;

  for (int i = 0; i < count; i++, x += stride)
    if (palette == NULL)
      colors[i] = ((const DyeColor *) pixels)[row + (scene->grain > 1 ? x / scene->grain : x)];
    else if (scene->pixel_size == 1)
      colors[i] = palette[((const guint8 *) pixels)[row + x]];
    else
      colors[i] = palette[((const guint16 *) pixels)[row + x]];
}

/* Each colour weighs as much as it is opaque, so that a vanishing pixel leaves no tint. */
static DyeColor
mix (DyeColor before, DyeColor after, guint coverage)
{
  const guint kept = before.a * (255 - coverage);
  const guint taken = after.a * coverage;
  const guint sum = kept + taken;

  if (sum == 0)
    return (DyeColor){ 0 };
  return (DyeColor){ (before.r * kept + after.r * taken + sum / 2) / sum,
                     (before.g * kept + after.g * taken + sum / 2) / sum,
                     (before.b * kept + after.b * taken + sum / 2) / sum, (sum + 127) / 255 };
}

void
dye_scene_sample (const DyeScene *scene, int x, int y, int stride, int count, DyeColor *colors)
{
  const gsize first = (gsize) y * scene->width + x;

  fetch (scene, x, y, stride, count, colors);
  dye_filter_apply (scene->filter, colors, DYE_FORMAT_BYTES, count);
  if (scene->coverage == NULL)
    return;

  const guint8 *coverage = (const guint8 *) g_bytes_get_data (scene->coverage, NULL) + first;
  g_autofree DyeColor *before = g_new (DyeColor, count);

  fetch (scene, x, y, stride, count, before);
  for (int i = 0; i < count; i++, coverage += stride)
    if (*coverage < 255)
      colors[i] = *coverage == 0 ? before[i] : mix (before[i], colors[i], *coverage);
}

static void
read_row (const void *scene, int x, int y, int count, DyeColor *colors)
{
  dye_scene_sample (scene, x, y, 1, count, colors);
}

DyeRows
dye_scene_rows (const DyeScene *scene)
{
  return (DyeRows){ scene->width, scene->height, read_row, scene };
}

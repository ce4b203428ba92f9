#include "image/pixels.h"

/* The height of GIMP's tiles as a plug-in sees them, so that a band fetches no tile twice. */
#define BAND_ROWS 128

/* How many pixels are laid over others with vectors, when none of them mixes. */
#define BLOCK 64

gboolean
dye_rect_intersect (const DyeRect *a, const DyeRect *b, DyeRect *overlap)
{
  const int left = MAX (a->x, b->x);
  const int top = MAX (a->y, b->y);
  const int right = MIN (a->x + a->width, b->x + b->width);
  const int bottom = MIN (a->y + a->height, b->y + b->height);

  *overlap = (DyeRect){ left, top, MAX (right - left, 0), MAX (bottom - top, 0) };
  return dye_rect_area (overlap) > 0;
}

gboolean
dye_rect_next_band (const DyeRect *whole, DyeRect *band)
{
  const int top = band->height > 0 ? band->y + band->height : whole->y;

  *band = (DyeRect){ whole->x, top, whole->width, MIN (BAND_ROWS, whole->y + whole->height - top) };
  return band->height > 0;
}

gsize
dye_rect_band_area (const DyeRect *whole)
{
  return (gsize) whole->width * (gsize) MIN (BAND_ROWS, whole->height);
}

static gsize
offset_of (const DyeRect *rect, int x, int y)
{
  return (gsize) (y - rect->y) * (gsize) rect->width + (gsize) (x - rect->x);
}

void
dye_pixels_copy (void *to, const DyeRect *to_rect, const void *from, const DyeRect *from_rect,
                 gsize pixel_size)
{
  DyeRect overlap;

  if (!dye_rect_intersect (to_rect, from_rect, &overlap))
    return;
  for (int y = overlap.y; y < overlap.y + overlap.height; y++)
    memcpy ((char *) to + offset_of (to_rect, overlap.x, y) * pixel_size,
            (const char *) from + offset_of (from_rect, overlap.x, y) * pixel_size,
            (gsize) overlap.width * pixel_size);
}

void
dye_pixels_convert (void *to, DyeFormat to_format, const void *from, DyeFormat from_format,
                    gsize count)
{
  if (to_format == from_format)
    memcpy (to, from, count * dye_format_size (to_format));
  else if (to_format == DYE_FORMAT_DEEP)
    for (gsize i = 0; i < count; i++)
      ((DyeDeepColor *) to)[i] = dye_color_to_deep (((const DyeColor *) from)[i]);
  else
    for (gsize i = 0; i < count; i++)
      ((DyeColor *) to)[i] = dye_color_from_deep (((const DyeDeepColor *) from)[i]);
}

static DyeDeepColor
mix (DyeDeepColor bottom, DyeDeepColor top)
{
  const float below = bottom.a * (1 - top.a);
  const float alpha = top.a + below;

  return (DyeDeepColor){ (top.r * top.a + bottom.r * below) / alpha,
                         (top.g * top.a + bottom.g * below) / alpha,
                         (top.b * top.a + bottom.b * below) / alpha, alpha };
}

static gboolean
mix_bytes (DyeColor *bottom, const DyeColor *top, gsize count)
{
  gboolean mixed = FALSE;

  for (gsize i = 0; i < count; i++)
    if (top[i].a == 0)
      continue;
    else if (top[i].a == 255 || bottom[i].a == 0)
      bottom[i] = top[i];
    else
      {
        bottom[i] =
            dye_color_from_deep (mix (dye_color_to_deep (bottom[i]), dye_color_to_deep (top[i])));
        mixed = TRUE;
      }
  return mixed;
}

/* Lays @top over @bottom, unless a pixel would mix. */
static gboolean
cover_block (DyeColor *restrict bottom, const DyeColor *restrict top)
{
  const guint32 alpha = dye_color_bits ((DyeColor){ .a = 255 });
  guint32 above[BLOCK];
  guint32 below[BLOCK];
  guint32 mixes = 0;

  memcpy (above, top, sizeof above);
  memcpy (below, bottom, sizeof below);
  for (gsize i = 0; i < BLOCK; i++)
    {
      const guint32 cover = above[i] & alpha;

      mixes |= (cover != 0) & (cover != alpha) & ((below[i] & alpha) != 0);
      below[i] = cover != 0 ? above[i] : below[i];
    }
  if (mixes == 0)
    memcpy (bottom, below, sizeof below);
  return mixes == 0;
}

static gboolean
bytes_over (DyeColor *bottom, const DyeColor *top, gsize count)
{
  gboolean mixed = FALSE;

  for (gsize at = 0; at < count; at += BLOCK)
    if (count - at < BLOCK || !cover_block (bottom + at, top + at))
      mixed |= mix_bytes (bottom + at, top + at, MIN (BLOCK, count - at));
  return mixed;
}

static gboolean
deep_over (DyeDeepColor *bottom, const DyeDeepColor *top, gsize count)
{
  gboolean mixed = FALSE;

  for (gsize i = 0; i < count; i++)
    if (top[i].a <= 0)
      continue;
    else if (top[i].a >= 1 || bottom[i].a <= 0)
      bottom[i] = top[i];
    else
      {
        bottom[i] = mix (bottom[i], top[i]);
        mixed = TRUE;
      }
  return mixed;
}

gboolean
dye_pixels_over (void *bottom, const void *top, DyeFormat format, gsize count)
{
  return format == DYE_FORMAT_DEEP ? deep_over (bottom, top, count)
                                   : bytes_over (bottom, top, count);
}

static DyeAlphas
alphas_of_bytes (const DyeColor *pixels, gsize count)
{
  const guint32 alpha = dye_color_bits ((DyeColor){ .a = 255 });
  guint32 clear = 0, partial = 0;

  for (gsize i = 0; i < count; i++)
    {
      guint32 bits;

      memcpy (&bits, pixels + i, sizeof bits);
      bits &= alpha;
      clear |= bits == 0;
      partial |= (bits != 0) & (bits != alpha);
    }
  return (clear ? DYE_ALPHA_CLEAR : 0) | (partial ? DYE_ALPHA_PARTIAL : 0);
}

DyeAlphas
dye_pixels_find_alphas (const void *pixels, DyeFormat format, gsize count)
{
  const DyeDeepColor *deep = pixels;
  DyeAlphas found = 0;

  if (format == DYE_FORMAT_BYTES)
    return alphas_of_bytes (pixels, count);
  for (gsize i = 0; i < count; i++)
    found |= deep[i].a >= 1 ? 0 : deep[i].a <= 0 ? DYE_ALPHA_CLEAR : DYE_ALPHA_PARTIAL;
  return found;
}

static void
clean_bytes (DyeColor *pixels, gsize count)
{
  const guint32 alpha = dye_color_bits ((DyeColor){ .a = 255 });

  for (gsize i = 0; i < count; i++)
    {
      guint32 bits;

      memcpy (&bits, pixels + i, sizeof bits);
      bits = (bits & alpha) != 0 ? bits : 0;
      memcpy (pixels + i, &bits, sizeof bits);
    }
}

void
dye_pixels_clean (void *pixels, DyeFormat format, gsize count)
{
  DyeDeepColor *deep = pixels;

  if (format == DYE_FORMAT_BYTES)
    clean_bytes (pixels, count);
  else
    for (gsize i = 0; i < count; i++)
      if (deep[i].a <= 0)
        deep[i] = (DyeDeepColor){ 0 };
}

void *
dye_allocate_pixels (gint64 width, gint64 height, gsize pixel_size, GError **error)
{
  if (!dye_check_size (width, height, error))
    return NULL;

  void *pixels = g_try_malloc0_n (width * height, pixel_size);
  if (pixels == NULL)
    return dye_fail_null (error, _ ("There is not enough memory for %d x %d pixels."), (int) width,
                          (int) height);
  return pixels;
}

DyeImage *
dye_image_new (gint64 width, gint64 height, GError **error)
{
  DyeColor *pixels = dye_allocate_pixels (width, height, sizeof *pixels, error);

  if (pixels == NULL)
    return NULL;

  DyeImage *image = g_atomic_rc_box_new (DyeImage);
  *image = (DyeImage){ .width = (int) width, .height = (int) height, .pixels = pixels };
  return image;
}

DyeImage *
dye_image_ref (DyeImage *image)
{
  return g_atomic_rc_box_acquire (image);
}

static void
image_clear (void *data)
{
  DyeImage *image = data;

  g_free (image->pixels);
  g_free (image->deep);
}

void
dye_image_unref (DyeImage *image)
{
  g_atomic_rc_box_release_full (image, image_clear);
}

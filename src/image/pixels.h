/* Rectangles, runs of pixels and whole pictures in memory. Rows are never padded. */
#pragma once

#include "base/error.h"
#include "image/color.h"

typedef enum
{
  DYE_FORMAT_BYTES, /* DyeColor */
  DYE_FORMAT_DEEP,  /* DyeDeepColor */
} DyeFormat;

typedef struct
{
  int x, y, width, height;
} DyeRect;

/* A picture in memory. It is counted by reference, and not changed once it is shared. */
typedef struct
{
  int width, height;
  DyeColor *pixels;
  DyeDeepColor *deep; /* the same pixels unrounded, or NULL when 8 bits hold them */
} DyeImage;

static inline gsize
dye_format_size (DyeFormat format)
{
  return format == DYE_FORMAT_DEEP ? sizeof (DyeDeepColor) : sizeof (DyeColor);
}

static inline gsize
dye_rect_area (const DyeRect *rect)
{
  return (gsize) rect->width * (gsize) rect->height;
}

/* Whether @a and @b overlap, and where. */
gboolean dye_rect_intersect (const DyeRect *a, const DyeRect *b, DyeRect *overlap);

/* Steps @band down @whole, a few rows at a time:
 *
 *   for (DyeRect band = { 0 }; dye_rect_next_band (&whole, &band);)
 */
gboolean dye_rect_next_band (const DyeRect *whole, DyeRect *band);

/* The most pixels that a band of @whole has, to size a buffer with. */
gsize dye_rect_band_area (const DyeRect *whole);

/* Copies the overlap of two rectangles of pixels, each @pixel_size bytes. */
void dye_pixels_copy (void *to, const DyeRect *to_rect, const void *from, const DyeRect *from_rect,
                      gsize pixel_size);

void dye_pixels_convert (void *to, DyeFormat to_format, const void *from, DyeFormat from_format,
                         gsize count);

/* Draws @top over @bottom as game engines do, on gamma-encoded values. Returns whether any pixel
 * was a mixture of the two, which is where other compositors give another result. */
gboolean dye_pixels_over (void *bottom, const void *top, DyeFormat format, gsize count);

typedef enum
{
  DYE_ALPHA_CLEAR = 1 << 0,
  DYE_ALPHA_PARTIAL = 1 << 1,
} DyeAlphas;

/* Which kinds of pixel there are besides opaque ones. */
DyeAlphas dye_pixels_find_alphas (const void *pixels, DyeFormat format, gsize count);

/* Makes each transparent pixel all zeros, so that equal pictures are equal bytes. */
void dye_pixels_clean (void *pixels, DyeFormat format, gsize count);

/* Zeroed room for a picture, or an error when it is past the limits or memory runs out. */
void *dye_allocate_pixels (gint64 width, gint64 height, gsize pixel_size, GError **error);

/* A transparent picture, or such an error. */
DyeImage *dye_image_new (gint64 width, gint64 height, GError **error);
DyeImage *dye_image_ref (DyeImage *image);
void dye_image_unref (DyeImage *image);

static inline DyeRect
dye_image_rect (const DyeImage *image)
{
  return (DyeRect){ 0, 0, image->width, image->height };
}

static inline DyeColor *
dye_image_row (const DyeImage *image, int y)
{
  return image->pixels + (gsize) y * (gsize) image->width;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DyeImage, dye_image_unref)

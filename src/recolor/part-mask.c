#include "recolor/part-mask.h"

#include "base/names.h"

#include <math.h>

#define HALF 128

/* Where a mask's pixels come from: a picture, or else a layer, or else a channel. */
typedef struct
{
  DyeDocument *document;
  const DyeImage *image;
  const DyeLayer *layer;
  int channel;
  DyeRect rect;
  DyeFormat format; /* the one that loses nothing */
} Source;

void *
dye_fail_mask_memory (GError **error)
{
  return dye_fail_null (error, _ ("There is not enough memory for the masks of this sprite."));
}

static int
find_channel (const DyeDocument *document, const char *name)
{
  for (guint i = 0; i < document->channels->len; i++)
    if (dye_name_equal (document->channels->pdata[i], name))
      return (int) i;
  return -1;
}

const DyeLayer *
dye_part_find_mask_layer (const DyePart *part, const DyeDocument *document)
{
  return part->mask != NULL && find_channel (document, part->mask) < 0
             ? dye_document_find_layer (document, part->mask, NULL)
             : NULL;
}

static gboolean
fail_unknown (const DyeDocument *document, const char *name, GError **error)
{
  g_autoptr (GPtrArray) names = g_ptr_array_copy (document->channels, NULL, NULL);

  g_ptr_array_set_free_func (names, NULL);
  for (guint i = 1; i < document->layers->len; i++)
    g_ptr_array_add (names, ((DyeLayer *) document->layers->pdata[i])->name);
  g_ptr_array_add (names, NULL);

  g_autofree char *hint = dye_name_suggest (name, (const char *const *) names->pdata);
  return dye_fail (error, _ ("There is no channel or layer \"%s\" to be the mask.%s"), name, hint);
}

static Source
source_of_image (const DyeImage *image)
{
  return (Source){ .image = image,
                   .rect = dye_image_rect (image),
                   .format = image->deep != NULL ? DYE_FORMAT_DEEP : DYE_FORMAT_BYTES };
}

/* Finds the channel or layer that @part names. */
static gboolean
find_source (const DyePart *part, DyeDocument *document, Source *source, GError **error)
{
  *source = (Source){ .document = document,
                      .layer = dye_part_find_mask_layer (part, document),
                      .channel = find_channel (document, part->mask),
                      .rect = document->canvas };
  if (source->layer != NULL)
    source->format = document->format;
  return source->layer != NULL || source->channel >= 0
         || fail_unknown (document, part->mask, error);
}

/* The pixels of @band, for which @room may be used; NULL on failure. A channel is opaque grey. */
static const void *
read_band (const Source *source, const DyeRect *band, DyeFormat format, void *room, GError **error)
{
  const gsize start = (gsize) band->y * band->width;

  if (source->image != NULL)
    return format == DYE_FORMAT_DEEP ? (void *) (source->image->deep + start)
                                     : (void *) (source->image->pixels + start);
  if (source->layer != NULL)
    return dye_document_read (source->document, source->layer, band, format, room, error) ? room
                                                                                          : NULL;

  g_autofree guint8 *greys = g_malloc (dye_rect_area (band));
  source->document->host->read_channel (source->document, source->channel, band, greys);
  for (gsize i = 0; i < dye_rect_area (band); i++)
    ((DyeColor *) room)[i] = (DyeColor){ greys[i], greys[i], greys[i], 255 };
  return room;
}

DyeImage *
dye_part_read_mask (const DyePart *part, DyeDocument *document, GError **error)
{
  Source source;

  if (part->mask_image != NULL)
    return dye_image_ref (part->mask_image);
  if (!find_source (part, document, &source, error))
    return NULL;

  g_autoptr (DyeImage) image = dye_image_new (source.rect.width, source.rect.height, error);
  for (DyeRect band = { 0 }; image != NULL && dye_rect_next_band (&source.rect, &band);)
    if (read_band (&source, &band, DYE_FORMAT_BYTES, dye_image_row (image, band.y), error) == NULL)
      return NULL;
  return g_steal_pointer (&image);
}

/* The grey of a coloured pixel is its brightest channel, so that any strong colour is fully on. */
#define GREY(color) MAX ((color).r, MAX ((color).g, (color).b))

/* People draw a hard mask as light on black, or as paint of any colour on nothing. A picture that
 * has both light and black pixels is the first kind. */
static guint8 *
read_bits (const Source *source, GError **error)
{
  g_autofree guint8 *painted = g_malloc0 (dye_rect_area (&source->rect) / 8 + 1);
  g_autofree guint8 *lit = g_malloc0 (dye_rect_area (&source->rect) / 8 + 1);
  g_autofree DyeColor *room = g_new (DyeColor, dye_rect_band_area (&source->rect));
  gboolean has_light = FALSE;
  gboolean has_black = FALSE;
  gboolean has_gaps = FALSE;

  for (DyeRect band = { 0 }; dye_rect_next_band (&source->rect, &band);)
    {
      const DyeColor *pixels = read_band (source, &band, DYE_FORMAT_BYTES, room, error);

      if (pixels == NULL)
        return NULL;
      for (gsize i = 0, at = (gsize) band.y * band.width; i < dye_rect_area (&band); i++, at++)
        {
          const gboolean is_painted = pixels[i].a >= HALF;
          const gboolean is_lit = is_painted && GREY (pixels[i]) >= HALF;

          painted[at / 8] |= is_painted << at % 8;
          lit[at / 8] |= is_lit << at % 8;
          has_light |= is_lit;
          has_black |= is_painted && GREY (pixels[i]) == 0;
          has_gaps |= !is_painted;
        }
    }
  return !has_gaps || (has_light && has_black) ? g_steal_pointer (&lit)
                                               : g_steal_pointer (&painted);
}

static void
weigh_bytes (const DyeColor *restrict pixels, guint16 *restrict weights, gsize count)
{
  for (gsize i = 0; i < count; i++)
    weights[i] = (guint16) (((guint) GREY (pixels[i]) * pixels[i].a * 257 + 127) / 255);
}

static void
weigh_deep (const DyeDeepColor *pixels, guint16 *weights, gsize count)
{
  for (gsize i = 0; i < count; i++)
    {
      const float weight = GREY (pixels[i]) * pixels[i].a;

      weights[i] = weight > 0 ? (guint16) lrintf (MIN (weight, 1) * DYE_FULL_WEIGHT) : 0;
    }
}

static guint16 *
read_weights (const Source *source, GError **error)
{
  g_autofree guint16 *weights = g_try_new (guint16, dye_rect_area (&source->rect));
  g_autofree void *room =
      g_malloc (dye_rect_band_area (&source->rect) * dye_format_size (source->format));

  if (weights == NULL)
    return dye_fail_mask_memory (error);
  for (DyeRect band = { 0 }; dye_rect_next_band (&source->rect, &band);)
    {
      const void *pixels = read_band (source, &band, source->format, room, error);
      guint16 *start = weights + (gsize) band.y * band.width;

      if (pixels == NULL)
        return NULL;
      if (source->format == DYE_FORMAT_DEEP)
        weigh_deep (pixels, start, dye_rect_area (&band));
      else
        weigh_bytes (pixels, start, dye_rect_area (&band));
    }
  return g_steal_pointer (&weights);
}

static gboolean
has_size (const DyeImage *image, gint64 width, gint64 height)
{
  return image->width == width && image->height == height;
}

/* A picture of the canvas's size, with @image in the place of each of @frames. */
static DyeImage *
repeat_in_frames (const DyeImage *image, const DyeRect *canvas, const DyeFrames *frames,
                  GError **error)
{
  DyeImage *sheet = dye_image_new (canvas->width, canvas->height, error);

  for (guint i = 0; sheet != NULL && i < frames->count; i++)
    dye_pixels_copy (sheet->pixels, canvas, image->pixels, &frames->list[i].rect,
                     sizeof (DyeColor));
  return sheet;
}

/* The picture of @part's mask as it lies on the canvas. Sets the frame_step of @mask. */
static DyeImage *
fit_picture (DyePartMask *mask, const DyePart *part, const DyeRect *canvas, const DyeFrames *frames,
             GError **error)
{
  DyeImage *image = part->mask_image;
  const DyeRect *frame = &frames->list[0].rect;

  if (has_size (image, canvas->width, canvas->height))
    return dye_image_ref (image);
  if (has_size (image, frame->width, frame->height))
    return repeat_in_frames (image, canvas, frames, error);
  if (frames->kind == DYE_FRAMES_LAYERS
      && has_size (image, (gint64) canvas->width * frames->count, canvas->height))
    mask->frame_step = canvas->width;
  else if (part->mask_kind != DYE_MASK_SHARED)
    return dye_fail_null (
        error, _ ("The mask of part \"%s\" is %d x %d pixels, but the sprite is %d x %d."),
        part->name, image->width, image->height, canvas->width, canvas->height);
  return dye_image_ref (image);
}

DyePartMask *
dye_part_mask_new (DyeDocument *document, const DyeFrames *frames, const DyePart *part,
                   GError **error)
{
  g_autoptr (DyePartMask) mask = g_new0 (DyePartMask, 1);
  g_autoptr (DyeImage) image =
      part->mask_image != NULL ? fit_picture (mask, part, &document->canvas, frames, error) : NULL;
  Source source;

  if (image != NULL)
    source = source_of_image (image);
  else if (part->mask_image != NULL || !find_source (part, document, &source, error))
    return NULL;

  mask->width = source.rect.width;
  mask->height = source.rect.height;
  if (part->mask_kind == DYE_MASK_HARD)
    mask->bits = read_bits (&source, error);
  else if (part->mask_kind == DYE_MASK_SOFT)
    mask->weights = read_weights (&source, error);
  else
    mask->picture =
        image != NULL ? dye_image_ref (image) : dye_part_read_mask (part, document, error);
  return mask->bits != NULL || mask->weights != NULL || mask->picture != NULL
             ? g_steal_pointer (&mask)
             : NULL;
}

void
dye_part_mask_free (DyePartMask *mask)
{
  g_free (mask->bits);
  g_free (mask->weights);
  g_clear_pointer (&mask->picture, dye_image_unref);
  g_free (mask);
}

#include "model/miniature.h"

/* What has been read, by the position of a layer or channel. Each element may be NULL. */
typedef struct
{
  DyeDocument parent;
  DyeDocument *original;
  DyeRect area;
  int stride;
  GPtrArray *pixels, *masks, *channels;
} Miniature;

/* Reads one @row of the layer or channel at position @index of the original. */
typedef gboolean (*ReadRow) (DyeDocument *original, guint index, const DyeRect *row, void *values,
                             GError **error);

static gboolean
read_pixel_row (DyeDocument *original, guint index, const DyeRect *row, void *values,
                GError **error)
{
  return dye_document_read (original, original->layers->pdata[index], row, DYE_FORMAT_BYTES, values,
                            error);
}

static gboolean
read_mask_row (DyeDocument *original, guint index, const DyeRect *row, void *values,
               G_GNUC_UNUSED GError **error)
{
  original->host->read_mask (original, original->layers->pdata[index], row, values);
  return TRUE;
}

static gboolean
read_channel_row (DyeDocument *original, guint index, const DyeRect *row, void *values,
                  G_GNUC_UNUSED GError **error)
{
  original->host->read_channel (original, index, row, values);
  return TRUE;
}

/* The values, of @size bytes each, that fall in the rectangle @whole of the miniature. */
static void *
sample (const Miniature *self, ReadRow read, guint index, const DyeRect *whole, gsize size,
        GError **error)
{
  const int stride = self->stride;
  DyeRect row = { self->area.x + whole->x * stride, 0, (whole->width - 1) * stride + 1, 1 };
  g_autofree char *line = g_malloc (row.width * size);
  g_autofree char *values = g_malloc (dye_rect_area (whole) * size);
  char *next = values;

  for (int y = whole->y; y < whole->y + whole->height; y++)
    {
      row.y = self->area.y + y * stride;
      if (!read (self->original, index, &row, line, error))
        return NULL;
      for (int x = 0; x < row.width; x += stride, next += size)
        memcpy (next, line + x * size, size);
    }
  return g_steal_pointer (&values);
}

static gboolean
read_pixels (DyeDocument *document, const DyeLayer *layer, const DyeRect *rect, DyeFormat format,
             void *pixels, GError **error)
{
  const Miniature *self = (Miniature *) document;
  void **kept = &self->pixels->pdata[layer->index];

  if (*kept == NULL)
    *kept = sample (self, read_pixel_row, layer->index, &layer->rect, sizeof (DyeColor), error);
  for (int y = 0; *kept != NULL && y < rect->height; y++)
    {
      const gsize first =
          (gsize) (rect->y + y - layer->rect.y) * layer->rect.width + (rect->x - layer->rect.x);

      dye_pixels_convert ((char *) pixels + (gsize) y * rect->width * dye_format_size (format),
                          format, (const DyeColor *) *kept + first, DYE_FORMAT_BYTES, rect->width);
    }
  return *kept != NULL;
}

static void
read_mask (DyeDocument *document, const DyeLayer *layer, const DyeRect *rect, guint8 *coverage)
{
  const Miniature *self = (Miniature *) document;
  void **kept = &self->masks->pdata[layer->index];

  if (*kept == NULL)
    *kept = sample (self, read_mask_row, layer->index, &layer->rect, 1, NULL);
  dye_pixels_copy (coverage, rect, *kept, &layer->rect, 1);
}

static void
read_channel (DyeDocument *document, guint channel, const DyeRect *rect, guint8 *coverage)
{
  const Miniature *self = (Miniature *) document;
  void **kept = &self->channels->pdata[channel];

  if (*kept == NULL)
    *kept = sample (self, read_channel_row, channel, &document->canvas, 1, NULL);
  dye_pixels_copy (coverage, rect, *kept, &document->canvas, 1);
}

static void
miniature_free (DyeDocument *document)
{
  Miniature *self = (Miniature *) document;

  g_ptr_array_unref (self->pixels);
  g_ptr_array_unref (self->masks);
  g_ptr_array_unref (self->channels);
  dye_document_unref (self->original);
}

/* How many of the samples along one side come before @offset. */
static int
count_samples (int offset, int stride)
{
  return (offset + stride - 1) / stride;
}

static DyeRect
shrink_rect (const Miniature *self, const DyeRect *rect)
{
  DyeRect inside;

  if (!dye_rect_intersect (rect, &self->area, &inside))
    return (DyeRect){ 0 };

  const int left = inside.x - self->area.x, top = inside.y - self->area.y;
  const int x = count_samples (left, self->stride), y = count_samples (top, self->stride);

  return (DyeRect){ x, y, count_samples (left + inside.width, self->stride) - x,
                    count_samples (top + inside.height, self->stride) - y };
}

static void
copy_layer (Miniature *self, const DyeLayer *model)
{
  const DyeRect rect = shrink_rect (self, &model->rect);
  DyeLayer *layer =
      dye_document_add_layer (&self->parent, self->parent.layers->pdata[model->parent->index],
                              model->name, &rect, model->children != NULL);

  layer->source_name = g_strdup (model->source_name);
  layer->former_name = g_strdup (model->former_name);
  layer->visible = model->visible;
  layer->opacity = model->blend == DYE_BLEND_OTHER ? 0 : model->opacity;
  layer->blend = model->blend == DYE_BLEND_OTHER ? DYE_BLEND_NORMAL : model->blend;
  layer->has_mask = model->has_mask;
  layer->is_result = model->is_result;
}

static GPtrArray *
slots_new (guint count)
{
  GPtrArray *slots = g_ptr_array_new_with_free_func (g_free);

  g_ptr_array_set_size (slots, (int) count);
  return slots;
}

DyeDocument *
dye_miniature_new (DyeDocument *original, const DyeRect *area, int stride)
{
  static const DyeDocumentClass host = {
    .read = read_pixels,
    .read_mask = read_mask,
    .read_channel = read_channel,
    .free = miniature_free,
  };
  Miniature *self =
      dye_document_new (&host, sizeof *self, original->name, count_samples (area->width, stride),
                        count_samples (area->height, stride));

  self->original = dye_document_ref (original);
  self->area = *area;
  self->stride = stride;
  self->pixels = slots_new (original->layers->len);
  self->masks = slots_new (original->layers->len);
  self->channels = slots_new (original->channels->len);
  self->parent.path = g_strdup (original->path);
  for (guint i = 1; i < original->layers->len; i++)
    copy_layer (self, original->layers->pdata[i]);
  for (guint i = 0; i < original->channels->len; i++)
    g_ptr_array_add (self->parent.channels, g_strdup (original->channels->pdata[i]));
  return &self->parent;
}

void
dye_miniature_replace_pixels (DyeDocument *miniature, const DyeLayer *layer, const DyeImage *image)
{
  void **kept = &((Miniature *) miniature)->pixels->pdata[layer->index];

  g_free (*kept);
  *kept = g_memdup2 (image->pixels, dye_rect_area (&layer->rect) * sizeof *image->pixels);
}

/* A mask covers the canvas, or is a row of canvases with one for each frame. Any other fits the
 * original no better than the miniature, so it is left as it is. */
static DyeImage *
shrink_mask (const Miniature *self, DyeImage *mask)
{
  const DyeRect *large = &self->original->canvas, *small = &self->parent.canvas;

  if (mask->height != large->height || mask->width % large->width != 0)
    return dye_image_ref (mask);

  const int n_frames = mask->width / large->width;
  DyeImage *shrunk = dye_image_new ((gint64) n_frames * small->width, small->height, NULL);

  for (int y = 0; shrunk != NULL && y < small->height; y++)
    {
      const DyeColor *from = dye_image_row (mask, self->area.y + y * self->stride) + self->area.x;
      DyeColor *to = dye_image_row (shrunk, y);

      for (int frame = 0; frame < n_frames; frame++, from += large->width)
        for (int x = 0; x < small->width; x++)
          *to++ = from[(gsize) x * self->stride];
    }
  return shrunk;
}

DyeRecipe *
dye_miniature_adapt_recipe (DyeDocument *miniature, const DyeRecipe *recipe)
{
  DyeRecipe *adapted = dye_recipe_copy (recipe);

  for (guint i = 0; i < adapted->parts->len; i++)
    {
      DyePart *part = adapted->parts->pdata[i];
      g_autoptr (DyeImage) mask =
          part->mask_image != NULL ? shrink_mask ((Miniature *) miniature, part->mask_image) : NULL;

      if (mask != NULL)
        dye_part_set_mask (part, part->mask_kind, NULL, mask);
    }
  return adapted;
}

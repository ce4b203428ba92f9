#include "gegl/live.h"

#include "recipe/recipe-text.h"
#include "recipe/variants.h"
#include "recolor/painter.h"

struct DyeLive
{
  DyeRecipe *recipe;
  GPtrArray *variants;
  int tolerance;
  gboolean needs_whole_layer;
  GAsyncQueue *idle; /* of Brush; a sprite serves one thread at a time */
};

/* Its layer is empty, unless it is lent the pixels of the whole of it. */
typedef struct
{
  DyeDocument parent;
  DyeRect rect;
  DyeFormat format;
  const void *pixels;
} Canvas;

typedef struct
{
  DyeSprite *sprite;
  DyeLook *look;
  DyePainter painter;
} Brush;

static gboolean
read_canvas (DyeDocument *document, G_GNUC_UNUSED const DyeLayer *layer, const DyeRect *rect,
             DyeFormat format, void *pixels, G_GNUC_UNUSED GError **error)
{
  const Canvas *canvas = (Canvas *) document;
  const gsize size = dye_format_size (canvas->format);
  g_autofree void *own = g_malloc0 (dye_rect_area (rect) * size);

  dye_pixels_copy (own, rect, canvas->pixels, &canvas->rect, size);
  dye_pixels_convert (pixels, format, own, canvas->format, dye_rect_area (rect));
  return TRUE;
}

static void
free_canvas (G_GNUC_UNUSED DyeDocument *document)
{
}

/* A canvas must have the size of the masks that lie on it. Otherwise it is that of @rect. */
static DyeDocument *
new_canvas (const DyeRecipe *recipe, const DyeRect *rect, DyeFormat format, const void *pixels)
{
  static const DyeDocumentClass host = { .read = read_canvas, .free = free_canvas };
  DyeRect whole = { 0, 0, MAX (rect->width, 1), MAX (rect->height, 1) };

  for (guint i = 0; i < recipe->parts->len; i++)
    {
      const DyePart *part = recipe->parts->pdata[i];

      if (part->mask_image != NULL && part->mask_kind != DYE_MASK_SHARED)
        whole = dye_image_rect (part->mask_image);
    }

  Canvas *canvas = dye_document_new (&host, sizeof *canvas, "layer", whole.width, whole.height);
  canvas->rect = *rect;
  canvas->format = format;
  canvas->pixels = pixels;
  dye_document_add_layer (&canvas->parent, canvas->parent.root, "layer", &whole, FALSE);
  return &canvas->parent;
}

static void
brush_free (void *data)
{
  Brush *brush = data;

  g_clear_pointer (&brush->look, dye_look_free);
  g_clear_pointer (&brush->sprite, dye_sprite_free);
  g_free (brush);
}

static Brush *
brush_new (const DyeLive *live, const DyeRect *rect, DyeFormat format, const void *pixels,
           GError **error)
{
  g_autoptr (DyeDocument) canvas = new_canvas (live->recipe, rect, format, pixels);
  const DyeSpriteOptions options = { .tolerance = live->tolerance };
  Brush *brush = g_new0 (Brush, 1);

  brush->sprite = dye_sprite_new (canvas, live->recipe, &options, NULL, error);
  if (brush->sprite != NULL)
    brush->look = dye_look_new (brush->sprite, live->variants->pdata[0], NULL, error);
  brush->painter.sprite = brush->sprite;
  brush->painter.look = brush->look;
  if (brush->look == NULL)
    g_clear_pointer (&brush, brush_free);
  return brush;
}

static Brush *
brush_new_without_pixels (const DyeLive *live, GError **error)
{
  return brush_new (live, &(DyeRect){ 0 }, DYE_FORMAT_BYTES, NULL, error);
}

void
dye_live_free (DyeLive *live)
{
  g_async_queue_unref (live->idle);
  g_clear_pointer (&live->variants, g_ptr_array_unref);
  g_clear_pointer (&live->recipe, dye_recipe_free);
  g_free (live);
}

static gboolean
read_recipe (DyeLive *live, const char *text, GError **error)
{
  live->recipe =
      dye_recipe_parse (text, strlen (text), "recipe", NULL, &(DyeRecipeContext){ 0 }, error);
  if (live->recipe == NULL)
    return FALSE;
  live->variants = dye_variants_list (live->recipe, error);
  if (live->variants == NULL)
    return FALSE;
  if (live->variants->len == 0)
    return dye_fail (error, _ ("The recipe has no variant to show."));
  for (guint i = 0; i < live->recipe->parts->len; i++)
    live->needs_whole_layer |=
        ((DyePart *) live->recipe->parts->pdata[i])->mask_kind == DYE_MASK_SHARED;
  return TRUE;
}

DyeLive *
dye_live_new (const char *text, int tolerance, GError **error)
{
  DyeLive *live = g_new (DyeLive, 1);

  *live = (DyeLive){ .tolerance = tolerance, .idle = g_async_queue_new_full (brush_free) };

  Brush *first = read_recipe (live, text, error) ? brush_new_without_pixels (live, error) : NULL;
  if (first == NULL)
    g_clear_pointer (&live, dye_live_free);
  else
    g_async_queue_push (live->idle, first);
  return live;
}

gboolean
dye_live_needs_whole_layer (const DyeLive *live)
{
  return live->needs_whole_layer;
}

/* A sprite settles shared colours once, so new pixels need a new one. */
static Brush *
take_brush (DyeLive *live, const DyeRect *rect, DyeFormat format, const void *pixels)
{
  if (live->needs_whole_layer)
    return brush_new (live, rect, format, pixels, NULL);

  Brush *idle = g_async_queue_try_pop (live->idle);
  return idle != NULL ? idle : brush_new_without_pixels (live, NULL);
}

void
dye_live_paint (DyeLive *live, const DyeRect *rect, DyeFormat format, void *pixels)
{
  Brush *brush = take_brush (live, rect, format, pixels);

  if (brush == NULL)
    return;
  dye_painter_paint (&brush->painter, brush->sprite->document->layers->pdata[1], rect, format,
                     pixels, NULL);
  dye_filter_apply (brush->look->effects, pixels, format, dye_rect_area (rect));
  if (live->needs_whole_layer)
    brush_free (brush);
  else
    g_async_queue_push (live->idle, brush);
}

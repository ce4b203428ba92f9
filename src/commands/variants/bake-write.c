#include "commands/variants/bake-write.h"

#include "commands/pictures.h"
#include "formats/image/hidden-colors.h"
#include "formats/image/replacement.h"
#include "image/key.h"
#include "recolor/render.h"

/* The ways to make a variant's file, cheapest first. */
typedef enum
{
  BY_REPAINTING, /* the source's own file gets new colours */
  BY_TABLE,      /* the source's indices get a new table */
  BY_PILES,      /* the numbers of the piles are the indices */
  BY_DRAWING,    /* every pixel is looked up in the piles, or else drawn from the art */
} Method;

struct DyeBatch
{
  DyeSprite *sprite;
  const DyeFilePlan *plan;
  const DyePiles *piles;
  Method method;

  /* For the two indexed ways. */
  guint8 *indices;     /* NULL where the piles' own bytes serve as they are */
  GArray *hidden;      /* colours under alpha 0: that of pile 0, then those after the last pile */
  GArray *first_table; /* the colour table of the first variant */
  GBytes *first_file;
};

DyeLook *
dye_look_in_view (const DyeSprite *sprite, const DyeVariant *variant, const DyeFrame *view)
{
  return dye_look_new_with (
      sprite, variant, &(DyeLookOptions){ .frame = view, .skips_hidden_parts = view->n_layers > 0 },
      NULL);
}

DyeLook *
dye_look_in_file (const DyeSprite *sprite, const DyeVariant *variant, const DyeFilePlan *plan)
{
  return plan->sheet == NULL
             ? dye_look_in_view (sprite, variant, &plan->view)
             : dye_look_new_with (sprite, variant, &(DyeLookOptions){ .frame = plan->sheet->list },
                                  NULL);
}

/* One of the first two ways, or else the last. */
static Method
choose_without_piles (const DyeFilePlan *plan, const DyeLook *look)
{
  const DyeFileOrigin *origin = dye_document_file (plan->source);
  const gboolean goes_by_table = origin != NULL && origin->is_all_tables && !plan->is_true_color
                                 && look->shown[1] && !dye_recoloring_of_look (look).goes_by_place;

  if (dye_file_plan_repeats_source (plan) && (plan->format->paint_layers != NULL || goes_by_table))
    return BY_REPAINTING;
  return goes_by_table && dye_file_plan_keeps_indices (plan) ? BY_TABLE : BY_DRAWING;
}

gboolean
dye_batch_wants_piles (const DyeFilePlan *plan, const DyeLook *look)
{
  return choose_without_piles (plan, look) == BY_DRAWING && plan->depth == DYE_FORMAT_BYTES;
}

/* Where the piles have view number @index. */
static DyeRect
find_in_piles (const DyeBatch *batch, guint index)
{
  DyeRect rect = dye_file_plan_view (batch->plan, index)->rect;

  if (batch->sprite->frames->kind == DYE_FRAMES_LAYERS)
    rect.x = (int) index * rect.width;
  return rect;
}

/* The index for a transparent pixel of @color, or -1 when the table is full. */
static int
index_hidden_color (const DyeBatch *batch, DyeColor color)
{
  GArray *hidden = batch->hidden;
  guint at = 0;

  while (at < hidden->len && !dye_color_equal (g_array_index (hidden, DyeColor, at), color))
    at++;
  if (at == hidden->len)
    g_array_append_val (hidden, color);
  if (batch->piles->count + at > DYE_MAX_ENTRIES)
    return -1;
  return at == 0 ? 0 : (int) (batch->piles->count + at - 1);
}

/* Gives the empty pixels of one @row of the canvas an index for each colour that they hide. */
static gboolean
index_hidden_row (const DyeBatch *batch, const DyeRect *row, DyeColor *art, guint8 *indices)
{
  DyeDocument *document = batch->sprite->document;
  DyeColor last = { .a = 255 };
  int index = 0;

  if (!dye_document_read (document, document->layers->pdata[1], row, DYE_FORMAT_BYTES, art, NULL))
    return FALSE;
  for (int x = 0; x < row->width && index >= 0; x++)
    if (art[x].a == 0)
      {
        if (!dye_color_equal (art[x], last))
          index = index_hidden_color (batch, last = art[x]);
        indices[x] = index;
      }
  return index >= 0;
}

/* Whether the picture is all of the piles, each in the place that it has there. */
static gboolean
lies_as_piles (const DyeBatch *batch)
{
  const DyeRect size = dye_file_plan_size (batch->plan);
  const DyeRect first = find_in_piles (batch, 0);

  return dye_file_plan_count_views (batch->plan) == 1 && first.width == batch->piles->width
         && first.height == batch->piles->height && dye_rect_area (&size) == dye_rect_area (&first);
}

/* Lays the numbers of the piles out as the picture is. Returns FALSE when no table holds it. */
static gboolean
index_piles (DyeBatch *batch)
{
  const DyeRect size = dye_file_plan_size (batch->plan);
  const gboolean has_hidden = dye_document_keeps_hidden_colors (batch->sprite->document);

  batch->hidden = g_array_new (FALSE, FALSE, sizeof (DyeColor));
  if (!has_hidden && lies_as_piles (batch))
    return TRUE;

  g_autofree DyeColor *art = g_new (DyeColor, size.width);

  batch->indices = g_try_malloc0 (dye_rect_area (&size));
  for (guint i = 0; batch->indices != NULL && i < dye_file_plan_count_views (batch->plan); i++)
    {
      const DyeFrame *view = dye_file_plan_view (batch->plan, i);
      const DyeRect from = find_in_piles (batch, i);

      for (int y = 0; y < from.height; y++)
        {
          const DyeRect row = { view->rect.x, view->rect.y + y, from.width, 1 };
          guint8 *to = batch->indices + (gsize) (view->cell.y + y) * size.width + view->cell.x;

          memcpy (to, batch->piles->bytes + (gsize) (from.y + y) * batch->piles->width + from.x,
                  from.width);
          if (has_hidden && !index_hidden_row (batch, &row, art, to))
            return FALSE;
        }
    }
  return batch->indices != NULL;
}

static GArray *
paint_table (const DyeBatch *batch, const DyeLook *look)
{
  const DyeRecoloring recoloring = dye_recoloring_of_look (look);
  const DyeDocument *document = batch->sprite->document;

  if (batch->method == BY_TABLE)
    return dye_file_plan_paint_table (batch->plan, &recoloring);

  g_autofree DyeColor *palette = dye_piles_paint (batch->piles, look);
  GArray *table = g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (DyeColor)), palette,
                                       batch->piles->count);
  if (batch->hidden->len > 0)
    {
      const guint count = batch->hidden->len;
      g_autofree DyeColor *hidden = g_memdup2 (batch->hidden->data, count * sizeof *hidden);

      dye_paint_hidden_colors (document, &recoloring, hidden, count);
      if (g_array_index (table, DyeColor, 0).a == 0)
        g_array_index (table, DyeColor, 0) = hidden[0];
      g_array_append_vals (table, hidden + 1, count - 1);
    }
  dye_key_restore (document->key, table->data, DYE_FORMAT_BYTES, table->len);
  return table;
}

static GBytes *
encode_with_table (const DyeBatch *batch, const GArray *table, GError **error)
{
  const guint8 *indices = batch->indices != NULL ? batch->indices : batch->piles->bytes;

  return dye_file_plan_encode (batch->plan, indices, table, error);
}

DyeBatch *
dye_batch_new (DyeSprite *sprite, const DyeFilePlan *plan, const DyePiles *piles,
               const DyeLook *look, GError **error)
{
  g_autoptr (DyeBatch) batch = g_new (DyeBatch, 1);

  *batch = (DyeBatch){ sprite, plan, piles, choose_without_piles (plan, look) };
  if (batch->method == BY_TABLE
      && (batch->indices = dye_file_plan_read_indices (plan, look->shown, error)) == NULL)
    return NULL;
  if (batch->method == BY_DRAWING && piles != NULL && piles->bytes != NULL && !plan->is_true_color
      && !dye_file_plan_keeps_indices (plan) && index_piles (batch))
    batch->method = BY_PILES;

  /* If this fails, so will the first variant, with the name of its file. */
  if (batch->method == BY_TABLE || batch->method == BY_PILES)
    {
      batch->first_table = paint_table (batch, look);
      batch->first_file = encode_with_table (batch, batch->first_table, NULL);
    }
  return g_steal_pointer (&batch);
}

void
dye_batch_free (DyeBatch *batch)
{
  g_free (batch->indices);
  g_clear_pointer (&batch->hidden, g_array_unref);
  g_clear_pointer (&batch->first_table, g_array_unref);
  g_clear_pointer (&batch->first_file, g_bytes_unref);
  g_free (batch);
}

/* Matching pixels changes the sprite, and so is for one thread. Repainting an animated format may
 * come to that: for its layers, or when its tables cannot hold the new alphas. */
gboolean
dye_batch_is_thread_safe (const DyeBatch *batch)
{
  return batch->method == BY_REPAINTING ? !batch->plan->format->holds_frames
                                        : batch->method != BY_DRAWING || batch->piles != NULL;
}

static GBytes *
encode_indexed (const DyeBatch *batch, const DyeLook *look, GError **error)
{
  g_autoptr (GArray) table = paint_table (batch, look);
  gboolean fits_first = batch->first_file != NULL;

  /* How a format stores its pixels may depend on which of them are transparent. */
  for (guint i = 0; i < table->len; i++)
    fits_first &=
        g_array_index (table, DyeColor, i).a == g_array_index (batch->first_table, DyeColor, i).a;

  GBytes *bytes =
      fits_first ? dye_replace_table (batch->plan->format, batch->first_file, table) : NULL;
  return bytes != NULL ? bytes : encode_with_table (batch, table, error);
}

/* Draws view number @index: through @palette if there are piles, and else with @renderer. */
static gboolean
draw_view (const DyeBatch *batch, guint index, const DyeColor *palette, DyeRenderer *renderer,
           DyeSink *sink, DyeReporter *reporter, GError **error)
{
  const DyeRect rect = palette != NULL ? find_in_piles (batch, index)
                                       : dye_file_plan_view (batch->plan, index)->rect;
  g_autofree void *pixels =
      g_malloc_n (dye_rect_band_area (&rect), dye_format_size (batch->plan->depth));

  for (DyeRect band = { 0 }; dye_rect_next_band (&rect, &band);)
    {
      if (!dye_progress (reporter, index + (double) (band.y - rect.y) / rect.height,
                         dye_file_plan_count_views (batch->plan), error))
        return FALSE;
      if (palette != NULL)
        dye_piles_look_up (batch->piles, palette, &band, pixels);
      if ((palette == NULL && !dye_renderer_read (renderer, &band, pixels, error))
          || !dye_sink_write (sink, pixels, band.height, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
draw_file (const DyeBatch *batch, const DyeVariant *variant, const DyeLook *first_look,
           DyePictureFile *file, DyeReporter *reporter, GError **error)
{
  g_autofree DyeColor *palette =
      batch->piles != NULL ? dye_piles_paint (batch->piles, first_look) : NULL;
  g_autoptr (DyeLook) look = NULL;
  g_autoptr (DyeRenderer) renderer = NULL;

  for (guint i = 0; i < dye_file_plan_count_views (batch->plan); i++)
    {
      const DyeFrame *view = dye_file_plan_view (batch->plan, i);
      g_autoptr (DyeSink) sink = dye_picture_file_next_view (file, error);

      if (palette == NULL && (i == 0 || view->n_layers > 0))
        {
          g_clear_pointer (&renderer, dye_renderer_free);
          g_clear_pointer (&look, dye_look_free);
          look = dye_look_in_view (batch->sprite, variant, view);
          renderer = dye_renderer_new (batch->sprite, look, batch->plan->depth);
        }
      if (sink == NULL || !draw_view (batch, i, palette, renderer, sink, reporter, error))
        return FALSE;
    }
  return TRUE;
}

gboolean
dye_batch_write (const DyeBatch *batch, const DyeVariant *variant, DyeOutputs *outputs,
                 const char *path, DyeReporter *reporter, GError **error)
{
  g_autoptr (DyeLook) look = dye_look_in_file (batch->sprite, variant, batch->plan);
  const DyeRecoloring recoloring = dye_recoloring_of_look (look);
  g_autoptr (GBytes) bytes = NULL;

  if (batch->method == BY_REPAINTING
      && !dye_file_plan_repaint (batch->plan, &recoloring, &bytes, error))
    return FALSE;
  if ((batch->method == BY_TABLE || batch->method == BY_PILES)
      && (bytes = encode_indexed (batch, look, error)) == NULL)
    return dye_error_locate (error, path);
  if (bytes != NULL)
    return dye_file_plan_save (batch->plan, bytes, batch->method != BY_REPAINTING, outputs, path,
                               error);

  g_autoptr (DyePictureFile) file =
      dye_picture_file_new (outputs, path, batch->plan, &recoloring, error);
  return file != NULL && draw_file (batch, variant, look, file, reporter, error);
}

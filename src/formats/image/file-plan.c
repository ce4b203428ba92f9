#include "formats/image/file-plan.h"

#include "formats/image/format.h"
#include "image/key.h"

/* A recolouring as the tables of a source's file meet it. */
typedef struct
{
  const DyeDocument *source;
  const DyeRecoloring *recoloring;
} TablePainting;

gboolean
dye_file_plan_repeats_source (const DyeFilePlan *plan)
{
  const DyeFileOrigin *origin = dye_document_file (plan->source);

  if (origin == NULL || origin->format != plan->format || plan->sheet != NULL
      || memcmp (&plan->view.rect, &plan->source->canvas, sizeof (DyeRect)) != 0
      || plan->view.n_layers > 0)
    return FALSE;

  const DyeFrames *own = plan->source->frames;
  if (plan->played == NULL || own == NULL || own->count != plan->played->count)
    return plan->played == NULL && (own == NULL || own->count == 1);
  for (guint i = 0; plan->format->paint_layers == NULL && i < own->count; i++)
    if (own->list[i].milliseconds != plan->played->list[i].milliseconds)
      return FALSE;
  return TRUE;
}

/* A file may have a table that no picture uses beside the one that the document has. */
static gboolean
is_own_table (const DyeDocument *source, const DyeColor *table, guint count)
{
  if (source->table == NULL || source->table->length != count)
    return FALSE;
  for (guint i = 0; i < count; i++)
    if (memcmp (&table[i], &source->table->entries[i].color, offsetof (DyeColor, a)) != 0)
      return FALSE;
  return TRUE;
}

static void
paint_any_table (void *data, DyeColor *table, guint count)
{
  const TablePainting *painting = data;
  const DyeRecoloring *recoloring = painting->recoloring;
  const DyeDocument *source = painting->source;
  const DyeLayer *layer = source->layers->pdata[source->layers->len == 2 ? 1 : 0];

  dye_key_remove (source->key, table, DYE_FORMAT_BYTES, count);
  if (recoloring != NULL && recoloring->paint_table != NULL && is_own_table (source, table, count))
    recoloring->paint_table (recoloring->data, layer, table, count);
  else if (recoloring != NULL)
    recoloring->paint_colors (recoloring->data, layer, table, count);
  dye_key_restore (source->key, table, DYE_FORMAT_BYTES, count);
}

gboolean
dye_file_plan_repaint (const DyeFilePlan *plan, const DyeRecoloring *recoloring, GBytes **bytes,
                       GError **error)
{
  const DyeFileOrigin *origin = dye_document_file (plan->source);

  *bytes = NULL;
  if (!dye_file_plan_repeats_source (plan))
    return TRUE;
  if (plan->format->paint_layers != NULL)
    {
      *bytes = plan->format->paint_layers (
          plan->source, recoloring, plan->played != NULL ? plan->played : plan->source->frames,
          error);
      return *bytes != NULL;
    }
  if (origin->is_all_tables && !plan->is_true_color && !recoloring->goes_by_place
      && (recoloring->shown == NULL || recoloring->shown[1]))
    *bytes = plan->format->paint_tables (origin->bytes, paint_any_table,
                                         &(TablePainting){ plan->source, recoloring });
  return TRUE;
}

gboolean
dye_file_plan_keeps_indices (const DyeFilePlan *plan)
{
  return dye_document_file (plan->source) != NULL && plan->source->table != NULL
         && !plan->is_true_color && plan->depth == DYE_FORMAT_BYTES;
}

static gboolean
is_shown (const gboolean *shown, const DyeLayer *layer)
{
  return layer->parent == NULL
         || ((shown != NULL ? shown[layer->index] : layer->visible)
             && is_shown (shown, layer->parent));
}

/* Lays the indices of @layer in @view over those in the picture, where they show. */
static gboolean
lay_indices (const DyeFilePlan *plan, const DyeLayer *layer, const DyeFrame *view, guint8 *indices,
             GError **error)
{
  const gboolean is_alone = plan->source->layers->len == 2;
  DyeRect area;

  if (!dye_rect_intersect (&layer->rect, &view->rect, &area))
    return TRUE;

  g_autofree DyeColor *colors = g_new (DyeColor, area.width);
  g_autofree guint8 *own = g_malloc (area.width);
  for (DyeRect row = { area.x, area.y, area.width, 1 }; row.y < area.y + area.height; row.y++)
    {
      guint8 *to = indices
                   + (gsize) (view->cell.y + row.y - view->rect.y) * dye_file_plan_size (plan).width
                   + (view->cell.x + row.x - view->rect.x);

      dye_document_read_indices (plan->source, layer, &row, is_alone ? to : own);
      if (!is_alone
          && !dye_document_read (plan->source, layer, &row, DYE_FORMAT_BYTES, colors, error))
        return FALSE;
      for (int x = 0; !is_alone && x < row.width; x++)
        to[x] = colors[x].a > 0 ? own[x] : to[x];
    }
  return TRUE;
}

guint8 *
dye_file_plan_read_indices (const DyeFilePlan *plan, const gboolean *shown, GError **error)
{
  const DyeDocument *source = plan->source;
  const DyeRect size = dye_file_plan_size (plan);
  g_autofree guint8 *indices = dye_allocate_pixels (size.width, size.height, 1, error);
  guint clear = 0;

  if (indices == NULL)
    return NULL;
  for (guint i = source->table->length; i-- > 0;)
    clear = source->table->entries[i].color.a == 0 ? i : clear;
  memset (indices, (int) clear, dye_rect_area (&size));

  for (guint number = 0; number < dye_file_plan_count_views (plan); number++)
    for (guint i = 1; i < source->layers->len; i++)
      {
        const DyeFrame *view = dye_file_plan_view (plan, number);
        const DyeLayer *layer = source->layers->pdata[i];

        if (layer->children == NULL
            && (view->n_layers > 0 ? dye_layer_is_within (layer, dye_frame_layer (view))
                                   : is_shown (shown, layer))
            && !lay_indices (plan, layer, view, indices, error))
          return NULL;
      }
  return g_steal_pointer (&indices);
}

GArray *
dye_file_plan_paint_table (const DyeFilePlan *plan, const DyeRecoloring *recoloring)
{
  const DyeRamp *own = plan->source->table;
  GArray *table = g_array_sized_new (FALSE, FALSE, sizeof (DyeColor), own->length);

  for (guint i = 0; i < own->length; i++)
    g_array_append_val (table, own->entries[i].color);
  paint_any_table (&(TablePainting){ plan->source, recoloring },
                   &g_array_index (table, DyeColor, 0), table->len);
  return table;
}

DyePicture
dye_file_plan_picture (const DyeFilePlan *plan)
{
  const DyeRect size = dye_file_plan_size (plan);

  return (DyePicture){ size.width, size.height, plan->depth, .frames = plan->played,
                       .source = plan->source };
}

GBytes *
dye_file_plan_encode (const DyeFilePlan *plan, const guint8 *indices, const GArray *table,
                      GError **error)
{
  DyePicture picture = dye_file_plan_picture (plan);

  picture.indices = indices;
  picture.table = &g_array_index (table, DyeColor, 0);
  picture.table_length = table->len;
  return plan->format->write (&picture, error);
}

static void
copy_table (void *data, DyeColor *table, guint count)
{
  const GArray *colors = data;

  memcpy (table, colors->data, MIN (count, colors->len) * sizeof *table);
}

GBytes *
dye_replace_table (const DyeImageFormat *format, GBytes *file, const GArray *table)
{
  return format->paint_tables != NULL ? format->paint_tables (file, copy_table, (void *) table)
                                      : NULL;
}

#include "formats/image/picture-file.h"

#include "formats/image/entries.h"
#include "formats/image/format.h"
#include "formats/image/hidden-colors.h"
#include "formats/image/png-file.h"
#include "image/key.h"

struct DyePictureFile
{
  DyeOutputs *outputs;
  char *path;
  DyeFilePlan plan;
  const DyeRecoloring *recoloring;
  guint next_view;
  char *pixels; /* the whole picture; NULL when its rows go straight to the file */
};

typedef struct
{
  DyeSink parent;
  DyePictureFile *file;
  DyeRect rest; /* of the view's cell */
  gboolean is_last;
} ViewSink;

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
  for (guint i = 0; i < own->count; i++)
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
    return (*bytes = plan->format->paint_layers (plan->source, recoloring, error)) != NULL;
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

static DyePicture
describe (const DyeFilePlan *plan)
{
  const DyeRect size = dye_file_plan_size (plan);

  return (DyePicture){ size.width, size.height, plan->depth, .frames = plan->played,
                       .source = plan->source };
}

GBytes *
dye_file_plan_encode (const DyeFilePlan *plan, const guint8 *indices, const GArray *table,
                      GError **error)
{
  DyePicture picture = describe (plan);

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

/* Fits @indices and @table to the pixels of @picture. Returns FALSE when no table holds them, and
 * else says in @has_moved whether any pixel has another index now. */
static gboolean
fit_indices (const DyePicture *picture, guint8 *indices, GArray *table, gboolean *has_moved)
{
  const DyeColor *pixels = picture->pixels;
  DyeEntries entries = { table };

  for (int pass = 0; pass < 2; pass++)
    for (guint frame = 0; frame < dye_picture_count_frames (picture); frame++)
      {
        const DyeRect cell = dye_picture_cell (picture, frame);

        for (gsize y = cell.y; y < (gsize) cell.y + cell.height; y++)
          for (gsize i = y * picture->width + cell.x, end = i + cell.width; i < end; i++)
            if (pass == 0)
              dye_entries_reserve (&entries, indices[i], pixels[i]);
            else
              {
                const int entry = dye_entries_find (&entries, indices[i], pixels[i]);

                if (entry < 0)
                  return FALSE;
                *has_moved |= entry != indices[i];
                indices[i] = entry;
              }
      }
  return TRUE;
}

static GBytes *
encode (const DyePictureFile *file, GError **error)
{
  const DyeFilePlan *plan = &file->plan;
  DyePicture picture = describe (plan);

  picture.pixels = file->pixels;
  if (!dye_file_plan_keeps_indices (plan))
    return plan->format->write (&picture, error);

  g_autoptr (GArray) table = dye_file_plan_paint_table (plan, file->recoloring);
  g_autofree guint8 *indices = dye_file_plan_read_indices (
      plan, file->recoloring != NULL ? file->recoloring->shown : NULL, error);
  gboolean has_moved = FALSE;
  if (indices == NULL)
    return NULL;
  if (!fit_indices (&picture, indices, table, &has_moved))
    return plan->format->write (&picture, error);

  GBytes *same =
      !has_moved && dye_file_plan_repeats_source (plan)
          ? dye_replace_table (plan->format, dye_document_file (plan->source)->bytes, table)
          : NULL;
  return same != NULL ? same : dye_file_plan_encode (plan, indices, table, error);
}

static gboolean
view_sink_write (DyeSink *sink, const void *rows, int n_rows, GError **error)
{
  ViewSink *self = (ViewSink *) sink;
  const DyePictureFile *file = self->file;
  const DyeRect size = dye_file_plan_size (&file->plan);
  const DyeRect band = { self->rest.x, self->rest.y, self->rest.width, n_rows };

  dye_pixels_copy (file->pixels, &size, rows, &band, dye_format_size (file->plan.depth));
  self->rest.y += n_rows;
  self->rest.height -= n_rows;
  if (self->rest.height > 0 || !self->is_last)
    return TRUE;

  g_autoptr (GBytes) bytes = encode (file, error);
  if (bytes == NULL)
    return dye_error_locate (error, file->path);
  return dye_outputs_write (file->outputs, file->path, g_bytes_get_data (bytes, NULL),
                            g_bytes_get_size (bytes), error);
}

static void
view_sink_free (DyeSink *sink)
{
  dye_picture_file_unref (((ViewSink *) sink)->file);
  g_free (sink);
}

DyePictureFile *
dye_picture_file_new (DyeOutputs *outputs, const char *path, const DyeFilePlan *plan,
                      const DyeRecoloring *recoloring, GError **error)
{
  const DyeRect size = dye_file_plan_size (plan);

  /* A plain PNG is written as its rows come, so that no picture is too large for memory. */
  const gboolean streams =
      plan->format == &dye_image_png && plan->sheet == NULL && !dye_file_plan_keeps_indices (plan);
  char *pixels =
      streams ? NULL
              : dye_allocate_pixels (size.width, size.height, dye_format_size (plan->depth), error);

  if (!streams && pixels == NULL)
    {
      dye_error_locate (error, path);
      return NULL;
    }

  DyePictureFile *file = g_rc_box_new (DyePictureFile);
  *file = (DyePictureFile){ outputs, g_strdup (path), *plan, recoloring, .pixels = pixels };
  if (plan->sheet != NULL)
    dye_frames_ref (plan->sheet);
  if (plan->played != NULL)
    dye_frames_ref (plan->played);
  return file;
}

static void
file_clear (void *data)
{
  DyePictureFile *file = data;

  g_clear_pointer (&file->plan.sheet, dye_frames_unref);
  g_clear_pointer (&file->plan.played, dye_frames_unref);
  g_free (file->path);
  g_free (file->pixels);
}

void
dye_picture_file_unref (DyePictureFile *file)
{
  g_rc_box_release_full (file, file_clear);
}

static DyeSink *
view_sink_new (DyePictureFile *file, const DyeRect *cell)
{
  ViewSink *self = g_new (ViewSink, 1);

  *self = (ViewSink){ { view_sink_write, view_sink_free },
                      g_rc_box_acquire (file),
                      *cell,
                      file->next_view == dye_file_plan_count_views (&file->plan) };
  return &self->parent;
}

DyeSink *
dye_picture_file_next_view (DyePictureFile *file, GError **error)
{
  const DyeFilePlan *plan = &file->plan;
  const DyeFrame *view = dye_file_plan_view (plan, file->next_view++);
  DyeSink *sink = file->pixels != NULL
                      ? view_sink_new (file, &view->cell)
                      : dye_png_sink_new_like (plan->source, file->outputs, file->path, &view->cell,
                                               plan->depth, error);

  if (sink == NULL || plan->source == NULL)
    return sink;
  sink = dye_key_wrap_sink (plan->source->key, sink, view->cell.width, plan->depth);

  /* A transparent entry of a table keeps its colour anyway. */
  return dye_file_plan_keeps_indices (plan)
             ? sink
             : dye_hidden_colors_wrap_sink (plan->source, file->recoloring, sink, &view->rect,
                                            plan->depth);
}

DyeFrames *
dye_picture_file_sheet (const DyePictureFile *file)
{
  return file->plan.sheet;
}

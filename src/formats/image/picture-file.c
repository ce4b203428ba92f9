#include "formats/image/picture-file.h"

#include "formats/image/entries.h"
#include "formats/image/format.h"
#include "formats/image/hidden-colors.h"
#include "formats/image/png-file.h"
#include "formats/image/replacement.h"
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
  DyeRect rest; /* the rows of the view's cell that are still to be written */
  gboolean is_last;
} ViewSink;

/* Fits @indices and @table to the pixels of @picture. Returns FALSE when no table holds them, and
 * else says in @has_moved whether any pixel has another index now. */
static gboolean
fit_indices (const DyePicture *picture, guint8 *indices, GArray *table, gboolean *has_moved)
{
  const DyeColor *pixels = picture->pixels;
  DyeTableEntries entries = { table };

  for (int pass = 0; pass < 2; pass++)
    for (guint frame = 0; frame < dye_picture_count_frames (picture); frame++)
      {
        const DyeRect cell = dye_picture_cell (picture, frame);

        for (gsize y = cell.y; y < (gsize) cell.y + cell.height; y++)
          for (gsize i = y * picture->width + cell.x, end = i + cell.width; i < end; i++)
            if (pass == 0)
              dye_table_entries_reserve (&entries, indices[i], pixels[i]);
            else
              {
                const int entry = dye_table_entries_find (&entries, indices[i], pixels[i]);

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
  DyePicture picture = dye_file_plan_picture (plan);

  picture.pixels = file->pixels;
  picture.keeps_mode = !plan->is_true_color && dye_file_plan_replaces_source (plan, file->path);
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
  return dye_file_plan_save (&file->plan, bytes, TRUE, file->outputs, file->path, error);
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
  const gboolean streams = plan->format == &dye_image_png && plan->sheet == NULL
                           && !dye_file_plan_keeps_indices (plan)
                           && !dye_file_plan_replaces_source (plan, path);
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
  DyeSink *sink = file->pixels != NULL ? view_sink_new (file, &view->cell)
                                       : dye_png_sink_new (plan->source, file->outputs, file->path,
                                                           &view->cell, plan->depth, error);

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

#include "commands/pictures.h"

#include "base/names.h"
#include "formats/image/picture-file.h"
#include "formats/image/replacement.h"
#include "image/key.h"

const DyeOption dye_picture_options[] = {
  { .name = "output",
    .letter = 'o',
    .kind = DYE_OPTION_NEW_FILE,
    .flags = DYE_OPTION_NO_DIALOG,
    .placeholder = "FILE",
    .help = N_ ("The PNG, GIF or Aseprite file to write, or an XCF file for the image with the "
                "new layer in it") },
  { .name = "new-image",
    .kind = DYE_OPTION_FLAG,
    .label = N_ ("Open as a _new image"),
    .help = N_ ("In GIMP, open the result as an image of its own") },
  { NULL },
};

const DyeOption dye_strip_options[] = {
  { .name = "strip",
    .kind = DYE_OPTION_FLAG,
    .flags = DYE_OPTION_NO_DIALOG,
    .help = N_ ("Put the frames side by side in one file, instead of numbering files") },
  { NULL },
};

/* Palette layers, masks and the like are no art, and stay as they are. */
static gboolean
leaves_alone (const DyeLook *look, const DyeLayer *layer)
{
  return layer->parent != NULL && !dye_sprite_is_art (look->sprite, layer);
}

static gboolean
paint_with_look (void *data, const DyeLayer *layer, const DyeRect *rect, DyeColor *pixels,
                 GError **error)
{
  const DyeLook *look = data;

  if (leaves_alone (look, layer))
    return TRUE;
  if (!dye_look_paint_layer ((DyeSprite *) look->sprite, look, layer, rect, DYE_FORMAT_BYTES,
                             pixels, error))
    return FALSE;
  dye_filter_apply (look->effects, pixels, DYE_FORMAT_BYTES, dye_rect_area (rect));
  return TRUE;
}

static void
paint_colors_with_look (void *look, const DyeLayer *layer, DyeColor *colors, gsize count)
{
  if (!leaves_alone (look, layer))
    dye_look_paint_colors (look, layer, colors, count);
}

static void
paint_table_with_look (void *look, const DyeLayer *layer, DyeColor *table, guint count)
{
  if (!leaves_alone (look, layer))
    dye_look_paint_table (look, layer, table, count);
}

DyeRecoloring
dye_recoloring_of_look (const DyeLook *look)
{
  const GPtrArray *layers = look->sprite->document->layers;
  DyeRecoloring recoloring = { .shown = look->shown,
                               .paint = paint_with_look,
                               .paint_colors = paint_colors_with_look,
                               .paint_table = paint_table_with_look,
                               .data = (void *) look };

  for (guint i = 1; i < layers->len; i++)
    recoloring.goes_by_place |= look->shown[i] && !dye_look_goes_by_color (look, layers->pdata[i]);
  return recoloring;
}

static void
paint_colors_with_filter (void *filter, G_GNUC_UNUSED const DyeLayer *layer, DyeColor *colors,
                          gsize count)
{
  dye_filter_apply (filter, colors, DYE_FORMAT_BYTES, count);
}

DyeRecoloring
dye_recoloring_of_filter (const DyeFilter *filter)
{
  return (DyeRecoloring){ .paint_colors = paint_colors_with_filter, .data = (void *) filter };
}

char *
dye_frame_path (const char *path, guint frame, guint n_frames)
{
  g_autofree char *stem = dye_path_with_ending (path, "");
  const int digits = n_frames > 9999 ? 5 : n_frames > 999 ? 4 : 3;

  return g_strdup_printf ("%s-%0*u%s", stem, digits, frame + 1, path + strlen (stem));
}

const DyeImageFormat *
dye_job_format_of (const DyeJob *job, const char *path)
{
  const DyeImageFormat *format = dye_image_format_for_path (path);
  const DyeFileOrigin *origin = dye_document_file (job->document);

  return format != NULL ? format : origin != NULL ? origin->format : dye_image_format_find ("png");
}

/* The one file for @picture. A PNG plays its frames only if @png_plays, and is else their sheet. */
static DyeFilePlan
plan_file (const DyeJob *job, const char *path, const DyePictureRequest *picture,
           const DyeFrames *frames, gboolean png_plays)
{
  DyeFilePlan plan = { .format = dye_job_format_of (job, path),
                       .depth = picture->format,
                       .view = dye_view_of (picture->frame != NULL ? *picture->frame
                                                                   : (DyeFrame){ picture->rect }) };

  if (frames != NULL && frames->count > 1 && (plan.format->holds_frames || png_plays))
    plan.played = (DyeFrames *) frames;
  if (plan.played != NULL && !plan.format->holds_frames)
    plan.format = dye_image_format_find ("apng");
  return plan;
}

static DyeSink *
open_file (DyeJob *job, const char *path, const DyeFilePlan *plan, const DyeRecoloring *recoloring,
           GError **error)
{
  g_autoptr (DyePictureFile) file =
      dye_picture_file_new (job->outputs, path, plan, recoloring, error);

  return file != NULL ? dye_picture_file_next_view (file, error) : NULL;
}

DyeSink *
dye_job_add_file (DyeJob *job, const char *path, const DyePictureRequest *picture, GError **error)
{
  const DyeFilePlan plan = plan_file (job, path, picture, picture->frames, TRUE);

  return open_file (job, path, &plan, NULL, error);
}

static gboolean
drop_rows (G_GNUC_UNUSED DyeSink *sink, G_GNUC_UNUSED const void *rows, G_GNUC_UNUSED int n_rows,
           G_GNUC_UNUSED GError **error)
{
  return TRUE;
}

/* For a picture whose file has been written without drawing it. */
static DyeSink *
needless_sink_new (void)
{
  return g_memdup2 (&(DyeSink){ drop_rows, (void (*) (DyeSink *)) g_free }, sizeof (DyeSink));
}

static DyeSink *
add_file_of_art (DyeJob *job, const char *path, const DyePictureRequest *picture,
                 const DyeRecoloring *recoloring, GError **error)
{
  DyeDocument *art = job->document;
  const gboolean is_whole = art != NULL && picture->frame == NULL
                            && memcmp (&picture->rect, &art->canvas, sizeof (DyeRect)) == 0;
  const DyeFrames *frames = picture->frames == NULL && is_whole ? art->frames : picture->frames;
  DyeFilePlan plan =
      plan_file (job, path, picture, frames, frames != NULL && frames->kind == DYE_FRAMES_FILE);
  g_autoptr (GBytes) bytes = NULL;

  plan.source = art;
  plan.may_overwrite = dye_arguments_has (job->arguments, "overwrite");
  if (recoloring != NULL && !dye_file_plan_repaint (&plan, recoloring, &bytes, error))
    return NULL;
  if (bytes != NULL)
    return dye_file_plan_save (&plan, bytes, FALSE, job->outputs, path, error)
               ? needless_sink_new ()
               : NULL;
  if (plan.format->paint_layers != NULL && dye_file_plan_repeats_source (&plan))
    dye_warn (job->reporter,
              _ ("This changes more than colours, so %s has the frames and tags in one new layer, "
                 "and no slices or user data."),
              path);
  return open_file (job, path, &plan, recoloring, error);
}

DyeSink *
dye_job_add_recolored (DyeJob *job, const DyePictureRequest *picture,
                       const DyeRecoloring *recoloring, GError **error)
{
  if (dye_job_writes_png (job))
    return add_file_of_art (job, dye_arguments_text (job->arguments, "output"), picture, recoloring,
                            error);

  DyeDocument *document = dye_job_document (job, error);
  DyePictureRequest placed = *picture;
  if (document == NULL)
    return NULL;
  if (dye_arguments_has (job->arguments, "new-image"))
    placed.place = DYE_PLACE_NEW_IMAGE;
  return dye_key_wrap_sink (document->key, document->host->add_picture (document, &placed, error),
                            picture->rect.width, picture->format);
}

DyeSink *
dye_job_add_picture (DyeJob *job, const DyePictureRequest *picture, GError **error)
{
  return dye_job_add_recolored (job, picture, NULL, error);
}

/* The file that holds all @n_frames frames, as an animation or as a strip. */
static DyePictureFile *
start_frames_file (DyeJob *job, const char *path, const DyePictureRequest *picture, guint n_frames,
                   GError **error)
{
  const gboolean is_strip = dye_arguments_has (job->arguments, "strip");
  const DyeFrames *own = job->document != NULL ? job->document->frames : NULL;
  g_autoptr (DyeFrames) in_rows =
      dye_frames_new_for_file (picture->rect.width, picture->rect.height, n_frames, error);

  if (in_rows == NULL)
    return NULL;
  in_rows->plays = own != NULL ? own->plays : 0;

  g_autoptr (DyeFrames) sheet =
      is_strip ? dye_frames_line_up (in_rows, G_MAXINT) : dye_frames_ref (in_rows);
  const DyeFilePlan plan = { .format = dye_job_format_of (job, path),
                             .source = job->document,
                             .depth = picture->format,
                             .may_overwrite = dye_arguments_has (job->arguments, "overwrite"),
                             .sheet = sheet,
                             .played = is_strip ? NULL : sheet };
  return dye_picture_file_new (job->outputs, path, &plan, NULL, error);
}

DyeSink *
dye_job_add_frame (DyeJob *job, const DyePictureRequest *picture, const char *path, guint frame,
                   guint n_frames, GError **error)
{
  if (path == NULL && !dye_job_writes_png (job))
    return dye_job_add_picture (job, picture, error);
  if (path == NULL)
    path = dye_arguments_text (job->arguments, "output");

  /* A picture that is an animation itself cannot be a frame of another. */
  if (!dye_arguments_has (job->arguments, "strip")
      && (!dye_job_format_of (job, path)->holds_frames
          || (picture->frames != NULL && picture->frames->count > 1)))
    {
      g_autofree char *numbered = dye_frame_path (path, frame, n_frames);

      return add_file_of_art (job, numbered, picture, NULL, error);
    }

  if (frame == 0)
    {
      g_clear_pointer (&job->frames_file, dye_picture_file_unref);
      job->frames_file = start_frames_file (job, path, picture, n_frames, error);
    }
  if (job->frames_file == NULL)
    return NULL;

  DyeFrame *view = &dye_picture_file_sheet (job->frames_file)->list[frame];
  const DyeRect cell = view->cell;
  *view = picture->frame != NULL ? *picture->frame : (DyeFrame){ picture->rect };
  view->cell = cell;
  view->milliseconds = picture->milliseconds > 0 ? picture->milliseconds : DYE_FRAME_MILLISECONDS;
  return dye_picture_file_next_view (job->frames_file, error);
}

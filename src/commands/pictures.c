#include "commands/pictures.h"

#include "base/names.h"
#include "formats/image/png-file.h"

const DyeOption dye_picture_options[] = {
  { .name = "output",
    .letter = 'o',
    .kind = DYE_OPTION_NEW_FILE,
    .flags = DYE_OPTION_NO_DIALOG,
    .placeholder = "FILE",
    .help = N_ ("The PNG file to write, or an XCF file for the image with the new layer in it") },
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

/* One frame's place in a strip. The last frame writes the file. */
typedef struct
{
  DyeSink parent;
  DyeImage *strip;
  DyeRect rest;
  DyeFormat format;
  DyeSink *file; /* for the last frame only */
} StripSink;

static gboolean
strip_sink_write (DyeSink *sink, const void *rows, int n_rows, GError **error)
{
  StripSink *self = (StripSink *) sink;
  const DyeImage *strip = self->strip;
  const gsize row_size = self->rest.width * dye_format_size (self->format);

  for (int row = 0; row < n_rows; row++, self->rest.y++)
    {
      const gsize start = (gsize) self->rest.y * strip->width + self->rest.x;

      memcpy (strip->deep != NULL ? (void *) (strip->deep + start)
                                  : (void *) (strip->pixels + start),
              (const char *) rows + row * row_size, row_size);
    }
  return self->file == NULL || self->rest.y < strip->height
         || dye_sink_write (self->file,
                            strip->deep != NULL ? (void *) strip->deep : (void *) strip->pixels,
                            strip->height, error);
}

static void
strip_sink_free (DyeSink *sink)
{
  StripSink *self = (StripSink *) sink;

  g_clear_pointer (&self->file, dye_sink_free);
  dye_image_unref (self->strip);
  g_free (self);
}

static DyeImage *
new_strip (const DyePictureRequest *picture, guint n_frames, GError **error)
{
  g_autoptr (DyeImage) strip =
      dye_image_new ((gint64) picture->rect.width * n_frames, picture->rect.height, error);

  if (strip != NULL && picture->format == DYE_FORMAT_DEEP)
    {
      strip->deep = g_try_new (DyeDeepColor, (gsize) strip->width * strip->height);
      if (strip->deep == NULL)
        return dye_fail_null (error, _ ("There is not enough memory for %d x %d pixels."),
                              strip->width, strip->height);
    }
  return g_steal_pointer (&strip);
}

static DyeSink *
new_strip_sink (DyeJob *job, const DyePictureRequest *picture, const char *path, guint frame,
                guint n_frames, DyeImage **strip, GError **error)
{
  DyeSink *file = NULL;

  if (frame == 0)
    {
      g_clear_pointer (strip, dye_image_unref);
      *strip = new_strip (picture, n_frames, error);
    }
  if (*strip == NULL)
    return NULL;
  if (frame == n_frames - 1)
    {
      file = dye_png_sink_new (job->outputs, path, (*strip)->width, (*strip)->height,
                               picture->format, error);
      if (file == NULL)
        return NULL;
    }

  StripSink *self = g_new (StripSink, 1);
  *self = (StripSink){ .parent = { strip_sink_write, strip_sink_free },
                       .strip = dye_image_ref (*strip),
                       .rest = { (int) frame * picture->rect.width, 0, picture->rect.width },
                       .format = picture->format,
                       .file = file };
  return &self->parent;
}

char *
dye_frame_path (const char *path, guint frame, guint n_frames)
{
  g_autofree char *stem = dye_path_with_ending (path, "");
  const int digits = n_frames > 9999 ? 5 : n_frames > 999 ? 4 : 3;

  return g_strdup_printf ("%s-%0*u%s", stem, digits, frame + 1, path + strlen (stem));
}

DyeSink *
dye_job_add_frame_file (DyeJob *job, const DyePictureRequest *picture, const char *path,
                        guint frame, guint n_frames, DyeImage **strip, GError **error)
{
  if (dye_arguments_has (job->arguments, "strip"))
    return new_strip_sink (job, picture, path, frame, n_frames, strip, error);

  g_autofree char *numbered = dye_frame_path (path, frame, n_frames);
  return dye_png_sink_new (job->outputs, numbered, picture->rect.width, picture->rect.height,
                           picture->format, error);
}

DyeSink *
dye_job_add_picture (DyeJob *job, const DyePictureRequest *picture, GError **error)
{
  if (dye_job_writes_png (job))
    return dye_png_sink_new (job->outputs, dye_arguments_text (job->arguments, "output"),
                             picture->rect.width, picture->rect.height, picture->format, error);

  DyeDocument *document = dye_job_document (job, error);
  DyePictureRequest placed = *picture;
  if (dye_arguments_has (job->arguments, "new-image"))
    placed.place = DYE_PLACE_NEW_IMAGE;
  return document != NULL ? document->host->add_picture (document, &placed, error) : NULL;
}

DyeSink *
dye_job_add_frame (DyeJob *job, const DyePictureRequest *picture, const char *path, guint frame,
                   guint n_frames, GError **error)
{
  if (path == NULL && !dye_job_writes_png (job))
    return dye_job_add_picture (job, picture, error);
  return dye_job_add_frame_file (
      job, picture, path != NULL ? path : dye_arguments_text (job->arguments, "output"), frame,
      n_frames, &job->strip, error);
}

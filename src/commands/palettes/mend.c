#include "commands/palettes/mend.h"

#include "analysis/art.h"
#include "commands/pictures.h"
#include "recolor/render.h"

const DyeOption dye_mend_options[] = {
  { .name = "output",
    .letter = 'o',
    .kind = DYE_OPTION_NEW_FILE,
    .flags = DYE_OPTION_NO_DIALOG,
    .placeholder = "FILE",
    .help = N_ ("The PNG, GIF or Aseprite file to write, or an XCF file for the image with its "
                "layers") },
  { NULL },
};

/* Writes the whole of @layer, mended, to @sink. Without one it only counts. */
static gboolean
mend_layer (const DyeMending *mending, const DyeLayer *layer, DyeSink *sink, guint *n_changed,
            GError **error)
{
  const DyeJob *job = mending->job;
  DyeDocument *document = mending->sprite->document;
  const gboolean in_selection =
      document->has_selection && !dye_job_writes_png (job) && !job->in_program;
  g_autofree float *coverage = g_new (float, in_selection ? dye_rect_band_area (&layer->rect) : 0);
  g_auto (DyeBand) band = { { 0 } };

  *n_changed = 0;
  for (DyeRect rect = { 0 }; dye_rect_next_band (&layer->rect, &rect);)
    {
      if (!dye_progress (job->reporter, layer->index, document->layers->len, error)
          || !dye_band_read (&band, mending->sprite, layer, &rect, error))
        return FALSE;
      if (coverage != NULL)
        document->host->read_selection (document, &rect, coverage);
      *n_changed += dye_band_mend (&band, mending->sprite, mending->filter, coverage);

      const void *rows = band.deep != NULL ? (void *) band.deep : (void *) band.pixels;
      if (sink != NULL && !dye_sink_write (sink, rows, rect.height, error))
        return FALSE;
    }
  return TRUE;
}

GArray *
dye_mending_count (const DyeMending *mending, GError **error)
{
  g_autoptr (GArray) counts = g_array_new (FALSE, FALSE, sizeof (guint));

  g_array_set_size (counts, mending->layers->len);
  for (guint i = 0; i < counts->len; i++)
    if (!mend_layer (mending, mending->layers->pdata[i], NULL, &g_array_index (counts, guint, i),
                     error))
      return NULL;
  return g_steal_pointer (&counts);
}

/* The variant that gives each part its base, with the filter. @frame may be NULL. */
static DyeLook *
look_new (const DyeMending *mending, const DyeFrame *frame)
{
  g_autoptr (DyeVariant) base = dye_variant_new (DYE_BASE);
  DyeLook *look =
      dye_look_new_with (mending->sprite, base, &(DyeLookOptions){ .frame = frame }, NULL);

  look->effects = dye_filter_ref (mending->filter);
  return look;
}

static gboolean
write_frame (const DyeMending *mending, guint index, GError **error)
{
  DyeSprite *sprite = mending->sprite;
  const DyeFrame *frame = &sprite->frames->list[index];
  g_autofree char *name = dye_frames_name (sprite->frames, index);
  const DyePictureRequest picture = dye_frame_request (frame, name, DYE_FORMAT_BYTES);
  g_autoptr (DyeLook) look = look_new (mending, frame);
  g_autoptr (DyeRenderer) renderer = dye_renderer_new (sprite, look, picture.format);
  g_autofree DyeColor *pixels = g_new (DyeColor, dye_rect_band_area (&frame->rect));
  g_autoptr (DyeSink) sink =
      dye_job_add_frame (mending->job, &picture, NULL, index, sprite->frames->count, error);

  for (DyeRect band = { 0 }; sink != NULL && dye_rect_next_band (&frame->rect, &band);)
    if (!dye_renderer_read (renderer, &band, pixels, error)
        || !dye_sink_write (sink, pixels, band.height, error))
      return FALSE;
  return sink != NULL;
}

static gboolean
write_file (const DyeMending *mending, GError **error)
{
  DyeJob *job = mending->job;
  DyeSprite *sprite = mending->sprite;
  const DyeDocument *document = sprite->document;
  const DyePictureRequest picture = { DYE_BASE, document->canvas, document->format,
                                      .frames = sprite->frames };
  g_autoptr (DyeLook) look = look_new (mending, NULL);
  const DyeRecoloring recoloring = dye_recoloring_of_look (look);
  g_autoptr (DyeSink) sink = dye_job_add_recolored (job, &picture, &recoloring, error);
  const DyeLayer *only = mending->layers->len == 1 ? mending->layers->pdata[0] : NULL;
  const DyeImageFormat *format =
      dye_job_format_of (job, dye_arguments_text (job->arguments, "output"));
  guint n_changed;

  if (sink == NULL)
    return FALSE;

  /* A picture of one layer keeps even the colours under its transparent pixels. */
  if (only != NULL && look->shown[only->index] && dye_look_is_plain (look)
      && memcmp (&only->rect, &document->canvas, sizeof (DyeRect)) == 0)
    return mend_layer (mending, only, sink, &n_changed, error);
  if (mending->layers->len > 1 && format->paint_layers == NULL)
    dye_warn (job->reporter, _ ("A PNG or GIF file holds the layers flattened. To keep them, write "
                                "an XCF file, or mend each layer's own file."));
  return dye_render (sprite, look, picture.format, sink, job->reporter, error);
}

static gboolean
write_layer (const DyeMending *mending, const DyeLayer *layer, GError **error)
{
  const DyeDocument *document = mending->sprite->document;
  const DyePlace place = document->holds_any_color ? DYE_PLACE_INTO : DYE_PLACE_NEW_IMAGE;
  const DyePictureRequest picture = { layer->name, layer->rect, document->format,
                                      place,       layer,       !layer->visible };
  g_autoptr (DyeSink) sink = dye_job_add_picture (mending->job, &picture, error);
  guint n_changed;

  return sink != NULL && mend_layer (mending, layer, sink, &n_changed, error);
}

/* An image that may not hold the new colours stays as it is, and all its art goes to a new one. */
static gboolean
write_layers (const DyeMending *mending, const GArray *counts, GError **error)
{
  gboolean is_apart = FALSE;

  for (guint i = 0; i < counts->len; i++)
    is_apart |= g_array_index (counts, guint, i) > 0 && !mending->sprite->document->holds_any_color;
  if (is_apart)
    dye_warn (mending->job->reporter,
              _ ("This image cannot hold every colour, so the changed layers make a new image. To "
                 "mend them in place, convert the image to RGB."));
  for (guint i = 0; i < counts->len; i++)
    if ((is_apart || g_array_index (counts, guint, i) > 0)
        && !write_layer (mending, mending->layers->pdata[i], error))
      return FALSE;
  return TRUE;
}

gboolean
dye_mending_write (const DyeMending *mending, const GArray *counts, GError **error)
{
  const DyeFrames *frames = mending->sprite->frames;

  if (!dye_job_writes_png (mending->job))
    return write_layers (mending, counts, error);
  if (!frames->are_apart)
    return write_file (mending, error);
  for (guint i = 0; i < frames->count; i++)
    if (!write_frame (mending, i, error))
      return FALSE;
  return TRUE;
}

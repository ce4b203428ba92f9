#include "model/rehearsal.h"

#include "image/compositor.h"
#include "model/miniature.h"

/* The host of the stand-in, which is a miniature of full size that also takes pictures. */
typedef struct
{
  DyeDocumentClass host;
  DyeDocument *original;
  GHashTable *layers; /* the new DyeImage of each DyeLayer that has one */
  DyeImage *whole;    /* the last picture that was made of no single layer, or NULL */
} Stage;

static Stage *
stage_of (const DyeDocument *stand_in)
{
  return (Stage *) stand_in->host;
}

static DyeSink *
add_picture (DyeDocument *stand_in, const DyePictureRequest *picture, GError **error)
{
  Stage *stage = stage_of (stand_in);
  const DyeLayer *layer = picture->source;
  DyeImage *image = dye_image_new (picture->rect.width, picture->rect.height, error);

  if (image == NULL)
    return NULL;
  if (layer != NULL && layer->children == NULL
      && memcmp (&layer->rect, &picture->rect, sizeof layer->rect) == 0)
    g_hash_table_insert (stage->layers, (void *) layer, image);
  else
    {
      g_clear_pointer (&stage->whole, dye_image_unref);
      stage->whole = image;
    }
  return dye_sink_new_for_image (image, &(DyeRect){ 0, 0, image->width, image->height });
}

static void
read_selection (DyeDocument *stand_in, const DyeRect *rect, float *coverage)
{
  DyeDocument *original = stage_of (stand_in)->original;

  original->host->read_selection (original, rect, coverage);
}

static DyeRamp *
find_palette (DyeDocument *stand_in, const char *name)
{
  DyeDocument *original = stage_of (stand_in)->original;

  return original->host->find_palette != NULL ? original->host->find_palette (original, name)
                                              : NULL;
}

static void
commit (DyeDocument *stand_in)
{
  GHashTableIter iter;
  void *layer, *image;

  g_hash_table_iter_init (&iter, stage_of (stand_in)->layers);
  while (g_hash_table_iter_next (&iter, &layer, &image))
    dye_miniature_replace_pixels (stand_in, layer, image);
}

static void
discard (G_GNUC_UNUSED DyeDocument *stand_in)
{
}

static void
take_the_stage (DyeDocument *stand_in, Stage *stage)
{
  const DyeDocument *original = stage->original;

  stage->host = *stand_in->host;
  stage->host.add_picture = add_picture;
  stage->host.read_selection = read_selection;
  stage->host.find_palette = find_palette;
  stage->host.commit = commit;
  stage->host.discard = discard;
  stand_in->host = &stage->host;
  stand_in->holds_any_color = TRUE;
  stand_in->has_selection = original->has_selection;
  stand_in->stored_recipe = g_strdup (original->stored_recipe);
  if (original->active != NULL)
    stand_in->active = stand_in->layers->pdata[original->active->index];
  for (guint i = 0; i < original->selected->len; i++)
    g_ptr_array_add (stand_in->selected,
                     stand_in->layers->pdata[((DyeLayer *) original->selected->pdata[i])->index]);
}

/* Earlier results would hide the art that the command changes. */
static DyeScene *
draw (DyeDocument *stand_in, GError **error)
{
  g_autofree gboolean *shown = g_new (gboolean, stand_in->layers->len);

  for (guint i = 0; i < stand_in->layers->len; i++)
    {
      const DyeLayer *layer = stand_in->layers->pdata[i];

      shown[i] = layer->visible && !layer->is_result;
    }

  g_autoptr (DyeImage) image = dye_composite_image (stand_in, shown, error);

  return image != NULL ? dye_scene_new (image) : NULL;
}

static gboolean
run_on (DyeDocument *stand_in, const DyeJob *model, GError **error)
{
  g_autoptr (DyeArguments) arguments = dye_arguments_copy (model->arguments);

  if (dye_arguments_find (arguments, "output") != NULL)
    dye_arguments_unset (arguments, "output");

  g_autoptr (DyeJob) job = dye_job_new_for_document (model->command, arguments, stand_in, NULL);

  return dye_job_run (job, error);
}

gboolean
dye_rehearse (const DyeJob *job, DyeScene **before, DyeScene **after, GError **error)
{
  g_autoptr (GHashTable) layers =
      g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) dye_image_unref);
  Stage stage = { .original = job->document, .layers = layers };
  g_autoptr (DyeDocument) stand_in = dye_miniature_new (job->document, &job->document->canvas, 1);

  take_the_stage (stand_in, &stage);
  *before = draw (stand_in, error);
  *after = NULL;
  if (*before != NULL && run_on (stand_in, job, error))
    *after = stage.whole != NULL ? dye_scene_new (stage.whole) : draw (stand_in, error);
  g_clear_pointer (&stage.whole, dye_image_unref);
  return *after != NULL;
}

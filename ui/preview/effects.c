/* The active layer through an effect command's steps. */
#include "commands/effects/effect-steps.h"
#include "commands/effects/source.h"
#include "effects/dye.h"
#include "effects/outline.h"
#include "model/edits.h"
#include "preview-extension.h"
#include "preview/preview.h"
#include "widgets/controls.h"

typedef struct
{
  DyePreview *preview;
  DyeScene *layer;
  GBytes *selection;      /* or NULL */
  DyeAnchorSearch *tones; /* of the layer, once a dye has needed them */

  /* The layer with an outline added, and the options that it was drawn for. */
  DyeScene *outlined;
  char *outline_options;
} EffectsPreview;

static void
preview_free (void *data)
{
  EffectsPreview *self = data;

  dye_scene_unref (self->layer);
  dye_scene_unref (self->outlined);
  g_bytes_unref (self->selection);
  g_clear_pointer (&self->tones, dye_anchor_search_free);
  g_free (self->outline_options);
  g_free (self);
}

static GtkWidget *
create (G_GNUC_UNUSED DyeDocument *document)
{
  EffectsPreview *self = g_new0 (EffectsPreview, 1);
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);

  self->preview = dye_preview_new ();
  gtk_box_pack_start (GTK_BOX (box), dye_preview_widget (self->preview), TRUE, TRUE, 0);
  dye_widget_own (box, self, preview_free);
  return box;
}

static gboolean
read_layer (EffectsPreview *self, DyeDocument *document, GError **error)
{
  if (document->active == NULL)
    return dye_fail (error, _ ("Choose a layer or group first, not a mask or channel."));

  g_autoptr (DyeImage) image =
      dye_document_read_image (document, document->active, &document->canvas, error);

  if (image == NULL)
    return FALSE;
  self->layer = dye_scene_new (image);
  dye_playback_set_timeline (dye_preview_playback (self->preview),
                             dye_timeline_new (document, document->frames, self->layer));
  if (document->has_selection)
    self->selection = dye_document_read_selection (document);
  return TRUE;
}

typedef struct
{
  DyeSink parent;
  DyeColor *next;
  int width;
  DyeFormat format;
} RoundingSink;

static gboolean
write_rounded (DyeSink *sink, const void *rows, int n_rows, G_GNUC_UNUSED GError **error)
{
  RoundingSink *self = (RoundingSink *) sink;
  const gsize count = (gsize) n_rows * self->width;

  dye_pixels_convert (self->next, DYE_FORMAT_BYTES, rows, self->format, count);
  self->next += count;
  return TRUE;
}

/* A shader sees one pixel at a time, so the outline is drawn first, in the key colour. */
static DyeScene *
add_outline (EffectsPreview *self, DyeJob *job, const DyeStep *step, GError **error)
{
  DyeDocument *document = job->document;
  g_autoptr (GPtrArray) steps = dye_steps_new ();
  DyeStep *neutral = dye_step_new (step->effect);
  const DyeTreatment treatment = { steps, dye_arguments_integer (job->arguments, "add"),
                                   dye_arguments_has (job->arguments, "corners") };

  neutral->values[DYE_OUTLINE_KEY] = step->values[DYE_OUTLINE_KEY];
  g_ptr_array_add (steps, neutral);

  g_autofree char *key = dye_steps_print (steps);
  g_autofree char *options = g_strdup_printf ("%d %d %s", treatment.reach, treatment.corners, key);

  if (g_strcmp0 (options, self->outline_options) == 0)
    return self->outlined;

  g_autoptr (DyeSource) source =
      dye_source_new_for_layer (document, document->active, &document->canvas);
  g_autoptr (DyeImage) image = dye_image_new (source->rect.width, source->rect.height, error);

  if (image == NULL)
    return NULL;

  RoundingSink sink = { { write_rounded }, image->pixels, image->width, document->format };

  if (!dye_source_treat (source, &treatment, &sink.parent, &(DyeTreatmentNotes){ 0 }, NULL, 0, 1,
                         error))
    return NULL;
  dye_scene_unref (self->outlined);
  self->outlined = dye_scene_new (image);
  g_free (self->outline_options);
  self->outline_options = g_steal_pointer (&options);
  return self->outlined;
}

static GPtrArray *
read_steps (const DyeJob *job, GError **error)
{
  const DyeArguments *arguments = job->arguments;

  /* An empty list of effects is where the dialog starts, not a mistake. */
  if (dye_arguments_find (arguments, "effects") != NULL && !dye_arguments_has (arguments, "effects")
      && !dye_arguments_has (arguments, "preset"))
    return dye_steps_new ();
  return dye_command_steps (job->command, arguments, error);
}

static gboolean
bind_dyes (EffectsPreview *self, DyeDocument *document, GPtrArray *steps, GError **error)
{
  if (self->tones == NULL)
    {
      g_autoptr (DyeSource) source =
          dye_source_new_for_layer (document, document->active, &document->canvas);

      self->tones = dye_anchor_search_new ();
      if (!dye_source_survey (source, self->tones, error))
        return FALSE;
    }
  dye_steps_bind (steps, dye_anchor_search_result (self->tones),
                  dye_anchor_search_is_painted (self->tones));
  return TRUE;
}

static gboolean
update (GtkWidget *widget, DyeJob *job, GError **error)
{
  EffectsPreview *self = dye_widget_get_owned (widget);

  if (self->layer == NULL && !read_layer (self, job->document, error))
    return FALSE;

  g_autoptr (GPtrArray) steps = read_steps (job, error);

  if (steps == NULL
      || (dye_steps_need_anchor (steps) && !bind_dyes (self, job->document, steps, error)))
    return FALSE;

  const gboolean adds = dye_arguments_find (job->arguments, "add") != NULL
                        && dye_arguments_integer (job->arguments, "add") > 0;
  const DyeScene *source = adds ? add_outline (self, job, steps->pdata[0], error) : self->layer;

  if (source == NULL)
    return FALSE;

  g_autoptr (DyeScene) after = dye_scene_with_steps (source, steps, self->selection);

  dye_preview_show (self->preview, self->layer, after);
  return TRUE;
}

const DyePreviewExtension dye_effects_preview = { create, update };

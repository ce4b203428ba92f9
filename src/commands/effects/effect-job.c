#include "commands/effects/effect-job.h"

#include "commands/effects/source.h"
#include "effects/dye.h"
#include "effects/outline.h"
#include "effects/presets.h"

const DyeOption dye_source_options[] = {
  { "layer", 0, DYE_OPTION_LAYER, DYE_OPTION_NO_DIALOG, "NAME", N_ ("_Layer"),
    N_ ("Work on this layer or group alone") },
  { "in-place", 0, DYE_OPTION_FLAG, 0, NULL, N_ ("Change the layer _itself"),
    N_ ("Change the layer itself instead of adding a new one") },
  { "as-filter", 0, DYE_OPTION_FLAG, 0, NULL, N_ ("Add as a non-_destructive filter"),
    N_ ("In GIMP 3, give the layer a filter that can be edited later") },
  { NULL },
};

typedef struct
{
  DyeJob *job;
  DyeDocument *document; /* the job's */
  GPtrArray *chosen;     /* the layers to work on, in turn; a NULL stands for the whole art */
  const DyeLayer *layer; /* the one whose turn it is */
  DyeSprite *sprite;     /* the document with no parts, which says what is art */
  DyeTreatment treatment;
  DyeTreatmentNotes notes;
} Work;

static void
work_clear (Work *work)
{
  g_clear_pointer (&work->chosen, g_ptr_array_unref);
  g_clear_pointer (&work->sprite, dye_sprite_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Work, work_clear)

static gboolean
has (const DyeJob *job, const char *name)
{
  return dye_arguments_has (job->arguments, name);
}

static gboolean
check_options (const DyeJob *job, GError **error)
{
  static const char *const exclusive[][2] = {
    { "in-place", "new-image" },      { "in-place", "frames" },
    { "layers-as-frames", "frames" }, { "layers-as-frames", "layer" },
    { "as-filter", "add" },           { "as-filter", "frames" },
    { "as-filter", "in-place" },      { "as-filter", "layers-as-frames" },
    { "as-filter", "new-image" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (exclusive); i++)
    if (has (job, exclusive[i][0]) && has (job, exclusive[i][1]))
      return dye_fail_usage (error, _ ("--%s and --%s do not go together."), exclusive[i][0],
                             exclusive[i][1]);
  if (has (job, "corners") && !has (job, "add"))
    return dye_fail_usage (error, _ ("--corners needs --add."));
  return TRUE;
}

/* So that --depfile lists it. */
static void
add_presets_as_input (const DyeJob *job)
{
  g_autofree char *path = has (job, "presets")
                              ? g_strdup (dye_arguments_text (job->arguments, "presets"))
                              : dye_presets_path ();

  if (g_file_test (path, G_FILE_TEST_EXISTS))
    dye_outputs_add_input (job->outputs, path);
}

static gboolean
choose_layers (Work *work, GError **error)
{
  const DyeJob *job = work->job;
  const char *name = dye_arguments_text (job->arguments, "layer");

  work->chosen = g_ptr_array_new ();
  if (name != NULL)
    {
      g_ptr_array_add (work->chosen,
                       (void *) dye_document_find_layer (work->document, name, error));
      return work->chosen->pdata[0] != NULL;
    }
  if (job->in_program || has (job, "layers-as-frames"))
    {
      g_ptr_array_add (work->chosen, NULL);
      return TRUE;
    }
  if (work->document->active == NULL)
    return dye_fail (error, _ ("Choose a layer or group first, not a mask or channel."));
  if (work->document->selected->len > 1 && dye_job_writes_png (job))
    return dye_fail_usage (error, _ ("One file holds the result of one layer. Choose only one."));
  g_ptr_array_extend (work->chosen, work->document->selected, NULL, NULL);
  return TRUE;
}

/* Whether the result cannot go where it should, since the image is grey or indexed. */
static gboolean
lacks_colors (const Work *work)
{
  return !work->document->holds_any_color && !work->document->is_linear
         && !dye_job_writes_png (work->job) && !has (work->job, "new-image");
}

static gboolean
work_start (Work *work, DyeJob *job, GError **error)
{
  g_autoptr (DyeRecipe) no_parts = dye_recipe_new ();

  work->job = job;
  work->treatment.reach = has (job, "add") ? dye_arguments_integer (job->arguments, "add") : 0;
  work->treatment.corners = has (job, "corners");
  if (!check_options (job, error))
    return FALSE;
  if (has (job, "preset"))
    add_presets_as_input (job);

  work->document = dye_job_document (job, error);
  if (work->document == NULL || !choose_layers (work, error))
    return FALSE;
  if (lacks_colors (work) && has (job, "in-place"))
    return dye_fail (error, _ ("A grey or indexed image cannot be changed in place. Convert it to "
                               "RGB first, or let the result be a new image."));

  const DyeSpriteOptions options = { .frames = dye_arguments_frames (job->arguments) };
  work->sprite = dye_sprite_new (work->document, no_parts, &options, job->reporter, error);
  return work->sprite != NULL;
}

/* The layer's own bounds, and as much of the canvas round them as a new outline needs. */
static DyeRect
bounds_with_room (const Work *work)
{
  const DyeRect *own = &work->layer->rect;
  const DyeRect *canvas = &work->document->canvas;
  const int reach = work->treatment.reach;
  const int left = CLAMP (0, own->x - reach, own->x);
  const int top = CLAMP (0, own->y - reach, own->y);
  const int right = CLAMP (canvas->width, own->x + own->width, own->x + own->width + reach);
  const int bottom = CLAMP (canvas->height, own->y + own->height, own->y + own->height + reach);

  return (DyeRect){ left, top, right - left, bottom - top };
}

static gboolean
stands_alone (const Work *work)
{
  return work->layer == NULL || dye_job_writes_png (work->job) || has (work->job, "new-image");
}

/* The frames that lie side by side on the canvas, or NULL. */
static const DyeFrames *
find_cells (const Work *work)
{
  const DyeFrames *frames = work->sprite->frames;

  return frames->kind == DYE_FRAMES_FILE || frames->kind == DYE_FRAMES_GRID ? frames : NULL;
}

static DyeSource *
open_source (const Work *work, GError **error)
{
  DyeDocument *document = work->document;
  const DyeRect rect = stands_alone (work) ? document->canvas : bounds_with_room (work);

  if (!dye_check_size (rect.width, rect.height, error))
    return NULL;

  DyeSource *source = work->layer != NULL ? dye_source_new_for_layer (document, work->layer, &rect)
                                          : dye_source_new_for_art (work->sprite, NULL, error);
  if (source != NULL)
    source->frames = find_cells (work);
  return source;
}

/* Gives each dye the anchor of all that is worked on, so that frames and layers get one colour. */
static gboolean
bind_steps (Work *work, GPtrArray *steps, GError **error)
{
  const DyeFrames *frames = work->sprite->frames;
  const gboolean by_frame = frames->kind == DYE_FRAMES_LAYERS;

  if (!dye_steps_need_anchor (steps))
    return TRUE;

  g_autoptr (DyeAnchorSearch) search = dye_anchor_search_new ();
  for (guint i = 0; i < (by_frame ? frames->count : work->chosen->len); i++)
    {
      work->layer = by_frame ? NULL : work->chosen->pdata[i];

      g_autoptr (DyeSource) source =
          by_frame ? dye_source_new_for_art (work->sprite, &frames->list[i], error)
                   : open_source (work, error);
      if (source == NULL || !dye_source_survey (source, search, error))
        return FALSE;
    }
  dye_steps_bind (steps, dye_anchor_search_result (search), dye_anchor_search_is_painted (search));
  return TRUE;
}

/* @suffix follows the name of a frame. */
static char *
name_result (const Work *work, const char *suffix)
{
  const char *command = work->job->command->name;

  return g_strdup_printf ("%s %s%s", work->layer != NULL ? work->layer->name : work->document->name,
                          g_str_equal (command, "apply") ? "effects" : command, suffix);
}

static DyePictureRequest
describe (const Work *work, const DyeSource *source, const char *name)
{
  const DyePlace place = has (work->job, "new-image") ? DYE_PLACE_NEW_IMAGE
                         : work->layer != NULL        ? DYE_PLACE_ABOVE
                                                      : DYE_PLACE_RESULTS;

  return (DyePictureRequest){
    name,  source->rect, work->document->format,
    place, work->layer,  .frames = stands_alone (work) ? source->frames : NULL
  };
}

/* Takes over @sink, which is NULL after a failure. */
static gboolean
treat (Work *work, DyeSource *source, DyeSink *sink, guint picture, guint n_pictures,
       GError **error)
{
  g_autoptr (DyeSink) owned = sink;

  return owned != NULL
         && dye_source_treat (source, &work->treatment, owned, &work->notes, work->job->reporter,
                              picture, n_pictures, error);
}

static gboolean
make_picture (Work *work, GError **error)
{
  g_autoptr (DyeSource) source = open_source (work, error);
  g_autofree char *name = name_result (work, "");

  if (source == NULL)
    return FALSE;

  const DyePictureRequest picture = describe (work, source, name);
  g_autoptr (DyeFilter) filter = dye_steps_to_filter (work->treatment.steps);
  const DyeRecoloring recoloring = dye_recoloring_of_filter (filter);
  const gboolean only_recolors = work->layer == NULL && work->treatment.reach == 0;
  DyeSink *sink =
      dye_job_add_recolored (work->job, &picture, only_recolors ? &recoloring : NULL, error);
  return treat (work, source, sink, 0, 1, error);
}

static gboolean
make_frames_apart (Work *work, GError **error)
{
  const DyeFrames *frames = work->sprite->frames;

  for (guint i = 0; i < frames->count; i++)
    {
      g_autoptr (DyeSource) source = dye_source_new_for_art (work->sprite, &frames->list[i], error);
      g_autofree char *name = dye_frames_name (frames, i);
      const DyePictureRequest picture =
          dye_frame_request (&frames->list[i], name, work->document->format);

      if (source == NULL
          || !treat (work, source,
                     dye_job_add_frame (work->job, &picture, NULL, i, frames->count, error), i,
                     frames->count, error))
        return FALSE;
    }
  return TRUE;
}

/* @layer itself, or the layers of art that show in a group. */
static void
list_pixel_layers (const Work *work, const DyeLayer *layer, GPtrArray *layers)
{
  if (layer->children == NULL)
    g_ptr_array_add (layers, (void *) layer);
  for (guint i = 0; layer->children != NULL && i < layer->children->len; i++)
    {
      const DyeLayer *child = layer->children->pdata[i];
      const gboolean is_frame =
          layer->parent == NULL && work->sprite->frames->kind == DYE_FRAMES_LAYERS;

      if ((child->visible || is_frame) && dye_sprite_is_art (work->sprite, child))
        list_pixel_layers (work, child, layers);
    }
}

static gboolean
change_in_place (Work *work, GError **error)
{
  DyeDocument *document = work->document;
  g_autoptr (GPtrArray) layers = g_ptr_array_new ();

  list_pixel_layers (work, work->layer != NULL ? work->layer : document->root, layers);
  if (layers->len == 0)
    return dye_fail (error, _ ("There is no layer of art to work on."));
  for (guint i = 0; i < layers->len; i++)
    {
      const DyeLayer *layer = layers->pdata[i];
      const DyePictureRequest picture = { layer->name, layer->rect, document->format,
                                          DYE_PLACE_INTO, layer };
      g_autoptr (DyeSource) source = dye_source_new_for_layer (document, layer, &layer->rect);

      source->in_selection &= work->layer != NULL;
      source->frames = find_cells (work);
      if (!treat (work, source, dye_job_add_picture (work->job, &picture, error), i, layers->len,
                  error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
add_filter (Work *work, GError **error)
{
  DyeDocument *document = work->document;
  g_autofree char *effects = dye_steps_print (work->treatment.steps);

  if (document->host->add_filter == NULL || dye_job_writes_png (work->job))
    return dye_fail_usage (error, _ ("--as-filter needs GIMP 3, and an XCF file to be kept in."));
  if (work->layer == NULL)
    return dye_fail_usage (error, _ ("--as-filter needs --layer."));
  return document->host->add_filter (document, work->layer, effects, effects, error);
}

static void
warn_of_notes (const Work *work)
{
  DyeReporter *reporter = work->job->reporter;
  const DyeStep *first = work->treatment.steps->pdata[0];

  if (lacks_colors (work) && !has (work->job, "layers-as-frames"))
    dye_note (reporter, _ ("This image is grey or indexed, so the result is a new image."));
  if (!work->notes.selected)
    dye_warn (reporter, _ ("The selection does not touch this layer, so no pixel changed."));
  if (work->notes.cut_off)
    dye_warn (reporter, _ ("The art comes so near the edge that its outline is cut off. Give the "
                           "canvas or layer more room."));
  if (work->notes.had_key)
    dye_warn (reporter, _ ("Some of the art would have been taken for outline, so its colour was "
                           "changed by one step. If it has an outline already, leave out --add."));
  if (has (work->job, "in-place") && dye_job_writes_png (work->job))
    dye_warn (reporter, _ ("--in-place changes a layer of a GIMP image, and does nothing to a PNG "
                           "output. To replace a PNG file, name it with -o and add --overwrite."));
  if (first->effect == &dye_effect_outline && !work->notes.key
      && first->values[DYE_OUTLINE_COLOR].paint != DYE_PAINT_KEEP)
    dye_warn (reporter,
              _ ("No pixel has the key colour %s, so there is no outline to change. Draw one with "
                 "\"outline --add 1\", or name its colour as the key."),
              dye_color_name (dye_outline_rule (first).key).text);
}

gboolean
dye_job_apply_steps (DyeJob *job, GPtrArray *steps, GError **error)
{
  g_auto (Work) work = { .treatment.steps = steps };

  if (!work_start (&work, job, error) || !bind_steps (&work, steps, error))
    return FALSE;

  const gboolean are_apart = work.sprite->frames->are_apart;
  if (has (job, "strip") && (!are_apart || has (job, "layer")))
    return dye_fail_usage (error, _ ("--strip needs --frames, or all the layers of a sprite that "
                                     "has frames."));

  const gboolean in_place = has (job, "in-place") && !dye_job_writes_png (job);
  gboolean (*const make) (Work *, GError **) = has (job, "as-filter") ? add_filter
                                               : in_place             ? change_in_place
                                               : are_apart            ? make_frames_apart
                                                                      : make_picture;

  for (guint i = 0; i < work.chosen->len; i++)
    {
      work.layer = work.chosen->pdata[i];
      if (!make (&work, error))
        return FALSE;
    }
  if (make != add_filter)
    warn_of_notes (&work);
  return TRUE;
}

gboolean
dye_job_run_effects (DyeJob *job, GError **error)
{
  g_autoptr (GPtrArray) steps = dye_command_steps (job->command, job->arguments, error);

  return steps != NULL && dye_job_apply_steps (job, steps, error);
}

static gboolean
animate_layer (Work *work, guint n_frames, DyeFrameSteps steps, const void *data, GError **error)
{
  g_autoptr (DyeSource) source = open_source (work, error);

  if (source == NULL)
    return FALSE;
  for (guint i = 0; i < n_frames; i++)
    {
      g_autoptr (GPtrArray) frame_steps = steps (i, data);
      g_autofree char *number = g_strdup_printf (" %u", i + 1);
      g_autofree char *name = name_result (work, number);
      DyePictureRequest picture = describe (work, source, name);

      picture.frames = NULL;
      picture.milliseconds = work->sprite->options.frames.milliseconds;
      work->treatment.steps = frame_steps;
      if (!treat (work, source, dye_job_add_frame (work->job, &picture, NULL, i, n_frames, error),
                  i, n_frames, error))
        return FALSE;
    }
  return TRUE;
}

gboolean
dye_job_animate (DyeJob *job, guint n_frames, DyeFrameSteps steps, const void *data, GError **error)
{
  g_auto (Work) work = { NULL };
  g_autoptr (GPtrArray) first = steps (0, data);

  if (!work_start (&work, job, error))
    return FALSE;
  if (work.sprite->frames->kind == DYE_FRAMES_FILE)
    return dye_fail (
        error,
        _ ("\"%s\" is an animation already, and --frames makes one of a still picture. "
           "Use --at for one moment."),
        work.document->name);
  for (guint i = 0; i < work.chosen->len; i++)
    {
      work.layer = work.chosen->pdata[i];
      if (!animate_layer (&work, n_frames, steps, data, error))
        return FALSE;
    }
  work.treatment.steps = first;
  warn_of_notes (&work);
  return TRUE;
}

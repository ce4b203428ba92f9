#include "commands/mesh/extrusion.h"

#include "commands/mesh/origin.h"
#include "commands/mesh/skins.h"
#include "commands/mesh/texture-source.h"

static DyeModel *
new_model (const DyeJob *job, const DyeFrames *frames, GError **error)
{
  DyeModelOptions options = { .scale = dye_arguments_number (job->arguments, "scale"),
                              .unlit = dye_arguments_has (job->arguments, "unlit") };

  if (!dye_origin_parse (dye_arguments_text (job->arguments, "origin"), &frames->list[0].cell,
                         &options.origin_x, &options.origin_y, error))
    return NULL;

  g_autoptr (GArray) list = g_array_new (FALSE, FALSE, sizeof (DyeMeshFrame));
  for (guint i = 0; i < frames->count; i++)
    {
      const DyeMeshFrame frame = { i, frames->list[i].cell, frames->list[i].milliseconds / 1000 };

      g_array_append_val (list, frame);
    }
  return dye_model_new (job->document->name, &options, list);
}

static gboolean
build_model (DyeExtrusion *extrusion, DyeJob *job, const DyeMeshFormat *format, GError **error)
{
  g_autoptr (DyeImage) heightmap = NULL;

  extrusion->model = new_model (job, extrusion->frames, error);
  if (extrusion->model == NULL
      || !dye_job_read_heightmap (job, extrusion->frames, &heightmap, error)
      || !dye_job_add_skins (job, extrusion, format, error))
    return FALSE;

  const DyeRelief relief = { dye_arguments_integer (job->arguments, "threshold"),
                             dye_arguments_integer (job->arguments, "depth"), heightmap };
  if (heightmap != NULL && relief.depth == 1)
    dye_warn (job->reporter, _ ("At depth 1 the heightmap changes nothing. Raise --depth."));
  return dye_model_extrude (extrusion->model, &relief, error);
}

DyeExtrusion *
dye_extrusion_new (DyeJob *job, const DyeMeshFormat *format, GError **error)
{
  g_autoptr (DyeExtrusion) extrusion = g_new0 (DyeExtrusion, 1);
  const char *tag = dye_arguments_text (job->arguments, "tag");

  extrusion->sprite = dye_job_new_sprite_without_textures (job, error);
  if (extrusion->sprite == NULL)
    return NULL;
  extrusion->frames = tag != NULL ? dye_frames_pick_tag (extrusion->sprite->frames, tag, error)
                                  : dye_frames_ref (extrusion->sprite->frames);
  if (extrusion->frames == NULL)
    return NULL;
  if (!dye_check_size (extrusion->frames->width, extrusion->frames->height, error))
    {
      dye_error_locate (error, _ ("The texture that holds all the frames"));
      return NULL;
    }
  if (!build_model (extrusion, job, format, error))
    return NULL;
  return g_steal_pointer (&extrusion);
}

void
dye_extrusion_free (DyeExtrusion *extrusion)
{
  g_clear_pointer (&extrusion->model, dye_model_free);
  g_clear_pointer (&extrusion->frames, dye_frames_unref);
  g_clear_pointer (&extrusion->sprite, dye_sprite_free);
  g_free (extrusion);
}

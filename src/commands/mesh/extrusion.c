#include "commands/mesh/extrusion.h"

#include "commands/mesh/origin.h"
#include "commands/mesh/skins.h"
#include "commands/mesh/texture-source.h"

static DyeModel *
new_model (const DyeJob *job, const DyeMeshSheet *sheet, GError **error)
{
  const DyeRect frame = dye_mesh_sheet_frame (sheet);
  DyeModelOptions options = { .scale = dye_arguments_number (job->arguments, "scale"),
                              .unlit = dye_arguments_has (job->arguments, "unlit") };

  if (!dye_origin_parse (dye_arguments_text (job->arguments, "origin"), &frame, &options.origin_x,
                         &options.origin_y, error))
    return NULL;
  return dye_model_new (job->document->name, &options, sheet->frames);
}

static gboolean
build_model (DyeExtrusion *extrusion, DyeJob *job, const DyeMeshFormat *format, GError **error)
{
  g_autoptr (DyeImage) heightmap = NULL;

  extrusion->model = new_model (job, extrusion->sheet, error);
  if (extrusion->model == NULL || !dye_job_read_heightmap (job, extrusion->sheet, &heightmap, error)
      || !dye_job_add_skins (job, extrusion->sheet, format, extrusion->model, error))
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

  extrusion->sprite = dye_job_new_sprite_without_textures (job, error);
  if (extrusion->sprite != NULL)
    extrusion->sheet = dye_mesh_sheet_new (job->arguments, extrusion->sprite, error);
  if (extrusion->sheet == NULL || !build_model (extrusion, job, format, error))
    return NULL;
  return g_steal_pointer (&extrusion);
}

void
dye_extrusion_free (DyeExtrusion *extrusion)
{
  g_clear_pointer (&extrusion->model, dye_model_free);
  g_clear_pointer (&extrusion->sheet, dye_mesh_sheet_free);
  g_clear_pointer (&extrusion->sprite, dye_sprite_free);
  g_free (extrusion);
}

#include "base/names.h"
#include "commands/mesh/extrusion.h"
#include "commands/mesh/origin.h"
#include "commands/mesh/skins.h"
#include "commands/pictures.h"
#include "commands/recipe-options.h"
#include "formats/image/png-file.h"
#include "recolor/sheet.h"

static const char *const *
list_shadings (void)
{
  static const char *names[DYE_N_SHADINGS + 1];

  for (int i = 0; i < DYE_N_SHADINGS; i++)
    names[i] = dye_shadings[i].name;
  return names;
}

/* In the order of dye_shadings. */
static const char *const *
label_shadings (void)
{
  static const char *const labels[DYE_N_SHADINGS + 1] = { N_ ("Lit from above"), N_ ("Light tops"),
                                                          N_ ("Dark undersides"),
                                                          N_ ("Black edges") };

  return labels;
}

static const DyeOption shape_options[] = {
  { .name = "output",
    .letter = 'o',
    .kind = DYE_OPTION_NEW_FILE,
    .flags = DYE_OPTION_REQUIRED,
    .placeholder = "FILE",
    .label = N_ ("Mesh f_ile"),
    .help = N_ ("The file to write: .glb, .obj, .vox or .vbuff") },
  { .name = "depth",
    .kind = DYE_OPTION_INTEGER,
    .placeholder = "N",
    .label = N_ ("Thickn_ess"),
    .help = N_ ("How many pixels thick the mesh is"),
    .fallback = "2",
    .minimum = 1,
    .maximum = DYE_MAX_DEPTH },
  { .name = "heightmap",
    .kind = DYE_OPTION_LAYER,
    .placeholder = "LAYER|FILE",
    .label = N_ ("_Heightmap"),
    .help = N_ ("Each pixel's thickness: white is the full depth, and black is 1"),
    .unset_label = N_ ("Equally thick") },
  { .name = "side-shading",
    .kind = DYE_OPTION_CHOICE,
    .placeholder = "STYLE",
    .label = N_ ("Side shadin_g"),
    .help = N_ ("Shade the sides, and write OUT.sides.png to paint on"),
    .choices = list_shadings,
    .choice_labels = label_shadings,
    .unset_label = N_ ("None") },
  { .name = "sides",
    .kind = DYE_OPTION_LAYER,
    .placeholder = "LAYER|FILE",
    .label = N_ ("_Side texture"),
    .help = N_ ("Four times the sprite's size; each side of a pixel reads that edge of its block"),
    .unset_label = N_ ("The sprite's own colours") },
  { .name = "variant",
    .kind = DYE_OPTION_VARIANT,
    .flags = DYE_OPTION_REPEATABLE,
    .placeholder = "NAME",
    .label = N_ ("_Variant"),
    .help = N_ ("Use this variant; without it, a .glb file holds them all"),
    .unset_label = N_ ("All that the file can hold") },
  { .name = "tag",
    .kind = DYE_OPTION_TEXT,
    .flags = DYE_OPTION_NO_DIALOG,
    .placeholder = "NAME",
    .help = N_ ("Use only the frames that have this tag") },
  { NULL },
};

static const DyeOption placing_options[] = {
  { .name = "origin",
    .kind = DYE_OPTION_TEXT,
    .placeholder = "PLACE",
    .label = N_ ("Pivot poi_nt"),
    .help = N_ ("A place such as bottom or top-left, or X,Y in pixels from the frame's top left"),
    .fallback = "center",
    .choices = dye_origin_names },
  { .name = "scale",
    .kind = DYE_OPTION_NUMBER,
    .flags = DYE_OPTION_RARE,
    .placeholder = "UNITS",
    .label = N_ ("Size of a pi_xel"),
    .help = N_ ("The size of a pixel in the mesh; glTF's unit is a metre"),
    .fallback = "1",
    .minimum = 0.00001,
    .maximum = 10000 },
  { .name = "threshold",
    .kind = DYE_OPTION_INTEGER,
    .flags = DYE_OPTION_RARE,
    .placeholder = "ALPHA",
    .label = N_ ("So_lid above alpha"),
    .help = N_ ("A pixel is solid when its alpha is above this"),
    .fallback = "128",
    .maximum = 254 },
  { .name = "unlit",
    .kind = DYE_OPTION_FLAG,
    .flags = DYE_OPTION_RARE,
    .label = N_ ("Ignore lights (_unlit)"),
    .help = N_ ("Ask engines to show the colours as they are, whatever the lighting") },
  { NULL },
};

/* A frame keeps the number of its place in the sheet, so a game can tell which were empty. */
static GStrv
list_frame_paths (const DyeExtrusion *extrusion, const char *path)
{
  const DyeModel *model = extrusion->model;
  const gboolean is_numbered = extrusion->frames->kind != DYE_FRAMES_STILL;
  GStrv paths = g_new0 (char *, model->frames->len + 1);

  for (guint i = 0; i < model->frames->len; i++)
    paths[i] = is_numbered ? dye_frame_path (path, dye_model_frame (model, i)->number,
                                             extrusion->frames->count)
                           : g_strdup (path);
  return paths;
}

static gboolean
holds_painting (const char *path)
{
  if (!g_file_test (path, G_FILE_TEST_IS_REGULAR))
    return FALSE;

  g_autoptr (DyeImage) sides = dye_png_read (path, NULL);
  return sides == NULL || !dye_sides_are_unpainted (sides);
}

/* For the art as drawn, whatever the variant, since that is what --sides takes. */
static gboolean
write_generated_sides (DyeJob *job, const DyeExtrusion *extrusion, GError **error)
{
  const DyeSideShading *shading = dye_job_side_shading (job);
  g_autofree char *path =
      dye_path_with_ending (dye_arguments_text (job->arguments, "output"), ".sides.png");

  if (shading == NULL || dye_arguments_has (job->arguments, "sides")
      || !dye_skin_has_sides (dye_model_skin (extrusion->model, 0)))
    return TRUE;
  if (!dye_arguments_has (job->arguments, "overwrite") && holds_painting (path))
    return dye_fail (error,
                     _ ("%s has been painted on, and --side-shading would replace it. Use it with "
                        "--sides, or move it away."),
                     path);

  g_autoptr (DyeImage) drawn = dye_render_sheet (extrusion->sprite, NULL, extrusion->frames, error);
  g_autoptr (DyeImage) sides = drawn != NULL ? dye_sides_generate (drawn, shading, error) : NULL;
  return sides != NULL && dye_png_write (job->outputs, path, sides, error);
}

static gboolean
run (DyeJob *job, GError **error)
{
  const char *path = dye_arguments_text (job->arguments, "output");
  const DyeMeshFormat *format = dye_mesh_format_for_path (path, error);
  g_autoptr (DyeExtrusion) extrusion =
      format != NULL ? dye_extrusion_new (job, format, error) : NULL;

  if (extrusion == NULL)
    return FALSE;

  g_auto (GStrv) frame_paths = list_frame_paths (extrusion, path);
  const DyeMeshTarget target = { job->outputs, path, frame_paths };
  return format->write (extrusion->model, &target, error)
         && write_generated_sides (job, extrusion, error);
}

const DyeCommand dye_command_extrude = {
  .name = "extrude",
  .label = N_ ("E_xtrude to a Mesh..."),
  .summary = N_ ("Give a sprite thickness, as a mesh for a 3D game"),
  .description = N_ ("Turns each pixel into a column, and writes the few faces that enclose them "
                     "as glTF, OBJ, MagicaVoxel or a GameMaker vertex buffer. A .glb file holds "
                     "every frame, as an animation, and every variant."),
  .usage = "IN --depth N -o OUT.glb",
  .examples = "spritedye extrude sword.png --depth 2 --side-shading lit -o sword.glb\n"
              "spritedye extrude shield.png --depth 8 --heightmap bulge.png -o shield.obj\n"
              "spritedye extrude walk.png --frame 64x64 --fps 12 --origin bottom -o walk.glb\n"
              "spritedye extrude witch.xcf -r witch.dye --variant frost -o frost.vbuff\n",
  .options = { shape_options, dye_frame_options, placing_options, dye_recipe_options,
               dye_variant_options },
  .arguments = { "output", "depth" },
  .inputs = DYE_INPUTS_ONE,
  .returns = DYE_RETURNS_TEXT,
  .run = run,
};

#include "export/export.h"
#include "base/names.h"
#include "commands/effects/effect-steps.h"
#include "commands/index-maps.h"
#include "commands/pictures.h"
#include "commands/recipe-options.h"
#include "indexmap/manifest.h"

static const DyeOption options[] = {
  { .name = "target",
    .letter = 't',
    .kind = DYE_OPTION_CHOICE,
    .flags = DYE_OPTION_REQUIRED,
    .placeholder = "TARGET",
    .label = N_ ("En_gine"),
    .help = N_ ("The engine to write for, or the kind of shader that you already have"),
    .choices = dye_target_names },
  { .name = "output",
    .letter = 'o',
    .kind = DYE_OPTION_FOLDER,
    .flags = DYE_OPTION_REQUIRED,
    .placeholder = "DIR",
    .label = N_ ("F_older"),
    .help = N_ ("The folder to write to; other files in it are left alone") },
  { .name = "example",
    .kind = DYE_OPTION_FLAG,
    .label = N_ ("Add an e_xample game"),
    .help = N_ ("Also write a tiny game that runs as it is") },
  { .name = "effects",
    .letter = 'e',
    .kind = DYE_OPTION_EFFECTS,
    .placeholder = "STEPS",
    .label = N_ ("L_ive effects"),
    .help = N_ ("Effects for the shader to apply, whose values the game can change") },
  { .name = "plain",
    .kind = DYE_OPTION_FLAG,
    .flags = DYE_OPTION_RARE,
    .label = N_ ("_Keep ordinary pictures"),
    .help = N_ ("Write the sheets as they are drawn, so that only live effects recolour them") },
  { .name = "from",
    .kind = DYE_OPTION_EFFECTS,
    .flags = DYE_OPTION_RARE,
    .placeholder = "EXPRESSION",
    .label = N_ ("_Animate from (Ren'Py)"),
    .help = N_ ("Animate from this matrixcolor expression to the one among the effects") },
  { .name = "duration",
    .kind = DYE_OPTION_NUMBER,
    .flags = DYE_OPTION_RARE,
    .placeholder = "SECONDS",
    .label = N_ ("_Seconds"),
    .help = N_ ("How long that animation takes"),
    .fallback = "1",
    .maximum = 3600 },
  { .name = "warper",
    .kind = DYE_OPTION_CHOICE,
    .flags = DYE_OPTION_RARE,
    .placeholder = "NAME",
    .label = N_ ("Pa_ce"),
    .help = N_ ("How that animation is paced"),
    .fallback = "linear",
    .choices = dye_warpers },
  { NULL },
};

static gboolean
check_options (const DyeArguments *arguments, const DyeTarget *target, GError **error)
{
  static const char *const for_engines[] = { "effects", "preset", "example", "plain" };

  for (gsize i = 0; i < G_N_ELEMENTS (for_engines) && target->kind != DYE_TARGET_ENGINE; i++)
    if (dye_arguments_has (arguments, for_engines[i]))
      return dye_fail_usage (error,
                             _ ("The target %s is for a shader that you already have, so it "
                                "takes no --%s."),
                             target->name, for_engines[i]);
  if (dye_arguments_has (arguments, "from") && !target->animates)
    return dye_fail_usage (error, _ ("--from makes an ATL animation, so it needs --target renpy."));
  return TRUE;
}

static GPtrArray *
read_steps (const DyeArguments *arguments, GError **error)
{
  return dye_arguments_has (arguments, "effects") || dye_arguments_has (arguments, "preset")
             ? dye_command_steps (dye_command_find ("apply"), arguments, error)
             : dye_steps_new ();
}

static gboolean
read_start (const DyeArguments *arguments, const GPtrArray *steps, DyeMatrix **from, GError **error)
{
  guint n_matrices = 0;

  if (!dye_arguments_has (arguments, "from"))
    return TRUE;
  for (guint i = 0; i < steps->len; i++)
    n_matrices += ((const DyeStep *) steps->pdata[i])->matrix != NULL;
  if (n_matrices != 1)
    return dye_fail_usage (error,
                           _ ("--from needs exactly one matrix in --effects to animate to."));
  *from = dye_arguments_matrix (arguments, "from", error);
  return *from != NULL;
}

static gboolean
lists_an_input (const DyeJob *job, const char *folder, const char *name)
{
  g_autofree char *file = g_strconcat (name, ".json", NULL);
  g_autofree char *path = g_build_filename (folder, file, NULL);
  g_autoptr (DyeIndexMap) map = dye_manifest_read (path, NULL, NULL);

  for (guint i = 0; map != NULL && i < map->sprites->len; i++)
    for (guint j = 0; j < job->inputs->len; j++)
      if (g_str_equal (((const DyeMapSprite *) map->sprites->pdata[i])->source,
                       ((const DyeInput *) job->inputs->pdata[j])->name))
        return TRUE;
  return FALSE;
}

/* An export is named after its first sprite. A sprite that already shares a palette in the folder
 * goes on doing so, since other numbers in its planes would break the helper that is there. */
static char *
choose_name (const DyeJob *job, const char *folder)
{
  static const char ending[] = ".palette.png";
  g_autoptr (GDir) listing = g_dir_open (folder, 0, NULL);
  char *chosen = NULL;

  for (const char *file; listing != NULL && (file = g_dir_read_name (listing)) != NULL;)
    if (g_str_has_suffix (file, ending))
      {
        g_autofree char *name = g_strndup (file, strlen (file) - strlen (ending));

        if ((chosen == NULL || strcmp (name, chosen) < 0) && lists_an_input (job, folder, name))
          {
            g_free (chosen);
            chosen = g_steal_pointer (&name);
          }
      }
  return chosen != NULL ? chosen
                        : dye_name_for_file (((const DyeInput *) job->inputs->pdata[0])->name);
}

static DyeIndexMap *
make_map (DyeJob *job, const DyeTarget *target, const char *name, GError **error)
{
  const gboolean is_swap = target->kind == DYE_TARGET_SWAP;
  const DyeMapTarget place = {
    .folder = is_swap ? NULL : dye_arguments_text (job->arguments, "output"),
    .name = name,
    .encoding = target->kind == DYE_TARGET_STRIP              ? DYE_ENCODING_GREY
                : dye_arguments_has (job->arguments, "plain") ? DYE_ENCODING_PLAIN
                                                              : DYE_ENCODING_PACKED,
    .may_be_plain = target->kind == DYE_TARGET_ENGINE,
  };
  g_autoptr (DyeIndexMap) map = dye_job_build_index_map (job, &place, error);

  return map != NULL && (is_swap || dye_job_write_index_map (job, &place, map, error))
             ? g_steal_pointer (&map)
             : NULL;
}

static gboolean
run (DyeJob *job, GError **error)
{
  const DyeArguments *arguments = job->arguments;
  const DyeTarget *target = dye_target_find (dye_arguments_text (arguments, "target"));
  g_autoptr (GPtrArray) steps =
      check_options (arguments, target, error) ? read_steps (arguments, error) : NULL;
  g_autoptr (DyeMatrix) from = NULL;

  if (steps == NULL || !read_start (arguments, steps, &from, error))
    return FALSE;

  const char *folder = dye_arguments_text (arguments, "output");
  g_autofree char *name = choose_name (job, folder);
  g_autoptr (DyeIndexMap) map = make_map (job, target, name, error);
  if (map == NULL)
    return FALSE;
  if (map->encoding == DYE_ENCODING_PLAIN && steps->len == 0
      && !dye_arguments_has (arguments, "plain"))
    dye_warn (job->reporter, _ ("There are no parts and no effects, so the game cannot change any "
                                "colour. Give a recipe, a palette or --effects."));

  const DyeExport export = {
    .name = name,
    .folder = folder,
    .outputs = job->outputs,
    .reporter = job->reporter,
    .map = map,
    .steps = steps,
    .example = dye_arguments_has (arguments, "example"),
    .renumber = dye_arguments_has (arguments, "renumber"),
    .from = from,
    .warper = dye_arguments_text (arguments, "warper"),
    .duration = dye_arguments_number (arguments, "duration"),
  };
  return dye_export_write (&export, target, error);
}

const DyeCommand dye_command_export = {
  .name = "export",
  .label = N_ ("_Export to an Engine..."),
  .summary = N_ ("Write index maps, a palette and a shader for a game engine"),
  .description = N_ ("Writes a folder to copy into a game: the sheets, their palette, a shader, "
                     "and a helper that picks variants and ramps at run time. Sprites exported "
                     "together share one palette, and exporting again renumbers nothing."),
  .usage = "IN... --target TARGET -o DIR",
  .examples = "spritedye export witch.xcf -r witch.dye --target love --example -o game\n"
              "spritedye export witch.xcf -r witch.dye --target godot4 --split -o art\n"
              "spritedye export rock.png --target renpy -e 'colorize(300, 40)' -o game/art\n",
  .options = { options, dye_preset_options, dye_index_map_options, dye_recipe_options,
               dye_variant_options, dye_frame_options, dye_strip_options },
  .arguments = { "target", "output" },
  .inputs = DYE_INPUTS_MANY,
  .returns = DYE_RETURNS_TEXT,
  .run = run,
};

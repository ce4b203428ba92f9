#include "export/export.h"
#include "commands/effects/effect-steps.h"
#include "commands/export/export-name.h"
#include "commands/index-maps.h"
#include "commands/pictures.h"
#include "commands/recipe-options.h"
#include "effects/dye.h"
#include "effects/warpers.h"
#include "image/compositor.h"
#include "indexmap/folder.h"

static const DyeOption options[] = {
  { .name = "target",
    .letter = 't',
    .kind = DYE_OPTION_CHOICE,
    .flags = DYE_OPTION_REQUIRED,
    .placeholder = "TARGET",
    .label = N_ ("En_gine"),
    .help = N_ ("The engine to write for, or the kind of shader that you already have"),
    .choices = dye_target_names,
    .choice_labels = dye_target_labels },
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
    .label = N_ ("Effects to change _in the game"),
    .help = N_ ("Effects for the shader to apply, whose values the game can change") },
  { .name = "helper",
    .kind = DYE_OPTION_TEXT,
    .flags = DYE_OPTION_RARE | DYE_OPTION_OF_IMAGE,
    .placeholder = "NAME",
    .label = N_ ("_Name in the game's code"),
    .help = N_ ("The name of the helper, shader, palette and manifest that the sprites share"),
    .unset_label = N_ ("That of the first sprite") },
  { .name = "watch",
    .kind = DYE_OPTION_FLAG,
    .flags = DYE_OPTION_NO_DIALOG,
    .help = N_ ("Keep running, and export again whenever an input is saved") },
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
    .choices = dye_warpers,
    .choice_labels = dye_warper_labels },
  { NULL },
};

static gboolean
check_options (const DyeJob *job, const DyeTarget *target, GError **error)
{
  const DyeArguments *arguments = job->arguments;
  static const char *const for_engines[] = { "effects", "preset", "example", "plain" };

  for (gsize i = 0; i < G_N_ELEMENTS (for_engines) && target->kind != DYE_TARGET_ENGINE; i++)
    if (dye_arguments_has (arguments, for_engines[i]))
      return dye_fail_usage (error,
                             _ ("The target %s is for a shader that you already have, so it "
                                "takes no --%s."),
                             target->name, for_engines[i]);
  if (dye_arguments_has (arguments, "watch") && !job->in_program)
    return dye_fail_usage (error, _ ("--watch works only on the command line, beside GIMP."));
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

/* A dye among the live effects that names no anchor takes the main mid-tone of the first sprite. */
static gboolean
bind_steps (DyeJob *job, GPtrArray *steps, GError **error)
{
  if (!dye_steps_need_anchor (steps))
    return TRUE;

  g_autoptr (DyeDocument) document = dye_job_open (job, 0, error);
  g_autoptr (DyeImage) art = document != NULL ? dye_composite_image (document, NULL, error) : NULL;
  if (art == NULL)
    return FALSE;

  g_autoptr (DyeAnchorSearch) search = dye_anchor_search_new ();
  dye_anchor_search_add_pixels (search, art->pixels, DYE_FORMAT_BYTES,
                                (gsize) art->width * art->height);
  dye_steps_bind (steps, dye_anchor_search_result (search), dye_anchor_search_is_painted (search));
  return TRUE;
}

/* A helper has the manifest's numbers built in, so one for another engine may not fit new images.
 */
static void
warn_if_helper (DyeJob *job, const char *path)
{
  static const char *const endings[] = { "_dye.lua", "_dye.js",  "_dye.gd",
                                         "_dye.rpy", "_dye.gml", "_dye.h" };

  for (gsize i = 0; i < G_N_ELEMENTS (endings); i++)
    if (g_str_has_suffix (path, endings[i]))
      dye_warn (job->reporter,
                _ ("%s is left from an earlier export, and may not fit the new images. Export for "
                   "its engine again, or delete it."),
                path);
}

/* Renews the manifest's list of what the engine's templates wrote: @written, and what is left of
 * earlier runs. A file that is not named after the export, such as an example's main.lua, is known
 * by a line inside it instead. */
static void
list_other_files (DyeJob *job, const char *folder, char **written, gboolean images_change,
                  DyeIndexMap *map)
{
  g_autoptr (GPtrArray) earlier = g_steal_pointer (&map->other_files);
  g_autoptr (GHashTable) listed = g_hash_table_new (g_str_hash, g_str_equal);

  map->other_files = g_ptr_array_new_with_free_func (g_free);
  for (; *written != NULL; written++)
    {
      g_autofree char *file = dye_folder_relative_path (folder, *written);

      if (file != NULL && strstr (file, "_dye") != NULL && g_hash_table_add (listed, file))
        g_ptr_array_add (map->other_files, g_steal_pointer (&file));
    }
  for (guint i = 0; i < earlier->len; i++)
    {
      g_autofree char *path = g_build_filename (folder, earlier->pdata[i], NULL);

      if (g_hash_table_contains (listed, earlier->pdata[i])
          || !g_file_test (path, G_FILE_TEST_EXISTS))
        continue;
      g_ptr_array_add (map->other_files, g_strdup (earlier->pdata[i]));
      if (images_change)
        warn_if_helper (job, path);
    }
}

/* The manifest goes last, so that whoever finds it changed finds all that it names. */
static gboolean
write_files (DyeJob *job, const DyeMapTarget *place, DyeIndexMap *map, const DyeExport *export,
             const DyeTarget *target, GError **error)
{
  if (target->kind == DYE_TARGET_SWAP)
    return dye_export_write (export, target, error);
  if (!dye_job_write_map_images (job, place, map, error))
    return FALSE;

  g_auto (GStrv) images = dye_outputs_list_closed (job->outputs);
  g_auto (GStrv) changing = dye_outputs_list_changing (job->outputs);
  if (!dye_export_write (export, target, error))
    return FALSE;

  g_auto (GStrv) all = dye_outputs_list_closed (job->outputs);
  list_other_files (job, place->folder, all + g_strv_length (images), changing[0] != NULL, map);
  return dye_job_write_manifest (job, place, map, error);
}

static DyeEncoding
find_encoding (const DyeArguments *arguments, const DyeTarget *target)
{
  if (target->kind == DYE_TARGET_STRIP)
    return DYE_ENCODING_GREY;
  return dye_arguments_has (arguments, "plain") ? DYE_ENCODING_PLAIN : DYE_ENCODING_PACKED;
}

static gboolean
run (DyeJob *job, GError **error)
{
  const DyeArguments *arguments = job->arguments;
  const char *folder = dye_arguments_text (arguments, "output");
  const DyeTarget *target = dye_target_find (dye_arguments_text (arguments, "target"));
  const gboolean is_swap = target->kind == DYE_TARGET_SWAP;
  g_autoptr (GPtrArray) steps =
      check_options (job, target, error) ? read_steps (arguments, error) : NULL;
  g_autoptr (DyeMatrix) from = NULL;

  if (steps == NULL || !read_start (arguments, steps, &from, error))
    return FALSE;

  g_autoptr (GPtrArray) claims = dye_job_enter_folder (job, folder, error);
  g_autofree char *name = claims != NULL ? dye_export_choose_name (job, claims, error) : NULL;
  const DyeMapTarget place = { is_swap ? NULL : folder, name, find_encoding (arguments, target),
                               .is_for_engine = target->kind == DYE_TARGET_ENGINE };
  g_autoptr (DyeIndexMap) map = name != NULL ? dye_job_build_index_map (job, &place, error) : NULL;
  if (map == NULL || !bind_steps (job, steps, error))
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
  g_autofree char *manifest = g_strconcat (name, is_swap ? ".swap" : "", NULL);
  return write_files (job, &place, map, &export, target, error)
         && dye_job_check_claims (job, folder, claims, manifest, error);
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

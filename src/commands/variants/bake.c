#include "base/heap.h"
#include "commands/inputs/inputs.h"
#include "commands/pictures.h"
#include "commands/recipe-options.h"
#include "commands/variants/bake-names.h"
#include "commands/variants/bake-run.h"
#include "commands/variants/bake-sprite.h"
#include "commands/variants/contact-sheet.h"

static const char *const *
list_fates (void)
{
  static const char *const words[] = { "fail", "copy", "skip", NULL };

  return words;
}

static const char *const *
label_fates (void)
{
  static const char *const labels[] = { N_ ("Report it as a problem"), N_ ("Copy it unchanged"),
                                        N_ ("Skip it"), NULL };

  return labels;
}

static const DyeOption options[] = {
  { .name = "output",
    .letter = 'o',
    .kind = DYE_OPTION_FOLDER,
    .placeholder = "DIR",
    .label = N_ ("Save in f_older"),
    .help = N_ ("The folder to write NAME-VARIANT.png files to") },
  { .name = "variant",
    .kind = DYE_OPTION_VARIANT,
    .flags = DYE_OPTION_REPEATABLE,
    .placeholder = "NAME",
    .label = N_ ("Only these _variants"),
    .help = N_ ("Make only this variant, or these ramps joined by +"),
    .unset_label = N_ ("All") },
  { .name = "apply-to",
    .kind = DYE_OPTION_FOLDER,
    .flags = DYE_OPTION_OF_IMAGE,
    .placeholder = "DIR",
    .label = N_ ("Recolour a w_hole folder"),
    .help = N_ ("Bake every picture in and below this folder instead, with this sprite's recipe"),
    .unset_label = N_ ("Only this image") },
  { .name = "unmatched",
    .kind = DYE_OPTION_CHOICE,
    .flags = DYE_OPTION_RARE,
    .placeholder = "WHAT",
    .label = N_ ("If a sprite has no part"),
    .help = N_ ("What a sprite gets in which no part matches"),
    .fallback = "fail",
    .choices = list_fates,
    .choice_labels = label_fates },
  { .name = "pattern",
    .kind = DYE_OPTION_TEXT,
    .flags = DYE_OPTION_RARE,
    .placeholder = "PATTERN",
    .label = N_ ("File names"),
    .help = N_ ("Name the files so, without the extension; {dir} is an input's folder below the "
                "one given"),
    .fallback = DYE_DEFAULT_PATTERN },
  { NULL },
};

static gboolean
check (const DyeJob *job, GError **error)
{
  if (!dye_arguments_has (job->arguments, "output")
      && !dye_arguments_has (job->arguments, "contact-sheet"))
    return dye_fail_usage (error, _ ("bake needs --output, the folder to write the files to."));
  if (dye_arguments_has (job->arguments, "apply-to") && job->inputs->len > 1)
    return dye_fail_usage (error,
                           _ ("--apply-to takes the recipe of one sprite, and was given %u."),
                           job->inputs->len);
  return dye_bake_check_pattern (job, error) && dye_bake_check_options (job, error)
         && dye_contact_sheet_check (job, error);
}

/* The job's own sprite only lends its recipe, to a job like it on the pictures in @folder. */
static gboolean
bake_folder (DyeJob *job, const char *folder, GError **error)
{
  DyeDocument *document = dye_job_document (job, error);
  g_autoptr (DyeSprite) lender =
      document != NULL ? dye_job_new_colored_sprite (job, document, error) : NULL;
  g_autoptr (GPtrArray) inputs = dye_inputs_new ();
  DyeJob on_folder = *job;

  on_folder.inputs = inputs;
  on_folder.document = NULL;
  return lender != NULL && dye_job_add_folder (&on_folder, folder, document->path, error)
         && dye_bake_inputs (&on_folder, lender->recipe, error);
}

static gboolean
run (DyeJob *job, GError **error)
{
  const char *folder = dye_arguments_text (job->arguments, "apply-to");

  dye_heap_keep_freed ();
  dye_outputs_set_eager (job->outputs);
  return folder != NULL ? bake_folder (job, folder, error) : dye_bake_inputs (job, NULL, error);
}

const DyeCommand dye_command_bake = {
  .name = "bake",
  /* Translators: this must sort before "Menus", or GIMP 2.10 hides the studio in a submenu. */
  .label = N_ ("_Bake Variants..."),
  .summary = N_ ("Write every colour variant as a file"),
  .description = N_ ("Writes NAME-VARIANT.png into the folder for each variant of each sprite. "
                     "When one sprite among several is bad, the others are still made."),
  .usage = "IN... -o DIR",
  .examples = "spritedye bake witch.xcf --recipe witch.dye -o out\n"
              "spritedye bake sheets/*.png --palette teams.png -o out\n"
              "spritedye bake --stack --name hero body.png hair.png -r hero.dye -o out\n"
              "spritedye bake --stack body/ hair/ -r hero.dye --combinations -o out\n"
              "spritedye bake monsters -p '{folder}/normal.pal' -p '{folder}/shiny.pal' -o out\n"
              "spritedye bake walk.gif -r hero.dye --contact-sheet all.gif\n",
  .options = { options, dye_bake_file_options, dye_contact_sheet_options, dye_recipe_options,
               dye_variant_options, dye_frame_options, dye_strip_options },
  .arguments = { "output" },
  .inputs = DYE_INPUTS_MANY,
  .returns = DYE_RETURNS_TEXT,
  .check = check,
  .run = run,
};

#include "commands/palettes/palette-files.h"
#include "commands/recipe-options.h"
#include "formats/palette/palette.h"

static const DyeOption options[] = {
  { .name = "output",
    .letter = 'o',
    .kind = DYE_OPTION_NEW_FILE,
    .flags = DYE_OPTION_REQUIRED,
    .placeholder = "FILE",
    .label = N_ ("F_ile"),
    .help = N_ ("The file to write: .gpl, .pal, .hex, .txt, .act, .aco, .ase, .json or .png") },
  { .name = "format",
    .kind = DYE_OPTION_CHOICE,
    .placeholder = "FORMAT",
    .label = N_ ("_Format"),
    .help = N_ ("The format to write, where the extension does not settle it"),
    .choices = dye_palette_format_names,
    .choice_labels = dye_palette_format_labels,
    .unset_label = N_ ("Automatic") },
  { NULL },
};

static gboolean
run (DyeJob *job, GError **error)
{
  g_autoptr (GPtrArray) ramps = dye_job_gather_ramps (job, error);

  return ramps != NULL
         && dye_job_write_palette (job, ramps, dye_arguments_text (job->arguments, "format"),
                                   error);
}

const DyeCommand dye_command_palette_export = {
  .name = "palette-export",
  .label = N_ ("Export Pale_tte..."),
  .gimp_only = TRUE,
  .summary = N_ ("Write the image's ramps or colours as a palette file"),
  .description = N_ ("Writes the base and ramps of each part, or the colours of the art when there "
                     "are no parts. JSON and ASE files keep the ramps apart, under their names."),
  .usage = "-o FILE.gpl",
  .options = { options, dye_gather_options, dye_recipe_options },
  .arguments = { "output" },
  .inputs = DYE_INPUTS_ONE,
  .returns = DYE_RETURNS_TEXT,
  .run = run,
};

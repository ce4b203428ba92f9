#include "commands/palettes/palette-files.h"

static const DyeOption options[] = {
  { .name = "file",
    .kind = DYE_OPTION_FILE,
    .flags = DYE_OPTION_REQUIRED,
    .placeholder = "FILE",
    .label = N_ ("F_ile"),
    .help = N_ ("A palette of any format; FILE#GROUP/NAME takes only some of its ramps") },
  { .name = "part",
    .kind = DYE_OPTION_TEXT,
    .placeholder = "NAME",
    .label = N_ ("For the par_t"),
    .unset_label = N_ ("All the art"),
    .help = N_ ("The layer or group that the ramps are for; by default, all the art") },
  { .name = "base",
    .kind = DYE_OPTION_TEXT,
    .placeholder = "NAME",
    .label = N_ ("_Base ramp"),
    .unset_label = N_ ("Found in the art"),
    .help = N_ ("Which named ramp the art is drawn in; by default, the one that covers most") },
  { .name = "format",
    .kind = DYE_OPTION_CHOICE,
    .placeholder = "FORMAT",
    .label = N_ ("_Format"),
    .help = N_ ("The format of the file, where its content does not settle it"),
    .choices = dye_palette_format_names,
    .choice_labels = dye_palette_format_labels,
    .unset_label = N_ ("Automatic") },
  { .name = "replace",
    .kind = DYE_OPTION_FLAG,
    .label = N_ ("Re_place the part's palette layer"),
    .help = N_ ("Start the part's palette layer anew, instead of adding ramps to it") },
  { .name = "columns",
    .kind = DYE_OPTION_FLAG,
    .label = N_ ("Ramps run _downward"),
    .help = N_ ("Ramps in palette layers and pictures run downward, with the base on the left") },
  { .name = "wrapped",
    .kind = DYE_OPTION_FLAG,
    .label = N_ ("A palette picture is one _list"),
    .help = N_ ("Read a palette picture as one list of colours, row by row") },
  { .name = "gimp-palette",
    .kind = DYE_OPTION_FLAG,
    .label = N_ ("Add to _GIMP's palettes instead"),
    .help = N_ ("Make a GIMP palette of each ramp, instead of a palette layer") },
  { NULL },
};

DyeImport
dye_job_import (const DyeJob *job)
{
  const DyeArguments *arguments = job->arguments;

  return (DyeImport){ .file = dye_arguments_text (arguments, "file"),
                      .part = dye_arguments_text (arguments, "part"),
                      .base = dye_arguments_text (arguments, "base"),
                      .replaces = dye_arguments_has (arguments, "replace"),
                      .context = { .document = job->document,
                                   .outputs = job->outputs,
                                   .reporter = job->reporter,
                                   .format = dye_arguments_text (arguments, "format"),
                                   .columns = dye_arguments_has (arguments, "columns"),
                                   .wrapped = dye_arguments_has (arguments, "wrapped") } };
}

static gboolean
run (DyeJob *job, GError **error)
{
  if (dye_job_document (job, error) == NULL)
    return FALSE;

  const DyeImport import = dye_job_import (job);
  if (dye_arguments_has (job->arguments, "gimp-palette"))
    return dye_import_to_host (&import, error);
  if (!import.context.document->holds_any_color)
    dye_warn (job->reporter,
              _ ("This image cannot hold every colour, so the palette layer opens as "
                 "a new image. To have it here, convert the image to RGB."));
  return dye_import_to_layers (&import, error);
}

const DyeCommand dye_command_palette_import = {
  .name = "palette-import",
  .label = N_ ("Import _Palette..."),
  .gimp_only = TRUE,
  .summary = N_ ("Bring a palette file in as a palette layer or a GIMP palette"),
  .description = N_ (
      "Reads GPL, PAL, hex, Paint.NET, ACT, ACO, ASE, JSON, PNG, VGA and Aseprite palettes. A part "
      "that has no palette layer gets one, with the file's first ramp as its base. "
      "Otherwise the file's ramps are added to the layer."),
  .options = { options },
  .arguments = { "file" },
  .inputs = DYE_INPUTS_ONE,
  .returns = DYE_RETURNS_LAYER,
  .run = run,
};

#include "formats/palette/palette.h"
#include "base/names.h"
#include "commands/palettes/palette-files.h"
#include "commands/recipe-options.h"
#include "formats/image/image-file.h"

static const DyeOption options[] = {
  { .name = "output",
    .letter = 'o',
    .kind = DYE_OPTION_NEW_FILE,
    .placeholder = "FILE",
    .help = N_ ("The file to write: .gpl, .pal, .hex, .txt, .act, .aco, .ase, .json or .png") },
  { .name = "format",
    .kind = DYE_OPTION_CHOICE,
    .placeholder = "FORMAT",
    .help = N_ ("The format to write, or to read, where an extension leaves that open"),
    .choices = dye_palette_format_names,
    .choice_labels = dye_palette_format_labels,
    .unset_label = N_ ("Automatic") },
  { NULL },
};

static gboolean
is_palette_file (const char *path)
{
  static const char *const images[] = { ".xcf",   ".gz",   ".bz2", ".xz",   ".xcfgz", ".xcfbz2",
                                        ".xcfxz", ".psd",  ".ora", ".gif",  ".bmp",   ".tga",
                                        ".tif",   ".tiff", ".jpg", ".jpeg", ".webp",  ".pcx" };

  for (guint i = 0; i < G_N_ELEMENTS (images); i++)
    if (dye_path_has_extension (path, images[i]))
      return FALSE;
  return TRUE;
}

/* A PNG file is a picture of swatches, unless an option treats it as a sprite. */
static gboolean
is_sprite (const DyeJob *job, const char *path)
{
  static const char *const signs[] = { "art",         "part", "stack", "recipe",          "palette",
                                       "recipe-text", "key",  "frame", "layers-as-frames" };

  for (guint i = 0; i < G_N_ELEMENTS (signs); i++)
    if (dye_arguments_has (job->arguments, signs[i]))
      return TRUE;
  return !is_palette_file (path)
         && !(dye_arguments_has (job->arguments, "table")
              && dye_image_format_for_path (path) != NULL);
}

/* --format is the output's, unless there is none or only the input's extension is in doubt. */
static gboolean
is_format_for_input (const DyeJob *job, const char *path)
{
  const char *output = dye_arguments_text (job->arguments, "output");

  return !is_sprite (job, path) && !dye_arguments_has (job->arguments, "input-format")
         && (output == NULL
             || (dye_palette_format_of (output) != NULL && dye_palette_format_of (path) == NULL
                 && g_strcmp0 (dye_palette_format_of (output),
                               dye_arguments_text (job->arguments, "format"))
                        != 0));
}

static GPtrArray *
read_file (DyeJob *job, const char *reference, const char *format, GError **error)
{
  const DyePaletteOptions reading = { .format = format,
                                      .columns = dye_arguments_has (job->arguments, "columns"),
                                      .reporter = job->reporter,
                                      .whole_names = TRUE,
                                      .wrapped = dye_arguments_has (job->arguments, "wrapped"),
                                      .table = dye_arguments_has (job->arguments, "table") };
  g_autoptr (DyePalette) palette = dye_palette_read (reference, NULL, &reading, error);

  if (palette == NULL)
    return NULL;
  dye_outputs_add_input (job->outputs, palette->path);
  return g_steal_pointer (&palette->ramps);
}

static void
print_colors (const GPtrArray *ramps, GString *out)
{
  g_autoptr (DyeRamp) colors = dye_palette_join (ramps);

  for (guint i = 0; i < colors->length; i++)
    {
      const DyeColor color = colors->entries[i].color;

      g_string_append_printf (out, "%02x%02x%02x%02x\n", color.r, color.g, color.b, color.a);
    }
}

static gboolean
run (DyeJob *job, GError **error)
{
  const char *path = ((const DyeInput *) job->inputs->pdata[0])->paths[0];
  const gboolean for_input = is_format_for_input (job, path);
  const char *input_format =
      dye_arguments_text (job->arguments, for_input ? "format" : "input-format");
  g_autoptr (GPtrArray) ramps = is_sprite (job, path) ? dye_job_gather_ramps (job, error)
                                                      : read_file (job, path, input_format, error);

  if (ramps == NULL)
    return FALSE;
  if (dye_arguments_has (job->arguments, "output"))
    return dye_job_write_palette (
        job, ramps, for_input ? NULL : dye_arguments_text (job->arguments, "format"), error);
  print_colors (ramps, job->report);
  return TRUE;
}

const DyeCommand dye_command_palette = {
  .name = "palette",
  .summary = N_ ("Print or convert a palette file, or take the palette of an image"),
  .description =
      N_ ("Reads a palette of any format, or FILE#GROUP/NAME for some of its ramps, and "
          "writes it in the format of the output's extension. Without -o it prints "
          "rrggbbaa, one a line. An image gives the ramps of its parts, or the colours "
          "of its art. A PNG file is read as swatches, unless --art or --table is given."),
  .usage = "FILE [-o OTHER]",
  .examples = "spritedye palette swatches.aco -o swatches.gpl\n"
              "spritedye palette 'ramps.json#Hair/Teal'\n"
              "spritedye palette witch.xcf --recipe witch.dye -o witch.json\n"
              "spritedye palette sprite.png --table -o normal.pal\n"
              "spritedye palette slime.png --art -o slime.pal --format riff\n",
  .options = { options, dye_gather_options, dye_recipe_options, dye_frame_options },
  .inputs = DYE_INPUTS_ONE,
  .returns = DYE_RETURNS_TEXT,
  .reads_file = is_palette_file,
  .run = run,
};

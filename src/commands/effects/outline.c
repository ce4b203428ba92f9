#include "commands/effects/effect-job.h"
#include "image/compositor.h"

static const DyeOption options[] = {
  { "add", 0, DYE_OPTION_INTEGER, 0, "WIDTH", N_ ("_Add an outline"),
    N_ ("First draw an outline of this width round each shape, in the key colour"), "0", 0, 64 },
  { "corners", 0, DYE_OPTION_FLAG, 0, NULL, N_ ("_Square corners"),
    N_ ("Let the added outline fill diagonal neighbours too") },
  { "outline-key", 0, DYE_OPTION_COLOR, DYE_OPTION_NO_DIALOG, "COLOR", NULL,
    N_ ("The colour that the outline is drawn in; --key is then the one that is transparent") },
  { NULL },
};

static const DyeOption *
derive_options (void)
{
  return dye_effect_options (&dye_effect_outline);
}

/* Whether the art has no transparency to add an outline in, but @color in a corner. */
static gboolean
is_background (DyeDocument *document, DyeColor color)
{
  g_autoptr (DyeImage) art = dye_composite_image (document, NULL, NULL);
  const DyeRect frame =
      document->frames != NULL ? document->frames->list[0].rect : document->canvas;
  gboolean is_in_corner = FALSE;

  for (int y = 0; art != NULL && y < frame.height; y++)
    {
      const DyeColor *row = dye_image_row (art, y);

      if (dye_pixels_find_alphas (row, DYE_FORMAT_BYTES, frame.width) & DYE_ALPHA_CLEAR)
        return FALSE;
      if (y == 0 || y == frame.height - 1)
        is_in_corner |=
            dye_color_equal (row[0], color) || dye_color_equal (row[frame.width - 1], color);
    }
  return is_in_corner;
}

/* Here --key is the outline's colour. It is the transparent one, as for other commands, where it
 * cannot mean that. */
static gboolean
run (DyeJob *job, GError **error)
{
  const char *outline_key = dye_arguments_text (job->arguments, "outline-key");
  DyeDocument *document = dye_job_document (job, error);
  DyeColor key = { 0 };

  if (document == NULL)
    return FALSE;
  if (dye_arguments_has (job->arguments, "key"))
    dye_color_parse (dye_arguments_text (job->arguments, "key"), &key);
  if (outline_key == NULL
      && (key.a == 0 || dye_arguments_integer (job->arguments, "add") == 0
          || !is_background (document, key)))
    return dye_job_run_effects (job, error);

  g_autoptr (DyeArguments) arguments = dye_arguments_copy (job->arguments);
  dye_arguments_unset (arguments, "key");
  if (outline_key != NULL)
    dye_arguments_set (arguments, "key", outline_key, NULL);
  document->key = key.a > 0 ? dye_color_opaque (key) : key;

  g_autoptr (GPtrArray) steps = dye_command_steps (job->command, arguments, error);
  return steps != NULL && dye_job_apply_steps (job, steps, error);
}

const DyeCommand dye_command_outline = {
  .name = "outline",
  .label = N_ ("_Outline and Fill..."),
  .summary = N_ ("Recolour or hide a keyed outline, and tint the greys"),
  .description =
      N_ ("Pixels of the key colour are outline, and take a new colour or vanish. Grey "
          "pixels are multiplied by the fill. Nothing else changes. To prepare art for "
          "this, let the command add the outline; colours that would be mistaken for the "
          "key then move one step off."),
  .usage = "IN [--color COLOR|none] [--fill R,G,B] [--add WIDTH] -o OUT",
  .examples = "spritedye outline potion.png --color '#f00' --fill 1.3,0.3,0.3 -o chosen.png\n"
              "spritedye outline potion.png --color none -o plain.png\n"
              "spritedye outline sword.png --add 1 --corners -o sword-keyed.png\n",
  .options = { options, DYE_EFFECT_OPTIONS },
  .derive_options = derive_options,
  .arguments = { "color" },
  .inputs = DYE_INPUTS_ONE,
  .returns = DYE_RETURNS_LAYER,
  .run = run,
};

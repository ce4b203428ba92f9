#include "analysis/art.h"
#include "analysis/palette-fit.h"
#include "commands/palettes/mend.h"
#include "commands/palettes/strays.h"
#include "commands/recipe-options.h"
#include "recipe/references.h"
#include "recolor/sheet.h"

static const DyeOption options[] = {
  { .name = "to",
    .kind = DYE_OPTION_FILE,
    .flags = DYE_OPTION_REQUIRED,
    .placeholder = "FILE",
    .label = N_ ("_Palette"),
    .help = N_ ("A palette file of any format, or gimp:NAME for one of GIMP's own") },
  { NULL },
};

/* The edges that matter are those that show. Layers that are fitted one by one may also have
 * colours that are covered or blended in the picture. */
static gboolean
study (DyePaletteFit *fit, const DyeMending *mending, GError **error)
{
  DyeSprite *sprite = mending->sprite;
  const gboolean by_layer = mending->layers->len > 1 && !dye_job_writes_png (mending->job);
  g_autoptr (DyeImage) sheet = dye_render_sheet (sprite, NULL, sprite->frames, error);

  if (sheet == NULL)
    return FALSE;
  dye_palette_fit_study (fit, sheet);
  for (guint i = 0; by_layer && i < mending->layers->len; i++)
    {
      const DyeLayer *layer = mending->layers->pdata[i];
      g_autoptr (DyeImage) picture =
          dye_document_read_image (sprite->document, layer, &layer->rect, error);

      if (picture == NULL)
        return FALSE;
      dye_palette_fit_study (fit, picture);
    }
  return TRUE;
}

static gboolean
fit_sprite (DyeJob *job, DyeSprite *sprite, const DyeRamp *palette, GError **error)
{
  g_autoptr (DyePaletteFit) fit = dye_palette_fit_new (palette, error);
  g_autoptr (GPtrArray) layers =
      dye_art_layers (sprite, dye_arguments_has (job->arguments, "hidden"));
  DyeMending mending = { job, sprite, layers };

  if (fit == NULL || !study (fit, &mending, error))
    return FALSE;

  g_autoptr (DyeFilter) filter = dye_palette_fit_to_filter (g_steal_pointer (&fit));

  mending.filter = filter;

  g_autoptr (GArray) counts = dye_job_writes_png (job) ? NULL : dye_mending_count (&mending, error);

  return (counts != NULL || dye_job_writes_png (job))
         && dye_mending_write (&mending, counts, error);
}

static gboolean
run (DyeJob *job, GError **error)
{
  const DyeSpriteOptions sprite_options = dye_job_sprite_options (job);
  const DyeRecipeContext context = { dye_job_document (job, error), job->outputs, job->reporter };

  if (context.document == NULL)
    return FALSE;

  g_autoptr (DyeRamp) palette =
      dye_reference_read_colors (dye_arguments_text (job->arguments, "to"), ".", &context, error);
  g_autoptr (DyeSprite) sprite =
      palette != NULL ? dye_sprite_new_bare (context.document, &sprite_options, error) : NULL;

  return sprite != NULL && fit_sprite (job, sprite, palette, error);
}

const DyeCommand dye_command_fit = {
  .name = "fit",
  .label = N_ ("_Fit to Palette..."),
  .summary = N_ ("Move every colour onto a palette, and keep neighbouring shades apart"),
  .description =
      N_ ("The nearest colour would often merge two shades that touch, and erase "
          "the drawing between them. This accepts a slightly worse colour where it keeps "
          "such an edge. Alpha stays. In GIMP the layers themselves change, within the "
          "selection."),
  .usage = "IN --to FILE -o OUT",
  .examples = "spritedye fit scout.png --to db32.gpl -o scout-db32.png\n"
              "spritedye fit walk.aseprite --to endesga.hex -o walk-endesga.aseprite\n",
  .options = { options, dye_mend_options, dye_hidden_options, dye_frame_options },
  .arguments = { "to" },
  .inputs = DYE_INPUTS_ONE,
  .returns = DYE_RETURNS_LAYER,
  .run = run,
};

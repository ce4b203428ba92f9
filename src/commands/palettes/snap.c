#include "analysis/art.h"
#include "commands/palettes/mend.h"
#include "commands/palettes/strays.h"
#include "commands/recipe-options.h"

static void
report (DyeJob *job, const GPtrArray *layers, const GArray *counts)
{
  g_autoptr (GString) summary = g_string_new (NULL);

  for (guint i = 0; i < layers->len; i++)
    {
      const guint count = g_array_index (counts, guint, i);

      if (count == 0)
        continue;
      g_string_append (summary, summary->len > 0 ? "\n" : "");
      g_string_append_printf (summary,
                              g_dngettext (GETTEXT_PACKAGE, "Snapped %u pixel of layer \"%s\".",
                                           "Snapped %u pixels of layer \"%s\".", count),
                              count, ((const DyeLayer *) layers->pdata[i])->name);
    }
  dye_note (job->reporter, "%s",
            summary->len > 0 ? summary->str : _ ("There are no strays to snap."));
}

static gboolean
run (DyeJob *job, GError **error)
{
  DyeDocument *document = dye_job_document (job, error);
  g_autoptr (DyeSprite) sprite =
      document != NULL ? dye_job_new_colored_sprite (job, document, error) : NULL;

  if (sprite == NULL)
    return FALSE;

  g_autoptr (GPtrArray) layers =
      dye_art_layers (sprite, dye_arguments_has (job->arguments, "hidden"));
  const DyeMending mending = { job, sprite, layers };
  g_autoptr (GArray) counts = dye_mending_count (&mending, error);

  if (counts == NULL || !dye_sprite_check_matched (sprite, error)
      || !dye_mending_write (&mending, counts, error))
    return FALSE;
  report (job, layers, counts);
  return TRUE;
}

const DyeCommand dye_command_snap = {
  .name = "snap",
  .label = N_ ("S_nap Stray Colours..."),
  .summary = N_ ("Move stray colours to their nearest base entry"),
  .description = N_ ("A stray is a colour a few steps from a base entry, which recolouring would "
                     "leave behind. This gives each the entry's colour and keeps its alpha. No "
                     "other pixel changes, nor a colour that its part lists as fixed. In GIMP the "
                     "layers themselves change, within the selection."),
  .usage = "IN [--tolerance 5] -o OUT.png",
  .examples = "spritedye snap slime.png --palette greens.gpl -o clean.png\n"
              "spritedye snap witch.xcf --recipe witch.dye --tolerance 8 -o clean.xcf\n",
  .options = { dye_mend_options, dye_stray_options, dye_hidden_options, dye_recipe_options,
               dye_frame_options },
  .arguments = { "tolerance" },
  .inputs = DYE_INPUTS_ONE,
  .returns = DYE_RETURNS_LAYER,
  .run = run,
};

#include "showcase.h"

#include "commands/palettes/palette-files.h"
#include "commands/recipe-options.h"
#include "formats/palette/palette.h"
#include "preview-extension.h"
#include "recipe/references.h"
#include "widgets/ramp-table.h"

/* What one command shows. Either function may be NULL. */
typedef struct
{
  const char *command;
  const DyePreviewExtension *preview;

  /* The named DyeRamps to show as swatches, or NULL. */
  GPtrArray *(*list_ramps) (DyeJob *job);

  /* For a command that makes a recipe, the text of that. Its variants are then what is shown. */
  char *(*propose) (DyeJob *job, GError **error);
} Exhibit;

struct DyeShowcase
{
  const Exhibit *exhibit;
  GtkWidget *widget, *preview, *ramps;
};

static void
add_ramp (GPtrArray *ramps, const DyePart *part, const DyeRamp *ramp, const char *name)
{
  g_autofree char *label = g_strdup_printf ("%s: %s", part->name, name);

  if (ramp != NULL)
    g_ptr_array_add (ramps, dye_ramp_copy (ramp, label));
}

static GPtrArray *
list_recipe (DyeJob *job, gboolean only_bases)
{
  g_autoptr (DyeRecipe) recipe = dye_job_read_recipe (job, job->document, NULL);
  GPtrArray *ramps = dye_ramps_new ();

  for (guint i = 0; recipe != NULL && i < recipe->parts->len; i++)
    {
      const DyePart *part = recipe->parts->pdata[i];

      add_ramp (ramps, part, part->base, _ ("as drawn"));
      for (guint j = 0; !only_bases && j < part->ramps->len; j++)
        add_ramp (ramps, part, part->ramps->pdata[j], ((DyeRamp *) part->ramps->pdata[j])->name);
    }
  return ramps;
}

static GPtrArray *
list_bases (DyeJob *job)
{
  return list_recipe (job, TRUE);
}

static GPtrArray *
list_gathered (DyeJob *job)
{
  return dye_job_gather_ramps (job, NULL);
}

static GPtrArray *
list_imported (DyeJob *job)
{
  const DyeImport import = dye_job_import (job);
  g_autoptr (DyePalette) palette = import.file != NULL ? dye_import_read (&import, NULL) : NULL;

  return palette != NULL ? dye_palette_resolve (palette->ramps) : NULL;
}

static GPtrArray *
list_fitted_to (DyeJob *job)
{
  const char *file = dye_arguments_text (job->arguments, "to");
  const DyeRecipeContext context = { job->document, job->outputs };
  DyeRamp *colors = file != NULL ? dye_reference_read_colors (file, ".", &context, NULL) : NULL;
  GPtrArray *ramps = dye_ramps_new ();

  if (colors != NULL)
    g_ptr_array_add (ramps, colors);
  return ramps;
}

/* Without a file to write, the program prints its recipe and changes nothing. */
static char *
propose_as_program (DyeJob *job, GError **error)
{
  g_autoptr (DyeArguments) arguments = dye_arguments_copy (job->arguments);
  g_autoptr (DyeJob) trial =
      dye_job_new_for_document (job->command, arguments, job->document, NULL);

  trial->in_program = TRUE;
  dye_arguments_unset (arguments, "output");
  if (dye_arguments_has (arguments, "recolored") && job->document->active != NULL)
    dye_arguments_set (arguments, "layer", job->document->active->name, NULL);
  return dye_job_run (trial, error) ? g_strdup (trial->report->str) : NULL;
}

static char *
propose_imported (DyeJob *job, GError **error)
{
  const DyeImport import = dye_job_import (job);

  if (import.file == NULL || dye_arguments_has (job->arguments, "gimp-palette"))
    return NULL;

  g_autoptr (DyeRecipe) recipe = dye_import_parts (&import, error);
  return recipe != NULL ? dye_recipe_print (recipe, TRUE) : NULL;
}

static const Exhibit exhibits[] = {
  { "apply", &dye_effects_preview },
  { "bake", &dye_variants_preview },
  { "colorize", &dye_effects_preview },
  { "export", &dye_variants_preview },
  { "extrude", &dye_mesh_preview },
  { "fit", &dye_result_preview, list_fitted_to },
  { "index-map", &dye_variants_preview },
  { "learn", &dye_variants_preview, NULL, propose_as_program },
  { "lightness", &dye_effects_preview },
  { "outline", &dye_effects_preview },
  { "palette-export", &dye_variants_preview, list_gathered },
  { "palette-import", &dye_variants_preview, list_imported, propose_imported },
  { "parts", &dye_variants_preview, NULL, propose_as_program },
  { "snap", &dye_result_preview, list_bases },
};

DyeShowcase *
dye_showcase_new (const DyeCommand *command, DyeDocument *document)
{
  const Exhibit *exhibit = exhibits;

  while (!g_str_equal (exhibit->command, command->name))
    if (++exhibit == exhibits + G_N_ELEMENTS (exhibits))
      return NULL;

  DyeShowcase *showcase = g_new (DyeShowcase, 1);
  *showcase = (DyeShowcase){ exhibit, gtk_box_new (GTK_ORIENTATION_VERTICAL, 8),
                             exhibit->preview->create (document), dye_ramp_table_new () };
  gtk_box_pack_start (GTK_BOX (showcase->widget), showcase->preview, TRUE, TRUE, 0);
  gtk_container_add (GTK_CONTAINER (showcase->widget), showcase->ramps);
  dye_widget_own (showcase->widget, showcase, g_free);
  return showcase;
}

GtkWidget *
dye_showcase_widget (const DyeShowcase *showcase)
{
  return showcase->widget;
}

/* Shows what baking would make of the recipe that @job proposes. Until there is one, that is the
 * art as it is. */
static gboolean
show_proposal (DyeShowcase *showcase, DyeJob *job, GError **error)
{
  const DyeCommand *bake = dye_command_find ("bake");
  g_autoptr (GError) problem = NULL;
  g_autofree char *text = showcase->exhibit->propose (job, &problem);
  g_autoptr (DyeArguments) arguments = dye_command_new_arguments (bake);

  for (const DyeOption *option = dye_frame_options; option->name != NULL; option++)
    if (dye_arguments_has (job->arguments, option->name))
      dye_arguments_set (arguments, option->name, dye_arguments_text (job->arguments, option->name),
                         NULL);
  dye_arguments_set (arguments, "recipe-text", text != NULL ? text : "[spritedye]\nversion=1",
                     NULL);

  g_autoptr (DyeJob) baking = dye_job_new_for_document (bake, arguments, job->document, NULL);
  if (showcase->exhibit->list_ramps == NULL)
    {
      g_autoptr (GPtrArray) ramps = list_recipe (baking, FALSE);

      dye_ramp_table_show (showcase->ramps, ramps);
    }
  if (!showcase->exhibit->preview->update (showcase->preview, baking, error))
    return FALSE;

  /* A value that is still missing is no mistake until OK is pressed. */
  if (problem == NULL || g_error_matches (problem, DYE_ERROR, DYE_ERROR_USAGE))
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&problem));
  return FALSE;
}

gboolean
dye_showcase_update (DyeShowcase *showcase, DyeJob *job, GError **error)
{
  if (showcase->exhibit->list_ramps != NULL)
    {
      g_autoptr (GPtrArray) ramps = showcase->exhibit->list_ramps (job);

      dye_ramp_table_show (showcase->ramps, ramps);
    }
  return showcase->exhibit->propose != NULL
             ? show_proposal (showcase, job, error)
             : showcase->exhibit->preview->update (showcase->preview, job, error);
}

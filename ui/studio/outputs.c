/* Where the studio's recipe comes from and goes: files, other commands, and the image itself. */
#include "base/names.h"
#include "model/store.h"
#include "recipe/palette-layers.h"
#include "recipe/recipe-text.h"
#include "recolor/base-search.h"
#include "studio/studio.h"

static DyeDocument *
document_of (const DyeStudio *studio)
{
  return studio->session->document;
}

static char *
choose_recipe_file (const DyeStudio *studio, const char *title, GtkFileChooserAction action)
{
  g_autofree char *folder = dye_document_folder (document_of (studio));
  g_autofree char *stem = dye_name_for_file (document_of (studio)->name);
  g_autofree char *start = g_strconcat (folder, G_DIR_SEPARATOR_S, stem, ".dye", NULL);

  return dye_choose_path (studio->dialog->window, title, action, start, "*.dye");
}

/* As --recipe does, the file goes over the palette layers. */
static DyeRecipe *
read_recipe (const DyeStudio *studio, const char *path, GError **error)
{
  const DyeRecipeContext context = {
    .document = document_of (studio),
    .columns = dye_arguments_has (studio->dialog->arguments, "columns"),
  };
  g_autoptr (DyeRecipe) written = dye_recipe_read (path, &context, error);
  g_autoptr (DyeRecipe) recipe =
      written != NULL ? dye_palette_layers_read (context.document, context.columns, error) : NULL;

  if (recipe == NULL)
    return NULL;
  dye_recipe_merge (recipe, written);
  if (!dye_recipe_find_bases (recipe, context.document, &studio->session->options, NULL, error)
      || !dye_recipe_check (recipe, error))
    return NULL;
  return g_steal_pointer (&recipe);
}

static void
on_load (DyeStudio *studio)
{
  g_autofree char *path =
      choose_recipe_file (studio, _ ("Load a Recipe"), GTK_FILE_CHOOSER_ACTION_OPEN);
  g_autoptr (GError) error = NULL;
  DyeRecipe *recipe = path != NULL ? read_recipe (studio, path, &error) : NULL;

  if (error != NULL)
    dye_studio_refuse (studio, error);
  if (recipe == NULL)
    return;
  dye_dialog_show_error (studio->dialog, NULL);
  dye_session_replace (studio->session, recipe);
  dye_studio_update (studio);
}

static char *
publish (DyeStudio *studio)
{
  g_autoptr (GError) error = NULL;
  char *text = dye_recipe_publish (studio->session->now.recipe, &error);

  if (text == NULL)
    dye_studio_refuse (studio, error);
  return text;
}

static void
on_save (DyeStudio *studio)
{
  g_autofree char *text = publish (studio);
  g_autofree char *typed = text != NULL ? choose_recipe_file (studio, _ ("Save the Recipe"),
                                                              GTK_FILE_CHOOSER_ACTION_SAVE)
                                        : NULL;

  if (typed == NULL)
    return;

  g_autofree char *path =
      g_strconcat (typed, dye_path_has_extension (typed, ".dye") ? "" : ".dye", NULL);
  g_autofree char *shown = g_filename_display_name (path);
  g_autofree char *note = g_strdup_printf (_ ("Saved %s."), shown);
  g_autoptr (DyeOutputs) outputs = dye_outputs_new ();
  g_autoptr (GError) error = NULL;

  if (!dye_confirm_replace (studio->dialog->window, path))
    return;
  if (dye_outputs_write (outputs, path, text, strlen (text), &error)
      && dye_outputs_commit (outputs, &error))
    dye_dialog_tell (studio->dialog, GTK_MESSAGE_INFO, note);
  else
    dye_studio_refuse (studio, error);
}

/* Arguments with which @command sees what the studio shows, or NULL after a refusal. */
static DyeArguments *
arguments_for (DyeStudio *studio, const DyeCommand *command)
{
  static const char *const shared[] = { "tolerance", "layers-as-frames", "new-image" };
  g_autofree char *text = publish (studio);

  if (text == NULL)
    return NULL;

  DyeArguments *arguments = dye_command_new_arguments (command);

  dye_arguments_set (arguments, "recipe-text", text, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (shared); i++)
    if (dye_arguments_has (studio->dialog->arguments, shared[i])
        && dye_arguments_find (arguments, shared[i]) != NULL)
      dye_arguments_set (arguments, shared[i],
                         dye_arguments_text (studio->dialog->arguments, shared[i]), NULL);
  return arguments;
}

static void
on_all_variants (DyeStudio *studio)
{
  const DyeCommand *recolor = studio->dialog->request->command;
  g_autoptr (DyeArguments) arguments = arguments_for (studio, recolor);

  if (arguments != NULL && dye_arguments_set (arguments, "all-variants", "", NULL)
      && dye_dialog_run_job (studio->dialog, recolor, arguments) && studio->dialog->notes->len == 0)
    dye_dialog_tell (studio->dialog, GTK_MESSAGE_INFO,
                     _ ("The variants are the layers of a new image."));
}

static void
on_bake (DyeStudio *studio)
{
  DyeRequest request = *studio->dialog->request;
  g_autoptr (DyeArguments) arguments = arguments_for (studio, dye_command_find ("bake"));

  request.command = dye_command_find ("bake");
  request.arguments = arguments;
  request.parent = GTK_WINDOW (studio->dialog->window);
  if (arguments != NULL)
    dye_form_dialog_run (&request, NULL);
}

static void
on_palette_layers (DyeStudio *studio, GtkToggleButton *button)
{
  dye_dialog_tell (studio->dialog, GTK_MESSAGE_INFO,
                   gtk_toggle_button_get_active (button)
                       ? _ ("OK will write each part's ramps as a hidden palette layer.")
                       : NULL);
}

void
dye_studio_add_outputs (DyeStudio *studio)
{
  GtkBuilder *builder = studio->builder;

  dye_builder_connect (builder, "load", "clicked", G_CALLBACK (on_load), studio);
  dye_builder_connect (builder, "save", "clicked", G_CALLBACK (on_save), studio);
  dye_builder_connect (builder, "all_variants", "clicked", G_CALLBACK (on_all_variants), studio);
  dye_builder_connect (builder, "bake", "clicked", G_CALLBACK (on_bake), studio);
  dye_builder_connect (builder, "palette_layers", "toggled", G_CALLBACK (on_palette_layers),
                       studio);
}

/* The recipe is in the image now, so Repeat needs only the variant's name. */
static void
remember (DyeStudio *studio, const char *variant)
{
  static const char *const spent[] = { "recipe", "recipe-text",  "palette",
                                       "base",   "all-variants", "combinations" };
  DyeDialog *dialog = studio->dialog;

  for (guint i = 0; i < G_N_ELEMENTS (spent); i++)
    dye_arguments_unset (dialog->arguments, spent[i]);
  dye_arguments_set (dialog->arguments, "variant", variant, NULL);
  dye_dialog_succeed (dialog);
  if (dialog->notes->len > 0)
    dye_warn (dialog->request->host->reporter, "%s", dialog->notes->str);
}

gboolean
dye_studio_accept (DyeStudio *studio)
{
  const DyeCommand *recolor = studio->dialog->request->command;
  const char *variant = dye_session_variant (studio->session)->name;
  const DyeStoreOptions options = {
    .columns = dye_arguments_has (studio->dialog->arguments, "columns"),
    .all_on_layers = gtk_toggle_button_get_active (dye_studio_get (studio, "palette_layers")),
  };
  g_autoptr (DyeArguments) arguments = arguments_for (studio, recolor);
  g_autoptr (GError) error = NULL;

  if (arguments == NULL)
    return FALSE;
  if (!dye_arguments_set (arguments, "variant", variant, &error)
      || !dye_recipe_store (studio->session->now.recipe, document_of (studio), &options, &error))
    {
      document_of (studio)->host->discard (document_of (studio));
      dye_studio_refuse (studio, error);
      return FALSE;
    }

  /* The job commits or discards those changes with its own. */
  if (!dye_dialog_run_job (studio->dialog, recolor, arguments))
    return FALSE;
  remember (studio, variant);
  return TRUE;
}

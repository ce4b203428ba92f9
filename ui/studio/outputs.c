/* Where the studio's recipe comes from and goes: files, other commands, and the image itself. */
#include "base/names.h"
#include "model/store.h"
#include "recipe/palette-layers.h"
#include "recipe/recipe-store.h"
#include "recipe/recipe-text.h"
#include "recolor/base-search.h"
#include "studio/studio.h"

/* A contact sheet is for looking at, so small frames are enlarged by whole pixels to about this. */
#define CONTACT_SIDE 192
#define MOST_CONTACT_ZOOM 8

static DyeDocument *
document_of (const DyeStudio *studio)
{
  return studio->session->document;
}

/* Starts beside the image, from its name and @ending. */
static char *
choose_file (const DyeStudio *studio, const char *title, GtkFileChooserAction action,
             const char *ending, const char *pattern)
{
  g_autofree char *folder = dye_document_folder (document_of (studio));
  g_autofree char *stem = dye_name_for_file (document_of (studio)->name);
  g_autofree char *start = g_strconcat (folder, G_DIR_SEPARATOR_S, stem, ending, NULL);

  return dye_choose_path (studio->dialog->window, title, action, start, pattern);
}

static void
tell_saved (const DyeStudio *studio, const char *path)
{
  g_autofree char *shown = g_filename_display_name (path);
  g_autofree char *note = g_strdup_printf (_ ("Saved %s."), shown);

  dye_dialog_tell (studio->dialog, GTK_MESSAGE_INFO, note);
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
      choose_file (studio, _ ("Load a Recipe"), GTK_FILE_CHOOSER_ACTION_OPEN, ".dye", "*.dye");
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

static gboolean
is_complete (DyeStudio *studio)
{
  g_autoptr (GError) error = NULL;

  if (!dye_recipe_check_layers (studio->session->now.recipe, &error))
    dye_studio_refuse (studio, error);
  return error == NULL;
}

static void
on_save (DyeStudio *studio)
{
  g_autofree char *typed = is_complete (studio)
                               ? choose_file (studio, _ ("Save the Recipe"),
                                              GTK_FILE_CHOOSER_ACTION_SAVE, ".dye", "*.dye")
                               : NULL;

  if (typed == NULL)
    return;

  g_autofree char *path =
      g_strconcat (typed, dye_path_has_extension (typed, ".dye") ? "" : ".dye", NULL);
  g_autoptr (DyeOutputs) outputs = dye_outputs_new ();
  g_autoptr (GError) error = NULL;

  if (!dye_confirm_replace (studio->dialog->window, path))
    return;
  if (!dye_recipe_write (studio->session->now.recipe, path, outputs, &error)
      || !dye_outputs_commit (outputs, &error))
    {
      dye_studio_refuse (studio, error);
      return;
    }
  studio->session->saved_serial = studio->session->now.serial;
  tell_saved (studio, path);
}

/* Copies the options that say how the art is read, and where a result goes. */
static void
pass_on_options (const DyeStudio *studio, DyeArguments *arguments)
{
  const DyeArguments *own = studio->dialog->arguments;
  g_autoptr (GPtrArray) options = dye_command_options (studio->dialog->request->command);

  for (guint i = 0; i < options->len; i++)
    {
      const DyeOption *option = options->pdata[i];

      if (dye_studio_offers_option (option) && dye_arguments_has (own, option->name)
          && dye_arguments_find (arguments, option->name) != NULL)
        dye_arguments_set (arguments, option->name, dye_arguments_text (own, option->name), NULL);
    }
}

/* Arguments with which @command sees what the studio shows, or NULL after a refusal. */
static DyeArguments *
arguments_for (DyeStudio *studio, const DyeCommand *command)
{
  if (!is_complete (studio))
    return NULL;

  g_autofree char *text = dye_recipe_print (studio->session->now.recipe, TRUE);
  DyeArguments *arguments = dye_command_new_arguments (command);

  dye_arguments_set (arguments, "recipe-text", text, NULL);
  pass_on_options (studio, arguments);
  return arguments;
}

/* Has the contact sheet play what the preview does, whose frames may be only a guess. */
static void
pass_on_frames (const DyeTimeline *timeline, DyeArguments *arguments)
{
  const DyeFrames *frames = timeline->frames;
  const char *run = dye_timeline_get_run (timeline)->name;
  const DyeRect *frame = &frames->list[0].rect;
  g_autofree char *size = g_strdup_printf ("%dx%d", frame->width, frame->height);
  g_autofree char *zoom = g_strdup_printf (
      "%d", CLAMP (CONTACT_SIDE / MAX (frame->width, frame->height), 1, MOST_CONTACT_ZOOM));

  dye_arguments_set (arguments, "zoom", zoom, NULL);
  if (frames->kind == DYE_FRAMES_GRID && frames->count > 1)
    dye_arguments_set (arguments, "frame", size, NULL);
  if (run != NULL && frames->tags->len > 0)
    dye_arguments_set (arguments, "tag", run, NULL);
}

static void
on_contact_sheet (DyeStudio *studio)
{
  const DyeCommand *bake = dye_command_find ("bake");
  const DyeTimeline *timeline = dye_playback_get_timeline (dye_preview_playback (studio->preview));
  const char *extension = timeline->frames->count > 1 ? ".gif" : ".png";
  g_autofree char *ending = g_strconcat ("-variants", extension, NULL);
  g_autoptr (DyeArguments) arguments = arguments_for (studio, bake);
  g_autofree char *typed = arguments != NULL
                               ? choose_file (studio, _ ("Save a Contact Sheet"),
                                              GTK_FILE_CHOOSER_ACTION_SAVE, ending, "*.gif *.png")
                               : NULL;

  if (typed == NULL)
    return;

  const gboolean has_extension =
      dye_path_has_extension (typed, ".gif") || dye_path_has_extension (typed, ".png");
  g_autofree char *path = g_strconcat (typed, has_extension ? "" : extension, NULL);

  pass_on_frames (timeline, arguments);
  if (dye_confirm_replace (studio->dialog->window, path)
      && dye_arguments_set (arguments, "contact-sheet", path, NULL)
      && dye_dialog_run_job (studio->dialog, bake, arguments))
    tell_saved (studio, path);
}

void
dye_studio_close_with (DyeStudio *studio, DyeOutcome outcome)
{
  studio->outcome = outcome;
  gtk_dialog_response (GTK_DIALOG (studio->dialog->window), GTK_RESPONSE_OK);
}

static void
on_live (DyeStudio *studio)
{
  dye_studio_close_with (studio, DYE_OUTCOME_FILTER);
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

void
dye_studio_add_outputs (DyeStudio *studio)
{
  GtkBuilder *builder = studio->builder;

  dye_builder_connect (builder, "load", "clicked", G_CALLBACK (on_load), studio);
  dye_builder_connect (builder, "save", "clicked", G_CALLBACK (on_save), studio);
  dye_builder_connect (builder, "all_variants", "clicked", G_CALLBACK (on_all_variants), studio);
  dye_builder_connect (builder, "bake", "clicked", G_CALLBACK (on_bake), studio);
  dye_builder_connect (builder, "contact_sheet", "clicked", G_CALLBACK (on_contact_sheet), studio);
  dye_builder_connect (builder, "live", "clicked", G_CALLBACK (on_live), studio);
  gtk_widget_set_visible (dye_studio_get (studio, "live"),
                          document_of (studio)->host->set_live_filter != NULL);
}

/* The recipe is in the image now, so Repeat needs only the variant's name. */
static void
remember (DyeStudio *studio, const char *variant)
{
  static const char *const spent[] = { "recipe",       "recipe-text",  "palette",  "base",
                                       "all-variants", "combinations", "as-filter" };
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
    .all_on_layers = dye_studio_is_pressed (studio, "palette_layers"),
  };
  g_autoptr (DyeArguments) arguments = arguments_for (studio, recolor);
  g_autoptr (GError) error = NULL;

  if (arguments == NULL)
    return FALSE;
  if (studio->outcome == DYE_OUTCOME_FILTER)
    {
      dye_arguments_unset (arguments, "new-image");
      dye_arguments_set (arguments, "as-filter", "", NULL);
    }
  if (!dye_arguments_set (arguments, "variant", variant, &error)
      || !dye_recipe_store (studio->session->now.recipe, document_of (studio), &options, &error))
    {
      document_of (studio)->host->discard (document_of (studio));
      dye_studio_refuse (studio, error);
      return FALSE;
    }

  /* A job commits or discards those changes with its own. */
  if (studio->outcome == DYE_OUTCOME_RECIPE)
    {
      document_of (studio)->host->commit (document_of (studio));
      g_string_assign (
          studio->dialog->notes,
          _ ("Each painted part is now a channel. Choose it in the Channels dialog, and "
             "paint white to add to the part or black to take away."));
    }
  else if (!dye_dialog_run_job (studio->dialog, recolor, arguments))
    return FALSE;
  dye_session_remember_choices (studio->session);
  remember (studio, variant);
  return TRUE;
}

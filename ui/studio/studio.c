/* The studio's window: opening it, keeping its panels and preview in step, undo and redo. */
#include "studio/studio.h"

#include "base/names.h"
#include "commands/recipe-options.h"

#define WIDTH 1300
#define HEIGHT 860

typedef struct
{
  DyeChanged show;
  void *panel;
  GDestroyNotify free_panel;
} Watcher;

static void
watcher_clear (void *data)
{
  const Watcher *watcher = data;

  if (watcher->free_panel != NULL)
    watcher->free_panel (watcher->panel);
}

void
dye_studio_watch (DyeStudio *studio, DyeChanged show, void *panel, GDestroyNotify free_panel)
{
  const Watcher watcher = { show, panel, free_panel };

  g_array_append_val (studio->watchers, watcher);
}

void
dye_studio_refuse (DyeStudio *studio, const GError *error)
{
  dye_dialog_show_error (studio->dialog, error);
  studio->shows_problem = TRUE;
}

void
dye_studio_conclude (DyeStudio *studio, const GError *error)
{
  if (error != NULL)
    dye_studio_refuse (studio, error);
  else
    dye_studio_update (studio);
}

void
dye_studio_update (DyeStudio *studio)
{
  if (studio->updating)
    return;
  studio->updating = TRUE;
  for (guint i = 0; i < studio->watchers->len; i++)
    {
      const Watcher *watcher = &g_array_index (studio->watchers, Watcher, i);

      watcher->show (watcher->panel);
    }
  gtk_widget_set_sensitive (dye_studio_get (studio, "undo"), studio->session->past->len > 0);
  gtk_widget_set_sensitive (dye_studio_get (studio, "redo"), studio->session->future->len > 0);
  studio->updating = FALSE;
}

static void
on_undo (DyeStudio *studio)
{
  dye_session_undo (studio->session);
  dye_studio_update (studio);
}

static void
on_redo (DyeStudio *studio)
{
  dye_session_redo (studio->session);
  dye_studio_update (studio);
}

static void
add_history (DyeStudio *studio)
{
  g_autoptr (GtkAccelGroup) keys = gtk_accel_group_new ();
  GtkWidget *undo = dye_studio_get (studio, "undo"), *redo = dye_studio_get (studio, "redo");

  gtk_window_add_accel_group (GTK_WINDOW (studio->dialog->window), keys);
  gtk_widget_add_accelerator (undo, "clicked", keys, GDK_KEY_z, GDK_CONTROL_MASK, 0);
  gtk_widget_add_accelerator (redo, "clicked", keys, GDK_KEY_y, GDK_CONTROL_MASK, 0);
  gtk_widget_add_accelerator (redo, "clicked", keys, GDK_KEY_z, GDK_CONTROL_MASK | GDK_SHIFT_MASK,
                              0);
  g_signal_connect_swapped (undo, "clicked", G_CALLBACK (on_undo), studio);
  g_signal_connect_swapped (redo, "clicked", G_CALLBACK (on_redo), studio);
}

static void
build (DyeStudio *studio)
{
  gtk_container_add (GTK_CONTAINER (dye_dialog_make_room (studio->dialog)),
                     dye_studio_get (studio, "actions"));
  dye_studio_add_stage (studio);
  dye_studio_add_parts (studio);
  dye_studio_add_brush (studio);
  dye_studio_add_layers (studio);
  dye_studio_add_gallery (studio);
  dye_studio_add_colors (studio);
  dye_studio_add_palette (studio);
  dye_studio_add_ramps (studio);
  dye_studio_add_effects (studio);
  dye_studio_add_cycle (studio);
  dye_studio_add_outputs (studio);
  dye_studio_add_options (studio);
  add_history (studio);
  dye_dialog_set_size (studio->dialog, WIDTH, HEIGHT);
  dye_dialog_set_content (studio->dialog, dye_studio_get (studio, "studio"));
}

/* The variant made last time, and the first part that it changes. */
static void
select_start (DyeSession *session, const char *last_variant)
{
  const DyeRecipe *recipe = session->now.recipe;

  for (guint i = 0; last_variant != NULL && i < recipe->variants->len; i++)
    if (dye_name_equal (((const DyeVariant *) recipe->variants->pdata[i])->name, last_variant))
      dye_session_select (session, i, 0);
  for (guint i = recipe->parts->len; i-- > 0;)
    if (dye_variant_find_choice (dye_session_variant (session),
                                 ((const DyePart *) recipe->parts->pdata[i])->name))
      dye_session_select (session, session->now.variant, i);
}

/* An image that the studio has not seen before may be an animation, as a GIF is in GIMP. Once it
 * has a recipe, the option is as the user left it. */
static void
notice_frames (const DyeDocument *document, DyeArguments *arguments)
{
  if (document->stored_recipe == NULL && !dye_arguments_has (arguments, "frame")
      && dye_layers_look_like_frames (document))
    dye_arguments_set (arguments, "layers-as-frames", "", NULL);
}

/* Art in which no parts can be found still opens, with the reason in @remark. */
static gboolean
open_session (DyeStudio *studio, GError **remark, GError **error)
{
  const DyeRequest *request = studio->dialog->request;
  DyeArguments *arguments = studio->dialog->arguments;

  notice_frames (request->document, arguments);

  g_autoptr (DyeJob) job =
      dye_job_new_for_document (request->command, arguments, request->document, NULL);
  g_autoptr (DyeRecipe) recipe = dye_job_read_recipe (job, request->document, error);

  if (recipe == NULL || !dye_recipe_check (recipe, error))
    return FALSE;
  studio->is_proposal = recipe->parts->len == 0 && recipe->variants->len == 0;
  studio->session = dye_session_new (request->document, g_steal_pointer (&recipe), arguments);
  if (studio->is_proposal)
    dye_session_propose (studio->session, remark);
  select_start (studio->session, dye_arguments_text (arguments, "variant"));
  studio->easel = dye_easel_new (studio->session, error);
  return studio->easel != NULL;
}

static const DyeLayer *
find_painted_result (DyeDocument *document)
{
  for (guint i = 1; document->host->is_painted_on != NULL && i < document->layers->len; i++)
    {
      const DyeLayer *layer = document->layers->pdata[i];

      if (layer->is_result && layer->children == NULL
          && document->host->is_painted_on (document, layer))
        return layer;
    }
  return NULL;
}

/* What is amiss with the image, or NULL. */
static char *
write_warning (const DyeSession *session)
{
  const DyeLayer *result = find_painted_result (session->document);

  if (result != NULL)
    return g_strdup_printf (_ ("The layer “%s” is a result, and has been painted on. Those strokes "
                               "are in none of the variants."),
                            result->name);
  if (session->finder != NULL && dye_finder_has_one_color (session->finder))
    return g_strdup (_ ("This art has only one colour, so no parts can be told apart, and its "
                        "variants have no shading."));
  return NULL;
}

/* Says what would otherwise be a surprise after OK, or gives NULL. */
static const char *
describe_outcome (DyeSession *session)
{
  if (dye_session_sprite (session)->frames->kind == DYE_FRAMES_LAYERS)
    return _ ("These layers are frames, so OK opens the variant as a new image.");
  if (session->document->table != NULL)
    return _ ("This image is indexed, so OK opens the variant as a new image.");
  if (!session->document->holds_any_color)
    return _ ("This image is grey, so OK opens the variant as a new image.");
  return NULL;
}

static void
give_notice (DyeStudio *studio, const GError *remark)
{
  g_autofree char *warning =
      remark != NULL ? g_strdup (remark->message) : write_warning (studio->session);
  const char *outcome = describe_outcome (studio->session);
  g_autofree char *both = g_strjoin ("\n", warning, outcome, NULL);

  if (warning != NULL)
    dye_dialog_tell (studio->dialog, GTK_MESSAGE_WARNING, both);
  else
    dye_dialog_tell (studio->dialog, GTK_MESSAGE_INFO, outcome);
}

static gboolean
may_discard (const DyeStudio *studio)
{
  return !dye_session_has_unsaved_edits (studio->session)
         || dye_confirm (studio->dialog->window,
                         _ ("Discard your changes to the parts and variants?"), _ ("_Keep Editing"),
                         _ ("_Discard"));
}

static gboolean
converse (DyeStudio *studio)
{
  while (TRUE)
    {
      studio->outcome = DYE_OUTCOME_LAYER;
      if (dye_dialog_wait (studio->dialog) != GTK_RESPONSE_OK)
        {
          if (may_discard (studio))
            return FALSE;
        }
      else if (dye_studio_accept (studio))
        return TRUE;
    }
}

gboolean
dye_studio_run (const DyeRequest *request)
{
  g_autoptr (GtkBuilder) builder = dye_builder_load ("studio/studio.ui");
  g_autoptr (GRand) random = g_rand_new ();
  g_autoptr (GArray) watchers = g_array_new (FALSE, FALSE, sizeof (Watcher));
  g_autoptr (GError) remark = NULL;
  g_autoptr (GError) error = NULL;
  DyeStudio studio = { .dialog = dye_dialog_new (request),
                       .builder = builder,
                       .random = random,
                       .watchers = watchers,
                       .updating = TRUE };
  gboolean accepted = FALSE;

  g_array_set_clear_func (watchers, watcher_clear);
  if (open_session (&studio, &remark, &error))
    {
      studio.preview = dye_preview_new ();
      build (&studio);
      give_notice (&studio, remark);
      studio.updating = FALSE;
      dye_studio_update (&studio);
      gtk_widget_grab_focus (dye_studio_get (&studio, "variants"));
      accepted = converse (&studio);
    }

  studio.updating = TRUE;
  g_clear_handle_id (&studio.settle_source, g_source_remove);
  dye_dialog_free (studio.dialog);
  g_clear_pointer (&studio.easel, dye_easel_free);
  g_clear_pointer (&studio.session, dye_session_free);

  /* The plain form says what is wrong, and has the options that can work round it. */
  return error != NULL ? dye_form_dialog_run (request, error) : accepted;
}

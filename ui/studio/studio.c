/* The studio's window: opening it, keeping its panels and preview in step, undo and redo. */
#include "studio/studio.h"

#include "analysis/propose.h"
#include "base/names.h"
#include "commands/recipe-options.h"
#include "form.h"

#define WIDTH 1300
#define HEIGHT 860

/* How long a slider must rest before a sketch is replaced by the exact picture. */
#define SETTLE_MILLISECONDS 300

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

/* Leaves a note that is not a problem standing, so that the window does not jump mid-edit. */
static void
show_problem (DyeStudio *studio, const GError *error)
{
  const char *problem = error != NULL ? error->message : studio->session->problem;

  if (problem != NULL || studio->shows_problem)
    dye_dialog_tell (studio->dialog, error != NULL ? GTK_MESSAGE_ERROR : GTK_MESSAGE_WARNING,
                     problem);
  studio->shows_problem = problem != NULL;
}

static void
draw (DyeStudio *studio, DyeDrawFlags flags)
{
  g_autoptr (GError) error = NULL;

  if (gtk_toggle_button_get_active (dye_studio_get (studio, "highlight")))
    flags |= DYE_DRAW_HIGHLIGHTED;

  g_autoptr (DyeScene) scene = dye_easel_draw (studio->easel, flags, &error);
  DyeScene *before = dye_easel_before (studio->easel);

  dye_preview_show (studio->preview, before, scene != NULL ? scene : before);
  show_problem (studio, error);
}

static gboolean
settle (void *data)
{
  DyeStudio *studio = data;

  if (studio->dialog->busy)
    return G_SOURCE_CONTINUE;
  studio->settle_source = 0;
  draw (studio, 0);
  return G_SOURCE_REMOVE;
}

static void
refresh (void *data)
{
  DyeStudio *studio = data;

  g_clear_handle_id (&studio->settle_source, g_source_remove);
  draw (studio, studio->session->gesture != NULL ? DYE_DRAW_HURRIED : 0);
  if (dye_easel_was_hurried (studio->easel))
    studio->settle_source = g_timeout_add (SETTLE_MILLISECONDS, settle, studio);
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
  dye_dialog_queue_refresh (studio->dialog, refresh, studio);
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
on_options (void *data)
{
  DyeStudio *studio = data;

  studio->session->options = dye_sprite_options_read (studio->dialog->arguments);
  dye_studio_update (studio);
}

static void
add_options (DyeStudio *studio)
{
  static const char *const omitted[] = { "variant", "all-variants", "combinations", "recipe",
                                         "palette", "base",         "columns",      NULL };
  DyeForm *form = dye_form_new (studio->dialog->request->command, studio->session->document,
                                studio->dialog->arguments, on_options, studio);

  dye_form_fill (form, omitted);
  gtk_container_add (dye_studio_get (studio, "options"), dye_form_widget (form));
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
  gtk_box_pack_start (dye_studio_get (studio, "stage"), dye_preview_widget (studio->preview), TRUE,
                      TRUE, 0);
  dye_preview_add_tool (studio->preview, dye_studio_get (studio, "highlight"));
  dye_preview_on_pick (studio->preview, dye_studio_pick, studio);
  dye_builder_connect (studio->builder, "highlight", "toggled", G_CALLBACK (dye_studio_update),
                       studio);
  dye_studio_add_parts (studio);
  dye_studio_add_layers (studio);
  dye_studio_add_gallery (studio);
  dye_studio_add_ramps (studio);
  dye_studio_add_entry_editor (studio);
  dye_studio_add_effects (studio);
  dye_studio_add_outputs (studio);
  add_options (studio);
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

static DyeSession *
open_session (const DyeRequest *request, gboolean *is_proposal, GError **error)
{
  const DyeSpriteOptions options = dye_sprite_options_read (request->arguments);
  g_autoptr (DyeJob) job =
      dye_job_new_for_document (request->command, request->arguments, request->document, NULL);
  g_autoptr (DyeRecipe) recipe = dye_job_read_recipe (job, request->document, error);

  if (recipe == NULL || !dye_recipe_check (recipe, error))
    return NULL;
  *is_proposal = recipe->parts->len == 0 && recipe->variants->len == 0;

  DyeRecipe *start = *is_proposal ? dye_propose_recipe (request->document, &options, error)
                                  : g_steal_pointer (&recipe);

  if (start == NULL)
    return NULL;

  DyeSession *session = dye_session_new (request->document, start, &options);

  select_start (session, dye_arguments_text (request->arguments, "variant"));
  return session;
}

static void
welcome (DyeStudio *studio)
{
  if (dye_session_part (studio->session) == NULL)
    return;
  gtk_toggle_button_set_active (dye_studio_get (studio, "family"), TRUE);
  dye_dialog_tell (studio->dialog, GTK_MESSAGE_INFO,
                   _ ("Here are three variants to start from. Click the sprite to pick a part, "
                      "then choose its colour on the right."));
}

gboolean
dye_studio_run (const DyeRequest *request)
{
  gboolean is_proposal = FALSE;
  g_autoptr (GError) error = NULL;
  g_autoptr (DyeSession) session = open_session (request, &is_proposal, &error);
  g_autoptr (DyeEasel) easel = session != NULL ? dye_easel_new (session, &error) : NULL;

  /* The plain form says what is wrong, and has the options that can work round it. */
  if (easel == NULL)
    return dye_form_dialog_run (request, error);

  g_autoptr (GtkBuilder) builder = dye_builder_load ("studio/studio.ui");
  g_autoptr (GRand) random = g_rand_new ();
  g_autoptr (GArray) watchers = g_array_new (FALSE, FALSE, sizeof (Watcher));
  DyeStudio studio = { dye_dialog_new (request), builder, session,  easel,
                       dye_preview_new (),       random,  watchers, .updating = TRUE };
  gboolean accepted = FALSE;

  g_array_set_clear_func (watchers, watcher_clear);
  build (&studio);
  if (is_proposal)
    welcome (&studio);
  studio.updating = FALSE;
  dye_studio_update (&studio);
  gtk_widget_grab_focus (dye_studio_get (&studio, "variants"));
  while (!accepted && dye_dialog_wait (studio.dialog) == GTK_RESPONSE_OK)
    accepted = dye_studio_accept (&studio);

  studio.updating = TRUE;
  g_clear_handle_id (&studio.settle_source, g_source_remove);
  dye_dialog_free (studio.dialog);
  return accepted;
}

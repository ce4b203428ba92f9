/* The picture in the middle of the studio, which follows the session and its playback. */
#include "studio/studio.h"

/* How long edits must rest before a sketch is replaced by the exact picture. */
#define SETTLE_MILLISECONDS 300

/* A note that is not a problem is left standing, so that the window does not jump mid-edit. */
static void
show_problem (DyeStudio *studio, const GError *error)
{
  const char *problem = error != NULL ? error->message : studio->session->problem;

  if (problem != NULL || studio->shows_problem)
    dye_dialog_tell (studio->dialog, error != NULL ? GTK_MESSAGE_ERROR : GTK_MESSAGE_WARNING,
                     problem);
  studio->shows_problem = problem != NULL;
}

static DyeView
choose_view (const DyeStudio *studio)
{
  if (dye_studio_is_pressed (studio, "show_parts"))
    return DYE_VIEW_PARTS;
  return dye_studio_is_pressed (studio, "brush") ? DYE_VIEW_MARKED : DYE_VIEW_VARIANT;
}

static gboolean settle (void *data);

static void
draw (DyeStudio *studio, gboolean is_hurried, GError **error)
{
  const DyeDrawOptions options = {
    choose_view (studio),
    is_hurried,
    dye_playback_get_milliseconds (dye_preview_playback (studio->preview)),
  };
  g_autoptr (DyeScene) scene = dye_easel_draw (studio->easel, &options, error);
  DyeScene *before = dye_easel_before (studio->easel);

  dye_preview_show (studio->preview, before, scene != NULL ? scene : before);
  g_clear_handle_id (&studio->settle_source, g_source_remove);
  if (dye_easel_was_hurried (studio->easel))
    studio->settle_source = g_timeout_add (SETTLE_MILLISECONDS, settle, studio);
}

static gboolean
settle (void *data)
{
  DyeStudio *studio = data;
  g_autoptr (GError) error = NULL;

  if (studio->dialog->busy)
    return G_SOURCE_CONTINUE;
  studio->settle_source = 0;
  draw (studio, FALSE, &error);
  if (error != NULL)
    show_problem (studio, error);
  return G_SOURCE_REMOVE;
}

static void
refresh (void *data)
{
  DyeStudio *studio = data;
  g_autoptr (GError) error = NULL;

  draw (studio, studio->session->gesture != NULL || dye_easel_is_large (studio->easel), &error);
  show_problem (studio, error);
}

static gboolean
has_cycle (const DyeRecipe *recipe)
{
  for (guint i = 0; i < recipe->parts->len; i++)
    if (((const DyePart *) recipe->parts->pdata[i])->cycle.milliseconds > 0)
      return TRUE;
  return FALSE;
}

/* The frames of a sheet are all in one scene, so only layers and cycles need another. */
static void
on_playback_moved (void *data)
{
  DyeStudio *studio = data;
  const DyeTimeline *timeline = dye_playback_get_timeline (dye_preview_playback (studio->preview));
  const gboolean are_layers = timeline->frames->kind == DYE_FRAMES_LAYERS;

  studio->session->frame = are_layers ? dye_timeline_get_frame (timeline) : 0;
  if (!studio->updating && (are_layers || has_cycle (studio->session->now.recipe)))
    draw (studio, TRUE, NULL);
}

static void
show (void *data)
{
  DyeStudio *studio = data;

  dye_playback_set_cycling (dye_preview_playback (studio->preview),
                            has_cycle (studio->session->now.recipe));
  dye_dialog_queue_refresh (studio->dialog, refresh, studio);
}

void
dye_studio_find_frames (DyeStudio *studio)
{
  DyeSession *session = studio->session;

  dye_playback_set_timeline (dye_preview_playback (studio->preview),
                             dye_timeline_new (session->document,
                                               dye_session_sprite (session)->frames,
                                               dye_easel_before (studio->easel)));
}

void
dye_studio_add_stage (DyeStudio *studio)
{
  const DyePreviewListener listener = { dye_studio_on_click, dye_studio_on_stroke,
                                        on_playback_moved, studio };

  gtk_box_pack_start (dye_studio_get (studio, "stage"), dye_preview_widget (studio->preview), TRUE,
                      TRUE, 0);
  dye_preview_listen (studio->preview, &listener);
  dye_studio_find_frames (studio);
  dye_studio_watch (studio, show, studio, NULL);
}

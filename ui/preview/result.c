/* The image as a command that changes its layers would leave it. */
#include "model/rehearsal.h"
#include "preview-extension.h"
#include "preview/preview.h"

static GtkWidget *
create (G_GNUC_UNUSED DyeDocument *document)
{
  DyePreview *preview = dye_preview_new ();
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);

  gtk_box_pack_start (GTK_BOX (box), dye_preview_widget (preview), TRUE, TRUE, 0);
  dye_widget_own (box, preview, NULL);
  return box;
}

static gboolean
update (GtkWidget *widget, DyeJob *job, GError **error)
{
  DyePreview *preview = dye_widget_get_owned (widget);
  DyePlayback *playback = dye_preview_playback (preview);
  g_autoptr (DyeScene) before = NULL;
  g_autoptr (DyeScene) after = NULL;
  g_autoptr (GError) problem = NULL;

  dye_rehearse (job, &before, &after, &problem);
  if (before != NULL && dye_playback_get_timeline (playback) == NULL)
    dye_playback_set_timeline (playback,
                               dye_timeline_new (job->document, job->document->frames, before));
  dye_preview_show (preview, before, after != NULL ? after : before);

  /* A value that is still missing is no mistake until OK is pressed. */
  if (problem == NULL || g_error_matches (problem, DYE_ERROR, DYE_ERROR_USAGE))
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&problem));
  return FALSE;
}

const DyePreviewExtension dye_result_preview = { create, update };

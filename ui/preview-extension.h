/* A preview that stands beside a command's form, and follows the values in it. */
#pragma once

#include "commands/job.h"

#include <gtk/gtk.h>

typedef struct
{
  /* The widget, which the dialog owns and shows with gtk_widget_show_all. It should ask for no more
   * than 480 x 420, and gets what the form leaves. */
  GtkWidget *(*create) (DyeDocument *document);

  /* Called on the main thread once the dialog is up, and when idle after each change. @job has the
   * dialog's document and its present arguments, of which required ones may be missing; it is not
   * run, and lives only for the call. An error is shown in the dialog. */
  gboolean (*update) (GtkWidget *widget, DyeJob *job, GError **error);
} DyePreviewExtension;

/* The active layer through an effect command's steps. */
extern const DyePreviewExtension dye_effects_preview;

/* The variants of the recipe in force. */
extern const DyePreviewExtension dye_variants_preview;

/* The image as a command that changes its layers would leave it. */
extern const DyePreviewExtension dye_result_preview;

/* The mesh that extrude would write. */
extern const DyePreviewExtension dye_mesh_preview;

#include "dialog.h"

#include "commands/job.h"
#include "wording.h"

#ifdef GDK_WINDOWING_X11
#include <gdk/gdkx.h>
#endif

#define PULSE_MICROSECONDS 100000
#define MOST_MESSAGE_LINES 4
#define SHORT_REPORT_LINES 7
#define REPORT_WIDTH 860
#define REPORT_SPACING 12
#define LONG_REPORT_HEIGHT 300

/* Room for the title bar and borders that a window manager adds. */
#define WINDOW_FRAME 48
#define PANEL_HEIGHT 64

static void *
part (const DyeDialog *dialog, const char *id)
{
  return dye_builder_get (dialog->builder, id);
}

static void
on_message (DyeReporter *reporter, G_GNUC_UNUSED DyeMessageKind kind, const char *text)
{
  GString *notes = ((DyeDialog *) reporter)->notes;

  g_string_append_printf (notes, "%s%s", notes->len > 0 ? "\n" : "", text);
}

/* The job has the main thread, so this is where the window gets to redraw and hear Cancel. */
static gboolean
on_progress (DyeReporter *reporter, double fraction)
{
  DyeDialog *dialog = (DyeDialog *) reporter;

  if (g_thread_self () == dialog->thread && g_get_monotonic_time () >= dialog->next_pulse)
    {
      gtk_progress_bar_set_fraction (part (dialog, "progress"), fraction);
      gtk_widget_show (part (dialog, "progress"));
      while (gtk_events_pending ())
        gtk_main_iteration ();
      dialog->next_pulse = g_get_monotonic_time () + PULSE_MICROSECONDS;
    }
  return !g_atomic_int_get (&dialog->stopping);
}

static void
on_response (DyeDialog *dialog)
{
  g_atomic_int_set (&dialog->stopping, TRUE);
}

static void
stay_above_host (G_GNUC_UNUSED DyeDialog *dialog)
{
#ifdef GDK_WINDOWING_X11
  GdkDisplay *display = gtk_widget_get_display (dialog->window);
  const guint32 id = dialog->request->host->parent_window;

  if (id == 0 || !GDK_IS_X11_DISPLAY (display))
    return;

  g_autoptr (GdkWindow) host = gdk_x11_window_foreign_new_for_display (display, id);

  if (host != NULL)
    gdk_window_set_transient_for (gtk_widget_get_window (dialog->window), host);
#endif
}

DyeDialog *
dye_dialog_new (const DyeRequest *request)
{
  DyeDialog *dialog = g_new0 (DyeDialog, 1);
  g_autofree char *label = dye_label_plain (_ (request->command->label));
  g_autofree char *title = g_strdup_printf ("%s – %s", label, request->document->name);
  g_autofree char *description =
      dye_reword_for_dialog (request->arguments, _ (request->command->description));

  dialog->reporter = (DyeReporter){ on_message, on_progress };
  dialog->request = request;
  dialog->arguments = dye_arguments_copy (request->arguments);
  dialog->builder = dye_builder_load ("dialog.ui");
  dialog->window = part (dialog, "dialog");
  dialog->thread = g_thread_self ();
  dialog->notes = g_string_new (NULL);

  gtk_window_set_title (GTK_WINDOW (dialog->window), title);
  gtk_label_set_text (part (dialog, "summary"), _ (request->command->summary));
  gtk_widget_set_tooltip_text (part (dialog, "summary"), description);
  dye_widget_set_spoken_name (part (dialog, "report"), _ ("Report"));
  g_signal_connect_swapped (dialog->window, "response", G_CALLBACK (on_response), dialog);
  dye_builder_connect (dialog->builder, "dismiss", "clicked", G_CALLBACK (gtk_widget_hide),
                       part (dialog, "message_bar"));
  g_signal_connect (dialog->window, "delete-event", G_CALLBACK (gtk_true), NULL);
  if (request->parent != NULL)
    gtk_window_set_transient_for (GTK_WINDOW (dialog->window), request->parent);
  else
    g_signal_connect_swapped (dialog->window, "realize", G_CALLBACK (stay_above_host), dialog);
  return dialog;
}

void
dye_dialog_set_content (DyeDialog *dialog, GtkWidget *content)
{
  gtk_box_pack_start (part (dialog, "content"), content, TRUE, TRUE, 0);
  gtk_widget_show_all (dialog->window);
}

void
dye_dialog_free (DyeDialog *dialog)
{
  GdkDisplay *display = gtk_widget_get_display (dialog->window);

  gtk_widget_destroy (dialog->window);
  gdk_display_flush (display);
  g_clear_handle_id (&dialog->refresh_source, g_source_remove);
  g_object_unref (dialog->builder);
  dye_arguments_free (dialog->arguments);
  g_string_free (dialog->notes, TRUE);
  g_free (dialog);
}

/* The largest that the window can be on this screen. */
static GdkRectangle
measure_room (const DyeDialog *dialog)
{
  GdkDisplay *display = gtk_widget_get_display (dialog->window);
  GdkMonitor *primary = gdk_display_get_primary_monitor (display);
  GdkRectangle room;

  gdk_monitor_get_workarea (primary != NULL ? primary : gdk_display_get_monitor (display, 0),
                            &room);

  /* Wayland does not say how much of the screen its panels take. */
  if (g_str_equal (G_OBJECT_TYPE_NAME (display), "GdkWaylandDisplay"))
    room.height -= PANEL_HEIGHT;
  return (GdkRectangle){ .width = room.width - WINDOW_FRAME, .height = room.height - WINDOW_FRAME };
}

void
dye_dialog_set_size (DyeDialog *dialog, int width, int height)
{
  const GdkRectangle room = measure_room (dialog);

  gtk_window_set_default_size (GTK_WINDOW (dialog->window), MIN (width, room.width),
                               MIN (height, room.height));
}

/* Grows the window until its form need not scroll, so that a message hides no control. A report has
 * made room already. */
static void
make_room_for_message (DyeDialog *dialog)
{
  int width, height, wanted;

  if (!gtk_widget_get_mapped (dialog->window) || !dialog->grows
      || gtk_widget_get_visible (part (dialog, "report_view")))
    return;
  gtk_window_get_size (GTK_WINDOW (dialog->window), &width, &height);
  gtk_widget_get_preferred_height_for_width (gtk_bin_get_child (GTK_BIN (dialog->window)), width,
                                             NULL, &wanted);
  wanted = MIN (wanted, measure_room (dialog).height);
  if (wanted > height)
    gtk_window_resize (GTK_WINDOW (dialog->window), width, wanted);
}

GtkWidget *
dye_dialog_make_room (DyeDialog *dialog)
{
  gtk_widget_destroy (part (dialog, "summary"));
  gtk_widget_destroy (part (dialog, "reset"));
  return part (dialog, "extras");
}

void
dye_dialog_tell (DyeDialog *dialog, GtkMessageType type, const char *message)
{
  GtkWidget *bar = part (dialog, "message_bar");
  const char *icon = type == GTK_MESSAGE_ERROR     ? "dialog-error-symbolic"
                     : type == GTK_MESSAGE_WARNING ? "dialog-warning-symbolic"
                                                   : "dialog-information-symbolic";

  gtk_widget_set_visible (bar, message != NULL);
  if (message == NULL)
    return;
  dye_widget_set_class (bar, GTK_STYLE_CLASS_ERROR, type == GTK_MESSAGE_ERROR);
  dye_widget_set_class (bar, GTK_STYLE_CLASS_WARNING, type == GTK_MESSAGE_WARNING);
  gtk_image_set_from_icon_name (part (dialog, "message_icon"), icon, GTK_ICON_SIZE_BUTTON);

  /* The rest of a long message scrolls, so that the window still fits the screen. */
  g_autofree char *text = dye_reword_for_dialog (dialog->arguments, message);
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  const gboolean is_long = g_strv_length (lines) > MOST_MESSAGE_LINES;

  dye_label_set_message (part (dialog, "message"), is_long ? lines[0] : text);
  gtk_widget_set_visible (part (dialog, "details_view"), is_long);
  if (is_long)
    dye_label_set_message (part (dialog, "details"), strchr (text, '\n') + 1);
  make_room_for_message (dialog);
}

void
dye_dialog_tell_of_result (DyeDialog *dialog)
{
  const DyeRequest *request = dialog->request;
  const gboolean goes_elsewhere = dye_arguments_has (dialog->arguments, "gimp-palette");

  dye_dialog_tell (dialog, GTK_MESSAGE_INFO,
                   request->command->returns == DYE_RETURNS_LAYER && !goes_elsewhere
                           && !request->document->holds_any_color
                       ? _ ("This image is indexed or grey, so OK opens the result as a new image.")
                       : NULL);
}

void
dye_dialog_show_error (DyeDialog *dialog, const GError *error)
{
  dye_dialog_tell (dialog, GTK_MESSAGE_ERROR, error != NULL ? error->message : NULL);
}

static gboolean
run_refresh (void *data)
{
  DyeDialog *dialog = data;

  dialog->refresh_source = 0;
  dialog->refresh (dialog->refresh_data);
  return G_SOURCE_REMOVE;
}

void
dye_dialog_queue_refresh (DyeDialog *dialog, DyeChanged refresh, void *data)
{
  dialog->refresh = refresh;
  dialog->refresh_data = data;
  if (dialog->refresh_source == 0 && !dialog->busy)
    dialog->refresh_source = g_idle_add_full (G_PRIORITY_HIGH_IDLE, run_refresh, dialog, NULL);
}

int
dye_dialog_wait (DyeDialog *dialog)
{
  const int response = gtk_dialog_run (GTK_DIALOG (dialog->window));
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (dialog->window));

  /* A number that is still being typed counts too. */
  if (GTK_IS_SPIN_BUTTON (focus))
    gtk_spin_button_update (GTK_SPIN_BUTTON (focus));
  if (response == GTK_RESPONSE_OK || response == DYE_RESPONSE_RESET)
    return response;
  return GTK_RESPONSE_CANCEL;
}

static void
set_busy (DyeDialog *dialog, gboolean busy)
{
  static const char *const controls[] = { "content", "extras", "ok" };

  dialog->busy = busy;
  dialog->stopping = FALSE;
  dialog->next_pulse = g_get_monotonic_time () + PULSE_MICROSECONDS;
  g_clear_handle_id (&dialog->refresh_source, g_source_remove);
  gtk_widget_hide (part (dialog, "progress"));
  for (guint i = 0; i < G_N_ELEMENTS (controls); i++)
    gtk_widget_set_sensitive (part (dialog, controls[i]), !busy);
}

/* A small dialog grows. A large one gives the report the least height that it asks for. */
static void
make_room_for_report (DyeDialog *dialog, const char *text)
{
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  const int least = gtk_scrolled_window_get_min_content_height (part (dialog, "report_view"));
  int width, height;

  gtk_window_get_size (GTK_WINDOW (dialog->window), &width, &height);
  if (width >= REPORT_WIDTH)
    return;

  const int wanted = g_strv_length (lines) > SHORT_REPORT_LINES ? LONG_REPORT_HEIGHT : least;

  gtk_scrolled_window_set_min_content_height (part (dialog, "report_view"), wanted);
  gtk_window_resize (GTK_WINDOW (dialog->window), REPORT_WIDTH, height + wanted + REPORT_SPACING);
}

static void
show_report (DyeDialog *dialog, const char *report)
{
  g_autofree char *text = g_strchomp (g_strdup (report));

  gtk_text_buffer_set_text (gtk_text_view_get_buffer (part (dialog, "report")), text, -1);
  if (*text != '\0' && !gtk_widget_get_visible (part (dialog, "report_view")))
    make_room_for_report (dialog, text);
  gtk_widget_set_visible (part (dialog, "report_view"), *text != '\0');
}

static void
report_files (DyeDialog *dialog, DyeJob *job)
{
  g_auto (GStrv) files = dye_outputs_list (job->outputs);
  const guint count = g_strv_length (files);
  g_autofree char *list = g_strjoinv ("\n", files);
  g_autofree char *note = g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "Wrote %u file.", "Wrote %u files.", count), count);

  if (count == 0)
    return;
  on_message (&dialog->reporter, DYE_MESSAGE_NOTE, note);
  if (job->report->len == 0)
    g_string_append (job->report, list);
}

gboolean
dye_dialog_run_job (DyeDialog *dialog, const DyeCommand *command, const DyeArguments *arguments)
{
  g_autoptr (DyeJob) job =
      dye_job_new_for_document (command, arguments, dialog->request->document, &dialog->reporter);
  g_autoptr (GError) error = NULL;

  g_string_truncate (dialog->notes, 0);
  set_busy (dialog, TRUE);

  const gboolean done = dye_job_run (job, &error);

  set_busy (dialog, FALSE);
  if (done)
    report_files (dialog, job);
  else if (!g_error_matches (error, DYE_ERROR, DYE_ERROR_CANCELLED))
    on_message (&dialog->reporter, DYE_MESSAGE_ERROR, error->message);

  /* The command may be another than the dialog's own, with other options. */
  g_autofree char *report = dye_reword_for_dialog (arguments, job->report->str);
  g_autofree char *notes = dye_reword_for_dialog (arguments, dialog->notes->str);

  g_string_assign (dialog->notes, notes);
  show_report (dialog, command->returns == DYE_RETURNS_TEXT ? report : "");
  dye_dialog_tell (dialog, done ? GTK_MESSAGE_INFO : GTK_MESSAGE_ERROR,
                   dialog->notes->len > 0 ? dialog->notes->str : NULL);
  return done;
}

void
dye_dialog_succeed (DyeDialog *dialog)
{
  g_autoptr (GPtrArray) options = dye_command_options (dialog->request->command);
  g_autofree char *line = dye_arguments_print (dialog->arguments);

  for (guint i = 0; i < options->len; i++)
    dye_arguments_unset (dialog->request->arguments, ((DyeOption *) options->pdata[i])->name);
  dye_arguments_parse_line (dialog->request->arguments, line, NULL);
  dialog->succeeded = TRUE;
}

gboolean
dye_dialog_accept (DyeDialog *dialog)
{
  if (!dye_dialog_run_job (dialog, dialog->request->command, dialog->arguments))
    return FALSE;
  dye_dialog_succeed (dialog);
  if (gtk_widget_get_visible (part (dialog, "report_view")))
    {
      gtk_button_set_label (part (dialog, "cancel"), _ ("_Close"));
      gtk_widget_grab_focus (part (dialog, "cancel"));
      return FALSE;
    }
  if (dialog->notes->len > 0)
    dye_warn (dialog->request->host->reporter, "%s", dialog->notes->str);
  return TRUE;
}

char *
dye_document_folder (const DyeDocument *document)
{
  return document->path != NULL ? g_path_get_dirname (document->path)
                                : g_strdup (g_get_home_dir ());
}

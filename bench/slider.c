/* Opens a real dialog on a picture, moves its first slider, and prints for each move the seconds
 * until the X server has the new frame.
 *
 *   slider COMMAND PICTURE.png OPTIONS MOVES */
#include "formats/image/png-file.h"
#include "image/memory-document.h"
#include "ui.h"

#include <gtk/gtk.h>
#include <stdlib.h>

/* Longer than a frame, so that no move waits for the clock's next beat. */
#define PAUSE_MILLISECONDS 40
#define SETTLING_MILLISECONDS 2000

typedef struct
{
  GtkWidget *dialog;
  GtkRange *slider;
  gint64 moved_at; /* 0 between moves */
  int moves_left;
} Hand;

static void
find_slider (GtkWidget *widget, void *data)
{
  Hand *hand = data;

  if (hand->slider != NULL || !gtk_widget_get_mapped (widget))
    return;
  if (GTK_IS_SCALE (widget) && gtk_widget_is_sensitive (widget))
    {
      hand->slider = GTK_RANGE (widget);
      hand->dialog = gtk_widget_get_toplevel (widget);
    }
  else if (GTK_IS_CONTAINER (widget))
    gtk_container_foreach (GTK_CONTAINER (widget), find_slider, hand);
}

static gboolean
move (void *data)
{
  Hand *hand = data;
  GtkAdjustment *range = gtk_range_get_adjustment (hand->slider);
  const double lower = gtk_adjustment_get_lower (range), upper = gtk_adjustment_get_upper (range);

  if (hand->moves_left-- == 0)
    {
      gtk_dialog_response (GTK_DIALOG (hand->dialog), GTK_RESPONSE_CANCEL);
      return G_SOURCE_REMOVE;
    }
  hand->moved_at = g_get_monotonic_time ();
  gtk_adjustment_set_value (range, lower + (upper - lower) * (hand->moves_left % 10 + 0.5) / 10);
  return G_SOURCE_REMOVE;
}

static void
on_painted (Hand *hand)
{
  if (hand->moved_at == 0)
    return;
  gdk_display_sync (gtk_widget_get_display (hand->dialog));
  g_print ("%f\n", (double) (g_get_monotonic_time () - hand->moved_at) / G_USEC_PER_SEC);
  hand->moved_at = 0;
  g_timeout_add (PAUSE_MILLISECONDS, move, hand);
}

static gboolean
start (void *data)
{
  Hand *hand = data;
  g_autoptr (GList) windows = gtk_window_list_toplevels ();

  g_list_foreach (windows, (GFunc) find_slider, hand);
  if (hand->slider == NULL)
    return G_SOURCE_CONTINUE;
  g_signal_connect_swapped (gtk_widget_get_frame_clock (hand->dialog), "after-paint",
                            G_CALLBACK (on_painted), hand);
  return move (hand);
}

static gboolean
show_dialog (char *const *words, GError **error)
{
  const DyeCommand *command = dye_command_find (words[0]);
  g_autoptr (DyeArguments) arguments = dye_command_new_arguments (command);
  g_autoptr (DyeImage) image = dye_png_read (words[1], NULL, error);
  Hand hand = { .moves_left = (int) g_ascii_strtoll (words[3], NULL, 10) };

  if (image == NULL || !dye_arguments_parse_line (arguments, words[2], error))
    return FALSE;

  g_autoptr (DyeDocument) document = dye_memory_document_new ("art", image->width, image->height);

  document->active = dye_memory_document_add (document, document->root, "art", image);
  g_timeout_add (SETTLING_MILLISECONDS, start, &hand);
  return dye_ui_run (command, document, arguments, &(DyeUiHost){ 0 }, error);
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;

  if (argc == 5 && !show_dialog (argv + 1, &error)
      && g_error_matches (error, DYE_ERROR, DYE_ERROR_CANCELLED))
    return EXIT_SUCCESS;
  g_printerr ("%s\n", error ? error->message : "Usage: slider COMMAND PICTURE.png OPTIONS MOVES");
  return EXIT_FAILURE;
}

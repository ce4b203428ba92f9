/* Opens a real dialog on a picture and works it. For each move it prints the seconds until the X
 * server has the new frame.
 *
 *   hand COMMAND PICTURE.png OPTIONS MOVE...
 *
 *   press LABEL      presses a button
 *   slide SHARE      puts the first slider so far along, from 0 to 1
 *   click BUTTON X Y clicks the preview, so many pixels from its middle */
#include "formats/image/png-file.h"
#include "image/memory-document.h"
#include "ui.h"

#include <gtk/gtk.h>
#include <stdlib.h>

/* The pause is longer than a frame, so that no move waits for the clock's next beat. After a click
 * it also lets the exact picture follow the sketch, as it does while a user looks. */
#define SLIDE_PAUSE_MILLISECONDS 40
#define CLICK_PAUSE_MILLISECONDS 1000
#define SETTLING_MILLISECONDS 2000

typedef struct
{
  char **moves;    /* those still to make */
  gint64 moved_at; /* 0 between moves */
  guint pause;
} Hand;

/* The first widget on the screen that has the type, and the name or style class if one is given. */
typedef struct
{
  GType type;
  const char *name, *style;
  GtkWidget *found;
} Search;

static void
search_in (GtkWidget *widget, void *data)
{
  Search *search = data;

  if (search->found != NULL || !gtk_widget_get_mapped (widget))
    return;
  if (G_TYPE_CHECK_INSTANCE_TYPE (widget, search->type) && gtk_widget_is_sensitive (widget)
      && (search->name == NULL
          || g_strcmp0 (atk_object_get_name (gtk_widget_get_accessible (widget)), search->name)
                 == 0)
      && (search->style == NULL
          || gtk_style_context_has_class (gtk_widget_get_style_context (widget), search->style)))
    search->found = widget;
  else if (GTK_IS_CONTAINER (widget))
    gtk_container_foreach (GTK_CONTAINER (widget), search_in, search);
}

static void *
find (Search search)
{
  g_autoptr (GList) windows = gtk_window_list_toplevels ();

  g_list_foreach (windows, (GFunc) search_in, &search);
  return search.found;
}

static void
slide (double share)
{
  GtkAdjustment *range = gtk_range_get_adjustment (find ((Search){ GTK_TYPE_SCALE }));
  const double lower = gtk_adjustment_get_lower (range), upper = gtk_adjustment_get_upper (range);

  gtk_adjustment_set_value (range, lower + (upper - lower) * share);
}

static void
click (guint button, double x, double y)
{
  GtkWidget *preview = find ((Search){ GTK_TYPE_WIDGET, "Preview" });
  GdkEvent event = { .button = { .type = GDK_BUTTON_PRESS,
                                 .window = gtk_widget_get_window (preview),
                                 .x = gtk_widget_get_allocated_width (preview) / 2.0 + x,
                                 .y = gtk_widget_get_allocated_height (preview) / 2.0 + y,
                                 .button = button } };

  gtk_widget_event (preview, &event);
  event.type = GDK_BUTTON_RELEASE;
  gtk_widget_event (preview, &event);
}

static gboolean
move (void *data)
{
  Hand *hand = data;

  /* A move that was refused would be quick for the wrong reason. */
  if (find ((Search){ GTK_TYPE_BOX, .style = GTK_STYLE_CLASS_ERROR }) != NULL)
    g_error ("The dialog shows an error.");
  if (*hand->moves == NULL)
    exit (EXIT_SUCCESS);

  g_auto (GStrv) words = g_strsplit (*hand->moves, " ", -1);
  const gboolean slides = g_str_equal (words[0], "slide");

  hand->pause = slides ? SLIDE_PAUSE_MILLISECONDS : CLICK_PAUSE_MILLISECONDS;
  hand->moved_at = g_get_monotonic_time ();
  if (slides)
    slide (g_ascii_strtod (words[1], NULL));
  else if (g_str_equal (words[0], "click"))
    click ((guint) g_ascii_strtod (words[1], NULL), g_ascii_strtod (words[2], NULL),
           g_ascii_strtod (words[3], NULL));
  else
    gtk_button_clicked (find ((Search){ GTK_TYPE_BUTTON, strchr (*hand->moves, ' ') + 1 }));
  hand->moves++;
  return G_SOURCE_REMOVE;
}

static void
on_painted (Hand *hand)
{
  if (hand->moved_at == 0)
    return;
  gdk_display_sync (gdk_display_get_default ());
  g_print ("%f\n", (double) (g_get_monotonic_time () - hand->moved_at) / G_USEC_PER_SEC);
  hand->moved_at = 0;
  g_timeout_add (hand->pause, move, hand);
}

static gboolean
start (void *hand)
{
  GtkWidget *dialog = find ((Search){ GTK_TYPE_DIALOG });

  if (dialog == NULL)
    return G_SOURCE_CONTINUE;
  g_signal_connect_swapped (gtk_widget_get_frame_clock (dialog), "after-paint",
                            G_CALLBACK (on_painted), hand);
  g_timeout_add (SETTLING_MILLISECONDS, move, hand);
  return G_SOURCE_REMOVE;
}

/* The last move ends the program, so this returns only after a failure. */
static void
show_dialog (char **words, GError **error)
{
  const DyeCommand *command = dye_command_find (words[0]);
  g_autoptr (DyeArguments) arguments = dye_command_new_arguments (command);
  g_autoptr (DyeImage) image = dye_png_read (words[1], error);
  Hand hand = { words + 3 };

  if (image == NULL || !dye_arguments_parse_line (arguments, words[2], error))
    return;

  g_autoptr (DyeDocument) document = dye_memory_document_new ("art", image->width, image->height);

  document->active = dye_memory_document_add (document, document->root, "art", image);
  g_timeout_add (SLIDE_PAUSE_MILLISECONDS, start, &hand);
  dye_ui_run (command, document, arguments, &(DyeUiHost){ 0 }, error);
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;

  if (argc > 4)
    show_dialog (argv + 1, &error);
  g_printerr ("%s\n", error ? error->message : "Usage: hand COMMAND PICTURE.png OPTIONS MOVE...");
  return EXIT_FAILURE;
}

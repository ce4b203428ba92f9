/* The widgets that are made of swatches: one ramp to click in, and lists of ramps to choose from.
 */
#include "widgets/controls.h"
#include "widgets/swatches.h"

#define LEAST_HEIGHT 30
#define MOST_HEIGHT 96
#define LISTED_WIDTH 150
#define LISTED_HEIGHT 18
#define MOST_LISTED_COLORS 32
#define CHOOSER_WIDTH 420
#define CHOOSER_HEIGHT 440

typedef struct
{
  DyeRamp *ramp;
  guint marked;
  DyeSwatchChosen chosen;
  void *data;
} Swatches;

static void
swatches_free (void *data)
{
  dye_ramp_free (((Swatches *) data)->ramp);
  g_free (data);
}

static gboolean
on_draw (GtkWidget *area, cairo_t *cairo, const Swatches *self)
{
  const int width = gtk_widget_get_allocated_width (area);
  const int height = gtk_widget_get_allocated_height (area);

  dye_swatches_draw (cairo, self->ramp, self->marked, width, height);
  if (gtk_widget_has_visible_focus (area))
    gtk_render_focus (gtk_widget_get_style_context (area), cairo, 0, 0, width, height);
  return TRUE;
}

static gboolean
on_press (GtkWidget *area, const GdkEventButton *event, const Swatches *self)
{
  const int entry = dye_swatches_find (self->ramp->length, (int) event->x, (int) event->y,
                                       gtk_widget_get_allocated_width (area),
                                       gtk_widget_get_allocated_height (area));

  gtk_widget_grab_focus (area);
  if (entry >= 0 && event->type == GDK_BUTTON_PRESS)
    self->chosen (entry, self->data);
  return TRUE;
}

static gboolean
on_key (G_GNUC_UNUSED GtkWidget *area, const GdkEventKey *event, const Swatches *self)
{
  const int step = (event->keyval == GDK_KEY_Right) - (event->keyval == GDK_KEY_Left);
  const int length = (int) self->ramp->length;

  if (step == 0 || length == 0)
    return FALSE;
  self->chosen (self->marked < self->ramp->length ? ((int) self->marked + step + length) % length
                                                  : 0,
                self->data);
  return TRUE;
}

GtkWidget *
dye_swatches_new (const char *name, DyeSwatchChosen chosen, void *data)
{
  GtkWidget *area = gtk_drawing_area_new ();
  Swatches *self = g_new (Swatches, 1);

  *self = (Swatches){ dye_ramp_new (NULL), G_MAXUINT, chosen, data };
  dye_widget_own (area, self, swatches_free);
  dye_widget_set_spoken_name (area, name);
  g_signal_connect (area, "draw", G_CALLBACK (on_draw), self);
  if (chosen != NULL)
    {
      gtk_widget_set_can_focus (area, TRUE);
      gtk_widget_add_events (area, GDK_BUTTON_PRESS_MASK);
      g_object_connect (area, "signal::button-press-event", on_press, self,
                        "signal::key-press-event", on_key, self, NULL);
    }
  return area;
}

void
dye_swatches_show (GtkWidget *swatches, const DyeRamp *ramp, guint marked)
{
  Swatches *self = dye_widget_get_owned (swatches);

  /* They are there to be clicked, so they are half as tall again as in a list, as far as
   * a small screen has room. */
  if (ramp->length != self->ramp->length)
    gtk_widget_set_size_request (
        swatches, -1,
        CLAMP (dye_swatches_height (ramp->length) * 3 / 2, LEAST_HEIGHT, MOST_HEIGHT));
  dye_ramp_free (self->ramp);
  self->ramp = dye_ramp_copy (ramp, NULL);
  self->marked = marked;
  gtk_widget_queue_draw (swatches);
}

/* Fills @row with the name of @ramp, and as many of its colours as can be told apart. */
static GtkWidget *
fill_row (GtkWidget *row, const DyeRamp *ramp)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 12);
  GtkWidget *swatches = dye_swatches_new ("", NULL, NULL);
  const guint count = MIN (ramp->length, MOST_LISTED_COLORS);
  g_autoptr (DyeRamp) sample = dye_ramp_new (NULL);

  for (guint i = 0; i < count; i++)
    dye_ramp_append (sample, ramp->entries[i * ramp->length / count].color);
  dye_swatches_show (swatches, sample, G_MAXUINT);
  gtk_widget_set_size_request (swatches, LISTED_WIDTH, LISTED_HEIGHT);
  gtk_container_add (GTK_CONTAINER (box),
                     g_object_new (GTK_TYPE_LABEL, "label", ramp->name, "xalign", 0.0, "hexpand",
                                   TRUE, "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 24,
                                   NULL));
  gtk_container_add (GTK_CONTAINER (box), swatches);
  gtk_container_add (GTK_CONTAINER (row), box);
  dye_widget_set_spoken_name (row, ramp->name);
  return row;
}

GtkWidget *
dye_menu_add_ramp (GtkWidget *menu, const DyeRamp *ramp, GCallback callback, void *data)
{
  GtkWidget *item = fill_row (gtk_menu_item_new (), ramp);

  dye_widget_own (item, dye_ramp_copy (ramp, ramp->name), (GDestroyNotify) dye_ramp_free);
  g_signal_connect (item, "activate", callback, data);
  gtk_container_add (GTK_CONTAINER (menu), item);
  return item;
}

static void
on_row (G_GNUC_UNUSED GtkListBox *list, GtkListBoxRow *row, GtkDialog *dialog)
{
  gtk_dialog_response (dialog, gtk_list_box_row_get_index (row));
}

const DyeRamp *
dye_choose_ramp (GtkWidget *parent, const GPtrArray *ramps)
{
  GtkWidget *dialog = gtk_dialog_new_with_buttons (
      _ ("Choose a Ramp"), GTK_WINDOW (gtk_widget_get_toplevel (parent)), GTK_DIALOG_MODAL,
      _ ("_Cancel"), GTK_RESPONSE_CANCEL, NULL);
  GtkWidget *view = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER,
                                  "shadow-type", GTK_SHADOW_IN, "vexpand", TRUE, "margin", 8, NULL);
  GtkWidget *list = gtk_list_box_new ();

  for (guint i = 0; i < ramps->len; i++)
    gtk_container_add (GTK_CONTAINER (list), fill_row (gtk_list_box_row_new (), ramps->pdata[i]));
  dye_widget_set_class (list, "dye-ramps", TRUE);
  g_signal_connect (list, "row-activated", G_CALLBACK (on_row), dialog);
  gtk_container_add (GTK_CONTAINER (view), list);
  gtk_container_add (GTK_CONTAINER (gtk_dialog_get_content_area (GTK_DIALOG (dialog))), view);
  gtk_window_set_default_size (GTK_WINDOW (dialog), CHOOSER_WIDTH, CHOOSER_HEIGHT);
  gtk_widget_show_all (dialog);

  /* GTK's own responses are all negative. */
  const int response = gtk_dialog_run (GTK_DIALOG (dialog));

  gtk_widget_destroy (dialog);
  return response >= 0 ? ramps->pdata[response] : NULL;
}

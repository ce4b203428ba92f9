#include "preview/playback.h"

#define TICK_MILLISECONDS 20

struct DyePlayback
{
  GtkBuilder *builder;
  GtkWidget *widget;
  GtkToggleButton *play, *sheet;
  DyeTimeline *timeline;
  gboolean cycling;

  guint timer;
  gint64 started, ticked; /* times of the monotonic clock */

  DyeChanged moved;
  void *data;
};

static void *
get (const DyePlayback *self, const char *id)
{
  return dye_builder_get (self->builder, id);
}

static guint
count_frames (const DyePlayback *self)
{
  return self->timeline != NULL ? self->timeline->frames->count : 1;
}

static void
show_controls (const DyePlayback *self)
{
  const gboolean has_frames = count_frames (self) > 1;

  gtk_widget_set_visible (self->widget, has_frames || self->cycling);
  gtk_widget_set_visible (get (self, "previous"), has_frames);
  gtk_widget_set_visible (get (self, "next"), has_frames);
  gtk_widget_set_visible (get (self, "runs"), has_frames && self->timeline->runs->len > 1);
  gtk_widget_set_visible (get (self, "sheet"),
                          has_frames && self->timeline->frames->kind != DYE_FRAMES_LAYERS);
}

static void
report (const DyePlayback *self)
{
  self->moved (self->data);
}

static gboolean
tick (void *data)
{
  DyePlayback *self = data;
  const gint64 now = g_get_monotonic_time ();
  const double milliseconds = (double) (now - self->ticked) / G_TIME_SPAN_MILLISECOND;

  self->ticked = now;

  /* A dialog that is running a job greys its controls, and its document must be left alone. */
  if (!gtk_widget_is_sensitive (self->widget))
    return G_SOURCE_CONTINUE;
  if ((count_frames (self) > 1 && dye_timeline_advance (self->timeline, milliseconds))
      || self->cycling)
    report (self);
  return G_SOURCE_CONTINUE;
}

static void
stop_timer (DyePlayback *self)
{
  g_clear_handle_id (&self->timer, g_source_remove);
}

static void
on_play (DyePlayback *self)
{
  const gboolean plays = gtk_toggle_button_get_active (self->play);

  stop_timer (self);
  self->started = self->ticked = g_get_monotonic_time ();
  if (plays)
    self->timer = g_timeout_add_full (G_PRIORITY_DEFAULT_IDLE, TICK_MILLISECONDS, tick, self, NULL);

  /* Cycling is worth seeing on the whole sheet, and frames are not. */
  if (plays && !self->cycling)
    gtk_toggle_button_set_active (self->sheet, FALSE);
  g_object_set (get (self, "play_icon"), "icon-name",
                plays ? "media-playback-pause-symbolic" : "media-playback-start-symbolic", NULL);
  report (self);
}

static void
on_sheet (DyePlayback *self)
{
  if (gtk_toggle_button_get_active (self->sheet) && !self->cycling)
    dye_playback_pause (self);
  report (self);
}

static void
on_step (DyePlayback *self, GtkWidget *button)
{
  dye_playback_pause (self);
  dye_timeline_step (self->timeline, button == get (self, "next") ? 1 : -1);
  gtk_toggle_button_set_active (self->sheet, FALSE);
  report (self);
}

static void
on_run (DyePlayback *self, GtkComboBox *runs)
{
  const int run = gtk_combo_box_get_active (runs);

  if (run < 0 || (guint) run == self->timeline->run)
    return;
  dye_timeline_choose_run (self->timeline, run);
  gtk_toggle_button_set_active (self->sheet, FALSE);
  report (self);
}

static void
playback_free (void *data)
{
  DyePlayback *self = data;

  g_clear_pointer (&self->timeline, dye_timeline_free);
  g_free (self);
}

static void
on_destroy (DyePlayback *self)
{
  stop_timer (self);
  g_clear_object (&self->builder);
}

DyePlayback *
dye_playback_new (DyeChanged moved, void *data)
{
  GtkBuilder *builder = dye_builder_load ("preview/playback.ui");
  DyePlayback *self = g_new (DyePlayback, 1);

  *self = (DyePlayback){ .builder = builder,
                         .widget = dye_builder_get (builder, "playback"),
                         .play = dye_builder_get (builder, "play"),
                         .sheet = dye_builder_get (builder, "sheet"),
                         .moved = moved,
                         .data = data };
  dye_widget_own (self->widget, self, playback_free);
  dye_widget_set_spoken_name (get (self, "runs"), _ ("Frames to play"));
  dye_builder_connect (builder, "playback", "destroy", G_CALLBACK (on_destroy), self);
  dye_builder_connect (builder, "play", "toggled", G_CALLBACK (on_play), self);
  dye_builder_connect (builder, "sheet", "toggled", G_CALLBACK (on_sheet), self);
  dye_builder_connect (builder, "previous", "clicked", G_CALLBACK (on_step), self);
  dye_builder_connect (builder, "next", "clicked", G_CALLBACK (on_step), self);
  dye_builder_connect (builder, "runs", "changed", G_CALLBACK (on_run), self);
  return self;
}

GtkWidget *
dye_playback_widget (const DyePlayback *playback)
{
  return playback->widget;
}

static gboolean
have_same_runs (const DyeTimeline *a, const DyeTimeline *b)
{
  return a != NULL && a->frames->kind == b->frames->kind && a->runs->len == b->runs->len
         && memcmp (&a->frames->list[0].rect, &b->frames->list[0].rect, sizeof (DyeRect)) == 0;
}

void
dye_playback_set_timeline (DyePlayback *playback, DyeTimeline *timeline)
{
  g_autoptr (DyeTimeline) old = playback->timeline;
  GtkComboBoxText *runs = get (playback, "runs");

  if (have_same_runs (old, timeline))
    {
      dye_timeline_choose_run (timeline, old->run);
      dye_timeline_step (timeline, (int) old->step);
    }
  playback->timeline = timeline;
  gtk_combo_box_text_remove_all (runs);
  gtk_combo_box_text_append_text (runs, _ ("All frames"));
  for (guint i = 1; i < timeline->runs->len; i++)
    gtk_combo_box_text_append_text (runs, ((const DyeRun *) timeline->runs->pdata[i])->name);
  gtk_combo_box_set_active (GTK_COMBO_BOX (runs), (int) timeline->run);
  show_controls (playback);
  report (playback);
}

const DyeTimeline *
dye_playback_get_timeline (const DyePlayback *playback)
{
  return playback->timeline;
}

void
dye_playback_set_cycling (DyePlayback *playback, gboolean cycling)
{
  playback->cycling = cycling;
  if (!cycling && count_frames (playback) == 1)
    dye_playback_pause (playback);
  show_controls (playback);
}

guint64
dye_playback_get_milliseconds (const DyePlayback *playback)
{
  return (playback->ticked - playback->started) / G_TIME_SPAN_MILLISECOND;
}

const DyeRect *
dye_playback_get_area (const DyePlayback *playback)
{
  if (count_frames (playback) == 1 || gtk_toggle_button_get_active (playback->sheet))
    return NULL;
  return &playback->timeline->frames->list[dye_timeline_get_frame (playback->timeline)].rect;
}

void
dye_playback_play (DyePlayback *playback)
{
  gtk_toggle_button_set_active (playback->play, TRUE);
}

void
dye_playback_pause (DyePlayback *playback)
{
  gtk_toggle_button_set_active (playback->play, FALSE);
}

#include "model/timeline.h"

static void
run_free (void *data)
{
  DyeRun *run = data;

  g_free (run->name);
  g_array_unref (run->order);
  g_free (run);
}

static GArray *
add_run (DyeTimeline *timeline, const char *name)
{
  DyeRun *run = g_new (DyeRun, 1);

  *run = (DyeRun){ g_strdup (name), g_array_new (FALSE, FALSE, sizeof (guint)) };
  g_ptr_array_add (timeline->runs, run);
  return run->order;
}

static DyeFrames *
guess_frames (DyeDocument *document, const DyeRows *rows)
{
  DyeCells cells = { 0 };

  dye_cells_guess (rows, &cells);

  const DyeFrameOptions grid = { .width = cells.width, .height = cells.height };
  DyeFrames *frames = dye_frames_new (document, NULL, &grid, NULL);

  /* A picture of tiny specks may have more cells than there can be frames. */
  return frames != NULL ? frames : dye_frames_new (document, NULL, NULL, NULL);
}

static void
add_all_frames (DyeTimeline *timeline, const DyeRows *rows)
{
  const DyeFrames *frames = timeline->frames;
  GArray *order = add_run (timeline, NULL);
  gsize most = 0;

  for (guint i = 0; i < frames->count; i++)
    {
      const gsize pixels = frames->kind == DYE_FRAMES_GRID
                               ? dye_rows_measure (rows, &frames->list[i].rect, &(DyeRect){ 0 })
                               : 1;

      if (pixels > most)
        {
          most = pixels;
          timeline->step = order->len;
        }
      if (pixels > 0 || (order->len == 0 && i == frames->count - 1))
        g_array_append_val (order, i);
    }
}

static void
add_tag (DyeTimeline *timeline, const DyeTag *tag)
{
  const DyeFrame *list = timeline->frames->list;
  g_autoptr (DyeFrames) picked = dye_frames_pick_tag (timeline->frames, tag->name, NULL);
  GArray *order = add_run (timeline, tag->name);

  for (guint i = 0; i < picked->count; i++)
    {
      guint frame = tag->first;

      while (frame < tag->last
             && memcmp (&list[frame].cell, &picked->list[i].cell, sizeof (DyeRect)) != 0)
        frame++;
      g_array_append_val (order, frame);
    }
}

/* Artists give each animation a row of the sheet. One row, or one column, is all the frames. */
static void
add_rows (DyeTimeline *timeline)
{
  const GArray *all = ((const DyeRun *) timeline->runs->pdata[0])->order;
  GArray *order = NULL;
  int top = -1;

  for (guint i = 0; i < all->len; i++)
    {
      const guint frame = g_array_index (all, guint, i);

      if (timeline->frames->list[frame].rect.y != top)
        {
          g_autofree char *name = g_strdup_printf (_ ("Row %u"), timeline->runs->len);

          order = add_run (timeline, name);
          top = timeline->frames->list[frame].rect.y;
        }
      g_array_append_val (order, frame);
    }
  if (timeline->runs->len == 2 || timeline->runs->len == all->len + 1)
    g_ptr_array_set_size (timeline->runs, 1);
}

DyeTimeline *
dye_timeline_new (DyeDocument *document, DyeFrames *frames, const DyeScene *art)
{
  DyeTimeline *timeline = g_new0 (DyeTimeline, 1);
  const DyeRows rows = dye_scene_rows (art);

  if (frames != NULL && frames->kind != DYE_FRAMES_STILL)
    timeline->frames = dye_frames_ref (frames);
  else
    timeline->frames = guess_frames (document, &rows);
  for (guint i = 0;
       frames != NULL && frames->kind == DYE_FRAMES_STILL && i < timeline->frames->count; i++)
    timeline->frames->list[i].milliseconds = frames->list[0].milliseconds;

  timeline->runs = g_ptr_array_new_with_free_func (run_free);
  add_all_frames (timeline, &rows);
  for (guint i = 0; i < timeline->frames->tags->len; i++)
    add_tag (timeline, timeline->frames->tags->pdata[i]);
  if (timeline->frames->kind == DYE_FRAMES_GRID && timeline->runs->len == 1)
    add_rows (timeline);
  return timeline;
}

void
dye_timeline_free (DyeTimeline *timeline)
{
  dye_frames_unref (timeline->frames);
  g_ptr_array_unref (timeline->runs);
  g_free (timeline);
}

const DyeRun *
dye_timeline_get_run (const DyeTimeline *timeline)
{
  return timeline->runs->pdata[timeline->run];
}

guint
dye_timeline_get_frame (const DyeTimeline *timeline)
{
  return g_array_index (dye_timeline_get_run (timeline)->order, guint, timeline->step);
}

void
dye_timeline_step (DyeTimeline *timeline, int steps)
{
  const int length = (int) dye_timeline_get_run (timeline)->order->len;

  timeline->step = ((int) timeline->step + steps % length + length) % length;
  timeline->elapsed = 0;
}

void
dye_timeline_choose_run (DyeTimeline *timeline, guint run)
{
  timeline->run = run;
  timeline->step = 0;
  timeline->elapsed = 0;
}

/* A slow machine plays slowly rather than skip frames, which the artist wants to see. */
gboolean
dye_timeline_advance (DyeTimeline *timeline, double milliseconds)
{
  const double duration = timeline->frames->list[dye_timeline_get_frame (timeline)].milliseconds;
  const double beyond = timeline->elapsed + milliseconds - duration;

  timeline->elapsed += milliseconds;
  if (beyond < 0)
    return FALSE;
  dye_timeline_step (timeline, 1);
  timeline->elapsed = MIN (beyond, duration);
  return TRUE;
}

#include "recolor/cycling.h"

#include "recolor/sprite-private.h"

#include <math.h>

#define MOST_FRAMES 1024

/* The DyeParts that cycle, and are on some layer. */
static GPtrArray *
list_cycling_parts (const DyeSprite *sprite)
{
  GPtrArray *parts = g_ptr_array_new ();

  for (guint i = 0; i < sprite->recipe->parts->len; i++)
    {
      DyePart *part = sprite->recipe->parts->pdata[i];

      if (part->cycle.milliseconds > 0 && dye_cycle_length (&part->cycle) > 1
          && sprite->matching->parts[i].layers->len > 0)
        g_ptr_array_add (parts, part);
    }
  return parts;
}

static guint64
measure_round (const DyePart *part)
{
  return (guint64) part->cycle.milliseconds * dye_cycle_length (&part->cycle);
}

/* The first moment after @now at which one of @parts takes a step. */
static guint64
find_next_step (const GPtrArray *parts, guint64 now)
{
  guint64 next = G_MAXUINT64;

  for (guint i = 0; i < parts->len; i++)
    {
      const guint step = ((const DyePart *) parts->pdata[i])->cycle.milliseconds;

      next = MIN (next, (now / step + 1) * step);
    }
  return next;
}

/* One of @parts that is in the middle of a round at the moment @now, or NULL. */
static const DyePart *
find_unfinished (const GPtrArray *parts, guint64 now)
{
  for (guint i = 0; i < parts->len; i++)
    if (now % measure_round (parts->pdata[i]) != 0)
      return parts->pdata[i];
  return NULL;
}

static DyeFrames *
animate_still (const DyeSprite *sprite, const GPtrArray *parts, GError **error)
{
  const DyeRect *canvas = &sprite->document->canvas;
  guint count = 1;

  for (guint64 now = find_next_step (parts, 0); find_unfinished (parts, now) != NULL;
       now = find_next_step (parts, now))
    if (++count > MOST_FRAMES)
      return dye_fail_null (error,
                            _ ("The cycles do not start together again within the limit of 1,024 "
                               "frames. Give them rounds that last equally long."));

  DyeFrames *frames = dye_frames_new_for_file (canvas->width, canvas->height, count, error);
  guint64 now = 0;
  for (guint i = 0; frames != NULL && i < count; i++, now = find_next_step (parts, now))
    {
      frames->list[i].rect = *canvas;
      frames->list[i].milliseconds = (double) (find_next_step (parts, now) - now);
    }
  return frames;
}

gboolean
dye_sprite_play_cycles (DyeSprite *sprite, GError **error)
{
  g_autoptr (GPtrArray) parts = list_cycling_parts (sprite);
  double now = 0;

  if (parts->len == 0)
    return TRUE;

  DyeFrames *frames = sprite->frames->count == 1 && !sprite->frames->are_apart
                          ? animate_still (sprite, parts, error)
                          : dye_frames_line_up (sprite->frames, DYE_SHEET_WIDTH);
  if (frames == NULL)
    return FALSE;

  /* A frame that names its layers gets a look of its own, and the root stands for all the art. */
  frames->kind = DYE_FRAMES_LAYERS;
  for (DyeFrame *frame = frames->list; frame < frames->list + frames->count; frame++)
    {
      if (frame->n_layers == 0)
        {
          frame->layers = (const DyeLayer *const *) &sprite->document->root;
          frame->n_layers = 1;
        }
      frame->cycled = (guint64) llround (now);
      now += frame->milliseconds;
    }
  dye_frames_unref (sprite->frames);
  sprite->frames = frames;
  sprite->matching->plays_cycles = TRUE;

  const DyePart *unfinished = find_unfinished (parts, (guint64) llround (now));
  if (unfinished != NULL)
    dye_warn (sprite->reporter,
              _ ("The animation lasts %lu ms and a round of part \"%s\" %lu ms, so its colours "
                 "jump where the animation starts again."),
              (unsigned long) llround (now), unfinished->name,
              (unsigned long) measure_round (unfinished));
  return TRUE;
}

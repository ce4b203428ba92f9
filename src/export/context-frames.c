/* Where a sprite's frames lie in its sheets, and in which order they play.
 *
 * A frame is {rect, offset, size, seconds}, and a still picture has one. Its size is that before an
 * atlas trimmed it. A run, which is a tag or "all", is {frames, repeats, seconds}. Frames count
 * from 0, and a first_frame of -1 is the whole sheet.
 *
 * For engines whose own files list frames, an animated item of the context's "sprites" also has:
 *
 *   frames        each {number, x, y, width, height, left, top, seconds}, numbered from 1, and
 *                 {trimmed_width, trimmed_height}: how much an atlas has taken off
 *   first_frame   the first of those, unless the sprite starts whole
 *   runs          each {tag, is_all, loops, repeats, round_seconds, steps: some of those frames} */
#include "export/context-private.h"

/* Helpers divide by durations. */
static double
seconds_of (const DyeMapFrame *frame)
{
  return MAX (frame->duration, 1) / 1000.0;
}

static void
describe_run (JsonObject *object, const GArray *timeline, const GArray *frames, guint repeats)
{
  double seconds = 0;

  for (guint i = 0; i < frames->len; i++)
    seconds +=
        seconds_of (&g_array_index (timeline, DyeMapFrame, g_array_index (frames, guint, i)));
  dye_json_add_numbers (object, "frames", frames->data, frames->len);
  json_object_set_int_member (object, "repeats", repeats);
  json_object_set_double_member (object, "seconds", seconds);
}

static void
add_timeline (JsonObject *entry, const DyeMapSprite *sprite, const GArray *timeline)
{
  g_autoptr (GArray) all = g_array_new (FALSE, FALSE, sizeof (guint));
  JsonArray *frames = dye_json_add_list (entry, "frames");

  for (guint i = 0; i < timeline->len; i++)
    {
      const DyeMapFrame *frame = &g_array_index (timeline, DyeMapFrame, i);
      const DyeRect *rect = &frame->rect;
      JsonObject *object = dye_json_append_object (frames);

      dye_json_add_numbers (object, "rect", (int[]){ rect->x, rect->y, rect->width, rect->height },
                            4);
      dye_json_add_numbers (object, "offset", (int[]){ frame->left, frame->top }, 2);
      dye_json_add_numbers (object, "size",
                            (int[]){ MAX (frame->width, frame->left + rect->width),
                                     MAX (frame->height, frame->top + rect->height) },
                            2);
      json_object_set_double_member (object, "seconds", seconds_of (frame));
      g_array_append_val (all, i);
    }
  describe_run (dye_json_add_object (entry, "all"), timeline, all, sprite->repeats);

  JsonObject *tags = dye_json_add_object (entry, "tags");
  for (guint i = 0; i < sprite->tags->len; i++)
    {
      const DyeMapTag *tag = sprite->tags->pdata[i];

      describe_run (dye_json_add_object (tags, tag->name), timeline, tag->frames, tag->repeats);
    }
}

static void
list_run (JsonObject *item, const char *tag, JsonObject *run)
{
  JsonObject *object = dye_json_append_object (json_object_get_array_member (item, "runs"));
  JsonArray *numbers = json_object_get_array_member (run, "frames");
  JsonArray *steps = dye_json_add_list (object, "steps");

  json_object_set_string_member (object, "tag", tag != NULL ? tag : "");
  json_object_set_boolean_member (object, "is_all", tag == NULL);
  json_object_set_boolean_member (object, "loops",
                                  json_object_get_int_member (run, "repeats") == 0);
  json_object_set_member (object, "repeats", json_object_dup_member (run, "repeats"));
  json_object_set_member (object, "round_seconds", json_object_dup_member (run, "seconds"));
  for (guint i = 0; i < json_array_get_length (numbers); i++)
    json_array_add_object_element (
        steps, json_object_ref (
                   dye_context_item (item, "frames", json_array_get_int_element (numbers, i))));
}

static void
list_timeline (JsonObject *item, JsonObject *entry, const DyeMapSprite *sprite)
{
  JsonArray *frames = dye_json_add_list (item, "frames");
  JsonObject *tags = json_object_get_object_member (entry, "tags");

  for (guint i = 0; i < sprite->timeline->len; i++)
    {
      const DyeMapFrame *frame = &g_array_index (sprite->timeline, DyeMapFrame, i);
      JsonObject *object = dye_json_append_object (frames);

      json_object_set_int_member (object, "number", i + 1);
      json_object_set_int_member (object, "x", frame->rect.x);
      json_object_set_int_member (object, "y", frame->rect.y);
      json_object_set_int_member (object, "width", frame->rect.width);
      json_object_set_int_member (object, "height", frame->rect.height);
      json_object_set_int_member (object, "left", frame->left);
      json_object_set_int_member (object, "top", frame->top);
      json_object_set_int_member (object, "trimmed_width",
                                  MAX (frame->width - frame->rect.width, frame->left));
      json_object_set_int_member (object, "trimmed_height",
                                  MAX (frame->height - frame->rect.height, frame->top));
      json_object_set_double_member (object, "seconds", seconds_of (frame));
    }
  if (json_object_get_int_member (entry, "first_frame") == 0)
    json_object_set_member (item, "first_frame", json_array_dup_element (frames, 0));

  dye_json_add_list (item, "runs");
  list_run (item, NULL, json_object_get_object_member (entry, "all"));
  for (guint i = 0; i < sprite->tags->len; i++)
    {
      const char *name = ((const DyeMapTag *) sprite->tags->pdata[i])->name;

      list_run (item, name, json_object_get_object_member (tags, name));
    }
}

void
dye_context_add_frames (JsonObject *context, const DyeIndexMap *map)
{
  gboolean has_frames = FALSE;

  for (guint i = 0; i < map->sprites->len; i++)
    {
      const DyeMapSprite *sprite = map->sprites->pdata[i];
      const DyeMapSheet *sheet = dye_index_map_find_sheet (map, sprite->sheets->pdata[0]);
      const DyeMapFrame whole = { { 0, 0, sheet->width, sheet->height }, .duration = 100 };
      g_autoptr (GArray) still = g_array_new (FALSE, FALSE, sizeof whole);
      JsonObject *entry = dye_context_find_sprite (context, sprite);
      const gboolean is_animated = sprite->timeline->len > 0;

      g_array_append_val (still, whole);
      add_timeline (entry, sprite, is_animated ? sprite->timeline : still);

      /* Games have always been given a strip of layers whole, and cut their own frames from it. */
      json_object_set_int_member (entry, "first_frame",
                                  is_animated && sprite->frames->len == 0 ? 0 : -1);
      if (is_animated)
        list_timeline (dye_context_item (context, "sprites", i), entry, sprite);
      has_frames |= is_animated;
    }
  json_object_set_boolean_member (context, "has_frames", has_frames);
}

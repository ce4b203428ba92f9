#include "formats/image/atlas.h"

#include "formats/json-write.h"

/* Frames are called "0", "1" and so on, the only names by which Phaser finds a tag's frames. */
static char *
name_frame (guint frame)
{
  return g_strdup_printf ("%u", frame);
}

static void
set_size (JsonObject *object, gint64 width, gint64 height)
{
  json_object_set_int_member (object, "w", width);
  json_object_set_int_member (object, "h", height);
}

static void
set_rect (JsonObject *object, const DyeRect *rect)
{
  json_object_set_int_member (object, "x", rect->x);
  json_object_set_int_member (object, "y", rect->y);
  set_size (object, rect->width, rect->height);
}

static void
describe_frame (JsonObject *object, const DyeFrame *frame)
{
  const DyeRect *cell = &frame->cell;

  set_rect (dye_json_add_object (object, "frame"), cell);
  json_object_set_boolean_member (object, "rotated", FALSE);
  json_object_set_boolean_member (object, "trimmed", FALSE);
  set_rect (dye_json_add_object (object, "spriteSourceSize"),
            &(DyeRect){ 0, 0, cell->width, cell->height });
  set_size (dye_json_add_object (object, "sourceSize"), cell->width, cell->height);
  json_object_set_int_member (object, "duration", (gint64) (frame->milliseconds + 0.5));
}

static void
describe_tag (JsonObject *object, const DyeTag *tag)
{
  static const char *const directions[] = { "forward", "reverse", "pingpong", "pingpong_reverse" };

  json_object_set_string_member (object, "name", tag->name);
  json_object_set_int_member (object, "from", tag->first);
  json_object_set_int_member (object, "to", tag->last);
  json_object_set_string_member (object, "direction", directions[tag->direction]);
  if (tag->plays > 0)
    dye_json_take_text (object, "repeat", g_strdup_printf ("%u", tag->plays));
}

/* The frames of one round of @tag. PixiJS takes its animations from such lists, and not from the
 * tags. */
static void
list_round (JsonArray *list, const DyeTag *tag)
{
  for (guint step = 0; step < dye_tag_count_steps (tag); step++)
    {
      g_autofree char *name = name_frame (dye_tag_frame_at (tag, step));

      json_array_add_string_element (list, name);
    }
}

char *
dye_atlas_print (const DyeFrames *frames, const char *image_name)
{
  g_autoptr (JsonObject) root = json_object_new ();
  JsonObject *by_name = dye_json_add_object (root, "frames");
  JsonObject *animations = dye_json_add_object (root, "animations");
  JsonObject *meta = dye_json_add_object (root, "meta");

  for (guint i = 0; i < frames->count; i++)
    {
      g_autofree char *name = name_frame (i);

      describe_frame (dye_json_add_object (by_name, name), &frames->list[i]);
    }
  json_object_set_string_member (meta, "app", "Spritedye");
  json_object_set_string_member (meta, "version", DYE_VERSION);
  json_object_set_string_member (meta, "image", image_name);
  json_object_set_string_member (meta, "format", "RGBA8888");
  set_size (dye_json_add_object (meta, "size"), frames->width, frames->height);
  json_object_set_string_member (meta, "scale", "1");

  JsonArray *tags = dye_json_add_list (meta, "frameTags");
  for (guint i = 0; i < frames->tags->len; i++)
    {
      const DyeTag *tag = frames->tags->pdata[i];

      describe_tag (dye_json_append_object (tags), tag);
      list_round (dye_json_add_list (animations, tag->name), tag);
    }
  return dye_json_print (root);
}

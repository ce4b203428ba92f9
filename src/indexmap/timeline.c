#include "indexmap/timeline.h"

#include "base/names.h"

static gboolean
has_tag (const DyeMapSprite *sprite, const char *name)
{
  for (guint i = 0; i < sprite->tags->len; i++)
    if (dye_name_equal (((const DyeMapTag *) sprite->tags->pdata[i])->name, name))
      return TRUE;
  return FALSE;
}

DyeMapTag *
dye_map_sprite_copy_tag (DyeMapSprite *sprite, const DyeTag *tag)
{
  g_autofree char *name = g_strdup (tag->name);

  for (guint number = 2; has_tag (sprite, name); number++)
    {
      g_free (name);
      name = g_strdup_printf ("%s %u", tag->name, number);
    }

  DyeMapTag *added = dye_map_sprite_add_tag (sprite, name);
  added->repeats = tag->plays;
  for (guint step = 0; step < dye_tag_count_steps (tag); step++)
    {
      const guint frame = dye_tag_frame_at (tag, step);

      g_array_append_val (added->frames, frame);
    }
  return added;
}

void
dye_map_sprite_copy_frames (DyeMapSprite *sprite, const DyeFrames *frames)
{
  for (guint i = 0; i < frames->count; i++)
    {
      const DyeMapFrame frame = {
        frames->list[i].cell,
        .duration = (guint) CLAMP (frames->list[i].milliseconds + 0.5, 1, G_MAXINT - 1),
      };

      g_array_append_val (sprite->timeline, frame);
    }
  for (guint i = 0; i < frames->tags->len; i++)
    dye_map_sprite_copy_tag (sprite, frames->tags->pdata[i]);
  sprite->repeats = frames->plays;
}

gboolean
dye_map_frame_fits (const DyeMapFrame *frame, const DyeMapSheet *sheet)
{
  const DyeRect *rect = &frame->rect;

  return rect->width > 0 && rect->height > 0 && rect->x + rect->width <= sheet->width
         && rect->y + rect->height <= sheet->height;
}

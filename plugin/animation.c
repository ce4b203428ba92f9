#include "plugin/animation.h"

#include "plugin/parasites.h"

/* The parasite's text is a GVariant: a frame's size, how often it plays, each
 * frame's milliseconds, and each tag's name, first and last frame, direction and plays. */
#define ANIMATION_TYPE G_VARIANT_TYPE ("((ii)uada(suuuu))")

void
dye_animation_store (DyeHandle image, const DyeFrames *frames)
{
  GVariantBuilder durations = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("ad"));
  GVariantBuilder tags = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a(suuuu)"));

  for (guint i = 0; i < frames->count; i++)
    g_variant_builder_add (&durations, "d", frames->list[i].milliseconds);
  for (guint i = 0; i < frames->tags->len; i++)
    {
      const DyeTag *tag = frames->tags->pdata[i];

      g_variant_builder_add (&tags, "(suuuu)", tag->name, tag->first, tag->last, tag->direction,
                             tag->plays);
    }

  g_autoptr (GVariant) animation = g_variant_ref_sink (
      g_variant_new ("((ii)uada(suuuu))", frames->list[0].rect.width, frames->list[0].rect.height,
                     frames->plays, &durations, &tags));
  g_autofree char *text = g_variant_print (animation, FALSE);
  dye_image_keep_text (image, DYE_PARASITE_ANIMATION, text);
}

static void
add_tags (DyeFrames *frames, GVariantIter *tags)
{
  const char *name;
  guint first;
  guint last;
  guint direction;
  guint plays;

  while (g_variant_iter_next (tags, "(&suuuu)", &name, &first, &last, &direction, &plays))
    if (first <= last && last < frames->count && direction <= DYE_PLAY_PING_PONG_REVERSE)
      {
        DyeTag *tag = dye_frames_add_tag (frames, name, first, last);

        tag->direction = direction;
        tag->plays = plays;
      }
}

DyeFrames *
dye_animation_find (DyeHandle image)
{
  g_autofree char *text = dye_image_get_text (image, DYE_PARASITE_ANIMATION);
  g_autoptr (GVariant) animation =
      text != NULL ? g_variant_parse (ANIMATION_TYPE, text, NULL, NULL, NULL) : NULL;
  g_autoptr (GVariantIter) durations = NULL;
  g_autoptr (GVariantIter) tags = NULL;
  DyeRect cell = { 0 };
  guint plays;

  if (animation == NULL)
    return NULL;
  g_variant_get (animation, "((ii)uada(suuuu))", &cell.width, &cell.height, &plays, &durations,
                 &tags);

  const guint count = g_variant_iter_n_children (durations);
  g_autoptr (DyeFrames) frames =
      count > 0 ? dye_frames_new_for_file (cell.width, cell.height, count, NULL) : NULL;
  if (frames == NULL || frames->width != gimp_image_get_width (image)
      || frames->height != gimp_image_get_height (image))
    return NULL;

  frames->plays = plays;
  for (guint i = 0; i < count; i++)
    g_variant_iter_next (durations, "d", &frames->list[i].milliseconds);
  add_tags (frames, tags);
  return g_steal_pointer (&frames);
}

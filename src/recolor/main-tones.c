/* Finding the main mid-tone of a part, which `dye` takes when there is no anchor. */
#include "effects/anchor.h"
#include "image/oklab.h"
#include "recolor/sprite-private.h"

/* Equally light colours get an order too, since qsort would leave theirs to the platform. */
static int
darkest_first (const void *first, const void *second)
{
  const DyeColor a = ((const DyeEntry *) first)->color;
  const DyeColor b = ((const DyeEntry *) second)->color;
  const float lighter = dye_oklab_from_color (a).lightness - dye_oklab_from_color (b).lightness;

  return lighter != 0 ? (lighter > 0) - (lighter < 0) : memcmp (&a, &b, sizeof a);
}

/* The art has no say here, so that all sheets of a character are dyed alike. A ramp has more
 * shadows than highlights, so its main tone lies a little above the middle. */
DyeColor
dye_base_main_tone (const DyeRamp *base)
{
  g_autoptr (DyeRamp) shades = dye_ramp_copy_distinct (base);

  qsort (shades->entries, shades->length, sizeof (DyeEntry), darkest_first);
  return shades->entries[shades->length * 3 / 5].color;
}

/* Adds those @pixels of @band that are in @part to @search, or with -1 all of them. */
static gboolean
add_band (DyeAnchorSearch *search, DyeSprite *sprite, const DyeLayer *layer, int part,
          const DyeRect *band, const DyeColor *pixels)
{
  const gsize area = dye_rect_area (band);

  if (part < 0)
    {
      dye_anchor_search_add_pixels (search, pixels, DYE_FORMAT_BYTES, area);
      return TRUE;
    }

  const gboolean is_soft = dye_part_is_soft (dye_sprite_part (sprite, part));
  g_autofree DyeMatch *matches = g_new (DyeMatch, area);
  g_autofree float *weights = g_new (float, area);

  if (!(is_soft ? dye_sprite_weigh (sprite, layer, part, band, pixels, weights, matches, NULL)
                : dye_sprite_match (sprite, layer, band, pixels, matches, NULL)))
    return FALSE;
  for (gsize i = 0; i < area; i++)
    if (DYE_MATCH_PART (matches[i]) == (guint) part)
      dye_anchor_search_add (search, pixels[i], is_soft ? weights[i] : 1);
  return TRUE;
}

/* What is wrong with a layer is told when it is drawn, so here it only ends the layer. */
static void
add_layer (DyeAnchorSearch *search, DyeSprite *sprite, const DyeLayer *layer, int part)
{
  DyeRect rect;

  if (!dye_rect_intersect (&layer->rect, &sprite->document->canvas, &rect))
    return;

  g_autofree DyeColor *pixels = g_new (DyeColor, dye_rect_band_area (&rect));
  for (DyeRect band = { 0 }; dye_rect_next_band (&rect, &band);)
    if (!dye_document_read (sprite->document, layer, &band, DYE_FORMAT_BYTES, pixels, NULL)
        || !add_band (search, sprite, layer, part, &band, pixels))
      return;
}

/* Hidden layers count too, so that all frames and variants are dyed alike. */
DyeMainTone
dye_sprite_main_tone (const DyeSprite *sprite, int part)
{
  DyeMatching *matching = sprite->matching;
  DyeMainTone *tone = part >= 0 ? &matching->parts[part].tone : &matching->tone;
  const GPtrArray *layers = part >= 0 ? matching->parts[part].layers : sprite->document->layers;

  if (part >= 0 && dye_sprite_part (sprite, part)->base != NULL)
    return (DyeMainTone){ dye_base_main_tone (dye_sprite_part (sprite, part)->base) };
  if (tone->color.a > 0)
    return *tone;

  g_autoptr (DyeAnchorSearch) search = dye_anchor_search_new ();
  for (guint i = 0; i < layers->len; i++)
    {
      const DyeLayer *layer = layers->pdata[i];

      if (layer->children == NULL && dye_sprite_is_art (sprite, layer))
        add_layer (search, (DyeSprite *) sprite, layer, part);
    }
  *tone = (DyeMainTone){ dye_anchor_search_result (search), dye_anchor_search_is_painted (search) };
  return *tone;
}

DyeColor
dye_sprite_anchor (const DyeSprite *sprite, guint part)
{
  const DyeColor own = dye_sprite_part (sprite, part)->anchor;

  return own.a > 0 ? own : dye_sprite_main_tone (sprite, (int) part).color;
}

gboolean
dye_sprite_part_is_painted (const DyeSprite *sprite, guint part)
{
  return dye_part_is_soft (dye_sprite_part (sprite, part))
         || dye_sprite_main_tone (sprite, (int) part).is_painted;
}

#include "analysis/art.h"

#include "recolor/look.h"

DyeSprite *
dye_sprite_new_bare (DyeDocument *document, const DyeSpriteOptions *options, GError **error)
{
  g_autoptr (DyeRecipe) no_parts = dye_recipe_new ();

  return dye_sprite_new (document, no_parts, options, NULL, error);
}

static void
add_shown (gboolean *shown, const DyeSprite *sprite, const DyeVariant *variant,
           const DyeLayer *frame)
{
  g_autoptr (DyeLook) look = dye_look_new (sprite, variant, frame, NULL);

  for (guint i = 0; i < sprite->document->layers->len; i++)
    shown[i] |= look->shown[i];
}

GPtrArray *
dye_art_layers (const DyeSprite *sprite, gboolean hidden)
{
  const GPtrArray *all = sprite->document->layers;
  const GPtrArray *variants = sprite->recipe->variants;
  g_autoptr (GPtrArray) frames = dye_sprite_top_layers (sprite);
  g_autofree gboolean *shown = g_new0 (gboolean, all->len);
  GPtrArray *layers = g_ptr_array_new ();

  add_shown (shown, sprite, NULL, NULL);
  for (guint i = 0; sprite->frames->kind == DYE_FRAMES_LAYERS && i < frames->len; i++)
    add_shown (shown, sprite, NULL, frames->pdata[i]);
  for (guint i = 0; i < variants->len; i++)
    if (((const DyeVariant *) variants->pdata[i])->show != NULL)
      add_shown (shown, sprite, variants->pdata[i], NULL);

  for (guint i = 0; i < all->len; i++)
    {
      DyeLayer *layer = all->pdata[i];

      if (layer->children == NULL && dye_sprite_is_art (sprite, layer) && (shown[i] || hidden))
        g_ptr_array_add (layers, layer);
    }
  return layers;
}

void
dye_band_clear (DyeBand *band)
{
  g_free (band->pixels);
  g_free (band->deep);
  g_free (band->matches);
}

static gboolean
match_band (DyeBand *band, DyeSprite *sprite, const DyeLayer *layer, GError **error)
{
  const DyeRect *rect = &band->rect;
  DyeRect inside;

  memset (band->matches, 0, dye_rect_area (rect) * sizeof (DyeMatch));
  if (!dye_rect_intersect (rect, &sprite->document->canvas, &inside))
    return TRUE;
  for (int y = inside.y; y < inside.y + inside.height; y++)
    {
      const DyeRect row = { inside.x, y, inside.width, 1 };
      const gsize start = (gsize) (y - rect->y) * rect->width + (inside.x - rect->x);

      if (!dye_sprite_match (sprite, layer, &row, band->pixels + start, band->matches + start,
                             error))
        return FALSE;
    }
  return TRUE;
}

gboolean
dye_band_read (DyeBand *band, DyeSprite *sprite, const DyeLayer *layer, const DyeRect *rect,
               GError **error)
{
  DyeDocument *document = sprite->document;
  const gboolean is_deep = document->format == DYE_FORMAT_DEEP;
  const gsize count = dye_rect_area (rect);

  band->rect = *rect;
  if (band->room < count)
    {
      band->room = count;
      band->pixels = g_renew (DyeColor, band->pixels, count);
      band->matches = g_renew (DyeMatch, band->matches, count);
      band->deep = g_renew (DyeDeepColor, band->deep, is_deep ? count : 0);
    }
  if (!dye_document_read (document, layer, rect, document->format,
                          is_deep ? (void *) band->deep : (void *) band->pixels, error))
    return FALSE;
  if (is_deep)
    dye_pixels_convert (band->pixels, DYE_FORMAT_BYTES, band->deep, DYE_FORMAT_DEEP, count);
  return match_band (band, sprite, layer, error);
}

const DyeColor *
dye_match_entry (const DyeSprite *sprite, DyeMatch match)
{
  if (match == DYE_MATCH_FIXED)
    return NULL;

  const DyePart *part = sprite->recipe->parts->pdata[DYE_MATCH_PART (match)];
  return part->base != NULL ? &part->base->entries[DYE_MATCH_ENTRY (match)].color : NULL;
}

gboolean
dye_match_is_stray (const DyeSprite *sprite, DyeMatch match, DyeColor color)
{
  const DyeColor *entry = dye_match_entry (sprite, match);

  return entry != NULL && !dye_color_equal (dye_color_opaque (*entry), dye_color_opaque (color));
}

guint
dye_band_mend (DyeBand *band, const DyeSprite *sprite, const DyeFilter *filter,
               const float *coverage)
{
  const gsize count = dye_rect_area (&band->rect);
  g_autofree DyeColor *mended = g_memdup2 (band->pixels, count * sizeof (DyeColor));
  guint n_changed = 0;

  for (gsize i = 0; i < count; i++)
    if (dye_match_is_stray (sprite, band->matches[i], mended[i]))
      mended[i] = *dye_match_entry (sprite, band->matches[i]);
  dye_filter_apply (filter, mended, DYE_FORMAT_BYTES, count);

  for (gsize i = 0; i < count; i++)
    {
      const DyeColor color = { mended[i].r, mended[i].g, mended[i].b, band->pixels[i].a };
      const DyeDeepColor deep = dye_color_to_deep (color);
      const gboolean has_changed = !dye_color_equal (color, band->pixels[i]);

      if (color.a == 0 || (coverage != NULL && coverage[i] < 0.5F))
        continue;
      n_changed += has_changed;
      band->pixels[i] = color;
      if (band->deep != NULL && (has_changed || filter != NULL))
        band->deep[i] = (DyeDeepColor){ deep.r, deep.g, deep.b, band->deep[i].a };
    }
  return n_changed;
}

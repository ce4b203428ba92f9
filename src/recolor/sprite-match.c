/* What the pixels of a sprite mean. */
#include "recolor/sprite-private.h"

/* The matcher of the parts on a layer whose masks cover (x, y). Where no mask does, the parts
 * without one take over. */
static DyeMatcher *
find_matcher (DyeSprite *sprite, const DyeLayerState *state, int x, int y)
{
  g_autoptr (GArray) inside = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (GArray) unmasked = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < state->parts->len; i++)
    {
      const guint part = g_array_index (state->parts, guint, i);
      const DyePartMask *mask = sprite->matching->parts[part].mask;

      sprite->matching->parts[part].was_read = TRUE;
      if (mask == NULL)
        g_array_append_val (unmasked, part);
      else if (dye_part_mask_covers (mask, x, y))
        g_array_append_val (inside, part);
    }

  const GArray *parts = inside->len > 0 ? inside : unmasked;
  g_autoptr (GBytes) key = g_bytes_new (parts->data, parts->len * sizeof (guint));
  DyeMatcher *matcher = g_hash_table_lookup (sprite->matching->matchers, key);
  if (matcher == NULL)
    {
      matcher = dye_matcher_new (sprite->recipe, parts, sprite->options.tolerance,
                                 sprite->matching->matched);
      g_hash_table_insert (sprite->matching->matchers, g_steal_pointer (&key), matcher);
    }
  return matcher;
}

/* Where the run of pixels from (x, y) that the same masks cover ends, at @end at the latest. */
static int
find_run_end (const DyeSprite *sprite, const DyeLayerState *state, int x, int y, int end)
{
  for (int next = x + 1; next < end; next++)
    for (guint i = 0; i < state->parts->len; i++)
      {
        const DyePartMask *mask =
            sprite->matching->parts[g_array_index (state->parts, guint, i)].mask;

        if (mask != NULL
            && dye_part_mask_covers (mask, next, y) != dye_part_mask_covers (mask, x, y))
          return next;
      }
  return end;
}

gboolean
dye_sprite_match (DyeSprite *sprite, const DyeLayer *layer, const DyeRect *rect,
                  const DyeColor *pixels, DyeMatch *matches, GError **error)
{
  DyeLayerState *state = &sprite->matching->layers[layer->index];
  const int right = rect->x + rect->width;

  if (state->parts->len == 0)
    {
      memset (matches, 0, dye_rect_area (rect) * sizeof *matches);
      return TRUE;
    }
  if (state->matcher == NULL)
    state->matcher = find_matcher (sprite, state, -1, -1);

  for (int y = rect->y; y < rect->y + rect->height; y++)
    for (int x = rect->x; x < right;)
      {
        const int end = state->is_masked ? find_run_end (sprite, state, x, y, right) : right;
        DyeMatcher *matcher =
            state->is_masked ? find_matcher (sprite, state, x, y) : state->matcher;
        const int done = (int) dye_matcher_run (matcher, pixels, matches, end - x, error);

        x += done;
        if (x < end)
          {
            g_autofree char *where =
                g_strdup_printf (_ ("Layer \"%s\" at %d, %d"), layer->name, x, y);

            return dye_error_locate (error, where);
          }
        pixels += done;
        matches += done;
      }
  return TRUE;
}

gboolean
dye_sprite_survey (DyeSprite *sprite, const DyeLayer *layer, GError **error)
{
  DyeRect rect;

  if (dye_sprite_parts_on (sprite, layer)->len == 0
      || !dye_rect_intersect (&layer->rect, &sprite->document->canvas, &rect))
    return TRUE;

  g_autofree DyeColor *pixels = g_new (DyeColor, dye_rect_band_area (&rect));
  g_autofree DyeMatch *matches = g_new (DyeMatch, dye_rect_band_area (&rect));
  for (DyeRect band = { 0 }; dye_rect_next_band (&rect, &band);)
    if (!dye_document_read (sprite->document, layer, &band, DYE_FORMAT_BYTES, pixels, error)
        || !dye_sprite_match (sprite, layer, &band, pixels, matches, error))
      return FALSE;
  return TRUE;
}

static gboolean
fades_under (const GPtrArray *effects, DyeColor color)
{
  for (guint i = 0; i < effects->len && color.a == 255; i++)
    {
      DyeColor result = color;

      dye_filter_apply (effects->pdata[i], &result, DYE_FORMAT_BYTES, 1);
      if (result.a < 255)
        return TRUE;
    }
  return color.a < 255;
}

gboolean
dye_sprite_may_fade (const DyeSprite *sprite, DyeMatch match, DyeColor color)
{
  if (match == DYE_MATCH_FIXED)
    return FALSE;

  const DyePart *part = sprite->recipe->parts->pdata[DYE_MATCH_PART (match)];
  const GPtrArray *effects = sprite->matching->parts[DYE_MATCH_PART (match)].effects;
  const guint entry = DYE_MATCH_ENTRY (match);

  for (guint i = 0; i < part->ramps->len; i++)
    {
      const DyeEntry *swap = &((const DyeRamp *) part->ramps->pdata[i])->entries[entry];

      if (!swap->keep && fades_under (effects, swap->color))
        return TRUE;
    }
  return fades_under (effects, part->base != NULL ? part->base->entries[entry].color : color);
}

static gboolean
any_variant_picks_layers (const DyeRecipe *recipe)
{
  for (guint i = 0; i < recipe->variants->len; i++)
    {
      const DyeVariant *variant = recipe->variants->pdata[i];

      if (variant->show != NULL || variant->hide != NULL)
        return TRUE;
    }
  return FALSE;
}

gboolean
dye_sprite_check_matched (DyeSprite *sprite, GError **error)
{
  const GPtrArray *parts = sprite->recipe->parts;
  const gboolean layers_vary = any_variant_picks_layers (sprite->recipe);
  gboolean any = parts->len == 0;

  /* A part whose layers the variant hides has had no chance to match. */
  for (guint i = 0; i < parts->len; i++)
    any |= sprite->matching->matched[i]
           || (layers_vary && !sprite->matching->parts[i].was_read
               && !sprite->matching->parts[i].is_absent);
  if (!any)
    return dye_fail (error,
                     _ ("No part matches any pixel of \"%s\". A base must hold the colours that "
                        "its layers are drawn in; --tolerance takes near ones too."),
                     sprite->document->name);

  for (guint i = 0; i < parts->len; i++)
    {
      const DyePartState *state = &sprite->matching->parts[i];

      if (!sprite->matching->matched[i] && !state->is_absent && (state->was_read || !layers_vary))
        dye_warn (sprite->reporter, _ ("Part \"%s\" matches no visible pixel of \"%s\"."),
                  ((const DyePart *) parts->pdata[i])->name, sprite->document->name);
    }
  return TRUE;
}

/* Settling the colours that several parts on one layer list, by their shared masks. */
#include "recolor/shared-colors.h"

static void
link_rivals (const DyeSharedLayer *shared_layer)
{
  g_autoptr (GHashTable) latest = g_hash_table_new (NULL, NULL);
  const GArray *parts = shared_layer->state->parts;
  DyeMatch *rivals = shared_layer->rivals;

  for (guint i = 0; i < parts->len; i++)
    {
      const guint index = g_array_index (parts, guint, i);
      const DyePart *part = dye_sprite_part (shared_layer->sprite, index);

      if (part->base == NULL || (dye_part_has_mask (part) && part->mask_kind != DYE_MASK_SHARED))
        continue;
      for (guint entry = 0; entry < part->base->length; entry++)
        {
          void *color = dye_color_to_pointer (part->base->entries[entry].color);
          const DyeMatch before = GPOINTER_TO_UINT (g_hash_table_lookup (latest, color));
          const DyeMatch match = DYE_MATCH (index, entry);

          if (DYE_MATCH_PART (before) == index)
            continue;
          g_hash_table_insert (latest, color, GUINT_TO_POINTER (match));
          if (before == DYE_MATCH_FIXED)
            continue;
          rivals[match] = rivals[before] != 0 ? rivals[before] : before;
          rivals[before] = match;
        }
    }
}

/* What the colour of @match is in @part, or DYE_MATCH_FIXED when that part does not list it. */
static DyeMatch
find_in_part (const DyeSharedLayer *shared_layer, DyeMatch match, guint part)
{
  DyeMatch rival = match;

  while (DYE_MATCH_PART (rival) != part)
    {
      rival = shared_layer->rivals[rival];
      if (rival == match || rival == 0)
        return DYE_MATCH_FIXED;
    }
  return rival;
}

static gboolean
match_layer (const DyeSharedLayer *shared_layer, const DyeLayer *layer, GError **error)
{
  g_autofree DyeColor *pixels = g_new (DyeColor, dye_rect_band_area (&shared_layer->rect));
  DyeMatch *matches = shared_layer->matches;

  for (DyeRect band = { 0 }; dye_rect_next_band (&shared_layer->rect, &band);)
    {
      if (!dye_document_read (shared_layer->sprite->document, layer, &band, DYE_FORMAT_BYTES,
                              pixels, error)
          || !dye_sprite_match_unsettled (shared_layer->sprite, layer, &band, pixels, matches,
                                          error))
        return FALSE;
      for (const DyeMatch *end = matches + dye_rect_area (&band); matches < end; matches++)
        *matches |= shared_layer->rivals[*matches] != 0 ? DYE_MARK_OPEN : 0;
    }
  return TRUE;
}

/* Lists in @agreed the pixels, as guint32 offsets, that have the colour which the mask of @part
 * shows there. Returns how many others it shows where the layer has a colour of any part. */
static gsize
compare_with_mask (const DyeSharedLayer *shared_layer, guint part, GArray *agreed)
{
  const DyePartMask *mask = shared_layer->sprite->matching->parts[part].mask;
  const DyeRect window = dye_part_mask_window (mask, shared_layer->state->frame);
  const DyeRamp *base = dye_sprite_part (shared_layer->sprite, part)->base;
  const DyeRect *rect = &shared_layer->rect;
  gsize n_others = 0;

  for (int y = rect->y; y < MIN (rect->y + rect->height, window.height); y++)
    for (int x = rect->x; x < MIN (rect->x + rect->width, window.width); x++)
      {
        const DyeColor shown = dye_image_row (mask->picture, y)[window.x + x];
        const guint32 at = (guint32) (y - rect->y) * rect->width + (x - rect->x);

        if (shown.a == 0 || shared_layer->matches[at] == DYE_MATCH_FIXED)
          continue;

        const DyeMatch own =
            find_in_part (shared_layer, shared_layer->matches[at] & ~DYE_MARKS, part);
        if (own != DYE_MATCH_FIXED
            && dye_color_steps (base->entries[DYE_MATCH_ENTRY (own)].color, shown) == 0)
          g_array_append_val (agreed, at);
        else
          n_others++;
      }
  return n_others;
}

/* A mask that is wrong more often than right was made for another sheet, and is left out. */
static void
follow_mask (const DyeSharedLayer *shared_layer, guint part)
{
  g_autoptr (GArray) agreed = g_array_new (FALSE, FALSE, sizeof (guint32));

  if (compare_with_mask (shared_layer, part, agreed) > agreed->len)
    return;
  for (guint i = 0; i < agreed->len; i++)
    {
      DyeMatch *match = &shared_layer->matches[g_array_index (agreed, guint32, i)];

      if (*match & DYE_MARK_OPEN)
        *match = find_in_part (shared_layer, *match & ~DYE_MARKS, part);
    }
}

DyeMatch *
dye_sprite_settle (DyeSprite *sprite, const DyeLayer *layer, const DyeRect *rect, GError **error)
{
  const DyeLayerState *state = dye_sprite_layer_state (sprite, layer);
  g_autofree DyeMatch *matches = g_try_new (DyeMatch, dye_rect_area (rect));
  g_autofree DyeMatch *rivals = g_new0 (DyeMatch, DYE_MATCH (sprite->recipe->parts->len, 0));
  const DyeSharedLayer shared_layer = { sprite, state, *rect, matches, rivals };

  if (matches == NULL)
    return dye_fail_mask_memory (error);
  link_rivals (&shared_layer);
  if (!match_layer (&shared_layer, layer, error))
    return NULL;
  for (guint i = 0; i < state->parts->len; i++)
    if (dye_sprite_part (sprite, g_array_index (state->parts, guint, i))->mask_kind
        == DYE_MASK_SHARED)
      follow_mask (&shared_layer, g_array_index (state->parts, guint, i));
  if (!dye_shared_layer_guess (&shared_layer))
    return dye_fail_mask_memory (error);

  /* A part may have no colour of its own, and so have been passed over until now. */
  for (gsize i = 0; i < dye_rect_area (rect); i++)
    if (rivals[matches[i]] != 0)
      sprite->matching->log.matched[DYE_MATCH_PART (matches[i])] = TRUE;
  return g_steal_pointer (&matches);
}

/* What the pixels of a sprite mean. */
#include "recolor/sprite-private.h"

DyeMatcher *
dye_sprite_find_matcher (const DyeSprite *sprite, const GArray *parts)
{
  DyeMatching *matching = sprite->matching;
  g_autoptr (GBytes) key = g_bytes_new (parts->data, parts->len * sizeof (guint));
  DyeMatcher *matcher = g_hash_table_lookup (matching->matchers, key);

  if (matcher == NULL)
    {
      matcher = dye_matcher_new (sprite->recipe, parts, &matching->rules, &matching->log);
      g_hash_table_insert (matching->matchers, g_steal_pointer (&key), matcher);
    }
  return matcher;
}

static const DyePartMask *
find_hard_mask (const DyeSprite *sprite, guint part)
{
  const DyePartMask *mask = sprite->matching->parts[part].mask;

  return mask != NULL && mask->bits != NULL ? mask : NULL;
}

/* The matcher of the parts on a layer whose hard masks cover (x, y). Where no such mask does, the
 * parts without one take over. */
static DyeMatcher *
find_matcher_at (const DyeSprite *sprite, const DyeLayerState *state, int x, int y)
{
  g_autoptr (GArray) inside = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (GArray) unmasked = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < state->parts->len; i++)
    {
      const guint part = g_array_index (state->parts, guint, i);
      const DyePartMask *mask = find_hard_mask (sprite, part);

      if (mask == NULL && !dye_part_is_soft (dye_sprite_part (sprite, part)))
        g_array_append_val (unmasked, part);
      else if (mask != NULL && dye_part_mask_covers (mask, state->frame, x, y))
        g_array_append_val (inside, part);
    }
  return dye_sprite_find_matcher (sprite, inside->len > 0 ? inside : unmasked);
}

static DyeMatcher *
find_unmasked_matcher (const DyeSprite *sprite, DyeLayerState *state)
{
  if (state->matcher == NULL)
    state->matcher = find_matcher_at (sprite, state, -1, -1);
  return state->matcher;
}

/* Where the run of pixels from (x, y) that the same masks cover ends, at @end at the latest. */
static int
find_run_end (const DyeSprite *sprite, const DyeLayerState *state, int x, int y, int end)
{
  for (int next = x + 1; next < end; next++)
    for (guint i = 0; i < state->parts->len; i++)
      {
        const DyePartMask *mask = find_hard_mask (sprite, g_array_index (state->parts, guint, i));

        if (mask != NULL
            && dye_part_mask_covers (mask, state->frame, next, y)
                   != dye_part_mask_covers (mask, state->frame, x, y))
          return next;
      }
  return end;
}

guint8 *
dye_sprite_read_indices (const DyeSprite *sprite, const DyeLayer *layer, const DyeRect *rect)
{
  DyeRect inside;

  if (!dye_sprite_layer_state (sprite, layer)->by_index
      || !dye_rect_intersect (rect, &layer->rect, &inside))
    return NULL;

  g_autofree guint8 *read = g_malloc (dye_rect_area (&inside));
  if (!dye_document_read_indices (sprite->document, layer, &inside, read))
    return NULL;
  if (dye_rect_area (&inside) == dye_rect_area (rect))
    return g_steal_pointer (&read);

  guint8 *indices = g_malloc0 (dye_rect_area (rect));
  dye_pixels_copy (indices, rect, read, &inside, 1);
  return indices;
}

gboolean
dye_sprite_match_unsettled (DyeSprite *sprite, const DyeLayer *layer, const DyeRect *rect,
                            const DyeColor *pixels, DyeMatch *matches, GError **error)
{
  DyeLayerState *state = dye_sprite_layer_state (sprite, layer);
  const gboolean is_masked = dye_layer_state_has_mask (state, DYE_MASK_HARD);
  const int right = rect->x + rect->width;
  g_autofree guint8 *indices = dye_sprite_read_indices (sprite, layer, rect);
  gsize at = 0;

  for (int y = rect->y; y < rect->y + rect->height; y++)
    for (int x = rect->x; x < right;)
      {
        const int end = is_masked ? find_run_end (sprite, state, x, y, right) : right;
        DyeMatcher *matcher = is_masked ? find_matcher_at (sprite, state, x, y)
                                        : find_unmasked_matcher (sprite, state);
        const gsize done = dye_matcher_run (matcher, pixels + at, indices ? indices + at : NULL,
                                            matches + at, end - x, error);

        x += (int) done;
        at += done;
        if (x < end)
          {
            g_autofree char *where =
                g_strdup_printf (_ ("Layer \"%s\" at %d, %d"), layer->name, x, y);

            return dye_error_locate (error, where);
          }
      }
  return TRUE;
}

/* A shared colour depends on the pixels round it, so the whole layer is settled once. */
static gboolean
match_settled (DyeSprite *sprite, const DyeLayer *layer, const DyeRect *rect, DyeMatch *matches,
               GError **error)
{
  DyeLayerState *state = dye_sprite_layer_state (sprite, layer);
  DyeRect whole;

  memset (matches, 0, dye_rect_area (rect) * sizeof *matches);
  if (!dye_rect_intersect (&layer->rect, &sprite->document->canvas, &whole))
    return TRUE;
  if (state->settled == NULL)
    state->settled = dye_sprite_settle (sprite, layer, &whole, error);
  if (state->settled != NULL)
    dye_pixels_copy (matches, rect, state->settled, &whole, sizeof *matches);
  return state->settled != NULL;
}

gboolean
dye_sprite_match (DyeSprite *sprite, const DyeLayer *layer, const DyeRect *rect,
                  const DyeColor *pixels, DyeMatch *matches, GError **error)
{
  DyeLayerState *state = dye_sprite_layer_state (sprite, layer);

  state->was_read = TRUE;
  if (state->parts->len == 0)
    {
      memset (matches, 0, dye_rect_area (rect) * sizeof *matches);
      return TRUE;
    }
  return dye_layer_state_has_mask (state, DYE_MASK_SHARED)
             ? match_settled (sprite, layer, rect, matches, error)
             : dye_sprite_match_unsettled (sprite, layer, rect, pixels, matches, error);
}

void
dye_sprite_match_colors (const DyeSprite *sprite, const DyeLayer *layer, const DyeColor *colors,
                         gboolean is_table, DyeMatch *matches, gsize count)
{
  g_mutex_lock (&sprite->matching->color_lock);

  const DyeMatcher *matcher =
      find_unmasked_matcher (sprite, dye_sprite_layer_state (sprite, layer));

  g_mutex_unlock (&sprite->matching->color_lock);
  for (gsize i = 0; i < count; i++)
    matches[i] = dye_matcher_ask (matcher, colors[i], is_table ? (int) i : -1);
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

static gboolean
entry_fades (const DyePart *part, guint entry, const GPtrArray *effects, DyeColor color)
{
  for (guint i = 0; i < part->ramps->len; i++)
    {
      const DyeEntry *swap = &((const DyeRamp *) part->ramps->pdata[i])->entries[entry];

      if (!swap->keep && fades_under (effects, swap->color))
        return TRUE;
    }
  return fades_under (effects, part->base != NULL ? part->base->entries[entry].color : color);
}

gboolean
dye_sprite_may_fade (const DyeSprite *sprite, DyeMatch match, DyeColor color)
{
  if (match == DYE_MATCH_FIXED)
    return FALSE;

  const DyePart *part = sprite->recipe->parts->pdata[DYE_MATCH_PART (match)];
  const GPtrArray *effects = sprite->matching->parts[DYE_MATCH_PART (match)].effects;
  const guint own = DYE_MATCH_ENTRY (match);
  const DyeCycle *cycle = &part->cycle;

  /* An entry that cycles shows the colour of each of the others in turn. */
  for (guint step = 0; step < (cycle->milliseconds > 0 ? dye_cycle_length (cycle) : 1); step++)
    if (entry_fades (part, dye_cycle_source (cycle, own, (guint64) step * cycle->milliseconds),
                     effects, color))
      return TRUE;
  return FALSE;
}

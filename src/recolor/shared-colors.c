/* Settling the colours that several parts on one layer list. First their shared masks speak, and
 * then each pixel that is left goes with its neighbours. Stored recipes rely on this rule, so it
 * must never change. */
#include "recolor/sprite-private.h"

/* Set in the match of a pixel whose part is still open, and of one that is due in the next wave. */
#define OPEN 0x80000000U
#define QUEUED 0x40000000U
#define MARKS (OPEN | QUEUED)

typedef struct
{
  DyeSprite *sprite;
  const DyeLayerState *state;
  DyeRect rect;
  DyeMatch *matches; /* one for each pixel of the rectangle */

  /* The entries that different parts have for one colour form a ring. For each match, this is the
   * next in its ring, or 0 when no other part lists its colour. */
  DyeMatch *rivals;
} Settling;

static void
link_rivals (const Settling *settling)
{
  g_autoptr (GHashTable) latest = g_hash_table_new (NULL, NULL);
  const GArray *parts = settling->state->parts;
  DyeMatch *rivals = settling->rivals;

  for (guint i = 0; i < parts->len; i++)
    {
      const guint index = g_array_index (parts, guint, i);
      const DyePart *part = dye_sprite_part (settling->sprite, index);

      if (part->base == NULL || (dye_part_has_mask (part) && part->mask_kind != DYE_MASK_SHARED))
        continue;
      for (guint entry = 0; entry < part->base->length; entry++)
        {
          void *color = GUINT_TO_POINTER (dye_color_bits (part->base->entries[entry].color));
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
find_in_part (const Settling *settling, DyeMatch match, guint part)
{
  DyeMatch rival = match;

  while (DYE_MATCH_PART (rival) != part)
    {
      rival = settling->rivals[rival];
      if (rival == match || rival == 0)
        return DYE_MATCH_FIXED;
    }
  return rival;
}

static gboolean
match_layer (const Settling *settling, const DyeLayer *layer, GError **error)
{
  g_autofree DyeColor *pixels = g_new (DyeColor, dye_rect_band_area (&settling->rect));
  DyeMatch *matches = settling->matches;

  for (DyeRect band = { 0 }; dye_rect_next_band (&settling->rect, &band);)
    {
      if (!dye_document_read (settling->sprite->document, layer, &band, DYE_FORMAT_BYTES, pixels,
                              error)
          || !dye_sprite_match_unsettled (settling->sprite, layer, &band, pixels, matches, error))
        return FALSE;
      for (const DyeMatch *end = matches + dye_rect_area (&band); matches < end; matches++)
        *matches |= settling->rivals[*matches] != 0 ? OPEN : 0;
    }
  return TRUE;
}

/* Lists in @agreed the pixels, as guint32 offsets, that have the colour which the mask of @part
 * shows there. Returns how many others it shows where the layer has a colour of any part. */
static gsize
compare_with_mask (const Settling *settling, guint part, GArray *agreed)
{
  const DyePartMask *mask = settling->sprite->matching->parts[part].mask;
  const DyeRect window = dye_part_mask_window (mask, settling->state->frame);
  const DyeRamp *base = dye_sprite_part (settling->sprite, part)->base;
  const DyeRect *rect = &settling->rect;
  gsize n_others = 0;

  for (int y = rect->y; y < MIN (rect->y + rect->height, window.height); y++)
    for (int x = rect->x; x < MIN (rect->x + rect->width, window.width); x++)
      {
        const DyeColor shown = dye_image_row (mask->picture, y)[window.x + x];
        const guint32 at = (guint32) (y - rect->y) * rect->width + (x - rect->x);

        if (shown.a == 0 || settling->matches[at] == DYE_MATCH_FIXED)
          continue;

        const DyeMatch own = find_in_part (settling, settling->matches[at] & ~MARKS, part);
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
follow_mask (const Settling *settling, guint part)
{
  g_autoptr (GArray) agreed = g_array_new (FALSE, FALSE, sizeof (guint32));

  if (compare_with_mask (settling, part, agreed) > agreed->len)
    return;
  for (guint i = 0; i < agreed->len; i++)
    {
      DyeMatch *match = &settling->matches[g_array_index (agreed, guint32, i)];

      if (*match & OPEN)
        *match = find_in_part (settling, *match & ~MARKS, part);
    }
}

/* Fills @found with the offsets of the neighbours of the pixel @at, and returns how many. */
static guint
list_neighbors (const Settling *settling, guint32 at, guint32 *found)
{
  const int width = settling->rect.width;
  const int x = (int) (at % width);
  const int y = (int) (at / width);
  guint count = 0;

  for (int row = MAX (y - 1, 0); row <= MIN (y + 1, settling->rect.height - 1); row++)
    for (int column = MAX (x - 1, 0); column <= MIN (x + 1, width - 1); column++)
      if (row != y || column != x)
        found[count++] = (guint32) row * width + column;
  return count;
}

/* The open pixel @at as a colour of the part that most of its settled neighbours are in, or
 * DYE_MATCH_FIXED if none is in a part that lists it. Corners count half; ties go to the first. */
static DyeMatch
take_vote (const Settling *settling, guint32 at)
{
  const DyeMatch first = settling->matches[at] & ~MARKS;
  guint32 neighbors[8];
  const guint count = list_neighbors (settling, at, neighbors);
  DyeMatch winner = DYE_MATCH_FIXED;
  DyeMatch rival = first;
  guint most = 0;

  do
    {
      guint votes = 0;

      for (guint i = 0; i < count; i++)
        {
          const guint32 distance = MAX (at, neighbors[i]) - MIN (at, neighbors[i]);

          /* The marks of an open neighbour make it no part at all. */
          if (DYE_MATCH_PART (settling->matches[neighbors[i]]) == DYE_MATCH_PART (rival))
            votes += distance == 1 || distance == (guint32) settling->rect.width ? 2 : 1;
        }
      winner = votes > most ? rival : winner;
      most = MAX (most, votes);
      rival = settling->rivals[rival];
    }
  while (rival != first);
  return winner;
}

/* Settles the pixels of @wave all at once, and returns the open neighbours of those it could. */
static GArray *
settle_wave (const Settling *settling, const GArray *wave)
{
  const guint32 *places = (const guint32 *) wave->data;
  g_autofree DyeMatch *winners = g_new (DyeMatch, wave->len);
  GArray *next = g_array_new (FALSE, FALSE, sizeof (guint32));
  DyeMatch *matches = settling->matches;

  for (guint i = 0; i < wave->len; i++)
    winners[i] = take_vote (settling, places[i]);
  for (guint i = 0; i < wave->len; i++)
    matches[places[i]] = winners[i] != DYE_MATCH_FIXED ? winners[i] : matches[places[i]] & ~QUEUED;
  for (guint i = 0; i < wave->len; i++)
    {
      guint32 neighbors[8];
      const guint count =
          winners[i] != DYE_MATCH_FIXED ? list_neighbors (settling, places[i], neighbors) : 0;

      for (guint j = 0; j < count; j++)
        if ((matches[neighbors[j]] & MARKS) == OPEN)
          {
            matches[neighbors[j]] |= QUEUED;
            g_array_append_val (next, neighbors[j]);
          }
    }
  return next;
}

/* Returns how many pixels were open. Those that no wave reaches stay with the first part. */
static gsize
follow_neighbors (const Settling *settling)
{
  const guint32 area = (guint32) dye_rect_area (&settling->rect);
  g_autoptr (GArray) wave = g_array_new (FALSE, FALSE, sizeof (guint32));

  for (guint32 at = 0; at < area; at++)
    if (settling->matches[at] & OPEN)
      g_array_append_val (wave, at);

  const gsize n_open = wave->len;
  while (wave->len > 0)
    {
      g_autoptr (GArray) done = wave;

      wave = settle_wave (settling, done);
    }
  for (guint32 at = 0; at < area; at++)
    settling->matches[at] &= ~MARKS;
  return n_open;
}

DyeMatch *
dye_sprite_settle (DyeSprite *sprite, const DyeLayer *layer, const DyeRect *rect, GError **error)
{
  const DyeLayerState *state = dye_sprite_layer_state (sprite, layer);
  g_autofree DyeMatch *matches = g_try_new (DyeMatch, dye_rect_area (rect));
  g_autofree DyeMatch *rivals = g_new0 (DyeMatch, DYE_MATCH (sprite->recipe->parts->len, 0));
  const Settling settling = { sprite, state, *rect, matches, rivals };

  if (matches == NULL)
    return dye_fail_null (error, _ ("There is not enough memory for the masks of this sprite."));
  link_rivals (&settling);
  if (!match_layer (&settling, layer, error))
    return NULL;
  for (guint i = 0; i < state->parts->len; i++)
    if (dye_sprite_part (sprite, g_array_index (state->parts, guint, i))->mask_kind
        == DYE_MASK_SHARED)
      follow_mask (&settling, g_array_index (state->parts, guint, i));
  sprite->matching->n_guessed += follow_neighbors (&settling);

  /* A part may have no colour of its own, and so have been passed over until now. */
  for (gsize i = 0; i < dye_rect_area (rect); i++)
    if (rivals[matches[i]] != 0)
      sprite->matching->log.matched[DYE_MATCH_PART (matches[i])] = TRUE;
  return g_steal_pointer (&matches);
}

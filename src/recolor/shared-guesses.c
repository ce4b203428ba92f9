/* Finding parts for the pixels of shared colours that no mask has settled: those that the artist
 * has added since, and all those of another sheet. Neighbours are the best sign. But where trousers
 * and boots are drawn in one ramp they tell nothing, and then the masks show how high up each part
 * lies. */
#include "recolor/shared-colors.h"

/* A pixel's level is how many pixels of shared colours come before it in its column without a gap,
 * counted from below or from above, up to this many. */
#define TOP_LEVEL 255

/* Fills @found with the offsets of the neighbours of the pixel @at, and returns how many. */
static guint
list_neighbors (const DyeSharedLayer *shared_layer, guint32 at, guint32 *found)
{
  const int width = shared_layer->rect.width;
  const int x = (int) (at % width);
  const int y = (int) (at / width);
  guint count = 0;

  for (int row = MAX (y - 1, 0); row <= MIN (y + 1, shared_layer->rect.height - 1); row++)
    for (int column = MAX (x - 1, 0); column <= MIN (x + 1, width - 1); column++)
      if (row != y || column != x)
        found[count++] = (guint32) row * width + column;
  return count;
}

/* The open pixel @at as a colour of the part that most of its settled neighbours are in, or
 * DYE_MATCH_FIXED if none is in a part that lists it. Corners count half, and ties go to the first.
 * With @must_agree, votes for two parts also give DYE_MATCH_FIXED. */
static DyeMatch
take_vote (const DyeSharedLayer *shared_layer, guint32 at, gboolean must_agree)
{
  const DyeMatch first = shared_layer->matches[at] & ~DYE_MARKS;
  guint32 neighbors[8];
  const guint count = list_neighbors (shared_layer, at, neighbors);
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
          if (DYE_MATCH_PART (shared_layer->matches[neighbors[i]]) == DYE_MATCH_PART (rival))
            votes += distance == 1 || distance == (guint32) shared_layer->rect.width ? 2 : 1;
        }
      if (must_agree && votes > 0 && most > 0)
        return DYE_MATCH_FIXED;
      winner = votes > most ? rival : winner;
      most = MAX (most, votes);
      rival = shared_layer->rivals[rival];
    }
  while (rival != first);
  return winner;
}

/* Settles the pixels of @wave by their neighbours, all at once. */
static void
settle_wave (const DyeSharedLayer *shared_layer, const GArray *wave, gboolean must_agree)
{
  const guint32 *places = (const guint32 *) wave->data;
  g_autofree DyeMatch *winners = g_new (DyeMatch, wave->len);
  DyeMatch *matches = shared_layer->matches;

  for (guint i = 0; i < wave->len; i++)
    winners[i] = take_vote (shared_layer, places[i], must_agree);
  for (guint i = 0; i < wave->len; i++)
    matches[places[i]] =
        winners[i] != DYE_MATCH_FIXED ? winners[i] : matches[places[i]] & ~DYE_MARK_QUEUED;
}

/* The open neighbours of those pixels of @wave that have been settled. */
static GArray *
list_next_wave (const DyeSharedLayer *shared_layer, const GArray *wave)
{
  const guint32 *places = (const guint32 *) wave->data;
  GArray *next = g_array_new (FALSE, FALSE, sizeof (guint32));
  DyeMatch *matches = shared_layer->matches;

  for (guint i = 0; i < wave->len; i++)
    {
      guint32 neighbors[8];
      const guint count = !(matches[places[i]] & DYE_MARK_OPEN)
                              ? list_neighbors (shared_layer, places[i], neighbors)
                              : 0;

      for (guint j = 0; j < count; j++)
        if ((matches[neighbors[j]] & DYE_MARKS) == DYE_MARK_OPEN)
          {
            matches[neighbors[j]] |= DYE_MARK_QUEUED;
            g_array_append_val (next, neighbors[j]);
          }
    }
  return next;
}

/* The offsets, as guint32, of the pixels that are open. */
static GArray *
list_open (const DyeSharedLayer *shared_layer)
{
  GArray *open = g_array_new (FALSE, FALSE, sizeof (guint32));

  for (guint32 at = 0; at < dye_rect_area (&shared_layer->rect); at++)
    if (shared_layer->matches[at] & DYE_MARK_OPEN)
      g_array_append_val (open, at);
  return open;
}

/* Is given the @match of a pixel and its @level. @seen is the set of such pairs in the masks. */
typedef void (*Visit) (const DyeSharedLayer *shared_layer, GHashTable *seen, DyeMatch *match,
                       guint level);

static void *
level_key (DyeMatch match, guint level)
{
  return GUINT_TO_POINTER (match * (TOP_LEVEL + 1) + level);
}

static void
note_level (G_GNUC_UNUSED const DyeSharedLayer *shared_layer, GHashTable *seen, DyeMatch *match,
            guint level)
{
  g_hash_table_add (seen, level_key (*match, level));
}

/* Settles a pixel if just one part has its colour on that level. It stays open if one of the parts
 * has no mask, since that might have the colour anywhere. */
static void
settle_by_level (const DyeSharedLayer *shared_layer, GHashTable *seen, DyeMatch *match, guint level)
{
  const DyeMatch first = *match & ~DYE_MARKS;
  DyeMatch winner = DYE_MATCH_FIXED;
  DyeMatch rival = first;

  if (!(*match & DYE_MARK_OPEN))
    return;
  do
    {
      const gboolean is_seen = g_hash_table_contains (seen, level_key (rival, level));

      if ((is_seen && winner != DYE_MATCH_FIXED)
          || shared_layer->sprite->matching->parts[DYE_MATCH_PART (rival)].mask == NULL)
        return;
      winner = is_seen ? rival : winner;
      rival = shared_layer->rivals[rival];
    }
  while (rival != first);
  *match = winner != DYE_MATCH_FIXED ? winner : *match;
}

static void
walk_levels (const DyeSharedLayer *shared_layer, gboolean from_below, Visit visit, GHashTable *seen)
{
  const DyeRect *rect = &shared_layer->rect;
  g_autofree guint8 *levels = g_malloc0 (rect->width);

  for (int step = 0; step < rect->height; step++)
    {
      const gsize y = from_below ? rect->height - 1 - step : step;
      DyeMatch *row = shared_layer->matches + y * rect->width;

      for (int x = 0; x < rect->width; x++)
        {
          const gboolean is_shared = shared_layer->rivals[row[x] & ~DYE_MARKS] != 0;

          if (is_shared)
            visit (shared_layer, seen, &row[x], levels[x]);
          levels[x] = is_shared ? MIN (levels[x] + 1, TOP_LEVEL) : 0;
        }
    }
}

/* The shared mask of the layer's part number @index, or NULL if it has none. */
static const DyePartMask *
find_shared_mask (const DyeSharedLayer *shared_layer, guint index)
{
  const guint part = g_array_index (shared_layer->state->parts, guint, index);
  const DyePartMask *mask = shared_layer->sprite->matching->parts[part].mask;

  return mask != NULL && mask->picture != NULL ? mask : NULL;
}

static DyeMatch
match_in_part (const DyeSprite *sprite, guint part, DyeColor color)
{
  const DyeRamp *base = dye_sprite_part (sprite, part)->base;
  const int exact = dye_ramp_find (base, color);
  const int entry = exact >= 0 ? exact : dye_ramp_find (base, dye_color_opaque (color));

  return entry >= 0 ? DYE_MATCH (part, entry) : DYE_MATCH_FIXED;
}

/* Gives @original the size and the matches of the sheet that the masks were made for, as far as
 * they show it. The caller frees the matches, which are NULL when there is no memory for them. */
static void
piece_together (DyeSharedLayer *original)
{
  const GArray *parts = original->state->parts;
  DyeRect *rect = &original->rect;

  *rect = (DyeRect){ 0 };
  for (guint i = 0; i < parts->len; i++)
    if (find_shared_mask (original, i) != NULL)
      {
        const DyeRect window = dye_part_mask_window (find_shared_mask (original, i), 0);

        *rect =
            (DyeRect){ 0, 0, MAX (rect->width, window.width), MAX (rect->height, window.height) };
      }

  original->matches = g_try_new0 (DyeMatch, dye_rect_area (rect));
  for (guint i = 0; original->matches != NULL && i < parts->len; i++)
    {
      const DyePartMask *mask = find_shared_mask (original, i);
      const DyeRect window =
          mask != NULL ? dye_part_mask_window (mask, original->state->frame) : (DyeRect){ 0 };

      for (int y = 0; y < window.height; y++)
        {
          const DyeColor *shown = dye_image_row (mask->picture, y) + window.x;

          for (int x = 0; x < window.width; x++)
            if (shown[x].a > 0)
              original->matches[(gsize) y * rect->width + x] =
                  match_in_part (original->sprite, g_array_index (parts, guint, i), shown[x]);
        }
    }
}

static gboolean
follow_levels (const DyeSharedLayer *shared_layer)
{
  DyeSharedLayer original = *shared_layer;

  piece_together (&original);
  if (original.matches == NULL)
    return FALSE;
  for (guint pass = 0; pass < 2; pass++)
    {
      g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);

      walk_levels (&original, pass == 0, note_level, seen);
      walk_levels (shared_layer, pass == 0, settle_by_level, seen);
    }
  g_free (original.matches);
  return TRUE;
}

gboolean
dye_shared_layer_guess (const DyeSharedLayer *shared_layer)
{
  g_autoptr (GArray) open = list_open (shared_layer);

  shared_layer->sprite->matching->n_guessed += open->len;
  if (open->len == 0)
    return TRUE;
  settle_wave (shared_layer, open, TRUE);
  if (!follow_levels (shared_layer))
    return FALSE;

  /* Pixels that no wave reaches stay with the first part that lists their colour. */
  g_autoptr (GArray) wave = list_open (shared_layer);
  while (wave->len > 0)
    {
      g_autoptr (GArray) done = wave;

      settle_wave (shared_layer, done, FALSE);
      wave = list_next_wave (shared_layer, done);
    }
  for (guint i = 0; i < open->len; i++)
    shared_layer->matches[g_array_index (open, guint32, i)] &= ~DYE_MARKS;
  return TRUE;
}

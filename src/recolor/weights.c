/* How far pixels are in soft parts. */
#include "recolor/sprite-private.h"

/* A part with neither a base nor fixed colours takes every pixel that can be seen. */
static gboolean
match_alone (DyeSprite *sprite, const DyeLayer *layer, guint index, const DyeRect *row,
             const DyeColor *pixels, DyeMatch *matches, GError **error)
{
  const DyePart *part = dye_sprite_part (sprite, index);
  DyePartState *state = &sprite->matching->parts[index];
  const int width = row->width;

  if (part->base == NULL && part->fixed->length == 0)
    {
      for (int x = 0; x < width; x++)
        matches[x] = pixels[x].a > 0 ? DYE_MATCH (index, 0) : DYE_MATCH_FIXED;
      return TRUE;
    }

  g_autofree guint8 *indices = dye_sprite_read_indices (sprite, layer, row);
  if (state->matcher == NULL)
    state->matcher = dye_sprite_find_matcher (sprite, &(GArray){ (char *) &index, 1 });
  return dye_matcher_run (state->matcher, pixels, indices, matches, width, error) == (gsize) width;
}

static gboolean
weigh_row (DyeSprite *sprite, const DyeLayer *layer, guint part, const DyeRect *row,
           const DyeColor *pixels, float *weights, DyeMatch *matches, GError **error)
{
  const DyePartMask *mask = sprite->matching->parts[part].mask;
  DyeLayerState *state = dye_sprite_layer_state (sprite, layer);
  DyeRect inside;
  guint any = 0;

  state->was_read = TRUE;
  memset (weights, 0, row->width * sizeof *weights);
  memset (matches, 0, row->width * sizeof *matches);
  if (!dye_rect_intersect (row, &sprite->document->canvas, &inside))
    return TRUE;

  const int skipped = inside.x - row->x;
  const int width = inside.width;
  const guint16 *stored = mask->weights + (gsize) row->y * mask->width
                          + dye_part_mask_window (mask, state->frame).x + inside.x;
  weights += skipped;
  matches += skipped;
  if (!match_alone (sprite, layer, part, &inside, pixels + skipped, matches, error))
    return FALSE;
  for (int x = 0; x < width; x++)
    {
      const int weight = stored[x] * (matches[x] != DYE_MATCH_FIXED);

      weights[x] = (float) weight / DYE_FULL_WEIGHT;
      matches[x] = weight > 0 ? matches[x] : DYE_MATCH_FIXED;
      any |= weight;
    }
  sprite->matching->log.matched[part] |= any != 0;
  return TRUE;
}

gboolean
dye_sprite_weigh (DyeSprite *sprite, const DyeLayer *layer, guint part, const DyeRect *rect,
                  const DyeColor *pixels, float *weights, DyeMatch *matches, GError **error)
{
  for (int y = 0; y < rect->height; y++)
    {
      const DyeRect row = { rect->x, rect->y + y, rect->width, 1 };
      const gsize start = (gsize) y * rect->width;

      if (!weigh_row (sprite, layer, part, &row, pixels + start, weights + start, matches + start,
                      error))
        return FALSE;
    }
  return TRUE;
}

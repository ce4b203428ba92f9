#include "recolor/piles.h"

#include "image/compositor.h"
#include "image/memo.h"
#include "recolor/sprite-private.h"

/* Past this many pixels, two bytes each are more memory than reading the art again is worth. */
#define MOST_WIDE_PIXELS ((gsize) 1 << 25)

/* Stretches of this many pixels are looked at together, and passed over where they are empty. */
#define BLOCK 32

typedef struct
{
  DyePiles *piles;
  DyeSprite *sprite;
  const DyeLook *look;
  gboolean gave_up;

  DyeRect band;     /* the rows of the canvas that are being indexed */
  guint16 *seen;    /* for each pixel of the band, the node that the layers so far lead to */
  DyeColor *pixels; /* the band's pixels of the layer that is being added */
  guint32 *own;     /* for one row of that layer, each pixel's node as if nothing lay above it */

  /* The memo knows such a node for each colour of the remembered layer. */
  DyeMemo *memo;
  const DyeLayer *remembered;

  gboolean mixes_its_own_way; /* a layer so far does not blend as dye_pixels_over does */
} Indexer;

static gsize
area_of (const DyePiles *piles)
{
  return (gsize) piles->width * piles->height;
}

DyePiles *
dye_piles_new (const DyeSprite *sprite, guint n_frames)
{
  const DyeRect *canvas = &sprite->document->canvas;
  DyePiles *piles = g_new (DyePiles, 1);

  *piles = (DyePiles){ .width = canvas->width * (int) n_frames,
                       .height = canvas->height,
                       .count = 1,
                       .tree = dye_pile_tree_new () };
  piles->bytes = g_try_malloc0 (area_of (piles));
  return piles;
}

void
dye_piles_free (DyePiles *piles)
{
  g_free (piles->bytes);
  g_free (piles->wide);
  dye_pile_tree_free (piles->tree);
  g_free (piles);
}

static guint16
find_node (Indexer *indexer, guint16 parent, DyeColor color, DyeMatch match)
{
  const guint16 node =
      dye_pile_tree_find (indexer->piles->tree, indexer->sprite, parent, color, match);

  indexer->gave_up |= node == 0;
  return node;
}

static guint16
find_own_node (Indexer *indexer, DyeColor color, DyeMatch match)
{
  const DyePart *part = match != DYE_MATCH_FIXED
                            ? indexer->sprite->recipe->parts->pdata[DYE_MATCH_PART (match)]
                            : NULL;

  /* Every variant paints over the colours within the tolerance of an entry, so they are one. */
  if (part != NULL && part->base != NULL)
    memcpy (&color, &part->base->entries[DYE_MATCH_ENTRY (match)].color, offsetof (DyeColor, a));
  return color.a > 0 ? find_node (indexer, 0, color, match) : 0;
}

static gboolean
find_own_by_memo (Indexer *indexer, const DyeLayer *layer, const DyeRect *row,
                  const DyeColor *pixels, GError **error)
{
  for (int x = 0; !indexer->gave_up; x++)
    {
      DyeMatch match;

      x += (int) dye_memo_recall (indexer->memo, pixels + x, indexer->own + x, row->width - x);
      if (x == row->width)
        break;
      if (!dye_sprite_match (indexer->sprite, layer, &(DyeRect){ row->x + x, row->y, 1, 1 },
                             pixels + x, &match, error))
        return FALSE;
      indexer->own[x] = find_own_node (indexer, pixels[x], match);
      dye_memo_add (indexer->memo, pixels[x], indexer->own[x]);
    }
  return TRUE;
}

static gboolean
find_own_by_place (Indexer *indexer, const DyeLayer *layer, const DyeRect *row,
                   const DyeColor *pixels, GError **error)
{
  if (!dye_sprite_match (indexer->sprite, layer, row, pixels, indexer->own, error))
    return FALSE;
  for (int x = 0; x < row->width; x++)
    indexer->own[x] = find_own_node (indexer, pixels[x], indexer->own[x]);
  return TRUE;
}

/* The node for the pixel @own where it lies under the node @above. */
static guint16
see_through (Indexer *indexer, guint16 above, guint16 own)
{
  const DyePileNode *nodes = indexer->piles->tree->nodes;

  if (above == 0 || own == 0)
    return above | own;
  if (nodes[above].is_opaque)
    return above;

  indexer->gave_up |= indexer->mixes_its_own_way;
  return find_node (indexer, above, nodes[own].color, nodes[own].match);
}

static inline void
lay_block_under (Indexer *indexer, guint16 *restrict seen, const guint32 *restrict own, int count)
{
  guint overlaps = 0;

  for (int x = 0; x < count; x++)
    overlaps |= (seen[x] != 0) & (own[x] != 0);
  if (overlaps)
    for (int x = 0; x < count; x++)
      seen[x] = see_through (indexer, seen[x], own[x]);
  else
    for (int x = 0; x < count; x++)
      seen[x] |= own[x];
}

static void
lay_row_under (Indexer *indexer, guint16 *seen, int width)
{
  int x = 0;

  for (; width - x >= BLOCK; x += BLOCK)
    lay_block_under (indexer, seen + x, indexer->own + x, BLOCK);
  lay_block_under (indexer, seen + x, indexer->own + x, width - x);
}

static gboolean
add_layer (void *data, const DyeVisit *visit, GError **error)
{
  Indexer *indexer = data;
  const DyeLayer *layer = visit->layer;
  const DyeRect *band = &indexer->band;
  const DyeRect overlap = visit->rect;
  const gboolean by_color = dye_sprite_color_says_all (indexer->sprite, layer);

  indexer->mixes_its_own_way |= dye_blend_is_aseprite (layer->blend);
  indexer->gave_up |= layer->children != NULL || !dye_layer_is_plain (layer)
                      || dye_sprite_has_soft_parts (indexer->sprite, layer);
  if (indexer->gave_up)
    return TRUE;
  if (!dye_document_read (indexer->sprite->document, layer, &overlap, DYE_FORMAT_BYTES,
                          indexer->pixels, error))
    return FALSE;
  if (indexer->remembered != layer)
    memset (indexer->memo, 0, sizeof *indexer->memo);
  indexer->remembered = layer;

  for (int y = 0; y < overlap.height && !indexer->gave_up; y++)
    {
      const DyeRect row = { overlap.x, overlap.y + y, overlap.width, 1 };

      if (!(by_color ? find_own_by_memo : find_own_by_place) (
              indexer, layer, &row, indexer->pixels + (gsize) y * row.width, error))
        return FALSE;
      if (!indexer->gave_up)
        lay_row_under (indexer, indexer->seen + (gsize) (row.y - band->y) * band->width + row.x,
                       row.width);
    }
  return TRUE;
}

static inline void
number_block (DyePiles *piles, guint16 *seen, gsize count)
{
  DyePileNode *nodes = piles->tree->nodes;
  guint16 any = 0;

  for (gsize i = 0; i < count; i++)
    any |= seen[i];
  for (gsize i = 0; any != 0 && i < count; i++)
    {
      DyePileNode *node = &nodes[seen[i]];

      if (G_UNLIKELY (node->pile < (seen[i] != 0)))
        node->pile = piles->count++;
      seen[i] = node->pile;
    }
}

/* Turns nodes into the numbers of their piles, which are given out as they are first seen. */
static void
number_piles (DyePiles *piles, guint16 *seen, gsize count)
{
  gsize at = 0;

  for (; count - at >= BLOCK; at += BLOCK)
    number_block (piles, seen + at, BLOCK);
  number_block (piles, seen + at, count - at);
}

static gboolean
widen (DyePiles *piles)
{
  const gsize area = area_of (piles);

  piles->wide = area <= MOST_WIDE_PIXELS ? g_try_new (guint16, area) : NULL;
  for (gsize i = 0; piles->wide != NULL && i < area; i++)
    piles->wide[i] = piles->bytes[i];
  g_clear_pointer (&piles->bytes, g_free);
  return piles->wide != NULL;
}

static void
narrow (guint8 *restrict to, const guint16 *restrict from, gsize count)
{
  for (gsize i = 0; i < count; i++)
    to[i] = (guint8) from[i];
}

static void
store_band (Indexer *indexer, const DyeRect *band, guint frame)
{
  DyePiles *piles = indexer->piles;

  number_piles (piles, indexer->seen, dye_rect_area (band));
  indexer->gave_up = piles->count > 256 && piles->wide == NULL && !widen (piles);

  for (gsize y = 0; y < (gsize) band->height && !indexer->gave_up; y++)
    {
      const gsize start = (band->y + y) * piles->width + (gsize) frame * band->width;
      const guint16 *numbers = indexer->seen + y * band->width;

      if (piles->wide != NULL)
        memcpy (piles->wide + start, numbers, band->width * sizeof *numbers);
      else
        narrow (piles->bytes + start, numbers, band->width);
    }
}

static gboolean
index_band (Indexer *indexer, guint frame, GError **error)
{
  DyeDocument *document = indexer->sprite->document;
  const DyeWalk walk = { document, indexer->look->shown, TRUE, add_layer, indexer };
  const DyeRect *band = &indexer->band;

  memset (indexer->seen, 0, dye_rect_area (band) * sizeof *indexer->seen);
  if (!dye_walk_layers (&walk, document->root, band, error))
    return FALSE;
  if (!indexer->gave_up)
    store_band (indexer, band, frame);
  return TRUE;
}

gboolean
dye_piles_index (DyePiles *piles, DyeSprite *sprite, const DyeLook *look, guint frame,
                 gboolean *fits, GError **error)
{
  const DyeRect *canvas = &sprite->document->canvas;
  g_autofree DyeColor *pixels = g_new (DyeColor, dye_rect_band_area (canvas));
  g_autofree guint32 *own = g_new (guint32, canvas->width);
  g_autofree guint16 *seen = g_new (guint16, dye_rect_band_area (canvas));
  g_autofree DyeMemo *memo = g_new (DyeMemo, 1);
  Indexer indexer = { .piles = piles,
                      .sprite = sprite,
                      .look = look,
                      .gave_up = (piles->bytes == NULL && piles->wide == NULL)
                                 || sprite->matching->plays_cycles,
                      .seen = seen,
                      .pixels = pixels,
                      .own = own,
                      .memo = memo,
                      .mixes_its_own_way = sprite->document->host->flatten != NULL };

  while (!indexer.gave_up && dye_rect_next_band (canvas, &indexer.band))
    if (!index_band (&indexer, frame, error))
      return FALSE;
  *fits = !indexer.gave_up;
  return TRUE;
}

DyeColor *
dye_piles_paint (const DyePiles *piles, const DyeLook *look)
{
  DyeColor *palette = g_new0 (DyeColor, piles->count);

  dye_pile_tree_paint (piles->tree, look, palette);
  dye_filter_apply (look->effects, palette, DYE_FORMAT_BYTES, piles->count);
  dye_pixels_clean (palette, DYE_FORMAT_BYTES, piles->count);
  return palette;
}

void
dye_piles_look_up (const DyePiles *piles, const DyeColor *palette, const DyeRect *rect,
                   DyeColor *restrict pixels)
{
  const gsize width = rect->width;
  const guint8 *bytes = piles->bytes;
  const guint16 *wide = piles->wide;

  for (gsize y = rect->y; y < (gsize) rect->y + rect->height; y++, pixels += width)
    {
      const gsize start = y * piles->width + rect->x;

      if (bytes != NULL)
        for (gsize x = 0; x < width; x++)
          pixels[x] = palette[bytes[start + x]];
      else
        for (gsize x = 0; x < width; x++)
          pixels[x] = palette[wide[start + x]];
    }
}

/* Turning layers into planes. Each pixel is followed from the top layer down to the first that no
 * look makes translucent, and what it met on the way fills the planes from the bottom up. */
#include "image/compositor.h"
#include "indexmap/index-map-private.h"

#define MOST_PLANES 255
#define CACHE_BITS 14

/* What a colour that matched in one way is stored as. */
typedef struct
{
  guint32 color; /* opaque, so never 0 */
  DyeMatch match;
  DyeMapCell cell;
  guint8 opacity;  /* the alpha of the base entry */
  guint8 is_solid; /* no look makes it translucent */
} Meaning;

/* One layer's pixel, on its way into a plane. */
typedef struct
{
  float alpha; /* from 0 to 255, with the opacity and masks round it folded in */
  DyeMapCell cell;
  guint8 opacity;
} Hit;

/* The arrays are for one band, or for a layer's share of it. */
typedef struct
{
  DyeSprite *sprite;
  DyePages *pages;
  DyeWalk walk;
  DyeRect band;
  gsize band_area; /* of the largest band */
  GPtrArray *hits; /* an array of Hit for each depth, the top first */
  guint8 *depths;  /* how many hits each pixel has */
  guint8 *covered; /* nothing further down can be seen */
  DyeColor *pixels;
  DyeMatch *matches; /* of one row */
  Meaning *cache;
} Scan;

static void
scan_clear (Scan *scan)
{
  g_ptr_array_unref (scan->hits);
  g_free (scan->depths);
  g_free (scan->covered);
  g_free (scan->pixels);
  g_free (scan->matches);
  g_free (scan->cache);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Scan, scan_clear)

static inline Hit *
hit_at (const Scan *scan, guint depth, gsize place)
{
  return (Hit *) scan->hits->pdata[depth] + place;
}

static gsize
place_of (const Scan *scan, int x, int y)
{
  return (gsize) (y - scan->band.y) * scan->band.width + (x - scan->band.x);
}

static gboolean
learn_meaning (Scan *scan, DyeColor color, DyeMatch match, Meaning *meaning, GError **error)
{
  *meaning = (Meaning){ dye_color_bits (color), match,
                        .is_solid = !dye_sprite_may_fade (scan->sprite, match, color) };
  if (!dye_pages_find_cell (scan->pages, match, color, &meaning->cell, error))
    return FALSE;
  meaning->opacity = dye_cell_color (scan->pages->map, meaning->cell).a;
  return TRUE;
}

static gboolean
deepen (Scan *scan, GError **error)
{
  if (scan->hits->len == MOST_PLANES)
    return dye_fail (error,
                     _ ("More than the limit of %d translucent layers lie over each other. Merge "
                        "some of them."),
                     MOST_PLANES);
  g_ptr_array_add (scan->hits, g_new (Hit, scan->band_area));
  return TRUE;
}

/* Adds the matched pixels of row @y of a visit. */
static gboolean
scan_row (Scan *scan, const DyeVisit *visit, int y, GError **error)
{
  const gsize start = place_of (scan, visit->rect.x, visit->rect.y + y);
  const int width = visit->rect.width;
  const gsize first = (gsize) y * width;
  const DyeColor *pixels = scan->pixels + first;
  guint8 *depths = scan->depths + start;
  guint8 *covered = scan->covered + start;

  for (int x = 0; x < width; x++)
    {
      if (pixels[x].a == 0 || covered[x] || (visit->mask != NULL && visit->mask[first + x] == 0))
        continue;

      const DyeColor color = dye_color_opaque (pixels[x]);
      const DyeMatch match = scan->matches[x];
      Meaning *meaning =
          &scan->cache[((dye_color_bits (color) + match) * 0x9e3779b1U) >> (32 - CACHE_BITS)];
      if (G_UNLIKELY (meaning->color != dye_color_bits (color) || meaning->match != match)
          && !learn_meaning (scan, color, match, meaning, error))
        return FALSE;

      /* A translucent base entry brings its alpha through the palette. */
      const float alpha =
          (meaning->opacity < 255 ? 255 : pixels[x].a) * dye_visit_coverage (visit, first + x);
      if (alpha < 0.5F)
        continue;
      if (G_UNLIKELY (depths[x] == scan->hits->len) && !deepen (scan, error))
        return FALSE;
      *hit_at (scan, depths[x]++, start + x) = (Hit){ alpha, meaning->cell, meaning->opacity };
      covered[x] = meaning->is_solid && alpha >= 254.5F;
    }
  return TRUE;
}

static gboolean
scan_pixels (Scan *scan, const DyeVisit *visit, GError **error)
{
  const DyeRect *rect = &visit->rect;

  if (!dye_document_read (scan->sprite->document, visit->layer, rect, DYE_FORMAT_BYTES,
                          scan->pixels, error))
    return FALSE;
  for (int y = 0; y < rect->height; y++)
    {
      const DyeRect row = { rect->x, rect->y + y, rect->width, 1 };

      if (!dye_sprite_match (scan->sprite, visit->layer, &row,
                             scan->pixels + (gsize) y * rect->width, scan->matches, error)
          || !scan_row (scan, visit, y, error))
        return FALSE;
    }
  return TRUE;
}

/* Makes the hits of a group, from depth @first on, show as the group does at @opacity. A hit's
 * share of the picture is its alpha times the light that passes the hits above it. The share must
 * shrink by @opacity, while more light now reaches it. */
static void
fold_opacity (Scan *scan, gsize place, guint first, float opacity)
{
  float passed = 1;
  guint kept = first;

  for (guint depth = first; depth < scan->depths[place]; depth++)
    {
      Hit hit = *hit_at (scan, depth, place);
      const float drawn = hit.alpha * hit.opacity / (255.0F * 255.0F);

      hit.alpha *= opacity * passed / (1 - opacity * (1 - passed));
      passed *= 1 - drawn;
      if (hit.alpha >= 0.5F)
        *hit_at (scan, kept++, place) = hit;
    }
  scan->depths[place] = kept;
}

static gboolean
scan_group (Scan *scan, const DyeVisit *visit, GError **error)
{
  const DyeRect *rect = &visit->rect;
  g_autofree guint8 *depths = g_memdup2 (scan->depths, dye_rect_area (&scan->band));
  g_autofree guint8 *covered = g_memdup2 (scan->covered, dye_rect_area (&scan->band));

  if (!dye_walk_layers (&scan->walk, visit->layer, rect, error))
    return FALSE;
  for (int y = 0; y < rect->height; y++)
    for (int x = 0; x < rect->width; x++)
      {
        const gsize place = place_of (scan, rect->x + x, rect->y + y);
        const float opacity = dye_visit_coverage (visit, (gsize) y * rect->width + x);

        if (opacity < 1)
          {
            fold_opacity (scan, place, depths[place], opacity);
            scan->covered[place] = covered[place];
          }
      }
  return TRUE;
}

static gboolean
scan_layer (void *scan, const DyeVisit *visit, GError **error)
{
  return visit->layer->children != NULL ? scan_group (scan, visit, error)
                                        : scan_pixels (scan, visit, error);
}

static gboolean
add_plane (DyeMapSheet *sheet, GError **error)
{
  DyeImage *plane = dye_image_new (sheet->width, sheet->height, error);

  if (plane != NULL)
    g_ptr_array_add (sheet->planes, plane);
  return plane != NULL;
}

/* Writes plane @index of the band into the cell of @frame. */
static void
store_plane (const Scan *scan, guint index, DyeImage *plane, const DyeFrame *frame)
{
  const int width = scan->band.width;

  for (int y = scan->band.y; y < scan->band.y + scan->band.height; y++)
    {
      const gsize start = place_of (scan, scan->band.x, y);
      const guint8 *depths = scan->depths + start;
      DyeColor *pixels = dye_image_row (plane, y - frame->rect.y + frame->cell.y) + frame->cell.x;

      for (int x = 0; x < width; x++)
        if (depths[x] > index)
          {
            const Hit *hit = hit_at (scan, depths[x] - 1 - index, start + x);

            pixels[x] = (DyeColor){ hit->cell & 255, hit->cell >> 8,
                                    dye_byte_from_unit (hit->alpha * (1 / 255.0F)), 255 };
          }
    }
}

static gboolean
draw_band (Scan *scan, const DyeFrame *frame, DyeMapSheet *sheet, GError **error)
{
  GPtrArray layers = { (void **) frame->layers, frame->n_layers };
  const DyeLayer own_layers = { .children = &layers };
  const DyeLayer *top = frame->n_layers > 0 ? &own_layers : scan->sprite->document->root;
  const gsize area = dye_rect_area (&scan->band);
  guint8 deepest = 0;

  memset (scan->depths, 0, area);
  memset (scan->covered, 0, area);
  if (!dye_walk_layers (&scan->walk, top, &scan->band, error))
    return FALSE;

  /* Folding a group may have dropped the hits that the deepest arrays were made for. */
  for (gsize i = 0; i < area && deepest < scan->hits->len; i++)
    deepest = MAX (deepest, scan->depths[i]);
  for (guint i = 0; i < deepest; i++)
    {
      if (i == sheet->planes->len && !add_plane (sheet, error))
        return FALSE;
      store_plane (scan, i, sheet->planes->pdata[i], frame);
    }
  return TRUE;
}

gboolean
dye_sheet_art_draw_planes (const DyeSheetArt *art, DyePages *pages, DyeMapSheet *sheet,
                           GError **error)
{
  DyeSprite *sprite = art->sprite;
  const DyeRect *size = &g_array_index (art->frames, DyeFrame, 0).rect;
  g_auto (Scan) scan = { .sprite = sprite,
                         .pages = pages,
                         .walk = { sprite->document, art->shown, .top_first = TRUE, scan_layer,
                                   &scan },
                         .band_area = dye_rect_band_area (size),
                         .hits = g_ptr_array_new_with_free_func (g_free),
                         .depths = g_malloc (dye_rect_band_area (size)),
                         .covered = g_malloc (dye_rect_band_area (size)),
                         .pixels = g_new (DyeColor, dye_rect_band_area (size)),
                         .matches = g_new (DyeMatch, size->width),
                         .cache = g_new0 (Meaning, 1 << CACHE_BITS) };

  if (!add_plane (sheet, error))
    return FALSE;
  for (guint i = 0; i < art->frames->len; i++)
    {
      const DyeFrame *frame = &g_array_index (art->frames, DyeFrame, i);

      for (scan.band = (DyeRect){ 0 }; dye_rect_next_band (&frame->rect, &scan.band);)
        if (!dye_progress (sprite->reporter,
                           i + (double) (scan.band.y - frame->rect.y) / size->height,
                           art->frames->len, error)
            || !draw_band (&scan, frame, sheet, error))
          return FALSE;
    }
  return TRUE;
}

/* Sorting the colours of a mosaic into tones, and setting the background aside. */
#include "analysis/parts/mosaic.h"

/* Colours this near in Oklab are one tone. With too many tones, the reach grows by the factor. */
#define FIRST_REACH 0.008F
#define REACH_FACTOR 1.4F

/* A background fills at least these shares of a picture's edge and of all of it. */
#define BACKGROUND_OF_EDGE 0.7
#define BACKGROUND_OF_AREA 0.25

static void
mark_background (const DyeMosaic *mosaic, const DyePane *pane, gboolean *is_aside)
{
  const DyeRect *dots = &pane->dots;
  const guint16 *colors = mosaic->colors + dye_mosaic_at (mosaic, dots->x, dots->y);
  g_autofree guint *on_edge = g_new0 (guint, mosaic->census->length);
  guint most = 0;

  for (int x = 0; x < dots->width; x++)
    {
      on_edge[colors[x]]++;
      on_edge[colors[dye_mosaic_at (mosaic, x, dots->height - 1)]]++;
    }
  for (int y = 0; y < dots->height; y++)
    {
      on_edge[colors[dye_mosaic_at (mosaic, 0, y)]]++;
      on_edge[colors[dye_mosaic_at (mosaic, dots->width - 1, y)]]++;
    }
  for (guint i = 0; i < mosaic->census->length; i++)
    most = on_edge[i] > on_edge[most] ? i : most;

  is_aside[most] |=
      on_edge[most] >= BACKGROUND_OF_EDGE * 2 * (dots->width + dots->height)
      && mosaic->census->rows[most].pixels.count >= BACKGROUND_OF_AREA * dye_rect_area (dots);
}

typedef struct
{
  guint row;
  guint count;
  DyeOklab color;
} Candidate;

static int
compare_candidates (const void *a, const void *b)
{
  const Candidate *first = a, *second = b;

  if (first->count != second->count)
    return first->count > second->count ? -1 : 1;
  return first->row < second->row ? -1 : 1;
}

/* The most used colours found the tones. Returns FALSE when that makes too many. */
static gboolean
gather_tones (DyeMosaic *mosaic, const GArray *candidates, float reach, guint8 *tone_of)
{
  mosaic->n_tones = 1;
  for (guint i = 0; i < candidates->len; i++)
    {
      const Candidate *candidate = &g_array_index (candidates, Candidate, i);
      float least = reach * reach;
      guint nearest = mosaic->n_tones;

      for (guint tone = 1; tone < mosaic->n_tones; tone++)
        {
          const float distance =
              dye_oklab_squared_distance (mosaic->tone_colors[tone], candidate->color);

          nearest = distance < least ? tone : nearest;
          least = MIN (least, distance);
        }
      if (nearest == DYE_MAX_TONES)
        return FALSE;
      if (nearest == mosaic->n_tones)
        mosaic->tone_colors[mosaic->n_tones++] = candidate->color;
      tone_of[candidate->row] = nearest;
    }
  return TRUE;
}

void
dye_mosaic_find_tones (DyeMosaic *mosaic)
{
  const DyeCensus *census = mosaic->census;
  g_autoptr (GArray) candidates = g_array_new (FALSE, FALSE, sizeof (Candidate));
  g_autofree gboolean *is_aside = g_new0 (gboolean, census->length);
  g_autofree guint8 *tone_of = g_new0 (guint8, census->length);
  float reach = FIRST_REACH;

  for (guint i = 0; i < mosaic->panes->len; i++)
    mark_background (mosaic, dye_mosaic_pane (mosaic, i), is_aside);
  for (guint i = 1; i < census->length; i++)
    if (!is_aside[i] && census->rows[i].color.a == 255)
      {
        const Candidate candidate = { i, census->rows[i].pixels.count,
                                      dye_oklab_from_color (census->rows[i].color) };

        g_array_append_val (candidates, candidate);
        mosaic->n_filled += candidate.count;
      }
  g_array_sort (candidates, compare_candidates);
  while (!gather_tones (mosaic, candidates, reach, tone_of))
    reach *= REACH_FACTOR;

  mosaic->tones = g_new (guint8, mosaic->area);
  for (gsize i = 0; i < mosaic->area; i++)
    mosaic->tones[i] = tone_of[mosaic->colors[i]];
}

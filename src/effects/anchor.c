#include "effects/anchor.h"

#include "image/oklab.h"

/* Colours that agree in the top five bits of each channel share a bin. */
#define N_BINS (1 << 15)

/* The share of a part that is darker than its ideal anchor. */
#define BEST_RANK 0.65

/* Colours darker than this are seldom anything but line art. */
#define INK_LIGHTNESS 0.25F

/* Colours within this distance of each other count as shades of one tone. */
#define TONE_RADIUS 0.04F

/* How many of the likeliest bins are weighed together with their neighbours. */
#define MOST_CANDIDATES 64

typedef struct
{
  double weight;
  double lead; /* of this colour over the others in its bin, as in Boyer and Moore's vote */
  DyeColor color;
} Bin;

struct DyeAnchorSearch
{
  Bin bins[N_BINS];
  guint n_used;
};

typedef struct
{
  DyeColor color;
  DyeOklab lab;
  double weight;
  double fitness; /* as an anchor, from 0 to 1, whatever its weight */
} Tone;

DyeAnchorSearch *
dye_anchor_search_new (void)
{
  return g_new0 (DyeAnchorSearch, 1);
}

void
dye_anchor_search_free (DyeAnchorSearch *search)
{
  g_free (search);
}

void
dye_anchor_search_add (DyeAnchorSearch *search, DyeColor color, double weight)
{
  Bin *bin = &search->bins[color.r >> 3 << 10 | color.g >> 3 << 5 | color.b >> 3];

  weight *= color.a;
  if (weight <= 0)
    return;
  search->n_used += bin->weight == 0;
  bin->weight += weight;
  bin->lead += dye_color_equal (bin->color, dye_color_opaque (color)) ? weight : -weight;
  if (bin->lead < 0)
    {
      bin->color = dye_color_opaque (color);
      bin->lead = -bin->lead;
    }
}

void
dye_anchor_search_add_pixels (DyeAnchorSearch *search, const void *pixels, DyeFormat format,
                              gsize count)
{
  for (gsize i = 0; i < count; i++)
    dye_anchor_search_add (search,
                           format == DYE_FORMAT_DEEP
                               ? dye_color_from_deep (((const DyeDeepColor *) pixels)[i])
                               : ((const DyeColor *) pixels)[i],
                           1);
}

gboolean
dye_anchor_search_is_painted (const DyeAnchorSearch *search)
{
  return search->n_used > DYE_MAX_ENTRIES;
}

static int
darkest_first (const void *first, const void *second)
{
  const float a = ((const Tone *) first)->lab.lightness, b = ((const Tone *) second)->lab.lightness;

  return (a > b) - (a < b);
}

static int
likeliest_first (const void *first, const void *second)
{
  const Tone *a = first, *b = second;
  const double difference = sqrt (b->weight) * b->fitness - sqrt (a->weight) * a->fitness;

  return (difference > 0) - (difference < 0);
}

/* @rank is the share of the art that is darker. Shadows and lines are a worse choice than light. */
static double
rate (const Tone *tone, double rank)
{
  const double below = MIN (rank / BEST_RANK, 1);
  const double above = MAX ((rank - BEST_RANK) / (1 - BEST_RANK), 0);

  return below * below * below * (1 - 0.8 * above * above)
         * (tone->lab.lightness < INK_LIGHTNESS ? 0.3 : 1);
}

/* The Tones, likeliest first. Weight counts by its root, so that a large shadow does not win. */
static GArray *
list_tones (const DyeAnchorSearch *search)
{
  GArray *tones = g_array_sized_new (FALSE, FALSE, sizeof (Tone), search->n_used);
  double total = 0, darker = 0;

  for (const Bin *bin = search->bins; bin < search->bins + N_BINS; bin++)
    if (bin->weight > 0)
      {
        const Tone tone = { bin->color, dye_oklab_from_color (bin->color), bin->weight };

        g_array_append_val (tones, tone);
        total += bin->weight;
      }
  g_array_sort (tones, darkest_first);
  for (guint i = 0; i < tones->len; i++)
    {
      Tone *tone = &g_array_index (tones, Tone, i);

      tone->fitness = rate (tone, (darker + tone->weight / 2) / total);
      darker += tone->weight;
    }
  g_array_sort (tones, likeliest_first);
  return tones;
}

static double
weigh_with_neighbors (const GArray *tones, const Tone *tone)
{
  double weight = 0;

  for (guint i = 0; i < tones->len; i++)
    {
      const Tone *other = &g_array_index (tones, Tone, i);
      const float nearness = 1 - dye_oklab_distance (tone->lab, other->lab) / TONE_RADIUS;

      weight += other->weight * MAX (nearness, 0);
    }
  return weight;
}

DyeColor
dye_anchor_search_result (const DyeAnchorSearch *search)
{
  g_autoptr (GArray) tones = list_tones (search);
  DyeColor anchor = { 128, 128, 128, 255 };
  double best = 0;

  for (guint i = 0; i < MIN (tones->len, MOST_CANDIDATES); i++)
    {
      const Tone *tone = &g_array_index (tones, Tone, i);
      const double score = tone->fitness * sqrt (weigh_with_neighbors (tones, tone));

      if (score > best)
        {
          best = score;
          anchor = tone->color;
        }
    }
  return anchor;
}

/* Settling each dot on its own, which gives a shared outline or shadow to the right part. A dot
 * goes to the part with the best score among those near it. The weights of the clues were fitted by
 * logistic regression on labelled sheets; docs/parts.md says how. */
#include "analysis/parts/segment.h"

/* What speaks for a tone being in a part. */
enum
{
  COMPANY,       /* the log of the part's share of the dots that touch the tone */
  LEVEL_COMPANY, /* the same at the dot's own height */
  TINT_GAP,      /* from the part's mean, which counts less in the dark */
  RIVALS,        /* how much of the part has another tone of this lightness */
  ROOT_RIVALS,
  SIZE, /* the log of the part's share of all dots, since a large one touches everything */
  LIGHT_SIZE,
  LIGHT_OWNERSHIP, /* how much of the tone the part has, as light tones are seldom shared */
  LIGHTNESS_GAP,   /* from the part's mean */
  PICK_GAP,        /* in height, from the part's nearest pick */
  N_TONE_CLUES,
};

/* What speaks for one dot being in a part. A line mostly belongs to what lies above it. */
enum
{
  NEAR = N_TONE_CLUES, /* the log of how many dots of the part lie within two of it */
  LIGHTER_BELOW,
  DARKER_ABOVE,
  LIGHTER_BESIDE, /* on any side, which counts more the darker the dot is */
  N_CLUES,
};

static const float weights[N_CLUES] = {
  [COMPANY] = 1.3F,       [LEVEL_COMPANY] = 0.31F,  [TINT_GAP] = -28.4F,
  [RIVALS] = 7.7F,        [ROOT_RIVALS] = -9.7F,    [SIZE] = -0.91F,
  [LIGHT_SIZE] = -1.33F,  [LIGHT_OWNERSHIP] = 1.7F, [LIGHTNESS_GAP] = -2.8F,
  [PICK_GAP] = -0.1F,     [NEAR] = 0.81F,           [LIGHTER_BELOW] = -0.38F,
  [DARKER_ABOVE] = -0.6F, [LIGHTER_BESIDE] = 0.77F,
};

/* When a tone's own part leads by this much, the neighbours of a dot are not looked at. */
#define SAFE_LEAD 4.0F

/* Picks count up to this many steps of height. */
#define PICK_REACH 6

/* Arrays by place have an element for each tone, height and label, and those by tone one for each
 * tone and label. */
typedef struct
{
  const DyeMosaic *mosaic;
  const DyeDots *dots;
  const DyeSeeds *seeds;
  DyeLabel *labels;
  guint n_labels; /* with 0 */

  guint *counts;  /* by tone: its dots */
  guint *company; /* by place: how often its dots touch one of another tone with that label */
  float *scores;  /* by place */
  DyeLabel safe[DYE_MAX_TONES][DYE_N_HEIGHTS]; /* the label that leads by far, or 0 */
} Settling;

static gsize
place_of (const Settling *settling, guint tone, guint height)
{
  return ((gsize) tone * DYE_N_HEIGHTS + height) * settling->n_labels;
}

static void
count_dots (const Settling *settling)
{
  const DyeMosaic *mosaic = settling->mosaic;
  const int sides[] = { -mosaic->width, -1, 1, mosaic->width };

  for (gsize i = 0; i < settling->dots->count; i++)
    {
      const guint32 at = settling->dots->at[i];
      const guint8 tone = mosaic->tones[at];
      guint *company = settling->company + place_of (settling, tone, mosaic->heights[at]);

      if (settling->labels[at] == 0)
        continue;
      settling->counts[tone * settling->n_labels + settling->labels[at]]++;
      for (guint side = 0; side < G_N_ELEMENTS (sides); side++)
        company[settling->labels[at + sides[side]]] += mosaic->tones[at + sides[side]] != tone;
    }
}

/* Gives the dot @at another label, and keeps the counts right. */
static void
move_dot (const Settling *settling, guint32 at, DyeLabel label)
{
  const DyeMosaic *mosaic = settling->mosaic;
  const int sides[] = { -mosaic->width, -1, 1, mosaic->width };
  const DyeLabel old = settling->labels[at];
  const guint8 tone = mosaic->tones[at];

  settling->labels[at] = label;
  settling->counts[tone * settling->n_labels + old]--;
  settling->counts[tone * settling->n_labels + label]++;
  for (guint side = 0; side < G_N_ELEMENTS (sides); side++)
    {
      const guint32 other = at + sides[side];
      guint *company =
          settling->company + place_of (settling, mosaic->tones[other], mosaic->heights[other]);

      if (mosaic->tones[other] != tone && settling->labels[other] != 0)
        {
          company[old]--;
          company[label]++;
        }
    }
}

static float
sum_labelled (const guint *by_label, guint n_labels)
{
  guint sum = 0;

  for (guint label = 1; label < n_labels; label++)
    sum += by_label[label];
  return (float) sum + 0.001F;
}

static int
find_pick_gap (const Settling *settling, guint label, int height)
{
  gboolean is_picked = FALSE;
  int gap = PICK_REACH;

  for (guint i = 0; i < settling->seeds->count; i++)
    if (settling->seeds->list[i].label == label)
      {
        is_picked = TRUE;
        gap = MIN (gap, ABS (settling->mosaic->heights[settling->seeds->list[i].at] - height));
      }
  return is_picked ? gap : 0;
}

/* Fills in those @clues that do not depend on the height. The part has @size dots, of the @mean. */
static void
find_tone_clues (const Settling *settling, guint tone, guint label, float size, DyeOklab mean,
                 float *clues)
{
  const DyeOklab *colors = settling->mosaic->tone_colors;
  const guint *counts = settling->counts;
  const guint n_labels = settling->n_labels;
  const float lightness = colors[tone].lightness;
  float rivals = 0;

  for (guint other = 1; other < settling->mosaic->n_tones; other++)
    if (other != tone && counts[other * n_labels + label] > 0)
      rivals += (float) counts[other * n_labels + label] / size
                * dye_lightness_likeness (colors[tone], colors[other], 0.04F);

  clues[TINT_GAP] = dye_oklab_distance (dye_tint (colors[tone]), dye_tint (mean)) * lightness;
  clues[RIVALS] = rivals;
  clues[ROOT_RIVALS] = sqrtf (rivals);
  clues[SIZE] = dye_rough_log (size / (float) settling->dots->count + 0.003F);
  clues[LIGHT_SIZE] = clues[SIZE] * lightness;
  clues[LIGHT_OWNERSHIP] = (float) counts[tone * n_labels + label] * lightness
                           / sum_labelled (counts + (gsize) tone * n_labels, n_labels);
  clues[LIGHTNESS_GAP] = fabsf (lightness - mean.lightness);
}

static DyeOklab
find_mean (const Settling *settling, guint label, float *size)
{
  DyeOklab sum = { 0 };

  *size = 0.001F;
  for (guint tone = 1; tone < settling->mosaic->n_tones; tone++)
    {
      const DyeOklab color = settling->mosaic->tone_colors[tone];
      const float count = (float) settling->counts[tone * settling->n_labels + label];

      *size += count;
      sum = (DyeOklab){ sum.lightness + count * color.lightness, sum.a + count * color.a,
                        sum.b + count * color.b };
    }
  return (DyeOklab){ sum.lightness / *size, sum.a / *size, sum.b / *size };
}

static void
score_part (const Settling *settling, guint label)
{
  float size, pick_gaps[DYE_N_HEIGHTS];
  const DyeOklab mean = find_mean (settling, label, &size);

  for (int height = 0; height < DYE_N_HEIGHTS; height++)
    pick_gaps[height] = (float) find_pick_gap (settling, label, height);
  for (guint tone = 1; tone < settling->mosaic->n_tones; tone++)
    {
      float clues[N_TONE_CLUES], all[DYE_N_HEIGHTS], own_sum = 0, all_sum = 0;

      for (guint height = 0; height < DYE_N_HEIGHTS; height++)
        {
          const guint *company = settling->company + place_of (settling, tone, height);

          all[height] = sum_labelled (company, settling->n_labels);
          all_sum += all[height];
          own_sum += (float) company[label];
        }
      find_tone_clues (settling, tone, label, size, mean, clues);
      clues[COMPANY] = dye_rough_log (own_sum / all_sum + 0.02F);
      for (guint height = 0; height < DYE_N_HEIGHTS; height++)
        {
          const gsize place = place_of (settling, tone, height) + label;

          clues[LEVEL_COMPANY] =
              dye_rough_log ((float) settling->company[place] / all[height] + 0.02F);
          clues[PICK_GAP] = pick_gaps[height];
          settling->scores[place] = dye_weigh (clues, weights, N_TONE_CLUES);
        }
    }
}

static DyeLabel
find_safe_label (const float *scores, guint n_labels)
{
  float second = -G_MAXFLOAT;
  guint best = 1;

  for (guint label = 2; label < n_labels; label++)
    {
      second = MAX (second, MIN (scores[label], scores[best]));
      best = scores[label] > scores[best] ? label : best;
    }
  return scores[best] - second > SAFE_LEAD ? best : 0;
}

/* @near is room for a count for each label. */
static DyeLabel
choose_label (const Settling *settling, guint32 at, guint8 *near)
{
  const DyeMosaic *mosaic = settling->mosaic;
  const DyeLabel *labels = settling->labels + at;
  const guint8 *tones = mosaic->tones + at;
  const int width = mosaic->width;
  const int sides[] = { -width, -1, 1, width };
  const float *scores = settling->scores + place_of (settling, *tones, mosaic->heights[at]);
  const float lightness = mosaic->tone_colors[*tones].lightness;
  float best = -G_MAXFLOAT;
  DyeLabel chosen = *labels;

  memset (near, 0, settling->n_labels);
  for (int y = -2; y <= 2; y++)
    for (int x = -2; x <= 2; x++)
      near[labels[y * width + x]]++;

  for (guint label = 1; label < settling->n_labels && near[*labels] + near[0] < 25; label++)
    {
      float clues[N_CLUES] = { 0 };

      if (near[label] == 0)
        continue;
      clues[NEAR] = dye_rough_log ((float) near[label] + (label == *labels ? -0.5F : 0.5F));
      for (guint side = 0; side < G_N_ELEMENTS (sides); side++)
        {
          const float other = mosaic->tone_colors[tones[sides[side]]].lightness;

          if (labels[sides[side]] != label)
            continue;
          clues[LIGHTER_BESIDE] += other > lightness ? 1 - lightness : 0;
          clues[LIGHTER_BELOW] += (float) (sides[side] == width && other > lightness);
          clues[DARKER_ABOVE] += (float) (sides[side] == -width && other < lightness);
        }

      const float score = scores[label] + dye_weigh (clues + NEAR, weights + NEAR, N_CLUES - NEAR);

      chosen = score > best ? label : chosen;
      best = MAX (best, score);
    }
  return chosen;
}

/* All dots choose by the labels as they were, so the order in which they are seen does not matter.
 * Returns whether any has moved. */
static gboolean
settle_once (Settling *settling)
{
  const DyeMosaic *mosaic = settling->mosaic;
  g_autoptr (GArray) moves = g_array_new (FALSE, FALSE, sizeof (DyeSeed));
  g_autofree guint8 *near = g_malloc (settling->n_labels);

  for (guint label = 1; label < settling->n_labels; label++)
    score_part (settling, label);
  for (guint tone = 1; tone < mosaic->n_tones; tone++)
    for (guint height = 0; height < DYE_N_HEIGHTS; height++)
      settling->safe[tone][height] = find_safe_label (
          settling->scores + place_of (settling, tone, height), settling->n_labels);

  for (gsize i = 0; i < settling->dots->count; i++)
    {
      const guint32 at = settling->dots->at[i];
      const DyeLabel old = settling->labels[at];

      if (old == 0 || old == settling->safe[mosaic->tones[at]][mosaic->heights[at]])
        continue;

      const DyeSeed move = { at, choose_label (settling, at, near) };

      if (move.label != old)
        g_array_append_val (moves, move);
    }
  for (guint i = 0; i < moves->len; i++)
    move_dot (settling, g_array_index (moves, DyeSeed, i).at,
              g_array_index (moves, DyeSeed, i).label);
  for (guint i = 0; i < settling->seeds->count; i++)
    if (settling->labels[settling->seeds->list[i].at] != 0 && settling->seeds->list[i].label != 0)
      move_dot (settling, settling->seeds->list[i].at, settling->seeds->list[i].label);
  return moves->len > 0;
}

void
dye_mosaic_settle (const DyeMosaic *mosaic, const DyeDots *dots, const DyeSeeds *seeds,
                   guint last_label, int rounds, DyeLabel *labels)
{
  const guint n_labels = last_label + 1;
  const gsize n_places = (gsize) mosaic->n_tones * DYE_N_HEIGHTS * n_labels;
  g_autofree guint *counts = g_new0 (guint, (gsize) mosaic->n_tones * n_labels);
  g_autofree guint *company = g_new0 (guint, n_places);
  g_autofree float *scores = g_new0 (float, n_places);
  Settling settling = { mosaic, dots, seeds, labels, n_labels, counts, company, scores };

  if (last_label < 2)
    return;
  count_dots (&settling);
  while (rounds-- > 0 && settle_once (&settling))
    continue;
}

/* Each pixel is compared with the patch around every click, by colour and a little by place. */
#include "analysis/painted/steps.h"

#include <math.h>

#define N_GROUPS (2 * DYE_MAX_GROUPS)

/* Distances in place are measured between squares of this side. */
#define CELL 8

/* Of a patch's tones, only this many of the commonest are compared with. */
#define MOST_SAMPLES 128

/* How much lightness and chroma count beside hue, which light changes least. */
#define LIGHTNESS_WEIGHT 0.5F
#define CHROMA_WEIGHT 0.8F

/* These are added to a distance in colour: for a tone that is rare in its patch, for lying as far
 * from the patch as the art is wide, and at the most for lying far. */
#define RARITY_COST 1.5F
#define PLACE_COST 16.0F
#define MOST_PLACE_COST 2.0F

/* A patch below this share of the art is a touch-up, and costs more from a few cells away. */
#define TOUCH_UP_SHARE 0.0001F
#define TOUCH_UP_COST 2.0F

/* A click also pulls at what can be reached from it over smooth ground, less and less. */
#define PULL 3.0F
#define PULL_REACH 170.0F

/* A pixel is in the part if it is nearer to the picks than to the skips, and nearer than TOLERANCE.
 * It is sure of each when it has this much to spare. */
#define TOLERANCE 6.0F
#define SURE_OF_SIDE 4.0F
#define SURE_OF_TOLERANCE 6.0F

typedef struct
{
  DyeTone tone;
  float count;
} Sample;

/* How far everything is from one group's patch. */
typedef struct
{
  float *by_tone;
  float *by_cell;
  float size; /* in pixels */
} Patch;

typedef struct
{
  const DyeStudy *study;
  int columns, rows; /* of cells */
  Patch patches[N_GROUPS];
  float *planes; /* the lightness of every tone, then its a, its b and its chroma */
} Ballot;

/* Counts each patch's tones in by_tone, and marks its cells in by_cell. */
static void
gather_patches (Ballot *ballot, const DyeReached *reached)
{
  const DyeStudy *study = ballot->study;
  gsize place = 0;

  for (int y = 0; y < study->height; y++)
    for (int x = 0; x < study->width; x++, place++)
      if (reached[place].distance < DYE_PATCH_REACH)
        {
          Patch *patch = &ballot->patches[reached[place].group];

          if (patch->size++ == 0)
            {
              patch->by_tone = g_new0 (float, study->tones->len);
              patch->by_cell = g_new0 (float, (gsize) ballot->columns * ballot->rows);
            }
          patch->by_tone[study->tone_indices[place]]++;
          patch->by_cell[y / CELL * ballot->columns + x / CELL] = 1;
        }
}

static int
commonest_first (const void *first, const void *second)
{
  const float a = ((const Sample *) first)->count, b = ((const Sample *) second)->count;

  return (a < b) - (a > b);
}

static float
chroma (DyeTone tone)
{
  return sqrtf (tone.a * tone.a + tone.b * tone.b);
}

/* Lowers each of @squares to its tone's squared distance from @sample, if that is less. */
static void
approach (const float *restrict planes, gsize count, DyeTone sample, float rarity,
          float *restrict squares)
{
  const float own_chroma = chroma (sample), relief = 1 - CHROMA_WEIGHT * CHROMA_WEIGHT;

  for (gsize i = 0; i < count; i++)
    {
      const float lightness = LIGHTNESS_WEIGHT * (planes[i] - sample.lightness);
      const float a = planes[count + i] - sample.a, b = planes[2 * count + i] - sample.b;
      const float purer = planes[3 * count + i] - own_chroma;
      const float square =
          lightness * lightness + a * a + b * b - relief * purer * purer + rarity * rarity;

      squares[i] = square < squares[i] ? square : squares[i];
    }
}

static float *
split_tones (const GArray *tones)
{
  const gsize count = tones->len;
  float *planes = g_new (float, 4 * count);

  for (gsize i = 0; i < count; i++)
    {
      const DyeTone tone = g_array_index (tones, DyeTone, i);

      planes[i] = tone.lightness;
      planes[count + i] = tone.a;
      planes[2 * count + i] = tone.b;
      planes[3 * count + i] = chroma (tone);
    }
  return planes;
}

/* Turns the counts of by_tone into distances. */
static void
measure_tones (const Ballot *ballot, Patch *patch)
{
  const DyeStudy *study = ballot->study;
  const DyeTone *tones = (const DyeTone *) (const void *) study->tones->data;
  g_autoptr (GArray) samples = g_array_new (FALSE, FALSE, sizeof (Sample));

  for (guint i = 0; i < study->tones->len; i++)
    {
      const Sample sample = { tones[i], patch->by_tone[i] };

      if (sample.count > 0)
        g_array_append_val (samples, sample);
      patch->by_tone[i] = INFINITY;
    }
  g_array_sort (samples, commonest_first);
  for (guint s = 0; s < MIN (samples->len, MOST_SAMPLES); s++)
    {
      const Sample sample = g_array_index (samples, Sample, s);
      const float rarity =
          RARITY_COST * fmaxf (sqrtf (sqrtf (patch->size / 50 / sample.count)) - 1, 0);

      approach (ballot->planes, study->tones->len, sample.tone, rarity, patch->by_tone);
    }
  for (guint i = 0; i < study->tones->len; i++)
    patch->by_tone[i] = sqrtf (fmaxf (patch->by_tone[i], 0));
}

/* Passes distances on from each cell's neighbours before it, or after it if @step is -1. */
static void
sweep (const Ballot *ballot, float *cells, int step)
{
  static const int neighbors[][2] = { { -1, 0 }, { -1, -1 }, { 0, -1 }, { 1, -1 } };
  const int count = ballot->columns * ballot->rows;

  for (int cell = step > 0 ? 0 : count - 1; cell >= 0 && cell < count; cell += step)
    for (guint i = 0; i < G_N_ELEMENTS (neighbors); i++)
      {
        const int x = cell % ballot->columns + step * neighbors[i][0];
        const int y = cell / ballot->columns + step * neighbors[i][1];

        if (x >= 0 && x < ballot->columns && y >= 0 && y < ballot->rows)
          cells[cell] = MIN (cells[cell], cells[y * ballot->columns + x] + (i % 2 ? 1.4F : 1));
      }
}

/* Turns the marks of by_cell into costs. */
static void
measure_cells (const Ballot *ballot, Patch *patch)
{
  const int count = ballot->columns * ballot->rows;
  const float per_cell = CELL / sqrtf ((float) ballot->study->n_solid + 1);
  const float smallness =
      TOUCH_UP_SHARE / (TOUCH_UP_SHARE + patch->size / ((float) ballot->study->n_solid + 1));

  for (int cell = 0; cell < count; cell++)
    patch->by_cell[cell] = patch->by_cell[cell] > 0 ? 0 : INFINITY;
  sweep (ballot, patch->by_cell, 1);
  sweep (ballot, patch->by_cell, -1);
  for (int cell = 0; cell < count; cell++)
    patch->by_cell[cell] = fminf (patch->by_cell[cell] * per_cell * PLACE_COST, MOST_PLACE_COST)
                           + TOUCH_UP_COST * smallness * fminf (patch->by_cell[cell] / 3, 1);
}

/* The patches of the picks, or of the skips. */
typedef struct
{
  Patch patches[DYE_MAX_GROUPS];
  guint count;
} Side;

static Side
measure_side (const Ballot *ballot, Patch *patches)
{
  Side side = { .count = 0 };

  for (Patch *patch = patches; patch < patches + DYE_MAX_GROUPS; patch++)
    if (patch->size > 0)
      {
        measure_tones (ballot, patch);
        measure_cells (ballot, patch);
        side.patches[side.count++] = *patch;
      }
  return side;
}

static inline float
find_nearest (const Side *side, guint32 tone, int cell)
{
  float nearest = 100;

  for (guint i = 0; i < side->count; i++)
    nearest = MIN (nearest, side->patches[i].by_tone[tone] + side->patches[i].by_cell[cell]);
  return nearest;
}

static inline DyeVote
cast_vote (float to_picks, float to_skips, DyeReached reached)
{
  const float sign = reached.group < DYE_MAX_GROUPS ? 1 : -1;
  const float pull = sign * PULL * dye_fall_off (reached.distance / PULL_REACH);
  const float margin = MIN ((to_skips - to_picks + pull) / SURE_OF_SIDE,
                            (TOLERANCE - to_picks + pull) / SURE_OF_TOLERANCE);

  return (DyeVote){ .by_clicks = margin,
                    .margin = margin,
                    .lead = to_skips - to_picks,
                    .pin = sign * MAX (1 - reached.distance / DYE_PATCH_REACH, 0) };
}

DyeVote *
dye_study_vote (const DyeStudy *study, const DyeReached *reached)
{
  g_autofree float *planes = split_tones (study->tones);
  Ballot ballot = { study, (study->width - 1) / CELL + 1, (study->height - 1) / CELL + 1,
                    .planes = planes };
  DyeVote *votes = g_new0 (DyeVote, dye_study_area (study));
  gsize place = 0;

  gather_patches (&ballot, reached);

  const Side picks = measure_side (&ballot, ballot.patches);
  const Side skips = measure_side (&ballot, ballot.patches + DYE_MAX_GROUPS);
  for (int y = 0; y < study->height; y++)
    for (int x = 0; x < study->width; x++, place++)
      if (study->colors[place].a > 0)
        {
          const guint32 tone = study->tone_indices[place];
          const int cell = y / CELL * ballot.columns + x / CELL;

          votes[place] = cast_vote (find_nearest (&picks, tone, cell),
                                    find_nearest (&skips, tone, cell), reached[place]);
        }
  for (guint group = 0; group < N_GROUPS; group++)
    {
      g_free (ballot.patches[group].by_tone);
      g_free (ballot.patches[group].by_cell);
    }
  return votes;
}

#include "analysis/painted/patches.h"

#include <math.h>

/* Only a patch's commonest tones are compared with: up to this many, and up to this share of its
 * pixels. The rarest are mostly what the flood has spilt over a soft edge. */
#define MOST_SAMPLES 128
#define SAMPLED_SHARE 0.97F

/* How much lightness and chroma count beside hue, which light changes least. */
#define LIGHTNESS_WEIGHT 0.5F
#define CHROMA_WEIGHT 0.8F

/* These are added to a distance in colour: for a tone that is rare in its patch, and for lying as
 * far from the patch as the art is wide. */
#define RARITY_COST 1.5F
#define PLACE_COST 16.0F

/* A confined patch costs this much even in its own cells, so that its neighbours stay as they are.
 */
#define CONFINED_COST 3.0F

/* A patch below this share of the art and some pixels more is a touch-up, and costs more from a few
 * cells away. */
#define TOUCH_UP_SHARE 0.0001F
#define TOUCH_UP_SIZE 3.0F
#define TOUCH_UP_COST 2.0F

typedef struct
{
  DyeTone tone;
  float count;
} Sample;

/* Counts each patch's tones in by_tone, and marks its cells in by_cell. */
static void
gather (DyePatches *patches)
{
  const DyeReached *reached = patches->reached;
  const DyeStudy *study = patches->study;
  gsize place = 0;

  for (int y = 0; y < study->height; y++)
    for (int x = 0; x < study->width; x++, place++)
      if (reached[place].distance < DYE_PATCH_REACH)
        {
          DyePatch *patch = &patches->groups[reached[place].group];
          const float weight = 1 - reached[place].distance / DYE_PATCH_REACH;

          if (patch->by_tone == NULL)
            {
              patch->by_tone = g_new0 (float, study->tones->len);
              patch->by_cell = g_new0 (float, (gsize) patches->columns * patches->rows);
            }
          patch->size += weight;
          patch->inkiness += weight * study->inkiness[place];
          patch->by_tone[study->tone_indices[place]] += weight;
          patch->by_cell[y / DYE_PATCH_CELL * patches->columns + x / DYE_PATCH_CELL] = 1;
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
measure_tones (const DyePatches *patches, DyePatch *patch)
{
  const DyeStudy *study = patches->study;
  const DyeTone *tones = (const DyeTone *) (const void *) study->tones->data;
  g_autoptr (GArray) samples = g_array_new (FALSE, FALSE, sizeof (Sample));
  float covered = 0;

  for (guint i = 0; i < study->tones->len; i++)
    {
      const Sample sample = { tones[i], patch->by_tone[i] };

      if (sample.count > 0)
        g_array_append_val (samples, sample);
      patch->by_tone[i] = INFINITY;
    }
  g_array_sort (samples, commonest_first);
  for (guint i = 0; i < MIN (samples->len, MOST_SAMPLES) && covered < SAMPLED_SHARE * patch->size;
       i++)
    {
      const Sample sample = g_array_index (samples, Sample, i);
      const float rarity =
          RARITY_COST * fmaxf (sqrtf (sqrtf (patch->size / 50 / sample.count)) - 1, 0);

      approach (patches->planes, study->tones->len, sample.tone, rarity, patch->by_tone);
      covered += sample.count;
    }
  for (guint i = 0; i < study->tones->len; i++)
    patch->by_tone[i] = sqrtf (fmaxf (patch->by_tone[i], 0));
}

/* Passes distances on from each cell's neighbours before it, or after it if @step is -1. */
static void
sweep (const DyePatches *patches, float *cells, int step)
{
  static const int neighbors[][2] = { { -1, 0 }, { -1, -1 }, { 0, -1 }, { 1, -1 } };
  const int count = patches->columns * patches->rows;

  for (int cell = step > 0 ? 0 : count - 1; cell >= 0 && cell < count; cell += step)
    for (guint i = 0; i < G_N_ELEMENTS (neighbors); i++)
      {
        const int x = cell % patches->columns + step * neighbors[i][0];
        const int y = cell / patches->columns + step * neighbors[i][1];

        if (x >= 0 && x < patches->columns && y >= 0 && y < patches->rows)
          cells[cell] = MIN (cells[cell], cells[y * patches->columns + x] + (i % 2 ? 1.4F : 1));
      }
}

/* Turns the marks of by_cell into costs. */
static void
measure_cells (const DyePatches *patches, DyePatch *patch)
{
  const int count = patches->columns * patches->rows;
  const float per_cell = DYE_PATCH_CELL / sqrtf ((float) patches->study->n_solid + 1);
  const float touch_up = TOUCH_UP_SHARE * (float) patches->study->n_solid + TOUCH_UP_SIZE;
  const float smallness = touch_up / (touch_up + patch->size);

  for (int cell = 0; cell < count; cell++)
    patch->by_cell[cell] = patch->by_cell[cell] > 0 ? 0 : INFINITY;
  sweep (patches, patch->by_cell, 1);
  sweep (patches, patch->by_cell, -1);
  for (int cell = 0; cell < count; cell++)
    patch->by_cell[cell] = fminf (patch->by_cell[cell] * per_cell * PLACE_COST, DYE_MOST_PLACE_COST)
                           + TOUCH_UP_COST * smallness * fminf (patch->by_cell[cell] / 3, 1);
}

DyePatches *
dye_patches_new (const DyeStudy *study, const GArray *seeds)
{
  DyePatches *patches = g_new (DyePatches, 1);

  *patches = (DyePatches){ study, (study->width - 1) / DYE_PATCH_CELL + 1,
                           (study->height - 1) / DYE_PATCH_CELL + 1,
                           .reached = dye_study_flood (study, seeds),
                           .planes = split_tones (study->tones) };
  gather (patches);
  for (DyePatch *patch = patches->groups; patch < patches->groups + DYE_ALL_GROUPS; patch++)
    if (patch->by_tone != NULL)
      {
        patch->inkiness /= patch->size;
        measure_tones (patches, patch);
        measure_cells (patches, patch);
      }
  return patches;
}

void
dye_patches_confine (DyePatches *patches, guint group)
{
  float *by_cell = patches->groups[group].by_cell;

  for (int cell = 0; by_cell != NULL && cell < patches->columns * patches->rows; cell++)
    by_cell[cell] = by_cell[cell] > 0 ? DYE_FAR : CONFINED_COST;
}

void
dye_patches_free (DyePatches *patches)
{
  for (guint group = 0; group < DYE_ALL_GROUPS; group++)
    {
      g_free (patches->groups[group].by_tone);
      g_free (patches->groups[group].by_cell);
    }
  g_free (patches->reached);
  g_free (patches->planes);
  g_free (patches);
}

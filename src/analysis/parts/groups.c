/* All that is known of a group, or of a pair of groups, is a sum over their dots. So joining two
 * only adds numbers up, and the dots are read just once. */
#include "analysis/parts/groups.h"

/* Sums over the dots of one group. */
enum
{
  SIZE,
  LIGHTNESS,
  SQUARED_LIGHTNESS,
  TINT_A,
  TINT_B,
  HEIGHT,
  SQUARED_HEIGHT,
  OFFSET,  /* from the middle of the figure */
  OUTLINE, /* how many of their sides touch nothing */
  N_TRAITS,
};

/* Sums over pairs of dots, one from each of two groups. */
enum
{
  NEAR,  /* pairs that are at most two dots apart */
  TOUCH, /* pairs that share a side */

  /* Of the pairs that touch: */
  ABOVE,       /* those in which the first lies on top of the second */
  STEP,        /* their differences in lightness */
  SMALL_STEPS, /* those that are alike in lightness, as shading is and a line is not */
  LIGHT_TOUCH, /* those in which neither is dark */
  JUMP,        /* their differences in tint */

  /* Of all pairs: */
  LEVEL,       /* those at one height, over the dots that there are at it */
  TWINS,       /* those of one tone, over the dots that it has */
  LIGHT_TWINS, /* the same, but dark tones count less, since parts share their lines */
  RIVALS,      /* those of two tones that are equally light, which one ramp seldom has */
  CLASH,       /* those that are about as light, times their difference in tint */
  KIN,         /* how much their tones touch anywhere */
  PICK_LEVEL,  /* how likely they are to be nearest in height to the same pick */
  PICK_COLOR,  /* the same for colour */
  N_BONDS,
};

typedef struct
{
  float traits[N_TRAITS];
  int pick;
} Group;

typedef struct
{
  float sums[N_BONDS];
} Bond;

struct DyeGroups
{
  const DyePuzzle *puzzle;
  guint count;
  Group *list;
  Bond *bonds; /* for each group, a row with one for each group */
};

/* What is only needed of a band while its bonds are worked out. */
typedef struct
{
  guint tone;
  float by_height[DYE_N_HEIGHTS];
  float height_shares[DYE_N_HEIGHTS]; /* of all dots at each height */
  float *pick_levels, *pick_colors;   /* for each label of a pick; they add up to 1 */
} Band;

typedef struct
{
  guint32 left, above, near;
} Contacts;

typedef struct
{
  Band *bands;
  Contacts *contacts; /* for each pair of bands */
  float tone_sizes[DYE_MAX_TONES];
  float tone_borders[DYE_MAX_TONES];
  float tone_contacts[DYE_MAX_TONES][DYE_MAX_TONES];
} Survey;

static float *
bond (const DyeGroups *groups, guint first, guint second)
{
  return groups->bonds[(gsize) first * groups->count + second].sums;
}

/* Each pair of dots is counted once, from the one that comes first. */
static void
count_dots (const DyeGroups *groups, const DyeLabel *bands, Survey *survey)
{
  const DyeMosaic *mosaic = groups->puzzle->mosaic;
  g_autofree guint *by_height = g_new0 (guint, (gsize) groups->count * DYE_N_HEIGHTS);
  g_autofree guint64 *offsets = g_new0 (guint64, groups->count);

  for (gsize i = 0; i < groups->puzzle->n_dots; i++)
    {
      const guint32 at = groups->puzzle->dots[i];
      const DyeLabel *here = bands + at, *below = here + mosaic->width;
      Contacts *row = survey->contacts + (gsize) *here * groups->count;

      survey->bands[*here].tone = mosaic->tones[at];
      by_height[*here * DYE_N_HEIGHTS + mosaic->heights[at]]++;
      offsets[*here] += mosaic->offsets[at];
      row[here[1]].left++;
      row[*below].above++;
      row[here[2]].near++;
      row[below[-1]].near++;
      row[below[1]].near++;
      row[below[mosaic->width]].near++;
    }
  for (guint i = 1; i < groups->count; i++)
    {
      groups->list[i].traits[OFFSET] = (float) offsets[i] / G_MAXUINT8;
      for (guint height = 0; height < DYE_N_HEIGHTS; height++)
        survey->bands[i].by_height[height] = (float) by_height[i * DYE_N_HEIGHTS + height];
    }
}

static void
sum_traits (const DyeGroups *groups, Survey *survey)
{
  float all_by_height[DYE_N_HEIGHTS] = { 0 };

  for (guint i = 1; i < groups->count; i++)
    {
      const Band *band = &survey->bands[i];
      const DyeOklab color = groups->puzzle->mosaic->tone_colors[band->tone];
      float *traits = groups->list[i].traits;

      for (guint step = 0; step < DYE_N_HEIGHTS; step++)
        {
          const float height = (float) step / DYE_N_HEIGHTS;

          traits[SIZE] += band->by_height[step];
          traits[HEIGHT] += band->by_height[step] * height;
          traits[SQUARED_HEIGHT] += band->by_height[step] * height * height;
          all_by_height[step] += band->by_height[step];
        }
      traits[LIGHTNESS] = traits[SIZE] * color.lightness;
      traits[SQUARED_LIGHTNESS] = traits[LIGHTNESS] * color.lightness;
      traits[TINT_A] = traits[SIZE] * color.a;
      traits[TINT_B] = traits[SIZE] * color.b;
      traits[OUTLINE] = 4 * traits[SIZE];
      survey->tone_sizes[band->tone] += traits[SIZE];
    }
  for (Band *band = survey->bands + 1; band < survey->bands + groups->count; band++)
    for (guint step = 0; step < DYE_N_HEIGHTS; step++)
      band->height_shares[step] = band->by_height[step] / (all_by_height[step] + 1);
}

static void
sum_tone_contacts (const DyeGroups *groups, Survey *survey)
{
  for (guint i = 1; i < groups->count; i++)
    for (guint j = 1; j < groups->count; j++)
      {
        const Contacts *contacts = &survey->contacts[(gsize) i * groups->count + j];
        const guint first = survey->bands[i].tone, second = survey->bands[j].tone;
        const float count = first != second ? (float) (contacts->left + contacts->above) : 0;

        survey->tone_contacts[first][second] += count;
        survey->tone_contacts[second][first] += count;
        survey->tone_borders[first] += count;
        survey->tone_borders[second] += count;
      }
}

static void
normalize (float *values, guint count)
{
  float sum = 1e-12F;

  for (guint i = 0; i < count; i++)
    sum += values[i];
  for (guint i = 0; i < count; i++)
    values[i] /= sum;
}

/* Works out which picks @band is near to. It has the mean @height. */
static void
weigh_picks (const DyePuzzle *puzzle, Band *band, float height)
{
  const DyeMosaic *mosaic = puzzle->mosaic;
  const DyeOklab color = mosaic->tone_colors[band->tone];

  for (const DyeSeed *seed = puzzle->seeds; seed < puzzle->seeds + puzzle->n_seeds; seed++)
    {
      const DyeOklab picked = mosaic->tone_colors[mosaic->tones[seed->at]];
      const float level =
          dye_nearness ((float) mosaic->heights[seed->at] / DYE_N_HEIGHTS - height, 0.05F);
      const float likeness = dye_nearness (dye_tint_gap (color, picked), 0.02F)
                             * dye_nearness (color.lightness - picked.lightness, 0.15F);

      band->pick_levels[seed->label] = MAX (band->pick_levels[seed->label], level);
      band->pick_colors[seed->label] = MAX (band->pick_colors[seed->label], likeness);
    }
  normalize (band->pick_levels, puzzle->n_picked + 1);
  normalize (band->pick_colors, puzzle->n_picked + 1);
}

static float
dot_product (const float *first, const float *second, guint count)
{
  float sum = 0;

  for (guint i = 0; i < count; i++)
    sum += first[i] * second[i];
  return sum;
}

static void
bond_bands (const DyeGroups *groups, const Survey *survey, guint first, guint second)
{
  const Band *a = &survey->bands[first], *b = &survey->bands[second];
  const Contacts *to = &survey->contacts[(gsize) first * groups->count + second];
  const Contacts *from = &survey->contacts[(gsize) second * groups->count + first];
  const DyeOklab *colors = groups->puzzle->mosaic->tone_colors;
  const float step = fabsf (colors[a->tone].lightness - colors[b->tone].lightness);
  const float darker = MIN (colors[a->tone].lightness, colors[b->tone].lightness);
  const float jump = dye_tint_gap (colors[a->tone], colors[b->tone]);
  const float touch = (float) (to->left + from->left + to->above + from->above);
  const float pairs = groups->list[first].traits[SIZE] * groups->list[second].traits[SIZE];
  const float twins = a->tone == b->tone ? pairs / (survey->tone_sizes[a->tone] + 1) : 0;
  const guint n_picks = groups->puzzle->n_picked + 1;
  const Bond both = { {
      [NEAR] = touch + (float) (to->near + from->near),
      [TOUCH] = touch,
      [STEP] = touch * step,
      [SMALL_STEPS] = touch * dye_nearness (step, 0.12F),
      [LIGHT_TOUCH] = touch * darker * darker,
      [JUMP] = touch * jump * darker,
      [LEVEL] = dot_product (a->by_height, b->height_shares, DYE_N_HEIGHTS),
      [TWINS] = twins,
      [LIGHT_TWINS] = twins * darker * darker,
      [RIVALS] = a->tone != b->tone ? pairs * dye_nearness (step, 0.03F) : 0,
      [CLASH] = pairs * dye_nearness (step, 0.1F) * jump * darker,
      [KIN] = pairs * survey->tone_contacts[a->tone][b->tone]
              / sqrtf ((survey->tone_borders[a->tone] + 1) * (survey->tone_borders[b->tone] + 1)),
      [PICK_LEVEL] = pairs * dot_product (a->pick_levels, b->pick_levels, n_picks),
      [PICK_COLOR] = pairs * dot_product (a->pick_colors, b->pick_colors, n_picks),
  } };

  memcpy (bond (groups, first, second), &both, sizeof both);
  memcpy (bond (groups, second, first), &both, sizeof both);
  bond (groups, first, second)[ABOVE] = (float) to->above;
  bond (groups, second, first)[ABOVE] = (float) from->above;
  groups->list[first].traits[OUTLINE] -= touch;
  groups->list[second].traits[OUTLINE] -= first != second ? touch : 0;
}

DyeGroups *
dye_groups_new (const DyePuzzle *puzzle, const DyeLabel *bands, guint count)
{
  const gsize n_picks = puzzle->n_picked + 1;
  DyeGroups *groups = g_new (DyeGroups, 1);
  g_autofree Band *band_list = g_new0 (Band, count);
  g_autofree Contacts *contacts = g_new0 (Contacts, (gsize) count * count);
  g_autofree float *pick_weights = g_new0 (float, 2 * n_picks * count);
  Survey survey = { band_list, contacts };

  *groups =
      (DyeGroups){ puzzle, count, g_new0 (Group, count), g_new (Bond, (gsize) count * count) };
  count_dots (groups, bands, &survey);
  sum_traits (groups, &survey);
  sum_tone_contacts (groups, &survey);
  for (guint i = 1; i < count; i++)
    {
      const float *traits = groups->list[i].traits;

      groups->list[i].pick = -1;
      band_list[i].pick_levels = pick_weights + 2 * n_picks * i;
      band_list[i].pick_colors = band_list[i].pick_levels + n_picks;
      weigh_picks (puzzle, &band_list[i], traits[HEIGHT] / MAX (traits[SIZE], 1));
      for (guint j = 1; j <= i; j++)
        bond_bands (groups, &survey, i, j);
    }
  for (guint i = 0; i < puzzle->n_seeds; i++)
    groups->list[bands[puzzle->seeds[i].at]].pick = puzzle->seeds[i].label;
  return groups;
}

void
dye_groups_free (DyeGroups *groups)
{
  g_free (groups->list);
  g_free (groups->bonds);
  g_free (groups);
}

float
dye_groups_share (const DyeGroups *groups, guint group)
{
  return groups->list[group].traits[SIZE] / (float) groups->puzzle->n_dots;
}

float
dye_groups_lightness (const DyeGroups *groups, guint group)
{
  return groups->list[group].traits[LIGHTNESS] / groups->list[group].traits[SIZE];
}

gboolean
dye_groups_touch (const DyeGroups *groups, guint first, guint second)
{
  return bond (groups, first, second)[TOUCH] > 0;
}

int
dye_groups_pick (const DyeGroups *groups, guint group)
{
  return groups->list[group].pick;
}

/* How many sides of the dots of @group touch another group. */
static float
count_rim (const DyeGroups *groups, guint group)
{
  const float *traits = groups->list[group].traits;

  return MAX (4 * traits[SIZE] - traits[OUTLINE] - bond (groups, group, group)[TOUCH], 0) + 1;
}

float
dye_groups_exposure (const DyeGroups *groups, guint group)
{
  const float outline = groups->list[group].traits[OUTLINE];

  return outline / (outline + count_rim (groups, group));
}

static DyeOklab
mean_color (const float *traits)
{
  return (DyeOklab){ traits[LIGHTNESS] / traits[SIZE], traits[TINT_A] / traits[SIZE],
                     traits[TINT_B] / traits[SIZE] };
}

static float
deviation (float sum, float sum_of_squares, float count)
{
  return sqrtf (MAX (sum_of_squares / count - sum * sum / (count * count), 0));
}

/* Adds the clues about @group, and about what @other means to it. Returns their end. */
static float *
describe (const DyeGroups *groups, guint group, guint other, float *clue)
{
  const float *traits = groups->list[group].traits;
  const float *both = bond (groups, group, other);
  const float size = traits[SIZE];

  *clue++ = dye_rough_log (dye_groups_share (groups, group) + 0.002F);
  *clue++ = traits[LIGHTNESS] / size;
  *clue++ = deviation (traits[LIGHTNESS], traits[SQUARED_LIGHTNESS], size);
  *clue++ = traits[HEIGHT] / size;
  *clue++ = deviation (traits[HEIGHT], traits[SQUARED_HEIGHT], size);
  *clue++ = traits[OFFSET] / size;
  *clue++ = traits[OUTLINE] / size;
  *clue++ = groups->list[group].pick >= 0 ? 1 : 0;
  *clue++ = dye_log_share (both[TOUCH], count_rim (groups, group));
  *clue++ = dye_log_share (both[LEVEL], size);
  *clue++ = sqrtf (both[TWINS] / size);
  return clue;
}

guint
dye_groups_find_clues (const DyeGroups *groups, guint first, guint second, float *clues)
{
  const gboolean is_smaller = groups->list[first].traits[SIZE] < groups->list[second].traits[SIZE];
  const guint small = is_smaller ? first : second, large = is_smaller ? second : first;
  const float *a = groups->list[small].traits, *b = groups->list[large].traits;
  const float *both = bond (groups, small, large);

  if (both[NEAR] == 0 && both[TWINS] == 0)
    return 0;

  const float pairs = a[SIZE] * b[SIZE];
  const float touch = both[TOUCH] + 0.02F * a[SIZE] + 1;
  const float above = both[ABOVE], below = bond (groups, large, small)[ABOVE];
  const float own_company =
      (bond (groups, small, small)[NEAR] + a[SIZE]) * (bond (groups, large, large)[NEAR] + b[SIZE]);
  const int pick = MAX (groups->list[small].pick, groups->list[large].pick);
  float *clue = describe (groups, large, small, describe (groups, small, large, clues));

  *clue++ = dye_log_share (both[NEAR], sqrtf (own_company));
  *clue++ = fabsf (a[HEIGHT] / a[SIZE] - b[HEIGHT] / b[SIZE]);
  *clue++ = fabsf (above - below) / touch;
  *clue++ = (above + below) / touch;
  *clue++ = both[STEP] / touch;
  *clue++ = dye_log_share (both[SMALL_STEPS], count_rim (groups, small));
  *clue++ = sqrtf (both[LIGHT_TOUCH] / count_rim (groups, small));
  *clue++ = sqrtf (both[JUMP] / touch);
  *clue++ = sqrtf (dye_tint_gap (mean_color (a), mean_color (b)));
  *clue++ = MIN (dye_oklab_chroma (mean_color (a)), dye_oklab_chroma (mean_color (b)));
  *clue++ = sqrtf (both[LIGHT_TWINS] / a[SIZE]);
  *clue++ = sqrtf (both[RIVALS] / pairs);
  *clue++ = sqrtf (both[CLASH] / pairs);
  *clue++ = sqrtf (both[KIN] / pairs);
  *clue++ = both[PICK_LEVEL] / pairs;
  *clue++ = both[PICK_COLOR] / pairs;
  *clue++ = pick > 0 && pick == groups->puzzle->skin ? 1 : 0;
  *clue++ = (float) MIN (groups->puzzle->n_picked, 5);
  return (guint) (clue - clues);
}

static void
add_up (float *to, const float *from, guint count)
{
  for (guint i = 0; i < count; i++)
    to[i] += from[i];
}

void
dye_groups_join (DyeGroups *groups, guint kept, guint gone)
{
  Group *to = &groups->list[kept], *from = &groups->list[gone];

  add_up (to->traits, from->traits, N_TRAITS);
  to->pick = MAX (to->pick, from->pick);
  for (guint i = 1; i < groups->count; i++)
    if (groups->list[i].traits[SIZE] > 0)
      add_up (bond (groups, kept, i), bond (groups, gone, i), N_BONDS);
  for (guint i = 1; i < groups->count; i++)
    if (groups->list[i].traits[SIZE] > 0)
      add_up (bond (groups, i, kept), bond (groups, i, gone), N_BONDS);
  from->traits[SIZE] = 0;
}

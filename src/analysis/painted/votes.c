/* Each pixel is compared with the patch around every click, by colour and a little by place. */
#include "analysis/painted/patches.h"

/* A click also pulls at what can be reached from it over smooth ground, less and less. */
#define PULL 3.0F
#define PULL_REACH 170.0F

/* A pixel is in the part if it is nearer to the picks than to the skips, and nearer than TOLERANCE.
 * It is sure of each when it has this much to spare. */
#define TOLERANCE 6.0F
#define SURE_OF_SIDE 4.0F
#define SURE_OF_TOLERANCE 6.0F

/* A pick is on an edge if a step from it costs this much. */
#define EDGE_COST 40.0F

/* Such a pick has missed if it would bring in this share of the art in even areas. */
#define OVERREACH 0.003F

/* Whether the patch of @group has the colour of even areas that the @trusted groups leave out. */
static gboolean
overreaches (const DyePatches *patches, guint group, const gboolean *trusted)
{
  const DyeStudy *study = patches->study;
  float won = 0;

  for (guint tone = 0; tone < study->tones->len; tone++)
    {
      float to_picks = 100, to_beat = TOLERANCE;

      for (guint other = 0; other < DYE_ALL_GROUPS; other++)
        if (trusted[other] && patches->groups[other].size > 0)
          {
            float *nearest = other < DYE_MAX_GROUPS ? &to_picks : &to_beat;

            *nearest = MIN (*nearest, patches->groups[other].by_tone[tone]);
          }
      if (to_picks > to_beat && patches->groups[group].by_tone[tone] < to_beat)
        won += study->calm_counts[tone];
    }
  return won > OVERREACH * (float) study->n_solid;
}

/* Someone who wants a broad area clicks inside it. So a later pick on an edge, which would bring
 * one in, was meant to touch up that edge. Returns whether @seeds lost any such pick. */
static gboolean
drop_misses (const DyePatches *patches, GArray *seeds)
{
  gboolean trusted[DYE_ALL_GROUPS] = { FALSE }, missed[DYE_ALL_GROUPS];
  const guint n_seeds = seeds->len;

  for (guint i = 0; i < n_seeds; i++)
    {
      const DyeSeed seed = g_array_index (seeds, DyeSeed, i);

      trusted[seed.group] |= i == 0 || dye_study_roughness (patches->study, seed.place) < EDGE_COST;
    }
  for (guint group = 0; group < DYE_ALL_GROUPS; group++)
    missed[group] = group < DYE_MAX_GROUPS && !trusted[group] && patches->groups[group].size > 0
                    && overreaches (patches, group, trusted);
  for (guint i = n_seeds; i-- > 0;)
    if (missed[g_array_index (seeds, DyeSeed, i).group])
      g_array_remove_index (seeds, i);
  return seeds->len < n_seeds;
}

/* The patches of the picks, or of the skips. */
typedef struct
{
  DyePatch patches[DYE_MAX_GROUPS];
  guint count;
} Side;

static Side
list_side (const DyePatch *patches)
{
  Side side = { .count = 0 };

  for (guint i = 0; i < DYE_MAX_GROUPS; i++)
    if (patches[i].size > 0)
      side.patches[side.count++] = patches[i];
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
dye_study_vote (const DyeStudy *study, GArray *seeds)
{
  g_autoptr (DyePatches) patches = dye_patches_new (study, seeds);
  gsize place = 0;

  if (drop_misses (patches, seeds))
    {
      dye_patches_free (patches);
      patches = dye_patches_new (study, seeds);
    }

  const Side picks = list_side (patches->groups);
  const Side skips = list_side (patches->groups + DYE_MAX_GROUPS);
  DyeVote *votes = g_new0 (DyeVote, dye_study_area (study));
  for (int y = 0; y < study->height; y++)
    for (int x = 0; x < study->width; x++, place++)
      if (study->colors[place].a > 0)
        {
          const guint32 tone = study->tone_indices[place];
          const int cell = y / DYE_PATCH_CELL * patches->columns + x / DYE_PATCH_CELL;

          votes[place] = cast_vote (find_nearest (&picks, tone, cell),
                                    find_nearest (&skips, tone, cell), patches->reached[place]);
        }
  return votes;
}

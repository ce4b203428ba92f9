#include "analysis/painted/jury.h"
#include "base/parallel.h"

/* A click also pulls at what can be reached from it over smooth ground, less and less. */
#define PULL 3.0F
#define PULL_REACH 170.0F

/* A pixel is in the part if it is nearer to the picks than to the skips, and nearer than TOLERANCE.
 * It is sure of each when it has this much to spare. */
#define TOLERANCE 6.0F
#define SURE_OF_SIDE 4.0F
#define SURE_OF_TOLERANCE 6.0F

/* A line is trusted like any other pixel if it is this near to a click on a line. */
#define SAME_LINE 4.0F

DyeJury
dye_jury_call (const DyePatches *patches, guint32 groups)
{
  DyeJury jury = { patches, groups };

  for (guint group = 0; group < DYE_ALL_GROUPS; group++)
    if ((groups >> group & 1) && patches->groups[group].size > 0)
      {
        const guint side = group / DYE_MAX_GROUPS;

        jury.sides[side][jury.counts[side]++] = &patches->groups[group];
      }
  return jury;
}

DyeVote
dye_jury_vote (const DyeJury *jury, int x, int y)
{
  const DyeStudy *study = jury->patches->study;
  const gsize place = (gsize) y * study->width + x;
  const guint32 tone = study->tone_indices[place];
  const int cell = y / DYE_PATCH_CELL * jury->patches->columns + x / DYE_PATCH_CELL;
  float nearest[2] = { DYE_FAR, DYE_FAR }, as_line = 0, place_cost = DYE_MOST_PLACE_COST;

  for (guint side = 0; side < 2; side++)
    for (guint i = 0; i < jury->counts[side]; i++)
      {
        const DyePatch *patch = jury->sides[side][i];
        const float distance = patch->by_tone[tone] + patch->by_cell[cell];

        nearest[side] = MIN (nearest[side], distance);
        if (side == 0)
          place_cost = MIN (place_cost, patch->by_cell[cell]);
        as_line = MAX (as_line, patch->inkiness * (2 - distance / SAME_LINE));
      }

  const DyeReached reached = jury->patches->reached[place];
  const float sign =
      (float) (jury->groups >> reached.group & 1) * (reached.group < DYE_MAX_GROUPS ? 1.0F : -1.0F);
  const float pull = sign * PULL * dye_fall_off (reached.distance / PULL_REACH);
  const float lead = nearest[1] - nearest[0];
  const float margin =
      MIN ((lead + pull) / SURE_OF_SIDE, (TOLERANCE - nearest[0] + pull) / SURE_OF_TOLERANCE);

  return (DyeVote){ .by_clicks = margin,
                    .margin = margin,
                    .lead = lead,
                    .pin = sign * MAX (1 - reached.distance / DYE_PATCH_REACH, 0),
                    .remoteness = place_cost / DYE_MOST_PLACE_COST,
                    .weight = study->unmixed[place]
                              * (1 - study->inkiness[place] * (1 - MIN (as_line, 1))) };
}

typedef struct
{
  DyeJury jury;
  DyeVote *votes;
} Ballot;

static gboolean
vote_row (guint y, void *data, G_GNUC_UNUSED GError **error)
{
  const Ballot *ballot = data;
  const DyeStudy *study = ballot->jury.patches->study;
  const gsize start = (gsize) y * study->width;

  for (int x = 0; x < study->width; x++)
    if (study->colors[start + x].a > 0)
      ballot->votes[start + x] = dye_jury_vote (&ballot->jury, x, (int) y);
  return TRUE;
}

DyeVote *
dye_study_vote (const DyeStudy *study, const GArray *seeds)
{
  g_autoptr (DyePatches) patches = dye_patches_new (study, seeds);
  Ballot ballot = { dye_jury_call (patches, dye_patches_restrain (patches, seeds)),
                    g_new0 (DyeVote, dye_study_area (study)) };

  dye_parallel_for (study->height, vote_row, &ballot, NULL);
  return ballot.votes;
}

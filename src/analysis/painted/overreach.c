/* Someone who wants a broad area clicks well inside it. So a click on an edge or a small spot is
 * not meant to turn an area that is much broader than the place where it lies. */
#include "analysis/painted/jury.h"

#include <math.h>

/* A click is on an edge if a step from it costs this much. The second cost is enough if the part's
 * border is that close. */
#define EDGE_COST 40.0F
#define SLOPE_COST 8.0F
#define CLOSE 2

/* A click overreaches if this share of the art lies deeper in what it turns than it may reach:
 * a multiple of its own depth, and some pixels more. */
#define TOO_MUCH 0.003F
#define DEPTH_FACTOR 2.0F
#define DEPTH_MARGIN 1.0F

/* A click that is hardly inside what it turns also overreaches if that is more than this share of
 * the part, however thin it is. */
#define SHALLOW 1.5F
#define TOUCH_UP 0.3F

/* About this many pixels of the art are asked. */
#define N_ASKED 3000

typedef struct
{
  const DyeStudy *study;
  DyePatchSeed seed;
  int x, y;              /* of the seed */
  DyeJury without, with; /* the jury without the seed's group, and with it */
} Trial;

static gboolean
shows (const DyeStudy *study, int x, int y)
{
  return dye_study_holds (study, x, y) && study->colors[(gsize) y * study->width + x].a > 0;
}

static gboolean
is_in (const DyeJury *jury, int x, int y)
{
  return dye_jury_vote (jury, x, y).margin > 0;
}

/* Whether the click lies on an edge of the art, or close to what is on its side already. Its patch
 * may then have spilt over into what the user meant to leave alone. */
static gboolean
is_on_edge (const Trial *trial)
{
  const gboolean is_pick = trial->seed.group < DYE_MAX_GROUPS;
  const float roughness = dye_study_roughness (trial->study, trial->seed.place);

  if (roughness < SLOPE_COST || roughness >= EDGE_COST)
    return roughness >= EDGE_COST;
  for (int y = trial->y - CLOSE; y <= trial->y + CLOSE; y++)
    for (int x = trial->x - CLOSE; x <= trial->x + CLOSE; x++)
      if (shows (trial->study, x, y) && is_in (&trial->without, x, y) == is_pick)
        return TRUE;
  return FALSE;
}

static gboolean
is_turned (const Trial *trial, int x, int y)
{
  return shows (trial->study, x, y) && is_in (&trial->with, x, y) != is_in (&trial->without, x, y);
}

/* Whether most of the eight pixels at @radius around @x, @y are turned. */
static gboolean
is_ring_turned (const Trial *trial, int x, int y, int radius)
{
  guint kept = 0;

  for (int i = 0; i < 9 && kept < 2; i++)
    kept += i != 4 && !is_turned (trial, x + (i % 3 - 1) * radius, y + (i / 3 - 1) * radius);
  return kept < 2;
}

/* How deep the click lies in what it turns. Away from edges, it stands for all of its patch. */
static float
measure_depth (const Trial *trial)
{
  const float patch_size = trial->with.patches->groups[trial->seed.group].size;
  int depth = 0;

  while (is_ring_turned (trial, trial->x, trial->y, depth + 1))
    depth++;
  return fmaxf ((float) depth, is_on_edge (trial) ? 0 : sqrtf (patch_size) / 2);
}

static gboolean
overreaches (const Trial *trial)
{
  const DyeStudy *study = trial->study;
  const float depth = measure_depth (trial);
  const int reach = (int) (DEPTH_FACTOR * depth + DEPTH_MARGIN);
  const int stride = 1 + (int) sqrtf ((float) study->n_solid / N_ASKED);
  const float too_much = TOO_MUCH * (float) study->n_solid / (float) (stride * stride);
  float n_in = 0, n_turned = 0, n_deep = 0;

  for (int y = 0; y < study->height; y += stride)
    for (int x = 0; x < study->width; x += stride)
      if (shows (study, x, y))
        {
          const gboolean was_in = is_in (&trial->without, x, y);

          n_in += was_in;
          if (is_in (&trial->with, x, y) == was_in)
            continue;
          n_turned += dye_study_purity (study, (gsize) y * study->width + x);
          n_deep += is_ring_turned (trial, x, y, reach) && is_ring_turned (trial, x, y, reach / 2);
        }
  return n_deep > too_much || (depth < SHALLOW && n_turned > TOUCH_UP * n_in + too_much);
}

/* Tries the groups of one @side, in their order, and returns @heard without those that fail. Each
 * is tried against the other side, and against those of its own that have passed. */
static guint32
try_side (DyePatches *patches, const GArray *seeds, guint32 side, guint32 heard)
{
  const DyeStudy *study = patches->study;
  guint32 waiting = heard & side;

  for (guint i = 0; i < seeds->len; i++)
    {
      const DyePatchSeed seed = g_array_index (seeds, DyePatchSeed, i);
      const guint32 bit = waiting & 1U << seed.group;
      const Trial trial = { study,
                            seed,
                            (int) (seed.place % study->width),
                            (int) (seed.place / study->width),
                            dye_jury_call (patches, heard & ~waiting),
                            dye_jury_call (patches, (heard & ~waiting) | bit) };

      waiting &= ~bit;

      /* The first pick is always meant. */
      if (bit == 0 || i == 0 || !overreaches (&trial))
        continue;
      dye_patches_confine (patches, seed.group);
      if (overreaches (&trial))
        heard &= ~bit;
    }
  return heard;
}

/* The picks are tried again at the end, since a skip that held one in check may have lost its say.
 */
guint32
dye_patches_restrain (DyePatches *patches, const GArray *seeds)
{
  const guint32 skips = G_MAXUINT32 << DYE_MAX_GROUPS;
  const guint32 heard = try_side (patches, seeds, ~skips, G_MAXUINT32);

  return try_side (patches, seeds, ~skips, try_side (patches, seeds, skips, heard));
}

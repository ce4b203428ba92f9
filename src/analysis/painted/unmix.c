/* Within two pixels of a part's border a pixel is a blend: of the part and something else, or of
 * either and a line. Clean colours of each are sampled nearby. Every pair of samples gives a share,
 * and those that explain the pixel best count most. */
#include "analysis/painted/steps.h"
#include "base/parallel.h"

#include <math.h>

/* Samples are taken along the eight rays from a pixel, up to this many steps away. */
#define SAMPLE_REACH 4
#define N_RAYS 8

/* A sample is trusted less for each square of its distance, if it touches the other side, and if
 * its own vote was for the other side. */
#define DISTANCE_COST 0.03F
#define BORDER_TRUST 0.03F
#define DOUBT_TRUST 0.05F

/* In levels of 255: a blend that misses a pixel by less than the first explains it well, and two
 * samples closer than the second say little about the share. */
#define NOISE 12.0F
#define ALIKE 10.0F

/* The radius over which the sides alone are averaged into a guess. */
#define GUESS_RADIUS 1.5F

/* A pixel with this much of a side in it, and otherwise ink, is wholly on that side. */
#define INKED_SHARE 0.4F

/* Recolouring changes light colours more than dark ones, so a share is one of luma plus this. */
#define LIGHT_FLOOR 150.0F

/* Shares outside these become 0 and 1, so that noise leaves no haze. */
#define LEAST_SHARE 0.12F
#define FULL_SHARE 0.95F

typedef struct
{
  float r, g, b;
} Paint;

typedef struct
{
  Paint paint;
  float trust;
} Sample;

typedef struct
{
  Sample samples[N_RAYS + 1];
  guint count;
} Samples;

/* What lies around one pixel of the study. */
typedef struct
{
  Samples in, out;
  Sample ink;
} Surroundings;

typedef struct
{
  const DyeStudy *study;
  const guint8 *sides;
  const DyeVote *votes;
  guint8 *touching; /* by pixel, a bit for each DyeVerdict within one pixel */
  guint8 *near;     /* the same within two */
  const DyeImage *picture;
  DyeImage *mask;
} Border;

static Paint
to_paint (DyeColor color)
{
  return (Paint){ color.r, color.g, color.b };
}

static inline Paint
subtract (Paint a, Paint b)
{
  return (Paint){ a.r - b.r, a.g - b.g, a.b - b.b };
}

static inline float
dot (Paint a, Paint b)
{
  return a.r * b.r + a.g * b.g + a.b * b.b;
}

static inline float
luma (Paint paint)
{
  return dot (paint, (Paint){ 0.3F, 0.59F, 0.11F });
}

static gboolean
has_both (guint8 sides)
{
  return sides == (DYE_VERDICT_IN | DYE_VERDICT_OUT);
}

/* For each pixel, the bits that it and its eight neighbours have in @bits. */
static guint8 *
widen (const DyeStudy *study, const guint8 *bits)
{
  const int width = study->width;
  guint8 *wider = g_new0 (guint8, dye_study_area (study));

  for (int y = 0; y < study->height; y++)
    for (int other = MAX (y - 1, 0); other <= MIN (y + 1, study->height - 1); other++)
      {
        const guint8 *from = bits + (gsize) other * width;
        guint8 *to = wider + (gsize) y * width;

        to[0] |= from[0] | from[MIN (1, width - 1)];
        for (int x = 1; x < width - 1; x++)
          to[x] |= from[x - 1] | from[x] | from[x + 1];
        to[width - 1] |= from[width - 1] | from[MAX (width - 2, 0)];
      }
  return wider;
}

static void
keep_better (Sample *best, DyeColor color, float trust)
{
  if (trust > best->trust)
    *best = (Sample){ to_paint (color), trust };
}

/* Samples that are alike count as one, since every pair of them is tried for every pixel. */
static void
add_sample (Samples *side, Sample sample)
{
  if (sample.trust == 0)
    return;
  for (Sample *other = side->samples; other < side->samples + side->count; other++)
    {
      const Paint apart = subtract (other->paint, sample.paint);

      if (dot (apart, apart) < NOISE * NOISE)
        {
          *other = (Sample){ sample.trust > other->trust ? sample.paint : other->paint,
                             sample.trust + other->trust };
          return;
        }
    }
  side->samples[side->count++] = sample;
}

/* Takes the best sample of each side along one ray from @x, @y. A @step of 0 takes that pixel. */
static void
sample_ray (const Border *border, int x, int y, const int *step, Surroundings *around)
{
  const DyeStudy *study = border->study;
  const int length = step[0] * step[0] + step[1] * step[1];
  Sample in = { 0 }, out = { 0 };

  for (int i = 1; i <= (length > 0 ? SAMPLE_REACH : 1)
                  && dye_study_holds (study, x + i * step[0], y + i * step[1]);
       i++)
    {
      const gsize place = (gsize) (y + i * step[1]) * study->width + x + i * step[0];
      const gboolean is_in = border->sides[place] == DYE_VERDICT_IN;
      const float margin = (is_in ? 1 : -1) * border->votes[place].margin;
      const float trust = study->unmixed[place] / (1 + DISTANCE_COST * (float) (i * i * length));
      const DyeColor color = study->colors[place];

      keep_better (is_in ? &in : &out, color,
                   trust * (has_both (border->touching[place]) ? BORDER_TRUST : 1)
                       * (margin > 0 ? 1 : DOUBT_TRUST));
      keep_better (&around->ink, color,
                   trust * study->inkiness[place] * (1 - (color.r + color.g + color.b) / 765.0F));
    }
  add_sample (&around->in, in);
  add_sample (&around->out, out);
}

static void
sample_around (const Border *border, int x, int y, Surroundings *around)
{
  around->in.count = around->out.count = 0;
  around->ink.trust = 0;
  for (int i = 0; i <= N_RAYS; i++)
    sample_ray (border, x, y, (const int[]){ i % 3 - 1, i / 3 - 1 }, around);
}

/* The share that the sides alone give a point of the study, which lies in the pixel @x, @y. */
static float
guess_share (const Border *border, int x, int y, float point_x, float point_y)
{
  float in = 0, all = 1e-6F;

  for (int row = y - 1; row <= y + 1; row++)
    for (int column = x - 1; column <= x + 1; column++)
      if (dye_study_holds (border->study, column, row))
        {
          const guint8 side = border->sides[(gsize) row * border->study->width + column];
          const float weight = MAX (GUESS_RADIUS - fabsf (column + 0.5F - point_x), 0)
                               * MAX (GUESS_RADIUS - fabsf (row + 0.5F - point_y), 0);

          in += side == DYE_VERDICT_IN ? weight : 0;
          all += side != DYE_VERDICT_EMPTY ? weight : 0;
        }
  return in / all;
}

/* How much of @first is in @pixel, if the rest is @second; it tends to @guess when the two are
 * alike. @belief gets how well that explains the pixel. */
static inline float
blend_of (Paint pixel, Sample first, Sample second, float guess, float *belief)
{
  const Paint span = subtract (first.paint, second.paint), offset = subtract (pixel, second.paint);
  const float along = dot (offset, span), length = dot (span, span);
  const float unbounded = (along + ALIKE * ALIKE * guess) / (length + ALIKE * ALIKE);
  const float share = CLAMP (unbounded, 0, 1);
  const float miss = dot (offset, offset) - share * (2 * along - share * length) + NOISE * NOISE;

  *belief = first.trust * second.trust / (miss * miss);
  return share;
}

typedef struct
{
  float sum, weight;
} Tally;

static inline void
count_share (Tally *tally, float share, float weight)
{
  tally->sum += weight * share;
  tally->weight += weight;
}

/* A blend with a line belongs wholly to the side that is blended, as the line is meant to stay. */
static void
count_inked (Tally *tally, Paint pixel, const Samples *side, Sample ink, float share, float guess)
{
  for (guint i = 0; ink.trust > 0 && i < side->count; i++)
    {
      float belief;
      const float paint = blend_of (pixel, side->samples[i], ink, 0, &belief);
      const float sure = MIN (paint / INKED_SHARE, 1);

      count_share (tally, guess + sure * (share - guess), belief);
    }
}

static float
find_share (const Surroundings *around, Paint pixel, float guess)
{
  Tally tally = { 1e-18F * guess, 1e-18F };

  for (guint i = 0; i < around->in.count; i++)
    for (guint j = 0; j < around->out.count; j++)
      {
        float belief;
        const float share =
            blend_of (pixel, around->in.samples[i], around->out.samples[j], guess, &belief);
        const float in = share * (LIGHT_FLOOR + luma (around->in.samples[i].paint));
        const float out = (1 - share) * (LIGHT_FLOOR + luma (around->out.samples[j].paint));

        count_share (&tally, in / (in + out), belief);
      }
  count_inked (&tally, pixel, &around->in, around->ink, 1, guess);
  count_inked (&tally, pixel, &around->out, around->ink, 0, guess);
  return (tally.sum / tally.weight - LEAST_SHARE) / (FULL_SHARE - LEAST_SHARE);
}

/* Draws the pixels of the mask that the study's pixel @x, @y stands for. */
static void
unmix_block (const Border *border, int x, int y)
{
  const int scale = border->study->scale;
  const DyeImage *picture = border->picture;
  DyeImage *mask = border->mask;
  Surroundings around;

  sample_around (border, x, y, &around);
  for (int row = y * scale; row < MIN ((y + 1) * scale, mask->height); row++)
    for (int column = x * scale; column < MIN ((x + 1) * scale, mask->width); column++)
      {
        const DyeColor color = dye_image_row (picture, row)[column];
        const float guess =
            guess_share (border, x, y, (column + 0.5F) / scale, (row + 0.5F) / scale);
        const guint8 grey =
            color.a > 0 ? dye_byte_from_unit (find_share (&around, to_paint (color), guess)) : 0;

        dye_image_row (mask, row)[column] = (DyeColor){ grey, grey, grey, 255 };
      }
}

/* Draws row @y of the mask as if no pixel were a blend. */
static void
draw_sides (const Border *border, int y)
{
  const DyeColor black = { 0, 0, 0, 255 }, white = { 255, 255, 255, 255 };
  const int scale = border->study->scale, width = border->mask->width;
  const guint8 *side = border->sides + (gsize) (y / scale) * border->study->width;
  const DyeColor *colors = dye_image_row (border->picture, y);
  DyeColor *greys = dye_image_row (border->mask, y);

  for (int x = 0; x < width; side++)
    for (const int end = MIN (x + scale, width); x < end; x++)
      greys[x] = *side == DYE_VERDICT_IN && colors[x].a > 0 ? white : black;
}

/* Draws the rows of the mask that row @y of the study stands for. */
static gboolean
unmix_row (guint y, void *data, G_GNUC_UNUSED GError **error)
{
  const Border *border = data;
  const DyeStudy *study = border->study;
  const gsize start = (gsize) y * study->width;
  const int top = (int) y * study->scale;

  for (int row = top; row < MIN (top + study->scale, border->mask->height); row++)
    draw_sides (border, row);
  for (int x = 0; x < study->width; x++)
    if (has_both (border->near[start + x]) && border->sides[start + x] != DYE_VERDICT_EMPTY)
      unmix_block (border, x, (int) y);
  return TRUE;
}

void
dye_study_unmix (const DyeStudy *study, const guint8 *sides, const DyeVote *votes,
                 const DyeImage *picture, DyeImage *mask)
{
  g_autofree guint8 *touching = widen (study, sides);
  g_autofree guint8 *near = widen (study, touching);
  Border border = { study, sides, votes, touching, near, picture, mask };

  dye_parallel_for (study->height, unmix_row, &border, NULL);
}

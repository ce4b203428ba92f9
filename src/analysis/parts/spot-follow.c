/* Following marked dots into other figures. Each dot there does what the dot with the most similar
 * surroundings in the marked figure does. */
#include "analysis/parts/spots.h"

/* How far up or down the same spot may lie in another figure. */
#define HEIGHT_REACH 3

/* A figure with more dots is a scene, and no frame of a character. */
#define LARGEST_FIGURE 40000

/* What it costs that two dots lie a step apart in height, or the whole width apart; and that one is
 * seen in a mirror. A neighbour with another tone costs 1, or 2 if it touches the dot. */
#define HEIGHT_COST 1.5F
#define ACROSS_COST 4.0F
#define MIRROR_COST 0.5F

/* Where some dots of a tone and height are marked and others not, a match may cost this much. */
#define LOOSEST_MATCH 14.0F

/* Fewer marks than this are never smoothed. */
#define SMALLEST_AREA 24
#define SMOOTHING_ROUNDS 3

#define SIDE 5

/* A dot and the tones round it. */
typedef struct
{
  guint8 tones[32];
  float across; /* from 0 at the left of its figure to 1 at the right */
  guint8 height;
  DyeLabel label;
  gboolean is_marked, is_mirrored;
} Surroundings;

static Surroundings
look_around (const DyeMosaic *mosaic, const DyeLabel *labels, const DyeRect *figure, int x, int y,
             gboolean is_mirrored)
{
  const gsize at = dye_mosaic_at (mosaic, x, y);
  const float across = ((float) (x - figure->x) + 0.5F) / (float) figure->width;
  Surroundings seen = { .across = is_mirrored ? 1 - across : across,
                        .height = mosaic->heights[at],
                        .label = labels[at],
                        .is_mirrored = is_mirrored };
  guint8 *next = seen.tones;

  for (int down = -SIDE / 2; down <= SIDE / 2; down++)
    for (int right = -SIDE / 2; right <= SIDE / 2; right++)
      {
        const guint8 tone =
            mosaic->tones[dye_mosaic_at (mosaic, x + (is_mirrored ? -right : right), y + down)];

        *next++ = tone;
        if (ABS (down) + ABS (right) == 1)
          *next++ = tone;
      }
  return seen;
}

static float
compare (const Surroundings *a, const Surroundings *b)
{
  guint8 n_different = 0;

  for (guint i = 0; i < sizeof a->tones; i++)
    n_different += a->tones[i] != b->tones[i];
  return (float) n_different + HEIGHT_COST * (float) ABS (a->height - b->height)
         + ACROSS_COST * fabsf (a->across - b->across) + (b->is_mirrored ? MIRROR_COST : 0);
}

/* The dots of the marked figures, by tone. A tone that is not marked has NULL. */
typedef struct
{
  GArray *of_tone[DYE_MAX_TONES];
  guint32 marked_heights[DYE_MAX_TONES]; /* a bit for each height within reach of a mark */
} Examples;

static void
examples_clear (Examples *examples)
{
  for (guint i = 0; i < DYE_MAX_TONES; i++)
    g_clear_pointer (&examples->of_tone[i], g_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Examples, examples_clear)

/* Notes the tones and heights of the marks in @figure, and returns whether there are any. */
static gboolean
note_marks (Examples *examples, const DyeMosaic *mosaic, const DyeRect *figure, const guint8 *marks)
{
  const guint32 reach = (1U << (2 * HEIGHT_REACH + 1)) - 1;
  gboolean has_marks = FALSE;

  for (int y = figure->y; y < figure->y + figure->height; y++)
    for (int x = figure->x; x < figure->x + figure->width; x++)
      {
        const gsize at = dye_mosaic_at (mosaic, x, y);

        if (!marks[at] || mosaic->tones[at] == 0)
          continue;
        has_marks = TRUE;
        examples->marked_heights[mosaic->tones[at]] |= reach << mosaic->heights[at] >> HEIGHT_REACH;
      }
  return has_marks;
}

static gboolean
may_follow (const Examples *examples, const DyeMosaic *mosaic, gsize at)
{
  return examples->marked_heights[mosaic->tones[at]] >> mosaic->heights[at] & 1;
}

static void
gather (Examples *examples, const DyeMosaic *mosaic, const DyeLabel *labels, const DyeRect *figure,
        const guint8 *marks)
{
  for (int y = figure->y; y < figure->y + figure->height; y++)
    for (int x = figure->x; x < figure->x + figure->width; x++)
      {
        const gsize at = dye_mosaic_at (mosaic, x, y);
        GArray **list = &examples->of_tone[mosaic->tones[at]];

        for (int side = 0; side < 2 && may_follow (examples, mosaic, at); side++)
          {
            Surroundings seen = look_around (mosaic, labels, figure, x, y, side);

            seen.is_marked = marks[at];
            if (*list == NULL)
              *list = g_array_new (FALSE, FALSE, sizeof (Surroundings));
            g_array_append_val (*list, seen);
          }
      }
}

static gboolean
is_like_a_mark (const Surroundings *dot, const GArray *examples)
{
  float least[2] = { G_MAXFLOAT, G_MAXFLOAT };
  gboolean is_level_with_mark = FALSE, is_level_with_other = FALSE;

  for (guint i = 0; i < examples->len; i++)
    {
      const Surroundings *example = &g_array_index (examples, Surroundings, i);
      const int rise = ABS (example->height - dot->height);

      if (rise > HEIGHT_REACH || example->label != dot->label)
        continue;
      least[example->is_marked] = MIN (least[example->is_marked], compare (dot, example));
      is_level_with_mark |= example->is_marked;
      is_level_with_other |= !example->is_marked && rise == 0;
    }
  return is_level_with_mark && least[TRUE] < least[FALSE]
         && (!is_level_with_other || least[TRUE] <= LOOSEST_MATCH);
}

static void
follow_into (const Examples *examples, const DyeMosaic *mosaic, const DyeLabel *labels,
             const DyeRect *figure, guint8 *marks)
{
  for (int y = figure->y; y < figure->y + figure->height; y++)
    for (int x = figure->x; x < figure->x + figure->width; x++)
      {
        const gsize at = dye_mosaic_at (mosaic, x, y);

        if (may_follow (examples, mosaic, at))
          {
            const Surroundings dot = look_around (mosaic, labels, figure, x, y, FALSE);

            marks[at] = is_like_a_mark (&dot, examples->of_tone[mosaic->tones[at]]);
          }
      }
}

/* How many more of the dots round @at, in its part, are marked than not. It counts itself. */
static int
count_votes (const DyeMosaic *mosaic, const DyeLabel *labels, const guint8 *marks, gsize at)
{
  int votes = 0;

  for (int y = -1; y <= 1; y++)
    for (int x = -1; x <= 1; x++)
      {
        const gsize other = at + (gssize) y * mosaic->width + x;

        if (mosaic->tones[other] != 0 && labels[other] == labels[at])
          votes += marks[other] ? 1 : -1;
      }
  return votes;
}

/* Fills the holes among the marks in @figure, and clears those that stand alone. */
static void
smooth (const DyeMosaic *mosaic, const DyeLabel *labels, const DyeRect *figure, guint8 *marks)
{
  g_autoptr (GArray) outvoted = g_array_new (FALSE, FALSE, sizeof (gsize));

  for (int round = 0; round < SMOOTHING_ROUNDS; round++)
    {
      for (int y = figure->y; y < figure->y + figure->height; y++)
        for (int x = figure->x; x < figure->x + figure->width; x++)
          {
            const gsize at = dye_mosaic_at (mosaic, x, y);

            if (mosaic->tones[at] != 0
                && count_votes (mosaic, labels, marks, at) * (marks[at] ? 1 : -1) < 0)
              g_array_append_val (outvoted, at);
          }
      for (guint i = 0; i < outvoted->len; i++)
        marks[g_array_index (outvoted, gsize, i)] ^= TRUE;
      g_array_set_size (outvoted, 0);
    }
}

/* Whether the marks cover an area, and are no thin line or speck that smoothing would wipe out. */
static gboolean
is_broad (const DyeMosaic *mosaic, const DyeLabel *labels, const guint8 *marks)
{
  gsize n_marked = 0, n_firm = 0;

  for (gsize i = 0; i < mosaic->n_filled; i++)
    if (marks[mosaic->filled[i]])
      {
        n_marked++;
        n_firm += count_votes (mosaic, labels, marks, mosaic->filled[i]) > 0;
      }
  return n_marked >= SMALLEST_AREA && 10 * n_firm >= 9 * n_marked;
}

void
dye_spot_follow (const DyeMosaic *mosaic, const DyeLabel *labels, gboolean only_from_one,
                 guint8 *marks)
{
  const DyeRect *figures = (const DyeRect *) (void *) mosaic->figures->data;
  const guint count = mosaic->figures->len;
  g_autofree gboolean *is_marked = g_new0 (gboolean, count);
  g_auto (Examples) examples = { { NULL } };
  guint n_marked = 0;
  gsize area = 0;

  for (guint i = 0; i < count; i++)
    {
      is_marked[i] = note_marks (&examples, mosaic, &figures[i], marks);
      n_marked += is_marked[i];
      area += is_marked[i] ? dye_rect_area (&figures[i]) : 0;
    }
  if (area > LARGEST_FIGURE || (only_from_one && n_marked > 1))
    return;

  const gboolean smooths = is_broad (mosaic, labels, marks);

  for (guint i = 0; i < count; i++)
    if (is_marked[i])
      gather (&examples, mosaic, labels, &figures[i], marks);
  for (guint i = 0; i < count; i++)
    if (!is_marked[i])
      {
        follow_into (&examples, mosaic, labels, &figures[i], marks);
        if (smooths)
          smooth (mosaic, labels, &figures[i], marks);
      }
}

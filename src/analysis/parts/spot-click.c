/* What one click means. On a colour that the receiving part has too, it mends that spot. On any
 * other it takes the material there. If all of the part that it hits is one material, it takes the
 * light patch that it lands in, since artists put dark lines between things, and with it the
 * patches like it in all figures and the lines round those. */
#include "analysis/parts/borders.h"
#include "analysis/parts/spots.h"

/* This share of a part's dots, the darkest, are its lines. */
#define LINE_SHARE 0.3F

/* A patch ends where the tint is this far from that of the click. */
#define TINT_REACH 0.07F

/* Another patch is alike when this share of it has the tones and heights of the one clicked. */
#define ALIKE 0.6F

/* Two sets of dots are one material when their light tones have this much in common. */
#define SAME_MATERIAL 0.5F

/* A part has a tone too when this share of its dots are in it. */
#define HAS_TONE 0.02F

/* How many dots deep the lines round a patch go with it, and how far a click on a line reaches. */
#define LINE_DEPTH 2

typedef struct
{
  const DyeMosaic *mosaic;
  const DyeLabel *labels;
  DyeLabel owner;
  gboolean is_light[DYE_MAX_TONES]; /* the tones that patches are made of */
  gboolean is_line[DYE_MAX_TONES];
  guint8 *is_seen; /* for each dot */
} Patching;

static void
sort_tones (Patching *patching, guint clicked)
{
  const DyeMosaic *mosaic = patching->mosaic;
  const DyeOklab *colors = mosaic->tone_colors;
  guint counts[DYE_MAX_TONES] = { 0 }, size = 0;

  for (gsize i = 0; i < mosaic->n_filled; i++)
    if (patching->labels[mosaic->filled[i]] == patching->owner)
      {
        counts[mosaic->tones[mosaic->filled[i]]]++;
        size++;
      }
  for (guint tone = 1; tone < mosaic->n_tones; tone++)
    {
      guint n_darker = 0;

      for (guint other = 1; other < mosaic->n_tones; other++)
        n_darker += colors[other].lightness < colors[tone].lightness ? counts[other] : 0;
      patching->is_line[tone] =
          patching->owner != 0
          && (float) n_darker + (float) counts[tone] / 2 < LINE_SHARE * (float) size;
      patching->is_light[tone] =
          !patching->is_line[tone]
          && dye_oklab_distance (dye_tint (colors[tone]), dye_tint (colors[clicked])) < TINT_REACH;
    }
}

/* Lists in @patch the dots of the owner that are joined to @start through light tones. */
static void
flood (const Patching *patching, guint32 start, GArray *patch)
{
  const int width = patching->mosaic->width;
  const int sides[] = { -width, -1, 1, width };

  g_array_set_size (patch, 0);
  g_array_append_val (patch, start);
  patching->is_seen[start] = TRUE;
  for (guint i = 0; i < patch->len; i++)
    for (guint side = 0; side < G_N_ELEMENTS (sides); side++)
      {
        const guint32 at = g_array_index (patch, guint32, i) + sides[side];

        if (!patching->is_seen[at] && patching->labels[at] == patching->owner
            && patching->is_light[patching->mosaic->tones[at]])
          {
            patching->is_seen[at] = TRUE;
            g_array_append_val (patch, at);
          }
      }
}

static void
mark_patch (const GArray *patch, guint8 *marks)
{
  for (guint i = 0; i < patch->len; i++)
    marks[g_array_index (patch, guint32, i)] = TRUE;
}

static void
mark_patches (const Patching *patching, guint32 clicked, guint8 *marks)
{
  const DyeMosaic *mosaic = patching->mosaic;
  g_autoptr (GArray) patch = g_array_new (FALSE, FALSE, sizeof (guint32));
  gboolean has_tone[DYE_MAX_TONES] = { FALSE };
  guint32 heights = 0; /* a bit for each of the patch's, and for those next to them */

  flood (patching, clicked, patch);
  mark_patch (patch, marks);
  for (guint i = 0; i < patch->len; i++)
    {
      has_tone[mosaic->tones[g_array_index (patch, guint32, i)]] = TRUE;
      heights |= 7U << mosaic->heights[g_array_index (patch, guint32, i)] >> 1;
    }

  for (gsize i = 0; i < mosaic->n_filled; i++)
    {
      const guint32 start = mosaic->filled[i];
      guint n_alike = 0;

      if (patching->is_seen[start] || patching->labels[start] != patching->owner
          || !patching->is_light[mosaic->tones[start]])
        continue;
      flood (patching, start, patch);
      for (guint j = 0; j < patch->len; j++)
        {
          const guint32 at = g_array_index (patch, guint32, j);

          n_alike += has_tone[mosaic->tones[at]] && (heights >> mosaic->heights[at] & 1);
        }
      if ((float) n_alike >= ALIKE * (float) patch->len)
        mark_patch (patch, marks);
    }
}

/* A line goes with the marks if they are most of the lighter dots of its part that touch it. */
static gboolean
line_follows (const Patching *patching, guint32 at, const guint8 *marks)
{
  const DyeMosaic *mosaic = patching->mosaic;
  const float lightness = mosaic->tone_colors[mosaic->tones[at]].lightness;
  int balance = 0;

  for (int y = -1; y <= 1; y++)
    for (int x = -1; x <= 1; x++)
      {
        const guint32 other = at + y * mosaic->width + x;
        const guint8 tone = mosaic->tones[other];

        if (tone != 0 && patching->labels[other] == patching->owner
            && mosaic->tone_colors[tone].lightness > lightness)
          balance += (marks[other] ? 1 : -1) * (x == 0 || y == 0 ? 2 : 1)
                     * (marks[other] || !patching->is_line[tone] ? 2 : 1);
      }
  return balance > 0;
}

static void
mark_lines (const Patching *patching, guint8 *marks)
{
  const DyeMosaic *mosaic = patching->mosaic;
  g_autoptr (GArray) found = g_array_new (FALSE, FALSE, sizeof (guint32));

  for (int depth = 0; depth <= LINE_DEPTH; depth++)
    {
      for (gsize i = 0; i < mosaic->n_filled; i++)
        {
          const guint32 at = mosaic->filled[i];

          if (!marks[at] && patching->labels[at] == patching->owner
              && patching->is_line[mosaic->tones[at]] && line_follows (patching, at, marks))
            g_array_append_val (found, at);
        }
      mark_patch (found, marks);
      g_array_set_size (found, 0);
    }
}

/* Marks the dots of the same tone and part close to @at, and the same spot elsewhere. Those that
 * are spared near @at serve the other figures as examples of what stays. */
static void
mark_speck (const Patching *patching, guint32 at, DyeLabel target, guint8 *marks)
{
  const DyeMosaic *mosaic = patching->mosaic;

  for (int y = -LINE_DEPTH; y <= LINE_DEPTH; y++)
    for (int x = -LINE_DEPTH; x <= LINE_DEPTH; x++)
      {
        const guint32 other = at + y * mosaic->width + x;

        marks[other] =
            mosaic->tones[other] == mosaic->tones[at] && patching->labels[other] == patching->owner;
      }
  dye_border_spare_settled (mosaic, patching->labels, at, target, marks);
  dye_spot_follow (mosaic, patching->labels, FALSE, marks);
  dye_border_spare_settled (mosaic, patching->labels, at, target, marks);
}

static gboolean
has_tone (const Patching *patching, DyeLabel label, guint8 tone)
{
  const DyeMosaic *mosaic = patching->mosaic;
  gsize size = 0, count = 0;

  for (gsize i = 0; i < mosaic->n_filled; i++)
    if (patching->labels[mosaic->filled[i]] == label)
      {
        size++;
        count += mosaic->tones[mosaic->filled[i]] == tone;
      }
  return label != 0 && (float) count > HAS_TONE * (float) size;
}

/* Whether the dots of the owner that are marked, and those that are not, are in the same shades. */
static gboolean
is_one_material (const Patching *patching, const guint8 *marks)
{
  const DyeMosaic *mosaic = patching->mosaic;
  float counts[2][DYE_MAX_TONES] = { { 0 } }, sizes[2] = { 0.001F, 0.001F }, common = 0;

  for (gsize i = 0; i < mosaic->n_filled; i++)
    {
      const guint32 at = mosaic->filled[i];

      if (patching->labels[at] == patching->owner && !patching->is_line[mosaic->tones[at]])
        {
          counts[marks[at]][mosaic->tones[at]]++;
          sizes[marks[at]]++;
        }
    }
  for (guint tone = 1; tone < mosaic->n_tones; tone++)
    common += MIN (counts[0][tone] / sizes[0], counts[1][tone] / sizes[1]);
  return common > SAME_MATERIAL;
}

/* Whether @marks has nearly all the dots of the owner. */
static gboolean
takes_all (const Patching *patching, const guint8 *marks)
{
  const DyeMosaic *mosaic = patching->mosaic;
  gsize size = 0, n_left = 0;

  for (gsize i = 0; i < mosaic->n_filled; i++)
    if (patching->labels[mosaic->filled[i]] == patching->owner)
      {
        size++;
        n_left += !marks[mosaic->filled[i]];
      }
  return 5 * n_left < size;
}

static void
mark_thing (const Patching *patching, guint32 at, gboolean is_new, guint8 *marks)
{
  const DyeMosaic *mosaic = patching->mosaic;
  g_autofree guint8 *material = g_new0 (guint8, mosaic->area);

  mark_patches (patching, at, marks);
  mark_lines (patching, marks);
  if (patching->owner == 0)
    return;
  dye_spot_mark_material (mosaic, patching->labels, at, material);

  /* Nobody makes a new part only to give it all of another. */
  if (!is_one_material (patching, material) || (is_new && takes_all (patching, marks)))
    memcpy (marks, material, mosaic->area);
}

void
dye_spot_mark_click (const DyeMosaic *mosaic, const DyeLabel *labels, guint32 at, DyeLabel target,
                     gboolean is_new, guint8 *marks)
{
  g_autofree guint8 *is_seen = g_new0 (guint8, mosaic->area);
  Patching patching = { mosaic, labels, labels[at], .is_seen = is_seen };
  const guint8 tone = mosaic->tones[at];

  /* A background or a shadow is one colour throughout. */
  if (tone == 0)
    {
      for (gsize i = 0; i < mosaic->area; i++)
        marks[i] = mosaic->colors[i] == mosaic->colors[at] && labels[i] == labels[at];
      return;
    }

  sort_tones (&patching, tone);
  if (has_tone (&patching, target, tone) || (patching.is_line[tone] && !is_new))
    mark_speck (&patching, at, target, marks);
  else
    mark_thing (&patching, at, is_new, marks);
}

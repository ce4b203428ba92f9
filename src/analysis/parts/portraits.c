#include "analysis/parts/portraits.h"

#include "analysis/shading.h"
#include "effects/anchor.h"

#define FACE_TOP 0.15F
#define FACE_BOTTOM 0.5F

/* A tone that is darker than this is nearly black. */
#define INK_LIGHTNESS 0.14F

/* Art with fewer dots is scant. */
#define FEW_DOTS 2500

/* The shades of one material are this near in tint and in lightness. */
#define SAME_TINT 0.05F
#define SAME_LIGHTNESS 0.25F

/* The shares of its figure's rectangle that a face has at least, and a bare arm at most. */
#define SMALLEST_FACE 0.025F
#define LARGEST_HAND 0.08F

gboolean
dye_mosaic_is_scant (const DyeMosaic *mosaic)
{
  return mosaic->n_filled < FEW_DOTS || mosaic->figures->len == 1;
}

float
dye_portraits_gap (const DyePortrait *first, const DyePortrait *second)
{
  const DyeOklab a = dye_oklab_from_color (first->color), b = dye_oklab_from_color (second->color);

  return MAX (dye_tint_gap (a, b) / SAME_TINT, fabsf (a.lightness - b.lightness) / SAME_LIGHTNESS);
}

/* The sums of the measures of all figures. */
typedef struct
{
  gint64 width, height;
  gsize area;
} Extent;

static Extent
measure_figures (const DyeMosaic *mosaic)
{
  Extent sum = { 0 };

  for (guint i = 0; i < mosaic->figures->len; i++)
    {
      const DyeRect *figure = &g_array_index (mosaic->figures, DyeRect, i);

      sum.width += figure->width;
      sum.height += figure->height;
      sum.area += dye_rect_area (figure);
    }
  return sum;
}

/* Dots of one part that are joined by their sides. */
typedef struct
{
  float size, height, offset; /* the last two are means, as in a portrait */
  float length;               /* from its highest dot to its lowest */
} Patch;

/* Measures the patch of the dot @start, and clears the labels of its dots in @unseen. @queue has
 * room for all dots. */
static Patch
take_patch (const DyeMosaic *mosaic, guint32 start, DyeLabel *unseen, guint32 *queue)
{
  const int sides[] = { -mosaic->width, -1, 1, mosaic->width };
  const DyeLabel label = unseen[start];
  guint64 heights = 0, offsets = 0;
  int top = DYE_N_HEIGHTS, bottom = 0;
  gsize count = 0;

  queue[count++] = start;
  unseen[start] = 0;
  for (gsize i = 0; i < count; i++)
    {
      const guint32 at = queue[i];

      heights += mosaic->heights[at];
      offsets += mosaic->offsets[at];
      top = MIN (top, mosaic->heights[at]);
      bottom = MAX (bottom, mosaic->heights[at]);
      for (guint side = 0; side < G_N_ELEMENTS (sides); side++)
        if (unseen[at + sides[side]] == label)
          {
            unseen[at + sides[side]] = 0;
            queue[count++] = at + sides[side];
          }
    }

  const float size = (float) count;

  return (Patch){ size, ((float) heights / size + 0.5F) / DYE_N_HEIGHTS,
                  (float) offsets / size / G_MAXUINT8, (float) (bottom + 1 - top) / DYE_N_HEIGHTS };
}

/* Sums up, in the @portraits, the patches that could be hands: small ones at the sides, between the
 * chest and the knees. Large ones in the middle could be faces, and @in_faces counts their dots. */
static void
find_hands_and_faces (const DyeMosaic *mosaic, const DyeLabel *labels, DyePortrait *portraits,
                      float *in_faces)
{
  g_autofree DyeLabel *unseen = g_new0 (DyeLabel, mosaic->area);
  g_autofree guint32 *queue = g_new (guint32, mosaic->n_filled);
  const float area = (float) measure_figures (mosaic).area / (float) MAX (mosaic->figures->len, 1);

  for (gsize i = 0; i < mosaic->n_filled; i++)
    unseen[mosaic->filled[i]] = labels[mosaic->filled[i]];
  for (gsize i = 0; i < mosaic->n_filled; i++)
    {
      const DyeLabel label = unseen[mosaic->filled[i]];

      if (label == 0)
        continue;

      const Patch patch = take_patch (mosaic, mosaic->filled[i], unseen, queue);

      if (patch.size > SMALLEST_FACE * area && patch.offset < 0.4F && patch.height < 0.6F)
        {
          portraits[label - 1].face_height += patch.size * patch.height;
          in_faces[label - 1] += patch.size;
        }
      else if (patch.size < LARGEST_HAND * area && patch.offset > 0.4F && patch.length < 0.36F
               && patch.height > 0.5F && patch.height < 0.88F)
        portraits[label - 1].in_hands += patch.size;
    }
}

static void
describe (DyePortrait *portrait, const DyeMosaic *mosaic, const guint *by_height,
          const guint *by_tone)
{
  g_autoptr (DyeAnchorSearch) search = dye_anchor_search_new ();
  float size = 0, square = 0;

  for (guint i = 0; i < DYE_N_HEIGHTS; i++)
    {
      const float height = ((float) i + 0.5F) / DYE_N_HEIGHTS, count = (float) by_height[i];

      size += count;
      portrait->height += count * height;
      square += count * height * height;
      portrait->in_face += height > FACE_TOP && height < FACE_BOTTOM ? count : 0;
    }
  for (guint i = 1; i < mosaic->n_tones; i++)
    if (by_tone[i] > 0)
      {
        dye_anchor_search_add (search, dye_oklab_to_color (mosaic->tone_colors[i]), by_tone[i]);
        portrait->in_ink +=
            mosaic->tone_colors[i].lightness < INK_LIGHTNESS ? (float) by_tone[i] : 0;
      }
  portrait->color = dye_anchor_search_result (search);
  if (size == 0)
    return;
  portrait->share = size / (float) mosaic->n_filled;
  portrait->height /= size;
  portrait->in_face /= size;
  portrait->in_ink /= size;
  portrait->in_hands /= size;
  portrait->offset /= size * G_MAXUINT8;
  portrait->spread = sqrtf (MAX (square / size - portrait->height * portrait->height, 0));
}

/* Whether the figures are about as high as wide or higher, and no solid tiles. */
static gboolean
is_upright (const DyeMosaic *mosaic)
{
  const Extent all = measure_figures (mosaic);

  return 10 * all.height > 9 * all.width && 10 * mosaic->n_filled < 9 * all.area;
}

DyePortrait *
dye_mosaic_portray (const DyeMosaic *mosaic, const DyeLabel *labels, guint count)
{
  DyePortrait *portraits = g_new0 (DyePortrait, count);
  g_autofree guint *by_height = g_new0 (guint, (gsize) (count + 1) * DYE_N_HEIGHTS);
  g_autofree guint *by_tone = g_new0 (guint, (gsize) (count + 1) * DYE_MAX_TONES);
  g_autofree float *in_faces = g_new0 (float, count);

  find_hands_and_faces (mosaic, labels, portraits, in_faces);
  for (gsize i = 0; i < mosaic->n_filled; i++)
    {
      const guint32 at = mosaic->filled[i];

      by_height[labels[at] * DYE_N_HEIGHTS + mosaic->heights[at]]++;
      by_tone[labels[at] * DYE_MAX_TONES + mosaic->tones[at]]++;
      if (labels[at] > 0)
        portraits[labels[at] - 1].offset += (float) mosaic->offsets[at];
    }
  for (gsize label = 1; label <= count; label++)
    {
      portraits[label - 1].label = label;
      portraits[label - 1].face_height /= MAX (in_faces[label - 1], 1);
      describe (&portraits[label - 1], mosaic, by_height + label * DYE_N_HEIGHTS,
                by_tone + label * DYE_MAX_TONES);
    }
  if (is_upright (mosaic))
    dye_portraits_cast (portraits, count, dye_mosaic_is_scant (mosaic));
  return portraits;
}

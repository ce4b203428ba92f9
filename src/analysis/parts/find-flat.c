/* Finding and naming the parts of flat pixel art. */
#include "analysis/naming.h"
#include "analysis/part-edits.h"
#include "analysis/parts/finder-private.h"
#include "analysis/roles.h"
#include "effects/anchor.h"

/* Heights count from 0 at the top of a figure to 1 at its foot. */
#define FACE_TOP 0.15F
#define FACE_BOTTOM 0.5F

/* Art with fewer dots than this tells the nets too little, and they cut one material into several.
 * Such pieces are joined again if they are this near in tint and in lightness. */
#define FEW_DOTS 2500
#define SAME_TINT 0.05F
#define SAME_LIGHTNESS 0.25F

/* A part that is nearly all darker than this is an outline or a shadow, and stays as it is. */
#define INK_LIGHTNESS 0.14F

/* How a part lies and looks. */
typedef struct
{
  guint label;
  float share;          /* of all dots */
  float height, spread; /* the mean of its heights, and their standard deviation */
  float in_face;        /* the share of its dots at the height of a face */
  float offset;         /* the mean, from 0 in the middle of the figure to 1 at its sides */
  float in_ink;         /* the share of its dots that are nearly black */
  DyeColor color;
  DyeRole role;
} Portrait;

static void
describe (Portrait *portrait, const DyeMosaic *mosaic, const guint *by_height, const guint *by_tone)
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
  portrait->offset /= size * G_MAXUINT8;
  portrait->spread = sqrtf (MAX (square / size - portrait->height * portrait->height, 0));
}

/* One for each label from 1 to @count. */
static Portrait *
portray (const DyeMosaic *mosaic, const DyeLabel *labels, guint count)
{
  Portrait *portraits = g_new0 (Portrait, count);
  g_autofree guint *by_height = g_new0 (guint, (gsize) (count + 1) * DYE_N_HEIGHTS);
  g_autofree guint *by_tone = g_new0 (guint, (gsize) (count + 1) * DYE_MAX_TONES);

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
      describe (&portraits[label - 1], mosaic, by_height + label * DYE_N_HEIGHTS,
                by_tone + label * DYE_MAX_TONES);
    }
  return portraits;
}

/* Skin has a skin tone, shows at the height of the face, and mostly at the hands too. */
static Portrait *
find_skin (Portrait *portraits, guint count)
{
  const DyeOklab usual = { 0, 0.06F, 0.075F };
  Portrait *skin = NULL;
  float best = -G_MAXFLOAT;

  for (Portrait *each = portraits; each < portraits + count; each++)
    {
      const DyeOklab color = dye_oklab_from_color (each->color);
      const float likeness = 20 * each->spread - 10 * fabsf (each->height - 0.48F)
                             - 15 * dye_oklab_distance (dye_tint (color), usual);

      if (dye_color_is_skin (color) && each->share > 0.04F && each->in_face > 0.15F
          && each->height > 0.22F && likeness > best)
        {
          skin = each;
          best = likeness;
        }
    }
  return skin;
}

/* Gives @role to the largest part without one that lies between two heights and not at one side,
 * if there is one. */
static gboolean
cast_largest (Portrait *portraits, guint count, DyeRole role, float top, float bottom)
{
  Portrait *largest = NULL;

  for (Portrait *each = portraits; each < portraits + count; each++)
    if (each->role == DYE_ROLE_OTHER && each->height >= top && each->height < bottom
        && each->offset < 0.62F && (largest == NULL || each->share > largest->share))
      largest = each;
  if (largest != NULL)
    largest->role = role;
  return largest != NULL;
}

/* Whether the figures are about as high as wide or higher, and no solid tiles. */
static gboolean
is_upright (const DyeMosaic *mosaic)
{
  gint64 width = 0, height = 0;
  gsize area = 0;

  for (guint i = 0; i < mosaic->figures->len; i++)
    {
      const DyeRect *figure = &g_array_index (mosaic->figures, DyeRect, i);

      width += figure->width;
      height += figure->height;
      area += dye_rect_area (figure);
    }
  return 10 * height > 9 * width && 10 * mosaic->n_filled < 9 * area;
}

/* Only an upright figure with skin and two more of its parts in their places is a person. */
static void
cast_roles (const DyeMosaic *mosaic, Portrait *portraits, guint count)
{
  Portrait *skin = is_upright (mosaic) ? find_skin (portraits, count) : NULL;

  if (skin == NULL)
    return;
  skin->role = DYE_ROLE_SKIN;

  guint n_cast = cast_largest (portraits, count, DYE_ROLE_HAIR, 0, 0.42F);

  n_cast += cast_largest (portraits, count, DYE_ROLE_FEET, 0.875F, 1);
  n_cast += cast_largest (portraits, count, DYE_ROLE_TOP, 0.42F, 0.66F)
            || cast_largest (portraits, count, DYE_ROLE_TOP, 0.66F, 0.79F);
  n_cast += cast_largest (portraits, count, DYE_ROLE_LEGS, 0.66F, 1);
  for (guint i = 0; n_cast < 2 && i < count; i++)
    portraits[i].role = DYE_ROLE_OTHER;
}

/* The parts of a person come first, from skin to feet, and then the others, the largest first. */
static int
compare_portraits (const void *a, const void *b)
{
  const Portrait *first = a, *second = b;

  if (first->role != second->role)
    return (guint) first->role - 1 < (guint) second->role - 1 ? -1 : 1;
  if (first->share != second->share)
    return first->share > second->share ? -1 : 1;
  return first->label < second->label ? -1 : 1;
}

/* One of the portraits from @first to before @piece that is the same material, or NULL. */
static const Portrait *
find_whole (const Portrait *first, const Portrait *piece)
{
  const DyeOklab color = dye_oklab_from_color (piece->color);

  for (const Portrait *each = first; each < piece && piece->role == DYE_ROLE_OTHER; each++)
    {
      const DyeOklab other = dye_oklab_from_color (each->color);

      if (each->role == DYE_ROLE_OTHER && dye_tint_gap (color, other) < SAME_TINT
          && fabsf (color.lightness - other.lightness) < SAME_LIGHTNESS)
        return each;
    }
  return NULL;
}

/* Returns the label of the new part. */
static DyeLabel
add_part (DyeRecipe *recipe, const Portrait *portrait)
{
  const char *name = portrait->role != DYE_ROLE_OTHER ? dye_role_name (portrait->role) : NULL;

  if (name == NULL || dye_recipe_find_part (recipe, name) >= 0)
    name = dye_color_word (portrait->color);
  dye_recipe_add_empty_part (recipe, name);
  return recipe->parts->len;
}

/* Adds a part for each label after those of the picks, and renumbers the labels to match. */
static void
add_found_parts (const DyeMosaic *mosaic, DyeRecipe *recipe, DyeLabel *labels, guint count)
{
  const guint n_picked = recipe->parts->len;
  g_autofree Portrait *portraits = portray (mosaic, labels, count);
  g_autofree DyeLabel *renumbered = g_new0 (DyeLabel, count + 1);

  cast_roles (mosaic, portraits, count);
  if (count > n_picked)
    qsort (portraits + n_picked, count - n_picked, sizeof *portraits, compare_portraits);
  for (guint i = 0; i < count; i++)
    {
      const Portrait *portrait = &portraits[i];
      const Portrait *whole =
          mosaic->n_filled < FEW_DOTS ? find_whole (portraits + n_picked, portrait) : NULL;
      const gboolean is_ink =
          portrait->in_ink > 0.9F && portrait->role == DYE_ROLE_OTHER && count > 1;

      if (i < n_picked)
        renumbered[portrait->label] = portrait->label;
      else if (portrait->share > 0 && !is_ink)
        renumbered[portrait->label] = whole != NULL && renumbered[whole->label] != 0
                                          ? renumbered[whole->label]
                                          : add_part (recipe, portrait);
    }
  for (gsize i = 0; i < mosaic->n_filled; i++)
    labels[mosaic->filled[i]] = renumbered[labels[mosaic->filled[i]]];
}

/* Adds a part for each name that is picked, and returns the DyeSeeds. */
static GArray *
plant_seeds (const DyeFinder *finder, const GArray *picks, DyeRecipe *recipe)
{
  GArray *seeds = g_array_new (FALSE, FALSE, sizeof (DyeSeed));

  for (guint i = 0; i < picks->len; i++)
    {
      const DyePick *pick = &g_array_index (picks, DyePick, i);
      DyePoint point = pick->point;
      const DyePane *pane = dye_finder_locate (finder, &point);
      const DyeSeed seed = { dye_mosaic_locate (finder->mosaic, pane, point.x, point.y),
                             dye_recipe_note_pick (recipe, pick) + 1 };

      g_array_append_val (seeds, seed);
    }
  return seeds;
}

/* A background or a shadow has no tone, so a pick there takes all of that colour. Returns the other
 * seeds. */
static GArray *
sow_toneless (const DyeMosaic *mosaic, const GArray *seeds, DyeLabel *labels)
{
  GArray *others = g_array_new (FALSE, FALSE, sizeof (DyeSeed));

  for (guint i = 0; i < seeds->len; i++)
    {
      const DyeSeed *seed = &g_array_index (seeds, DyeSeed, i);

      if (mosaic->tones[seed->at] != 0)
        g_array_append_val (others, *seed);
      for (gsize at = 0; labels != NULL && mosaic->tones[seed->at] == 0 && at < mosaic->area; at++)
        if (mosaic->colors[at] == mosaic->colors[seed->at])
          labels[at] = seed->label;
    }
  return others;
}

void
dye_finder_find_in_flat (DyeFinder *finder, const GArray *picks, DyeRecipe *recipe,
                         DyeLabel *labels)
{
  const DyeMosaic *mosaic = finder->mosaic;
  g_autoptr (GArray) all = plant_seeds (finder, picks, recipe);
  g_autoptr (GArray) toned = sow_toneless (mosaic, all, NULL);
  const DyePuzzle puzzle = { mosaic,
                             &dye_judge,
                             mosaic->filled,
                             mosaic->n_filled,
                             (const DyeSeed *) (void *) toned->data,
                             toned->len,
                             recipe->parts->len };

  add_found_parts (mosaic, recipe, labels, dye_puzzle_solve (&puzzle, labels));
  g_array_unref (sow_toneless (mosaic, all, labels));
}

#include "analysis/parts/portraits.h"

#include "analysis/shading.h"
#include "effects/anchor.h"

#define FACE_TOP 0.15F
#define FACE_BOTTOM 0.5F

/* A part with a greater mean offset is something that is held. */
#define AT_ONE_SIDE 0.7F

/* The greatest spread of heights that these have. */
#define LONGEST_HAIR 0.23F
#define LONGEST_CLOTHES 0.18F

/* A tone that is darker than this is nearly black. */
#define INK_LIGHTNESS 0.14F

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
  portrait->offset /= size * G_MAXUINT8;
  portrait->spread = sqrtf (MAX (square / size - portrait->height * portrait->height, 0));
}

/* Skin shows at the height of the face, and mostly at the hands too. Unless @any_color, it must
 * have a skin tone. */
static DyePortrait *
find_skin (DyePortrait *portraits, guint count, gboolean any_color)
{
  const DyeOklab usual = { 0, 0.06F, 0.075F };
  DyePortrait *skin = NULL;
  float best = -G_MAXFLOAT;

  for (DyePortrait *each = portraits; each < portraits + count; each++)
    {
      const DyeOklab color = dye_oklab_from_color (each->color);
      const float likeness = 20 * MIN (each->spread, 0.2F) + 8 * MIN (each->share, 0.2F)
                             + 4 * color.lightness - 6 * fabsf (each->height - 0.48F)
                             - 15 * dye_oklab_distance (dye_tint (color), usual);
      const gboolean looks_right = any_color ? each->spread > 0.14F : dye_color_is_skin (color);

      if (looks_right && each->share > 0.04F && each->in_face > 0.15F && each->height > 0.18F
          && likeness > best)
        {
          skin = each;
          best = likeness;
        }
    }
  return skin;
}

/* Gives @role to the largest part without one that lies between two heights, and suits it.
 * Returns that part, or NULL if there is none. */
static DyePortrait *
cast_largest (DyePortrait *portraits, guint count, DyeRole role, float top, float bottom)
{
  DyePortrait *largest = NULL;

  for (DyePortrait *each = portraits; each < portraits + count; each++)
    if (each->role == DYE_ROLE_OTHER && each->share > 0 && each->height >= top
        && each->height < bottom && each->offset < AT_ONE_SIDE && each->in_ink < 0.9F
        && each->spread < (role == DYE_ROLE_HAIR ? LONGEST_HAIR : LONGEST_CLOTHES)
        && (largest == NULL || each->share > largest->share))
      largest = each;
  if (largest != NULL)
    largest->role = role;
  return largest;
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

/* The height from which on a part may be the feet. On short legs the trousers lie very low too. */
static float
find_ankles (const DyePortrait *portraits, guint count)
{
  float ankles = 0.86F;

  for (guint i = 0; i < count; i++)
    if (portraits[i].share > 0.02F)
      ankles = MAX (ankles, portraits[i].height - 0.04F);
  return ankles;
}

/* Casts the roles round @skin, which may be NULL. If fewer than @fewest other parts are in their
 * places it casts none, and returns FALSE. */
static gboolean
cast_person (DyePortrait *portraits, guint count, DyePortrait *skin, int fewest)
{
  if (skin == NULL)
    return FALSE;
  skin->role = DYE_ROLE_SKIN;

  const DyePortrait *hair = cast_largest (portraits, count, DYE_ROLE_HAIR, 0, 0.42F);
  const DyePortrait *feet =
      cast_largest (portraits, count, DYE_ROLE_FEET, find_ankles (portraits, count), 1);
  DyePortrait *top = cast_largest (portraits, count, DYE_ROLE_TOP, 0.42F, 0.69F);

  if (top == NULL)
    top = cast_largest (portraits, count, DYE_ROLE_TOP, 0.69F, 0.79F);

  const float hips = top != NULL ? MAX (top->height + 0.04F, 0.6F) : 0.66F;
  const DyePortrait *legs = cast_largest (portraits, count, DYE_ROLE_LEGS, hips, 1);

  /* A low top with no legs under it and another part over it is a pair of overalls. */
  if (legs == NULL && top != NULL && top->height > 0.62F
      && cast_largest (portraits, count, DYE_ROLE_TOP, 0.42F, top->height - 0.04F) != NULL)
    {
      top->role = DYE_ROLE_LEGS;
      legs = top;
    }
  if ((hair != NULL) + (top != NULL) + (legs != NULL) + (feet != NULL) >= fewest)
    return TRUE;
  for (guint i = 0; i < count; i++)
    portraits[i].role = DYE_ROLE_OTHER;
  return FALSE;
}

/* An upright figure is a person if it has a skin tone and two more parts in their places. With skin
 * of another colour it needs all four. */
static void
cast_roles (const DyeMosaic *mosaic, DyePortrait *portraits, guint count)
{
  if (is_upright (mosaic)
      && !cast_person (portraits, count, find_skin (portraits, count, FALSE), 2))
    cast_person (portraits, count, find_skin (portraits, count, TRUE), 4);
}

DyePortrait *
dye_mosaic_portray (const DyeMosaic *mosaic, const DyeLabel *labels, guint count)
{
  DyePortrait *portraits = g_new0 (DyePortrait, count);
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
  cast_roles (mosaic, portraits, count);
  return portraits;
}

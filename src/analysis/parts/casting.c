/* Telling whether parts are those of a person, and which is which. A wrong role is worse than none,
 * since proposals follow the roles. */
#include "analysis/parts/portraits.h"

#include "analysis/shading.h"

/* A part with a greater mean offset is something that is held. */
#define AT_ONE_SIDE 0.7F

/* The greatest spread of heights that these have. */
#define LONGEST_HAIR 0.23F
#define LONGEST_CLOTHES 0.18F

/* A part shows hands, or is little else, when these shares of its dots could be in hands. */
#define SHOWS_HANDS 0.06F
#define MOSTLY_HANDS 0.5F

/* Skin with this share of the dots has no shirt over it, unless it is mostly a large head. */
#define BARE 0.4F

static gboolean
has_face_and_hands (const DyePortrait *portrait)
{
  return portrait->face_height > 0 && portrait->in_hands > SHOWS_HANDS;
}

/* How much a part is like skin, which is light and warm but not golden, and spreads from the face
 * to the hands but not much further. */
static float
rate_as_skin (const DyePortrait *portrait)
{
  const DyeOklab usual = { 0, 0.06F, 0.075F }, color = dye_oklab_from_color (portrait->color);
  const gboolean is_golden = color.a < 0.25F * color.b && color.b > 0.1F;

  return (has_face_and_hands (portrait) ? 1.0F : 0) + 3 * MIN (portrait->in_hands, 0.4F)
         + 20 * MIN (MIN (portrait->spread, 0.45F - portrait->spread), 0.2F)
         + 8 * MIN (portrait->share, 0.2F) - 8 * fabsf (portrait->height - 0.48F)
         + 4 * color.lightness - 15 * dye_oklab_distance (dye_tint (color), usual)
         - (is_golden ? 2.0F : 0);
}

/* The part that is most like skin, or NULL. Unless @any_color, it must have a skin tone. */
static DyePortrait *
find_skin (DyePortrait *portraits, guint count, gboolean any_color)
{
  DyePortrait *skin = NULL;
  float best = -G_MAXFLOAT;

  for (DyePortrait *each = portraits; each < portraits + count; each++)
    {
      const DyeOklab color = dye_oklab_from_color (each->color);
      const float likeness = rate_as_skin (each);
      const gboolean looks_right = any_color ? each->spread > 0.14F : dye_color_is_skin (color);
      const gboolean lies_right = (each->in_face > 0.15F || each->in_hands > MOSTLY_HANDS)
                                  && each->height > (each->in_hands > SHOWS_HANDS ? 0.18F : 0.28F);

      if (looks_right && lies_right && each->share > 0.04F && likeness > best)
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

/* The height from which on a part may be the feet. On short legs the trousers lie very low too. */
static float
find_ankles (const DyePortrait *portraits, guint count)
{
  float ankles = 0.85F;

  for (guint i = 0; i < count; i++)
    if (portraits[i].share > 0.02F)
      ankles = MAX (ankles, portraits[i].height - 0.04F);
  return ankles;
}

/* A head that was found apart from the hands is no hair, if something else can be. It keeps no
 * role, and so joins the skin later. */
static const DyePortrait *
cast_hair (DyePortrait *portraits, guint count, const DyePortrait *skin, float neck)
{
  DyePortrait *first = cast_largest (portraits, count, DYE_ROLE_HAIR, 0, neck);

  if (first == NULL || dye_portraits_gap (first, skin) >= DYE_SAME_SKIN)
    return first;

  DyePortrait *second = cast_largest (portraits, count, DYE_ROLE_HAIR, 0, neck);

  if (second == NULL)
    return first;

  const gboolean is_head = second->share > 0.05F;

  (is_head ? first : second)->role = DYE_ROLE_OTHER;
  return is_head ? second : first;
}

/* Casts the roles round @skin. Returns how many other parts are in their places. */
static int
cast_person (DyePortrait *portraits, guint count, DyePortrait *skin)
{
  const gboolean is_bare = skin->share > BARE && skin->height > 0.47F;

  /* A tall hat or a large head moves the face down, and the hair round it. */
  const float neck = MAX (0.42F, is_bare ? 0 : skin->face_height);

  skin->role = DYE_ROLE_SKIN;

  const DyePortrait *hair = cast_hair (portraits, count, skin, neck);
  const DyePortrait *feet =
      cast_largest (portraits, count, DYE_ROLE_FEET, find_ankles (portraits, count), 1);
  DyePortrait *top = cast_largest (portraits, count, DYE_ROLE_TOP, neck, 0.69F);

  if (top == NULL)
    top = cast_largest (portraits, count, DYE_ROLE_TOP, 0.69F, 0.79F);

  const float hips = top != NULL ? MAX (top->height + 0.04F, 0.6F) : 0.66F;
  const DyePortrait *legs = cast_largest (portraits, count, DYE_ROLE_LEGS, hips, 1);

  /* A low top with no legs under it is a pair of trousers, if a shirt or bare skin is over it. */
  if (legs == NULL && top != NULL && top->height > 0.62F)
    {
      DyePortrait *shirt = cast_largest (portraits, count, DYE_ROLE_TOP, neck, top->height - 0.04F);

      if (shirt != NULL || (is_bare && top->height > 0.69F))
        {
          top->role = DYE_ROLE_LEGS;
          legs = top;
          top = shirt;
        }
    }
  return (hair != NULL) + (top != NULL) + (legs != NULL) + (feet != NULL);
}

/* Casts the roles if there is @skin, and at least @fewest other parts are in their places. */
static gboolean
try_person (DyePortrait *portraits, guint count, DyePortrait *skin, int fewest)
{
  if (skin != NULL && cast_person (portraits, count, skin) >= fewest)
    return TRUE;
  for (guint i = 0; i < count; i++)
    portraits[i].role = DYE_ROLE_OTHER;
  return FALSE;
}

/* Whether another part lies level with @skin in nearly its colour. The two are then the lit and the
 * shaded side of one thing, which is too broad for a face. */
static gboolean
has_twin (const DyePortrait *portraits, guint count, const DyePortrait *skin)
{
  for (const DyePortrait *each = portraits; each < portraits + count; each++)
    if (each != skin && 3 * each->share > skin->share && each->in_hands < MOSTLY_HANDS
        && fabsf (each->height - skin->height) < 0.1F && dye_portraits_gap (each, skin) < 0.7F)
      return TRUE;
  return FALSE;
}

/* Wood, bread and fur have skin tones too. So the less @skin lies as a face and hands do, the more
 * other parts must be in their places. */
static int
count_needed (const DyePortrait *skin, gboolean is_scant)
{
  if (skin->in_hands > SHOWS_HANDS)
    return is_scant && !has_face_and_hands (skin) ? 2 : 1;
  return skin->height < 0.6F && skin->spread > 0.125F && skin->spread < 0.24F ? 3 : 4;
}

/* With skin of another colour, a person needs all four other parts. */
void
dye_portraits_cast (DyePortrait *portraits, guint count, gboolean is_scant)
{
  DyePortrait *skin = find_skin (portraits, count, FALSE);

  if (is_scant && skin != NULL && has_twin (portraits, count, skin))
    return;
  if (skin == NULL || !try_person (portraits, count, skin, count_needed (skin, is_scant)))
    try_person (portraits, count, find_skin (portraits, count, TRUE), 4);
}

#include "analysis/shading.h"

#include "image/census.h"

float
dye_shade_distance (DyeOklab first, DyeOklab second)
{
  return dye_oklab_distance ((DyeOklab){ first.lightness, 2 * first.a, 2 * first.b },
                             (DyeOklab){ second.lightness, 2 * second.a, 2 * second.b });
}

guint
dye_ramp_find_nearest (const DyeRamp *ramp, DyeColor color)
{
  const DyeOklab wanted = dye_oklab_from_color (color);
  float least = G_MAXFLOAT;
  guint nearest = 0;

  for (guint i = 0; i < ramp->length; i++)
    {
      const float distance =
          dye_shade_distance (wanted, dye_oklab_from_color (ramp->entries[i].color));

      nearest = distance < least ? i : nearest;
      least = MIN (least, distance);
    }
  return nearest;
}

static int
compare_lightness (const void *a, const void *b)
{
  const float first = dye_oklab_from_color (*(const DyeColor *) a).lightness;
  const float second = dye_oklab_from_color (*(const DyeColor *) b).lightness;

  return first != second ? (first < second) - (first > second) : dye_color_compare (a, b);
}

/* The DyeColors of @ramp, the lightest first. */
static GArray *
sort_colors (const DyeRamp *ramp)
{
  GArray *colors = g_array_new (FALSE, FALSE, sizeof (DyeColor));

  for (guint i = 0; i < ramp->length; i++)
    if (!ramp->entries[i].keep)
      g_array_append_val (colors, ramp->entries[i].color);
  g_array_sort (colors, compare_lightness);
  return colors;
}

static float
lightness_at (const GArray *colors, guint index)
{
  return dye_oklab_from_color (g_array_index (colors, DyeColor, index)).lightness;
}

/* The colour at @depth, from 0 for the lightest of @colors to 1 for the darkest. */
static DyeColor
sample (const GArray *colors, float depth)
{
  const float top = lightness_at (colors, 0), bottom = lightness_at (colors, colors->len - 1);
  const float lightness = top + depth * (bottom - top);
  guint next = 0;

  while (next + 1 < colors->len && lightness_at (colors, next) > lightness)
    next++;

  const DyeColor dark = g_array_index (colors, DyeColor, next);
  const DyeOklab to = dye_oklab_from_color (dark);
  const DyeOklab from = dye_oklab_from_color (g_array_index (colors, DyeColor, MAX (next, 1) - 1));

  if (from.lightness == to.lightness)
    return dark;

  const float share = (from.lightness - lightness) / (from.lightness - to.lightness);
  DyeColor color = dye_oklab_to_color (
      (DyeOklab){ lightness, from.a + share * (to.a - from.a), from.b + share * (to.b - from.b) });

  color.a = dark.a;
  return color;
}

DyeRamp *
dye_ramp_resample (const DyeRamp *ramp, const DyeRamp *base)
{
  if (ramp->length == base->length)
    return dye_ramp_copy (ramp, ramp->name);

  g_autoptr (GArray) colors = sort_colors (ramp);
  g_autoptr (GArray) shades = sort_colors (base);
  DyeRamp *result = dye_ramp_new (ramp->name);

  for (guint i = 0; i < base->length; i++)
    if (colors->len == 0 || base->entries[i].keep)
      dye_ramp_append_keep (result);
    else
      {
        const float top = lightness_at (shades, 0),
                    span = top - lightness_at (shades, shades->len - 1);
        const float own = dye_oklab_from_color (base->entries[i].color).lightness;

        dye_ramp_append (result, sample (colors, span > 0 ? (top - own) / span : 0.5F));
      }
  return result;
}

/* The exported helpers repeat this rule, and their tests compare them with it. */
#include "recolor/confine.h"

#include "effects/dye.h"
#include "image/oklab.h"

/* A colour that another shade has taken counts as this much further away, in squared distance. */
#define TAKEN_PENALTY 0.006F

typedef struct
{
  DyeFilter filter;
  DyeFilter *inner;
  DyeRamp *palette;
  DyeOklab *labs;     /* of the palette's colours */
  GHashTable *shades; /* from what the inner filter makes of a shade to its place in the palette */
} Confined;

static void *
color_key (DyeColor color)
{
  return GUINT_TO_POINTER (dye_color_bits (dye_color_opaque (color)));
}

/* The place in the palette nearest to @color; of equals, the first. @taken may be NULL. */
static guint
find_nearest (const Confined *confined, DyeColor color, const gboolean *taken)
{
  const DyeOklab lab = dye_oklab_from_color (color);
  float least = G_MAXFLOAT;
  guint nearest = 0;

  for (guint i = 0; i < confined->palette->length; i++)
    {
      const float distance = dye_oklab_squared_distance (lab, confined->labs[i])
                             + (taken != NULL && taken[i] ? TAKEN_PENALTY : 0);

      nearest = distance < least ? i : nearest;
      least = MIN (least, distance);
    }
  return nearest;
}

static DyeColor
confine_color (const Confined *confined, DyeColor color)
{
  void *place;
  DyeColor inside =
      confined->palette
          ->entries[g_hash_table_lookup_extended (confined->shades, color_key (color), NULL, &place)
                        ? GPOINTER_TO_UINT (place)
                        : find_nearest (confined, color, NULL)]
          .color;

  inside.a = color.a;
  return inside;
}

static void
confined_apply (const DyeFilter *filter, void *pixels, DyeFormat format, gsize count)
{
  const Confined *confined = (const Confined *) filter;
  DyeDeepColor *deep = pixels;
  DyeColor *bytes = pixels;

  dye_filter_apply (confined->inner, pixels, format, count);
  for (gsize i = 0; i < count; i++)
    if (format == DYE_FORMAT_BYTES)
      bytes[i] = confine_color (confined, bytes[i]);
    else
      {
        const float alpha = deep[i].a;

        deep[i] = dye_color_to_deep (confine_color (confined, dye_color_from_deep (deep[i])));
        deep[i].a = alpha;
      }
}

static void
confined_clear (DyeFilter *filter)
{
  Confined *confined = (Confined *) filter;

  dye_filter_unref (confined->inner);
  dye_ramp_free (confined->palette);
  g_free (confined->labs);
  g_hash_table_unref (confined->shades);
}

typedef struct
{
  DyeColor color;
  float distance; /* to the nearest colour of the palette */
} Shade;

static int
best_fit_first (const void *first, const void *second)
{
  const Shade *a = first;
  const Shade *b = second;

  return (a->distance > b->distance) - (a->distance < b->distance);
}

/* The shades choose in turn, and those that the palette fits best go first. */
static void
place_shades (Confined *confined, const DyeColor *colors, guint count)
{
  g_autoptr (GArray) shades = g_array_new (FALSE, FALSE, sizeof (Shade));
  g_autofree gboolean *taken = g_new0 (gboolean, confined->palette->length);

  for (guint i = 0; i < count; i++)
    {
      Shade shade = { colors[i] };

      dye_filter_apply (confined->inner, &shade.color, DYE_FORMAT_BYTES, 1);
      shade.distance =
          dye_oklab_squared_distance (dye_oklab_from_color (shade.color),
                                      confined->labs[find_nearest (confined, shade.color, NULL)]);
      g_array_append_val (shades, shade);
    }
  g_array_sort (shades, best_fit_first);

  for (guint i = 0; i < count; i++)
    {
      const DyeColor color = g_array_index (shades, Shade, i).color;
      const guint place = find_nearest (confined, color, taken);

      if (g_hash_table_contains (confined->shades, color_key (color)))
        continue;
      g_hash_table_insert (confined->shades, color_key (color), GUINT_TO_POINTER (place));
      taken[place] = TRUE;
    }
}

DyeFilter *
dye_filter_confine (DyeFilter *filter, const DyeRamp *palette, gboolean is_painted,
                    const DyeColor *shades, guint n_shades)
{
  DyeColor target;

  if (palette == NULL || palette->length == 0 || !dye_filter_find_dye (filter, &target))
    return dye_filter_ref (filter);

  Confined *confined = g_atomic_rc_box_new (Confined);
  *confined = (Confined){ .filter = { g_strdup (filter->text), confined_apply, confined_clear },
                          .inner = dye_filter_ref (filter),
                          .palette = dye_ramp_copy (palette, NULL),
                          .labs = g_new (DyeOklab, palette->length),
                          .shades = g_hash_table_new (NULL, NULL) };
  for (guint i = 0; i < palette->length; i++)
    confined->labs[i] = dye_oklab_from_color (palette->entries[i].color);
  if (!is_painted)
    {
      place_shades (confined, shades, n_shades);
      return &confined->filter;
    }

  target = confine_color (confined, target);
  dye_filter_unref (&confined->filter);
  return dye_filter_with_dye (filter, &target);
}

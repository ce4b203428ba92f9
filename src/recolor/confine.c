/* The exported helpers repeat this rule, and their tests compare them with it. */
#include "recolor/confine.h"

#include "effects/dye.h"
#include "image/oklab.h"

typedef struct
{
  DyeFilter filter;
  DyeFilter *inner;
  DyeRamp *palette;
  DyeOklab *labs; /* the palette's colours in Oklab */
} Confined;

/* The colour of the palette nearest to @color, with the alpha of that. Of equals, the first. */
static DyeColor
confine_color (const Confined *confined, DyeColor color)
{
  const DyeOklab lab = dye_oklab_from_color (color);
  float least = G_MAXFLOAT;
  DyeColor nearest = color;

  for (guint i = 0; i < confined->palette->length; i++)
    {
      const float lightness = lab.lightness - confined->labs[i].lightness;
      const float a = lab.a - confined->labs[i].a;
      const float b = lab.b - confined->labs[i].b;
      const float distance = lightness * lightness + DYE_TINT_WEIGHT * (a * a + b * b);

      nearest = distance < least ? confined->palette->entries[i].color : nearest;
      least = MIN (least, distance);
    }
  nearest.a = color.a;
  return nearest;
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
}

DyeFilter *
dye_filter_confine (DyeFilter *filter, const DyeRamp *palette, gboolean is_painted)
{
  DyeColor target;

  if (palette == NULL || palette->length == 0 || !dye_filter_find_dye (filter, &target))
    return dye_filter_ref (filter);

  Confined *confined = g_atomic_rc_box_new (Confined);
  *confined = (Confined){ .filter = { g_strdup (filter->text), confined_apply, confined_clear },
                          .inner = dye_filter_ref (filter),
                          .palette = dye_ramp_copy (palette, NULL),
                          .labs = g_new (DyeOklab, palette->length) };
  for (guint i = 0; i < palette->length; i++)
    confined->labs[i] = dye_oklab_from_color (palette->entries[i].color);
  if (!is_painted)
    return &confined->filter;

  target = confine_color (confined, target);
  dye_filter_unref (&confined->filter);
  return dye_filter_with_dye (filter, &target);
}

/* Edits that keep a recipe inside the project's palette. */
#include "analysis/dyeing.h"
#include "analysis/palette-fit.h"
#include "model/edits.h"

void
dye_edit_set_palette (DyeSession *session, const DyeRamp *palette)
{
  DyeRecipe *recipe = session->now.recipe;
  DyeRamp *copy = palette != NULL ? dye_ramp_copy (palette, palette->name) : NULL;

  dye_session_begin (session, NULL);
  g_clear_pointer (&recipe->palette, dye_ramp_free);
  recipe->palette = copy;
}

static gboolean
is_inside (const DyeRamp *colors, const DyeRamp *palette)
{
  for (guint i = 0; i < colors->length; i++)
    if (dye_ramp_find (palette, dye_color_opaque (colors->entries[i].color)) < 0)
      return FALSE;
  return TRUE;
}

/* Has @variant give @part just these @colors, by a ramp that other variants may share. */
static void
lay_colors (DyeVariant *variant, DyePart *part, const DyeRamp *colors)
{
  guint same;

  if (g_ptr_array_find_with_equal_func (part->ramps, colors, (GEqualFunc) dye_ramp_equal, &same))
    dye_variant_choose (variant, part, part->ramps->pdata[same]);
  else
    dye_variant_add_ramp (variant, part, colors, variant->name);
  g_clear_pointer (&dye_variant_find_choice (variant, part->name)->effects, dye_filter_unref);
}

/* The effects on the whole picture would leave the palette again, so they become ramps too. */
static gboolean
fit_variant (DyeSession *session, DyeVariant *variant, GError **error)
{
  const DyeRecipe *recipe = session->now.recipe;
  g_autoptr (DyeLook) look = dye_session_look (session, variant);
  g_autoptr (DyeScene) picture = dye_scene_render (session->tied, look, error);
  g_autoptr (DyePaletteFit) fit = picture ? dye_palette_fit_new (recipe->palette, error) : NULL;

  if (fit == NULL)
    return FALSE;
  dye_palette_fit_study (fit, &(DyeImage){ picture->width, picture->height,
                                           (DyeColor *) g_bytes_get_data (picture->pixels, NULL) });
  for (guint i = 0; i < recipe->parts->len; i++)
    {
      g_autoptr (DyeRamp) colors = dye_session_colors (session, variant, i);

      if (look->effects == NULL && is_inside (colors, recipe->palette))
        continue;
      for (guint entry = 0; entry < colors->length; entry++)
        {
          dye_filter_apply (look->effects, &colors->entries[entry].color, DYE_FORMAT_BYTES, 1);
          dye_palette_fit_apply (fit, &colors->entries[entry].color, 1);
        }
      lay_colors (variant, recipe->parts->pdata[i], colors);
    }
  g_clear_pointer (&variant->effects, dye_filter_unref);
  return TRUE;
}

static gboolean
check_bases (const DyeRecipe *recipe, GError **error)
{
  for (guint i = 0; i < recipe->parts->len; i++)
    {
      const DyePart *part = recipe->parts->pdata[i];

      if (part->base == NULL || dye_part_is_soft (part))
        return dye_fail (error,
                         _ ("“%s” is painted, so it has no ramp to fit. Make the variant first, "
                            "and use Fit to Palette from GIMP's menu on that."),
                         part->name);
    }
  return TRUE;
}

gboolean
dye_edit_fit_to_palette (DyeSession *session, GError **error)
{
  if (!check_bases (session->now.recipe, error))
    return FALSE;
  dye_session_begin (session, NULL);
  dye_session_add_details (session);

  const GPtrArray *variants = session->now.recipe->variants;
  gboolean done = check_bases (session->now.recipe, error);

  for (guint i = 0; done && i < variants->len; i++)
    done = fit_variant (session, variants->pdata[i], error);
  if (!done)
    {
      dye_session_undo (session);
      g_ptr_array_set_size (session->future, 0);
    }
  return done;
}

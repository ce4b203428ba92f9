#include "analysis/propose.h"

#include "analysis/art.h"
#include "analysis/naming.h"
#include "analysis/part-edits.h"

/* Counts the colours in no part, up to a few more than a ramp holds. */
static gboolean
count_layer (DyeCensus *census, gboolean *has_part, DyeSprite *sprite, const DyeLayer *layer,
             GError **error)
{
  g_auto (DyeBand) band = { { 0 } };
  DyeRect whole;

  if (!dye_rect_intersect (&layer->rect, &sprite->document->canvas, &whole))
    return TRUE;
  for (DyeRect rect = { 0 };
       census->length <= DYE_MAX_ENTRIES && dye_rect_next_band (&whole, &rect);)
    {
      if (!dye_band_read (&band, sprite, layer, &rect, error))
        return FALSE;
      for (gsize i = 0; i < dye_rect_area (&rect); i++)
        if (band.matches[i] != DYE_MATCH_FIXED)
          *has_part = TRUE;
        else if (band.pixels[i].a > 0)
          dye_census_add (census, dye_color_opaque (band.pixels[i]), 0, 0, 0);
    }
  return TRUE;
}

DyePart *
dye_propose_part (DyeSprite *sprite, const DyeLayer *layer, GError **error)
{
  g_autoptr (GPtrArray) layers = dye_art_layers (sprite, TRUE);
  g_autoptr (DyeCensus) census = dye_census_new ();
  gboolean has_part = FALSE;

  for (guint i = 0; i < layers->len; i++)
    if (dye_layer_is_within (layers->pdata[i], layer)
        && !count_layer (census, &has_part, sprite, layers->pdata[i], error))
      return NULL;
  if (census->length == 0)
    return dye_fail_null (error, _ ("“%s” has no colour that is not in a part."), layer->name);
  if (census->length > DYE_MAX_ENTRIES && has_part)
    return dye_fail_null (error, _ ("“%s” has more colours left than the 256 that a ramp holds."),
                          layer->name);

  DyePart *part = dye_part_new (layer->parent != NULL ? layer->name : DYE_DEFAULT_PART);

  dye_names_add (&part->layers, layer->parent != NULL ? layer->name : "*");
  dye_part_take_colors (part, census);
  return part;
}

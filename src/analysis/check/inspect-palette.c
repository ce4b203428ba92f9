/* The findings about colours that are not in the project's palette. */
#include "analysis/check/inspection.h"
#include "analysis/shading.h"

/* Painted art has a colour for nearly every pixel, and finding the nearest takes time. */
#define MOST_EXPLAINED 10000

static gboolean
is_outside (const DyeRamp *palette, DyeColor color)
{
  for (guint i = 0; i < palette->length; i++)
    if (dye_color_steps (palette->entries[i].color, color) == 0)
      return FALSE;
  return palette->length > 0;
}

static DyeColor
find_nearest (const DyeInspection *inspection, DyeColor color)
{
  const DyeRamp *palette = inspection->sprite->recipe->palette;

  return inspection->kinds[DYE_FINDING_OUTSIDE_PALETTE]->len < MOST_EXPLAINED
             ? dye_color_opaque (palette->entries[dye_ramp_find_nearest (palette, color)].color)
             : (DyeColor){ 0 };
}

void
dye_inspect_art_for_palette (DyeInspection *inspection, const DyeLayer *layer,
                             const DyeCensus *census)
{
  const DyeRamp *palette = inspection->sprite->recipe->palette;

  for (guint i = 0; palette != NULL && i < census->length; i++)
    {
      const DyeCensusRow *row = &census->rows[i];

      if (is_outside (palette, row->color))
        dye_inspection_add (inspection, DYE_FINDING_OUTSIDE_PALETTE,
                            (DyeFinding){ layer, row->pixels, row->color, row->tag,
                                          find_nearest (inspection, row->color) });
    }
}

static void
inspect_ramp (DyeInspection *inspection, guint part, const DyeRamp *ramp)
{
  for (guint i = 0; i < ramp->length; i++)
    {
      const DyeEntry *entry = &ramp->entries[i];

      if (entry->keep || entry->color.a == 0
          || !is_outside (inspection->sprite->recipe->palette, entry->color))
        continue;

      DyeFinding finding = { .color = entry->color,
                             .match = DYE_MATCH (part, i),
                             .near = find_nearest (inspection, entry->color) };

      finding.detail = g_strdup_printf (_ ("It is entry %u of ramp \"%s\" of part \"%s\"."), i + 1,
                                        ramp->name, dye_finding_part (inspection, &finding)->name);
      dye_inspection_add (inspection, DYE_FINDING_OUTSIDE_PALETTE, finding);
    }
}

void
dye_inspect_ramps_for_palette (DyeInspection *inspection)
{
  const DyeRecipe *recipe = inspection->sprite->recipe;

  for (guint i = 0; recipe->palette != NULL && i < recipe->parts->len; i++)
    {
      const GPtrArray *ramps = ((const DyePart *) recipe->parts->pdata[i])->ramps;

      for (guint j = 0; j < ramps->len; j++)
        inspect_ramp (inspection, i, ramps->pdata[j]);
    }
}

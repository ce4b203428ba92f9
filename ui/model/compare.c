#include "model/compare.h"

static gboolean
bases_equal (const DyeRamp *a, const DyeRamp *b)
{
  return a == NULL || b == NULL ? a == b : dye_ramp_equal (a, b);
}

static gboolean
lists_equal (GStrv a, GStrv b)
{
  return a == NULL || b == NULL ? a == b
                                : g_strv_equal ((const char *const *) a, (const char *const *) b);
}

gboolean
dye_parts_claim_same (const DyePart *a, const DyePart *b)
{
  return g_str_equal (a->name, b->name) && lists_equal (a->layers, b->layers)
         && bases_equal (a->base, b->base) && dye_ramp_equal (a->fixed, b->fixed)
         && a->mask_kind == b->mask_kind && g_strcmp0 (a->mask, b->mask) == 0
         && a->mask_image == b->mask_image;
}

gboolean
dye_parts_paint_same (const DyePart *a, const DyePart *b)
{
  if (!g_str_equal (a->name, b->name) || !bases_equal (a->base, b->base)
      || a->ramps->len != b->ramps->len)
    return FALSE;
  for (guint i = 0; i < a->ramps->len; i++)
    {
      const DyeRamp *first = a->ramps->pdata[i], *second = b->ramps->pdata[i];

      if (!g_str_equal (first->name, second->name) || !dye_ramp_equal (first, second))
        return FALSE;
    }
  return TRUE;
}

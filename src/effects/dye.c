#include "effects/dye.h"

static void
apply_step (const DyeStep *step, DyeColor *color)
{
  g_autofree void *prepared = step->effect->prepare (step);

  step->effect->apply_bytes (prepared, color, 1);
}

DyeColor
dye_color_dye (DyeColor color, DyeColor anchor, DyeColor target)
{
  DyeStep step = { &dye_effect_dye };

  dye_value_set_color (&step.values[DYE_DYE_COLOR], target);
  dye_value_set_color (&step.values[DYE_DYE_ANCHOR], anchor);
  apply_step (&step, &color);
  return color;
}

static gboolean
needs_anchor (const DyeStep *step)
{
  return step->effect == &dye_effect_dye && step->values[DYE_DYE_ANCHOR].paint == DYE_PAINT_NONE;
}

gboolean
dye_steps_need_anchor (const GPtrArray *steps)
{
  for (guint i = 0; i < steps->len; i++)
    if (needs_anchor (steps->pdata[i]))
      return TRUE;
  return FALSE;
}

void
dye_steps_bind (GPtrArray *steps, DyeColor anchor, gboolean is_painted)
{
  for (guint i = 0; i < steps->len; i++)
    {
      DyeStep *step = steps->pdata[i];

      anchor = dye_color_opaque (anchor);
      if (needs_anchor (step))
        {
          dye_value_set_color (&step->values[DYE_DYE_ANCHOR], anchor);
          if (is_painted)
            step->values[DYE_DYE_FOLDS].numbers[0] = 1;
        }
      apply_step (step, &anchor);
    }
}

gboolean
dye_filter_needs_anchor (const DyeFilter *filter)
{
  g_autoptr (GPtrArray) steps = dye_filter_to_steps (filter);

  return dye_steps_need_anchor (steps);
}

DyeFilter *
dye_filter_bind (DyeFilter *filter, DyeColor anchor, gboolean is_painted)
{
  g_autoptr (GPtrArray) steps = dye_filter_to_steps (filter);

  if (!dye_steps_need_anchor (steps))
    return dye_filter_ref (filter);
  dye_steps_bind (steps, anchor, is_painted);
  return dye_steps_to_filter (steps);
}

static DyeStep *
find_last_dye (const GPtrArray *steps)
{
  for (guint i = steps->len; i-- > 0;)
    if (((DyeStep *) steps->pdata[i])->effect == &dye_effect_dye)
      return steps->pdata[i];
  return NULL;
}

gboolean
dye_filter_find_dye (const DyeFilter *filter, DyeColor *color)
{
  g_autoptr (GPtrArray) steps = dye_filter_to_steps (filter);
  const DyeStep *step = find_last_dye (steps);

  if (step != NULL && color != NULL)
    *color = dye_value_color (&step->values[DYE_DYE_COLOR]);
  return step != NULL;
}

DyeFilter *
dye_filter_with_dye (const DyeFilter *filter, const DyeColor *color)
{
  g_autoptr (GPtrArray) steps = dye_filter_to_steps (filter);
  DyeStep *step = find_last_dye (steps);

  if (step == NULL)
    {
      step = dye_step_new (&dye_effect_dye);
      g_ptr_array_insert (steps, 0, step);
    }
  if (color != NULL)
    dye_value_set_color (&step->values[DYE_DYE_COLOR], *color);
  else
    g_ptr_array_remove (steps, step);
  return steps->len > 0 ? dye_steps_to_filter (steps) : NULL;
}

#include "recipe/alignment.h"

#include "base/names.h"

/* Cuts @ramp to @length entries, or fills it up with ones that keep. */
static void
set_length (DyeRamp *ramp, guint length)
{
  ramp->length = MIN (ramp->length, length);
  while (ramp->length < length)
    dye_ramp_append_keep (ramp);
}

static void
add_keys (DyePart *part, const DyeRamp *keys, GHashTable *known)
{
  if (part->base == NULL)
    part->base = dye_ramp_new (DYE_BASE);
  for (guint i = 0; i < keys->length; i++)
    if (keys->entries[i].color.a > 0
        && g_hash_table_add (known, dye_color_to_pointer (keys->entries[i].color)))
      dye_ramp_append (part->base, keys->entries[i].color);
}

void
dye_part_add_keys_to_base (DyePart *part)
{
  g_autoptr (GHashTable) known = g_hash_table_new (NULL, NULL);
  const guint former_length = part->base != NULL ? part->base->length : 0;

  for (guint i = 0; i < former_length; i++)
    g_hash_table_add (known, dye_color_to_pointer (part->base->entries[i].color));
  for (guint i = 0; i < part->ramps->len; i++)
    {
      const DyeRamp *ramp = part->ramps->pdata[i];

      if (ramp->keys != NULL)
        add_keys (part, ramp->keys, known);
    }

  /* The ramps that fitted the base before say nothing of the colours that it has gained. */
  for (guint i = 0; former_length > 0 && i < part->ramps->len; i++)
    {
      DyeRamp *ramp = part->ramps->pdata[i];

      if (ramp->keys == NULL && ramp->length == former_length)
        set_length (ramp, part->base->length);
    }
}

static DyeRamp *
order_by_base (const DyeRamp *map, const DyeRamp *base)
{
  DyeRamp *ramp = dye_ramp_new (map->name);

  for (guint i = 0; i < base->length; i++)
    {
      const int found = dye_ramp_find (map->keys, base->entries[i].color);

      if (found < 0 || map->entries[found].keep)
        dye_ramp_append_keep (ramp);
      else
        dye_ramp_append (ramp, map->entries[found].color);
    }
  return ramp;
}

static gboolean
is_unused (const DyePart *part, guint entry)
{
  if (!part->base->entries[entry].keep)
    return FALSE;
  for (guint i = 0; i < part->ramps->len; i++)
    {
      const DyeRamp *ramp = part->ramps->pdata[i];

      if (ramp->length != part->base->length || !ramp->entries[entry].keep)
        return FALSE;
    }
  return TRUE;
}

static void
drop_unused (DyePart *part)
{
  for (guint entry = part->base->length; entry-- > 0;)
    if (is_unused (part, entry))
      {
        for (guint i = 0; i < part->ramps->len; i++)
          dye_ramp_remove (part->ramps->pdata[i], entry);
        dye_ramp_remove (part->base, entry);
      }
}

/* A base has no holes, and a pixel keeps its own alpha under an opaque entry. */
static void
take_table_as_base (DyePart *part, const DyeRamp *table)
{
  dye_ramp_free (part->base);
  part->base = dye_ramp_new (DYE_BASE);
  part->seeks_base = FALSE;
  for (guint i = 0; i < table->length; i++)
    dye_ramp_append (part->base, dye_color_opaque (table->entries[i].color));
}

void
dye_part_align (DyePart *part, const DyeRamp *table)
{
  if (table != NULL && (part->base != NULL || part->ramps->len > 0))
    take_table_as_base (part, table);
  if (part->base == NULL)
    dye_part_add_keys_to_base (part);
  if (part->base == NULL)
    return;

  for (guint i = 0; i < part->ramps->len; i++)
    {
      DyeRamp *ramp = part->ramps->pdata[i];

      /* A base past the limit is refused later, and would make the search slow. */
      if (ramp->keys != NULL && part->base->length <= DYE_MAX_ENTRIES)
        {
          part->ramps->pdata[i] = order_by_base (ramp, part->base);
          dye_ramp_free (ramp);
        }
      else if (table != NULL)
        set_length (ramp, table->length);
    }
  drop_unused (part);
}

static gboolean
is_wanted (const GPtrArray *wanted, const DyePart *part, const DyeRamp *ramp)
{
  for (guint i = 0; i < wanted->len; i++)
    if (dye_variant_lays_ramp (wanted->pdata[i], part, ramp->name))
      return TRUE;
  return FALSE;
}

void
dye_recipe_drop_misfits (DyeRecipe *recipe, const GPtrArray *wanted, DyeReporter *reporter)
{
  for (guint i = 0; i < recipe->parts->len; i++)
    {
      DyePart *part = recipe->parts->pdata[i];

      for (guint j = 0; part->takes_whole_files && part->base != NULL && j < part->ramps->len; j++)
        {
          const DyeRamp *ramp = part->ramps->pdata[j];
          g_autoptr (GError) misfit = NULL;

          if (dye_part_check_length (part, ramp, &misfit) || is_wanted (wanted, part, ramp))
            continue;
          dye_error_locate (&misfit, part->where);
          dye_warn (reporter, "%s", misfit->message);
          for (guint k = recipe->variants->len; k-- > 0;)
            if (dye_variant_lays_ramp (recipe->variants->pdata[k], part, ramp->name))
              g_ptr_array_remove_index (recipe->variants, k);
          g_ptr_array_remove_index (part->ramps, j--);
        }
    }
}

#include "recolor/base-search.h"

#include "image/census.h"
#include "recolor/sprite-private.h"

static gboolean
is_seeking (const DyePart *part)
{
  return part->seeks_base && part->base == NULL;
}

/* The same parts on the same layers, without all that needs a base or a file. */
static DyeSprite *
new_bare_sprite (const DyeRecipe *recipe, DyeDocument *document, const DyeSpriteOptions *options,
                 GError **error)
{
  g_autoptr (DyeRecipe) bare = dye_recipe_copy (recipe);

  g_ptr_array_set_size (bare->variants, 0);
  for (guint i = 0; i < bare->parts->len; i++)
    {
      DyePart *part = bare->parts->pdata[i];

      g_ptr_array_set_size (part->ramps, 0);
      part->cycle.milliseconds = 0;
      if (part->mask == NULL)
        dye_part_set_mask (part, DYE_MASK_HARD, NULL, NULL);
    }
  return dye_sprite_new (document, bare, options, NULL, error);
}

/* How many pixels have a colour of @ramp. A ramp with holes cannot be a base, and covers none. */
static gsize
count_covered (const DyeRamp *ramp, const DyeCensus *census)
{
  g_autoptr (DyeRamp) colors = dye_ramp_copy_distinct (ramp);
  gsize covered = 0;

  for (guint i = 0; i < ramp->length; i++)
    if (ramp->entries[i].keep)
      return 0;
  for (guint i = 0; i < colors->length; i++)
    {
      const DyeCensusRow *row = dye_census_find (census, colors->entries[i].color, 0);

      covered += row != NULL ? row->pixels.count : 0;
    }
  return covered;
}

static gboolean
find_base (DyePart *part, guint index, DyeSprite *bare, DyeReporter *reporter, GError **error)
{
  g_autoptr (DyeCensus) census = dye_census_new ();
  const GPtrArray *layers = bare->matching->parts[index].layers;
  const DyeRamp *best = NULL;
  gsize most = 0;

  for (guint i = 0; i < layers->len; i++)
    if (!dye_census_add_layer (census, bare->document, layers->pdata[i], TRUE, error))
      return FALSE;
  for (guint i = 0; i < part->ramps->len; i++)
    {
      const gsize covered = count_covered (part->ramps->pdata[i], census);

      if (covered > most || (best == NULL && bare->options.is_lenient))
        {
          most = covered;
          best = part->ramps->pdata[i];
        }
    }
  if (best == NULL)
    {
      g_set_error (error, DYE_ERROR, DYE_ERROR_UNMATCHED,
                   _ ("\"%s\" is drawn in none of the ramps of part \"%s\". Name the base with "
                      "--base or base=."),
                   bare->document->name, part->name);
      return FALSE;
    }

  if (most > 0)
    dye_note (reporter, _ ("\"%s\" is drawn in %s, which is taken as the base (pixels: %lu)."),
              bare->document->name, best->name, (unsigned long) most);
  part->base = dye_ramp_copy (best, DYE_BASE);
  return TRUE;
}

gboolean
dye_recipe_find_bases (DyeRecipe *recipe, DyeDocument *document, const DyeSpriteOptions *options,
                       DyeReporter *reporter, GError **error)
{
  g_autoptr (DyeSprite) bare = NULL;

  for (guint i = 0; i < recipe->parts->len; i++)
    {
      DyePart *part = recipe->parts->pdata[i];

      if (!is_seeking (part))
        continue;
      if (bare == NULL)
        bare = new_bare_sprite (recipe, document, options, error);
      if (bare == NULL)
        return FALSE;
      if (!find_base (part, i, bare, reporter, error))
        return dye_error_locate (error, part->where);
    }
  return TRUE;
}

#include "recolor/base-search.h"

static gboolean
is_seeking (const DyePart *part)
{
  return part->seeks_base && part->base == NULL;
}

/* The same parts on the same layers, but with no ramps, and so sound without their bases. */
static DyeSprite *
new_bare_sprite (const DyeRecipe *recipe, DyeDocument *document, const DyeSpriteOptions *options,
                 GError **error)
{
  g_autoptr (DyeRecipe) bare = dye_recipe_copy (recipe);

  g_ptr_array_set_size (bare->variants, 0);
  for (guint i = 0; i < bare->parts->len; i++)
    g_ptr_array_set_size (((DyePart *) bare->parts->pdata[i])->ramps, 0);
  return dye_sprite_new (document, bare, options, NULL, error);
}

static void *
color_key (DyeColor color)
{
  return GUINT_TO_POINTER (dye_color_bits (dye_color_opaque (color)));
}

/* Adds to each colour in @counts how many pixels of @layer have it. */
static gboolean
count_layer (DyeDocument *document, const DyeLayer *layer, GHashTable *counts, GError **error)
{
  g_autofree DyeColor *pixels = g_new (DyeColor, dye_rect_band_area (&layer->rect));

  for (DyeRect band = { 0 }; dye_rect_next_band (&layer->rect, &band);)
    {
      if (!dye_document_read (document, layer, &band, DYE_FORMAT_BYTES, pixels, error))
        return FALSE;
      for (gsize i = 0; i < dye_rect_area (&band); i++)
        {
          gsize *count =
              pixels[i].a > 0 ? g_hash_table_lookup (counts, color_key (pixels[i])) : NULL;

          if (count != NULL)
            ++*count;
        }
    }
  return TRUE;
}

static gboolean
has_part (const GArray *parts, guint part)
{
  for (guint i = 0; i < parts->len; i++)
    if (g_array_index (parts, guint, i) == part)
      return TRUE;
  return FALSE;
}

static gsize
count_covered (const DyeRamp *ramp, GHashTable *counts)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  gsize covered = 0;

  for (guint i = 0; i < ramp->length; i++)
    {
      void *key = color_key (ramp->entries[i].color);

      if (ramp->entries[i].keep)
        return 0;
      if (g_hash_table_add (seen, key))
        covered += *(gsize *) g_hash_table_lookup (counts, key);
    }
  return covered;
}

static gboolean
find_base (DyePart *part, guint index, DyeSprite *bare, DyeReporter *reporter, GError **error)
{
  g_autoptr (GHashTable) counts = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  const GPtrArray *layers = bare->document->layers;
  const DyeRamp *best = NULL;
  gsize most = 0;

  for (guint i = 0; i < part->ramps->len; i++)
    {
      const DyeRamp *ramp = part->ramps->pdata[i];

      for (guint j = 0; j < ramp->length; j++)
        g_hash_table_insert (counts, color_key (ramp->entries[j].color), g_new0 (gsize, 1));
    }
  for (guint i = 0; i < layers->len; i++)
    if (has_part (dye_sprite_parts_on (bare, layers->pdata[i]), index)
        && !count_layer (bare->document, layers->pdata[i], counts, error))
      return FALSE;

  for (guint i = 0; i < part->ramps->len; i++)
    {
      const gsize covered = count_covered (part->ramps->pdata[i], counts);

      if (covered > most)
        {
          most = covered;
          best = part->ramps->pdata[i];
        }
    }
  if (best == NULL)
    return dye_fail (error,
                     _ ("\"%s\" is drawn in none of the ramps of part \"%s\". Name the base with "
                        "--base or base=."),
                     bare->document->name, part->name);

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

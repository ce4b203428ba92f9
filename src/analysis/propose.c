#include "analysis/propose.h"

#include "analysis/dyeing.h"
#include "analysis/naming.h"
#include "analysis/shading.h"

#define THEME_COLORS 4

static const struct
{
  const char *name;
  const char *colors[THEME_COLORS];
} themes[] = {
  /* Translators: this and the next two are the names of variants, in red, blue and green. */
  { N_ ("ember"), { "#c8403c", "#e89a3c", "#7c3c58", "#e0683c" } },
  { N_ ("frost"), { "#5c8cdc", "#9cc8e8", "#5858a8", "#48b4c8" } },
  { N_ ("moss"), { "#5c9848", "#b8a858", "#3c7060", "#94b848" } },
};

typedef struct
{
  DyeRamp *colors;                   /* stops growing one past what a ramp holds */
  gsize pixels[DYE_MAX_ENTRIES + 1]; /* by entry */
  gboolean met_part;
} Census;

static void
count_pixels (Census *census, const DyeColor *pixels, const DyeMatch *matches, gsize count)
{
  DyeRamp *colors = census->colors;
  guint16 guesses[1024] = { 0 };

  for (gsize i = 0; i < count && colors->length <= DYE_MAX_ENTRIES; i++)
    {
      const DyeColor color = dye_color_opaque (pixels[i]);
      guint16 *entry = &guesses[(dye_color_bits (color) * 0x9e3779b1U) >> 22];

      census->met_part |= matches[i] != DYE_MATCH_FIXED;
      if (pixels[i].a == 0 || matches[i] != DYE_MATCH_FIXED)
        continue;
      if (colors->length == 0 || !dye_color_equal (colors->entries[*entry].color, color))
        {
          if (dye_ramp_find (colors, color) < 0)
            dye_ramp_append (colors, color);
          *entry = dye_ramp_find (colors, color);
        }
      census->pixels[*entry]++;
    }
}

static gboolean
count_layer (Census *census, DyeSprite *sprite, const DyeLayer *layer, GError **error)
{
  DyeRect rect;

  for (guint i = 0; layer->children != NULL && i < layer->children->len; i++)
    if (!count_layer (census, sprite, layer->children->pdata[i], error))
      return FALSE;
  if (layer->children != NULL || !dye_sprite_is_art (sprite, layer)
      || !dye_rect_intersect (&layer->rect, &sprite->document->canvas, &rect))
    return TRUE;

  g_autofree DyeColor *pixels = g_new (DyeColor, dye_rect_band_area (&rect));
  g_autofree DyeMatch *matches = g_new (DyeMatch, dye_rect_band_area (&rect));

  for (DyeRect band = { 0 };
       census->colors->length <= DYE_MAX_ENTRIES && dye_rect_next_band (&rect, &band);)
    {
      if (!dye_document_read (sprite->document, layer, &band, DYE_FORMAT_BYTES, pixels, error)
          || !dye_sprite_match (sprite, layer, &band, pixels, matches, error))
        return FALSE;
      count_pixels (census, pixels, matches, dye_rect_area (&band));
    }
  return TRUE;
}

typedef struct
{
  gsize family_pixels;
  guint family;
  DyeColor color;
} Rank;

static int
compare_ranks (const void *a, const void *b)
{
  const Rank *first = a, *second = b;

  if (first->family_pixels != second->family_pixels)
    return first->family_pixels > second->family_pixels ? -1 : 1;
  if (first->family != second->family)
    return first->family < second->family ? -1 : 1;
  return dye_color_lightness (first->color) > dye_color_lightness (second->color) ? -1 : 1;
}

static DyeRamp *
base_new (const Census *census)
{
  const guint length = census->colors->length;
  g_autofree guint *families = dye_ramp_find_families (census->colors);
  g_autofree gsize *family_pixels = g_new0 (gsize, length);
  g_autofree Rank *ranks = g_new (Rank, length);
  DyeRamp *base = dye_ramp_new (DYE_BASE);

  for (guint i = 0; i < length; i++)
    family_pixels[families[i]] += census->pixels[i];
  for (guint i = 0; i < length; i++)
    ranks[i] = (Rank){ family_pixels[families[i]], families[i], census->colors->entries[i].color };
  qsort (ranks, length, sizeof *ranks, compare_ranks);
  for (guint i = 0; i < length; i++)
    dye_ramp_append (base, ranks[i].color);
  return base;
}

/* The root stands for all the art. */
static DyePart *
part_new (const DyeLayer *layer, const Census *census)
{
  DyePart *part = dye_part_new (layer->parent != NULL ? layer->name : DYE_DEFAULT_PART);

  dye_names_add (&part->layers, layer->parent != NULL ? layer->name : "*");
  if (census->colors->length <= DYE_MAX_ENTRIES)
    part->base = base_new (census);
  return part;
}

DyePart *
dye_propose_part (DyeSprite *sprite, const DyeLayer *layer, GError **error)
{
  g_autoptr (DyeRamp) colors = dye_ramp_new (NULL);
  Census census = { colors };

  if (!count_layer (&census, sprite, layer, error))
    return NULL;
  if (colors->length == 0)
    return dye_fail_null (error,
                          _ ("“%s” has no colour that is not in a part. To split a part, "
                             "right-click one of its colours in the preview."),
                          layer->name);
  if (colors->length > DYE_MAX_ENTRIES && census.met_part)
    return dye_fail_null (error, _ ("“%s” has more colours left than the 256 that a ramp holds."),
                          layer->name);
  return part_new (layer, &census);
}

/* Whether most colours of each of two ramps are in the other, as with the front and back of hair.
 */
static gboolean
are_akin (const DyeRamp *a, const DyeRamp *b)
{
  guint shared = 0;

  for (guint i = 0; i < a->length; i++)
    shared += dye_ramp_find (b, a->entries[i].color) >= 0;
  return 2 * shared > MAX (a->length, b->length);
}

static gboolean
are_all_akin (const GPtrArray *parts, guint first)
{
  for (guint i = first + 1; i < parts->len; i++)
    {
      const DyeRamp *a = ((const DyePart *) parts->pdata[i - 1])->base;
      const DyeRamp *b = ((const DyePart *) parts->pdata[i])->base;

      if (a == NULL || b == NULL || !are_akin (a, b))
        return FALSE;
    }
  return parts->len > first + 1;
}

static gboolean
add_part (GPtrArray *parts, DyeSprite *sprite, const DyeLayer *layer, GError **error)
{
  g_autoptr (DyeRamp) colors = dye_ramp_new (NULL);
  Census census = { colors };

  if (!count_layer (&census, sprite, layer, error))
    return FALSE;
  if (colors->length > 0)
    g_ptr_array_add (parts, part_new (layer, &census));
  return TRUE;
}

static gboolean
add_parts (GPtrArray *parts, DyeSprite *sprite, const DyeLayer *layer, GError **error)
{
  const guint first = parts->len;

  if (!layer->visible)
    return TRUE;
  if (layer->children == NULL || sprite->frames->kind == DYE_FRAMES_LAYERS)
    return add_part (parts, sprite, layer, error);
  for (guint i = 0; i < layer->children->len; i++)
    if (!add_parts (parts, sprite, layer->children->pdata[i], error))
      return FALSE;
  if (layer->parent == NULL || !are_all_akin (parts, first))
    return TRUE;
  g_ptr_array_set_size (parts, (int) first);
  return add_part (parts, sprite, layer, error);
}

/* Tans and browns are mostly skin, wood and leather, which look wrong in a theme's colours. */
static gboolean
is_natural (const DyePart *part)
{
  if (part->base == NULL)
    return FALSE;

  const DyeColor color = part->base->entries[dye_ramp_find_anchor (part->base, 0.65)].color;

  return color.r > color.g + 8 && color.g > color.b && color.g > color.r * 2 / 5;
}

static void
add_variants (DyeRecipe *recipe)
{
  gboolean all_natural = TRUE;

  for (guint i = 0; i < recipe->parts->len; i++)
    all_natural &= is_natural (recipe->parts->pdata[i]);
  for (guint theme = 0; theme < G_N_ELEMENTS (themes); theme++)
    {
      DyeVariant *variant = dye_variant_new (_ (themes[theme].name));
      DyeColor color;

      g_ptr_array_add (recipe->variants, variant);
      for (guint i = 0, next = 0; i < recipe->parts->len; i++)
        if ((all_natural || !is_natural (recipe->parts->pdata[i]))
            && dye_color_parse (themes[theme].colors[next++ % THEME_COLORS], &color))
          dye_variant_dye (variant, recipe->parts->pdata[i], color);
    }
}

DyeRecipe *
dye_propose_recipe (DyeDocument *document, const DyeSpriteOptions *options, GError **error)
{
  g_autoptr (DyeRecipe) recipe = dye_recipe_new ();
  g_autoptr (DyeSprite) sprite = dye_sprite_new (document, recipe, options, NULL, error);
  g_autoptr (GPtrArray) named = g_ptr_array_new ();

  if (sprite == NULL || !add_parts (recipe->parts, sprite, document->root, error))
    return NULL;

  /* GIMP tells "Hair" from "hair", and a recipe does not. */
  for (guint i = 0; i < recipe->parts->len; i++)
    {
      DyePart *part = recipe->parts->pdata[i];
      g_autofree char *wish = part->name;

      part->name = dye_name_unused (named, wish);
      g_ptr_array_add (named, part);
    }
  if (recipe->parts->len > 0)
    add_variants (recipe);
  return g_steal_pointer (&recipe);
}

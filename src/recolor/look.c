#include "recolor/look.h"

/* How many pixels of one part go through its effects at a time. */
#define GATHERED 1024

typedef enum
{
  WISH_HIDE = -1,
  WISH_NONE,
  WISH_SHOW,
} Wish;

/* 2 when @patterns has the layer's very name, 1 when a glob takes it in, else 0. */
static int
how_named (const DyeSprite *sprite, char **patterns, const DyeLayer *layer)
{
  int best = 0;

  for (; patterns != NULL && *patterns != NULL && best < 2; patterns++)
    if (dye_sprite_names_layer (sprite, *patterns, layer))
      best = strpbrk (*patterns, "*?") == NULL ? 2 : 1;
  return best;
}

static Wish
find_wish (const DyeSprite *sprite, const DyeVariant *variant, const DyeLayer *layer)
{
  const int show = variant != NULL ? how_named (sprite, variant->show, layer) : 0;
  const int hide = variant != NULL ? how_named (sprite, variant->hide, layer) : 0;

  return hide > show ? WISH_HIDE : show > 0 ? WISH_SHOW : WISH_NONE;
}

static void
find_shown (DyeLook *look, const DyeVariant *variant, const DyeLayer *only)
{
  const GPtrArray *layers = look->sprite->document->layers;

  for (guint i = 0; i < layers->len; i++)
    {
      const DyeLayer *layer = layers->pdata[i];

      if (!dye_sprite_is_art (look->sprite, layer) || !dye_layer_is_within (layer, only))
        continue;

      const Wish wish = layer == only ? WISH_SHOW : find_wish (look->sprite, variant, layer);
      look->shown[i] =
          wish == WISH_SHOW
          || (wish == WISH_NONE && layer->visible && look->shown[layer->parent->index]);
    }

  /* Showing a layer opens the groups round it, but not for their other layers. */
  for (guint i = layers->len - 1; i > 0; i--)
    look->shown[((const DyeLayer *) layers->pdata[i])->parent->index] |= look->shown[i];
}

static void
lay_ramp (DyeSwap *swaps, const DyeRamp *ramp, const DyeRamp *base)
{
  for (guint i = 0; ramp != NULL && i < ramp->length; i++)
    if (!ramp->entries[i].keep)
      swaps[i] = (DyeSwap){ ramp->entries[i].color,
                            base->entries[i].color.a == 255 ? DYE_SWAP_SCALE : DYE_SWAP_REPLACE };
}

static void
choose_colors (DyeLook *look, const DyeVariant *variant)
{
  const GPtrArray *parts = look->sprite->recipe->parts;

  for (guint i = 0; i < parts->len; i++)
    {
      const DyePart *part = parts->pdata[i];
      const DyeChoice *choice = dye_variant_find_choice (variant, part->name);
      DyeSwap *swaps = look->swaps + DYE_MATCH (i, 0);

      lay_ramp (swaps, part->base, part->base);
      if (choice == NULL)
        continue;
      for (char **name = choice->ramps; name != NULL && *name != NULL; name++)
        lay_ramp (swaps, dye_part_find_ramp (part, *name), part->base);
      look->part_effects[i] = dye_filter_ref (choice->effects);
    }
  look->effects = dye_filter_ref (variant->effects);
}

DyeLook *
dye_look_new (const DyeSprite *sprite, const DyeVariant *variant, const DyeLayer *only,
              GError **error)
{
  const guint n_parts = sprite->recipe->parts->len;

  if (variant != NULL && !dye_recipe_check_variant (sprite->recipe, variant, error))
    return NULL;

  DyeLook *look = g_new (DyeLook, 1);
  *look = (DyeLook){ .sprite = sprite,
                     .swaps = g_new0 (DyeSwap, DYE_MATCH (n_parts, 0)),
                     .part_effects = g_new0 (DyeFilter *, n_parts),
                     .shown = g_new0 (gboolean, sprite->document->layers->len) };
  find_shown (look, variant, only != NULL ? only : sprite->document->root);
  if (variant != NULL)
    choose_colors (look, variant);
  return look;
}

void
dye_look_free (DyeLook *look)
{
  for (guint i = 0; i < look->sprite->recipe->parts->len; i++)
    dye_filter_unref (look->part_effects[i]);
  dye_filter_unref (look->effects);
  g_free (look->swaps);
  g_free (look->part_effects);
  g_free (look->shown);
  g_free (look);
}

static void
swap_bytes (const DyeSwap *swaps, const DyeMatch *matches, DyeColor *pixels, gsize count)
{
  for (gsize i = 0; i < count; i++)
    {
      if (matches[i] == DYE_MATCH_FIXED)
        continue;

      DyeSwap swap = swaps[matches[i]];
      if (swap.rule == DYE_SWAP_SCALE)
        swap.color.a = dye_byte_multiply (swap.color.a, pixels[i].a);
      if (swap.rule != DYE_SWAP_KEEP)
        pixels[i] = swap.color;
    }
}

static void
swap_deep (const DyeSwap *swaps, const DyeMatch *matches, DyeDeepColor *pixels, gsize count)
{
  for (gsize i = 0; i < count; i++)
    {
      const DyeSwap swap = swaps[matches[i]];
      const float scale = swap.rule == DYE_SWAP_SCALE ? pixels[i].a : 1;
      DyeColor rounded = dye_color_from_deep (pixels[i]);

      /* An entry that stays the same colour keeps the precision that its pixels have. */
      rounded.a = swap.rule == DYE_SWAP_SCALE ? 255 : rounded.a;
      if (swap.rule == DYE_SWAP_KEEP || dye_color_equal (rounded, swap.color))
        continue;
      pixels[i] = dye_color_to_deep (swap.color);
      pixels[i].a *= scale;
    }
}

static gsize
count_in_part (guint part, const DyeMatch *matches, gsize count)
{
  guint found = 0;

  for (gsize i = 0; i < count; i++)
    found += DYE_MATCH_PART (matches[i]) == part;
  return found;
}

/* Effects are fast on long runs, so the part's pixels are gathered into one. */
G_ALWAYS_INLINE static inline void
apply_gathered (const DyeFilter *effects, guint part, const DyeMatch *matches, char *pixels,
                DyeFormat format, gsize count)
{
  const gsize size = dye_format_size (format);
  DyeDeepColor gathered[GATHERED];
  guint16 places[GATHERED];
  gsize length = 0;

  for (gsize i = 0; i < count; i++)
    {
      memcpy ((char *) gathered + length * size, pixels + i * size, size);
      places[length] = (guint16) i;
      length += DYE_MATCH_PART (matches[i]) == part;
    }
  dye_filter_apply (effects, gathered, format, length);
  for (gsize i = 0; i < length; i++)
    memcpy (pixels + places[i] * size, (char *) gathered + i * size, size);
}

static void
apply_to_part (const DyeFilter *effects, guint part, const DyeMatch *matches, char *pixels,
               DyeFormat format, gsize count)
{
  for (gsize at = 0; at < count; at += GATHERED)
    {
      const gsize length = MIN (GATHERED, count - at);
      const gsize found = count_in_part (part, matches + at, length);
      char *run = pixels + at * dye_format_size (format);

      /* Each constant format gives a loop of its own. */
      if (found == length)
        dye_filter_apply (effects, run, format, length);
      else if (found > 0 && format == DYE_FORMAT_DEEP)
        apply_gathered (effects, part, matches + at, run, DYE_FORMAT_DEEP, length);
      else if (found > 0)
        apply_gathered (effects, part, matches + at, run, DYE_FORMAT_BYTES, length);
    }
}

void
dye_look_paint (const DyeLook *look, const DyeMatch *matches, void *pixels, DyeFormat format,
                gsize count)
{
  if (format == DYE_FORMAT_DEEP)
    swap_deep (look->swaps, matches, pixels, count);
  else
    swap_bytes (look->swaps, matches, pixels, count);

  for (guint i = 0; i < look->sprite->recipe->parts->len; i++)
    if (look->part_effects[i] != NULL)
      apply_to_part (look->part_effects[i], i, matches, pixels, format, count);
}

gboolean
dye_look_shows_same (const DyeLook *a, const DyeLook *b)
{
  return memcmp (a->shown, b->shown, a->sprite->document->layers->len * sizeof *a->shown) == 0;
}

gboolean
dye_look_is_plain (const DyeLook *look)
{
  const GPtrArray *layers = look->sprite->document->layers;

  for (guint i = 0; i < layers->len; i++)
    {
      const DyeLayer *layer = layers->pdata[i];

      if (look->shown[i]
          && (layer->opacity < 1 || layer->has_mask || layer->has_filters
              || layer->blend == DYE_BLEND_OTHER))
        return FALSE;
    }
  return TRUE;
}

gboolean
dye_look_goes_by_color (const DyeLook *look, const DyeLayer *layer)
{
  const GArray *parts = dye_sprite_parts_on (look->sprite, layer);

  for (guint i = 0; i < parts->len; i++)
    {
      const DyePart *part = look->sprite->recipe->parts->pdata[g_array_index (parts, guint, i)];

      if (part->mask != NULL || part->mask_image != NULL)
        return FALSE;
    }
  return TRUE;
}

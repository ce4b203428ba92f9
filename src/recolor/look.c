/* Resolving a variant: which layers it shows, and which colours and effects each part gets. */
#include "recolor/look.h"

#include "base/names.h"
#include "effects/dye.h"
#include "recolor/confine.h"
#include "recolor/sprite-private.h"

/* How strongly a variant asks for a layer. A whole name beats a glob, and show beats hide. */
typedef enum
{
  WISH_NONE,
  WISH_HIDE_BY_GLOB,
  WISH_SHOW_BY_GLOB,
  WISH_HIDE,
  WISH_SHOW,
} Wish;

static void
add_wishes (guint8 *wishes, const DyeSprite *sprite, char **patterns, Wish by_name, Wish by_glob)
{
  for (; patterns != NULL && *patterns != NULL; patterns++)
    {
      g_autoptr (GPtrArray) named = dye_layer_names_find (sprite->matching->names, *patterns);
      const Wish wish = dye_name_is_glob (*patterns) ? by_glob : by_name;

      for (guint i = 0; i < named->len; i++)
        {
          guint8 *strongest = &wishes[((const DyeLayer *) named->pdata[i])->index];

          *strongest = MAX (*strongest, wish);
        }
    }
}

/* Showing a layer opens the groups round it, but not for their other layers. */
static void
show_layer (DyeLook *look, const guint8 *wishes, const DyeLayer *layer, gboolean is_shown,
            GPtrArray *drawn)
{
  if (!dye_sprite_is_art (look->sprite, layer))
    return;
  look->shown[layer->index] |= is_shown;
  for (const DyeLayer *above = layer->parent; is_shown && above != NULL; above = above->parent)
    look->shown[above->index] = TRUE;
  if (is_shown && layer->children == NULL)
    g_ptr_array_add (drawn, (void *) layer);

  for (guint i = 0; layer->children != NULL && i < layer->children->len; i++)
    {
      const DyeLayer *child = layer->children->pdata[i];
      const Wish wish = wishes[child->index];

      show_layer (look, wishes, child,
                  wish == WISH_NONE ? is_shown && child->visible
                                    : wish == WISH_SHOW || wish == WISH_SHOW_BY_GLOB,
                  drawn);
    }
}

/* Returns the layers of pixels that are drawn. */
static GPtrArray *
find_shown (DyeLook *look, const DyeVariant *variant, const DyeLookOptions *options)
{
  const DyeDocument *document = look->sprite->document;
  const DyeFrame *frame = options->frame;
  g_autofree guint8 *wishes = g_new0 (guint8, document->layers->len);
  GPtrArray *drawn = g_ptr_array_new ();

  if (variant != NULL)
    {
      add_wishes (wishes, look->sprite, variant->show, WISH_SHOW, WISH_SHOW_BY_GLOB);
      add_wishes (wishes, look->sprite, variant->hide, WISH_HIDE, WISH_HIDE_BY_GLOB);
    }
  if (options->only != NULL || frame == NULL || frame->n_layers == 0)
    show_layer (look, wishes, options->only != NULL ? options->only : document->root, TRUE, drawn);
  else
    for (guint i = 0; i < frame->n_layers; i++)
      show_layer (look, wishes, frame->layers[i], TRUE, drawn);
  return drawn;
}

/* What the colours of a look are chosen from. */
typedef struct
{
  DyeLook *look;
  const DyeRecipe *recipe;
  guint64 milliseconds;
} Choosing;

static void
lay_ramp (DyeSwap *swaps, const DyeRamp *ramp, const DyeRamp *base)
{
  for (guint i = 0; ramp != NULL && i < MIN (ramp->length, base->length); i++)
    if (!ramp->entries[i].keep)
      swaps[i] = (DyeSwap){ ramp->entries[i].color,
                            base->entries[i].color.a == 255 ? DYE_SWAP_SCALE : DYE_SWAP_REPLACE };
}

static void
rotate (DyeSwap *swaps, const DyePart *part, guint64 milliseconds)
{
  const guint length = part->base->length;
  g_autofree DyeSwap *still = g_memdup2 (swaps, length * sizeof *swaps);
  DyeCycle cycle = part->cycle;

  cycle.first = MIN (cycle.first, length - 1);
  cycle.last = MIN (cycle.last, length - 1);
  for (guint i = 0; i < length; i++)
    swaps[i].color = still[dye_cycle_source (&cycle, i, milliseconds)].color;
}

/* The anchor is a colour of the art, and effects see the art as the ramps have left it. */
static DyeColor
find_anchor (const Choosing *choosing, guint index)
{
  const DyePart *part = choosing->recipe->parts->pdata[index];
  const DyeColor anchor = part->anchor.a > 0
                              ? part->anchor
                              : dye_sprite_main_tone (choosing->look->sprite, (int) index).color;
  const int entry = part->base != NULL ? dye_ramp_find (part->base, anchor) : -1;

  return entry >= 0
             ? dye_color_opaque (dye_look_swap (choosing->look, DYE_MATCH (index, entry)).color)
             : anchor;
}

static void
choose_effects (const Choosing *choosing, guint index, DyeFilter *effects)
{
  DyeLook *look = choosing->look;
  const gboolean needs_anchor = dye_filter_needs_anchor (effects);
  const gboolean is_painted = needs_anchor
                                  ? dye_sprite_part_is_painted (look->sprite, index)
                                  : dye_part_is_soft (dye_sprite_part (look->sprite, index));
  g_autoptr (DyeFilter) bound =
      needs_anchor ? dye_filter_bind (effects, find_anchor (choosing, index), is_painted)
                   : dye_filter_ref (effects);

  look->part_effects[index] = dye_filter_confine (bound, choosing->recipe->palette, is_painted);
}

/* @choice is NULL for a part that keeps its base. */
static void
choose_for_part (const Choosing *choosing, guint index, const DyeChoice *choice)
{
  const DyePart *part = choosing->recipe->parts->pdata[index];
  DyeSwap *swaps = part->base != NULL ? g_new0 (DyeSwap, DYE_MAX_ENTRIES) : NULL;

  choosing->look->swaps[index + 1] = swaps;
  if (part->base != NULL)
    {
      lay_ramp (swaps, part->base, part->base);
      for (char **name = choice != NULL ? choice->ramps : NULL; name != NULL && *name != NULL;
           name++)
        lay_ramp (swaps, dye_part_find_ramp (part, *name), part->base);
    }
  if (choice != NULL && choice->effects != NULL)
    choose_effects (choosing, index, choice->effects);
  if (part->base != NULL && part->cycle.milliseconds > 0)
    rotate (swaps, part, choosing->milliseconds);
}

static void
choose_for_all_parts (const Choosing *choosing, const DyeVariant *variant)
{
  const guint n_parts = choosing->recipe->parts->len;
  g_autofree const DyeChoice **choices = g_new0 (const DyeChoice *, n_parts);

  for (guint i = 0; i < variant->choices->len; i++)
    {
      const DyeChoice *choice = variant->choices->pdata[i];

      choices[dye_recipe_find_part (choosing->recipe, choice->part)] = choice;
    }
  for (guint i = 0; i < n_parts; i++)
    choose_for_part (choosing, i, choices[i]);
}

/* Choices mostly stand in the order of their parts, which spares a search among thousands. */
static const DyeChoice *
find_choice (const DyeVariant *variant, const DyePart *part, guint index)
{
  const DyeChoice *likely = index < variant->choices->len ? variant->choices->pdata[index] : NULL;

  return likely != NULL && dye_name_equal (likely->part, part->name)
             ? likely
             : dye_variant_find_choice (variant, part->name);
}

static void
choose_for_parts_on (const Choosing *choosing, const DyeVariant *variant, const GPtrArray *layers)
{
  g_autoptr (GHashTable) done = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < layers->len; i++)
    {
      const GArray *parts = dye_sprite_parts_on (choosing->look->sprite, layers->pdata[i]);

      for (guint j = 0; j < parts->len; j++)
        {
          const guint index = g_array_index (parts, guint, j);
          DyePart *part = choosing->recipe->parts->pdata[index];

          if (g_hash_table_add (done, part))
            choose_for_part (choosing, index, find_choice (variant, part, index));
        }
    }
}

static DyeFilter *
bind_to_all_art (const Choosing *choosing, DyeFilter *effects)
{
  const DyeMainTone tone = dye_filter_needs_anchor (effects)
                               ? dye_sprite_main_tone (choosing->look->sprite, -1)
                               : (DyeMainTone){ 0 };
  g_autoptr (DyeFilter) bound = dye_filter_bind (effects, tone.color, tone.is_painted);

  return dye_filter_confine (bound, choosing->recipe->palette, tone.is_painted);
}

DyeLook *
dye_look_new_with (const DyeSprite *sprite, const DyeVariant *variant,
                   const DyeLookOptions *options, GError **error)
{
  const DyeRecipe *recipe = options->recipe != NULL ? options->recipe : sprite->recipe;
  const guint n_parts = sprite->recipe->parts->len;

  if (variant != NULL && !options->skips_hidden_parts
      && !dye_recipe_check_variant (recipe, variant, error))
    return NULL;

  DyeLook *look = g_new (DyeLook, 1);
  *look = (DyeLook){ .sprite = sprite,
                     .swaps = g_new0 (DyeSwap *, n_parts + 1),
                     .part_effects = g_new0 (DyeFilter *, n_parts),
                     .shown = g_new0 (gboolean, sprite->document->layers->len) };

  g_autoptr (GPtrArray) drawn = find_shown (look, variant, options);
  const guint64 cycled = options->frame != NULL ? options->frame->cycled : 0;
  const Choosing choosing = { look, recipe, options->milliseconds + cycled };
  if (variant == NULL || recipe->parts->len != n_parts)
    return look;
  if (options->skips_hidden_parts)
    choose_for_parts_on (&choosing, variant, drawn);
  else
    choose_for_all_parts (&choosing, variant);
  if (variant->effects != NULL)
    look->effects = bind_to_all_art (&choosing, variant->effects);
  return look;
}

DyeLook *
dye_look_new (const DyeSprite *sprite, const DyeVariant *variant, const DyeLayer *only,
              GError **error)
{
  return dye_look_new_with (sprite, variant, &(DyeLookOptions){ .only = only }, error);
}

void
dye_look_free (DyeLook *look)
{
  for (guint i = 0; i < look->sprite->recipe->parts->len; i++)
    if (look->part_effects[i] != NULL || look->swaps[i + 1] != NULL)
      {
        dye_filter_unref (look->part_effects[i]);
        g_free (look->swaps[i + 1]);
      }
  dye_filter_unref (look->effects);
  g_free (look->swaps);
  g_free (look->part_effects);
  g_free (look->shown);
  g_free (look);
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
    if (look->shown[i] && !dye_layer_is_plain (layers->pdata[i]))
      return FALSE;
  return TRUE;
}

gboolean
dye_look_goes_by_color (const DyeLook *look, const DyeLayer *layer)
{
  return dye_sprite_layer_state (look->sprite, layer)->mask_kinds == 0
         && !look->sprite->matching->plays_cycles;
}

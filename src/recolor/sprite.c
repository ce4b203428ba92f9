/* Making a sprite: finding its art, its frames and its masks. */
#include "effects/dye.h"
#include "recipe/palette-layers.h"
#include "recolor/sprite-private.h"

gboolean
dye_sprite_is_art (const DyeSprite *sprite, const DyeLayer *layer)
{
  return sprite->matching->layers[layer->index].is_art;
}

const GArray *
dye_sprite_parts_on (const DyeSprite *sprite, const DyeLayer *layer)
{
  return sprite->matching->layers[layer->index].parts;
}

GPtrArray *
dye_sprite_top_layers (const DyeSprite *sprite)
{
  const GPtrArray *children = sprite->document->root->children;
  GPtrArray *layers = g_ptr_array_new ();

  for (guint i = 0; i < children->len; i++)
    if (dye_sprite_is_art (sprite, children->pdata[i]))
      g_ptr_array_add (layers, children->pdata[i]);
  return layers;
}

gboolean
dye_sprite_has_soft_parts (const DyeSprite *sprite, const DyeLayer *layer)
{
  if (layer != NULL)
    return dye_layer_state_has_mask (dye_sprite_layer_state (sprite, layer), DYE_MASK_SOFT);
  for (guint i = 0; i < sprite->recipe->parts->len; i++)
    if (dye_part_is_soft (dye_sprite_part (sprite, i)))
      return TRUE;
  return FALSE;
}

/* Marks the art in @layer, and returns whether there is any. A group is art when it holds some. */
static gboolean
mark_art (DyeSprite *sprite, const DyeLayer *layer, GHashTable *left_out)
{
  gboolean is_art = layer->children == NULL && !layer->is_result && !dye_layer_is_palette (layer);

  if (g_hash_table_contains (left_out, layer))
    return FALSE;
  for (guint i = 0; layer->children != NULL && i < layer->children->len; i++)
    is_art |= mark_art (sprite, layer->children->pdata[i], left_out);
  dye_sprite_layer_state (sprite, layer)->is_art = is_art;
  return is_art;
}

static void
find_art (DyeSprite *sprite)
{
  g_autoptr (GHashTable) left_out = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < G_N_ELEMENTS (sprite->options.left_out); i++)
    g_hash_table_add (left_out, (void *) sprite->options.left_out[i]);
  for (guint i = 0; i < sprite->recipe->parts->len; i++)
    g_hash_table_add (left_out, (void *) dye_part_find_mask_layer (dye_sprite_part (sprite, i),
                                                                   sprite->document));
  mark_art (sprite, sprite->document->root, left_out);
}

static void
mark_frame (DyeSprite *sprite, const DyeLayer *layer, guint frame)
{
  dye_sprite_layer_state (sprite, layer)->frame = frame;
  for (guint i = 0; layer->children != NULL && i < layer->children->len; i++)
    mark_frame (sprite, layer->children->pdata[i], frame);
}

static gboolean
find_frames (DyeSprite *sprite, GError **error)
{
  g_autoptr (GPtrArray) art = dye_sprite_top_layers (sprite);

  sprite->frames = dye_frames_new (sprite->document, art, &sprite->options.frames, error);
  for (guint i = 0; sprite->frames != NULL && i < sprite->frames->count; i++)
    if (dye_frame_layer (&sprite->frames->list[i]) != NULL)
      mark_frame (sprite, dye_frame_layer (&sprite->frames->list[i]), i);
  return sprite->frames != NULL;
}

static gboolean
read_masks (DyeSprite *sprite, GError **error)
{
  for (guint i = 0; i < sprite->recipe->parts->len; i++)
    {
      const DyePart *part = dye_sprite_part (sprite, i);

      if (!dye_part_has_mask (part) && part->mask_file != NULL)
        {
          g_set_error (error, DYE_ERROR, DYE_ERROR_UNMATCHED,
                       _ ("\"%s\" has no mask for part \"%s\": there is no file %s."),
                       sprite->document->name, part->name, part->mask_file);
          return FALSE;
        }
      if (!dye_part_has_mask (part))
        continue;
      sprite->matching->parts[i].mask =
          dye_part_mask_new (sprite->document, sprite->frames, part, error);
      if (sprite->matching->parts[i].mask == NULL)
        return dye_error_locate (error, part->where);
    }
  return TRUE;
}

/* Looks are made on any thread, and a host's image may be read on only one. So the anchors that
 * the recipe's own variants need are sought now. */
static void
seek_anchors (const DyeSprite *sprite)
{
  for (guint i = 0; i < sprite->recipe->parts->len; i++)
    {
      const GPtrArray *effects = sprite->matching->parts[i].effects;

      for (guint j = 0; j < effects->len; j++)
        if (dye_filter_needs_anchor (effects->pdata[j]))
          {
            dye_sprite_anchor (sprite, i);
            dye_sprite_part_is_painted (sprite, i);
          }
    }
  for (guint i = 0; i < sprite->recipe->variants->len; i++)
    if (dye_filter_needs_anchor (((DyeVariant *) sprite->recipe->variants->pdata[i])->effects))
      dye_sprite_main_tone (sprite, -1);
}

static DyeMatching *
matching_new (const DyeDocument *document, guint n_parts, const DyeSpriteOptions *options)
{
  DyeMatching *matching = g_new0 (DyeMatching, 1);

  matching->names =
      dye_layer_names_new (document, dye_frames_are_layers (document, &options->frames));
  matching->layers = g_new0 (DyeLayerState, document->layers->len);
  matching->parts = g_new0 (DyePartState, n_parts);
  matching->rules = (DyeMatchRules){ options->tolerance, document->table, options->by_index };
  matching->log = (DyeMatchLog){ g_new0 (gboolean, n_parts), g_hash_table_new (NULL, NULL) };
  matching->matchers =
      g_hash_table_new_full (g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref,
                             (GDestroyNotify) dye_matcher_free);
  g_mutex_init (&matching->color_lock);
  for (guint i = 0; i < document->layers->len; i++)
    matching->layers[i].parts = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint i = 0; i < n_parts; i++)
    matching->parts[i] =
        (DyePartState){ .layers = g_ptr_array_new (), .effects = g_ptr_array_new () };
  return matching;
}

static void
matching_free (DyeMatching *matching, guint n_layers, guint n_parts)
{
  for (guint i = 0; i < n_layers; i++)
    {
      g_array_unref (matching->layers[i].parts);
      g_free (matching->layers[i].settled);
    }
  for (guint i = 0; i < n_parts; i++)
    {
      g_clear_pointer (&matching->parts[i].mask, dye_part_mask_free);
      g_ptr_array_unref (matching->parts[i].layers);
      g_ptr_array_unref (matching->parts[i].effects);
    }
  dye_layer_names_free (matching->names);
  g_free (matching->layers);
  g_free (matching->parts);
  g_free (matching->log.matched);
  g_hash_table_unref (matching->log.near_colors);
  g_hash_table_unref (matching->matchers);
  g_mutex_clear (&matching->color_lock);
  g_free (matching);
}

DyeSprite *
dye_sprite_new (DyeDocument *document, const DyeRecipe *recipe, const DyeSpriteOptions *options,
                DyeReporter *reporter, GError **error)
{
  g_autoptr (DyeSprite) sprite = g_new (DyeSprite, 1);

  *sprite = (DyeSprite){ .document = dye_document_ref (document),
                         .recipe = dye_recipe_copy (recipe),
                         .options = options != NULL ? *options : (DyeSpriteOptions){ 0 },
                         .reporter = reporter };
  sprite->matching = matching_new (document, recipe->parts->len, &sprite->options);
  dye_recipe_freeze (sprite->recipe);
  find_art (sprite);
  if (!dye_recipe_check (sprite->recipe, error) || !find_frames (sprite, error)
      || !read_masks (sprite, error) || !dye_sprite_tie (sprite, error))
    return NULL;
  seek_anchors (sprite);
  return g_steal_pointer (&sprite);
}

void
dye_sprite_free (DyeSprite *sprite)
{
  matching_free (sprite->matching, sprite->document->layers->len, sprite->recipe->parts->len);
  g_clear_pointer (&sprite->frames, dye_frames_unref);
  dye_recipe_free (sprite->recipe);
  dye_document_unref (sprite->document);
  g_free (sprite);
}

/* Tying each part of a recipe to the layers that it names. */
#include "base/name-list.h"
#include "base/names.h"
#include "recipe/palette-layers.h"
#include "recolor/sprite-private.h"

#define ALL_THE_REST "*"

static DyeLayer *
layer_at (const DyeSprite *sprite, guint index)
{
  return sprite->document->layers->pdata[index];
}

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

static gboolean
read_masks (DyeSprite *sprite, GError **error)
{
  for (guint i = 0; i < sprite->recipe->parts->len; i++)
    {
      const DyePart *part = sprite->recipe->parts->pdata[i];

      if (part->mask == NULL && part->mask_image == NULL)
        continue;
      sprite->matching->parts[i].mask = dye_part_mask_new (sprite->document, part, error);
      if (sprite->matching->parts[i].mask == NULL)
        return dye_error_locate (error, part->where);
    }
  return TRUE;
}

static gboolean
is_in_mask (const DyeSprite *sprite, const DyeLayer *layer)
{
  for (guint i = 0; i < sprite->recipe->parts->len; i++)
    {
      const DyePartMask *mask = sprite->matching->parts[i].mask;

      if (mask != NULL && mask->layer != NULL && dye_layer_is_within (layer, mask->layer))
        return TRUE;
    }
  return FALSE;
}

/* A group is art when it holds some. */
static void
find_art (DyeSprite *sprite)
{
  for (guint i = 0; i < sprite->document->layers->len; i++)
    {
      const DyeLayer *layer = layer_at (sprite, i);

      if (layer->children != NULL || layer->is_result || dye_layer_is_palette (layer)
          || is_in_mask (sprite, layer))
        continue;
      for (; layer != NULL; layer = layer->parent)
        sprite->matching->layers[layer->index].is_art = TRUE;
    }
}

static gboolean
is_art_leaf (const DyeSprite *sprite, const DyeLayer *layer)
{
  return layer->children == NULL && dye_sprite_is_art (sprite, layer);
}

gboolean
dye_sprite_names_layer (const DyeSprite *sprite, const char *pattern, const DyeLayer *layer)
{
  if (dye_layer_matches (layer, pattern))
    return TRUE;
  if (!sprite->options.layers_as_frames)
    return FALSE;

  /* GIMP wants every name different, so the hair of the second frame is called "hair #1". */
  g_autofree char *numbered = g_strconcat (pattern, " #*", NULL);
  return dye_layer_matches (layer, numbered);
}

static void
add_to_layer (DyeSprite *sprite, const DyeLayer *layer, guint part)
{
  DyeLayerState *state = &sprite->matching->layers[layer->index];

  if (state->parts->len == 0 || g_array_index (state->parts, guint, state->parts->len - 1) != part)
    g_array_append_val (state->parts, part);
  state->is_masked |= sprite->matching->parts[part].mask != NULL;
}

/* Whether @pattern names any art; with a @part, that art is given to it. */
static gboolean
take_named (DyeSprite *sprite, const char *pattern, const guint *part)
{
  const DyeLayer *named = NULL;

  for (guint i = 0; i < sprite->document->layers->len; i++)
    {
      const DyeLayer *layer = layer_at (sprite, i);

      if (!dye_layer_is_within (layer, named) && dye_sprite_is_art (sprite, layer)
          && dye_sprite_names_layer (sprite, pattern, layer))
        named = layer;
      if (part != NULL && is_art_leaf (sprite, layer) && dye_layer_is_within (layer, named))
        add_to_layer (sprite, layer, *part);
    }
  return named != NULL;
}

/* Lists are parted by ";". An item with commas that names no layer was meant as several. */
static void
split_at_commas (DyeSprite *sprite, GStrv *list)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  if (*list == NULL)
    return;
  for (char **item = *list; *item != NULL; item++)
    {
      const gboolean is_several = strchr (*item, ',') != NULL && !take_named (sprite, *item, NULL);
      g_auto (GStrv) pieces = is_several ? dye_list_split (*item, ",") : NULL;

      g_strv_builder_addv (names, pieces != NULL ? (const char **) pieces
                                                 : (const char *[]){ *item, NULL });
    }
  g_strfreev (*list);
  *list = g_strv_builder_end (names);
}

/* Loose files may be only some of the layers, so there a missing one is no error. */
static gboolean
report_missing (DyeSprite *sprite, const char *name, const char *where, GError **error)
{
  g_autofree char *hint = dye_document_suggest_layer (sprite->document, name);
  g_autoptr (GError) problem = NULL;

  g_set_error (&problem, DYE_ERROR, DYE_ERROR_INPUT, _ ("No layer of \"%s\" is called \"%s\".%s"),
               sprite->document->name, name, hint);
  dye_error_locate (&problem, where);
  if (sprite->document->is_partial)
    dye_warn (sprite->reporter, "%s", problem->message);
  else
    g_propagate_error (error, g_steal_pointer (&problem));
  return sprite->document->is_partial;
}

static gboolean
is_shown (const DyeLayer *layer)
{
  return layer == NULL || (layer->visible && is_shown (layer->parent));
}

/* Whether the sprite, or with frames any one of them, is a single layer that no part names. */
static gboolean
is_flat (const DyeSprite *sprite)
{
  guint count = 0;
  guint unnamed = 0;

  for (guint i = 0; i < sprite->document->layers->len; i++)
    {
      const DyeLayer *layer = layer_at (sprite, i);

      if (is_art_leaf (sprite, layer)
          && (sprite->options.layers_as_frames ? layer->parent == sprite->document->root
                                               : is_shown (layer)))
        {
          count++;
          unnamed += dye_sprite_parts_on (sprite, layer)->len == 0;
        }
    }
  return unnamed > 0 && (count == 1 || sprite->options.layers_as_frames);
}

static void
take_rest (DyeSprite *sprite, const GArray *parts)
{
  for (guint i = 0; i < sprite->document->layers->len; i++)
    {
      const DyeLayer *layer = layer_at (sprite, i);

      if (is_art_leaf (sprite, layer) && dye_sprite_parts_on (sprite, layer)->len == 0)
        for (guint j = 0; j < parts->len; j++)
          add_to_layer (sprite, layer, g_array_index (parts, guint, j));
    }
}

/* Gives part @index the layers of its list, and adds it to @rest if that holds a "*". */
static gboolean
take_listed (DyeSprite *sprite, guint index, GArray *rest, GError **error)
{
  const DyePart *part = sprite->recipe->parts->pdata[index];
  gboolean has_layers = FALSE;

  for (char **name = part->layers; *name != NULL; name++)
    {
      const gboolean is_rest = g_str_equal (*name, ALL_THE_REST);

      if (is_rest)
        g_array_append_val (rest, index);
      if (is_rest || take_named (sprite, *name, &index))
        has_layers = TRUE;
      else if (!report_missing (sprite, *name, part->where, error))
        return FALSE;
    }
  sprite->matching->parts[index].is_absent = !has_layers && part->layers[0] != NULL;
  return TRUE;
}

static gboolean
tie_parts (DyeSprite *sprite, GError **error)
{
  g_autoptr (GArray) rest = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (GArray) homeless = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < sprite->recipe->parts->len; i++)
    {
      DyePart *part = sprite->recipe->parts->pdata[i];

      split_at_commas (sprite, &part->layers);
      if (part->layers != NULL)
        {
          if (!take_listed (sprite, i, rest, error))
            return FALSE;
        }
      else if (dye_name_equal (part->name, DYE_DEFAULT_PART))
        g_array_append_val (rest, i);
      else if (!take_named (sprite, part->name, &i))
        g_array_append_val (homeless, i);
    }

  const gboolean flat = is_flat (sprite);
  for (guint i = 0; i < homeless->len; i++)
    {
      const guint index = g_array_index (homeless, guint, i);
      const DyePart *part = sprite->recipe->parts->pdata[index];

      sprite->matching->parts[index].is_absent = !flat;
      if (flat)
        g_array_append_val (rest, index);
      else if (!report_missing (sprite, part->name, part->where, error))
        return FALSE;
    }
  take_rest (sprite, rest);
  return TRUE;
}

static gboolean
check_shown_names (DyeSprite *sprite, const DyeVariant *variant, GHashTable *checked,
                   GError **error)
{
  char **lists[] = { variant->show, variant->hide };

  for (guint i = 0; i < G_N_ELEMENTS (lists); i++)
    for (char **name = lists[i]; name != NULL && *name != NULL; name++)
      if (g_hash_table_add (checked, *name) && !take_named (sprite, *name, NULL)
          && !report_missing (sprite, *name, variant->where, error))
        return FALSE;
  return TRUE;
}

static gboolean
read_variants (DyeSprite *sprite, GError **error)
{
  g_autoptr (GHashTable) checked = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < sprite->recipe->variants->len; i++)
    {
      DyeVariant *variant = sprite->recipe->variants->pdata[i];

      split_at_commas (sprite, &variant->show);
      split_at_commas (sprite, &variant->hide);
      if (!check_shown_names (sprite, variant, checked, error))
        return FALSE;
      for (guint j = 0; j < variant->choices->len; j++)
        {
          const DyeChoice *choice = variant->choices->pdata[j];
          const int part = dye_recipe_find_part (sprite->recipe, choice->part);

          if (choice->effects != NULL
              && g_hash_table_add (seen, g_strdup_printf ("%d %s", part, choice->effects->text)))
            g_ptr_array_add (sprite->matching->parts[part].effects, choice->effects);
        }
    }
  return TRUE;
}

static DyeMatching *
matching_new (guint n_layers, guint n_parts)
{
  DyeMatching *matching = g_new (DyeMatching, 1);

  matching->layers = g_new0 (DyeLayerState, n_layers);
  matching->parts = g_new0 (DyePartState, n_parts);
  matching->matched = g_new0 (gboolean, n_parts);
  matching->matchers =
      g_hash_table_new_full (g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref,
                             (GDestroyNotify) dye_matcher_free);
  for (guint i = 0; i < n_layers; i++)
    matching->layers[i].parts = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint i = 0; i < n_parts; i++)
    matching->parts[i].effects = g_ptr_array_new ();
  return matching;
}

DyeSprite *
dye_sprite_new (DyeDocument *document, const DyeRecipe *recipe, const DyeSpriteOptions *options,
                DyeReporter *reporter, GError **error)
{
  g_autoptr (DyeSprite) sprite = g_new (DyeSprite, 1);

  *sprite = (DyeSprite){ .document = dye_document_ref (document),
                         .recipe = dye_recipe_copy (recipe),
                         .options = options != NULL ? *options : (DyeSpriteOptions){ 0 },
                         .reporter = reporter,
                         .matching = matching_new (document->layers->len, recipe->parts->len) };
  dye_recipe_freeze (sprite->recipe);
  if (!dye_recipe_check (sprite->recipe, error) || !read_masks (sprite, error))
    return NULL;
  find_art (sprite);
  if (!tie_parts (sprite, error) || !read_variants (sprite, error))
    return NULL;
  return g_steal_pointer (&sprite);
}

void
dye_sprite_free (DyeSprite *sprite)
{
  DyeMatching *matching = sprite->matching;

  for (guint i = 0; i < sprite->document->layers->len; i++)
    g_array_unref (matching->layers[i].parts);
  for (guint i = 0; i < sprite->recipe->parts->len; i++)
    {
      g_free (matching->parts[i].mask);
      g_ptr_array_unref (matching->parts[i].effects);
    }
  g_free (matching->layers);
  g_free (matching->parts);
  g_free (matching->matched);
  g_hash_table_unref (matching->matchers);
  g_free (matching);
  dye_recipe_free (sprite->recipe);
  dye_document_unref (sprite->document);
  g_free (sprite);
}

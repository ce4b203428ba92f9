/* Tying each part of a recipe to the layers that it names. */
#include "base/name-list.h"
#include "base/names.h"
#include "recolor/sprite-private.h"

#define ALL_THE_REST "*"

static DyeLayer *
layer_at (const DyeSprite *sprite, guint index)
{
  return sprite->document->layers->pdata[index];
}

static gboolean
is_art_leaf (const DyeSprite *sprite, const DyeLayer *layer)
{
  return layer->children == NULL && dye_sprite_is_art (sprite, layer);
}

/* Gives @layer to a part, or if it is a group all the art in it. */
static void
add_to_layer (DyeSprite *sprite, const DyeLayer *layer, guint index)
{
  const DyePart *part = dye_sprite_part (sprite, index);
  DyeLayerState *state = dye_sprite_layer_state (sprite, layer);
  GArray *parts = state->parts;

  for (guint i = 0; layer->children != NULL && i < layer->children->len; i++)
    add_to_layer (sprite, layer->children->pdata[i], index);
  if (!is_art_leaf (sprite, layer)
      || (parts->len > 0 && g_array_index (parts, guint, parts->len - 1) == index))
    return;

  g_array_append_val (parts, index);
  g_ptr_array_add (sprite->matching->parts[index].layers, (void *) layer);
  if (dye_part_has_mask (part))
    state->mask_kinds |= 1U << part->mask_kind;
  state->n_soft_parts += dye_part_is_soft (part);
  state->by_index |= dye_part_goes_by_index (part, &sprite->matching->rules);
}

/* Whether @pattern names any art; with a @part, that art is given to it. */
static gboolean
take_named (DyeSprite *sprite, const char *pattern, const guint *part)
{
  g_autoptr (GPtrArray) named = dye_layer_names_find (sprite->matching->names, pattern);
  gboolean names_art = FALSE;

  for (guint i = 0; i < named->len; i++)
    {
      names_art |= dye_sprite_is_art (sprite, named->pdata[i]);
      if (part != NULL)
        add_to_layer (sprite, named->pdata[i], *part);
    }
  return names_art;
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
  const gboolean is_warning = sprite->document->is_partial || sprite->options.is_lenient;
  g_autofree char *hint = dye_document_suggest_layer (sprite->document, name);
  g_autoptr (GError) problem = NULL;

  g_set_error (&problem, DYE_ERROR, DYE_ERROR_INPUT, _ ("No layer of \"%s\" is called \"%s\".%s"),
               sprite->document->name, name, hint);
  dye_error_locate (&problem, where);
  if (is_warning)
    dye_warn (sprite->reporter, "%s", problem->message);
  else
    g_propagate_error (error, g_steal_pointer (&problem));
  return is_warning;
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
  const gboolean are_frames = sprite->frames->kind == DYE_FRAMES_LAYERS;
  guint count = 0;
  guint unnamed = 0;

  for (guint i = 0; i < sprite->document->layers->len; i++)
    {
      const DyeLayer *layer = layer_at (sprite, i);

      if (is_art_leaf (sprite, layer)
          && (are_frames ? layer->parent == sprite->document->root : is_shown (layer)))
        {
          count++;
          unnamed += dye_sprite_parts_on (sprite, layer)->len == 0;
        }
    }
  return unnamed > 0 && (count == 1 || are_frames);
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

/* The layer of a single-layer sheet is called after its file, so a recipe made on one names a layer
 * that the next sheet lacks. It is known by that being the only layer that its parts list. */
static gboolean
names_one_absent_layer (DyeSprite *sprite)
{
  const char *name = NULL;

  for (guint i = 0; i < sprite->recipe->parts->len; i++)
    for (char **item = dye_sprite_part (sprite, i)->layers; item != NULL && *item != NULL; item++)
      {
        if (dye_name_is_glob (*item) || (name != NULL && !dye_name_equal (*item, name)))
          return FALSE;
        name = *item;
      }
  return name != NULL && !take_named (sprite, name, NULL);
}

/* A part is homeless when its one name finds no layer. It takes a flat sprite, and else nothing. */
static gboolean
house_parts (DyeSprite *sprite, const GArray *homeless, GArray *rest, GError **error)
{
  const gboolean flat = is_flat (sprite);

  for (guint i = 0; i < homeless->len; i++)
    {
      const guint index = g_array_index (homeless, guint, i);
      const DyePart *part = dye_sprite_part (sprite, index);

      sprite->matching->parts[index].is_absent = !flat;
      if (flat)
        g_array_append_val (rest, index);
      else if (!report_missing (sprite, part->layers != NULL ? part->layers[0] : part->name,
                                part->where, error))
        return FALSE;
    }
  return TRUE;
}

static int
compare_positions (const void *a, const void *b)
{
  return (int) *(const guint *) a - (int) *(const guint *) b;
}

static gboolean
tie_parts (DyeSprite *sprite, GError **error)
{
  g_autoptr (GArray) rest = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (GArray) homeless = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < sprite->recipe->parts->len; i++)
    split_at_commas (sprite, &((DyePart *) sprite->recipe->parts->pdata[i])->layers);

  const gboolean is_from_other_sheet = names_one_absent_layer (sprite);
  for (guint i = 0; i < sprite->recipe->parts->len; i++)
    {
      const DyePart *part = dye_sprite_part (sprite, i);

      if (part->layers == NULL && dye_name_equal (part->name, DYE_DEFAULT_PART))
        g_array_append_val (rest, i);
      else if (part->layers == NULL ? !take_named (sprite, part->name, &i)
                                    : is_from_other_sheet && part->layers[0] != NULL)
        g_array_append_val (homeless, i);
      else if (part->layers != NULL && !take_listed (sprite, i, rest, error))
        return FALSE;
    }
  if (!house_parts (sprite, homeless, rest, error))
    return FALSE;
  g_array_sort (rest, compare_positions);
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

gboolean
dye_sprite_tie (DyeSprite *sprite, GError **error)
{
  return tie_parts (sprite, error) && read_variants (sprite, error);
}

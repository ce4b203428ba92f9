#include "recipe/renames.h"

#include "base/names.h"

typedef struct
{
  GPtrArray *layers;   /* those that have been renamed */
  GHashTable *by_name; /* the same, by their former names folded */
} Renames;

/* What the layer that was called @name is called now, or NULL if it has not been renamed. */
static const char *
find_new_name (const Renames *renames, const char *name)
{
  g_autofree char *key = dye_name_fold (name);
  const DyeLayer *layer = g_hash_table_lookup (renames->by_name, key);

  return layer != NULL ? layer->name : NULL;
}

/* A glob stays, and is joined by the names of the layers that have left it. */
static void
add_leavers (const Renames *renames, const char *glob, GStrvBuilder *names)
{
  for (guint i = 0; i < renames->layers->len; i++)
    {
      const DyeLayer *layer = renames->layers->pdata[i];

      if (dye_name_matches (glob, layer->former_name) && !dye_name_matches (glob, layer->name))
        g_strv_builder_add (names, layer->name);
    }
}

static void
follow_in_list (const Renames *renames, GStrv *list)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  if (*list == NULL)
    return;
  for (char **item = *list; *item != NULL; item++)
    {
      const char *renamed = find_new_name (renames, *item);

      g_strv_builder_add (names, renamed != NULL ? renamed : *item);
      if (renamed == NULL && strpbrk (*item, "*?") != NULL)
        add_leavers (renames, *item, names);
    }
  g_strfreev (*list);
  *list = g_strv_builder_end (names);
}

static void
follow_in_part (const Renames *renames, DyePart *part)
{
  const char *mask = part->mask != NULL ? find_new_name (renames, part->mask) : NULL;

  if (mask != NULL)
    dye_part_set_mask (part, part->mask_kind, mask, NULL);

  /* A part that took the layer of its own name keeps that name, which its variants use. */
  if (part->layers == NULL && find_new_name (renames, part->name) != NULL)
    part->layers = g_strdupv ((char *[]){ part->name, NULL });
  follow_in_list (renames, &part->layers);
}

void
dye_recipe_follow_renames (DyeRecipe *recipe, const DyeDocument *document)
{
  g_autoptr (GPtrArray) layers = g_ptr_array_new ();
  g_autoptr (GHashTable) by_name = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  const Renames renames = { layers, by_name };

  for (guint i = 0; i < document->layers->len; i++)
    {
      DyeLayer *layer = document->layers->pdata[i];

      if (layer->former_name == NULL)
        continue;
      g_ptr_array_add (layers, layer);
      g_hash_table_insert (by_name, dye_name_fold (layer->former_name), layer);
    }

  for (guint i = 0; layers->len > 0 && i < recipe->parts->len; i++)
    follow_in_part (&renames, recipe->parts->pdata[i]);
  for (guint i = 0; layers->len > 0 && i < recipe->variants->len; i++)
    {
      DyeVariant *variant = recipe->variants->pdata[i];

      follow_in_list (&renames, &variant->show);
      follow_in_list (&renames, &variant->hide);
    }
}

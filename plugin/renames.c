#include "plugin/renames.h"

#include "plugin/parasites.h"

/* A recipe that was stored again word for word still has the name from before. */
static const char *
name_in_recipe (const DyeLayer *layer, const char *recipe)
{
  return layer->former_name != NULL && strstr (recipe, layer->former_name) != NULL
                 && strstr (recipe, layer->name) == NULL
             ? layer->former_name
             : layer->name;
}

void
dye_renames_store (const GPtrArray *layers, const GArray *items, const char *recipe)
{
  for (guint i = 1; i < layers->len; i++)
    {
      const DyeHandle item = g_array_index (items, DyeHandle, i);

      if (gimp_item_is_valid (item))
        dye_item_set_text (item, DYE_PARASITE_NAME, name_in_recipe (layers->pdata[i], recipe));
    }
}

void
dye_renames_find (const GPtrArray *layers, const GArray *items)
{
  g_autoptr (GHashTable) unchanged = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 1; i < layers->len; i++)
    {
      DyeLayer *layer = layers->pdata[i];

      layer->former_name =
          dye_item_get_text (g_array_index (items, DyeHandle, i), DYE_PARASITE_NAME);
      if (g_strcmp0 (layer->former_name, layer->name) == 0)
        g_hash_table_add (unchanged, layer->name);
    }

  /* A copy of a layer has the original's parasite, but has not been renamed while that is there. */
  for (guint i = 1; i < layers->len; i++)
    {
      DyeLayer *layer = layers->pdata[i];

      if (layer->former_name != NULL && g_hash_table_contains (unchanged, layer->former_name))
        g_clear_pointer (&layer->former_name, g_free);
    }
}

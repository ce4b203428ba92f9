#include "plugin/renames.h"

#include "plugin/parasites.h"

/* The parasite's text is a GVariant of this type, from tattoos to names. */
#define NAMES_TYPE G_VARIANT_TYPE ("a{us}")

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
dye_renames_store (DyeHandle image, const GPtrArray *layers, const GArray *items,
                   const char *recipe)
{
  GVariantBuilder builder = G_VARIANT_BUILDER_INIT (NAMES_TYPE);

  for (guint i = 1; i < layers->len; i++)
    {
      const DyeHandle item = g_array_index (items, DyeHandle, i);

      if (gimp_item_is_valid (item))
        g_variant_builder_add (&builder, "{us}", gimp_item_get_tattoo (item),
                               name_in_recipe (layers->pdata[i], recipe));
    }

  g_autoptr (GVariant) names = g_variant_ref_sink (g_variant_builder_end (&builder));
  g_autofree char *text = g_variant_print (names, FALSE);
  dye_image_set_text (image, DYE_PARASITE_NAMES, text);
}

void
dye_renames_find (DyeHandle image, const GPtrArray *layers, const GArray *items)
{
  g_autofree char *text = dye_image_get_text (image, DYE_PARASITE_NAMES);
  g_autoptr (GVariant) names =
      text != NULL ? g_variant_parse (NAMES_TYPE, text, NULL, NULL, NULL) : NULL;
  g_autoptr (GHashTable) by_tattoo = g_hash_table_new (g_int_hash, g_int_equal);

  if (names == NULL)
    return;

  const gsize count = g_variant_n_children (names);
  g_autofree guint32 *tattoos = g_new (guint32, count);
  for (gsize i = 0; i < count; i++)
    {
      char *name;

      g_variant_get_child (names, i, "{u&s}", &tattoos[i], &name);
      g_hash_table_insert (by_tattoo, &tattoos[i], name);
    }
  for (guint i = 1; i < layers->len; i++)
    {
      DyeLayer *layer = layers->pdata[i];
      const guint32 tattoo = gimp_item_get_tattoo (g_array_index (items, DyeHandle, i));
      const char *former = g_hash_table_lookup (by_tattoo, &tattoo);

      if (former != NULL && !g_str_equal (former, layer->name))
        layer->former_name = g_strdup (former);
    }
}

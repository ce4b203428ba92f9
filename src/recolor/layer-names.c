#include "recolor/layer-names.h"

#include "base/names.h"

#define NUMBER_MARK " #"

struct DyeLayerNames
{
  GHashTable *layers; /* from a folded name to the GPtrArray of the layers that answer to it */
};

static void
add_name (DyeLayerNames *names, const char *name, gsize length, DyeLayer *layer)
{
  g_autofree char *key = g_strndup (name, length);
  GPtrArray *layers = g_hash_table_lookup (names->layers, key);

  if (layers == NULL)
    {
      layers = g_ptr_array_new ();
      g_hash_table_insert (names->layers, g_steal_pointer (&key), layers);
    }
  g_ptr_array_add (layers, layer);
}

static void
add_names (DyeLayerNames *names, const char *name, gboolean numbered, DyeLayer *layer)
{
  g_autofree char *folded = dye_name_fold (name);

  add_name (names, folded, strlen (folded), layer);
  for (const char *mark = numbered ? strstr (folded, NUMBER_MARK) : NULL; mark != NULL;
       mark = strstr (mark + 1, NUMBER_MARK))
    add_name (names, folded, mark - folded, layer);
}

DyeLayerNames *
dye_layer_names_new (const DyeDocument *document, gboolean numbered)
{
  DyeLayerNames *names = g_new (DyeLayerNames, 1);

  names->layers =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_ptr_array_unref);
  for (guint i = 1; i < document->layers->len; i++)
    {
      DyeLayer *layer = document->layers->pdata[i];

      add_names (names, layer->name, numbered, layer);
      if (layer->source_name != NULL)
        add_names (names, layer->source_name, numbered, layer);
    }
  return names;
}

void
dye_layer_names_free (DyeLayerNames *names)
{
  g_hash_table_unref (names->layers);
  g_free (names);
}

static int
bottom_first (const void *a, const void *b)
{
  return (int) (*(DyeLayer *const *) a)->index - (int) (*(DyeLayer *const *) b)->index;
}

static void
add_matching (const DyeLayerNames *names, const char *glob, GPtrArray *found)
{
  g_autoptr (GPatternSpec) spec = g_pattern_spec_new (glob);
  GHashTableIter iter;
  void *name;
  void *layers;

  g_hash_table_iter_init (&iter, names->layers);
  while (g_hash_table_iter_next (&iter, &name, &layers))
    if (g_pattern_spec_match_string (spec, name))
      g_ptr_array_extend (found, layers, NULL, NULL);
  g_ptr_array_sort (found, bottom_first);
}

GPtrArray *
dye_layer_names_find (const DyeLayerNames *names, const char *pattern)
{
  g_autofree char *folded = dye_name_fold (pattern);
  GPtrArray *named = g_hash_table_lookup (names->layers, folded);
  GPtrArray *found = g_ptr_array_new ();

  if (dye_name_is_glob (folded))
    add_matching (names, folded, found);
  else if (named != NULL)
    g_ptr_array_extend (found, named, NULL, NULL);
  return found;
}

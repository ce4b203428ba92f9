#include "indexmap/json-values.h"

#include "base/names.h"

JsonObject *
dye_json_as_object (JsonNode *node)
{
  return node != NULL && JSON_NODE_HOLDS_OBJECT (node) ? json_node_get_object (node) : NULL;
}

JsonArray *
dye_json_as_list (JsonNode *node)
{
  return node != NULL && JSON_NODE_HOLDS_ARRAY (node) ? json_node_get_array (node) : NULL;
}

const char *
dye_json_as_string (JsonNode *node)
{
  const char *string = node != NULL && json_node_get_value_type (node) == G_TYPE_STRING
                           ? json_node_get_string (node)
                           : NULL;

  return string != NULL && g_utf8_validate (string, -1, NULL) ? string : NULL;
}

gboolean
dye_json_as_flag (JsonNode *node, gboolean otherwise)
{
  return node != NULL && json_node_get_value_type (node) == G_TYPE_BOOLEAN
             ? json_node_get_boolean (node)
             : otherwise;
}

const char *
dye_json_as_file_name (JsonNode *node)
{
  const char *name = dye_json_as_string (node);

  return name != NULL && strpbrk (name, "/" G_DIR_SEPARATOR_S) == NULL
                 && dye_path_has_extension (name, ".png")
             ? name
             : NULL;
}

gboolean
dye_json_read_number (JsonNode *node, guint limit, guint *number)
{
  if (node == NULL || json_node_get_value_type (node) != G_TYPE_INT64
      || (guint64) json_node_get_int (node) >= limit)
    return FALSE;
  *number = (guint) json_node_get_int (node);
  return TRUE;
}

gboolean
dye_json_read_numbers (JsonNode *node, guint limit, GArray *numbers)
{
  JsonArray *list = dye_json_as_list (node);

  g_array_set_size (numbers, list != NULL ? json_array_get_length (list) : 0);
  for (guint i = 0; i < numbers->len; i++)
    if (!dye_json_read_number (json_array_get_element (list, i), limit,
                               &g_array_index (numbers, guint, i)))
      return FALSE;
  return list != NULL;
}

gboolean
dye_json_read_strings (JsonNode *node, const char *(*as_kind) (JsonNode *node), GPtrArray *strings)
{
  JsonArray *list = dye_json_as_list (node);

  for (guint i = 0; list != NULL && i < json_array_get_length (list); i++)
    {
      const char *string = as_kind (json_array_get_element (list, i));

      if (string == NULL)
        return FALSE;
      g_ptr_array_add (strings, g_strdup (string));
    }
  return list != NULL;
}

JsonNode *
dye_json_member (JsonNode *node, const char *name)
{
  return dye_json_as_object (node) != NULL
             ? json_object_get_member (dye_json_as_object (node), name)
             : NULL;
}

GPtrArray *
dye_json_list_names (JsonNode *node)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GList) members =
      dye_json_as_object (node) ? json_object_get_members (dye_json_as_object (node)) : NULL;
  g_autoptr (GPtrArray) names = g_ptr_array_new ();

  for (const GList *member = members; member != NULL; member = member->next)
    {
      if (!g_utf8_validate (member->data, -1, NULL)
          || !g_hash_table_add (seen, dye_name_fold (member->data)))
        return NULL;
      g_ptr_array_add (names, member->data);
    }
  return dye_json_as_object (node) != NULL ? g_steal_pointer (&names) : NULL;
}

#include "formats/json-write.h"

#define INDENT 2

static void print_node (JsonGenerator *generator, JsonNode *node, int depth, GString *text);

static void
fill_numbers (JsonArray *list, const int *numbers, guint count)
{
  for (guint i = 0; i < count; i++)
    json_array_add_int_element (list, numbers[i]);
}

void
dye_json_add_numbers (JsonObject *parent, const char *name, const void *numbers, guint count)
{
  fill_numbers (dye_json_add_list (parent, name), numbers, count);
}

void
dye_json_append_numbers (JsonArray *list, const void *numbers, guint count)
{
  fill_numbers (dye_json_append_list (list), numbers, count);
}

void
dye_json_add_strings (JsonObject *parent, const char *name, const void *strings, guint count)
{
  JsonArray *list = dye_json_add_list (parent, name);

  for (guint i = 0; i < count; i++)
    json_array_add_string_element (list, ((const char *const *) strings)[i]);
}

static void
start_line (int depth, GString *text)
{
  g_string_append_printf (text, "\n%*s", INDENT * depth, "");
}

static void
print_object (JsonGenerator *generator, JsonObject *object, int depth, GString *text)
{
  g_autoptr (GList) names = json_object_get_members (object);

  g_string_append_c (text, '{');
  for (const GList *name = names; name != NULL; name = name->next)
    {
      g_autoptr (JsonNode) key = json_node_init_string (json_node_alloc (), name->data);

      start_line (depth + 1, text);
      print_node (generator, key, depth, text);
      g_string_append (text, ": ");
      print_node (generator, json_object_get_member (object, name->data), depth + 1, text);
      if (name->next != NULL)
        g_string_append_c (text, ',');
      else
        start_line (depth, text);
    }
  g_string_append_c (text, '}');
}

static void
print_list (JsonGenerator *generator, JsonArray *list, int depth, GString *text)
{
  const guint length = json_array_get_length (list);
  const gboolean is_nested = length > 0
                             && (JSON_NODE_HOLDS_OBJECT (json_array_get_element (list, 0))
                                 || JSON_NODE_HOLDS_ARRAY (json_array_get_element (list, 0)));

  g_string_append_c (text, '[');
  for (guint i = 0; i < length; i++)
    {
      if (i > 0)
        g_string_append (text, is_nested ? "," : ", ");
      if (is_nested)
        start_line (depth + 1, text);
      print_node (generator, json_array_get_element (list, i), depth + 1, text);
    }
  if (is_nested)
    start_line (depth, text);
  g_string_append_c (text, ']');
}

/* The generator spells each value. Its own layout would give every number a line. */
static void
print_node (JsonGenerator *generator, JsonNode *node, int depth, GString *text)
{
  if (JSON_NODE_HOLDS_OBJECT (node))
    print_object (generator, json_node_get_object (node), depth, text);
  else if (JSON_NODE_HOLDS_ARRAY (node))
    print_list (generator, json_node_get_array (node), depth, text);
  else
    {
      json_generator_set_root (generator, node);
      json_generator_to_gstring (generator, text);
    }
}

static char *
print_file (JsonNode *root)
{
  g_autoptr (JsonGenerator) generator = json_generator_new ();
  g_autoptr (GString) text = g_string_new (NULL);

  print_node (generator, root, 0, text);
  return g_utf8_make_valid (g_string_append_c (text, '\n')->str, -1);
}

char *
dye_json_print (JsonObject *root)
{
  g_autoptr (JsonNode) node = json_node_init_object (json_node_alloc (), root);

  return print_file (node);
}

char *
dye_json_print_list (JsonArray *root)
{
  g_autoptr (JsonNode) node = json_node_init_array (json_node_alloc (), root);

  return print_file (node);
}

char *
dye_json_print_compact (JsonObject *root)
{
  g_autoptr (JsonNode) node = json_node_init_object (json_node_alloc (), root);
  g_autofree char *text = json_to_string (node, FALSE);

  return g_utf8_make_valid (text, -1);
}

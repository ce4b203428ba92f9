/* JSON: a list of colours, a list of such lists, named lists in any depth of groups, or an object
 * from old colours to new. */
#include "formats/json-text.h"
#include "formats/json-write.h"
#include "formats/palette/models.h"
#include "formats/palette/text.h"

#define KEEP "-"
#define LONGEST_NAME 1024

static gboolean
recognizes (const DyePaletteReader *reader)
{
  return (dye_palette_text_has_signature (reader, "[")
          || dye_palette_text_has_signature (reader, "{"))
         && g_utf8_validate_len ((const char *) reader->data, reader->size, NULL);
}

static const char *
string_of (JsonNode *node)
{
  return json_node_get_value_type (node) == G_TYPE_STRING ? json_node_get_string (node) : NULL;
}

static gboolean
is_number (JsonNode *node)
{
  return node != NULL && JSON_NODE_HOLDS_VALUE (node)
         && (json_node_get_value_type (node) == G_TYPE_INT64
             || json_node_get_value_type (node) == G_TYPE_DOUBLE);
}

static gboolean
is_channels (JsonNode *node)
{
  return JSON_NODE_HOLDS_OBJECT (node)
         && is_number (json_object_get_member (json_node_get_object (node), "r"));
}

static gboolean
parse_channels (JsonObject *object, DyeColor *color)
{
  static const char *const keys[] = { "r", "g", "b", "a" };
  double values[] = { -1, -1, -1, 1 };

  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    {
      JsonNode *node = json_object_get_member (object, keys[i]);

      if (node != NULL)
        values[i] = is_number (node) ? json_node_get_double (node) : -1;
      if (!(values[i] >= 0 && values[i] <= 1.001))
        return FALSE;
    }
  *color = dye_color_from_rgb (values[0], values[1], values[2]);
  color->a = dye_byte_from_unit ((float) values[3]);
  return TRUE;
}

static gboolean
parse_color (JsonNode *node, DyeColor *color)
{
  if (is_channels (node))
    return parse_channels (json_node_get_object (node), color);
  return string_of (node) != NULL && dye_color_parse (string_of (node), color);
}

static gboolean
read_entry (JsonNode *node, DyeRamp *ramp, GError **error)
{
  DyeColor color;

  if (g_strcmp0 (string_of (node), KEEP) == 0)
    dye_ramp_append_keep (ramp);
  else if (parse_color (node, &color))
    dye_ramp_append (ramp, color);
  else
    {
      (void) dye_fail (error,
                       _ ("Entry %u is not a colour. Write \"#rrggbb\", or an object with r, g, b "
                          "and a from 0 to 1."),
                       ramp->length + 1);
      if (ramp->name != NULL)
        g_prefix_error (error, "%s: ", ramp->name);
      return FALSE;
    }
  return TRUE;
}

static char *
join_names (const char *group, const char *name)
{
  return group != NULL ? g_strconcat (group, "/", name, NULL) : g_strdup (name);
}

static gboolean read_node (DyePaletteReader *reader, JsonNode *node, const char *name,
                           GError **error);

static gboolean
read_list (DyePaletteReader *reader, JsonArray *list, const char *name, GError **error)
{
  const guint length = json_array_get_length (list);
  const gboolean holds_rows =
      length > 0 && JSON_NODE_HOLDS_ARRAY (json_array_get_element (list, 0));
  DyeRamp *ramp = holds_rows ? NULL : dye_palette_add_ramp (reader, name);

  for (guint i = 0; i < length; i++)
    {
      JsonNode *node = json_array_get_element (list, i);
      g_autofree char *row = holds_rows && name != NULL ? g_strdup_printf ("%s/%u", name, i) : NULL;

      if (holds_rows && !JSON_NODE_HOLDS_ARRAY (node))
        return dye_fail (error, _ ("A list holds both lists and other things."));
      if (!(holds_rows ? read_node (reader, node, row, error) : read_entry (node, ramp, error)))
        return FALSE;
    }
  return TRUE;
}

/* Words such as "face" and "bed" are hexadecimal too, so a short key needs its "#". */
static gboolean
parse_key (const char *key, DyeColor *color)
{
  return (key[0] == '#' || strlen (key) >= 6) && dye_color_parse (key, color);
}

/* A map gives two ramps: its old colours, and then its new ones, which know their keys. */
static gboolean
read_mapping (DyePaletteReader *reader, JsonObject *object, const GList *keys, const char *name,
              GError **error)
{
  g_autofree char *old_name = name != NULL ? join_names (name, "source") : NULL;
  g_autofree char *new_name = name != NULL ? join_names (name, name) : NULL;
  DyeRamp *old = dye_palette_add_ramp (reader, old_name);
  DyeRamp *new = dye_palette_add_ramp (reader, new_name);
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);

  for (const GList *key = keys; key != NULL; key = key->next)
    {
      DyeColor color;

      if (!parse_key (key->data, &color))
        return dye_fail (error, _ ("The key \"%s\" is not a colour, as the first key is."),
                         (const char *) key->data);
      if (!g_hash_table_add (seen, dye_color_to_pointer (color)))
        return dye_fail (error, _ ("One object has the key \"%s\" twice."),
                         dye_color_name (color).text);
      dye_ramp_append (old, color);
      if (!read_entry (json_object_get_member (object, key->data), new, error))
        return FALSE;
    }
  new->keys = dye_ramp_copy (old, NULL);
  return TRUE;
}

static gboolean
holds_ramps (JsonNode *node)
{
  return JSON_NODE_HOLDS_ARRAY (node) || (JSON_NODE_HOLDS_OBJECT (node) && !is_channels (node));
}

static gboolean
read_object (DyePaletteReader *reader, JsonObject *object, const char *name, GError **error)
{
  g_autoptr (GList) keys = json_object_get_members (object);
  gboolean is_group = FALSE;
  DyeColor color;

  for (const GList *key = keys; key != NULL; key = key->next)
    is_group |= holds_ramps (json_object_get_member (object, key->data));
  if (!is_group && keys != NULL && parse_key (keys->data, &color))
    return read_mapping (reader, object, keys, name, error);

  /* Colours under names of their own are one ramp. Other values, such as "author", are notes. */
  const gboolean is_ramp = !is_group && keys != NULL
                           && parse_color (json_object_get_member (object, keys->data), &color);
  DyeRamp *ramp = is_ramp ? dye_palette_add_ramp (reader, name) : NULL;
  for (const GList *key = keys; key != NULL; key = key->next)
    {
      JsonNode *node = json_object_get_member (object, key->data);

      /* Lospec's list is called "colors", which is no name for a ramp. */
      const gboolean is_nameless = g_str_equal (key->data, "colors")
                                   && json_object_has_member (object, "name")
                                   && !holds_ramps (json_object_get_member (object, "name"));
      g_autofree char *inner = is_nameless ? g_strdup (name) : join_names (name, key->data);

      if (is_ramp ? !read_entry (node, ramp, error)
                  : holds_ramps (node) && !read_node (reader, node, inner, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
read_node (DyePaletteReader *reader, JsonNode *node, const char *name, GError **error)
{
  if (name != NULL && strlen (name) > LONGEST_NAME)
    return dye_fail (error, _ ("A name is past the limit of %d bytes."), LONGEST_NAME);
  if (reader->ramps->len > DYE_MAX_VARIANTS)
    return TRUE; /* the caller refuses this */
  if (JSON_NODE_HOLDS_ARRAY (node))
    return read_list (reader, json_node_get_array (node), name, error);
  return !JSON_NODE_HOLDS_OBJECT (node)
         || read_object (reader, json_node_get_object (node), name, error);
}

/* What the parser would let pass. */
typedef struct
{
  GHashTable *sizes; /* of each object, when it last gained a member */
  char *repeated;    /* the first key that one object has twice */
} KeyWatch;

static void
watch_member (G_GNUC_UNUSED JsonParser *parser, JsonObject *object, const char *key, void *data)
{
  KeyWatch *watch = data;
  void *size = GUINT_TO_POINTER (json_object_get_size (object));

  if (watch->repeated == NULL && g_hash_table_lookup (watch->sizes, object) == size)
    watch->repeated = g_strdup (key);
  g_hash_table_insert (watch->sizes, object, size);
}

static gboolean
read_json (DyePaletteReader *reader, GError **error)
{
  g_autoptr (JsonParser) parser = json_parser_new_immutable ();
  g_autoptr (GHashTable) sizes = g_hash_table_new (NULL, NULL);
  KeyWatch watch = { sizes };

  g_signal_connect (parser, "object-member", G_CALLBACK (watch_member), &watch);

  const gboolean parsed = dye_json_load (parser, (const char *) reader->data, reader->size, error);
  g_autofree char *repeated = watch.repeated;
  if (!parsed)
    return FALSE;
  if (repeated != NULL)
    return dye_fail (error, _ ("One object has the key \"%s\" twice."), repeated);

  JsonNode *root = json_parser_get_root (parser);
  return root == NULL || read_node (reader, root, NULL, error);
}

static JsonArray *
list_of (const DyeRamp *ramp)
{
  JsonArray *list = json_array_new ();

  for (guint i = 0; i < ramp->length; i++)
    json_array_add_string_element (
        list, ramp->entries[i].keep ? KEEP : dye_color_name (ramp->entries[i].color).text);
  return list;
}

/* Files GROUP/NAME under its group. Ramps keep their order, so a group that was left, or whose name
 * is a ramp's, stays part of the key. */
static void
add_ramp (JsonObject *root, GHashTable *names, const DyeRamp *ramp, const DyeRamp *previous)
{
  const gsize length = strcspn (ramp->name, "/");
  g_autofree char *group = g_strndup (ramp->name, length);

  if (g_hash_table_contains (names, group)
      || (json_object_has_member (root, group)
          && strncmp (previous->name, ramp->name, length + 1) != 0))
    {
      json_object_set_array_member (root, ramp->name, list_of (ramp));
      return;
    }
  if (!json_object_has_member (root, group))
    dye_json_add_object (root, group);
  json_object_set_array_member (json_object_get_object_member (root, group),
                                ramp->name + length + 1, list_of (ramp));
}

static JsonObject *
object_of (const GPtrArray *ramps)
{
  g_autoptr (GHashTable) names = g_hash_table_new (g_str_hash, g_str_equal);
  JsonObject *root = json_object_new ();

  for (guint i = 0; i < ramps->len; i++)
    g_hash_table_add (names, ((DyeRamp *) ramps->pdata[i])->name);
  for (guint i = 0; i < ramps->len; i++)
    add_ramp (root, names, ramps->pdata[i], ramps->pdata[i - (i > 0)]);
  return root;
}

static gboolean
write_json (const DyePaletteWriter *writer, G_GNUC_UNUSED GError **error)
{
  const DyeRamp *first = writer->ramps->pdata[0];
  g_autoptr (JsonObject) named = first->name != NULL ? object_of (writer->ramps) : NULL;
  g_autoptr (JsonArray) list = first->name == NULL ? list_of (first) : NULL;
  g_autofree char *text = named != NULL ? dye_json_print (named) : dye_json_print_list (list);

  g_string_append (writer->out, text);
  return TRUE;
}

const DyePaletteFormat dye_palette_json = {
  .name = "json",
  .label = "JSON",
  .extensions = { ".json" },
  .holds_alpha = TRUE,
  .holds_ramps = TRUE,
  .recognizes = recognizes,
  .read = read_json,
  .write = write_json,
};

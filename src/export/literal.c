#include "export/literal.h"

#include <string.h>

#define LONGEST_LINE 72
#define LONGEST_IDENTIFIER 40
#define MOST_DECIMALS 12

/* LuaJIT refuses a function with more than 65,536 constants. Text of this length, or of twice it,
 * cannot hold as many. */
#define LONGEST_LUA_TABLE 65536

const DyeSyntax dye_syntax_json = { .indent = "  ", .escape = DYE_ESCAPE_UNICODE };
const DyeSyntax dye_syntax_lua = {
  .indent = "    ",
  .escape = DYE_ESCAPE_DECIMAL,
  .lua_tables = TRUE,
  .declare = "local ",
  .terminator = "",
  .comment = "--",
};

static gboolean
is_among (const char *characters, char character)
{
  return characters != NULL && strchr (characters, character) != NULL;
}

static char *
print_string (const char *text, const DyeSyntax *syntax)
{
  GString *out = g_string_new ("\"");

  for (const char *at = text; *at != '\0'; at++)
    if (*at == '"' || *at == '\\')
      g_string_append_printf (out, "\\%c", *at);
    else if (g_ascii_iscntrl (*at) || is_among (syntax->escaped, *at)
             || (at > text && at[-1] == *at && is_among (syntax->not_doubled, *at)))
      g_string_append_printf (out,
                              syntax->escape == DYE_ESCAPE_UNICODE   ? "\\u%04x"
                              : syntax->escape == DYE_ESCAPE_DECIMAL ? "\\%03u"
                                                                     : "\\%03o",
                              (guint) *at);
    else
      g_string_append_c (out, *at);
  return g_string_free (g_string_append_c (out, '"'), FALSE);
}

/* A Lua expression that gathers a long table from pieces, each made by a function of its own. */
static char *
join_in_pieces (const GPtrArray *items)
{
  GString *out = g_string_new ("(function(...)\n"
                               "    local all = {}\n"
                               "    for _, piece in ipairs({ ... }) do\n"
                               "        for key, value in pairs(piece()) do all[key] = value end\n"
                               "    end\n"
                               "    return all\n"
                               "end)(function() return {\n");
  gsize start = out->len;

  for (guint i = 0; items->pdata[i] != NULL; i++)
    {
      const char *item = items->pdata[i];

      if (out->len - start > LONGEST_LUA_TABLE)
        start = g_string_append (out, "} end, function() return {\n")->len;
      if (item[0] != '[')
        g_string_append_printf (out, "[%u] = ", i + 1);
      g_string_append_printf (out, "%s,\n", item);
    }
  return g_string_free (g_string_append (out, "} end)"), FALSE);
}

/* @items between the two @brackets, on one line or on one each. */
static char *
join (GPtrArray *items, const char *brackets, const DyeSyntax *syntax)
{
  g_ptr_array_add (items, NULL);

  g_autofree char *line = g_strjoinv (", ", (GStrv) items->pdata);

  if (strlen (line) <= LONGEST_LINE && strchr (line, '\n') == NULL)
    return g_strdup_printf ("%c%s%c", brackets[0], line, brackets[1]);
  if (syntax->lua_tables && strlen (line) > LONGEST_LUA_TABLE)
    return join_in_pieces (items);

  g_autofree char *block = g_strjoinv (",\n", (GStrv) items->pdata);
  g_auto (GStrv) lines = g_strsplit (block, "\n", -1);
  g_autofree char *indent = g_strconcat ("\n", syntax->indent, NULL);
  g_autofree char *indented = g_strjoinv (indent, lines);

  return g_strdup_printf ("%c%s%s\n%c", brackets[0], indent, indented, brackets[1]);
}

static char *
print_list (JsonArray *list, const DyeSyntax *syntax)
{
  g_autoptr (GPtrArray) items = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < json_array_get_length (list); i++)
    g_ptr_array_add (items, dye_literal_print (json_array_get_element (list, i), syntax));
  return join (items, syntax->lua_tables ? "{}" : "[]", syntax);
}

static char *
print_object (JsonObject *object, const DyeSyntax *syntax)
{
  g_autoptr (GPtrArray) items = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GList) names = json_object_get_members (object);

  for (const GList *name = names; name != NULL; name = name->next)
    {
      g_autofree char *key = print_string (name->data, syntax);
      g_autofree char *value =
          dye_literal_print (json_object_get_member (object, name->data), syntax);

      if (syntax->lua_tables)
        g_ptr_array_add (items, g_strdup_printf ("[%s] = %s", key, value));
      else if (g_strcmp0 (name->data, syntax->bracketed_key) == 0)
        g_ptr_array_add (items, g_strdup_printf ("[%s]: %s", key, value));
      else
        g_ptr_array_add (items, g_strdup_printf ("%s: %s", key, value));
    }
  return join (items, "{}", syntax);
}

/* The fewest digits that give the same float, with a point and without an exponent. */
static char *
print_float (double value)
{
  char text[64];

  for (int decimals = 1; decimals <= MOST_DECIMALS; decimals++)
    {
      char format[8];

      g_snprintf (format, sizeof format, "%%.%df", decimals);
      g_ascii_formatd (text, sizeof text, format, value);
      if ((float) g_ascii_strtod (text, NULL) == (float) value)
        break;
    }
  return g_strdup (text);
}

char *
dye_literal_print (JsonNode *value, const DyeSyntax *syntax)
{
  if (JSON_NODE_HOLDS_OBJECT (value))
    return print_object (json_node_get_object (value), syntax);
  if (JSON_NODE_HOLDS_ARRAY (value))
    return print_list (json_node_get_array (value), syntax);
  if (json_node_get_value_type (value) == G_TYPE_STRING)
    return print_string (json_node_get_string (value), syntax);
  if (json_node_get_value_type (value) == G_TYPE_DOUBLE)
    return print_float (json_node_get_double (value));
  return json_to_string (value, FALSE);
}

char *
dye_literal_print_floats (const float *values, guint count)
{
  GString *out = g_string_new (NULL);

  for (guint i = 0; i < count; i++)
    {
      g_autofree char *number = print_float (values[i]);

      g_string_append_printf (out, "%s%s", i > 0 ? ", " : "", number);
    }
  return g_string_free (out, FALSE);
}

char *
dye_literal_print_formula (const char *formula, const DyeSyntax *syntax)
{
  g_auto (GStrv) lines = g_strsplit (formula, "\n", -1);

  for (GStrv line = lines; *line != NULL; line++)
    if (**line != '\0')
      {
        g_autofree char *plain = *line;
        g_autofree char *spelt =
            syntax->respell != NULL ? syntax->respell (plain) : g_strdup (plain);

        *line = plain[0] == '#' ? g_strconcat (syntax->comment, plain + 1, NULL)
                                : g_strconcat (syntax->declare, spelt, syntax->terminator, NULL);
      }
  return g_strjoinv ("\n", lines);
}

char *
dye_literal_identifier (const char *name)
{
  g_autofree char *valid = g_utf8_make_valid (name, -1);
  g_autofree char *ascii = g_str_to_ascii (valid, "C");
  GString *word = g_string_new (NULL);
  const char *at = ascii;

  for (; *at != '\0' && word->len < LONGEST_IDENTIFIER; at++)
    if (g_ascii_isalnum (*at))
      {
        if (word->len > 0 && !g_ascii_isalnum (at[-1]))
          g_string_append_c (word, '_');
        g_string_append_c (word, g_ascii_tolower (*at));
      }
  if (!g_ascii_isalpha (word->str[0]))
    g_string_prepend (word, word->len > 0 ? "sprite_" : "sprite");

  /* Names in another script, or cut short, would otherwise all become the same word. */
  if (*at != '\0' || strchr (ascii, '?') != NULL)
    g_string_append_printf (word, "_%04x", g_str_hash (valid) & 0xffff);
  return g_string_free (word, FALSE);
}

#include "export/template.h"

#include "export-resources.h"

#include <string.h>

typedef struct
{
  char kind; /* one of # ^ / = & > %, or a space for plain values */
  char key[64];
  const char *start, *end; /* with the whole line, for a section's tag that has one to itself */
} Tag;

typedef struct
{
  GString *out;
  const DyeSyntax *syntax;
} Writer;

static void fill (const Writer *writer, const char *text, const char *from, const char *to,
                  const DyeScope *scope);

JsonNode *
dye_scope_find (const DyeScope *scope, const char *key)
{
  if (g_str_equal (key, "."))
    return scope->value;

  for (; scope != NULL; scope = scope->outer)
    if (JSON_NODE_HOLDS_OBJECT (scope->value))
      {
        JsonNode *value = json_object_get_member (json_node_get_object (scope->value), key);

        if (value != NULL)
          return value;
      }
  return NULL;
}

GPtrArray *
dye_scope_list (const DyeScope *scope, const char *key)
{
  JsonNode *value = dye_scope_find (scope, key);
  GPtrArray *items = g_ptr_array_new ();
  const gboolean is_flag = value != NULL && json_node_get_value_type (value) == G_TYPE_BOOLEAN;

  if ((g_str_equal (key, "@last") && scope->is_last) || (is_flag && json_node_get_boolean (value)))
    g_ptr_array_add (items, scope->value);
  else if (value != NULL && JSON_NODE_HOLDS_ARRAY (value))
    for (guint i = 0; i < json_array_get_length (json_node_get_array (value)); i++)
      g_ptr_array_add (items, json_array_get_element (json_node_get_array (value), i));
  else if (value != NULL && !is_flag)
    g_ptr_array_add (items, value);
  return items;
}

/* The first tag from @from on; @text is the start of the whole template. */
static gboolean
find_tag (const char *text, const char *from, const char *to, Tag *tag)
{
  const char *open = g_strstr_len (from, to - from, "{{");

  if (open == NULL)
    return FALSE;

  const char *close = strstr (open, "}}");
  const char *key = open + 2;
  const char *line = open;

  g_assert (close != NULL);
  tag->kind = strchr ("#^/=&>%", *key) != NULL ? *key++ : ' ';
  g_snprintf (tag->key, sizeof tag->key, "%.*s", (int) (close - key), key);
  tag->start = open;
  tag->end = close + 2;

  while (line > text && (line[-1] == ' ' || line[-1] == '\t'))
    line--;
  if (strchr ("#^/", tag->kind) != NULL && (line == text || line[-1] == '\n') && *tag->end == '\n')
    {
      tag->start = line;
      tag->end++;
    }
  return TRUE;
}

static Tag
find_section_end (const char *text, const Tag *opening, const char *to)
{
  Tag tag = *opening;

  for (int depth = 1; depth > 0;)
    {
      if (!find_tag (text, tag.end, to, &tag))
        g_error ("The template's section \"%s\" has no end", opening->key);
      depth += (tag.kind == '#' || tag.kind == '^') - (tag.kind == '/');
    }
  g_assert (g_str_equal (tag.key, opening->key));
  return tag;
}

static void
append_indented (GString *out, const char *value)
{
  const char *last_break = strrchr (out->str, '\n');
  const char *line = last_break != NULL ? last_break + 1 : out->str;
  g_autofree char *indent = g_strndup (line, strspn (line, " \t"));

  for (const char *at = value; *at != '\0' && !g_str_equal (at, "\n"); at++)
    {
      g_string_append_c (out, *at);
      if (at[0] == '\n' && at[1] != '\n')
        g_string_append (out, indent);
    }
}

static char *
print_tag (const Tag *tag, const DyeScope *scope, const DyeSyntax *syntax)
{
  if (tag->kind == '>')
    return dye_template_fill_file (tag->key, scope, syntax);
  if (tag->kind == '%')
    {
      g_autofree char *formula = dye_template_fill_file (tag->key, scope, syntax);

      return dye_literal_print_formula (formula, syntax);
    }

  JsonNode *value = dye_scope_find (scope, tag->key);

  if (value == NULL)
    g_error ("The template's key \"%s\" has no value", tag->key);
  if (tag->kind == ' ' && json_node_get_value_type (value) == G_TYPE_STRING)
    return json_node_dup_string (value);

  g_autofree char *literal = dye_literal_print (value, syntax);

  return tag->kind == '&' ? g_strndup (literal + 1, strlen (literal) - 2) : g_strdup (literal);
}

/* Returns where the template goes on. */
static const char *
fill_section (const Writer *writer, const char *text, const Tag *tag, const char *to,
              const DyeScope *scope)
{
  const Tag closing = find_section_end (text, tag, to);
  g_autoptr (GPtrArray) items = dye_scope_list (scope, tag->key);

  if (tag->kind == '^' && items->len == 0)
    fill (writer, text, tag->end, closing.start, scope);
  for (guint i = 0; tag->kind == '#' && i < items->len; i++)
    {
      const DyeScope inner = { items->pdata[i], scope, i + 1 == items->len };

      fill (writer, text, tag->end, closing.start, inner.value == scope->value ? scope : &inner);
    }
  return closing.end;
}

static void
fill (const Writer *writer, const char *text, const char *from, const char *to,
      const DyeScope *scope)
{
  for (Tag tag; find_tag (text, from, to, &tag);)
    {
      g_string_append_len (writer->out, from, tag.start - from);
      if (tag.kind == '#' || tag.kind == '^')
        from = fill_section (writer, text, &tag, to, scope);
      else
        {
          g_autofree char *value = print_tag (&tag, scope, writer->syntax);

          append_indented (writer->out, value);
          from = tag.end;
        }
    }
  g_string_append_len (writer->out, from, to - from);
}

char *
dye_template_fill (const char *text, const DyeScope *scope, const DyeSyntax *syntax)
{
  const Writer writer = { g_string_new (NULL), syntax };

  fill (&writer, text, text, text + strlen (text), scope);
  return g_string_free (writer.out, FALSE);
}

char *
dye_template_fill_file (const char *name, const DyeScope *scope, const DyeSyntax *syntax)
{
  g_autofree char *path = g_strconcat ("/spritedye/export/", name, NULL);
  g_autoptr (GBytes) bytes = g_resource_lookup_data (dye_export_get_resource (), path, 0, NULL);

  if (bytes == NULL)
    g_error ("There is no template \"%s\"", name);
  return dye_template_fill (g_bytes_get_data (bytes, NULL), scope, syntax);
}

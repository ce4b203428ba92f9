#include "recipe/sections.h"

#include "base/input.h"
#include "base/name-list.h"
#include "base/names.h"
#include "recipe/recipe-text.h"

typedef struct
{
  GPtrArray *sections;

  /* On which line each section so far stands, and each key of the current section. */
  GHashTable *section_lines;
  GHashTable *key_lines;
} Parser;

static void
line_free (void *data)
{
  DyeLine *line = data;

  g_free (line->word);
  g_free (line->name);
  g_free (line->value);
  g_clear_pointer (&line->keys, g_ptr_array_unref);
  g_free (line);
}

/* Adds "WORD", or "WORD NAME" parted by one of @marks, to @lines, unless it is in @numbers. */
static DyeLine *
add_line (GPtrArray *lines, GHashTable *numbers, char *head, const char *marks, guint number,
          GError **error)
{
  const gsize length = strcspn (g_strstrip (head), marks);
  DyeLine *line = g_new0 (DyeLine, 1);

  g_ptr_array_add (lines, line);
  line->word = g_strchomp (g_ascii_strdown (head, (gssize) length));
  line->name = head[length] != '\0' ? dye_list_unquote (head + length + 1) : NULL;
  line->line = number;
  if (line->name != NULL && line->name[0] == '\0')
    g_clear_pointer (&line->name, g_free);

  g_autofree char *both = g_strconcat (line->word, " ", line->name, NULL);
  g_autofree char *key = dye_name_fold (both);
  const guint earlier = GPOINTER_TO_UINT (g_hash_table_lookup (numbers, key));
  if (earlier != 0)
    return dye_fail_null (error, _ ("\"%s\" stands on line %u and again on line %u. Keep one."),
                          head, earlier, number);
  g_hash_table_insert (numbers, g_steal_pointer (&key), GUINT_TO_POINTER (number));
  return line;
}

static gboolean
parse_section (Parser *parser, char *text, guint number, GError **error)
{
  if (!g_str_has_suffix (text, "]"))
    return dye_fail (error, _ ("A section's line must end with \"]\"."));
  text[strlen (text) - 1] = '\0';

  DyeLine *section =
      add_line (parser->sections, parser->section_lines, text + 1, " \t", number, error);
  if (section == NULL)
    return FALSE;
  section->keys = g_ptr_array_new_with_free_func (line_free);
  g_hash_table_remove_all (parser->key_lines);
  return TRUE;
}

static gboolean
check_version (const char *text, GError **error)
{
  guint64 version;

  if (!g_ascii_string_to_unsigned (text, 10, 1, G_MAXUINT64, &version, NULL))
    return dye_fail (error, _ ("\"%s\" is not a version. Write version=%d."), text,
                     DYE_RECIPE_VERSION);
  if (version > DYE_RECIPE_VERSION)
    return dye_fail (error,
                     _ ("This recipe is of version %s, and this Spritedye reads up to version %d. "
                        "Install a newer Spritedye."),
                     text, DYE_RECIPE_VERSION);
  return TRUE;
}

static gboolean
parse_key (Parser *parser, char *text, guint number, GError **error)
{
  char *equals = (char *) dye_list_find (text, "=");

  if (equals == NULL)
    return dye_fail (error, _ ("Expected [section], key=value or a # comment."));
  if (parser->sections->len == 0)
    return dye_fail (error, _ ("A key must stand under a section, such as [part hair]."));
  *equals = '\0';

  DyeLine *section = parser->sections->pdata[parser->sections->len - 1];
  DyeLine *key = add_line (section->keys, parser->key_lines, text, ".", number, error);
  if (key == NULL)
    return FALSE;
  key->value = g_strstrip (g_strdup (equals + 1));
  return !g_str_equal (section->word, "spritedye") || !g_str_equal (key->word, "version")
         || check_version (key->value, error);
}

GPtrArray *
dye_sections_parse (const char *text, gsize length, const char *origin, GError **error)
{
  g_autoptr (GPtrArray) sections = g_ptr_array_new_with_free_func (line_free);
  g_autoptr (GHashTable) section_lines =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) key_lines = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Parser parser = { sections, section_lines, key_lines };
  g_auto (GStrv) lines = dye_split_lines (text, length, error);

  if (lines == NULL)
    {
      dye_error_locate (error, origin);
      return NULL;
    }

  for (guint i = 0; lines[i] != NULL; i++)
    {
      char *line = g_strstrip (lines[i]);

      if (line[0] == '\0' || line[0] == '#')
        continue;
      if (!(line[0] == '[' ? parse_section : parse_key) (&parser, line, i + 1, error))
        {
          g_prefix_error (error, "%s:%u: ", origin, i + 1);
          return NULL;
        }
    }
  return g_steal_pointer (&sections);
}

#include "effects/presets.h"

#include "base/input.h"
#include "base/names.h"
#include "base/outputs.h"

/* Autumn and winter act most on what is green, turning it orange or frosty, and spare browns and
 * blues. The three kinds of colour blindness are those of severity 1.0 in Machado, Oliveira and
 * Fernandes, "A Physiologically-based Model for Simulation of Color Vision Deficiency", 2009. */
static const struct
{
  const char *name, *label, *expression;
} built_in[] = {
  { "night", N_ ("Night"), "TintMatrix(\"#7385c7\") * SaturationMatrix(0.45)" },
  { "dusk", N_ ("Dusk"), "ColorizeMatrix(\"#1c0c30\", \"#f0ac90\") * SaturationMatrix(0.95)" },
  { "dawn", N_ ("Dawn"), "ColorizeMatrix(\"#181c3c\", \"#ffe0d4\") * SaturationMatrix(0.9)" },
  { "spring", N_ ("Spring"),
    "ColorizeMatrix(\"#141c14\", \"#fffff4\") * BrightnessMatrix(0.03) * HueMatrix(-6)" },
  { "summer", N_ ("Summer"),
    "TintMatrix(\"#fff8e0\") * ContrastMatrix(1.08) * SaturationMatrix(1.25)" },
  { "autumn", N_ ("Autumn"),
    "Matrix([0.51, 1.1, -0.61, 0, 0.14, 0.63, 0.19, 0, 0.08, -0.1, 0.89, 0, 0, 0, 0, 1])" },
  { "winter", N_ ("Winter"),
    "Matrix([0.16, 1.22, -0.55, 0.1, -0.2, 1.45, -0.4, 0.12, -0.38, 1.43, -0.2, 0.17, 0, 0, 0, "
    "1])" },
  { "sepia", N_ ("Sepia"), "SepiaMatrix()" },
  { "damage-flash", N_ ("Damage flash"), "ColorizeMatrix(\"#c01010\", \"#ffd8c8\")" },
  { "poison", N_ ("Poison"), "ColorizeMatrix(\"#200830\", \"#a8ff60\") * SaturationMatrix(0.35)" },
  { "frozen", N_ ("Frozen"),
    "ColorizeMatrix(\"#1c4890\", \"#e8ffff\") * ContrastMatrix(1.15) * SaturationMatrix(0.15)" },
  { "silhouette", N_ ("Silhouette"), "TintMatrix(\"#000000\")" },
  { "ghost", N_ ("Ghost"),
    "OpacityMatrix(0.55) * ColorizeMatrix(\"#406878\", \"#f0ffff\") * SaturationMatrix(0)" },
  { "protanopia", N_ ("Protanopia (no red cones)"),
    "Matrix([0.152286, 1.052583, -0.204868, 0, 0.114503, 0.786281, 0.099216, 0, "
    "-0.003882, -0.048116, 1.051998, 0, 0, 0, 0, 1])" },
  { "deuteranopia", N_ ("Deuteranopia (no green cones)"),
    "Matrix([0.367322, 0.860646, -0.227968, 0, 0.280085, 0.672501, 0.047413, 0, "
    "-0.01182, 0.04294, 0.968881, 0, 0, 0, 0, 1])" },
  { "tritanopia", N_ ("Tritanopia (no blue cones)"),
    "Matrix([1.255528, -0.076749, -0.178779, 0, -0.078411, 0.930809, 0.147602, 0, "
    "0.004733, 0.691367, 0.3039, 0, 0, 0, 0, 1])" },
};

/* One "NAME = EXPRESSION" of a file, which goes on over further lines while a bracket is open. */
typedef struct
{
  char *name;
  char *expression;
  guint first_line, end_line; /* counted from 0; the end is one past its last line */
} Entry;

static DyePreset *
preset_new (const char *name, const char *label, const char *expression)
{
  DyePreset *preset = g_new (DyePreset, 1);

  *preset = (DyePreset){ g_strdup (name), g_strdup (label), g_strdup (expression) };
  return preset;
}

static void
preset_free (void *data)
{
  DyePreset *preset = data;

  g_free (preset->name);
  g_free (preset->label);
  g_free (preset->expression);
  g_free (preset);
}

static void
entry_free (void *data)
{
  Entry *entry = data;

  g_free (entry->name);
  g_free (entry->expression);
  g_free (entry);
}

/* "Damage flash" and "damage_flash" are the same name. */
static char *
fold_name (const char *name)
{
  return g_strdelimit (dye_name_fold (name), " _", '-');
}

static gboolean
same_name (const char *a, const char *b)
{
  g_autofree char *folded_a = fold_name (a);
  g_autofree char *folded_b = fold_name (b);

  return g_str_equal (folded_a, folded_b);
}

static gboolean
preset_has_name (const void *preset, const void *name)
{
  return same_name (((const DyePreset *) preset)->name, name);
}

char *
dye_presets_path (void)
{
  return g_build_filename (g_get_user_config_dir (), "spritedye", "presets.txt", NULL);
}

GPtrArray *
dye_presets_built_in (void)
{
  GPtrArray *presets = g_ptr_array_new_with_free_func (preset_free);

  for (guint i = 0; i < G_N_ELEMENTS (built_in); i++)
    g_ptr_array_add (presets,
                     preset_new (built_in[i].name, _ (built_in[i].label), built_in[i].expression));
  return presets;
}

static GStrv
read_lines (const char *path, GError **error)
{
  if (!g_file_test (path, G_FILE_TEST_EXISTS))
    return g_new0 (char *, 1);

  g_autoptr (GBytes) bytes = dye_read_file (path, error);
  if (bytes == NULL)
    return NULL;

  GStrv lines = dye_split_lines (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), error);
  if (lines == NULL)
    g_prefix_error (error, "%s: ", path);
  return lines;
}

static gboolean
is_blank_or_comment (const char *line)
{
  const char first = line[strspn (line, " \t")];

  return first == '\0' || first == '#';
}

/* Whether the "#" at @hash starts a colour, and not a comment. */
static gboolean
is_color (const char *hash)
{
  const char *end = hash + 1 + strspn (hash + 1, "0123456789abcdefABCDEF");

  return end > hash + 1 && strchr ("\"',)", end[strspn (end, " ")]) != NULL;
}

static int
count_opened (const char *line)
{
  int opened = 0;

  for (const char *at = line; *at != '\0' && (*at != '#' || is_color (at)); at++)
    opened += (*at == '(') - (*at == ')');
  return opened;
}

/* Reads the entry that starts at line number @first. */
static Entry *
read_entry (GStrv lines, guint first, GError **error)
{
  const char *equals = lines[first] + strcspn (lines[first], "=(");
  g_autofree char *name = g_strstrip (g_strndup (lines[first], equals - lines[first]));

  if (*equals != '=' || *name == '\0')
    return dye_fail_null (error, _ ("A preset is written as NAME = EXPRESSION."));

  /* Spaces stand in for the name, so that an error gives the file's own column. */
  g_autoptr (GString) text = g_string_new (NULL);
  g_string_printf (text, "%*s%s", (int) g_utf8_pointer_to_offset (lines[first], equals + 1), "",
                   equals + 1);

  guint end = first + 1;
  for (int open = count_opened (equals); open > 0 && lines[end] != NULL; end++)
    {
      g_string_append_printf (text, "\n%s", lines[end]);
      open += count_opened (lines[end]);
    }

  g_autoptr (DyeMatrix) matrix = dye_matrix_parse (text->str, error);
  if (matrix == NULL)
    return NULL;

  Entry *entry = g_new (Entry, 1);
  *entry = (Entry){ g_steal_pointer (&name), dye_matrix_print (matrix), first, end };
  return entry;
}

static GPtrArray *
read_entries (const char *path, GStrv lines, GError **error)
{
  g_autoptr (GPtrArray) entries = g_ptr_array_new_with_free_func (entry_free);
  g_autoptr (GHashTable) by_name = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint line = 0; lines[line] != NULL; line++)
    {
      if (is_blank_or_comment (lines[line]))
        continue;

      Entry *entry = read_entry (lines, line, error);
      if (entry == NULL)
        {
          g_prefix_error (error, "%s:%u: ", path, line + 1);
          return NULL;
        }
      g_ptr_array_add (entries, entry);

      g_autofree char *folded = fold_name (entry->name);
      const Entry *earlier = g_hash_table_lookup (by_name, folded);
      if (earlier != NULL)
        return dye_fail_null (error, _ ("%s: The preset \"%s\" is on both line %u and line %u."),
                              path, entry->name, earlier->first_line + 1, line + 1);
      g_hash_table_insert (by_name, g_steal_pointer (&folded), entry);
      line = entry->end_line - 1;
    }
  return g_steal_pointer (&entries);
}

GPtrArray *
dye_presets_load (const char *path, GError **error)
{
  g_autofree char *file = path != NULL ? g_strdup (path) : dye_presets_path ();
  g_auto (GStrv) lines = read_lines (file, error);
  g_autoptr (GPtrArray) entries = lines != NULL ? read_entries (file, lines, error) : NULL;

  if (entries == NULL)
    return NULL;

  GPtrArray *presets = dye_presets_built_in ();
  g_autoptr (GPtrArray) own = g_ptr_array_new ();
  for (guint i = 0; i < entries->len; i++)
    {
      const Entry *entry = entries->pdata[i];
      guint replaced;

      if (g_ptr_array_find_with_equal_func (presets, entry->name, preset_has_name, &replaced))
        g_ptr_array_remove_index (presets, replaced);
      g_ptr_array_add (own, preset_new (entry->name, entry->name, entry->expression));
    }
  g_ptr_array_extend (presets, own, NULL, NULL);
  return presets;
}

const DyePreset *
dye_presets_find (const GPtrArray *presets, const char *name, GError **error)
{
  g_autofree const char **names = g_new0 (const char *, presets->len + 1);

  for (guint i = 0; i < presets->len; i++)
    {
      const DyePreset *preset = presets->pdata[i];

      if (same_name (preset->name, name))
        return preset;
      names[i] = preset->name;
    }

  g_autofree char *suggestion = dye_name_suggest (name, names);
  return dye_fail_null (error, _ ("There is no preset called \"%s\".%s"), name, suggestion);
}

static gboolean
entry_has_name (const void *entry, const void *name)
{
  return same_name (((const Entry *) entry)->name, name);
}

gboolean
dye_presets_save (const char *path, const char *name, const DyeMatrix *matrix, GError **error)
{
  g_autofree char *file = path != NULL ? g_strdup (path) : dye_presets_path ();
  g_autofree char *trimmed = g_strstrip (g_utf8_make_valid (name, -1));

  if (is_blank_or_comment (trimmed) || strpbrk (trimmed, "=(\r\n") != NULL)
    return dye_fail (error, _ ("A preset needs a name of one line, without \"=\", \"(\" or a "
                               "leading \"#\"."));

  /* Other runs wait from here until the new file is in place, so that each keeps what it saved. */
  g_autoptr (DyeOutputs) outputs = dye_outputs_new ();
  g_autofree char *folder = g_path_get_dirname (file);
  g_auto (GStrv) lines =
      dye_outputs_hold_folder (outputs, folder, NULL, error) ? read_lines (file, error) : NULL;
  g_autoptr (GPtrArray) entries = lines != NULL ? read_entries (file, lines, error) : NULL;
  if (entries == NULL)
    return FALSE;

  const guint n_lines = g_strv_length (lines);
  Entry old = { .first_line = n_lines, .end_line = n_lines };
  guint found;
  if (g_ptr_array_find_with_equal_func (entries, trimmed, entry_has_name, &found))
    old = *(const Entry *) entries->pdata[found];

  g_autofree char *expression = matrix != NULL ? dye_matrix_print (matrix) : NULL;
  g_autoptr (GString) text = g_string_new (NULL);
  for (guint line = 0; line <= n_lines; line++)
    {
      if (line == old.first_line && matrix != NULL)
        g_string_append_printf (text, "%s = %s\n", trimmed, expression);
      if (line < n_lines && (line < old.first_line || line >= old.end_line))
        g_string_append_printf (text, "%s\n", lines[line]);
    }
  return dye_outputs_write (outputs, file, text->str, text->len, error)
         && dye_outputs_commit (outputs, error);
}

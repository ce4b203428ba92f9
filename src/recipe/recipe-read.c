#include "base/input.h"
#include "base/name-list.h"
#include "base/names.h"
#include "effects/effects.h"
#include "formats/image/png-file.h"
#include "recipe/references.h"
#include "recipe/sections.h"

/* Parts are looked up one by one, which a file of millions would make endless. */
#define MOST_PARTS 4096

/* It comes along when colours are pasted from a web page. */
#define NO_BREAK_SPACE "\xc2\xa0"

typedef struct
{
  const char *origin;
  const char *folder;
  const DyeRecipeContext *context;
  DyeRecipe *recipe;
  DyePart *part; /* the section being read is one of these */
  DyeVariant *variant;
} Reader;

/* A key or a section. "NAME" in the spelling stands for a name that must follow the word. */
typedef struct
{
  const char *spelling;
  gboolean (*read) (Reader *reader, const DyeLine *line, GError **error);
} Rule;

static char *
describe_place (const Reader *reader, const DyeLine *line)
{
  return g_strdup_printf ("%s:%u", reader->origin, line->line);
}

static DyeRamp *
parse_colors (const char *text, const char *name, GError **error)
{
  g_autoptr (GString) plain = g_string_new (text);
  g_autoptr (DyeRamp) ramp = dye_ramp_new (name);

  g_string_replace (plain, NO_BREAK_SPACE, " ", 0);

  g_auto (GStrv) words = g_strsplit_set (plain->str, " \t,;", -1);
  for (char **word = words; *word != NULL; word++)
    {
      DyeColor color;

      if (**word == '\0')
        continue;
      /* Without its "#", "255" is more likely a decimal channel than a colour. */
      if (g_str_equal (*word, "-"))
        dye_ramp_append_keep (ramp);
      else if ((**word == '#' || strlen (*word) >= 6) && dye_color_parse (*word, &color))
        dye_ramp_append (ramp, color);
      else
        return dye_fail_null (error,
                              _ ("\"%s\" is not a colour. Write #rrggbb, #rrggbbaa, or - to keep "
                                 "the base's; a comment needs a line of its own."),
                              *word);
    }
  return g_steal_pointer (&ramp);
}

static DyeRamp *
parse_ramp (Reader *reader, const char *text, const char *name, gboolean first, GError **error)
{
  if (text[0] != '@')
    return parse_colors (text, name, error);

  g_autofree char *reference = dye_list_unquote (text + 1);
  return dye_reference_read_ramp (reference, reader->folder, name, first, reader->context, error);
}

static gboolean
read_layers (Reader *reader, const DyeLine *key, GError **error)
{
  reader->part->layers = dye_list_split (key->value, ";");
  return reader->part->layers[0] != NULL
         || dye_fail (error, _ ("layers= names no layer. Write layers=* for all the rest."));
}

static gboolean
read_base (Reader *reader, const DyeLine *key, GError **error)
{
  reader->part->base = parse_ramp (reader, key->value, DYE_BASE, TRUE, error);
  return reader->part->base != NULL;
}

static gboolean
read_ramp (Reader *reader, const DyeLine *key, GError **error)
{
  if (dye_name_equal (key->name, DYE_BASE))
    return dye_fail (error, _ ("Every part has the ramp \"base\". Set it with base=."));

  DyeRamp *ramp = parse_ramp (reader, key->value, key->name, FALSE, error);
  if (ramp != NULL)
    g_ptr_array_add (reader->part->ramps, ramp);
  return ramp != NULL;
}

static gboolean
read_ramps (Reader *reader, const DyeLine *key, GError **error)
{
  g_auto (GStrv) references = dye_list_split (key->value, ";");

  for (char **reference = references; *reference != NULL; reference++)
    {
      g_autofree char *written = *reference;

      *reference = dye_list_unquote (written + 1);
      if (written[0] != '@')
        return dye_fail (error, _ ("ramps= takes palette files, as in ramps=@hair.json. For one "
                                   "ramp of colours write ramp.NAME=."));
    }
  return dye_part_add_palettes (reader->part, (const char *const *) references, reader->folder,
                                NULL, reader->context, error);
}

static gboolean
read_fixed (Reader *reader, const DyeLine *key, GError **error)
{
  g_autoptr (DyeRamp) ramp = parse_ramp (reader, key->value, NULL, FALSE, error);

  for (guint i = 0; ramp != NULL && i < ramp->length; i++)
    if (!ramp->entries[i].keep)
      dye_ramp_append (reader->part->fixed, ramp->entries[i].color);
  return ramp != NULL;
}

static DyeImage *
read_mask_image (Reader *reader, const char *value, GError **error)
{
  if (g_str_has_prefix (value, DYE_RECIPE_INLINE_PNG))
    {
      gsize size;
      guchar *data = g_base64_decode (value + strlen (DYE_RECIPE_INLINE_PNG), &size);
      g_autoptr (GBytes) bytes = g_bytes_new_take (data, size);

      return dye_png_decode (bytes, error);
    }

  g_autofree char *name = dye_list_unquote (value + 1);
  if (reader->folder == NULL)
    return dye_fail_null (error, _ ("A stored recipe cannot refer to the file %s."), name);

  g_autofree char *path =
      g_path_is_absolute (name) ? g_strdup (name) : g_build_filename (reader->folder, name, NULL);
  if (reader->context->outputs != NULL)
    dye_outputs_add_input (reader->context->outputs, path);
  return dye_png_read (path, NULL, error);
}

static gboolean
read_mask (Reader *reader, const DyeLine *key, GError **error)
{
  if (key->value[0] == '@')
    reader->part->mask_image = read_mask_image (reader, key->value, error);
  else
    reader->part->mask = dye_list_unquote (key->value);
  return reader->part->mask != NULL || reader->part->mask_image != NULL;
}

static gboolean
read_choice (Reader *reader, const DyeLine *key, GError **error)
{
  DyeChoice *choice = dye_variant_ensure_choice (reader->variant, key->name);
  const char *mark = dye_list_find (key->value, "|(");
  const char *effects = mark == NULL ? NULL : *mark == '|' ? mark + 1 : key->value;

  choice->where = describe_place (reader, key);
  if (effects != key->value)
    {
      g_autofree char *ramps =
          mark != NULL ? g_strndup (key->value, mark - key->value) : g_strdup (key->value);

      choice->ramps = dye_list_split (ramps, "+");
    }
  if (effects != NULL)
    choice->effects = dye_effects_parse_filter (effects, error);
  return effects == NULL || choice->effects != NULL;
}

static gboolean
read_show (Reader *reader, const DyeLine *key, G_GNUC_UNUSED GError **error)
{
  reader->variant->show = dye_list_split (key->value, ";");
  return TRUE;
}

static gboolean
read_hide (Reader *reader, const DyeLine *key, G_GNUC_UNUSED GError **error)
{
  reader->variant->hide = dye_list_split (key->value, ";");
  return TRUE;
}

static gboolean
read_effects (Reader *reader, const DyeLine *key, GError **error)
{
  if (key->value[0] == '\0')
    return TRUE;
  reader->variant->effects = dye_effects_parse_filter (key->value, error);
  return reader->variant->effects != NULL;
}

static gboolean
fits_rule (const Rule *rule, const DyeLine *line)
{
  const gsize length = strcspn (rule->spelling, " .");

  return strlen (line->word) == length && strncmp (line->word, rule->spelling, length) == 0
         && (line->name != NULL) == (rule->spelling[length] != '\0');
}

static const Rule *
find_rule (const Rule *rules, const DyeLine *line, GError **error)
{
  const gboolean is_section = line->keys != NULL;
  const char *known[8] = { NULL };

  for (guint i = 0; rules[i].spelling != NULL; i++)
    {
      if (fits_rule (&rules[i], line))
        return &rules[i];
      known[i] = rules[i].spelling;
    }

  const char *mark = line->name == NULL ? NULL : is_section ? " " : ".";
  g_autofree char *written = g_strconcat (line->word, mark, line->name, NULL);
  g_autofree char *shape = g_strconcat (line->word, mark, "NAME", NULL);
  g_autofree char *hint = dye_name_suggest (shape, known);
  return is_section ? dye_fail_null (error, _ ("There is no section [%s].%s"), written, hint)
                    : dye_fail_null (error, _ ("This section has no key \"%s\".%s"), written, hint);
}

/* Reads the keys in the order of the file, except that the base comes first, since ramps= looks
 * whether there is one. */
static gboolean
read_keys (Reader *reader, const DyeLine *section, const Rule *rules, GError **error)
{
  for (guint pass = 0; pass < 2; pass++)
    for (guint i = 0; i < section->keys->len; i++)
      {
        const DyeLine *key = section->keys->pdata[i];
        const Rule *rule = find_rule (rules, key, error);

        if (rule != NULL && (rule->read == NULL || (rule->read == read_base) != (pass == 0)))
          continue;
        if (rule == NULL || !rule->read (reader, key, error))
          {
            g_autofree char *where = describe_place (reader, key);

            return dye_error_locate (error, where);
          }
      }
  return TRUE;
}

static gboolean
read_header (Reader *reader, const DyeLine *section, GError **error)
{
  static const Rule rules[] = { { "version", NULL }, { NULL } };

  return read_keys (reader, section, rules, error);
}

static gboolean
read_part (Reader *reader, const DyeLine *section, GError **error)
{
  static const Rule rules[] = {
    { "layers", read_layers },
    { "base", read_base },
    { "ramp.NAME", read_ramp },
    { "ramps", read_ramps },
    { "fixed", read_fixed },
    { "mask", read_mask },
    { NULL },
  };

  if (reader->recipe->parts->len == MOST_PARTS)
    return dye_fail (error, _ ("%s has more than the limit of 4,096 parts."), reader->origin);

  reader->part = dye_part_new (section->name);
  reader->part->where = describe_place (reader, section);
  g_ptr_array_add (reader->recipe->parts, reader->part);
  if (!read_keys (reader, section, rules, error))
    return FALSE;
  dye_part_drop_unused (reader->part);
  return TRUE;
}

static gboolean
read_variant (Reader *reader, const DyeLine *section, GError **error)
{
  static const Rule rules[] = {
    { "part.NAME", read_choice },
    { "show", read_show },
    { "hide", read_hide },
    { "effects", read_effects },
    { NULL },
  };

  if (reader->recipe->variants->len == DYE_MAX_VARIANTS)
    return dye_fail (error, _ ("%s has more than the limit of 65,536 variants."), reader->origin);
  if (section->keys->len > MOST_PARTS + G_N_ELEMENTS (rules))
    return dye_fail (error, _ ("%s has more than the limit of 4,096 parts."), reader->origin);

  reader->variant = dye_variant_new (section->name);
  reader->variant->where = describe_place (reader, section);
  g_ptr_array_add (reader->recipe->variants, reader->variant);
  return read_keys (reader, section, rules, error);
}

DyeRecipe *
dye_recipe_parse (const char *text, gsize length, const char *origin, const char *folder,
                  const DyeRecipeContext *context, GError **error)
{
  static const Rule rules[] = {
    { "spritedye", read_header },
    { "part NAME", read_part },
    { "variant NAME", read_variant },
    { NULL },
  };
  static const DyeRecipeContext no_context = { 0 };
  g_autoptr (GPtrArray) sections = dye_sections_parse (text, length, origin, error);
  g_autoptr (DyeRecipe) recipe = dye_recipe_new ();
  Reader reader = { origin, folder, context != NULL ? context : &no_context, recipe };

  if (sections == NULL)
    return NULL;

  if (sections->len == 0)
    return dye_fail_null (error, _ ("%s is empty. A recipe has sections such as [part hair]."),
                          origin);

  for (guint i = 0; i < sections->len; i++)
    {
      const DyeLine *section = sections->pdata[i];
      const Rule *rule = find_rule (rules, section, error);

      if (rule == NULL)
        g_prefix_error (error, "%s:%u: ", origin, section->line);
      if (rule == NULL || !rule->read (&reader, section, error))
        return NULL;
    }
  return g_steal_pointer (&recipe);
}

DyeRecipe *
dye_recipe_read (const char *path, const DyeRecipeContext *context, GError **error)
{
  g_autoptr (GBytes) bytes = dye_read_file (path, error);
  g_autofree char *folder = g_path_get_dirname (path);

  if (bytes == NULL)
    return NULL;
  if (context != NULL && context->outputs != NULL)
    dye_outputs_add_input (context->outputs, path);
  return dye_recipe_parse (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), path, folder,
                           context, error);
}

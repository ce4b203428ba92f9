#include "base/input.h"
#include "base/name-list.h"
#include "base/names.h"
#include "effects/effects.h"
#include "recipe/alignment.h"
#include "recipe/references.h"
#include "recipe/sections.h"
#include "recipe/values.h"

/* Each part has tables of its own, which a file of millions would make huge. */
#define MOST_PARTS 4096

typedef struct
{
  const char *origin;
  const char *folder;
  const DyeRecipeContext *context;
  DyeRecipe *recipe;

  /* What the section that is being read fills in. */
  DyePart *part;
  DyeVariant *variant;
  DyeClicks *clicks;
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
parse_ramp (Reader *reader, const char *text, const char *name, gboolean first, GError **error)
{
  if (text[0] != '@')
    return dye_parse_colors (text, name, error);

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

static gboolean
read_mask_of_kind (Reader *reader, const DyeLine *key, DyeMaskKind kind, GError **error)
{
  DyePart *part = reader->part;

  if (dye_part_has_mask (part) || part->mask_file != NULL)
    return dye_fail (error, _ ("Part \"%s\" has two masks. Keep one."), part->name);
  if (key->value[0] != '@' && kind == DYE_MASK_SHARED)
    return dye_fail (error, _ ("shared-mask= takes a picture, as in shared-mask=@hero.legs.png."));

  part->mask_kind = kind;
  if (key->value[0] == '@')
    return dye_part_read_mask_file (part, key->value, reader->folder, reader->context, error);
  part->mask = dye_list_unquote (key->value);
  return TRUE;
}

static gboolean
read_mask (Reader *reader, const DyeLine *key, GError **error)
{
  return read_mask_of_kind (reader, key, DYE_MASK_HARD, error);
}

static gboolean
read_soft_mask (Reader *reader, const DyeLine *key, GError **error)
{
  return read_mask_of_kind (reader, key, DYE_MASK_SOFT, error);
}

static gboolean
read_shared_mask (Reader *reader, const DyeLine *key, GError **error)
{
  return read_mask_of_kind (reader, key, DYE_MASK_SHARED, error);
}

static gboolean
read_anchor (Reader *reader, const DyeLine *key, GError **error)
{
  g_autoptr (DyeRamp) ramp = dye_parse_colors (key->value, NULL, error);

  if (ramp == NULL)
    return FALSE;
  if (ramp->length != 1 || ramp->entries[0].keep)
    return dye_fail (error, _ ("anchor= takes one colour of the art, as in anchor=#de9e41."));
  reader->part->anchor = dye_color_opaque (ramp->entries[0].color);
  return TRUE;
}

static gboolean
read_cycle (Reader *reader, const DyeLine *key, GError **error)
{
  return dye_parse_cycle (key->value, &reader->part->cycle, error);
}

static gboolean
read_picks (Reader *reader, const DyeLine *key, GError **error)
{
  return dye_parse_points (key->value, reader->clicks->picks, error);
}

static gboolean
read_skips (Reader *reader, const DyeLine *key, GError **error)
{
  return dye_parse_points (key->value, reader->clicks->skips, error);
}

static gboolean
read_palette (Reader *reader, const DyeLine *key, GError **error)
{
  g_autofree char *reference = key->value[0] == '@' ? dye_list_unquote (key->value + 1) : NULL;
  g_autoptr (DyeRamp) listed =
      reference != NULL
          ? dye_reference_read_colors (reference, reader->folder, reader->context, error)
          : dye_parse_colors (key->value, NULL, error);

  if (listed == NULL)
    return FALSE;
  reader->recipe->palette = dye_ramp_copy_distinct (listed);
  return reader->recipe->palette->length > 0
         || dye_fail (error, _ ("palette= lists no colour. Write the colours, or @FILE."));
}

static gboolean
read_choice (Reader *reader, const DyeLine *key, GError **error)
{
  DyeChoice *choice = dye_variant_add_choice (reader->variant, key->name);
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
  const char *known[16] = { NULL };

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
  static const Rule rules[] = {
    { "version", NULL },
    { "palette", read_palette },
    { "picks", read_picks },
    { "skips", read_skips },
    { NULL },
  };

  reader->clicks = &reader->recipe->clicks;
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
    { "soft-mask", read_soft_mask },
    { "shared-mask", read_shared_mask },
    { "anchor", read_anchor },
    { "cycle", read_cycle },
    { "picks", read_picks },
    { "skips", read_skips },
    { NULL },
  };

  if (reader->recipe->parts->len == MOST_PARTS)
    return dye_fail (error, _ ("%s has more than the limit of 4,096 parts."), reader->origin);

  reader->part = dye_part_new (section->name);
  reader->part->where = describe_place (reader, section);
  reader->clicks = &reader->part->clicks;
  g_ptr_array_add (reader->recipe->parts, reader->part);
  if (!read_keys (reader, section, rules, error))
    return FALSE;
  dye_part_align (reader->part, reader->context->table);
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
dye_recipe_read (const char *reference, const DyeRecipeContext *context, GError **error)
{
  g_autofree char *path =
      dye_reference_locate (reference, ".", context != NULL ? context->document : NULL, error);
  g_autoptr (GBytes) bytes = path != NULL ? dye_read_file (path, error) : NULL;

  if (bytes == NULL)
    return NULL;

  g_autofree char *folder = g_path_get_dirname (path);
  if (context != NULL && context->outputs != NULL)
    dye_outputs_add_input (context->outputs, path);
  return dye_recipe_parse (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), path, folder,
                           context, error);
}

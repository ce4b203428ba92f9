#include "recipe/references.h"

#include "base/name-list.h"
#include "base/names.h"
#include "formats/image/png-file.h"
#include "formats/palette/palette.h"
#include "recipe/alignment.h"
#include "recipe/sections.h"

#define HOST_PREFIX "gimp:"
#define FOLDER_MARK "{folder}"
#define NAME_MARK "{name}"

static char *
join_path (const char *folder, const char *file)
{
  return g_path_is_absolute (file) || g_str_equal (folder, ".")
             ? g_strdup (file)
             : g_build_filename (folder, file, NULL);
}

/* Whether the file depends on the sprite. One that really has the braces in its name does not. */
static gboolean
is_per_sprite (const char *reference, const char *folder)
{
  if (strstr (reference, FOLDER_MARK) == NULL && strstr (reference, NAME_MARK) == NULL)
    return FALSE;

  g_autofree char *literal = dye_palette_find_file (reference, folder);
  return !g_file_test (literal, G_FILE_TEST_EXISTS);
}

char *
dye_reference_expand (const char *reference, const char *folder, const char *input)
{
  if (input == NULL || !is_per_sprite (reference, folder))
    return join_path (folder, reference);

  g_autofree char *own_folder = g_path_get_dirname (input);
  g_autofree char *stem = dye_path_stem (input);
  g_autoptr (GString) file = g_string_new (NULL);

  /* It is done in one pass, since the sprite's own path may have such braces too. */
  for (const char *at = reference; *at != '\0'; at++)
    {
      const char *value = g_str_has_prefix (at, FOLDER_MARK) ? own_folder
                          : g_str_has_prefix (at, NAME_MARK) ? stem
                                                             : NULL;

      g_string_append_len (file, value != NULL ? value : at, value != NULL ? -1 : 1);
      at = value != NULL ? strchr (at, '}') : at;
    }
  return join_path (g_str_has_prefix (reference, FOLDER_MARK) ? "." : folder, file->str);
}

char *
dye_reference_locate (const char *reference, const char *folder, const DyeDocument *document,
                      GError **error)
{
  if (folder == NULL)
    return dye_fail_null (error, _ ("A stored recipe cannot refer to the file %s."), reference);
  if (document == NULL || document->path != NULL)
    return dye_reference_expand (reference, folder, document != NULL ? document->path : NULL);
  if (strstr (reference, FOLDER_MARK) != NULL && is_per_sprite (reference, folder))
    return dye_fail_null (error,
                          _ ("\"%s\" is not one saved file, so there is no {folder} for %s."),
                          document->name, reference);

  g_autofree char *unsaved = g_strconcat (document->name, ".xcf", NULL);
  return dye_reference_expand (reference, folder, unsaved);
}

static DyePalette *
read_from_host (const char *name, DyeDocument *document, GError **error)
{
  if (document == NULL || document->host->find_palette == NULL)
    return dye_fail_null (error,
                          _ ("GIMP's palette \"%s\" can only be read inside GIMP. Name its .gpl "
                             "file instead."),
                          name);

  DyeRamp *ramp = document->host->find_palette (document, name);
  if (ramp == NULL)
    {
      g_auto (GStrv) names = document->host->list_palettes (document);
      g_autofree char *hint = dye_name_suggest (name, (const char *const *) names);

      return dye_fail_null (error, _ ("GIMP has no palette \"%s\".%s"), name, hint);
    }

  DyePalette *palette = g_new0 (DyePalette, 1);
  g_clear_pointer (&ramp->name, g_free);
  palette->path = g_strconcat (name, ".gpl", NULL);
  palette->ramps = dye_ramps_new ();
  g_ptr_array_add (palette->ramps, ramp);
  return palette;
}

/* A map comes after the ramp of its keys, which is no ramp to recolour with. */
static void
drop_keys_of_maps (GPtrArray *ramps)
{
  for (guint i = ramps->len - 1; i > 0; i--)
    {
      const DyeRamp *map = ramps->pdata[i];
      const DyeRamp *before = ramps->pdata[i - 1];

      if (map->keys != NULL && before->keys == NULL && dye_ramp_equal (before, map->keys))
        g_ptr_array_remove_index (ramps, i - 1);
    }
}

static DyePalette *
read_palette (const char *reference, const char *folder, const DyeRecipeContext *context,
              GError **error)
{
  const DyePaletteOptions options = { .format = context->format,
                                      .columns = context->columns,
                                      .wrapped = context->wrapped,
                                      .reporter = context->reporter };

  if (g_str_has_prefix (reference, HOST_PREFIX))
    return read_from_host (reference + strlen (HOST_PREFIX), context->document, error);

  g_autofree char *path = dye_reference_locate (reference, folder, context->document, error);
  DyePalette *palette = path != NULL ? dye_palette_read (path, NULL, &options, error) : NULL;
  if (palette != NULL && context->outputs != NULL)
    dye_outputs_add_input (context->outputs, palette->path);
  return palette;
}

DyeRamp *
dye_reference_read_ramp (const char *reference, const char *folder, const char *name,
                         gboolean first, const DyeRecipeContext *context, GError **error)
{
  g_autoptr (DyePalette) palette = read_palette (reference, folder, context, error);

  if (palette == NULL)
    return NULL;
  if (!first)
    drop_keys_of_maps (palette->ramps);

  const DyeRamp *ramp = palette->ramps->pdata[0];
  if (palette->ramps->len > 1 && (!first || ramp->name != NULL))
    return dye_fail_null (error,
                          _ ("%s holds %u ramps, and one is needed here. Pick it with #NAME, or "
                             "take them all with ramps=."),
                          reference, palette->ramps->len);
  return dye_ramp_copy (ramp, name);
}

DyeRamp *
dye_reference_read_colors (const char *reference, const char *folder,
                           const DyeRecipeContext *context, GError **error)
{
  g_autoptr (DyePalette) palette = read_palette (reference, folder, context, error);

  return palette != NULL ? dye_palette_join (palette->ramps) : NULL;
}

gboolean
dye_part_read_mask_file (DyePart *part, const char *value, const char *folder,
                         const DyeRecipeContext *context, GError **error)
{
  if (g_str_has_prefix (value, DYE_RECIPE_INLINE_PNG))
    {
      gsize size;
      guchar *data = g_base64_decode (value + strlen (DYE_RECIPE_INLINE_PNG), &size);
      g_autoptr (GBytes) bytes = g_bytes_new_take (data, size);

      part->mask_image = dye_png_decode (bytes, error);
      return part->mask_image != NULL;
    }

  g_autofree char *reference = dye_list_unquote (value + 1);
  g_autofree char *path = dye_reference_locate (reference, folder, context->document, error);
  if (path == NULL)
    return FALSE;

  if (!is_per_sprite (reference, folder) || g_file_test (path, G_FILE_TEST_EXISTS))
    {
      if (context->outputs != NULL)
        dye_outputs_add_input (context->outputs, path);
      part->mask_image = dye_png_read (path, error);
    }
  else if (part->mask_kind == DYE_MASK_SHARED)
    part->mask_image = dye_image_new (1, 1, error);
  else
    part->mask_file = g_steal_pointer (&path);
  return part->mask_image != NULL || part->mask_file != NULL;
}

/* How many of the unnamed @rows of a file are not ramps to recolour with: 1 for a base, else 0. */
static guint
count_base_rows (const DyePart *part, const GPtrArray *rows, const DyeRecipeContext *context)
{
  return rows->len > 1
         && (context->table != NULL
             || (part->base != NULL && dye_ramp_equal (rows->pdata[0], part->base)));
}

/* Adds the rows of a picture, or the only ramp or map of a file, from row @skipped on. */
static void
add_unnamed (DyePart *part, const DyePalette *palette, gboolean is_first, guint skipped)
{
  g_autofree char *stem = dye_path_stem (palette->path);
  const GPtrArray *rows = palette->ramps;

  for (guint i = skipped; i < rows->len; i++)
    {
      const DyeRamp *row = rows->pdata[i];
      const guint number = i - skipped + 1;
      const gboolean is_numbered = is_first && (rows->len > 1 || row->keys != NULL);
      g_autofree char *name = is_numbered               ? g_strdup_printf ("%u", number)
                              : rows->len - skipped > 1 ? g_strdup_printf ("%s-%u", stem, number)
                                                        : g_strdup (stem);

      g_ptr_array_add (part->ramps, dye_ramp_copy (row, name));
    }
}

static gboolean
is_source_name (const char *name)
{
  return dye_name_equal (name, "source") || dye_name_equal (name, DYE_BASE);
}

/* A ramp that its file calls the source is no variant: it leaves the list. */
static void
take_source (DyePart *part, guint from)
{
  for (guint i = from; i < part->ramps->len; i++)
    {
      const DyeRamp *ramp = part->ramps->pdata[i];

      if (!is_source_name (ramp->name))
        continue;
      if (part->base == NULL)
        part->base = dye_ramp_copy (ramp->keys != NULL ? ramp->keys : ramp, DYE_BASE);
      if (dye_ramp_equal (ramp, part->base) || dye_name_equal (ramp->name, DYE_BASE))
        g_ptr_array_remove_index (part->ramps, i--);
    }
}

/* Gives each entry that keeps the colour of the base, so that the base can then be replaced. */
static void
spell_out_ramps (DyePart *part)
{
  for (guint i = 0; i < part->ramps->len; i++)
    {
      DyeRamp *ramp = part->ramps->pdata[i];

      for (guint j = 0; j < MIN (ramp->length, part->base->length); j++)
        if (ramp->entries[j].keep)
          ramp->entries[j] = part->base->entries[j];
    }
}

static gboolean
take_named_base (DyePart *part, const char *name, GError **error)
{
  /* When the base is a map, the art is drawn in its new colours. So each other map must say what
   * becomes of every entry, even of those that it would keep. */
  dye_part_add_keys_to_base (part);
  if (part->base != NULL)
    {
      dye_part_align (part, NULL);
      spell_out_ramps (part);
    }

  for (guint i = 0; i < part->ramps->len; i++)
    if (dye_name_equal (((const DyeRamp *) part->ramps->pdata[i])->name, name))
      {
        dye_ramp_free (part->base);
        part->base = dye_ramp_copy (part->ramps->pdata[i], DYE_BASE);
        return TRUE;
      }
  if (part->base != NULL && is_source_name (name))
    return TRUE;

  g_autofree char *hint = dye_name_suggest_among (name, part->ramps);
  return dye_fail (error, _ ("The palette has no ramp \"%s\" to be the base.%s"), name, hint);
}

gboolean
dye_part_add_palettes (DyePart *part, const char *const *references, const char *folder,
                       const char *base_name, const DyeRecipeContext *context, GError **error)
{
  const guint n_own = part->ramps->len;
  const gboolean had_base = part->base != NULL || context->table != NULL;

  for (guint i = 0; references[i] != NULL; i++)
    {
      g_autoptr (DyePalette) palette = read_palette (references[i], folder, context, error);

      if (palette == NULL)
        return FALSE;
      drop_keys_of_maps (palette->ramps);

      const DyeRamp *first = palette->ramps->pdata[0];
      if (first->name != NULL)
        g_ptr_array_extend_and_steal (part->ramps, g_steal_pointer (&palette->ramps));
      else if (i == 0 && !had_base && base_name == NULL && first->keys == NULL)
        {
          part->base = dye_ramp_copy (first, DYE_BASE);
          add_unnamed (part, palette, TRUE, 1);
        }
      else
        add_unnamed (part, palette, i == 0, count_base_rows (part, palette->ramps, context));
    }

  if (base_name != NULL && !take_named_base (part, base_name, error))
    return FALSE;
  take_source (part, n_own);
  if (!had_base)
    dye_part_add_keys_to_base (part);
  part->seeks_base = part->base == NULL;
  part->takes_whole_files = TRUE;
  return TRUE;
}

void
dye_reference_list_file (const char *reference, const char *folder, const char *input,
                         GStrvBuilder *paths)
{
  g_autofree char *expanded = dye_reference_expand (reference, folder, input);
  g_autofree char *path = dye_palette_find_file (expanded, NULL);

  g_strv_builder_add (paths, path);
}

static void
list_value (const DyeLine *key, const char *folder, const char *input, GStrvBuilder *paths)
{
  if (key->value[0] != '@' || g_str_has_prefix (key->value, DYE_RECIPE_INLINE_PNG))
    return;

  /* Only ramps= is a list, so elsewhere a ";" belongs to the file's name. */
  g_auto (GStrv) items = dye_list_split (key->value, g_str_equal (key->word, "ramps") ? ";" : "");
  for (char **item = items; *item != NULL; item++)
    {
      g_autofree char *reference = dye_list_unquote (*item + 1);

      dye_reference_list_file (reference, folder, input, paths);
    }
}

void
dye_references_list (const char *text, gsize length, const char *folder, const char *input,
                     GStrvBuilder *paths)
{
  g_autoptr (GPtrArray) sections = dye_sections_parse (text, length, "", NULL);

  for (guint i = 0; sections != NULL && i < sections->len; i++)
    {
      const DyeLine *section = sections->pdata[i];

      for (guint j = 0; j < section->keys->len; j++)
        list_value (section->keys->pdata[j], folder, input, paths);
    }
}

#include "recolor/import.h"

#include "base/names.h"
#include "formats/palette/palette.h"
#include "recipe/alignment.h"
#include "recipe/palette-layers.h"
#include "recipe/references.h"
#include "recolor/base-search.h"

static DyePalette *
read_file (const DyeImport *import, DyeReporter *reporter, GError **error)
{
  const DyePaletteOptions reading = { .format = import->context.format,
                                      .columns = import->context.columns,
                                      .wrapped = import->context.wrapped,
                                      .reporter = reporter,
                                      .whole_names = TRUE };

  return dye_palette_read (import->file, NULL, &reading, error);
}

DyePalette *
dye_import_read (const DyeImport *import, GError **error)
{
  return read_file (import, NULL, error);
}

gboolean
dye_import_to_host (const DyeImport *import, GError **error)
{
  DyeDocument *document = import->context.document;
  DyeReporter *reporter = import->context.reporter;
  g_autoptr (DyePalette) palette = read_file (import, reporter, error);

  if (palette == NULL)
    return FALSE;

  g_autoptr (GPtrArray) ramps = dye_palette_resolve (palette->ramps);
  g_autofree char *stem = dye_path_stem (palette->path);
  for (guint i = 0; i < ramps->len; i++)
    {
      const DyeRamp *ramp = ramps->pdata[i];
      g_autofree char *row = i > 0 ? g_strdup_printf ("%u", i) : NULL;
      g_autofree char *name = g_strjoin (" ", stem, ramp->name != NULL ? ramp->name : row, NULL);
      g_autoptr (DyeRamp) named = dye_ramp_copy (ramp, name);

      if (dye_ramp_has_alpha (ramp))
        dye_warn (reporter, _ ("GIMP's palettes have no alpha, so \"%s\" is made opaque."), name);
      document->host->add_palette (document, named);
    }
  return TRUE;
}

/* A ramp that comes again takes the place of the older one. */
static void
replace_older (DyePart *part, guint n_older)
{
  for (guint i = n_older; i < part->ramps->len; i++)
    for (guint j = 0; j < n_older; j++)
      if (dye_name_equal (((DyeRamp *) part->ramps->pdata[i])->name,
                          ((DyeRamp *) part->ramps->pdata[j])->name))
        {
          dye_ramp_free (part->ramps->pdata[j]);
          part->ramps->pdata[j] = g_ptr_array_steal_index (part->ramps, i--);
          break;
        }
}

/* The part called @name as its palette layer has it, or a new one. */
static DyePart *
start_part (const DyeImport *import, const DyeRecipe *layers, const char *name)
{
  const int index = dye_recipe_find_part (layers, name);
  DyePart *part = index >= 0 ? dye_part_copy (layers->parts->pdata[index]) : dye_part_new (name);

  g_clear_pointer (&part->where, g_free);
  if (import->replaces)
    g_ptr_array_set_size (part->ramps, 0);
  if (import->replaces || import->base != NULL)
    g_clear_pointer (&part->base, dye_ramp_free);
  return part;
}

static gboolean
import_part (const DyeImport *import, const DyeRecipe *layers, const char *name,
             const char *reference, DyeRecipe *imported, GError **error)
{
  const DyeRecipeContext *context = &import->context;
  g_autoptr (DyeRecipe) recipe = dye_recipe_new ();
  DyePart *part = start_part (import, layers, name);
  const guint n_older = part->ramps->len;

  g_ptr_array_add (recipe->parts, part);
  if (!dye_part_add_palettes (part, (const char *[]){ reference, NULL }, ".", import->base, context,
                              error))
    return FALSE;
  replace_older (part, n_older);
  dye_part_align (part, NULL);

  /* One ramp alone needs no seeking: it can only be the base. */
  if (part->base == NULL && part->ramps->len == 1)
    part->base = g_ptr_array_steal_index (part->ramps, 0);
  if (!dye_recipe_find_bases (recipe, context->document, NULL, context->reporter, error)
      || !dye_recipe_check (recipe, error))
    return dye_error_locate (error, reference);
  g_ptr_array_add (imported->parts, g_ptr_array_steal_index (recipe->parts, 0));
  return TRUE;
}

/* The groups of the ramps that a file gives, each once. */
static GPtrArray *
list_groups (const DyePalette *palette)
{
  GPtrArray *groups = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; palette != NULL && i < palette->ramps->len; i++)
    {
      const char *name = ((const DyeRamp *) palette->ramps->pdata[i])->name;
      const char *slash = name != NULL ? strchr (name, '/') : NULL;
      g_autofree char *group = slash != NULL ? g_strndup (name, slash - name) : NULL;

      if (group != NULL && !g_ptr_array_find_with_equal_func (groups, group, g_str_equal, NULL))
        g_ptr_array_add (groups, g_steal_pointer (&group));
    }
  return groups;
}

/* Each group that is called like a layer becomes the part of that layer. */
static gboolean
import_groups (const DyeImport *import, const DyeRecipe *layers, const char *path,
               const GPtrArray *groups, DyeRecipe *imported, GError **error)
{
  g_autoptr (GString) left_out = g_string_new (NULL);
  guint n_imported = 0;

  for (guint i = 0; i < groups->len; i++)
    {
      const char *group = groups->pdata[i];
      const DyeLayer *layer = dye_document_find_layer (import->context.document, group, NULL);
      g_autofree char *reference = g_strjoin ("#", path, group, NULL);

      if (layer == NULL)
        g_string_append_printf (left_out, "%s%s", left_out->len > 0 ? ", " : "", group);
      else if (!import_part (import, layers, layer->name, reference, imported, error))
        return FALSE;
      n_imported += layer != NULL;
    }
  if (n_imported == 0)
    return dye_fail (error,
                     _ ("%s holds groups of ramps, and none is called like a layer: %s. Choose one "
                        "by adding #GROUP to the file's name."),
                     path, left_out->str);
  if (left_out->len > 0)
    dye_warn (import->context.reporter,
              _ ("These groups are left out, since no layer is called like them: %s."),
              left_out->str);
  return TRUE;
}

static gboolean
import_all (const DyeImport *import, DyeRecipe *imported, GError **error)
{
  const char *file = import->file;
  const char *name = import->part;
  g_autoptr (DyeRecipe) layers =
      dye_palette_layers_read (import->context.document, import->context.columns, error);

  if (layers == NULL)
    return FALSE;

  /* This is only a look ahead. What is wrong with the file comes out when it is imported. */
  g_autoptr (DyePalette) palette = dye_import_read (import, NULL);
  g_autoptr (GPtrArray) groups = list_groups (palette);

  if (groups->len <= 1)
    return import_part (import, layers, name != NULL ? name : DYE_DEFAULT_PART, file, imported,
                        error);
  if (name == NULL)
    return import_groups (import, layers, palette->path, groups, imported, error);

  g_autofree char *reference = g_strjoin ("#", palette->path, name, NULL);
  return import_part (import, layers, name, reference, imported, error);
}

DyeRecipe *
dye_import_parts (const DyeImport *import, GError **error)
{
  g_autoptr (DyeRecipe) imported = dye_recipe_new ();

  return import_all (import, imported, error) ? g_steal_pointer (&imported) : NULL;
}

gboolean
dye_import_to_layers (const DyeImport *import, GError **error)
{
  const DyeRecipeContext *context = &import->context;
  g_autoptr (DyeRecipe) imported = dye_import_parts (import, error);

  for (guint i = 0; imported != NULL && i < imported->parts->len; i++)
    if (!dye_palette_layer_write (context->document, imported->parts->pdata[i], context->columns,
                                  error))
      return FALSE;
  return imported != NULL;
}

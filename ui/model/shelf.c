#include "model/shelf.h"

#include "analysis/naming.h"
#include "analysis/roles.h"
#include "base/names.h"
#include "base/outputs.h"
#include "effects/dye.h"
#include "formats/palette/palette.h"
#include "recipe/references.h"

#include <glib/gstdio.h>

static const struct
{
  const char *file;
  guint room;
} shelves[] = {
  [DYE_SHELF_COPIED] = { "copied-ramp.json", 1 },
  [DYE_SHELF_FAVOURITES] = { "favourite-ramps.json", G_MAXINT },
  [DYE_SHELF_PALETTES] = { "recent-palettes.json", 5 },
};

static char *
find_path (DyeShelf shelf)
{
  return g_build_filename (g_get_user_config_dir (), "spritedye", shelves[shelf].file, NULL);
}

static char *
name_after (const char *path)
{
  char *name = g_filename_display_basename (path);
  char *dot = strrchr (name, '.');

  if (dot != NULL && dot != name)
    *dot = '\0';
  return name;
}

static GPtrArray *
read_palette_file (const char *path, GError **error)
{
  g_autoptr (DyePalette) palette = dye_palette_read (path, NULL, &(DyePaletteOptions){ 0 }, error);
  GPtrArray *ramps = palette != NULL ? dye_palette_resolve (palette->ramps) : NULL;
  g_autofree char *stem = name_after (path);

  for (guint i = 0; ramps != NULL && i < ramps->len; i++)
    {
      DyeRamp *ramp = ramps->pdata[i];

      if (ramp->name == NULL)
        ramp->name = ramps->len > 1 ? g_strdup_printf ("%s %u", stem, i + 1) : g_strdup (stem);
    }
  return ramps;
}

GPtrArray *
dye_shelf_read (DyeShelf shelf, GError **error)
{
  g_autofree char *path = find_path (shelf);

  return g_file_test (path, G_FILE_TEST_EXISTS) ? read_palette_file (path, error)
                                                : dye_ramps_new ();
}

static gboolean
write_shelf (DyeShelf shelf, const GPtrArray *ramps, GError **error)
{
  g_autofree char *path = find_path (shelf);

  /* A palette file must hold a ramp, so an empty shelf is no file. */
  if (ramps->len == 0)
    {
      g_remove (path);
      return TRUE;
    }

  g_autoptr (GBytes) bytes = dye_palette_encode (ramps, path, &(DyePaletteOptions){ 0 }, error);
  g_autoptr (DyeOutputs) outputs = dye_outputs_new ();

  return bytes != NULL
         && dye_outputs_write (outputs, path, g_bytes_get_data (bytes, NULL),
                               g_bytes_get_size (bytes), error)
         && dye_outputs_commit (outputs, error);
}

static GPtrArray *
read_without (DyeShelf shelf, const DyeRamp *ramp, GError **error)
{
  GPtrArray *ramps = dye_shelf_read (shelf, error);

  for (guint i = ramps != NULL ? ramps->len : 0; i-- > 0;)
    if (dye_ramp_equal (ramps->pdata[i], ramp))
      g_ptr_array_remove_index (ramps, i);
  return ramps;
}

gboolean
dye_shelf_put (DyeShelf shelf, const DyeRamp *ramp, GError **error)
{
  g_autoptr (GPtrArray) ramps = read_without (shelf, ramp, error);

  if (ramps == NULL)
    return FALSE;
  g_ptr_array_set_size (ramps, (int) MIN (ramps->len, shelves[shelf].room - 1));

  /* In a palette file, a slash would start a group. */
  g_autofree char *wish = g_strdelimit (g_strdup (ramp->name), "/", ' ');
  g_autofree char *name = dye_name_unused (ramps, wish);

  g_ptr_array_insert (ramps, 0, dye_ramp_copy (ramp, name));
  return write_shelf (shelf, ramps, error);
}

gboolean
dye_shelf_remove (DyeShelf shelf, const DyeRamp *ramp, GError **error)
{
  g_autoptr (GPtrArray) ramps = read_without (shelf, ramp, error);

  return ramps != NULL && write_shelf (shelf, ramps, error);
}

static DyeRamp *
add_named (GPtrArray *ramps, const DyePart *part, const DyeRamp *colors, const char *name)
{
  g_autofree char *whole = g_strjoin (" ", name, part->name, NULL);
  DyeRamp *ramp = dye_ramp_copy (colors, whole);

  for (guint i = 0; i < ramp->length; i++)
    if (ramp->entries[i].keep)
      ramp->entries[i] = part->base->entries[i];
  g_ptr_array_add (ramps, ramp);
  return ramp;
}

static void
add_part_ramps (GPtrArray *ramps, const DyeRecipe *recipe, const DyePart *part)
{
  const DyeColor anchor = dye_part_main_color (part);

  add_named (ramps, part, part->base, DYE_BASE);
  for (guint i = 0; i < part->ramps->len; i++)
    add_named (ramps, part, part->ramps->pdata[i], ((const DyeRamp *) part->ramps->pdata[i])->name);
  for (guint i = 0; i < recipe->variants->len; i++)
    {
      const DyeVariant *variant = recipe->variants->pdata[i];
      const DyeChoice *choice = dye_variant_find_choice (variant, part->name);
      DyeColor dye;

      if (choice == NULL || !dye_filter_find_dye (choice->effects, &dye))
        continue;

      DyeRamp *ramp = add_named (ramps, part, part->base, variant->name);

      for (guint entry = 0; entry < ramp->length; entry++)
        ramp->entries[entry].color = dye_color_dye (ramp->entries[entry].color, anchor, dye);
    }
}

GPtrArray *
dye_ramps_read_file (const char *path, GError **error)
{
  if (!dye_path_has_extension (path, ".dye"))
    return read_palette_file (path, error);

  g_autoptr (DyeRecipe) recipe = dye_recipe_read (path, &(DyeRecipeContext){ 0 }, error);
  g_autoptr (GPtrArray) ramps = dye_ramps_new ();
  g_autofree char *shown = name_after (path);

  if (recipe == NULL || !dye_recipe_check (recipe, error))
    return NULL;
  for (guint i = 0; i < recipe->parts->len; i++)
    if (((const DyePart *) recipe->parts->pdata[i])->base != NULL)
      add_part_ramps (ramps, recipe, recipe->parts->pdata[i]);
  if (ramps->len == 0)
    return dye_fail_null (error, _ ("“%s” has no ramps."), shown);
  return g_steal_pointer (&ramps);
}

DyeRamp *
dye_project_palette_read (const char *path, GError **error)
{
  g_autoptr (DyeRamp) colors =
      dye_reference_read_colors (path, ".", &(DyeRecipeContext){ 0 }, error);
  g_autoptr (DyeRamp) palette = colors != NULL ? dye_ramp_copy_distinct (colors) : NULL;

  if (palette == NULL)
    return NULL;
  palette->name = name_after (path);
  if (palette->length == 0)
    return dye_fail_null (error, _ ("“%s” has no colours."), palette->name);
  return g_steal_pointer (&palette);
}

char *
dye_ramp_print_codes (const DyeRamp *ramp)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < ramp->length; i++)
    g_string_append_printf (text, "%s%s", i > 0 ? " " : "",
                            dye_color_name (ramp->entries[i].color).text);
  return g_string_free (text, FALSE);
}

DyeRamp *
dye_ramp_parse_codes (const char *text)
{
  g_auto (GStrv) words = g_strsplit_set (text, " \t\r\n,;", -1);
  g_autoptr (DyeRamp) ramp = dye_ramp_new (NULL);

  for (char **word = words; *word != NULL; word++)
    {
      DyeColor color;

      if (**word == '\0')
        continue;
      if (!dye_color_parse (*word, &color))
        return NULL;
      dye_ramp_append (ramp, color);
    }

  /* One code is a colour that was copied for another purpose. */
  return ramp->length > 1 ? g_steal_pointer (&ramp) : NULL;
}

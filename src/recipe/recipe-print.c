#include "base/name-list.h"
#include "formats/image/png-file.h"
#include "recipe/recipe-text.h"

static void
print_head (GString *text, const char *before, const char *name, const char *after)
{
  g_string_append (text, before);
  dye_list_append_name (text, name);
  g_string_append (text, after);
}

static void
print_colors (GString *text, const DyeRamp *ramp)
{
  for (guint i = 0; i < ramp->length; i++)
    g_string_append_printf (text, "%s%s", i > 0 ? " " : "",
                            ramp->entries[i].keep ? "-"
                                                  : dye_color_name (ramp->entries[i].color).text);
  g_string_append_c (text, '\n');
}

static void
print_names (GString *text, const char *key, GStrv names)
{
  if (names == NULL || names[0] == NULL)
    return;
  g_string_append (text, key);
  dye_list_append (text, (const char *const *) names, ";");
  g_string_append_c (text, '\n');
}

static void
print_effects (GString *text, const DyeFilter *effects)
{
  g_autofree char *line = g_strdelimit (g_strdup (effects->text), "\r\n", ' ');

  g_string_append (text, g_strstrip (line));
}

static void
print_mask (GString *text, const DyePart *part)
{
  if (part->mask != NULL)
    print_head (text, "mask=", part->mask, "\n");
  if (part->mask_image != NULL)
    {
      g_autoptr (GBytes) png = dye_png_encode (part->mask_image);
      g_autofree char *code =
          g_base64_encode (g_bytes_get_data (png, NULL), g_bytes_get_size (png));

      g_string_append_printf (text, "mask=" DYE_RECIPE_INLINE_PNG "%s\n", code);
    }
}

static void
print_part (GString *text, const DyePart *part, gboolean whole)
{
  const gboolean on_layer = !whole && part->palette_layer != NULL;
  g_autoptr (GString) keys = g_string_new (NULL);

  print_names (keys, "layers=", part->layers);
  print_mask (keys, part);
  if (part->base != NULL && !on_layer)
    print_colors (g_string_append (keys, "base="), part->base);
  for (guint i = on_layer ? part->n_layer_ramps : 0; i < part->ramps->len; i++)
    {
      const DyeRamp *ramp = part->ramps->pdata[i];

      print_head (keys, "ramp.", ramp->name, "=");
      print_colors (keys, ramp);
    }
  if (part->fixed->length > 0)
    print_colors (g_string_append (keys, "fixed="), part->fixed);

  if (keys->len > 0 || !on_layer)
    print_head (text, "\n[part ", part->name, "]\n");
  g_string_append (text, keys->str);
}

static void
print_choice (GString *text, const DyeChoice *choice)
{
  const gboolean has_ramps = choice->ramps != NULL && choice->ramps[0] != NULL;

  if (!has_ramps && choice->effects == NULL)
    return;
  print_head (text, "part.", choice->part, "=");
  if (has_ramps)
    dye_list_append (text, (const char *const *) choice->ramps, "+");
  if (choice->effects != NULL)
    print_effects (g_string_append (text, has_ramps ? " | " : ""), choice->effects);
  g_string_append_c (text, '\n');
}

static void
print_variant (GString *text, const DyeVariant *variant)
{
  print_head (text, "\n[variant ", variant->name, "]\n");
  for (guint i = 0; i < variant->choices->len; i++)
    print_choice (text, variant->choices->pdata[i]);
  print_names (text, "show=", variant->show);
  print_names (text, "hide=", variant->hide);
  if (variant->effects != NULL)
    {
      print_effects (g_string_append (text, "effects="), variant->effects);
      g_string_append_c (text, '\n');
    }
}

char *
dye_recipe_print (const DyeRecipe *recipe, gboolean whole)
{
  GString *text = g_string_new ("[spritedye]\nversion=" G_STRINGIFY (DYE_RECIPE_VERSION) "\n");

  for (guint i = 0; i < recipe->parts->len; i++)
    print_part (text, recipe->parts->pdata[i], whole);
  for (guint i = 0; i < recipe->variants->len; i++)
    print_variant (text, recipe->variants->pdata[i]);
  return g_string_free (text, FALSE);
}

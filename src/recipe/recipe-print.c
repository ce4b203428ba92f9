#include "base/name-list.h"
#include "effects/dye.h"
#include "recipe/mask-files.h"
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
print_points (GString *text, const char *key, const GArray *points)
{
  for (guint i = 0; i < points->len; i++)
    g_string_append_printf (
        text, "%s%d,%d%s", i == 0 ? key : "", g_array_index (points, DyePoint, i).x,
        g_array_index (points, DyePoint, i).y, i + 1 < points->len ? ";" : "\n");
}

static void
print_clicks (GString *text, const DyeClicks *clicks)
{
  print_points (text, "picks=", clicks->picks);
  print_points (text, "skips=", clicks->skips);
}

static void
print_mask (GString *text, const DyePart *part)
{
  static const char *const keys[] = {
    [DYE_MASK_HARD] = "mask=",
    [DYE_MASK_SOFT] = "soft-mask=",
    [DYE_MASK_SHARED] = "shared-mask=",
  };

  if (part->mask_file != NULL)
    print_head (g_string_append (text, keys[part->mask_kind]), "@", part->mask_file, "\n");
  else if (part->mask != NULL)
    print_head (text, keys[part->mask_kind], part->mask, "\n");
  else if (part->mask_image != NULL)
    {
      g_autoptr (GBytes) png = dye_part_encode_mask (part);
      g_autofree char *code =
          g_base64_encode (g_bytes_get_data (png, NULL), g_bytes_get_size (png));

      g_string_append_printf (text, "%s" DYE_RECIPE_INLINE_PNG "%s\n", keys[part->mask_kind], code);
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
  if (part->anchor.a > 0)
    g_string_append_printf (keys, "anchor=%s\n", dye_color_name (part->anchor).text);
  if (part->cycle.milliseconds > 0 && part->cycle.last == DYE_CYCLE_TO_END)
    g_string_append_printf (keys, "cycle=%ums\n", part->cycle.milliseconds);
  else if (part->cycle.milliseconds > 0)
    g_string_append_printf (keys, "cycle=%u-%u %ums\n", part->cycle.first + 1, part->cycle.last + 1,
                            part->cycle.milliseconds);
  print_clicks (keys, &part->clicks);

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

static gboolean
has_clicks (const DyeClicks *clicks)
{
  return clicks->picks->len > 0 || clicks->skips->len > 0;
}

static gboolean
part_needs_version_2 (const DyePart *part)
{
  return part->mask_kind != DYE_MASK_HARD || part->anchor.a > 0 || part->cycle.milliseconds > 0
         || has_clicks (&part->clicks);
}

static gboolean
variant_needs_version_2 (const DyeVariant *variant)
{
  for (guint i = 0; i < variant->choices->len; i++)
    if (dye_filter_find_dye (((const DyeChoice *) variant->choices->pdata[i])->effects, NULL))
      return TRUE;
  return dye_filter_find_dye (variant->effects, NULL);
}

/* The oldest version that can hold @recipe, so that older programs read all that they can. */
static int
find_version (const DyeRecipe *recipe)
{
  gboolean needs_2 = recipe->palette != NULL || has_clicks (&recipe->clicks);

  for (guint i = 0; i < recipe->parts->len; i++)
    needs_2 |= part_needs_version_2 (recipe->parts->pdata[i]);
  for (guint i = 0; i < recipe->variants->len; i++)
    needs_2 |= variant_needs_version_2 (recipe->variants->pdata[i]);
  return needs_2 ? 2 : 1;
}

char *
dye_recipe_print (const DyeRecipe *recipe, gboolean whole)
{
  GString *text = g_string_new (NULL);

  g_string_append_printf (text, "[spritedye]\nversion=%d\n", find_version (recipe));
  if (recipe->palette != NULL)
    print_colors (g_string_append (text, "palette="), recipe->palette);
  print_clicks (text, &recipe->clicks);
  for (guint i = 0; i < recipe->parts->len; i++)
    print_part (text, recipe->parts->pdata[i], whole);
  for (guint i = 0; i < recipe->variants->len; i++)
    print_variant (text, recipe->variants->pdata[i]);
  return g_string_free (text, FALSE);
}

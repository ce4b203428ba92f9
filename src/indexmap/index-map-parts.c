/* What a game needs to know of a part to choose its colours while it runs. */
#include "base/names.h"
#include "effects/dye.h"
#include "indexmap/index-map-private.h"
#include "recolor/confine.h"

static void
set_own_anchor (DyeMapSprite *sprite, const DyeMapPart *part, DyeColor anchor)
{
  if (dye_color_equal (anchor, part->anchor))
    g_hash_table_remove (sprite->anchors, part->name);
  else
    g_hash_table_insert (sprite->anchors, g_strdup (part->name), dye_color_to_pointer (anchor));
}

/* Sprites of earlier runs follow an anchor that the recipe decides, and keep one that was found in
 * their own art. */
static void
move_anchor (const DyeIndexMap *map, DyeMapPart *placed, const DyePart *part, DyeColor anchor)
{
  const DyeMapPart before = *placed;
  const gboolean is_from_art = part->anchor.a == 0 && part->base == NULL && before.anchor.a > 0;

  placed->anchor = anchor;
  for (guint i = 0; i < map->sprites->len; i++)
    set_own_anchor (map->sprites->pdata[i], placed,
                    is_from_art ? dye_map_sprite_anchor (map->sprites->pdata[i], &before) : anchor);
}

static void
list_entries (const DyePages *pages, guint number, DyeMapPart *placed)
{
  const DyePart *part = pages->recipe->parts->pdata[number];
  const guint count =
      part->base != NULL ? part->base->length : dye_map_part_columns (pages->map, placed);

  g_array_set_size (placed->entries, count);
  for (guint entry = 0; entry < count; entry++)
    {
      guint column = entry;

      if (part->base != NULL)
        {
          const DyeMapCell cell = pages->entries[DYE_MATCH (number, entry)];

          column = cell & 255;
          for (const guint *page = (const guint *) placed->pages->data; *page != cell >> 8; page++)
            column += DYE_MAX_ENTRIES;
        }
      g_array_index (placed->entries, guint, entry) = column;
    }
}

static void
list_cycle (const DyeCycle *cycle, DyeMapPart *placed)
{
  g_array_set_size (placed->cycle, 0);
  placed->cycle_duration = cycle->milliseconds;
  for (guint i = 0; cycle->milliseconds > 0 && i < dye_cycle_length (cycle); i++)
    {
      const guint entry = cycle->first < cycle->last ? cycle->first + i : cycle->first - i;

      g_array_append_val (placed->cycle, g_array_index (placed->entries, guint, entry));
    }
}

void
dye_index_map_describe_parts (DyeIndexMap *map, const DyeSprite *sprite, const DyePages *pages)
{
  const DyeRecipe *recipe = sprite->recipe;
  const GPtrArray *made = dye_index_map_find_source (map, sprite->document->name);

  for (guint i = 0; i < recipe->parts->len; i++)
    {
      const DyePart *part = recipe->parts->pdata[i];
      DyeMapPart *placed = dye_index_map_ensure_part (map, part->name);
      const DyeColor anchor = dye_sprite_anchor (sprite, i);

      if (!placed->is_new)
        move_anchor (map, placed, part, anchor);
      for (guint j = 0; j < made->len; j++)
        set_own_anchor (made->pdata[j], placed, anchor);
      placed->is_painted = dye_sprite_part_is_painted (sprite, i);
      placed->is_new = TRUE;
      if (pages != NULL)
        {
          list_entries (pages, i, placed);
          list_cycle (&part->cycle, placed);
        }
      else if (part->cycle.milliseconds > 0)
        dye_warn (sprite->reporter,
                  _ ("The colours of part \"%s\" will not cycle in the game, since \"%s\" has soft "
                     "parts."),
                  part->name, sprite->document->name);
    }

  dye_ramp_free (map->project_colors);
  map->project_colors =
      recipe->palette != NULL ? dye_ramp_copy (recipe->palette, NULL) : dye_ramp_new (NULL);
}

/* A shader knows each sprite's anchor only for a dye that stands alone. It cannot keep each shade
 * inside the project's palette, which is asked of all but soft parts. */
static gboolean
shader_can_apply (const DyeChoice *choice, const DyeRecipe *recipe)
{
  const int number = dye_recipe_find_part (recipe, choice->part);

  if (number < 0 || !dye_filter_find_dye (choice->effects, NULL))
    return TRUE;

  g_autoptr (DyeFilter) others = dye_filter_with_dye (choice->effects, NULL);
  return (recipe->palette == NULL || dye_part_is_soft (recipe->parts->pdata[number]))
         && (others == NULL || !dye_filter_needs_anchor (choice->effects));
}

gboolean
dye_variant_is_live (const DyeVariant *variant, const DyeRecipe *recipe)
{
  for (guint i = 0; i < variant->choices->len; i++)
    {
      const DyeChoice *choice = variant->choices->pdata[i];

      for (char **ramp = choice->ramps; ramp != NULL && *ramp != NULL; ramp++)
        if (!dye_name_equal (*ramp, DYE_BASE))
          return FALSE;
      if (!shader_can_apply (choice, recipe))
        return FALSE;
    }
  return variant->effects == NULL;
}

/* Whether an earlier sprite of this run has said what @variant does to part number @part. Marks it
 * as said. */
static gboolean
settle (DyeRowSet *variant, guint part)
{
  while (variant->settled->len <= part)
    g_byte_array_append (variant->settled, &(guint8){ FALSE }, 1);

  const gboolean was_settled = variant->settled->data[part];
  variant->settled->data[part] = TRUE;
  return was_settled;
}

gboolean
dye_index_map_add_soft_parts (DyeIndexMap *map, const DyeSprite *sprite, const GPtrArray *variants,
                              GError **error)
{
  g_autoptr (GPtrArray) sets = dye_index_map_name_variants (map, variants);

  for (guint i = 0; i < sprite->recipe->parts->len; i++)
    {
      const DyePart *part = sprite->recipe->parts->pdata[i];
      DyeMapPart *placed = dye_index_map_ensure_part (map, part->name);
      guint number = 0;

      g_ptr_array_find (map->parts, placed, &number);
      for (guint j = 0; j < variants->len; j++)
        {
          const DyeVariant *variant = variants->pdata[j];
          const DyeChoice *choice = dye_variant_find_choice (variant, part->name);
          g_autoptr (DyeFilter) effects =
              choice != NULL && dye_variant_is_live (variant, sprite->recipe)
                  ? dye_filter_confine (choice->effects, sprite->recipe->palette, TRUE)
                  : NULL;
          const char *text = effects != NULL ? effects->text : NULL;

          if (settle (sets->pdata[j], number)
              && g_strcmp0 (text, g_hash_table_lookup (placed->effects, variant->name)) != 0)
            return dye_fail (
                error,
                _ ("Variant \"%s\" has other colours in \"%s\" than in a sprite before "
                   "it, and they share one shader. Rename the variant in one of them, "
                   "or export them apart."),
                variant->name, sprite->document->name);
          if (text != NULL)
            g_hash_table_insert (placed->effects, g_strdup (variant->name), g_strdup (text));
          else
            g_hash_table_remove (placed->effects, variant->name);
        }
    }
  return TRUE;
}

/* Soft parts have no palette. Each is a page of its own, and where a helper would tell the shader a
 * row it tells it a paint: a colour to dye to as 0xRRGGBB, -1 for the art as drawn, or a lower
 * number for other effects, which are written into the shader. So ramps, variants and fades need no
 * code of their own in a helper. This file adds:
 *
 *   pages    each also {plane, channel, folds}: where its weights are, and how it is dyed
 *   paints   each {paint, calls, constants: [{type, name, numbers}]}
 *
 * A sprite has page_anchors as 0xRRGGBB, in the data too. There a part has a ramp for each variant.
 */
#include "effects/dye.h"
#include "effects/glsl.h"
#include "export/context-private.h"

#define AS_DRAWN (-1)

typedef struct
{
  JsonArray *list;
  GHashTable *numbers; /* from the text of a paint's effects to its number in the list */
  GPtrArray *steps;    /* borrowed; the steps of every paint in the list */
} Paints;

static int
pack (DyeColor color)
{
  return color.r << 16 | color.g << 8 | color.b;
}

static void
describe_paint (JsonObject *object, const GPtrArray *steps)
{
  g_autoptr (GArray) uniforms = dye_glsl_list_uniforms (steps, "fixed_");
  JsonArray *constants = dye_json_add_list (object, "constants");

  for (guint i = 0; i < uniforms->len; i++)
    {
      const DyeUniform *uniform = &g_array_index (uniforms, DyeUniform, i);
      JsonObject *constant = dye_json_append_object (constants);

      json_object_set_string_member (constant, "type", uniform->type);
      json_object_set_string_member (constant, "name", uniform->name);
      dye_json_take_text (constant, "numbers",
                          dye_literal_print_floats (uniform->values, uniform->size));
    }
  dye_json_take_text (object, "calls", dye_glsl_write_calls (steps, "fixed_", "pixel", ""));
}

static int
number_steps (const Paints *paints, const GPtrArray *steps)
{
  char *text = dye_steps_print (steps);
  int number = GPOINTER_TO_INT (g_hash_table_lookup (paints->numbers, text));

  if (number == 0)
    {
      JsonObject *object = dye_json_append_object (paints->list);

      number = AS_DRAWN - (int) json_array_get_length (paints->list);
      json_object_set_int_member (object, "paint", number);
      describe_paint (object, steps);
      for (guint i = 0; i < steps->len; i++)
        g_ptr_array_add (paints->steps, dye_step_copy (steps->pdata[i]));
    }
  g_hash_table_insert (paints->numbers, text, GINT_TO_POINTER (number));
  return number;
}

static gboolean
find_paint (const Paints *paints, const DyeMapPart *part, const char *variant, int *paint,
            GError **error)
{
  const char *text = g_hash_table_lookup (part->effects, variant);

  *paint = AS_DRAWN;
  if (text == NULL)
    return TRUE;

  g_autoptr (GPtrArray) steps = dye_steps_parse (text, error);
  if (steps == NULL)
    return FALSE;

  const DyeValue *values = ((const DyeStep *) steps->pdata[0])->values;
  if (steps->len == 1 && dye_steps_need_anchor (steps) && values[DYE_DYE_FOLDS].numbers[0] == 0
      && dye_value_color (&values[DYE_DYE_COLOR]).a == 255)
    *paint = pack (dye_value_color (&values[DYE_DYE_COLOR]));
  else
    {
      dye_steps_bind (steps, part->anchor, part->is_painted);
      *paint = number_steps (paints, steps);
    }
  return TRUE;
}

static void
add_page (JsonObject *context, const DyeMapPart *part, guint number)
{
  JsonObject *page = dye_json_append_object (json_object_get_array_member (context, "pages"));

  json_object_set_int_member (page, "page", number);
  json_object_set_int_member (page, "row", AS_DRAWN);
  json_object_set_int_member (page, "plane", 2 + number / DYE_WEIGHTS_PER_PLANE);
  dye_json_take_text (page, "channel", g_strndup (&"rgb"[number % DYE_WEIGHTS_PER_PLANE], 1));
  json_object_set_int_member (page, "folds", part->is_painted);
}

static gboolean
add_part (JsonObject *data, const Paints *paints, const DyeIndexMap *map, guint page,
          GError **error)
{
  const DyeMapPart *part = map->parts->pdata[page];
  JsonObject *object =
      json_object_get_object_member (json_object_get_object_member (data, "parts"), part->name);
  JsonObject *variants = json_object_get_object_member (data, "variants");
  JsonObject *ramps = dye_json_add_object (object, "ramps");

  dye_json_add_numbers (object, "pages", &page, 1);
  for (guint i = 0; i < map->variants->len; i++)
    {
      const char *name = ((const DyeRowSet *) map->variants->pdata[i])->name;
      int paint;

      if (!find_paint (paints, part, name, &paint, error))
        return FALSE;
      dye_json_add_numbers (ramps, name, &paint, 1);
      json_array_add_int_element (json_object_get_array_member (variants, name), paint);
    }
  return TRUE;
}

static void
add_anchors (JsonObject *context, const DyeIndexMap *map, guint index)
{
  const DyeMapSprite *sprite = map->sprites->pdata[index];
  JsonArray *list = dye_json_add_list (dye_context_find_sprite (context, sprite), "page_anchors");

  for (guint i = 0; i < map->parts->len; i++)
    json_array_add_int_element (list, pack (dye_map_sprite_anchor (sprite, map->parts->pdata[i])));
  json_object_set_array_member (dye_context_item (context, "sprites", index), "page_anchors",
                                json_array_ref (list));
}

gboolean
dye_context_add_paints (JsonObject *context, const DyeIndexMap *map, GPtrArray *steps,
                        GError **error)
{
  g_autoptr (GHashTable) numbers = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  const Paints paints = { dye_json_add_list (context, "paints"), numbers, steps };
  JsonObject *data = json_object_get_object_member (context, "data");

  g_ptr_array_add (steps, dye_step_new (&dye_effect_dye));
  for (guint i = 0; i < map->parts->len; i++)
    {
      add_page (context, map->parts->pdata[i], i);
      if (!add_part (data, &paints, map, i, error))
        return FALSE;
    }
  for (guint i = 0; i < map->sprites->len; i++)
    add_anchors (context, map, i);

  /* In a batch, a soft look has a cell for each of the four numbers of each page. */
  json_object_set_int_member (context, "cell_count", 4 * (gint64) map->parts->len);
  json_object_set_int_member (data, "cells", 4 * (gint64) map->parts->len);
  return TRUE;
}

/* Findings as JSON. docs/checking.md lists the members. */
#include "analysis/check/inspection.h"

/* Painted art has a fixed colour for nearly every pixel. */
#define MOST_LISTED 10000

/* Names come from files, and need not be UTF-8. */
static void
set_text (JsonObject *object, const char *key, const char *text)
{
  g_autofree char *valid = text != NULL ? g_utf8_make_valid (text, -1) : NULL;

  if (valid != NULL)
    json_object_set_string_member (object, key, valid);
}

static void
add_colors (JsonObject *object, const DyeFinding *finding)
{
  if (finding->color.a > 0)
    set_text (object, "color", dye_color_name (finding->color).text);
  if (finding->near.a > 0)
    {
      set_text (object, "near", dye_color_name (finding->near).text);
      json_object_set_int_member (object, "steps", dye_color_steps (finding->color, finding->near));
    }
}

static void
add_place (JsonObject *object, const DyeFinding *finding)
{
  if (finding->layer != NULL)
    {
      set_text (object, "layer", finding->layer->name);
      json_object_set_int_member (object, "count", finding->pixels.count);
    }
  if (finding->pixels.count > 0)
    {
      json_object_set_int_member (object, "x", finding->pixels.x);
      json_object_set_int_member (object, "y", finding->pixels.y);
    }
}

static JsonObject *
describe (const DyeInspection *inspection, DyeFindingKind kind, const DyeFinding *finding)
{
  const DyePart *part = dye_finding_part (inspection, finding);
  g_autofree char *message = dye_finding_explain (inspection, kind, finding);
  JsonObject *object = json_object_new ();

  set_text (object, "kind", dye_finding_kinds ()[kind]);
  add_colors (object, finding);
  add_place (object, finding);
  if (part != NULL)
    set_text (object, "part", part->name);
  if (kind == DYE_FINDING_INDEX_MAP && finding->difference >= 0)
    json_object_set_int_member (object, "difference", finding->difference);
  set_text (object, "message", message);
  return object;
}

JsonNode *
dye_inspection_to_json (const DyeInspection *inspection, gboolean all)
{
  g_autoptr (JsonObject) sprite = json_object_new ();
  JsonObject *totals = json_object_new ();
  JsonArray *list = json_array_new ();

  for (guint kind = 0; kind < DYE_N_FINDING_KINDS; kind++)
    {
      const GArray *findings = inspection->kinds[kind];

      json_object_set_int_member (totals, dye_finding_kinds ()[kind], findings->len);
      for (guint i = 0; i < findings->len && (all || i < MOST_LISTED); i++)
        json_array_add_object_element (
            list, describe (inspection, kind, &g_array_index (findings, DyeFinding, i)));
    }
  set_text (sprite, "name", inspection->name);
  json_object_set_boolean_member (sprite, "passed", dye_inspection_passed (inspection));
  json_object_set_object_member (sprite, "totals", totals);
  json_object_set_array_member (sprite, "findings", list);
  return json_node_init_object (json_node_alloc (), sprite);
}

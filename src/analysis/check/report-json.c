/* Findings as JSON. docs/checking.md lists the members. */
#include "analysis/check/inspection.h"

/* Painted art has a fixed colour for nearly every pixel. */
#define MOST_LISTED 10000

static void
add_colors (JsonObject *object, const DyeFinding *finding)
{
  if (finding->color.a > 0)
    json_object_set_string_member (object, "color", dye_color_name (finding->color).text);
  if (finding->near.a > 0)
    {
      json_object_set_string_member (object, "near", dye_color_name (finding->near).text);
      json_object_set_int_member (object, "steps", dye_color_steps (finding->color, finding->near));
    }
}

static void
add_place (JsonObject *object, const DyeFinding *finding)
{
  if (finding->layer != NULL)
    {
      json_object_set_string_member (object, "layer", finding->layer->name);
      json_object_set_int_member (object, "count", finding->pixels.count);
    }
  if (finding->pixels.count > 0)
    {
      json_object_set_int_member (object, "x", finding->pixels.x);
      json_object_set_int_member (object, "y", finding->pixels.y);
    }
}

static void
describe (const DyeInspection *inspection, DyeFindingKind kind, const DyeFinding *finding,
          JsonObject *object)
{
  const DyePart *part = dye_finding_part (inspection, finding);
  g_autofree char *message = dye_finding_explain (inspection, kind, finding);

  json_object_set_string_member (object, "kind", dye_finding_kinds ()[kind]);
  add_colors (object, finding);
  add_place (object, finding);
  if (part != NULL)
    json_object_set_string_member (object, "part", part->name);
  if (kind == DYE_FINDING_INDEX_MAP && finding->difference >= 0)
    json_object_set_int_member (object, "difference", finding->difference);
  if (message != NULL)
    json_object_set_string_member (object, "message", message);
}

void
dye_inspection_to_json (const DyeInspection *inspection, gboolean all, JsonObject *sprite)
{
  json_object_set_string_member (sprite, "name", inspection->name);
  json_object_set_boolean_member (sprite, "passed", dye_inspection_passed (inspection));

  JsonObject *totals = dye_json_add_object (sprite, "totals");
  JsonArray *list = dye_json_add_list (sprite, "findings");

  for (guint kind = 0; kind < DYE_N_FINDING_KINDS; kind++)
    {
      const GArray *findings = inspection->kinds[kind];

      json_object_set_int_member (totals, dye_finding_kinds ()[kind], findings->len);
      for (guint i = 0; i < findings->len && (all || i < MOST_LISTED); i++)
        describe (inspection, kind, &g_array_index (findings, DyeFinding, i),
                  dye_json_append_object (list));
    }
}

/* A fragment shader and a C header, for an engine of one's own. */
#include "export/context.h"
#include "export/web/web.h"

/* C calls the two fmin and fmax. */
static char *
respell (const char *assignment)
{
  GString *line = g_string_new (assignment);

  g_string_replace (line, "min(", "fmin(", 0);
  g_string_replace (line, "max(", "fmax(", 0);
  return g_string_free (line, FALSE);
}

/* Two question marks would start a trigraph. */
static const DyeSyntax c = {
  .indent = "    ",
  .escape = DYE_ESCAPE_OCTAL,
  .not_doubled = "?",
  .declare = "const double ",
  .terminator = ";",
  .comment = "//",
  .respell = respell,
};

/* The example is the web page, which draws with the same shader code. */
static const DyeTemplateFile files[] = {
  { "glsl/shader.frag", "{{id}}.frag" },
  { "glsl/helper.h.in", "{{id}}.h", "has_header" },
  { "webgl/helper.js", "{{id}}.js", "example", DYE_FILE_OWN, &dye_syntax_javascript },
  { "web/images.js", "{{id}}_images.js", "example", DYE_FILE_OWN, &dye_syntax_javascript },
  { "web/index.html", "index.html", "example", DYE_FILE_COMMON, &dye_syntax_javascript },
  { NULL },
};

/* Adds a line of the header's table for each page of each of @sets, which are ramps or variants.
 * Without @pages, the sets have a row for every page. */
static void
list_rows (JsonArray *lines, const char *part, JsonArray *pages, JsonObject *sets)
{
  g_autoptr (GList) names = json_object_get_members (sets);

  for (const GList *name = names; name != NULL; name = name->next)
    {
      JsonArray *rows = json_object_get_array_member (sets, name->data);

      for (guint i = 0; i < json_array_get_length (rows); i++)
        {
          JsonObject *line = dye_json_append_object (lines);

          json_object_set_string_member (line, "part", part);
          json_object_set_string_member (line, "name", name->data);
          json_object_set_int_member (line, "page",
                                      pages != NULL ? json_array_get_int_element (pages, i) : i);
          json_object_set_int_member (line, "row", json_array_get_int_element (rows, i));
        }
    }
}

static void
list_entries (JsonArray *entries, const char *name, JsonObject *part)
{
  JsonArray *cells = json_object_get_array_member (part, "cells");
  JsonArray *base = json_object_get_array_member (part, "base");

  for (guint i = 0; i < json_array_get_length (cells); i++)
    {
      JsonObject *entry = dye_json_append_object (entries);

      json_object_set_string_member (entry, "part", name);
      json_object_set_member (entry, "cell", json_array_dup_element (cells, i));
      json_object_set_member (entry, "color", json_array_dup_element (base, i));
      json_object_set_member (entry, "anchor", json_object_dup_member (part, "anchor"));
      json_object_set_member (entry, "folds", json_object_dup_member (part, "folds"));
    }
}

/* Lists the anchors in which a sprite differs from its parts. */
static void
list_anchors (JsonArray *list, const char *sprite, JsonObject *anchors)
{
  g_autoptr (GList) parts = json_object_get_members (anchors);

  for (const GList *part = parts; part != NULL; part = part->next)
    {
      JsonObject *line = dye_json_append_object (list);

      json_object_set_string_member (line, "sprite", sprite);
      json_object_set_string_member (line, "part", part->data);
      json_object_set_member (line, "anchor", json_object_dup_member (anchors, part->data));
    }
}

static gboolean
prepare (const DyeExport *export, JsonObject *context, GError **error)
{
  JsonObject *data = json_object_get_object_member (context, "data");
  JsonObject *parts = json_object_get_object_member (data, "parts");
  JsonArray *lines = dye_json_add_list (context, "lines");
  JsonArray *entries = dye_json_add_list (context, "entries");
  JsonArray *anchors = dye_json_add_list (context, "own_anchors");

  list_rows (lines, "", NULL, json_object_get_object_member (data, "variants"));
  for (guint i = 0; i < export->map->parts->len; i++)
    {
      const char *name = ((const DyeMapPart *) export->map->parts->pdata[i])->name;
      JsonObject *part = json_object_get_object_member (parts, name);

      list_rows (lines, name, json_object_get_array_member (part, "pages"),
                 json_object_get_object_member (part, "ramps"));
      list_entries (entries, name, part);
    }
  for (guint i = 0; i < export->map->sprites->len; i++)
    {
      const DyeMapSprite *sprite = export->map->sprites->pdata[i];

      list_anchors (
          anchors, sprite->name,
          json_object_get_object_member (dye_context_find_sprite (context, sprite), "anchors"));
    }
  json_object_set_boolean_member (context, "has_header",
                                  json_object_get_boolean_member (context, "has_parts")
                                      || json_object_get_boolean_member (context, "has_frames"));
  return dye_web_prepare (export, context, error);
}

const DyeTarget dye_target_glsl = {
  .name = "glsl",
  .label = N_ ("An engine of your own"),
  .syntax = &c,
  .files = files,
  .prepare = prepare,
};

/* WebGL, and the same shader with a C header for an engine of one's own. */
#include "export/context.h"

/* A "<" could end the example's script element, and a plain __proto__ key sets no property. */
static const DyeSyntax javascript = {
  .indent = "  ", .escape = DYE_ESCAPE_UNICODE, .escaped = "<", .bracketed_key = "__proto__"
};

/* Two question marks would start a trigraph. */
static const DyeSyntax c = { .indent = "    ", .escape = DYE_ESCAPE_OCTAL, .not_doubled = "?" };

static const DyeTemplateFile webgl_files[] = {
  { "glsl/shader.frag", "{{id}}.frag" },
  { "webgl/helper.js", "{{id}}.js" },
  { "webgl/images.js", "{{id}}_images.js", "example" },
  { "webgl/index.html", "index.html", "example", DYE_FILE_COMMON },
  { NULL },
};

/* The example is the web page, which draws with the very same shader. */
static const DyeTemplateFile glsl_files[] = {
  { "glsl/shader.frag", "{{id}}.frag" },
  { "glsl/helper.h.in", "{{id}}.h", "indexed" },
  { "webgl/helper.js", "{{id}}.js", "example", DYE_FILE_OWN, &javascript },
  { "webgl/images.js", "{{id}}_images.js", "example", DYE_FILE_OWN, &javascript },
  { "webgl/index.html", "index.html", "example", DYE_FILE_COMMON, &javascript },
  { NULL },
};

static const char *const words[] = {
  "read_texture", "texture2D", "sampler_type", "sampler2D", "rows_type", "vec3", NULL,
};

/* A page that is opened from disk may not read the files beside it, so the example holds them. */
static gboolean
prepare_webgl (const DyeExport *export, JsonObject *context, GError **error)
{
  JsonObject *image;

  for (guint i = 0; export->example && (image = dye_json_item (context, "images", i)) != NULL; i++)
    {
      g_autoptr (GBytes) png =
          dye_export_encode_image (export, json_object_get_string_member (image, "file"), error);

      if (png == NULL)
        return FALSE;
      dye_json_take_text (image, "base64",
                          g_base64_encode (g_bytes_get_data (png, NULL), g_bytes_get_size (png)));
    }
  return TRUE;
}

/* One line of the header's table for each page of each ramp and variant. */
static void
list_rows (JsonArray *lines, const char *part, const GArray *pages, const GPtrArray *sets)
{
  for (guint i = 0; i < sets->len; i++)
    {
      const DyeRowSet *set = sets->pdata[i];

      for (guint j = 0; j < set->rows->len; j++)
        {
          JsonObject *line = dye_json_append_object (lines);

          json_object_set_string_member (line, "part", part);
          json_object_set_string_member (line, "name", set->name);
          json_object_set_int_member (line, "page",
                                      pages != NULL ? g_array_index (pages, guint, j) : j);
          json_object_set_int_member (line, "row", g_array_index (set->rows, guint, j));
        }
    }
}

static gboolean
prepare_glsl (const DyeExport *export, JsonObject *context, GError **error)
{
  JsonArray *lines = dye_json_add_list (context, "lines");

  list_rows (lines, "", NULL, export->map->variants);
  for (guint i = 0; i < export->map->parts->len; i++)
    {
      const DyeMapPart *part = export->map->parts->pdata[i];

      list_rows (lines, part->name, part->pages, part->ramps);
    }
  return prepare_webgl (export, context, error);
}

const DyeTarget dye_target_webgl = {
  .name = "webgl",
  .syntax = &javascript,
  .files = webgl_files,
  .words = words,
  .prepare = prepare_webgl,
};

const DyeTarget dye_target_glsl = {
  .name = "glsl",
  .syntax = &c,
  .files = glsl_files,
  .words = words,
  .prepare = prepare_glsl,
};

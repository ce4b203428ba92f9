#include "export/web/webgl.h"

#include "export/context.h"

/* A "<" could end the example's script element, and a plain __proto__ key sets no property. */
const DyeSyntax dye_syntax_javascript = {
  .indent = "  ",
  .escape = DYE_ESCAPE_UNICODE,
  .escaped = "<",
  .bracketed_key = "__proto__",
  .declare = "const ",
  .terminator = ";",
  .comment = "//",
};

static const DyeTemplateFile webgl_files[] = {
  { "glsl/shader.frag", "{{id}}.frag" },
  { "webgl/helper.js", "{{id}}.js" },
  { "webgl/images.js", "{{id}}_images.js", "example" },
  { "webgl/index.html", "index.html", "example", DYE_FILE_COMMON },
  { NULL },
};

static const char *const words[] = {
  "read_texture", "texture2D", "sampler_type", "sampler2D", "texture_place", "place", NULL,
};

/* A page that is opened from disk may not read the files beside it, so the example holds them. */
gboolean
dye_webgl_prepare (const DyeExport *export, JsonObject *context, GError **error)
{
  JsonObject *image;

  for (guint i = 0; export->example && (image = dye_context_item (context, "images", i)) != NULL;
       i++)
    {
      g_autoptr (GBytes) png = dye_export_encode_image (export, image, error);

      if (png == NULL)
        return FALSE;
      dye_json_take_text (image, "base64",
                          g_base64_encode (g_bytes_get_data (png, NULL), g_bytes_get_size (png)));
    }
  return TRUE;
}

const DyeTarget dye_target_webgl = {
  .name = "webgl",
  .label = "WebGL",
  .syntax = &dye_syntax_javascript,
  .files = webgl_files,
  .words = words,
  .prepare = dye_webgl_prepare,
};

#include "export/web/web.h"

static const DyeTemplateFile files[] = {
  { "glsl/shader.frag", "{{id}}.frag" },
  { "webgl/helper.js", "{{id}}.js" },
  { "web/images.js", "{{id}}_images.js", "example" },
  { "web/index.html", "index.html", "example", DYE_FILE_COMMON },
  { NULL },
};

const DyeTarget dye_target_webgl = {
  .name = "webgl",
  .label = "WebGL",
  .syntax = &dye_syntax_javascript,
  .files = files,
  .prepare = dye_web_prepare,
};

#include "export/web/web.h"

static const DyeTemplateFile files[] = {
  { "pixi/helper.js", "{{id}}.js" },
  { "web/images.js", "{{id}}_images.js", "example" },
  { "web/index.html", "index.html", "example", DYE_FILE_COMMON },
  { NULL },
};

/* The example fetches the release that tests/web/package.json names. */
static const char *const words[] = {
  "pixi_url",
  "https://cdn.jsdelivr.net/npm/pixi.js@8.23.0/dist/pixi.min.js",
  NULL,
};

const DyeTarget dye_target_pixi = {
  .name = "pixi",
  .label = "PixiJS 8",
  .syntax = &dye_syntax_javascript,
  .files = files,
  .words = words,
  .prepare = dye_web_prepare_framework,
};

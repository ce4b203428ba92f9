#include "export/web/web.h"

static const DyeTemplateFile files[] = {
  { "phaser/helper.js", "{{id}}.js" },
  { "web/images.js", "{{id}}_images.js", "example" },
  { "web/index.html", "index.html", "example", DYE_FILE_COMMON },
  { NULL },
};

/* The example fetches the release that tests/web/package.json names. */
static const char *const words[] = {
  "phaser_url",
  "https://cdn.jsdelivr.net/npm/phaser@4.3.0/dist/phaser.min.js",
  NULL,
};

const DyeTarget dye_target_phaser = {
  .name = "phaser",
  .label = "Phaser 4",
  .syntax = &dye_syntax_javascript,
  .files = files,
  .words = words,
  .prepare = dye_web_prepare_framework,
};

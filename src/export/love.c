#include "export/export.h"

static const DyeTemplateFile files[] = {
  { "love/shader.glsl", "{{id}}.glsl" },
  { "love/shader.glsl", "{{id}}_batch.glsl", "as_batch" },
  { "love/helper.lua", "{{id}}.lua" },
  { "love/main.lua", "main.lua", "example", DYE_FILE_COMMON },
  { "love/conf.lua", "conf.lua", "example", DYE_FILE_COMMON },
  { NULL },
};

/* clang-format off */
static const char *const words[] = {
  "read_texture", "Texel",
  "read_sheet", "Texel(sheet, at)",
  "sampler_type", "Image",
  "texture_place", "VaryingTexCoord.st",
  "setVariant", "setVariant",
  "setRamp", "setRamp",
  "setColors", "setColors",
  "setFrame", "setFrame",
  "isPlaying", "isPlaying",
  NULL,
};
/* clang-format on */

const DyeTarget dye_target_love = {
  .name = "love", .label = "LÖVE", .syntax = &dye_syntax_lua, .files = files, .words = words
};

/* GameMaker keeps its assets in a project file, so the shader and script are pasted in. The
 * example is a whole project in a folder of its own, which loads the images as included files. */
#include "export/context.h"

/* A variable may not be named like one of the game's assets, so each starts with an underscore. */
static char *
respell (const char *assignment)
{
  g_autoptr (GRegex) variable = g_regex_new ("(?<![.\\w])[a-z_]+(?![\\w(])", 0, 0, NULL);
  g_autofree char *marked = g_regex_replace (variable, assignment, -1, 0, "_\\0", 0, NULL);
  GString *line = g_string_new (marked);

  g_string_replace (line, "pow(", "power(", 0);
  return g_string_free (line, FALSE);
}

static const DyeSyntax gml = {
  .indent = "    ",
  .escape = DYE_ESCAPE_UNICODE,
  .declare = "var ",
  .terminator = ";",
  .comment = "//",
  .respell = respell,
};

/* JSON inside @'...', which ends at the first apostrophe. */
static const DyeSyntax verbatim = { .indent = "    ",
                                    .escape = DYE_ESCAPE_UNICODE,
                                    .escaped = "'" };

#define EXAMPLE "{{id}}_example/"

static const DyeTemplateFile files[] = {
  { "gamemaker/shader.vsh", "shd_{{id}}.vsh" },
  { "gamemaker/shader.fsh", "shd_{{id}}.fsh" },
  { "gamemaker/helper.gml", "{{id}}.gml" },
  { "gamemaker/project.yyp", EXAMPLE "example.yyp", "example" },
  { "gamemaker/shader.yy", EXAMPLE "shaders/shd_{{id}}/shd_{{id}}.yy", "example" },
  { "gamemaker/shader.vsh", EXAMPLE "shaders/shd_{{id}}/shd_{{id}}.vsh", "example" },
  { "gamemaker/shader.fsh", EXAMPLE "shaders/shd_{{id}}/shd_{{id}}.fsh", "example" },
  { "gamemaker/script.yy", EXAMPLE "scripts/{{id}}/{{id}}.yy", "example" },
  { "gamemaker/helper.gml", EXAMPLE "scripts/{{id}}/{{id}}.gml", "example" },
  { "gamemaker/object.yy", EXAMPLE "objects/obj_example/obj_example.yy", "example" },
  { "gamemaker/create.gml", EXAMPLE "objects/obj_example/Create_0.gml", "example" },
  { "gamemaker/step.gml", EXAMPLE "objects/obj_example/Step_0.gml", "example" },
  { "gamemaker/draw.gml", EXAMPLE "objects/obj_example/Draw_0.gml", "example" },
  { "gamemaker/room.yy", EXAMPLE "rooms/rm_example/rm_example.yy", "example" },
  { NULL },
};

/* Arrays of vec4 have the same layout in GLSL and in the HLSL that Windows builds use. */
/* clang-format off */
static const char *const words[] = {
  "read_texture", "texture2D",
  "read_sheet", "texture2D(gm_BaseTexture, at)",
  "sampler_type", "sampler2D",
  "rows_type", "vec4",
  "texture_place", "v_vTexcoord",
  NULL,
};
/* clang-format on */

static gboolean
include_file (const DyeExport *export, const char *identifier, JsonObject *image, GError **error)
{
  const char *file = json_object_get_string_member (image, "file");
  g_autofree char *project = g_strconcat (identifier, "_example", NULL);
  g_autofree char *path = g_build_filename (export->folder, project, "datafiles", file, NULL);
  g_autoptr (GBytes) png = dye_export_encode_image (export, image, error);

  return png != NULL
         && dye_outputs_write (export->outputs, path, g_bytes_get_data (png, NULL),
                               g_bytes_get_size (png), error);
}

static gboolean
prepare (const DyeExport *export, JsonObject *context, GError **error)
{
  const char *identifier = json_object_get_string_member (context, "id");
  JsonObject *image;

  json_object_set_boolean_member (context, "lone_row",
                                  json_object_get_int_member (context, "page_count") == 1);
  dye_json_take_text (context, "json",
                      dye_literal_print (json_object_get_member (context, "data"), &verbatim));
  for (guint i = 0; export->example && (image = dye_context_item (context, "images", i)) != NULL;
       i++)
    if (!include_file (export, identifier, image, error))
      return FALSE;
  return TRUE;
}

const DyeTarget dye_target_gamemaker = {
  .name = "gamemaker",
  .label = "GameMaker",
  .syntax = &gml,
  .files = files,
  .words = words,
  .prepare = prepare,
};

/* Every image is a tile source. Defold lays those out as a grid from the top left of a texture
 * whose sides are powers of two, and never turns them, so the shader knows where the palette is,
 * and a sheet's planes share their texture coordinates. */
#include "base/names.h"
#include "effects/glsl.h"
#include "export/context.h"

#include <gio/gio.h>

static const DyeSyntax protobuf = { .escape = DYE_ESCAPE_OCTAL };

static const DyeTemplateFile files[] = {
  { "defold/shader.vp", "{{id}}.vp" },
  { "defold/shader.fp", "{{id}}.fp" },
  { "defold/helper.lua", "{{id}}.lua" },
  { "defold/sprite.material", "{{id}}.material", NULL, DYE_FILE_OWN, &protobuf },
  { "defold/image.tilesource", "{{source}}", "sources", DYE_FILE_OWN, &protobuf },
  { "defold/sheet.sprite", "{{sheet_id}}.sprite", "sheets", DYE_FILE_OWN, &protobuf },
  { "defold/sprite.go", "{{sprite_id}}.go", "sprites", DYE_FILE_OWN, &protobuf },
  { "defold/game.project", "game.project", "example", DYE_FILE_COMMON },
  { "defold/example.collection", "{{id}}_example.collection", "example", DYE_FILE_OWN, &protobuf },
  { "defold/example.go", "{{id}}_example.go", "example", DYE_FILE_OWN, &protobuf },
  { "defold/example.script", "{{id}}_example.script", "example" },
  { NULL },
};

/* clang-format off */
static const char *const words[] = {
  "read_texture", "texture",
  "read_sheet", "vec4(texture(colors, at).rgb, texture(texture_sampler, at).a)",
  "setVariant", "set_variant",
  "setRamp", "set_ramp",
  "setColors", "set_colors",
  "setFrame", "set_frame",
  "isPlaying", "is_playing",
  NULL,
};
/* clang-format on */

/* Defold's paths start at the project's root: the nearest folder with a game.project. Failing
 * that, the example is a project itself, and another export is taken to be copied into one. */
static char *
find_project_path (const DyeExport *export)
{
  g_autoptr (GFile) folder = g_file_new_for_path (export->folder);
  g_autofree char *name = g_file_get_basename (folder);

  for (g_autoptr (GFile) root = g_object_ref (folder); root != NULL && !export->example;)
    {
      g_autoptr (GFile) project = g_file_get_child (root, "game.project");
      g_autoptr (GFile) parent = g_file_get_parent (root);
      g_autofree char *inside = g_file_get_relative_path (root, folder);

      if (g_file_query_exists (project, NULL))
        return inside != NULL
                   ? g_strdelimit (g_strconcat ("/", inside, "/", NULL), G_DIR_SEPARATOR_S, '/')
                   : g_strdup ("/");
      g_set_object (&root, parent);
    }
  return export->example ? g_strdup ("/") : g_strconcat ("/", name, "/", NULL);
}

static void
add_source (JsonObject *context, const char *stem, const char *file, gint64 width, gint64 height)
{
  JsonObject *source = dye_json_append_object (json_object_get_array_member (context, "sources"));

  dye_json_take_text (source, "source", g_strconcat (stem, ".tilesource", NULL));
  json_object_set_string_member (source, "file", file);
  json_object_set_int_member (source, "width", width);
  json_object_set_int_member (source, "height", height);
}

static void
add_sheet (JsonObject *context, JsonObject *sheet)
{
  const char *identifier = json_object_get_string_member (sheet, "sheet_id");
  const gint64 width = json_object_get_int_member (sheet, "width");
  const gint64 height = json_object_get_int_member (sheet, "height");
  JsonArray *samplers = dye_json_add_list (sheet, "samplers");

  json_object_set_double_member (
      sheet, "depth", (double) json_object_get_int_member_with_default (sheet, "order", 1) / 1024);
  add_source (context, identifier, json_object_get_string_member (sheet, "file"), width, height);

  for (guint i = 0; dye_context_item (context, "planes", i) != NULL; i++)
    {
      JsonObject *plane = dye_context_item (sheet, "above", i);
      JsonObject *sampler = dye_json_append_object (samplers);
      g_autofree char *stem =
          plane != NULL
              ? g_strdup_printf ("%s_plane_%u", identifier, i + 2)
              : g_strconcat (json_object_get_string_member (context, "id"), "_empty", NULL);

      json_object_set_int_member (sampler, "plane", i + 2);
      json_object_set_string_member (sampler, "stem", stem);
      if (plane != NULL)
        add_source (context, stem, json_object_get_string_member (plane, "file"), width, height);
    }
}

/* Defold premultiplies its textures. That rounds the colours of a soft edge, and a dye would
 * enlarge the step, so painted art takes its colours from an opaque copy. */
static gboolean
add_opaque_copy (const DyeExport *export, JsonObject *context, guint index, GError **error)
{
  const DyeMapSheet *sheet = export->map->sheets->pdata[index];
  g_autofree char *stem = g_strconcat (
      json_object_get_string_member (dye_context_item (context, "sheets", index), "sheet_id"),
      "_colors", NULL);
  g_autofree char *file = g_strconcat (stem, ".png", NULL);
  g_autoptr (DyeImage) art = dye_export_read_plane (export, sheet, 0, error);
  g_autoptr (DyeImage) copy = art != NULL ? dye_image_new (art->width, art->height, error) : NULL;

  if (copy == NULL)
    return FALSE;
  for (gsize i = 0; i < (gsize) art->width * art->height; i++)
    copy->pixels[i] = dye_color_opaque (art->pixels[i]);
  add_source (context, stem, file, art->width, art->height);
  return dye_export_write_image (export, file, copy, error);
}

static void
add_empty_plane (JsonObject *context)
{
  const char *file = json_object_get_string_member (context, "empty");
  g_autofree char *stem = dye_path_stem (file);

  add_source (context, stem, file, 1, 1);
}

/* The side of the texture that holds @length pixels. */
static gint64
texture_side (gint64 length)
{
  return length > 1 ? 1 << g_bit_storage (length - 1) : 1;
}

static void
add_palette (const DyeExport *export, JsonObject *context)
{
  const gint64 width = json_object_get_int_member (context, "palette_width");
  const gint64 height = json_object_get_int_member (context, "palette_height");
  g_autofree char *stem =
      g_strconcat (json_object_get_string_member (context, "id"), "_palette", NULL);

  add_source (context, stem, export->map->palette_file, width, height);
  json_object_set_int_member (context, "texture_width", texture_side (width));
  json_object_set_int_member (context, "texture_height", texture_side (height));
}

/* An outline's values are vertex attributes, so sprites that differ in them still share a draw
 * call. There is only room for one outline's. */
static void
choose_attributes (JsonObject *context)
{
  static const char *const names[] = { "outline_color", "outline_visible", "outline_fill", NULL };
  JsonArray *attributes = dye_json_add_list (context, "attributes");
  JsonArray *constants = dye_json_add_list (context, "constants");
  JsonObject *uniform;

  for (guint i = 0; (uniform = dye_context_item (context, "uniforms", i)) != NULL; i++)
    {
      const gboolean is_attribute =
          g_strv_contains (names, json_object_get_string_member (uniform, "name"));

      json_object_set_boolean_member (uniform, "is_attribute", is_attribute);
      json_array_add_object_element (is_attribute ? attributes : constants,
                                     json_object_ref (uniform));
      dye_json_take_text (uniform, "swizzle",
                          g_strndup ("xyzw", json_object_get_int_member (uniform, "size")));
    }
}

static gboolean
prepare (const DyeExport *export, JsonObject *context, GError **error)
{
  g_autofree char *path = find_project_path (export);
  g_autofree char *module = g_strdelimit (g_strdup (path + 1), "/", '.');
  JsonObject *sheet;

  json_object_set_string_member (context, "folder", path);
  json_object_set_string_member (context, "package", module);
  dye_json_take_text (context, "effect_calls",
                      dye_glsl_write_calls (export->steps, "given_", "pixel", ""));
  choose_attributes (context);
  dye_context_add_nodes (context);

  dye_json_add_list (context, "sources");
  for (guint i = 0; (sheet = dye_context_item (context, "sheets", i)) != NULL; i++)
    {
      add_sheet (context, sheet);
      if (json_object_get_boolean_member (context, "soft")
          && !add_opaque_copy (export, context, i, error))
        return FALSE;
    }
  sheet = dye_context_item (context, "sheets", 0);
  json_object_set_int_member (context, "first_width",
                              texture_side (json_object_get_int_member (sheet, "width")));
  json_object_set_int_member (context, "first_height",
                              texture_side (json_object_get_int_member (sheet, "height")));
  if (export->map->palette_file != NULL)
    add_palette (export, context);
  if (json_object_has_member (context, "empty"))
    add_empty_plane (context);
  return TRUE;
}

const DyeTarget dye_target_defold = {
  .name = "defold",
  .label = "Defold",
  .syntax = &dye_syntax_lua,
  .files = files,
  .words = words,
  .prepare = prepare,
};

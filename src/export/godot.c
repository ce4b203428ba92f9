/* Godot 3 and 4 share the bodies of their shaders and scripts, in templates/godot. */
#include "export/context.h"

#include <math.h>
#include <string.h>

#define LONGEST_MENU 64

/* Sprites share a material only while every device that runs Godot 4 can hold their atlas. */
#define LARGEST_ATLAS 4096

/* Godot 3 shows all frames of an animation equally long, so longer ones are repeated. */
#define SHORTEST_TICK 10

static const DyeSyntax gdscript = {
  .indent = "\t",
  .escape = DYE_ESCAPE_UNICODE,
  .declare = "var ",
  .terminator = "",
  .comment = "#",
};

static const DyeTemplateFile files3[] = {
  { "godot3/shader.shader", "{{id}}.shader" },
  { "godot3/helper.gd", "{{id}}.gd" },
  { "godot3/helper.gd", "{{id}}_control.gd", "as_control" },
  { "godot/scene.gd", "{{id}}_scene.gd" },
  { "godot/colors.gd", "{{id}}_colors.gd", "has_parts" },
  { "godot3/frames.tres", "{{sheet_id}}_frames.tres", "animated_sheets" },
  { "godot3/material.tres", "{{id}}.tres" },
  { "godot3/scene.tscn", "{{sprite_id}}.tscn", "sprites" },
  { "godot3/image.import", "{{file}}.import", "images", DYE_FILE_SETTINGS },
  { "godot3/project.godot", "project.godot", "example", DYE_FILE_COMMON },
  { "godot3/example.tscn", "{{id}}_example.tscn", "example" },
  { "godot/example.gd", "{{id}}_example.gd", "example" },
  { NULL },
};

static const DyeTemplateFile files4[] = {
  { "godot4/shader.gdshader", "{{id}}.gdshader" },
  { "godot4/helper.gd", "{{id}}.gd" },
  { "godot4/helper.gd", "{{id}}_control.gd", "as_control" },
  { "godot/scene.gd", "{{id}}_scene.gd" },
  { "godot/colors.gd", "{{id}}_colors.gd", "has_parts" },
  { "godot4/shared.gd", "{{id}}_shared.gd" },
  { "godot4/shared.tres", "{{id}}_shared.tres" },
  { "godot4/shader.gdshader", "{{id}}_shared.gdshader", "as_shared" },
  { "godot4/frames.tres", "{{sheet_id}}_frames.tres", "animated_sheets" },
  { "godot4/material.tres", "{{id}}.tres" },
  { "godot4/scene.tscn", "{{sprite_id}}.tscn", "sprites" },
  { "godot4/image.import", "{{file}}.import", "images", DYE_FILE_SETTINGS },
  { "godot4/project.godot", "project.godot", "example", DYE_FILE_COMMON },
  { "godot4/example.tscn", "{{id}}_example.tscn", "example" },
  { "godot/example.gd", "{{id}}_example.gd", "example" },
  { NULL },
};

/* clang-format off */
static const char *const words3[] = {
  "read_texture", "texture",
  "read_sheet", "texture(TEXTURE, at)",
  "texture_place", "UV",
  "doc", "#",
  "node_class", "Node2D",
  "sprite_class", "Sprite",
  "counted", "Reference",
  "byte_array", "PoolByteArray",
  "vector4", "Color",
  "set_parameter", "set_shader_param",
  "instantiate", "instance",
  "server", "VisualServer",
  "super", "",
  "update", "advance", /* a CanvasItem has an update () of its own */
  NULL,
};

static const char *const words4[] = {
  "godot4", "yes",
  "read_texture", "texture",
  "read_sheet", "dye_to_bytes(textureLod(TEXTURE, at, 0.0), is_linear)",
  "doc", "##",
  "node_class", "Node2D",
  "sprite_class", "Sprite2D",
  "counted", "RefCounted",
  "byte_array", "PackedByteArray",
  "vector4", "Vector4",
  "set_parameter", "set_shader_parameter",
  "instantiate", "instantiate",
  "server", "RenderingServer",
  "super", "super",
  "update", "update",
  NULL,
};
/* clang-format on */

/* The inspector offers the variants as a menu, unless its own separators are in their names. */
static void
add_menu (JsonObject *context, const GPtrArray *variants)
{
  g_autoptr (JsonArray) menu = json_array_new ();

  for (guint i = 0; i < variants->len; i++)
    {
      const DyeRowSet *variant = variants->pdata[i];

      if (i == LONGEST_MENU || strpbrk (variant->name, ",:") != NULL)
        return;
      json_array_add_string_element (menu, variant->name);
    }
  json_object_set_boolean_member (context, "has_menu", TRUE);
  json_object_set_array_member (context, "menu", g_steal_pointer (&menu));
}

/* Godot 3 knows a scene's files by number; the script, shader and palette come first. */
static void
number_images (JsonObject *context)
{
  JsonObject *sheet, *plane;
  int number = 4;

  for (guint i = 0; (sheet = dye_context_item (context, "sheets", i)) != NULL; i++)
    {
      json_object_set_int_member (sheet, "image", number++);
      for (guint j = 0; (plane = dye_context_item (sheet, "above", j)) != NULL; j++)
        json_object_set_int_member (plane, "image", number++);
    }
}

static void
name_vectors (JsonObject *context)
{
  JsonObject *uniform;

  for (guint i = 0; (uniform = dye_context_item (context, "uniforms", i)) != NULL; i++)
    json_object_set_string_member (uniform, "vector",
                                   json_object_get_int_member (uniform, "size") == 4
                                       ? json_object_get_string_member (context, "vector4")
                                       : "Vector3");
}

/* Godot decodes Base64 itself, which is far quicker than a script's loop over digits. */
static void
encode_rows (JsonObject *context, const DyeIndexMap *map)
{
  JsonArray *colors = dye_json_add_list (json_object_get_object_member (context, "data"), "colors");

  for (guint i = 0; i < map->rows->len; i++)
    {
      g_autoptr (GBytes) row = dye_context_read_row (map, i);
      g_autofree char *text =
          g_base64_encode (g_bytes_get_data (row, NULL), g_bytes_get_size (row));

      json_array_add_string_element (colors, text);
    }
}

static int
milliseconds_of (JsonObject *step)
{
  return (int) lround (1000 * json_object_get_double_member (step, "seconds"));
}

/* Adds "ticks", the number of the frame that each shows, and "speed", how many pass in a second. */
static void
add_ticks (JsonObject *run)
{
  JsonArray *ticks = dye_json_add_list (run, "ticks");
  JsonObject *step;
  int tick = 0;

  /* Euclid's rule finds the longest tick that fits all durations. */
  for (guint i = 0; (step = dye_context_item (run, "steps", i)) != NULL; i++)
    for (int other = milliseconds_of (step); other > 0;)
      {
        const int rest = tick % other;

        tick = other;
        other = rest;
      }
  tick = MAX (tick, SHORTEST_TICK);
  json_object_set_double_member (run, "speed", 1000.0 / tick);
  for (guint i = 0; (step = dye_context_item (run, "steps", i)) != NULL; i++)
    for (int n_left = MAX ((milliseconds_of (step) + tick / 2) / tick, 1); n_left > 0; n_left--)
      json_array_add_element (ticks, json_object_dup_member (step, "number"));
}

/* Each of these gets a SpriteFrames resource. */
static void
list_animated_sheets (JsonObject *context)
{
  JsonArray *list = dye_json_add_list (context, "animated_sheets");
  JsonObject *sprite, *sheet, *run;

  for (guint i = 0; (sprite = dye_context_item (context, "sprites", i)) != NULL; i++)
    {
      if (!json_object_has_member (sprite, "runs"))
        continue;
      for (guint j = 0; (run = dye_context_item (sprite, "runs", j)) != NULL; j++)
        add_ticks (run);
      for (guint j = 0; (sheet = dye_context_item (sprite, "sheets", j)) != NULL; j++)
        {
          json_object_set_member (sheet, "frames", json_object_dup_member (sprite, "frames"));
          json_object_set_member (sheet, "runs", json_object_dup_member (sprite, "runs"));
          json_array_add_object_element (list, json_object_ref (sheet));
        }
    }
}

/* Live effects have values for each sprite, which only a material of its own can hold. */
static void
choose_sharing (JsonObject *context)
{
  const gboolean shares = json_object_has_member (context, "godot4")
                          && json_object_get_boolean_member (context, "indexed")
                          && !json_object_get_boolean_member (context, "has_effects")
                          && json_object_get_int_member (context, "atlas_side") <= LARGEST_ATLAS;

  json_object_set_boolean_member (context, "shares", shares);
  if (shares)
    json_object_set_member (context, "as_shared", json_object_dup_member (context, "as_batch"));
}

static gboolean
prepare (const DyeExport *export, JsonObject *context, G_GNUC_UNUSED GError **error)
{
  dye_context_add_nodes (context);
  add_menu (context, export->map->variants);
  number_images (context);
  name_vectors (context);
  encode_rows (context, export->map);
  list_animated_sheets (context);
  choose_sharing (context);
  json_object_set_boolean_member (context, "is_timed",
                                  json_object_get_boolean_member (context, "has_frames")
                                      || json_object_get_boolean_member (context, "has_cycles"));

  /* A script that games extend must stay a Node2D, so controls get a copy with another base. */
  JsonObject *control = dye_json_add_object (context, "as_control");
  json_object_set_string_member (control, "node_class", "Control");
  json_object_set_boolean_member (control, "is_control", TRUE);
  json_object_set_boolean_member (control, "shares", FALSE);

  /* The material for the user's own nodes has the planes of the first sheet. */
  json_object_set_member (
      context, "first_above",
      json_object_dup_member (dye_context_item (context, "sheets", 0), "above"));
  return TRUE;
}

const DyeTarget dye_target_godot3 = {
  .name = "godot3",
  .label = "Godot 3",
  .syntax = &gdscript,
  .files = files3,
  .words = words3,
  .prepare = prepare,
};

const DyeTarget dye_target_godot4 = {
  .name = "godot4",
  .label = "Godot 4",
  .syntax = &gdscript,
  .files = files4,
  .words = words4,
  .prepare = prepare,
};

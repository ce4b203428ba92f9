/* In Ren'Py each effect is a transform of its own, which works on any displayable. */
#include "effects/glsl.h"
#include "export/context.h"

/* Ren'Py's lexer rewrites words that start with two underscores, in strings too. */
static const DyeSyntax python = {
  .indent = "    ",
  .escape = DYE_ESCAPE_UNICODE,
  .not_doubled = "_",
  .declare = "",
  .terminator = "",
  .comment = "#",
};

static const DyeTemplateFile files[] = {
  { "renpy/helper.rpy", "{{id}}.rpy" },
  { "renpy/example.rpy", "script.rpy", "example", DYE_FILE_COMMON },
  { NULL },
};

static void
describe_shader (JsonObject *object, JsonObject *context, const GPtrArray *steps, guint index)
{
  g_autoptr (GPtrArray) alone = g_ptr_array_new ();
  JsonArray *uniforms = dye_json_add_list (object, "uniforms");
  JsonObject *uniform;

  g_ptr_array_add (alone, steps->pdata[index]);
  json_object_set_string_member (object, "effect",
                                 ((const DyeStep *) steps->pdata[index])->effect->name);
  dye_json_take_text (object, "functions", g_strchomp (dye_glsl_write_functions (alone)));
  dye_json_take_text (object, "call", dye_glsl_write_calls (alone, "u_dye_", "pixel", ""));
  for (guint i = 0; (uniform = dye_context_item (context, "uniforms", i)) != NULL; i++)
    if (json_object_get_int_member (uniform, "step") == index)
      json_array_add_object_element (uniforms, json_object_ref (uniform));
}

static void
describe_animation (JsonObject *object, const DyeExport *export, const DyeMatrix *to)
{
  JsonObject *animation = dye_json_add_object (object, "animation");
  g_autofree char *mismatch = dye_matrix_describe_mismatch (export->from, to);

  if (mismatch != NULL)
    dye_warn (export->reporter, "%s", mismatch);
  dye_json_take_text (animation, "from", dye_matrix_print_for_renpy (export->from));
  json_object_set_string_member (animation, "warper", export->warper);
  json_object_set_double_member (animation, "duration", export->duration);
}

static gboolean
prepare (const DyeExport *export, JsonObject *context, G_GNUC_UNUSED GError **error)
{
  JsonArray *steps = dye_json_add_list (context, "steps");
  const GPtrArray *sprites = export->map->sprites;

  json_object_set_string_member (context, "last_sprite",
                                 ((const DyeMapSprite *) sprites->pdata[sprites->len - 1])->name);
  for (guint i = 0; i < export->steps->len; i++)
    {
      const DyeStep *step = export->steps->pdata[i];
      JsonObject *object = dye_json_append_object (steps);

      dye_json_take_text (object, "transform", dye_glsl_name_step (export->steps, i));
      json_object_set_boolean_member (object, "follows", i > 0);
      if (step->matrix == NULL)
        describe_shader (object, context, export->steps, i);
      else
        dye_json_take_text (object, "matrix", dye_matrix_print_for_renpy (step->matrix));
      if (step->matrix != NULL && export->from != NULL)
        describe_animation (object, export, step->matrix);
    }
  return TRUE;
}

const DyeTarget dye_target_renpy = {
  .name = "renpy",
  .label = "Ren'Py",
  .syntax = &python,
  .files = files,
  .animates = TRUE,
  .prepare = prepare,
};

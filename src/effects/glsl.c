#include "effects/glsl.h"

/* The half is DYE_HALF. */
static const char round_function[] = "// Each step ends on 8-bit values, as it does in Spritedye.\n"
                                     "vec4 dye_round(vec4 pixel) {\n"
                                     "    return floor(pixel * 255.0 + vec4(0.50005)) / 255.0;\n"
                                     "}\n";

void
dye_glsl_add_uniform (GArray *uniforms, const char *member, guint size, const float *values)
{
  static const char *const types[] = { NULL, "float", "vec2", "vec3", "vec4" };
  DyeUniform uniform = { .size = size, .type = types[size] };

  g_strlcpy (uniform.member, member, sizeof uniform.member);
  memcpy (uniform.values, values, size * sizeof *values);
  g_array_append_val (uniforms, uniform);
}

void
dye_glsl_add_color (GArray *uniforms, const char *member, guint size, DyeColor color)
{
  const DyeDeepColor deep = dye_color_to_deep (color);

  dye_glsl_add_uniform (uniforms, member, size, (float[]){ deep.r, deep.g, deep.b, deep.a });
}

char *
dye_glsl_name_step (const GPtrArray *steps, guint position)
{
  const DyeEffect *effect = ((const DyeStep *) steps->pdata[position])->effect;
  guint number = 1;

  for (guint i = 0; i < position; i++)
    number += ((const DyeStep *) steps->pdata[i])->effect == effect;
  return number > 1 ? g_strdup_printf ("%s%u", effect->name, number) : g_strdup (effect->name);
}

GArray *
dye_glsl_list_uniforms (const GPtrArray *steps, const char *prefix)
{
  GArray *uniforms = g_array_new (FALSE, FALSE, sizeof (DyeUniform));

  for (guint i = 0; i < steps->len; i++)
    {
      const DyeStep *step = steps->pdata[i];
      g_autofree char *name = dye_glsl_name_step (steps, i);
      const guint first = uniforms->len;

      if (step->effect->list_uniforms != NULL)
        step->effect->list_uniforms (step, uniforms);
      for (guint j = first; j < uniforms->len; j++)
        {
          DyeUniform *uniform = &g_array_index (uniforms, DyeUniform, j);

          uniform->step = i;
          g_snprintf (uniform->name, sizeof uniform->name, "%s%s_%s", prefix, name,
                      uniform->member);
        }
    }
  return uniforms;
}

char *
dye_glsl_write_functions (const GPtrArray *steps)
{
  g_autoptr (GHashTable) written = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  GString *source = g_string_new (steps->len > 1 ? round_function : "");

  for (guint i = 0; i < steps->len; i++)
    {
      const DyeStep *step = steps->pdata[i];
      const gsize before = source->len;

      g_string_append (source, before > 0 ? "\n" : "");
      if (!g_hash_table_add (written, step->effect->write_glsl (step, source)))
        g_string_truncate (source, before);
    }
  return g_string_free (source, FALSE);
}

char *
dye_glsl_write_calls (const GPtrArray *steps, const char *prefix, const char *variable,
                      const char *indent)
{
  g_autoptr (GArray) uniforms = dye_glsl_list_uniforms (steps, prefix);
  GString *source = g_string_new (NULL);
  guint next = 0;

  for (guint i = 0; i < steps->len; i++)
    {
      const DyeStep *step = steps->pdata[i];
      g_autoptr (GString) unused = g_string_new (NULL);
      g_autofree char *function = step->effect->write_glsl (step, unused);

      g_string_append_printf (source, "%s%s = %s(%s%s%s", indent, variable, function,
                              i > 0 ? "dye_round(" : "", variable, i > 0 ? ")" : "");
      for (; next < uniforms->len && g_array_index (uniforms, DyeUniform, next).step == i; next++)
        g_string_append_printf (source, ", %s", g_array_index (uniforms, DyeUniform, next).name);
      g_string_append (source, ");\n");
    }
  return g_string_free (source, FALSE);
}

char *
dye_glsl_compose (const GPtrArray *steps, const char *prefix)
{
  g_autoptr (GArray) uniforms = dye_glsl_list_uniforms (steps, prefix);
  g_autofree char *functions = dye_glsl_write_functions (steps);
  g_autofree char *calls = dye_glsl_write_calls (steps, prefix, "result", "    ");
  GString *source = g_string_new (NULL);

  for (guint i = 0; i < uniforms->len; i++)
    {
      const DyeUniform *uniform = &g_array_index (uniforms, DyeUniform, i);

      g_string_append_printf (source, "uniform %s %s;\n", uniform->type, uniform->name);
    }
  g_string_append_printf (source,
                          "%s%s\nvec4 dye_effects(vec4 pixel) {\n"
                          "    vec4 result = pixel;\n"
                          "%s    return result;\n"
                          "}\n",
                          uniforms->len > 0 ? "\n" : "", functions, calls);
  return g_string_free (source, FALSE);
}

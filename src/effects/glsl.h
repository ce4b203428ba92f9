/* The effects as shader code, shared by the preview and every export.
 *
 * It is GLSL ES 1.00, and as it stands also GLSL 330 and Godot's shading language: no arrays,
 * matrices, globals, macros, precision qualifiers or implicit conversions. Colours are
 * gamma-encoded with straight alpha, and need highp. Strings returned are the caller's. */
#pragma once

#include "effects/effects.h"

/* One value that a step's function takes, after the colour.
 *
 *   colorize   hue (degrees), saturation (0 to 100), alpha
 *   dye        color (vec4), anchor (vec3), folds (0 or 1)
 *   gradient   color1, color2, ... (vec3)
 *   outline    color (vec4), visible (0 or 1), fill (vec3), and key (vec3) or, under the loose
 *              rule, recolor (0 or 1)
 *   matrix     red, green, blue, alpha (vec4): its rows, since Godot 3 cannot set a whole mat4
 */
typedef struct
{
  char name[64];    /* PREFIX + "colorize_hue"; for a second such step, "colorize2_hue" */
  char member[16];  /* "hue" */
  guint step;       /* its position in the list */
  guint size;       /* 1, 3 or 4 floats */
  const char *type; /* "float", "vec3" or "vec4" */
  float values[4];
} DyeUniform;

/* What shader code calls the step at @position: "colorize" for the first of that effect, and then
 * "colorize2". */
char *dye_glsl_name_step (const GPtrArray *steps, guint position);

/* The DyeUniforms of all @steps. @prefix, such as "u_" or "", has at most 24 characters. */
GArray *dye_glsl_list_uniforms (const GPtrArray *steps, const char *prefix);

/* Each function that @steps call, once: `vec4 dye_NAME(vec4 pixel, UNIFORMS...)`. */
char *dye_glsl_write_functions (const GPtrArray *steps);

/* Statements, one a line after @indent, that put the vec4 called @variable through @steps. Between
 * steps they round to 8 bits, as the kernels do. */
char *dye_glsl_write_calls (const GPtrArray *steps, const char *prefix, const char *variable,
                            const char *indent);

/* All of it: the uniforms declared, the functions, and `vec4 dye_effects(vec4 pixel)`. The text
 * stays the same while only numbers and colours change, so a preview need not compile again. */
char *dye_glsl_compose (const GPtrArray *steps, const char *prefix);

/* For an effect's list_uniforms. */
void dye_glsl_add_uniform (GArray *uniforms, const char *member, guint size, const float *values);
void dye_glsl_add_color (GArray *uniforms, const char *member, guint size, DyeColor color);

/* Effects: the table of them, and lists of steps as the grammar writes them, "a(...) | b(...)". */
#pragma once

#include "effects/matrix.h"
#include "image/filter.h"

typedef struct DyeStep DyeStep;

typedef struct
{
  const char *name;    /* in the grammar; a "matrix" step is written as its expression instead */
  const char *label;   /* marked with N_ () */
  const char *summary; /* likewise */
  const DyeParameter *parameters;

  /* What the kernels need, in one block that g_free frees. */
  void *(*prepare) (const DyeStep *step);
  void (*apply_bytes) (const void *prepared, DyeColor *pixels, gsize count);
  void (*apply_deep) (const void *prepared, DyeDeepColor *pixels, gsize count);

  /* Reached through effects/glsl.h. The first appends the step's function and returns its name. */
  char *(*write_glsl) (const DyeStep *step, GString *source);
  void (*list_uniforms) (const DyeStep *step, GArray *uniforms);
} DyeEffect;

/* One use of an effect. Values and the matrix may be edited. */
struct DyeStep
{
  const DyeEffect *effect;
  DyeValue values[DYE_MAX_PARAMETERS]; /* by parameter */
  DyeMatrix *matrix;                   /* owned; NULL unless the effect is dye_effect_matrix */
};

extern const DyeEffect dye_effect_colorize;
extern const DyeEffect dye_effect_dye;
extern const DyeEffect dye_effect_gradient;
extern const DyeEffect dye_effect_lightness;
extern const DyeEffect dye_effect_matrix; /* has no parameters, but an expression */
extern const DyeEffect dye_effect_outline;

/* All effects, NULL-terminated. */
const DyeEffect *const *dye_effects (void);
const DyeEffect *dye_effect_find (const char *name);

/* A step with its parameters' fallbacks; a matrix step starts as an empty product. */
DyeStep *dye_step_new (const DyeEffect *effect);

/* Takes over @matrix. */
DyeStep *dye_step_new_for_matrix (DyeMatrix *matrix);
DyeStep *dye_step_copy (const DyeStep *step);
void dye_step_free (DyeStep *step);
char *dye_step_print (const DyeStep *step);

/* A list of steps is a GPtrArray that owns its DyeSteps, first to act first. GLib's own functions
 * add, remove and reorder them. */
GPtrArray *dye_steps_new (void);

/* Reads one step or more. An error gives the column, and its last two lines point at it. */
GPtrArray *dye_steps_parse (const char *text, GError **error);

/* What dye_steps_parse reads back, on one line; "" for no steps. */
char *dye_steps_print (const GPtrArray *steps);

/* A filter that does what @steps do now; later edits do not reach it. */
DyeFilter *dye_steps_to_filter (const GPtrArray *steps);

/* The steps that @filter was made from, as a list of the caller's; empty if @filter is NULL. */
GPtrArray *dye_filter_to_steps (const DyeFilter *filter);

/* Parses @text and makes a filter of it. The filter's text is @text as dye_steps_print writes it.
 */
DyeFilter *dye_effects_parse_filter (const char *text, GError **error);

/* Makes all filters use the portable kernels, or lets them use the processor's vector ones again.
 * Both give the same bytes. The first is also what SPRITEDYE_PORTABLE=1 does. */
void dye_effects_force_portable (gboolean portable);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DyeStep, dye_step_free)

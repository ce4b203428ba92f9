#include "effects/effects.h"

#include "effects/kernel.h"

/* Pixels that go through all steps together, and so stay in the first-level cache. */
#define RUN_LENGTH 2048

static const DyeEffect *const effects[] = {
  &dye_effect_dye,
  &dye_effect_colorize,
  &dye_effect_lightness,
  &dye_effect_gradient,
  &dye_effect_outline,
  &dye_effect_matrix,
  NULL,
};

const DyeEffect *const *
dye_effects (void)
{
  return effects;
}

const DyeEffect *
dye_effect_find (const char *name)
{
  const DyeEffect *const *effect = effects;

  while (*effect != NULL && g_ascii_strcasecmp ((*effect)->name, name) != 0)
    effect++;
  return *effect;
}

DyeStep *
dye_step_new (const DyeEffect *effect)
{
  if (effect == &dye_effect_matrix)
    return dye_step_new_for_matrix (dye_matrix_new (NULL));

  DyeStep *step = g_new0 (DyeStep, 1);
  step->effect = effect;
  dye_values_reset (effect->parameters, step->values);
  return step;
}

DyeStep *
dye_step_new_for_matrix (DyeMatrix *matrix)
{
  DyeStep *step = g_new0 (DyeStep, 1);

  step->effect = &dye_effect_matrix;
  step->matrix = matrix;
  return step;
}

DyeStep *
dye_step_copy (const DyeStep *step)
{
  return step->matrix != NULL ? dye_step_new_for_matrix (dye_matrix_copy (step->matrix))
                              : g_memdup2 (step, sizeof *step);
}

void
dye_step_free (DyeStep *step)
{
  if (step != NULL)
    dye_matrix_free (step->matrix);
  g_free (step);
}

GPtrArray *
dye_steps_new (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) dye_step_free);
}

typedef struct
{
  const DyeEffect *effect;
  void *prepared;
} Stage;

typedef struct
{
  DyeFilter filter;
  guint n_stages;
  Stage stages[];
} Chain;

static void
chain_apply (const DyeFilter *filter, void *pixels, DyeFormat format, gsize count)
{
  const Chain *chain = (const Chain *) filter;

  for (gsize start = 0; start < count; start += RUN_LENGTH)
    for (const Stage *stage = chain->stages; stage < chain->stages + chain->n_stages; stage++)
      {
        const gsize length = MIN (RUN_LENGTH, count - start);

        if (format == DYE_FORMAT_DEEP)
          stage->effect->apply_deep (stage->prepared, (DyeDeepColor *) pixels + start, length);
        else
          stage->effect->apply_bytes (stage->prepared, (DyeColor *) pixels + start, length);
      }
}

static void
chain_clear (DyeFilter *filter)
{
  Chain *chain = (Chain *) filter;

  for (guint i = 0; i < chain->n_stages; i++)
    g_free (chain->stages[i].prepared);
}

DyeFilter *
dye_steps_to_filter (const GPtrArray *steps)
{
  Chain *chain = g_atomic_rc_box_alloc (sizeof (Chain) + steps->len * sizeof (Stage));

  chain->filter = (DyeFilter){ dye_steps_print (steps), chain_apply, chain_clear };
  chain->n_stages = steps->len;
  for (guint i = 0; i < steps->len; i++)
    {
      const DyeStep *step = steps->pdata[i];

      chain->stages[i] = (Stage){ step->effect, step->effect->prepare (step) };
    }
  return &chain->filter;
}

GPtrArray *
dye_filter_to_steps (const DyeFilter *filter)
{
  GPtrArray *steps = filter != NULL ? dye_steps_parse (filter->text, NULL) : NULL;

  return steps != NULL ? steps : dye_steps_new ();
}

DyeFilter *
dye_effects_parse_filter (const char *text, GError **error)
{
  g_autoptr (GPtrArray) steps = dye_steps_parse (text, error);

  return steps != NULL ? dye_steps_to_filter (steps) : NULL;
}

enum
{
  KERNELS_UNDECIDED,
  KERNELS_PORTABLE,
  KERNELS_FASTEST,
};

static int kernels = KERNELS_UNDECIDED;

void
dye_effects_force_portable (gboolean portable)
{
  g_atomic_int_set (&kernels, portable ? KERNELS_PORTABLE : KERNELS_FASTEST);
}

#ifdef DYE_AVX2
gboolean
dye_effects_use_avx2 (void)
{
  if (g_atomic_int_get (&kernels) == KERNELS_UNDECIDED)
    dye_effects_force_portable (g_strcmp0 (g_getenv ("SPRITEDYE_PORTABLE"), "1") == 0);
  return g_atomic_int_get (&kernels) == KERNELS_FASTEST && __builtin_cpu_supports ("avx2");
}
#endif

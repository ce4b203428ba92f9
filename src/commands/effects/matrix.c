#include "commands/effects/effect-job.h"
#include "effects/presets.h"

#include <math.h>

static const DyeOption options[] = {
  { "expression", 'e', DYE_OPTION_EFFECTS, 0, "EXPRESSION", N_ ("_Expression"),
    N_ ("A matrixcolor expression, as it stands in a Ren'Py script") },
  { "from", 0, DYE_OPTION_EFFECTS, 0, "EXPRESSION", N_ ("Animate _from"),
    N_ ("The expression that an animation starts from") },
  { "at", 0, DYE_OPTION_NUMBER, 0, "TIME", N_ ("_At"),
    N_ ("The moment of the animation to draw, from 0 to 1"), NULL, 0, 1 },
  { "frames", 0, DYE_OPTION_INTEGER, 0, "N", N_ ("Fra_mes"),
    N_ ("Draw the whole animation in this many frames"), NULL, 1, DYE_MAX_FRAMES },
  { "warper", 0, DYE_OPTION_CHOICE, 0, "NAME", N_ ("Pac_e"),
    N_ ("How the animation is paced, as by Ren'Py's warpers"), "linear", .choices = dye_warpers,
    .choice_labels = dye_warper_labels },
  { "print", 0, DYE_OPTION_FLAG, DYE_OPTION_NO_DIALOG, NULL, N_ ("Print the numbers"),
    N_ ("Print the 16 numbers by rows; this needs no image") },
  { "print-expression", 0, DYE_OPTION_FLAG, DYE_OPTION_NO_DIALOG, NULL, N_ ("Print the expression"),
    N_ ("Print the expression or preset in a form to paste into Ren'Py") },
  { "list-presets", 0, DYE_OPTION_FLAG, DYE_OPTION_NO_DIALOG, NULL, N_ ("List the presets"),
    N_ ("Print each preset with its expression") },
  { "save-preset", 0, DYE_OPTION_TEXT, DYE_OPTION_NO_DIALOG, "NAME", N_ ("Save as a preset"),
    N_ ("Keep the expression among your own presets") },
  { NULL },
};

typedef struct
{
  const DyeArguments *arguments;
  DyeMatrix *from; /* may be NULL */
  DyeMatrix *to;
  guint n_frames; /* 1 without --frames */
} Animation;

static void
animation_clear (Animation *animation)
{
  dye_matrix_free (animation->from);
  dye_matrix_free (animation->to);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Animation, animation_clear)

static void
warn_of_differences (DyeJob *job, const Animation *animation)
{
  g_autofree char *mismatch = dye_matrix_describe_mismatch (animation->from, animation->to);

  if (mismatch != NULL)
    dye_warn (job->reporter, "%s", mismatch);
}

static gboolean
animation_read (Animation *animation, DyeJob *job, GError **error)
{
  const DyeArguments *arguments = job->arguments;
  const gboolean has_from = dye_arguments_has (arguments, "from");
  const int n_timings =
      dye_arguments_has (arguments, "at") + dye_arguments_has (arguments, "frames");

  if (n_timings != has_from)
    return dye_fail_usage (error, _ ("An animation needs --from, and either --at or --frames."));

  animation->arguments = arguments;
  animation->n_frames = MAX (dye_arguments_integer (arguments, "frames"), 1);
  animation->to = dye_arguments_target (arguments, error);
  if (animation->to == NULL || !has_from)
    return animation->to != NULL;
  animation->from = dye_arguments_matrix (arguments, "from", error);
  if (animation->from != NULL)
    warn_of_differences (job, animation);
  return animation->from != NULL;
}

static GPtrArray *
frame_steps (guint frame, const void *data)
{
  const Animation *animation = data;
  double time = animation->n_frames > 1 ? (double) frame / (animation->n_frames - 1) : 1;

  if (dye_arguments_has (animation->arguments, "at"))
    time = dye_arguments_number (animation->arguments, "at");
  return dye_arguments_steps_at (animation->arguments, animation->from, animation->to, time);
}

static void
print_numbers (GString *report, const DyeMatrix *matrix)
{
  const DyeMatrixNumbers numbers = dye_matrix_evaluate (matrix);
  char digits[G_ASCII_DTOSTR_BUF_SIZE * 2];

  for (guint i = 0; i < 16; i++)
    {
      /* Nothing prints as -0.000000. */
      const double number = fabs (numbers.m[i]) <= 5e-7 ? 0 : numbers.m[i];

      g_string_append (report, g_ascii_formatd (digits, sizeof digits, "%.6f", number));
      g_string_append_c (report, i % 4 == 3 ? '\n' : ' ');
    }
}

static void
print_expression (GString *report, const DyeMatrix *matrix)
{
  g_autofree char *text = dye_matrix_print_for_renpy (matrix);

  g_string_append_printf (report, "%s\n", text);
}

static void
print_frames (DyeJob *job, const Animation *animation,
              void (*print) (GString *report, const DyeMatrix *matrix))
{
  for (guint i = 0; i < animation->n_frames; i++)
    {
      g_autoptr (GPtrArray) steps = frame_steps (i, animation);

      if (i > 0)
        g_string_append_c (job->report, '\n');
      print (job->report, ((const DyeStep *) steps->pdata[0])->matrix);
    }
}

static gboolean
list_presets (DyeJob *job, GError **error)
{
  g_autoptr (GPtrArray) presets = dye_arguments_presets (job->arguments, error);

  for (guint i = 0; presets != NULL && i < presets->len; i++)
    {
      const DyePreset *preset = presets->pdata[i];
      g_autoptr (DyeMatrix) matrix = dye_matrix_parse (preset->expression, NULL);

      g_string_append_printf (job->report, "%s = ", preset->name);
      print_expression (job->report, matrix);
    }
  return presets != NULL;
}

static gboolean
draw (DyeJob *job, const Animation *animation, GError **error)
{
  const DyeArguments *arguments = job->arguments;
  const gboolean has_output = dye_arguments_has (arguments, "output");
  const gboolean did_other_work =
      job->report->len > 0 || dye_arguments_has (arguments, "save-preset");

  if (job->in_program && did_other_work && !has_output)
    return TRUE;
  if (job->inputs->len == 0)
    return dye_fail_usage (error, _ ("Name an image to work on, or give --print without -o."));
  if (dye_arguments_has (arguments, "frames"))
    return dye_job_animate (job, animation->n_frames, frame_steps, animation, error);
  return dye_job_run_effects (job, error);
}

static gboolean
run (DyeJob *job, GError **error)
{
  const DyeArguments *arguments = job->arguments;
  const char *new_preset = dye_arguments_text (arguments, "save-preset");
  g_auto (Animation) animation = { NULL };

  if (dye_arguments_has (arguments, "list-presets"))
    return list_presets (job, error);
  if (!animation_read (&animation, job, error))
    return FALSE;
  if (dye_arguments_has (arguments, "print-expression"))
    print_frames (job, &animation, print_expression);
  if (dye_arguments_has (arguments, "print"))
    print_frames (job, &animation, print_numbers);
  return draw (job, &animation, error)
         && (new_preset == NULL
             || dye_presets_save (dye_arguments_text (arguments, "presets"), new_preset,
                                  animation.to, error));
}

const DyeCommand dye_command_matrix = {
  .name = "matrix",
  .label = N_ ("Colour _Matrix..."),
  .summary = N_ ("Apply or animate a Ren'Py matrixcolor expression"),
  .description =
      N_ ("Paste a matrixcolor line from a Ren'Py script, or pick a preset, and get the "
          "pixels that the game draws. An animation moves from one expression to another "
          "as ATL does: at one moment, or as frames."),
  .usage = "[IN] --expression E|--preset NAME [--from E --at T|--frames N] [-o OUT]",
  .examples =
      "spritedye matrix eileen.png -e 'TintMatrix(\"#ccf\") * SaturationMatrix(0)' -o moon.png\n"
      "spritedye matrix slime.png --preset frozen -o frozen.png\n"
      "spritedye matrix orb.png --from 'HueMatrix(0)' -e 'HueMatrix(315)' --frames 8 --strip "
      "-o cycle.png\n"
      "spritedye matrix --preset night --print-expression\n",
  .options = { options, dye_preset_options, DYE_EFFECT_OPTIONS },
  .arguments = { "expression" },
  .inputs = DYE_INPUTS_OPTIONAL,
  .returns = DYE_RETURNS_LAYER,
  .run = run,
};

#include "commands/effects/effect-steps.h"

#include "effects/presets.h"
#include "effects/script-line.h"

const DyeOption dye_preset_options[] = {
  { "preset", 0, DYE_OPTION_TEXT, 0, "NAME", N_ ("_Preset"),
    N_ ("A named matrix, such as night, sepia, damage-flash or ghost") },
  { "presets", 0, DYE_OPTION_FILE, DYE_OPTION_NO_DIALOG, "FILE", N_ ("Presets _file"),
    N_ ("Take presets from this file instead of your own") },
  { "renpy-version", 0, DYE_OPTION_TEXT, DYE_OPTION_RARE, "VERSION", N_ ("_Ren'Py version"),
    N_ ("Follow this Ren'Py: up to 8.0, a translucent tint also fades the picture"), "8.1" },
  { NULL },
};

static const char *const *
paint_words (void)
{
  static const char *const words[] = { "keep", "none", NULL };

  return words;
}

/* A default as an option has it: without the grammar's quotes, brackets and spaces. */
static char *
as_typed (const char *fallback)
{
  g_auto (GStrv) pieces = g_strsplit_set (fallback, "\"() ", -1);

  return g_strjoinv ("", pieces);
}

static DyeOption
derive_option (const DyeParameter *parameter)
{
  const gboolean bounded = (parameter->flags & DYE_PARAMETER_BOUNDED) != 0;
  DyeOption option = {
    .name = parameter->name,
    .flags = (parameter->flags & DYE_PARAMETER_REQUIRED) ? DYE_OPTION_REQUIRED : 0,
    .label = parameter->label,
    .help = parameter->help,
  };

  switch (parameter->kind)
    {
    case DYE_PARAMETER_FLAG:
      option.kind = DYE_OPTION_FLAG;
      return option;
    case DYE_PARAMETER_NUMBER:
      option.kind = DYE_OPTION_NUMBER;
      option.placeholder = "NUMBER";
      option.minimum = bounded ? parameter->minimum : -DYE_LARGEST_NUMBER;
      option.maximum = bounded ? parameter->maximum : DYE_LARGEST_NUMBER;
      break;
    case DYE_PARAMETER_COLOR:
    case DYE_PARAMETER_PAINT:
      option.kind = DYE_OPTION_COLOR;
      option.placeholder = "COLOR";
      option.choices = parameter->kind == DYE_PARAMETER_PAINT ? paint_words : NULL;
      break;
    default:
      option.kind = DYE_OPTION_TEXT;
      option.placeholder = parameter->kind == DYE_PARAMETER_TRIPLE ? "R,G,B" : "LIST";
    }

  g_autofree char *fallback = as_typed (parameter->fallback);
  option.fallback = g_intern_string (fallback);
  return option;
}

const DyeOption *
dye_effect_options (const DyeEffect *effect)
{
  static GHashTable *tables;

  if (g_once_init_enter (&tables))
    {
      GHashTable *made = g_hash_table_new (NULL, NULL);

      for (const DyeEffect *const *each = dye_effects (); *each != NULL; each++)
        {
          DyeOption *options = g_new0 (DyeOption, DYE_MAX_PARAMETERS + 1);

          for (guint i = 0; (*each)->parameters[i].name != NULL; i++)
            options[i] = derive_option (&(*each)->parameters[i]);
          g_hash_table_insert (made, (void *) *each, options);
        }
      g_once_init_leave (&tables, made);
    }
  return g_hash_table_lookup (tables, effect);
}

/* A value that cannot be read is a wrong command line. */
static gboolean
read_parameter (const DyeArguments *arguments, const DyeParameter *parameter, DyeValue *value,
                GError **error)
{
  g_autoptr (GError) cause = NULL;

  if (!dye_arguments_has (arguments, parameter->name))
    return TRUE;

  const char *text = parameter->kind == DYE_PARAMETER_FLAG
                         ? "True"
                         : dye_arguments_text (arguments, parameter->name);
  return dye_value_parse (parameter, text, value, &cause)
         || dye_fail_usage (error, "--%s: %s", parameter->name, cause->message);
}

static GPtrArray *
list_of (DyeStep *step)
{
  GPtrArray *steps = dye_steps_new ();

  g_ptr_array_add (steps, step);
  return steps;
}

static GPtrArray *
effect_steps (const DyeEffect *effect, const DyeArguments *arguments, GError **error)
{
  g_autoptr (DyeStep) step = dye_step_new (effect);

  for (guint i = 0; effect->parameters[i].name != NULL; i++)
    if (!read_parameter (arguments, &effect->parameters[i], &step->values[i], error))
      return NULL;
  return list_of (g_steal_pointer (&step));
}

/* Ren'Py 7.6 came out with 8.1, and has its tints. */
static gboolean
follow_version (const DyeArguments *arguments, DyeMatrix *matrix, GError **error)
{
  const char *version = dye_arguments_text (arguments, "renpy-version");
  char *end;

  if (!g_regex_match_simple ("^[0-9]+(\\.[0-9]+)+$", version, 0, 0))
    return dye_fail_usage (error, _ ("--renpy-version takes a version such as 8.0 or 8.3."));

  const guint64 major = g_ascii_strtoull (version, &end, 10);
  const guint64 minor = g_ascii_strtoull (end + 1, NULL, 10);
  if (major < 7 || (major == 7 && minor < 6) || (major == 8 && minor == 0))
    dye_matrix_use_old_tints (matrix);
  return TRUE;
}

static DyeMatrix *
read_matrix (const DyeArguments *arguments, const char *text, GError **error)
{
  g_autoptr (DyeMatrix) matrix = dye_matrix_parse (text, error);

  return matrix != NULL && follow_version (arguments, matrix, error) ? g_steal_pointer (&matrix)
                                                                     : NULL;
}

DyeMatrix *
dye_arguments_matrix (const DyeArguments *arguments, const char *name, GError **error)
{
  DyeMatrix *matrix = read_matrix (arguments, dye_arguments_text (arguments, name), error);

  if (matrix == NULL && error != NULL && (*error)->code == DYE_ERROR_INPUT)
    g_prefix_error (error, "--%s: ", name);
  return matrix;
}

GPtrArray *
dye_arguments_presets (const DyeArguments *arguments, GError **error)
{
  const char *path = dye_arguments_text (arguments, "presets");

  if (path != NULL && !g_file_test (path, G_FILE_TEST_EXISTS))
    return dye_fail_null (error, _ ("There is no presets file %s."), path);
  return dye_presets_load (path, error);
}

static DyeMatrix *
read_preset (const DyeArguments *arguments, GError **error)
{
  g_autoptr (GPtrArray) presets = dye_arguments_presets (arguments, error);
  const DyePreset *preset =
      presets != NULL ? dye_presets_find (presets, dye_arguments_text (arguments, "preset"), error)
                      : NULL;

  return preset != NULL ? read_matrix (arguments, preset->expression, error) : NULL;
}

DyeMatrix *
dye_arguments_target (const DyeArguments *arguments, GError **error)
{
  const gboolean has_preset = dye_arguments_has (arguments, "preset");

  if (has_preset != dye_arguments_has (arguments, "expression"))
    return has_preset ? read_preset (arguments, error)
                      : dye_arguments_matrix (arguments, "expression", error);
  g_set_error_literal (error, DYE_ERROR, DYE_ERROR_USAGE,
                       _ ("Give either --expression or --preset."));
  return NULL;
}

/* --warper, or else the warper that a pasted line starts with. */
static const char *
find_warper (const DyeArguments *arguments)
{
  const char *line = dye_arguments_text (arguments, "expression");
  const char *pasted = line != NULL ? dye_script_line_warper (line) : NULL;

  return pasted != NULL && !dye_arguments_has (arguments, "warper")
             ? pasted
             : dye_arguments_text (arguments, "warper");
}

GPtrArray *
dye_arguments_steps_at (const DyeArguments *arguments, const DyeMatrix *from, const DyeMatrix *to,
                        double time)
{
  if (from == NULL)
    return list_of (dye_step_new_for_matrix (dye_matrix_copy (to)));

  const double done = dye_warp (find_warper (arguments), time);
  const DyeMatrixNumbers numbers = dye_matrix_interpolate (from, to, done);
  return list_of (dye_step_new_for_matrix (dye_matrix_new_literal (&numbers)));
}

static GPtrArray *
matrix_steps (const DyeArguments *arguments, GError **error)
{
  g_autoptr (DyeMatrix) to = dye_arguments_target (arguments, error);
  g_autoptr (DyeMatrix) from = NULL;

  if (to == NULL)
    return NULL;
  if (dye_arguments_has (arguments, "from") && dye_arguments_has (arguments, "at"))
    {
      from = dye_arguments_matrix (arguments, "from", error);
      if (from == NULL)
        return NULL;
    }
  return dye_arguments_steps_at (arguments, from, to, dye_arguments_number (arguments, "at"));
}

static GPtrArray *
listed_steps (const DyeArguments *arguments, GError **error)
{
  const char *text = dye_arguments_text (arguments, "effects");
  g_autoptr (GPtrArray) steps = text != NULL ? dye_steps_parse (text, error) : dye_steps_new ();

  if (steps == NULL)
    {
      g_prefix_error (error, "--effects: ");
      return NULL;
    }
  for (guint i = 0; i < steps->len; i++)
    {
      DyeStep *step = steps->pdata[i];

      if (step->matrix != NULL && !follow_version (arguments, step->matrix, error))
        return NULL;
    }

  if (dye_arguments_has (arguments, "preset"))
    {
      DyeMatrix *preset = read_preset (arguments, error);

      if (preset == NULL)
        return NULL;
      g_ptr_array_add (steps, dye_step_new_for_matrix (preset));
    }
  if (steps->len > 0)
    return g_steal_pointer (&steps);
  g_set_error_literal (error, DYE_ERROR, DYE_ERROR_USAGE, _ ("Give --effects, --preset or both."));
  return NULL;
}

GPtrArray *
dye_command_steps (const DyeCommand *command, const DyeArguments *arguments, GError **error)
{
  const DyeEffect *effect = dye_effect_find (command->name);

  if (effect == &dye_effect_matrix)
    return matrix_steps (arguments, error);
  if (effect != NULL)
    return effect_steps (effect, arguments, error);
  return g_str_equal (command->name, "apply") ? listed_steps (arguments, error) : NULL;
}

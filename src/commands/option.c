#include "commands/option.h"

#include "base/names.h"
#include "image/color.h"

#include <math.h>

struct DyeArguments
{
  GPtrArray *options;
  GHashTable *values; /* from an option's name to a NULL-terminated GPtrArray of texts */
};

DyeArguments *
dye_arguments_new (GPtrArray *options)
{
  DyeArguments *arguments = g_new (DyeArguments, 1);

  arguments->options = g_ptr_array_ref (options);
  arguments->values =
      g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) g_ptr_array_unref);
  return arguments;
}

DyeArguments *
dye_arguments_copy (const DyeArguments *arguments)
{
  DyeArguments *copy = dye_arguments_new (arguments->options);

  for (guint i = 0; i < arguments->options->len; i++)
    {
      const DyeOption *option = arguments->options->pdata[i];

      for (const char *const *value = dye_arguments_list (arguments, option->name); *value != NULL;
           value++)
        dye_arguments_set (copy, option->name, *value, NULL);
    }
  return copy;
}

void
dye_arguments_free (DyeArguments *arguments)
{
  g_ptr_array_unref (arguments->options);
  g_hash_table_unref (arguments->values);
  g_free (arguments);
}

const DyeOption *
dye_arguments_find (const DyeArguments *arguments, const char *name)
{
  for (guint i = 0; i < arguments->options->len; i++)
    {
      const DyeOption *option = arguments->options->pdata[i];

      if (g_str_equal (option->name, name))
        return option;
    }
  return NULL;
}

static gboolean
parse_size (const char *text, int *width, int *height)
{
  g_auto (GStrv) sides = g_strsplit_set (text, "xX", -1);
  guint64 numbers[2];

  if (g_strv_length (sides) != 2)
    return FALSE;
  for (guint i = 0; i < 2; i++)
    if (!g_ascii_string_to_unsigned (g_strstrip (sides[i]), 10, 1, DYE_MAX_SIDE, &numbers[i], NULL))
      return FALSE;
  *width = (int) numbers[0];
  *height = (int) numbers[1];
  return TRUE;
}

static gboolean
check_number (const DyeOption *option, const char *value, GError **error)
{
  char *end;
  const double number = g_ascii_strtod (value, &end);
  char low[G_ASCII_DTOSTR_BUF_SIZE];
  char high[G_ASCII_DTOSTR_BUF_SIZE];

  if (end == value || *end != '\0' || !isfinite (number))
    return dye_fail_usage (error, _ ("--%s takes a number, such as 2 or 0.5, not \"%s\"."),
                           option->name, value);
  if (option->kind == DYE_OPTION_INTEGER && (number != floor (number) || fabs (number) > G_MAXINT))
    return dye_fail_usage (error, _ ("--%s takes a whole number, not \"%s\"."), option->name,
                           value);
  if (option->minimum < option->maximum && (number < option->minimum || number > option->maximum))
    return dye_fail_usage (error, _ ("--%s must be from %s to %s, not %s."), option->name,
                           g_ascii_formatd (low, sizeof low, "%.10g", option->minimum),
                           g_ascii_formatd (high, sizeof high, "%.10g", option->maximum), value);
  return TRUE;
}

static const char *
find_choice (const DyeOption *option, const char *value)
{
  for (const char *const *choice = option->choices != NULL ? option->choices () : NULL;
       choice != NULL && *choice != NULL; choice++)
    if (dye_name_equal (*choice, value))
      return *choice;
  return NULL;
}

static gboolean
check_value (const DyeOption *option, const char *value, GError **error)
{
  DyeColor color;
  int width;
  int height;

  switch (option->kind)
    {
    case DYE_OPTION_INTEGER:
    case DYE_OPTION_NUMBER:
      return check_number (option, value, error);
    case DYE_OPTION_SIZE:
      return parse_size (value, &width, &height)
             || dye_fail_usage (error, _ ("--%s takes a size, such as 32x48, not \"%s\"."),
                                option->name, value);
    case DYE_OPTION_COLOR:
      return dye_color_parse (value, &color)
             || dye_fail_usage (error, _ ("--%s takes a colour, such as '#ff8800', not \"%s\"."),
                                option->name, value);
    case DYE_OPTION_CHOICE:
      {
        g_autofree char *hint = dye_name_suggest (value, option->choices ());

        return dye_fail_usage (error, _ ("--%s cannot be \"%s\".%s"), option->name, value, hint);
      }
    case DYE_OPTION_FILE:
    case DYE_OPTION_NEW_FILE:
    case DYE_OPTION_FOLDER:
      return value[0] != '\0' || dye_fail_usage (error, _ ("--%s needs a path."), option->name);
    default:
      return TRUE;
    }
}

static gboolean
fail_unknown (const DyeArguments *arguments, const char *name, GError **error)
{
  g_autofree char *hint = dye_name_suggest_among (name, arguments->options);

  return dye_fail_usage (error, _ ("There is no option \"%s\".%s"), name, hint);
}

gboolean
dye_arguments_set (DyeArguments *arguments, const char *name, const char *value, GError **error)
{
  const DyeOption *option = dye_arguments_find (arguments, name);

  if (option == NULL)
    return fail_unknown (arguments, name, error);

  const char *choice = find_choice (option, value);
  if (choice == NULL && !check_value (option, value, error))
    return FALSE;

  char *copy = g_strdup (choice != NULL ? choice : value);
  GPtrArray *values = g_hash_table_lookup (arguments->values, name);
  if (values == NULL || !(option->flags & DYE_OPTION_REPEATABLE))
    {
      values = g_ptr_array_new_null_terminated (1, g_free, TRUE);
      g_hash_table_insert (arguments->values, (char *) option->name, values);
    }
  g_ptr_array_add (values, copy);
  return TRUE;
}

void
dye_arguments_unset (DyeArguments *arguments, const char *name)
{
  g_hash_table_remove (arguments->values, name);
}

/* What GOption found for one option. */
typedef struct
{
  gboolean flag;
  GStrv values;
} Found;

static void
found_clear (void *data)
{
  g_strfreev (((Found *) data)->values);
}

/* Values are taken as file names, which is GOption's word for bytes that no locale changes. */
static GOptionContext *
new_context (const GPtrArray *options, Found *found)
{
  GOptionContext *context = g_option_context_new (NULL);
  g_autofree GOptionEntry *entries = g_new0 (GOptionEntry, options->len + 1);

  for (guint i = 0; i < options->len; i++)
    {
      const DyeOption *option = options->pdata[i];
      const gboolean is_flag = option->kind == DYE_OPTION_FLAG;

      entries[i] = (GOptionEntry){
        .long_name = option->name,
        .short_name = option->letter,
        .arg = is_flag ? G_OPTION_ARG_NONE : G_OPTION_ARG_FILENAME_ARRAY,
        .arg_data = is_flag ? (void *) &found[i].flag : (void *) &found[i].values,
      };
    }
  g_option_context_set_help_enabled (context, FALSE);
  g_option_context_set_ignore_unknown_options (context, TRUE);
  g_option_context_add_main_entries (context, entries, NULL);
  return context;
}

/* The words that GOption left, or an error for an option among them. */
static GStrv
take_others (const DyeArguments *arguments, char **words, GError **error)
{
  g_autoptr (GStrvBuilder) others = g_strv_builder_new ();

  for (; *words != NULL && !g_str_equal (*words, "--"); words++)
    {
      if (**words == '-' && (*words)[1] != '\0')
        {
          const char *name = *words + strspn (*words, "-");
          g_autofree char *bare = g_strndup (name, strcspn (name, "="));

          fail_unknown (arguments, bare, error);
          return NULL;
        }
      g_strv_builder_add (others, *words);
    }
  if (*words != NULL)
    g_strv_builder_addv (others, (const char **) words + 1);
  return g_strv_builder_end (others);
}

GStrv
dye_arguments_parse (DyeArguments *arguments, const char *const *words, GError **error)
{
  const GPtrArray *options = arguments->options;
  g_autoptr (GArray) found = g_array_new (FALSE, TRUE, sizeof (Found));
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autoptr (GError) problem = NULL;

  g_array_set_clear_func (g_array_set_size (found, options->len), found_clear);
  g_strv_builder_add (builder, GETTEXT_PACKAGE);
  g_strv_builder_addv (builder, (const char **) words);

  g_auto (GStrv) line = g_strv_builder_end (builder);
  g_autoptr (GOptionContext) context = new_context (options, (Found *) (void *) found->data);
  if (!g_option_context_parse_strv (context, &line, &problem))
    {
      g_set_error (error, DYE_ERROR, DYE_ERROR_USAGE, "%s.", problem->message);
      return NULL;
    }

  for (guint i = 0; i < options->len; i++)
    {
      const char *name = ((const DyeOption *) options->pdata[i])->name;
      const Found *given = &g_array_index (found, Found, i);

      if (given->flag)
        dye_arguments_set (arguments, name, "", NULL);
      for (char **value = given->values; value != NULL && *value != NULL; value++)
        if (!dye_arguments_set (arguments, name, *value, error))
          return NULL;
    }
  return take_others (arguments, line + 1, error);
}

gboolean
dye_arguments_parse_line (DyeArguments *arguments, const char *line, GError **error)
{
  g_autoptr (GError) problem = NULL;
  g_auto (GStrv) words = NULL;

  if (!g_shell_parse_argv (line, NULL, &words, &problem))
    return g_error_matches (problem, G_SHELL_ERROR, G_SHELL_ERROR_EMPTY_STRING)
           || dye_fail_usage (error, _ ("The options cannot be read: %s"), problem->message);

  g_auto (GStrv) others = dye_arguments_parse (arguments, (const char *const *) words, error);
  if (others != NULL && others[0] != NULL)
    return dye_fail_usage (
        error, _ ("\"%s\" is not an option. Put quotes round a value that has spaces."), others[0]);
  return others != NULL;
}

char *
dye_arguments_print (const DyeArguments *arguments)
{
  GString *line = g_string_new (NULL);

  for (guint i = 0; i < arguments->options->len; i++)
    {
      const DyeOption *option = arguments->options->pdata[i];

      for (const char *const *value = dye_arguments_list (arguments, option->name); *value != NULL;
           value++)
        {
          g_autofree char *quoted = g_shell_quote (*value);

          g_string_append_printf (line, "%s--%s", line->len > 0 ? " " : "", option->name);
          if (option->kind != DYE_OPTION_FLAG)
            g_string_append_printf (line, "=%s", quoted);
        }
    }
  return g_string_free (line, FALSE);
}

gboolean
dye_arguments_has (const DyeArguments *arguments, const char *name)
{
  return g_hash_table_contains (arguments->values, name);
}

const char *const *
dye_arguments_list (const DyeArguments *arguments, const char *name)
{
  static const char *const none[] = { NULL };
  const GPtrArray *values = g_hash_table_lookup (arguments->values, name);

  return values != NULL ? (const char *const *) values->pdata : none;
}

const char *
dye_arguments_text (const DyeArguments *arguments, const char *name)
{
  const char *value = dye_arguments_list (arguments, name)[0];
  const DyeOption *option = dye_arguments_find (arguments, name);

  return value == NULL && option != NULL ? option->fallback : value;
}

double
dye_arguments_number (const DyeArguments *arguments, const char *name)
{
  const char *text = dye_arguments_text (arguments, name);

  return text != NULL ? g_ascii_strtod (text, NULL) : 0;
}

int
dye_arguments_integer (const DyeArguments *arguments, const char *name)
{
  return (int) dye_arguments_number (arguments, name);
}

gboolean
dye_arguments_size (const DyeArguments *arguments, const char *name, int *width, int *height)
{
  const char *text = dye_arguments_text (arguments, name);

  return text != NULL && parse_size (text, width, height);
}

#include "field.h"

#include "dialog.h"
#include "suggestions.h"
#include "widgets/parameter-rows.h"
#include "wording.h"

/* Between the values of a repeatable option, as in a recipe's lists. */
#define SEPARATOR ";"

static const char *
current_text (const DyeField *field)
{
  return dye_arguments_text (field->context->arguments, field->option->name);
}

static gboolean
is_required (const DyeField *field)
{
  return (field->option->flags & DYE_OPTION_REQUIRED) != 0;
}

static gboolean
is_repeatable (const DyeField *field)
{
  return (field->option->flags & DYE_OPTION_REPEATABLE) != 0;
}

static gboolean
is_path (const DyeField *field)
{
  const DyeOptionKind kind = field->option->kind;

  return kind == DYE_OPTION_FILE || kind == DYE_OPTION_NEW_FILE || kind == DYE_OPTION_FOLDER;
}

/* A plug-in's working folder means nothing to its user, so paths start at the image's. */
static char *
resolve_path (const DyeField *field, const char *typed)
{
  g_autofree char *folder = dye_document_folder (field->context->document);

  if (g_str_has_prefix (typed, "gimp:"))
    return g_strdup (typed);
  if (g_str_has_prefix (typed, "~" G_DIR_SEPARATOR_S))
    return g_canonicalize_filename (typed + 2, g_get_home_dir ());
  return g_canonicalize_filename (typed, folder);
}

static void
add_value (DyeField *field, const char *text)
{
  g_autofree char *value = is_path (field) ? resolve_path (field, text) : g_strdup (text);

  dye_arguments_set (field->context->arguments, field->option->name, value, &field->error);
}

/* A value that is the default stays unset, as on a command line: commands may ask what was given.
 */
static void
write_text (DyeField *field, const char *text)
{
  g_clear_error (&field->error);
  dye_arguments_unset (field->context->arguments, field->option->name);
  if (text == NULL || (!is_required (field) && g_strcmp0 (text, field->option->fallback) == 0))
    return;
  if (field->option->kind == DYE_OPTION_FLAG)
    {
      add_value (field, "");
      return;
    }

  g_auto (GStrv) values = g_strsplit (text, SEPARATOR, is_repeatable (field) ? -1 : 1);

  for (char **value = values; *value != NULL && field->error == NULL; value++)
    if (*g_strstrip (*value) != '\0')
      add_value (field, *value);
}

static void
store (DyeField *field, const char *text)
{
  write_text (field, text);
  field->context->changed (field->context->data);
}

static void
on_toggled (GtkToggleButton *button, DyeField *field)
{
  store (field, gtk_toggle_button_get_active (button) ? "" : NULL);
}

static GtkWidget *
flag_new (DyeField *field)
{
  GtkWidget *button = gtk_check_button_new_with_mnemonic (_ (field->option->label));

  gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (button),
                                dye_arguments_has (field->context->arguments, field->option->name));
  g_signal_connect (button, "toggled", G_CALLBACK (on_toggled), field);
  return button;
}

static void
on_number (GtkAdjustment *adjustment, DyeField *field)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  store (field,
         g_ascii_formatd (text, sizeof text, "%.10g", gtk_adjustment_get_value (adjustment)));
}

static GtkWidget *
number_new (DyeField *field)
{
  const DyeOption *option = field->option;
  GtkAdjustment *adjustment =
      dye_adjustment_new (dye_arguments_number (field->context->arguments, option->name),
                          option->minimum, option->maximum, option->kind == DYE_OPTION_INTEGER);

  g_signal_connect (adjustment, "value-changed", G_CALLBACK (on_number), field);
  return dye_slider_new (adjustment);
}

static void
on_typed (GtkEntry *entry, DyeField *field)
{
  store (field, gtk_entry_get_text (entry));
  dye_widget_set_class (GTK_WIDGET (entry), GTK_STYLE_CLASS_ERROR, field->error != NULL);
}

static void
set_up_entry (DyeField *field, GtkWidget *entry)
{
  const DyeOption *option = field->option;
  const char *const *values = dye_arguments_list (field->context->arguments, option->name);
  g_autofree char *text = g_strjoinv (SEPARATOR " ", (char **) values);

  field->input = entry;
  g_object_set (entry, "text", text, "activates-default", TRUE, "placeholder-text",
                option->unset_label != NULL ? _ (option->unset_label)
                : option->kind == DYE_OPTION_SIZE && option->fallback == NULL ? option->placeholder
                                                                              : option->fallback,
                NULL);
  g_signal_connect (entry, "changed", G_CALLBACK (on_typed), field);
}

static GtkWidget *
entry_new (DyeField *field)
{
  set_up_entry (field, gtk_entry_new ());
  return field->input;
}

static void
on_browse (DyeField *field)
{
  const DyeOptionKind kind = field->option->kind;
  const GtkFileChooserAction action = kind == DYE_OPTION_FOLDER
                                          ? GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER
                                      : kind == DYE_OPTION_NEW_FILE ? GTK_FILE_CHOOSER_ACTION_SAVE
                                                                    : GTK_FILE_CHOOSER_ACTION_OPEN;
  g_autofree char *title = dye_label_plain (_ (field->option->label));
  g_autofree char *start = resolve_path (field, current_text (field) ? current_text (field) : ".");
  g_autofree char *path = dye_choose_path (field->input, title, action, start, NULL);
  const char *before = gtk_entry_get_text (GTK_ENTRY (field->input));

  if (path == NULL)
    return;

  g_autofree char *text = is_repeatable (field) && *before != '\0'
                              ? g_strconcat (before, SEPARATOR " ", path, NULL)
                              : g_strdup (path);

  gtk_entry_set_text (GTK_ENTRY (field->input), text);
  gtk_editable_set_position (GTK_EDITABLE (field->input), -1);
}

static GtkWidget *
with_browse_button (DyeField *field, GtkWidget *control)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);
  GtkWidget *browse = dye_icon_button_new ("document-open-symbolic", _ ("Browse…"));

  dye_widget_set_class (box, GTK_STYLE_CLASS_LINKED, TRUE);
  gtk_box_pack_start (GTK_BOX (box), control, TRUE, TRUE, 0);
  gtk_container_add (GTK_CONTAINER (box), browse);
  gtk_editable_set_position (GTK_EDITABLE (field->input), -1);
  g_signal_connect_swapped (browse, "clicked", G_CALLBACK (on_browse), field);
  return box;
}

static GtkWidget *
path_new (DyeField *field)
{
  /* What need not be written is left for the user to ask for. */
  const DyeOption *option = field->option;
  const gboolean is_output = option->kind == DYE_OPTION_FOLDER
                                 ? option->unset_label == NULL
                                 : option->kind == DYE_OPTION_NEW_FILE && is_required (field);

  if (is_output && current_text (field) == NULL)
    {
      g_autofree char *suggestion = dye_suggest_output (field->context, field->option);

      write_text (field, suggestion);
    }
  return with_browse_button (field, entry_new (field));
}

static void
on_chosen (GtkComboBox *combo, DyeField *field)
{
  store (field, gtk_combo_box_get_active_id (combo));
}

static GtkWidget *
choice_new (DyeField *field, const char *const *choices)
{
  const DyeOption *option = field->option;
  const char *const *labels = option->choice_labels != NULL ? option->choice_labels () : NULL;
  GtkComboBoxText *combo = GTK_COMBO_BOX_TEXT (dye_combo_box_new ());

  field->input = GTK_WIDGET (combo);
  if (!is_required (field) && option->fallback == NULL)
    gtk_combo_box_text_append (combo, NULL,
                               option->unset_label != NULL        ? _ (option->unset_label)
                               : option->kind == DYE_OPTION_LAYER ? _ ("None")
                                                                  : _ ("Automatic"));
  for (guint i = 0; choices[i] != NULL && (labels == NULL || labels[i] != NULL); i++)
    gtk_combo_box_text_append (combo, choices[i], labels != NULL ? _ (labels[i]) : choices[i]);

  /* A remembered layer or image may not be there any more. */
  if (current_text (field) == NULL
      || !gtk_combo_box_set_active_id (GTK_COMBO_BOX (combo), current_text (field)))
    {
      gtk_combo_box_set_active (GTK_COMBO_BOX (combo), 0);
      write_text (field, gtk_combo_box_get_active_id (GTK_COMBO_BOX (combo)));
    }
  g_signal_connect (combo, "changed", G_CALLBACK (on_chosen), field);
  return field->input;
}

/* A list to choose from, where other values may be typed. */
static GtkWidget *
open_choice_new (DyeField *field, const char *const *choices)
{
  GtkWidget *combo = gtk_combo_box_text_new_with_entry ();

  for (const char *const *choice = choices; *choice != NULL; choice++)
    gtk_combo_box_text_append_text (GTK_COMBO_BOX_TEXT (combo), *choice);
  set_up_entry (field, gtk_bin_get_child (GTK_BIN (combo)));
  return combo;
}

static GtkWidget *
suggestions_new (DyeField *field, const char *const *names)
{
  const DyeOption *option = field->option;

  if (option->kind == DYE_OPTION_IMAGE
      || (option->kind == DYE_OPTION_LAYER && strstr (option->placeholder, "FILE") == NULL))
    return choice_new (field, names);

  GtkWidget *combo = open_choice_new (field, names);

  if (option->kind == DYE_OPTION_VARIANT && is_repeatable (field))
    gtk_entry_set_placeholder_text (GTK_ENTRY (field->input), _ ("All"));
  return option->kind == DYE_OPTION_LAYER || is_path (field) ? with_browse_button (field, combo)
                                                             : combo;
}

static void
on_effects (void *data)
{
  DyeField *field = data;
  g_autofree char *text = dye_steps_print (dye_effects_editor_steps (field->editor));

  store (field, text);
}

static GtkWidget *
effects_new (DyeField *field)
{
  field->editor = dye_effects_editor_new (DYE_EDIT_STEPS, on_effects, field);
  dye_effects_editor_set_text (field->editor, current_text (field));
  return dye_effects_editor_widget (field->editor);
}

/* As an option takes it: without the grammar's quotes and brackets. */
static char *
print_parameter (const DyeField *field)
{
  g_autofree char *printed = dye_value_print (field->parameter, &field->value);
  g_autoptr (GRegex) marks = g_regex_new ("[\"() ]", 0, 0, NULL);

  if (field->parameter->kind == DYE_PARAMETER_FLAG && field->value.numbers[0] == 0)
    return NULL;
  return g_regex_replace_literal (marks, printed, -1, 0, "", 0, NULL);
}

static void
on_parameter (void *data)
{
  g_autofree char *text = print_parameter (data);

  store (data, text);
}

/* Adds the controls of the effect's own table, if the option is one of its parameters. */
static gboolean
add_parameter (DyeField *field, GtkWidget *rows)
{
  const DyeEffect *effect = dye_effect_find (field->context->command->name);
  const DyeParameter *parameter = effect != NULL ? effect->parameters : NULL;

  while (parameter != NULL && parameter->name != NULL
         && strcmp (parameter->name, field->option->name) != 0)
    parameter++;
  if (parameter == NULL || parameter->name == NULL)
    return FALSE;

  field->parameter = parameter;
  if (parameter->kind == DYE_PARAMETER_FLAG)
    field->value.numbers[0] = dye_arguments_has (field->context->arguments, parameter->name);
  else if (current_text (field) == NULL
           || !dye_value_parse (parameter, current_text (field), &field->value, NULL))
    {
      dye_value_parse (parameter, parameter->fallback, &field->value, NULL);

      g_autofree char *text = print_parameter (field);

      write_text (field, text);
    }
  dye_control_grid_add_parameter (rows, parameter, &field->value, on_parameter, field);
  return TRUE;
}

static GtkWidget *
control_new (DyeField *field)
{
  g_auto (GStrv) names = dye_suggest_values (field->context, field->option);

  if (names != NULL)
    return suggestions_new (field, (const char *const *) names);
  switch (field->option->kind)
    {
    case DYE_OPTION_FLAG:
      return flag_new (field);
    case DYE_OPTION_INTEGER:
    case DYE_OPTION_NUMBER:
      /* A slider cannot be left empty. */
      return field->option->fallback != NULL ? number_new (field) : entry_new (field);
    case DYE_OPTION_CHOICE:
      return choice_new (field, field->option->choices ());
    case DYE_OPTION_EFFECTS:
      return effects_new (field);
    default:
      if (field->option->choices != NULL)
        return open_choice_new (field, field->option->choices ());
      return is_path (field) ? path_new (field) : entry_new (field);
    }
}

DyeField *
dye_field_new (const DyeFieldContext *context, const DyeOption *option, GtkWidget *rows)
{
  DyeField *field = g_new0 (DyeField, 1);
  const gboolean is_wide = option->kind == DYE_OPTION_FLAG || option->kind == DYE_OPTION_EFFECTS;
  g_autofree char *help = dye_reword_for_dialog (context->arguments, _ (option->help));

  field->context = context;
  field->option = option;

  /* A list of effects needs a heading, unless it is what the whole dialog is for. */
  if (option->kind == DYE_OPTION_EFFECTS && context->command->returns != DYE_RETURNS_LAYER)
    {
      g_autofree char *heading = dye_label_plain (_ (option->label));

      dye_control_grid_add (
          rows, NULL,
          g_object_new (GTK_TYPE_LABEL, "label", heading, "xalign", 0.0, "margin-top", 6, NULL),
          help);
    }
  if (!add_parameter (field, rows))
    dye_control_grid_add (rows, is_wide ? NULL : _ (option->label), control_new (field), help);
  return field;
}

void
dye_field_free (DyeField *field)
{
  g_clear_error (&field->error);
  g_free (field);
}

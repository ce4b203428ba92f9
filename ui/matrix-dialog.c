/* The dialog of the matrix command: presets, a list of steps, its numbers, and animation. */
#include "commands/effects/effect-steps.h"
#include "dialog.h"
#include "effects/presets.h"
#include "form.h"
#include "preview-extension.h"
#include "widgets/effects-editor.h"

#include <math.h>

#define WIDTH 1040
#define HEIGHT 640

typedef struct
{
  DyeDialog *dialog;
  GtkBuilder *builder;
  GtkWidget *preview;
  DyeForm *form;
  DyeEffectsEditor *from, *to;
  GtkWidget *numbers[16];
} MatrixDialog;

static void *
get (const MatrixDialog *self, const char *id)
{
  return dye_builder_get (self->builder, id);
}

static gboolean
is_on (const MatrixDialog *self, const char *id)
{
  return gtk_toggle_button_get_active (get (self, id));
}

static const DyeMatrix *
matrix_of (const DyeEffectsEditor *editor)
{
  return ((const DyeStep *) dye_effects_editor_steps (editor)->pdata[0])->matrix;
}

static void
set_matrix (DyeArguments *arguments, const char *name, const DyeEffectsEditor *editor)
{
  g_autofree char *text = dye_matrix_print (matrix_of (editor));

  dye_arguments_set (arguments, name, *text != '\0' ? text : "IdentityMatrix()", NULL);
}

/* With @as_moment, an animation is the scrubber's moment even when frames are asked for. */
static void
write_arguments (const MatrixDialog *self, DyeArguments *arguments, gboolean as_moment)
{
  static const char *const own[] = { "preset", "from", "at", "frames" };
  const gboolean has_frames = !as_moment && is_on (self, "all_frames");
  char number[G_ASCII_DTOSTR_BUF_SIZE];

  for (guint i = 0; i < G_N_ELEMENTS (own); i++)
    dye_arguments_unset (arguments, own[i]);
  set_matrix (arguments, "expression", self->to);
  if (!is_on (self, "animate"))
    return;
  set_matrix (arguments, "from", self->from);
  g_ascii_formatd (number, sizeof number, "%g",
                   gtk_adjustment_get_value (get (self, has_frames ? "frames" : "time")));
  dye_arguments_set (arguments, has_frames ? "frames" : "at", number, NULL);
}

static void
show_numbers (const MatrixDialog *self, const DyeMatrix *matrix)
{
  const DyeMatrixNumbers numbers = dye_matrix_evaluate (matrix);

  for (guint i = 0; i < G_N_ELEMENTS (numbers.m); i++)
    {
      const gboolean is_zero = fabs (numbers.m[i]) < 0.0005;
      char text[G_ASCII_DTOSTR_BUF_SIZE];

      gtk_label_set_text (GTK_LABEL (self->numbers[i]),
                          g_ascii_formatd (text, sizeof text, "%.3f", is_zero ? 0 : numbers.m[i]));
      dye_widget_set_class (self->numbers[i], GTK_STYLE_CLASS_DIM_LABEL, is_zero);
    }
}

static void
refresh (void *data)
{
  const MatrixDialog *self = data;
  const DyeRequest *request = self->dialog->request;
  g_autoptr (DyeArguments) arguments = dye_arguments_copy (self->dialog->arguments);
  g_autoptr (GError) error = NULL;

  write_arguments (self, arguments, TRUE);

  g_autoptr (DyeJob) job =
      dye_job_new_for_document (request->command, arguments, request->document, NULL);
  g_autoptr (GPtrArray) steps = dye_command_steps (request->command, arguments, &error);
  g_autofree char *mismatch =
      is_on (self, "animate")
          ? dye_matrix_describe_mismatch (matrix_of (self->from), matrix_of (self->to))
          : NULL;

  if (steps != NULL)
    {
      show_numbers (self, ((const DyeStep *) steps->pdata[0])->matrix);
      dye_effects_preview.update (self->preview, job, &error);
    }
  if (error != NULL)
    dye_dialog_show_error (self->dialog, error);
  else if (mismatch != NULL)
    dye_dialog_tell (self->dialog, GTK_MESSAGE_WARNING, mismatch);
  else
    dye_dialog_tell_of_result (self->dialog);
}

static void
on_changed (void *data)
{
  const MatrixDialog *self = data;

  gtk_widget_set_sensitive (get (self, "frame_count"), is_on (self, "all_frames"));
  dye_dialog_queue_refresh (self->dialog, refresh, data);
}

static void
on_edited (void *data)
{
  gtk_combo_box_set_active (get (data, "presets"), 0);
  on_changed (data);
}

static DyeEffectsEditor *
shown_editor (const MatrixDialog *self)
{
  const gboolean is_from =
      gtk_stack_get_visible_child (get (self, "editors")) == dye_effects_editor_widget (self->from);

  return is_from ? self->from : self->to;
}

static void
on_preset (MatrixDialog *self)
{
  const char *expression = gtk_combo_box_get_active_id (get (self, "presets"));

  if (expression == NULL)
    return;
  dye_effects_editor_set_text (shown_editor (self), expression);
  on_changed (self);
}

static void
list_presets (MatrixDialog *self)
{
  g_autoptr (GPtrArray) presets = dye_arguments_presets (self->dialog->arguments, NULL);

  /* Saving a preset says what is wrong with the user's file. */
  if (presets == NULL)
    presets = dye_presets_built_in ();
  gtk_combo_box_text_remove_all (get (self, "presets"));
  gtk_combo_box_text_append (get (self, "presets"), NULL, _ ("Your own mix"));
  gtk_combo_box_set_active (get (self, "presets"), 0);
  for (guint i = 0; i < presets->len; i++)
    {
      const DyePreset *preset = presets->pdata[i];

      gtk_combo_box_text_append (get (self, "presets"), preset->expression, preset->label);
    }
}

static void
on_save_preset (MatrixDialog *self)
{
  g_autoptr (GError) error = NULL;

  gtk_widget_hide (get (self, "preset_popover"));
  if (dye_presets_save (NULL, gtk_entry_get_text (get (self, "preset_name")),
                        matrix_of (shown_editor (self)), &error))
    {
      list_presets (self);
      dye_dialog_tell (self->dialog, GTK_MESSAGE_INFO, _ ("The preset is now in the list."));
    }
  else
    dye_dialog_show_error (self->dialog, error);
}

/* ATL moves only between expressions of one shape, so the start is first made of the same steps. */
static void
start_like_target (MatrixDialog *self)
{
  g_autoptr (DyeMatrix) start = dye_matrix_neutral_like (matrix_of (self->to));
  g_autofree char *text = start != NULL ? dye_matrix_print (start) : g_strdup ("");

  dye_effects_editor_set_text (self->from, text);
}

static void
on_animate (MatrixDialog *self)
{
  const gboolean animates = is_on (self, "animate");
  const char *const omitted[] = { "expression", "preset", "from",
                                  "at",         "frames", animates ? NULL : "warper",
                                  NULL };

  dye_form_fill (self->form, omitted);
  if (animates && matrix_of (self->from)->factors->len == 0 && matrix_of (self->to)->factors->len)
    start_like_target (self);
  gtk_widget_set_sensitive (get (self, "animation"), animates);
  gtk_widget_set_visible (get (self, "ends"), animates);
  gtk_stack_set_visible_child (get (self, "editors"), dye_effects_editor_widget (self->to));
  on_changed (self);
}

static void
read_arguments (MatrixDialog *self)
{
  const DyeArguments *arguments = self->dialog->arguments;
  g_autoptr (DyeMatrix) target = dye_arguments_target (arguments, NULL);
  g_autofree char *text = target != NULL ? dye_matrix_print (target) : NULL;

  dye_effects_editor_set_text (self->to, text);
  dye_effects_editor_set_text (self->from, dye_arguments_text (arguments, "from"));
  gtk_combo_box_set_active (get (self, "presets"), 0);
  gtk_adjustment_set_value (get (self, "time"), dye_arguments_has (arguments, "at")
                                                    ? dye_arguments_number (arguments, "at")
                                                    : 1);
  if (dye_arguments_has (arguments, "frames"))
    gtk_adjustment_set_value (get (self, "frames"), dye_arguments_number (arguments, "frames"));
  gtk_toggle_button_set_active (get (self, "all_frames"), dye_arguments_has (arguments, "frames"));
  gtk_toggle_button_set_active (get (self, "animate"), dye_arguments_has (arguments, "from"));
  on_animate (self);
}

static DyeEffectsEditor *
add_editor (MatrixDialog *self, const char *name, const char *title)
{
  DyeEffectsEditor *editor = dye_effects_editor_new (DYE_EDIT_MATRIX, on_edited, self);

  gtk_stack_add_titled (get (self, "editors"), dye_effects_editor_widget (editor), name, title);
  return editor;
}

static void
build (MatrixDialog *self)
{
  const DyeRequest *request = self->dialog->request;
  GtkBuilder *builder = self->builder;

  self->preview = dye_effects_preview.create (request->document);
  self->form =
      dye_form_new (request->command, request->document, self->dialog->arguments, on_changed, self);
  self->from = add_editor (self, "from", _ ("Start"));
  self->to = add_editor (self, "to", _ ("End"));
  gtk_box_pack_start (get (self, "stage"), self->preview, TRUE, TRUE, 0);
  gtk_container_add (get (self, "options"), dye_form_widget (self->form));
  for (int i = 0; i < 16; i++)
    {
      self->numbers[i] = g_object_new (GTK_TYPE_LABEL, "xalign", 1.0, "width-chars", 6, NULL);
      gtk_grid_attach (get (self, "numbers"), self->numbers[i], i % 4, i / 4, 1, 1);
    }
  list_presets (self);
  gtk_widget_show_all (get (self, "preset_naming"));
  dye_builder_connect (builder, "presets", "changed", G_CALLBACK (on_preset), self);
  dye_builder_connect (builder, "preset_name", "activate", G_CALLBACK (on_save_preset), self);
  dye_builder_connect (builder, "save_preset", "clicked", G_CALLBACK (on_save_preset), self);
  dye_builder_connect (builder, "animate", "toggled", G_CALLBACK (on_animate), self);
  dye_builder_connect (builder, "all_frames", "toggled", G_CALLBACK (on_changed), self);
  dye_builder_connect (builder, "time", "value-changed", G_CALLBACK (on_changed), self);
  dye_dialog_set_size (self->dialog, WIDTH, HEIGHT);
  dye_dialog_set_content (self->dialog, get (self, "matrix"));
}

static gboolean
accept (const MatrixDialog *self)
{
  g_autoptr (GError) error = NULL;

  write_arguments (self, self->dialog->arguments, FALSE);
  if (dye_effects_editor_check (self->to, &error)
      && (!is_on (self, "animate") || dye_effects_editor_check (self->from, &error))
      && dye_form_check_complete (self->form, &error))
    return dye_dialog_accept (self->dialog);
  dye_dialog_show_error (self->dialog, error);
  return FALSE;
}

gboolean
dye_matrix_dialog_run (const DyeRequest *request)
{
  g_autoptr (GtkBuilder) builder = dye_builder_load ("matrix-dialog.ui");
  g_autoptr (DyeDialog) dialog = dye_dialog_new (request);
  MatrixDialog self = { dialog, builder };

  build (&self);
  read_arguments (&self);
  gtk_widget_grab_focus (get (&self, "presets"));
  for (int response; (response = dye_dialog_wait (dialog)) != GTK_RESPONSE_CANCEL;)
    if (response == DYE_RESPONSE_RESET)
      {
        dye_form_reset (self.form);
        read_arguments (&self);
      }
    else if (accept (&self))
      break;
  return dialog->succeeded;
}

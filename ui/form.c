#include "form.h"

#include "commands/recipe-options.h"
#include "field.h"

struct DyeForm
{
  DyeFieldContext context;
  GtkWidget *widget;
  GPtrArray *fields;
};

static void
form_free (void *data)
{
  DyeForm *form = data;

  g_ptr_array_unref (form->fields);
  g_free (form);
}

DyeForm *
dye_form_new (const DyeCommand *command, DyeDocument *document, DyeArguments *arguments,
              DyeChanged changed, void *data)
{
  DyeForm *form = g_new0 (DyeForm, 1);

  form->context = (DyeFieldContext){ command, document, arguments, changed, data };
  form->widget = gtk_box_new (GTK_ORIENTATION_VERTICAL, 10);
  form->fields = g_ptr_array_new_with_free_func ((GDestroyNotify) dye_field_free);
  dye_widget_own (form->widget, form, form_free);
  return form;
}

GtkWidget *
dye_form_widget (const DyeForm *form)
{
  return form->widget;
}

/* Most images carry their recipe, so the options that name another are folded away. */
static gboolean
names_recipe (const DyeOption *option)
{
  for (const DyeOption *other = dye_recipe_options; other->name != NULL; other++)
    if (other == option)
      return TRUE;
  return FALSE;
}

/* These say where a result comes from and goes, and follow those that say what it is. */
static gboolean
places_result (const DyeOption *option)
{
  static const char *const names[] = { "in-place", "as-filter", "new-image", "layers-as-frames",
                                       NULL };

  return g_strv_contains (names, option->name);
}

static GtkWidget *
add_rows (DyeForm *form)
{
  GtkWidget *rows = dye_control_grid_new ();

  if (form->fields->len > 0)
    gtk_container_add (GTK_CONTAINER (form->widget),
                       gtk_separator_new (GTK_ORIENTATION_HORIZONTAL));
  gtk_container_add (GTK_CONTAINER (form->widget), rows);
  return rows;
}

static GtkWidget *
add_folded_rows (DyeForm *form, const char *title)
{
  GtkWidget *expander = gtk_expander_new_with_mnemonic (title);
  GtkWidget *rows = dye_control_grid_new ();

  gtk_widget_set_margin_top (rows, 6);
  gtk_container_add (GTK_CONTAINER (expander), rows);
  gtk_container_add (GTK_CONTAINER (form->widget), expander);
  return rows;
}

typedef enum
{
  SECTION_OWN,
  SECTION_PLACING,
  SECTION_RARE,
  SECTION_RECIPE,
} Section;

static Section
section_of (const DyeOption *option)
{
  return names_recipe (option)             ? SECTION_RECIPE
         : option->flags & DYE_OPTION_RARE ? SECTION_RARE
         : places_result (option)          ? SECTION_PLACING
                                           : SECTION_OWN;
}

static gboolean
is_possible (const DyeForm *form, const DyeOption *option)
{
  const DyeDocument *document = form->context.document;

  if (g_str_equal (option->name, "as-filter"))
    return document->host->add_filter != NULL;
  if (g_str_equal (option->name, "in-place"))
    return document->holds_any_color || dye_arguments_has (form->context.arguments, option->name);
  return TRUE;
}

static void
add_section (DyeForm *form, Section section, const char *const *omitted)
{
  g_autoptr (GPtrArray) options = dye_command_options (form->context.command);
  const char *fold = section == SECTION_RARE     ? _ ("More options")
                     : section == SECTION_RECIPE ? _ ("Recipe from else_where")
                                                 : NULL;
  GtkWidget *rows = NULL;

  for (guint i = 0; i < options->len; i++)
    {
      const DyeOption *option = options->pdata[i];

      if (!dye_option_has_control (option) || !is_possible (form, option)
          || section_of (option) != section
          || (omitted != NULL && g_strv_contains (omitted, option->name)))
        continue;
      if (rows == NULL)
        rows = fold != NULL ? add_folded_rows (form, fold) : add_rows (form);
      if (fold != NULL && dye_arguments_has (form->context.arguments, option->name))
        gtk_expander_set_expanded (GTK_EXPANDER (gtk_widget_get_parent (rows)), TRUE);
      g_ptr_array_add (form->fields, dye_field_new (&form->context, option, rows));
    }
}

void
dye_form_fill (DyeForm *form, const char *const *omitted)
{
  dye_container_clear (form->widget);
  g_ptr_array_set_size (form->fields, 0);
  add_section (form, SECTION_OWN, omitted);
  add_section (form, SECTION_PLACING, omitted);
  add_section (form, SECTION_RARE, omitted);
  if (!dye_arguments_has (form->context.arguments, "recipe-text"))
    add_section (form, SECTION_RECIPE, omitted);
  gtk_widget_show_all (form->widget);
}

gboolean
dye_form_check (const DyeForm *form, GError **error)
{
  for (guint i = 0; i < form->fields->len; i++)
    {
      const DyeField *field = form->fields->pdata[i];

      if (field->error != NULL)
        return dye_fail (error, "%s", field->error->message);
    }
  return TRUE;
}

gboolean
dye_form_check_complete (const DyeForm *form, GError **error)
{
  if (!dye_form_check (form, error))
    return FALSE;
  for (guint i = 0; i < form->fields->len; i++)
    {
      const DyeField *field = form->fields->pdata[i];
      g_autofree char *label = dye_label_plain (_ (field->option->label));

      if (field->editor != NULL && !dye_effects_editor_check (field->editor, error))
        return FALSE;
      if (field->editor != NULL && form->context.command->returns == DYE_RETURNS_LAYER
          && dye_effects_editor_steps (field->editor)->len == 0)
        return dye_fail (error, _ ("Add a step first."));
      if ((field->option->flags & DYE_OPTION_REQUIRED) == 0
          || dye_arguments_text (form->context.arguments, field->option->name) != NULL)
        continue;
      if (field->input != NULL)
        gtk_widget_grab_focus (field->input);
      return dye_fail (error, _ ("Fill in “%s” first."), label);
    }
  return TRUE;
}

gboolean
dye_form_confirm_files (const DyeForm *form)
{
  for (guint i = 0; i < form->fields->len; i++)
    {
      const DyeOption *option = ((const DyeField *) form->fields->pdata[i])->option;
      const char *path = dye_arguments_text (form->context.arguments, option->name);

      if (option->kind == DYE_OPTION_NEW_FILE && path != NULL
          && !dye_confirm_replace (form->widget, path))
        return FALSE;
    }
  return TRUE;
}

void
dye_form_reset (DyeForm *form)
{
  g_autoptr (GPtrArray) options = dye_command_options (form->context.command);

  for (guint i = 0; i < options->len; i++)
    if (dye_option_has_control (options->pdata[i]))
      dye_arguments_unset (form->context.arguments, ((const DyeOption *) options->pdata[i])->name);
}

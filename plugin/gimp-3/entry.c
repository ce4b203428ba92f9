/* The executable as GIMP 3 calls it. */
#include "cli/relay.h"
#include "commands/language.h"
#include "plugin/load.h"
#include "plugin/menu.h"
#include "plugin/procedures.h"
#include "plugin/serve.h"

G_DECLARE_FINAL_TYPE (DyePlugIn, dye_plug_in, DYE, PLUG_IN, GimpPlugIn)

struct _DyePlugIn
{
  GimpPlugIn parent;
};

/* NOLINTNEXTLINE(performance-no-int-to-ptr) */
G_DEFINE_TYPE (DyePlugIn, dye_plug_in, GIMP_TYPE_PLUG_IN)

/* Ranges are left to the command, whose message names them. */
static void
add_argument (GimpProcedure *procedure, const DyeOption *option)
{
  const char *name = option->name;
  const char *help = _ (option->help);
  const double fallback = option->fallback != NULL ? g_ascii_strtod (option->fallback, NULL) : 0;

  switch (option->kind)
    {
    case DYE_OPTION_INTEGER:
      gimp_procedure_add_int_argument (procedure, name, name, help, G_MININT, G_MAXINT,
                                       (int) fallback, G_PARAM_READWRITE);
      break;
    case DYE_OPTION_NUMBER:
      gimp_procedure_add_double_argument (procedure, name, name, help, -G_MAXDOUBLE, G_MAXDOUBLE,
                                          fallback, G_PARAM_READWRITE);
      break;
    case DYE_OPTION_LAYER:
      gimp_procedure_add_drawable_argument (procedure, name, name, help, TRUE,
                                            G_PARAM_READWRITE | GIMP_PARAM_DONT_SERIALIZE);
      break;
    default:
      gimp_procedure_add_string_argument (procedure, name, name, help, "", G_PARAM_READWRITE);
    }
}

/* The result borrows from @holder. */
static DyeProcedureValue
read_value (GimpProcedureConfig *config, const DyeOption *option, GValue *holder)
{
  g_object_get_property (G_OBJECT (config), option->name, holder);
  switch (option->kind)
    {
    case DYE_OPTION_INTEGER:
      return (DyeProcedureValue){ .number = g_value_get_int (holder) };
    case DYE_OPTION_NUMBER:
      return (DyeProcedureValue){ .number = g_value_get_double (holder) };
    case DYE_OPTION_LAYER:
      return (DyeProcedureValue){ .drawable = g_value_get_object (holder) };
    default:
      return (DyeProcedureValue){ .text = g_value_get_string (holder) };
    }
}

static GimpValueArray *
answer (GimpProcedure *procedure, const DyeCommand *command, DyeInvocation *invocation)
{
  GError *error = NULL;
  const GimpPDBStatusType status = dye_procedure_run (command, invocation, &error);
  GimpValueArray *results = gimp_procedure_new_return_values (procedure, status, error);

  if (status == GIMP_PDB_SUCCESS && command->returns == DYE_RETURNS_LAYER)
    GIMP_VALUES_SET_LAYER (results, 1, invocation->layer);
  else if (status == GIMP_PDB_SUCCESS)
    GIMP_VALUES_SET_STRING (results, 1, invocation->text != NULL ? invocation->text : "");
  g_free (invocation->text);
  return results;
}

static GimpValueArray *
run_command (GimpProcedure *procedure, GimpRunMode run_mode, GimpImage *image,
             GimpDrawable **drawables, GimpProcedureConfig *config, void *data)
{
  const DyeCommand *command = data;
  g_autoptr (GPtrArray) options = dye_procedure_list_arguments (command);
  GValue holders[G_N_ELEMENTS (command->arguments) + 1] = { G_VALUE_INIT };
  DyeProcedureValue values[G_N_ELEMENTS (holders)] = { 0 };
  DyeInvocation invocation = { run_mode, image, (DyeHandle *) drawables,
                               gimp_core_object_array_get_length ((GObject **) drawables), values };

  for (guint i = 0; i < options->len; i++)
    values[i] = read_value (config, options->pdata[i], &holders[i]);

  GimpValueArray *results = answer (procedure, command, &invocation);
  for (guint i = 0; i < options->len; i++)
    g_value_unset (&holders[i]);
  return results;
}

/* GIMP 3 sorts a menu by paths and labels. A section's name in brackets counts, but is not shown.
 */
static char *
choose_menu (const DyeCommand *command)
{
  const char *group = dye_menu_group (command);

  if (g_str_equal (command->name, DYE_MENU_FIRST))
    return g_strdup (DYE_MENU_PATH);
  return g_strjoin ("/", DYE_MENU_PATH, group != NULL ? _ (group) : "[Z]", NULL);
}

static GimpProcedure *
new_command_procedure (GimpPlugIn *plug_in, const char *name, const DyeCommand *command)
{
  GimpProcedure *procedure = gimp_image_procedure_new (plug_in, name, GIMP_PDB_PROC_TYPE_PLUGIN,
                                                       run_command, (void *) command, NULL);
  g_autoptr (GPtrArray) options = dye_procedure_list_arguments (command);
  g_autofree char *path = choose_menu (command);

  gimp_procedure_set_image_types (procedure, "*");
  gimp_procedure_set_sensitivity_mask (procedure, GIMP_PROCEDURE_SENSITIVE_DRAWABLE
                                                      | GIMP_PROCEDURE_SENSITIVE_DRAWABLES
                                                      | GIMP_PROCEDURE_SENSITIVE_NO_DRAWABLES);
  gimp_procedure_set_menu_label (procedure, _ (command->label));
  gimp_procedure_add_menu_path (procedure, path);
  gimp_procedure_set_documentation (procedure, _ (command->summary), _ (command->description),
                                    NULL);
  for (guint i = 0; i < options->len; i++)
    add_argument (procedure, options->pdata[i]);

  if (command->returns == DYE_RETURNS_LAYER)
    gimp_procedure_add_layer_return_value (procedure, "layer", "layer", DYE_LAYER_RESULT_HELP, TRUE,
                                           G_PARAM_READWRITE);
  else
    gimp_procedure_add_string_return_value (procedure, "text", "text", DYE_TEXT_RESULT_HELP, "",
                                            G_PARAM_READWRITE);
  return procedure;
}

static GimpValueArray *
serve (GimpProcedure *procedure, G_GNUC_UNUSED GimpRunMode run_mode, const char *order,
       G_GNUC_UNUSED GimpProcedureConfig *config, G_GNUC_UNUSED void *data)
{
  dye_serve (order);
  return gimp_procedure_new_return_values (procedure, GIMP_PDB_SUCCESS, NULL);
}

static GimpValueArray *
load (GimpProcedure *procedure, G_GNUC_UNUSED GimpRunMode run_mode, GFile *file,
      G_GNUC_UNUSED GimpMetadata *metadata, G_GNUC_UNUSED GimpMetadataLoadFlags *flags,
      G_GNUC_UNUSED GimpProcedureConfig *config, G_GNUC_UNUSED void *data)
{
  GError *error = NULL;
  const DyeHandle image = dye_load_image (file, &error);
  GimpValueArray *results = gimp_procedure_new_return_values (
      procedure, image != NULL ? GIMP_PDB_SUCCESS : GIMP_PDB_EXECUTION_ERROR, error);

  if (image != NULL)
    GIMP_VALUES_SET_IMAGE (results, 1, image);
  return results;
}

static GimpProcedure *
new_load_procedure (GimpPlugIn *plug_in)
{
  GimpProcedure *procedure = gimp_load_procedure_new (plug_in, DYE_LOAD_PROCEDURE,
                                                      GIMP_PDB_PROC_TYPE_PLUGIN, load, NULL, NULL);

  gimp_procedure_set_menu_label (procedure, _ (DYE_LOAD_LABEL));
  gimp_procedure_set_documentation (procedure, _ (DYE_LOAD_LABEL), _ (DYE_LOAD_HELP), NULL);
  gimp_file_procedure_set_extensions (GIMP_FILE_PROCEDURE (procedure), DYE_LOAD_EXTENSIONS);
  gimp_file_procedure_set_magics (GIMP_FILE_PROCEDURE (procedure), DYE_LOAD_MAGIC);
  return procedure;
}

static GimpProcedure *
new_procedure (GimpPlugIn *plug_in, const char *name)
{
  if (g_str_equal (name, DYE_RELAY_PROCEDURE))
    return gimp_batch_procedure_new (plug_in, name, "Spritedye", GIMP_PDB_PROC_TYPE_PLUGIN, serve,
                                     NULL, NULL);
  if (g_str_equal (name, DYE_LOAD_PROCEDURE))
    return new_load_procedure (plug_in);
  return new_command_procedure (plug_in, name,
                                dye_command_find (name + strlen (DYE_PROCEDURE_PREFIX)));
}

static GimpProcedure *
create_procedure (GimpPlugIn *plug_in, const char *name)
{
  GimpProcedure *procedure = new_procedure (plug_in, name);

  gimp_plug_in_set_pdb_error_handler (plug_in, GIMP_PDB_ERROR_HANDLER_PLUGIN);
  gimp_procedure_set_attribution (procedure, DYE_AUTHORS, DYE_COPYRIGHT, DYE_YEAR);
  return procedure;
}

static GList *
query_procedures (G_GNUC_UNUSED GimpPlugIn *plug_in)
{
  GList *names = g_list_append (NULL, g_strdup (DYE_LOAD_PROCEDURE));

  for (const DyeCommand *const *command = dye_commands (); *command != NULL; command++)
    if ((*command)->label != NULL)
      names = g_list_append (names, g_strconcat (DYE_PROCEDURE_PREFIX, (*command)->name, NULL));
  if (dye_relay_is_serving ())
    names = g_list_append (names, g_strdup (DYE_RELAY_PROCEDURE));
  return names;
}

/* GIMP would only look for catalogues inside the plug-in's own folder. */
static gboolean
set_i18n (G_GNUC_UNUSED GimpPlugIn *plug_in, G_GNUC_UNUSED const char *name,
          G_GNUC_UNUSED char **domain, G_GNUC_UNUSED char **folder)
{
  return FALSE;
}

static void
dye_plug_in_class_init (DyePlugInClass *class)
{
  GIMP_PLUG_IN_CLASS (class)->query_procedures = query_procedures;
  GIMP_PLUG_IN_CLASS (class)->create_procedure = create_procedure;
  GIMP_PLUG_IN_CLASS (class)->set_i18n = set_i18n;
}

static void
dye_plug_in_init (G_GNUC_UNUSED DyePlugIn *self)
{
  dye_language_init ();
}

GIMP_MAIN (dye_plug_in_get_type ())

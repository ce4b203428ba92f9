/* The executable as GIMP 2.10 calls it. */
#include "cli/relay.h"
#include "commands/language.h"
#include "plugin/load.h"
#include "plugin/menu.h"
#include "plugin/procedures.h"
#include "plugin/serve.h"

#define N_COMMON_ARGUMENTS 3

static GimpPDBArgType
type_of (const DyeOption *option)
{
  switch (option->kind)
    {
    case DYE_OPTION_INTEGER:
      return GIMP_PDB_INT32;
    case DYE_OPTION_NUMBER:
      return GIMP_PDB_FLOAT;
    case DYE_OPTION_LAYER:
      return GIMP_PDB_DRAWABLE;
    default:
      return GIMP_PDB_STRING;
    }
}

static const GimpParamDef common_arguments[N_COMMON_ARGUMENTS] = {
  { GIMP_PDB_INT32, "run-mode",
    "The run mode { RUN-INTERACTIVE (0), RUN-NONINTERACTIVE (1), RUN-WITH-LAST-VALS (2) }" },
  { GIMP_PDB_IMAGE, "image", "The image" },
  { GIMP_PDB_DRAWABLE, "drawable", "The layer or group to work on" },
};

/* GIMP 2.10 adds entries in the order of their paths and labels. It keeps the submenus of each menu
 * in a hidden section called "Menus", above its other entries. So the studio goes into that section
 * by name. Its path sorts after that of Bake, which makes the menu, and before those of the groups.
 */
static void
add_to_menu (const DyeCommand *command, const char *procedure)
{
  const char *group = dye_menu_group (command);
  g_autofree char *path =
      group != NULL
          ? g_strjoin ("/", DYE_MENU_PATH, group, NULL)
          : g_strconcat ("<Image>/Filters/Menus", strrchr (DYE_MENU_PATH, '/'),
                         g_str_equal (command->name, DYE_MENU_FIRST) ? "/Menus" : "", NULL);

  if (group != NULL)
    gimp_plugin_menu_branch_register (DYE_MENU_PATH, group);
  gimp_plugin_menu_register (procedure, path);
}

static void
install_command (const DyeCommand *command)
{
  static const GimpParamDef results[] = {
    [DYE_RETURNS_LAYER] = { GIMP_PDB_LAYER, "layer", DYE_LAYER_RESULT_HELP },
    [DYE_RETURNS_TEXT] = { GIMP_PDB_STRING, "text", DYE_TEXT_RESULT_HELP },
  };
  g_autofree char *name = g_strconcat (DYE_PROCEDURE_PREFIX, command->name, NULL);
  g_autoptr (GPtrArray) options = dye_procedure_list_arguments (command);
  g_autoptr (GArray) arguments = g_array_new (FALSE, FALSE, sizeof (GimpParamDef));

  g_array_append_vals (arguments, common_arguments, N_COMMON_ARGUMENTS);
  for (guint i = 0; i < options->len; i++)
    {
      const DyeOption *option = options->pdata[i];
      const GimpParamDef argument = { type_of (option), (char *) option->name,
                                      (char *) option->help };

      g_array_append_val (arguments, argument);
    }
  gimp_install_procedure (name, command->summary, command->description, DYE_AUTHORS, DYE_COPYRIGHT,
                          DYE_YEAR, command->label, "*", GIMP_PLUGIN, (int) arguments->len, 1,
                          (GimpParamDef *) (void *) arguments->data, &results[command->returns]);
  add_to_menu (command, name);
}

static void
install_loader (void)
{
  const GimpParamDef arguments[] = { common_arguments[0],
                                     { GIMP_PDB_STRING, "filename", "The file to open" },
                                     { GIMP_PDB_STRING, "raw-filename", "Its name as typed" } };
  const GimpParamDef result = { GIMP_PDB_IMAGE, "image", "The image" };

  gimp_install_procedure (DYE_LOAD_PROCEDURE, DYE_LOAD_LABEL, DYE_LOAD_HELP, DYE_AUTHORS,
                          DYE_COPYRIGHT, DYE_YEAR, DYE_LOAD_LABEL, NULL, GIMP_PLUGIN,
                          G_N_ELEMENTS (arguments), 1, arguments, &result);
  gimp_register_magic_load_handler (DYE_LOAD_PROCEDURE, DYE_LOAD_EXTENSIONS, "", DYE_LOAD_MAGIC);
}

static void
query (void)
{
  const GimpParamDef serve_arguments[] = { common_arguments[0],
                                           { GIMP_PDB_STRING, "order", "What to do" } };

  gimp_plugin_domain_register (GETTEXT_PACKAGE, dye_locale_folder ());
  for (const DyeCommand *const *command = dye_commands (); *command != NULL; command++)
    if ((*command)->label != NULL)
      install_command (*command);
  install_loader ();
  if (dye_relay_is_serving ())
    gimp_install_procedure (DYE_RELAY_PROCEDURE, "Used by the spritedye program",
                            "Not for scripts.", DYE_AUTHORS, DYE_COPYRIGHT, DYE_YEAR, NULL, NULL,
                            GIMP_PLUGIN, G_N_ELEMENTS (serve_arguments), 0, serve_arguments, NULL);
}

static DyeProcedureValue
read_value (const GimpParam *given)
{
  switch (given->type)
    {
    case GIMP_PDB_INT32:
      return (DyeProcedureValue){ .number = given->data.d_int32 };
    case GIMP_PDB_FLOAT:
      return (DyeProcedureValue){ .number = given->data.d_float };
    case GIMP_PDB_STRING:
      return (DyeProcedureValue){ .text = given->data.d_string };
    default:
      return (DyeProcedureValue){ .drawable = given->data.d_drawable };
    }
}

/* Fills @results, whose strings must outlive the call, as the plug-in then ends. */
static void
run_command (const DyeCommand *command, int n_given, const GimpParam *given, GimpParam *results)
{
  DyeProcedureValue values[G_N_ELEMENTS (command->arguments) + 1] = { 0 };
  DyeInvocation invocation = { given[0].data.d_int32, given[1].data.d_image,
                               &given[2].data.d_drawable, 1, values };
  g_autoptr (GError) error = NULL;

  for (int i = 0; i < MIN (n_given - N_COMMON_ARGUMENTS, (int) G_N_ELEMENTS (values)); i++)
    values[i] = read_value (&given[N_COMMON_ARGUMENTS + i]);

  results[0].data.d_status = dye_procedure_run (command, &invocation, &error);
  if (error != NULL)
    results[1] = (GimpParam){ GIMP_PDB_STRING, { .d_string = g_strdup (error->message) } };
  else if (command->returns == DYE_RETURNS_LAYER)
    results[1] = (GimpParam){ GIMP_PDB_LAYER, { .d_layer = invocation.layer } };
  else
    results[1] = (GimpParam){ GIMP_PDB_STRING,
                              { .d_string = g_strdup (invocation.text ? invocation.text : "") } };
  g_free (invocation.text);
}

static void
run_loader (const char *path, GimpParam *results)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GError) error = NULL;
  const DyeHandle image = dye_load_image (file, &error);

  if (image == DYE_NO_HANDLE)
    {
      results[0].data.d_status = GIMP_PDB_EXECUTION_ERROR;
      results[1] =
          (GimpParam){ GIMP_PDB_STRING, { .d_string = g_utf8_make_valid (error->message, -1) } };
      return;
    }
  gimp_image_set_filename (image, path);
  results[1] = (GimpParam){ GIMP_PDB_IMAGE, { .d_image = image } };
}

static void
run (const char *name, int n_given, const GimpParam *given, int *n_results, GimpParam **results)
{
  static GimpParam own[2] = { { GIMP_PDB_STATUS, { .d_status = GIMP_PDB_SUCCESS } } };
  const gboolean serves = g_str_equal (name, DYE_RELAY_PROCEDURE);

  dye_language_init ();
  if (serves)
    {
      gimp_plugin_set_pdb_error_handler (GIMP_PDB_ERROR_HANDLER_PLUGIN);
      dye_serve (given[1].data.d_string);
    }
  else if (g_str_equal (name, DYE_LOAD_PROCEDURE))
    run_loader (given[1].data.d_string, own);
  else
    run_command (dye_command_find (name + strlen (DYE_PROCEDURE_PREFIX)), n_given, given, own);

  *results = own;
  *n_results = serves || own[0].data.d_status == GIMP_PDB_CANCEL ? 1 : 2;
}

const GimpPlugInInfo PLUG_IN_INFO = { .query_proc = query, .run_proc = run };

MAIN ()

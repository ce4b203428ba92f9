/* The small windows that ask one thing: a path, or leave to destroy something. */
#include "widgets/controls.h"

/* GTK 3 matches patterns by letter case, so each letter becomes a class such as "[dD]". */
static void
add_pattern (GtkFileFilter *filter, const char *pattern)
{
  g_autoptr (GString) any_case = g_string_new (NULL);

  for (; *pattern != '\0'; pattern++)
    if (g_ascii_isalpha (*pattern))
      g_string_append_printf (any_case, "[%c%c]", g_ascii_tolower (*pattern),
                              g_ascii_toupper (*pattern));
    else
      g_string_append_c (any_case, *pattern);
  gtk_file_filter_add_pattern (filter, any_case->str);
}

static void
add_filter (GtkFileChooser *chooser, const char *name, const char *patterns)
{
  GtkFileFilter *filter = gtk_file_filter_new ();
  g_auto (GStrv) each = g_strsplit (patterns, " ", -1);

  gtk_file_filter_set_name (filter, name);
  for (char **pattern = each; *pattern != NULL; pattern++)
    add_pattern (filter, *pattern);
  gtk_file_chooser_add_filter (chooser, filter);
}

static void
add_filters (GtkFileChooser *chooser, const char *patterns)
{
  add_filter (chooser, patterns, patterns);
  add_filter (chooser, _ ("All files"), "*");
}

static void
start_from (GtkFileChooser *chooser, const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *name = g_filename_display_basename (path);
  const gboolean is_folder = g_file_test (path, G_FILE_TEST_IS_DIR);

  gtk_file_chooser_set_current_folder (chooser, is_folder ? path : folder);
  if (!is_folder && gtk_file_chooser_get_action (chooser) == GTK_FILE_CHOOSER_ACTION_SAVE)
    gtk_file_chooser_set_current_name (chooser, name);
}

char *
dye_choose_path (GtkWidget *parent, const char *title, GtkFileChooserAction action,
                 const char *path, const char *pattern)
{
  GtkWidget *dialog = gtk_file_chooser_dialog_new (
      title, GTK_WINDOW (gtk_widget_get_toplevel (parent)), action, _ ("_Cancel"),
      GTK_RESPONSE_CANCEL, _ ("_OK"), GTK_RESPONSE_ACCEPT, NULL);
  GtkFileChooser *chooser = GTK_FILE_CHOOSER (dialog);
  char *chosen = NULL;

  gtk_dialog_set_default_response (GTK_DIALOG (dialog), GTK_RESPONSE_ACCEPT);
  if (path != NULL)
    start_from (chooser, path);
  if (pattern != NULL)
    add_filters (chooser, pattern);
  if (gtk_dialog_run (GTK_DIALOG (dialog)) == GTK_RESPONSE_ACCEPT)
    chosen = gtk_file_chooser_get_filename (chooser);
  gtk_widget_destroy (dialog);
  return chosen;
}

gboolean
dye_confirm (GtkWidget *parent, const char *question, const char *no, const char *yes)
{
  GtkWidget *dialog =
      gtk_message_dialog_new (GTK_WINDOW (gtk_widget_get_toplevel (parent)), GTK_DIALOG_MODAL,
                              GTK_MESSAGE_QUESTION, GTK_BUTTONS_NONE, "%s", question);

  gtk_dialog_add_button (GTK_DIALOG (dialog), no, GTK_RESPONSE_CANCEL);
  dye_widget_set_class (gtk_dialog_add_button (GTK_DIALOG (dialog), yes, GTK_RESPONSE_ACCEPT),
                        GTK_STYLE_CLASS_DESTRUCTIVE_ACTION, TRUE);
  gtk_dialog_set_default_response (GTK_DIALOG (dialog), GTK_RESPONSE_CANCEL);

  const gboolean accepted = gtk_dialog_run (GTK_DIALOG (dialog)) == GTK_RESPONSE_ACCEPT;

  gtk_widget_destroy (dialog);
  return accepted;
}

gboolean
dye_confirm_replace (GtkWidget *parent, const char *path)
{
  g_autofree char *name = g_filename_display_basename (path);
  g_autofree char *question =
      g_strdup_printf (_ ("There is already a file called “%s”. Replace it?"), name);

  return !g_file_test (path, G_FILE_TEST_EXISTS)
         || dye_confirm (parent, question, _ ("_Cancel"), _ ("_Replace"));
}

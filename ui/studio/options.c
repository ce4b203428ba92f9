/* The options behind the cogwheel, which say how the art is read. */
#include "form.h"
#include "studio/studio.h"

/* The options change what the art is, so a proposal that nobody has touched is made again. */
static void
propose_again (DyeStudio *studio)
{
  if (studio->is_proposal && studio->session->last_serial == 0)
    dye_session_propose (studio->session, NULL);
}

static void
on_options (void *data)
{
  DyeStudio *studio = data;
  DyeSession *session = studio->session;
  g_autoptr (GError) error = NULL;

  dye_session_set_arguments (session, studio->dialog->arguments);
  propose_again (studio);

  DyeEasel *easel = dye_easel_new (session, &error);

  if (easel != NULL)
    {
      dye_easel_free (studio->easel);
      studio->easel = easel;
      dye_studio_find_frames (studio);
    }
  dye_studio_conclude (studio, error);
}

static void
on_painted (DyeStudio *studio, GtkToggleButton *button)
{
  const gboolean is_painted = gtk_toggle_button_get_active (button);

  if (studio->updating)
    return;
  dye_session_set_kind (studio->session, is_painted ? DYE_ART_PAINTED : DYE_ART_PIXEL);
  propose_again (studio);
  dye_studio_press (studio, "brush", is_painted);
  dye_studio_press (studio, "show_parts", FALSE);
  dye_studio_update (studio);
}

static void
show_kind (void *data)
{
  const DyeStudio *studio = data;

  dye_studio_press (studio, "painted", dye_session_is_painted (studio->session));
}

gboolean
dye_studio_offers_option (const DyeOption *option)
{
  return (option->flags & DYE_OPTION_OF_IMAGE) != 0 || g_str_equal (option->name, "new-image");
}

void
dye_studio_add_options (DyeStudio *studio)
{
  g_autoptr (GPtrArray) options = dye_command_options (studio->dialog->request->command);
  g_autofree const char **omitted = g_new0 (const char *, options->len + 1);
  DyeForm *form = dye_form_new (studio->dialog->request->command, studio->session->document,
                                studio->dialog->arguments, on_options, studio);

  for (guint i = 0, count = 0; i < options->len; i++)
    {
      const DyeOption *option = options->pdata[i];

      if (!dye_studio_offers_option (option)
          || (g_str_equal (option->name, "by-index") && studio->session->document->table == NULL))
        omitted[count++] = option->name;
    }
  dye_form_fill (form, omitted);
  gtk_container_add (dye_studio_get (studio, "options"), dye_form_widget (form));
  dye_builder_connect (studio->builder, "painted", "toggled", G_CALLBACK (on_painted), studio);
  dye_studio_watch (studio, show_kind, studio, NULL);
}

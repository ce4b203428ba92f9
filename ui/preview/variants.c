/* The variants of the recipe in force, one at a time. */
#include "recipe/variants.h"
#include "commands/recipe-options.h"
#include "model/easel.h"
#include "preview-extension.h"
#include "preview/preview.h"
#include "widgets/controls.h"

/* A list longer than this is slow to make and no use to choose from. */
#define MOST_LISTED 200

typedef struct
{
  DyePreview *preview;
  GtkComboBoxText *names;
  GtkLabel *count;
  DyeSession *session;
  DyeEasel *easel;
  GPtrArray *steps; /* the command's own effects, which follow the variant's */
  gboolean listing;
} VariantsPreview;

static void
preview_free (void *data)
{
  VariantsPreview *self = data;

  g_clear_pointer (&self->easel, dye_easel_free);
  g_clear_pointer (&self->session, dye_session_free);
  g_clear_pointer (&self->steps, g_ptr_array_unref);
  g_free (self);
}

static gboolean
draw (VariantsPreview *self, GError **error)
{
  const int chosen = gtk_combo_box_get_active (GTK_COMBO_BOX (self->names));

  dye_session_select (self->session, MAX (chosen, 0), 0);

  g_autoptr (DyeScene) variant = dye_easel_draw (self->easel, &(DyeDrawOptions){ 0 }, error);
  g_autoptr (GPtrArray) steps = g_ptr_array_new ();

  if (variant == NULL)
    return FALSE;
  g_ptr_array_extend (steps, variant->steps, NULL, NULL);
  g_ptr_array_extend (steps, self->steps, NULL, NULL);

  g_autoptr (DyeScene) after = dye_scene_with_steps (variant, steps, NULL);

  dye_preview_show (self->preview, dye_easel_before (self->easel), after);
  return TRUE;
}

static void
on_chosen (VariantsPreview *self)
{
  if (!self->listing && gtk_combo_box_get_active (GTK_COMBO_BOX (self->names)) >= 0)
    draw (self, NULL);
}

static void
on_playback_moved (void *data)
{
  VariantsPreview *self = data;
  const DyeTimeline *timeline = dye_playback_get_timeline (dye_preview_playback (self->preview));

  if (self->easel != NULL && timeline->frames->kind == DYE_FRAMES_LAYERS)
    {
      self->session->frame = dye_timeline_get_frame (timeline);
      draw (self, NULL);
    }
}

static GtkWidget *
create (G_GNUC_UNUSED DyeDocument *document)
{
  VariantsPreview *self = g_new0 (VariantsPreview, 1);
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 6);
  GtkWidget *head = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 12);

  self->preview = dye_preview_new ();
  dye_preview_listen (self->preview,
                      &(DyePreviewListener){ .moved = on_playback_moved, .data = self });
  self->names = GTK_COMBO_BOX_TEXT (dye_combo_box_new ());
  self->count = GTK_LABEL (gtk_label_new (NULL));
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->names), _ ("The variant to preview"));
  dye_widget_set_class (GTK_WIDGET (self->count), GTK_STYLE_CLASS_DIM_LABEL, TRUE);
  gtk_box_pack_start (GTK_BOX (head), GTK_WIDGET (self->names), TRUE, TRUE, 0);
  gtk_container_add (GTK_CONTAINER (head), GTK_WIDGET (self->count));
  gtk_container_add (GTK_CONTAINER (box), head);
  gtk_box_pack_start (GTK_BOX (box), dye_preview_widget (self->preview), TRUE, TRUE, 0);
  g_signal_connect_swapped (self->names, "changed", G_CALLBACK (on_chosen), self);
  dye_widget_own (box, self, preview_free);
  return box;
}

static void
list_names (VariantsPreview *self, const GPtrArray *variants)
{
  const int chosen = gtk_combo_box_get_active (GTK_COMBO_BOX (self->names));
  const int listed = (int) MIN (variants->len, MOST_LISTED);
  g_autofree char *count = g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "%u variant", "%u variants", variants->len), variants->len);

  self->listing = TRUE;
  gtk_combo_box_text_remove_all (self->names);
  for (int i = 0; i < listed; i++)
    gtk_combo_box_text_append_text (self->names, ((const DyeVariant *) variants->pdata[i])->name);
  gtk_combo_box_set_active (GTK_COMBO_BOX (self->names), MIN (MAX (chosen, 0), listed - 1));
  gtk_widget_set_sensitive (GTK_WIDGET (self->names), listed > 0);
  gtk_label_set_text (self->count, count);
  self->listing = FALSE;
}

/* The recipe in force, with the variants that the arguments ask for. */
static DyeRecipe *
read_recipe (VariantsPreview *self, DyeJob *job, GError **error)
{
  g_autoptr (DyeRecipe) recipe = dye_job_read_recipe (job, job->document, error);
  GPtrArray *variants = recipe != NULL && dye_recipe_check (recipe, error)
                            ? dye_job_list_variants (job, recipe, error)
                            : NULL;

  if (variants == NULL)
    return NULL;
  list_names (self, variants);
  g_ptr_array_set_size (variants, (int) MIN (variants->len, MOST_LISTED));
  g_ptr_array_unref (recipe->variants);
  recipe->variants = variants;
  return g_steal_pointer (&recipe);
}

static gboolean
update (GtkWidget *widget, DyeJob *job, GError **error)
{
  VariantsPreview *self = dye_widget_get_owned (widget);
  const char *effects = dye_arguments_text (job->arguments, "effects");
  g_autoptr (GPtrArray) steps = effects ? dye_steps_parse (effects, error) : dye_steps_new ();
  DyeRecipe *recipe = steps != NULL ? read_recipe (self, job, error) : NULL;

  if (recipe == NULL)
    return FALSE;
  g_clear_pointer (&self->steps, g_ptr_array_unref);
  self->steps = g_steal_pointer (&steps);
  g_clear_pointer (&self->easel, dye_easel_free);
  g_clear_pointer (&self->session, dye_session_free);
  self->session = dye_session_new (job->document, recipe, job->arguments);
  self->easel = dye_easel_new (self->session, error);
  if (self->easel == NULL)
    return FALSE;
  dye_playback_set_timeline (dye_preview_playback (self->preview),
                             dye_timeline_new (job->document, self->session->tied->frames,
                                               dye_easel_before (self->easel)));
  return draw (self, error)
         && (self->session->problem == NULL || dye_fail (error, "%s", self->session->problem));
}

const DyePreviewExtension dye_variants_preview = { create, update };

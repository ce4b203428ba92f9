#include "widgets/effects-editor.h"

#include "effects/presets.h"
#include "widgets/menu.h"
#include "widgets/parameter-rows.h"

struct DyeEffectsEditor
{
  DyeEditorKind kind;
  DyeChanged changed;
  void *data;
  GPtrArray *steps;
  GError *error;
  gboolean printing; /* the text is being set, not typed */

  GtkWidget *widget, *cards, *problem, *add;
  GtkTextBuffer *text;
};

/* Where a card's step or factor stands. Cards run in the order of acting, and factors against it.
 */
typedef struct
{
  DyeEffectsEditor *editor;
  GPtrArray *siblings;
  int index;
  int downward; /* what to add to the index for the card below */
} Place;

static void rebuild_cards (DyeEffectsEditor *editor);

static DyeMatrix *
only_matrix (const DyeEffectsEditor *editor)
{
  const DyeStep *step = editor->steps->pdata[0];

  return step->matrix;
}

static void
show_problem (DyeEffectsEditor *editor)
{
  gtk_widget_set_visible (editor->problem, editor->error != NULL);
  if (editor->error != NULL)
    dye_label_set_message (GTK_LABEL (editor->problem), editor->error->message);
}

static void
set_buffer (DyeEffectsEditor *editor, const char *text)
{
  editor->printing = TRUE;
  gtk_text_buffer_set_text (editor->text, text, -1);
  editor->printing = FALSE;
}

static void
on_values_changed (void *data)
{
  DyeEffectsEditor *editor = data;
  g_autofree char *text = dye_steps_print (editor->steps);

  set_buffer (editor, text);
  g_clear_error (&editor->error);
  show_problem (editor);
  editor->changed (editor->data);
}

static void
on_structure_changed (DyeEffectsEditor *editor)
{
  /* The button that was pressed is about to go. */
  gtk_widget_grab_focus (editor->add);
  rebuild_cards (editor);
  on_values_changed (editor);
}

static void
move_card (const Place *place, int offset)
{
  g_ptr_array_insert (place->siblings, place->index + offset,
                      g_ptr_array_steal_index (place->siblings, place->index));
  on_structure_changed (place->editor);
}

static void
on_earlier (const Place *place)
{
  move_card (place, -place->downward);
}

static void
on_later (const Place *place)
{
  move_card (place, place->downward);
}

static void
on_remove (const Place *place)
{
  g_ptr_array_remove_index (place->siblings, place->index);
  on_structure_changed (place->editor);
}

static gboolean
has_sibling (const Place *place, int offset)
{
  return place->index + offset >= 0 && place->index + offset < (int) place->siblings->len;
}

/* Adds a card to @box, and returns the rows of its body. */
static GtkWidget *
add_card (GtkWidget *box, const char *label, const Place *where)
{
  g_autoptr (GtkBuilder) builder = dye_builder_load ("widgets/effect-card.ui");
  g_autofree char *title = dye_label_plain (label);
  GtkWidget *card = dye_builder_get (builder, "card");
  Place *place = g_memdup2 (where, sizeof *where);

  dye_widget_own (card, place, g_free);
  gtk_label_set_text (dye_builder_get (builder, "title"), title);
  gtk_widget_set_sensitive (dye_builder_get (builder, "earlier"),
                            has_sibling (place, -place->downward));
  gtk_widget_set_sensitive (dye_builder_get (builder, "later"),
                            has_sibling (place, place->downward));
  dye_builder_connect (builder, "earlier", "clicked", G_CALLBACK (on_earlier), place);
  dye_builder_connect (builder, "later", "clicked", G_CALLBACK (on_later), place);
  dye_builder_connect (builder, "remove", "clicked", G_CALLBACK (on_remove), place);
  gtk_container_add (GTK_CONTAINER (box), card);
  return dye_builder_get (builder, "rows");
}

static void
add_parameters (GtkWidget *rows, const DyeParameter *parameters, DyeValue *values,
                DyeEffectsEditor *editor)
{
  for (guint i = 0; parameters != NULL && parameters[i].name != NULL; i++)
    dye_control_grid_add_parameter (rows, &parameters[i], &values[i], on_values_changed, editor);
}

static void add_factor_cards (GtkWidget *box, DyeMatrix *product, DyeEffectsEditor *editor);

static void
add_matrix_card (GtkWidget *box, DyeMatrix *matrix, const Place *place)
{
  if (matrix->type != NULL)
    add_parameters (add_card (box, _ (matrix->type->label), place), matrix->type->parameters,
                    matrix->values, place->editor);
  else if (matrix->factors->len == 1)
    add_matrix_card (box, matrix->factors->pdata[0], place);
  else
    {
      GtkWidget *inner = gtk_box_new (GTK_ORIENTATION_VERTICAL, 6);

      dye_control_grid_add (add_card (box, _ ("Combined Steps"), place), NULL, inner, NULL);
      add_factor_cards (inner, matrix, place->editor);
    }
}

static void
add_factor_cards (GtkWidget *box, DyeMatrix *product, DyeEffectsEditor *editor)
{
  for (int i = (int) product->factors->len - 1; i >= 0; i--)
    add_matrix_card (box, product->factors->pdata[i], &(Place){ editor, product->factors, i, -1 });
}

static void
add_step_card (DyeEffectsEditor *editor, int index)
{
  DyeStep *step = editor->steps->pdata[index];
  const Place place = { editor, editor->steps, index, 1 };

  if (step->matrix != NULL)
    add_matrix_card (editor->cards, step->matrix, &place);
  else
    add_parameters (add_card (editor->cards, _ (step->effect->label), &place),
                    step->effect->parameters, step->values, editor);
}

static void
rebuild_cards (DyeEffectsEditor *editor)
{
  dye_container_clear (editor->cards);
  if (editor->kind == DYE_EDIT_MATRIX)
    add_factor_cards (editor->cards, only_matrix (editor), editor);
  else
    for (guint i = 0; i < editor->steps->len; i++)
      add_step_card (editor, (int) i);
  gtk_widget_show_all (editor->cards);
}

static GPtrArray *
parse (DyeEditorKind kind, const char *text, GError **error)
{
  const gboolean is_blank = text[strspn (text, " \t\r\n")] == '\0';

  if (kind == DYE_EDIT_STEPS)
    return is_blank ? dye_steps_new () : dye_steps_parse (text, error);

  DyeMatrix *matrix = is_blank ? dye_matrix_new (NULL) : dye_matrix_parse (text, error);

  if (matrix == NULL)
    return NULL;

  GPtrArray *steps = dye_steps_new ();

  g_ptr_array_add (steps, dye_step_new_for_matrix (matrix));
  return steps;
}

static char *
get_buffer (const DyeEffectsEditor *editor)
{
  char *text = NULL;

  g_object_get (editor->text, "text", &text, NULL);
  return text;
}

static void
read_buffer (DyeEffectsEditor *editor)
{
  g_autofree char *text = get_buffer (editor);

  g_clear_error (&editor->error);

  GPtrArray *steps = parse (editor->kind, text, &editor->error);

  show_problem (editor);
  if (steps == NULL)
    return;

  /* The old cards point into the old steps, which must therefore go last. */
  G_GNUC_UNUSED g_autoptr (GPtrArray) old_steps = editor->steps;

  editor->steps = steps;
  rebuild_cards (editor);
}

static void
on_typed (DyeEffectsEditor *editor)
{
  if (editor->printing)
    return;
  read_buffer (editor);
  editor->changed (editor->data);
}

static void
on_copy (DyeEffectsEditor *editor)
{
  GtkClipboard *clipboard = gtk_widget_get_clipboard (editor->widget, GDK_SELECTION_CLIPBOARD);
  g_autofree char *text = editor->kind == DYE_EDIT_MATRIX
                              ? dye_matrix_print_for_renpy (only_matrix (editor))
                              : dye_steps_print (editor->steps);

  gtk_clipboard_set_text (clipboard, text, -1);
  gtk_clipboard_store (clipboard);
}

static void
on_add_effect (GObject *item, DyeEffectsEditor *editor)
{
  g_ptr_array_add (editor->steps, dye_step_new (dye_menu_item_get_value (item)));
  on_structure_changed (editor);
}

static void
on_add_matrix (GObject *item, DyeEffectsEditor *editor)
{
  DyeMatrix *product =
      editor->kind == DYE_EDIT_MATRIX ? only_matrix (editor) : dye_matrix_new (NULL);

  g_ptr_array_insert (product->factors, 0, dye_matrix_new (dye_menu_item_get_value (item)));
  if (editor->kind == DYE_EDIT_STEPS)
    g_ptr_array_add (editor->steps, dye_step_new_for_matrix (product));
  on_structure_changed (editor);
}

/* A preset comes in as a step of its own, whose values can then be changed. */
static void
on_add_preset (GObject *item, DyeEffectsEditor *editor)
{
  const DyePreset *preset = dye_menu_item_get_value (item);

  g_ptr_array_add (editor->steps,
                   dye_step_new_for_matrix (dye_matrix_parse (preset->expression, NULL)));
  on_structure_changed (editor);
}

static void
add_presets (GtkWidget *menu, DyeEffectsEditor *editor)
{
  GtkWidget *submenu = dye_menu_add_submenu (menu, _ ("Presets"));
  GPtrArray *presets = dye_presets_load (NULL, NULL);

  presets = presets != NULL ? presets : dye_presets_built_in ();
  dye_widget_own (submenu, presets, (GDestroyNotify) g_ptr_array_unref);
  for (guint i = 0; i < presets->len; i++)
    dye_menu_add (submenu, ((const DyePreset *) presets->pdata[i])->label, presets->pdata[i],
                  G_CALLBACK (on_add_preset), editor);
}

static void
add_item (GtkWidget *menu, const char *label, const void *kind, const char *tooltip,
          GCallback callback, DyeEffectsEditor *editor)
{
  g_autofree char *plain = dye_label_plain (label);

  gtk_widget_set_tooltip_text (dye_menu_add (menu, plain, kind, callback, editor), tooltip);
}

static void
on_add (DyeEffectsEditor *editor)
{
  GtkWidget *menu = dye_menu_new (editor->add, NULL);

  if (editor->kind == DYE_EDIT_STEPS)
    {
      add_presets (menu, editor);
      for (const DyeEffect *const *effect = dye_effects (); *effect != NULL; effect++)
        if (*effect != &dye_effect_matrix)
          add_item (menu, _ ((*effect)->label), *effect, _ ((*effect)->summary),
                    G_CALLBACK (on_add_effect), editor);
      dye_menu_add_separator (menu);
    }
  for (const DyeMatrixType *const *type = dye_matrix_types (); *type != NULL; type++)
    if (!(*type)->is_rare)
      add_item (menu, _ ((*type)->label), *type, (*type)->name, G_CALLBACK (on_add_matrix), editor);
  dye_menu_show (menu, editor->add);
}

static gboolean
draw_hint (GtkWidget *view, cairo_t *cairo, const DyeEffectsEditor *editor)
{
  if (gtk_text_buffer_get_char_count (editor->text) > 0 || gtk_widget_has_focus (view))
    return FALSE;

  g_autoptr (PangoLayout) hint =
      gtk_widget_create_pango_layout (view, _ ("Or paste an expression"));
  const int margin = gtk_text_view_get_left_margin (GTK_TEXT_VIEW (view));

  cairo_set_source_rgb (cairo, 0.55, 0.55, 0.55);
  cairo_move_to (cairo, margin, margin);
  pango_cairo_show_layout (cairo, hint);
  return FALSE;
}

static void
editor_free (void *data)
{
  DyeEffectsEditor *editor = data;

  g_ptr_array_unref (editor->steps);
  g_clear_error (&editor->error);
  g_free (editor);
}

DyeEffectsEditor *
dye_effects_editor_new (DyeEditorKind kind, DyeChanged changed, void *data)
{
  g_autoptr (GtkBuilder) builder = dye_builder_load ("widgets/effects-editor.ui");
  DyeEffectsEditor *editor = g_new0 (DyeEffectsEditor, 1);

  *editor = (DyeEffectsEditor){
    .kind = kind,
    .changed = changed,
    .data = data,
    .steps = parse (kind, "", NULL),
    .widget = dye_builder_take (builder, "editor"),
    .cards = dye_builder_get (builder, "cards"),
    .problem = dye_builder_get (builder, "problem"),
    .add = dye_builder_get (builder, "add"),
    .text = gtk_text_view_get_buffer (dye_builder_get (builder, "text")),
  };
  dye_widget_own (editor->widget, editor, editor_free);
  dye_widget_set_spoken_name (dye_builder_get (builder, "text"), _ ("Expression"));
  dye_builder_connect (builder, "add", "clicked", G_CALLBACK (on_add), editor);
  g_signal_connect_after (dye_builder_get (builder, "text"), "draw", G_CALLBACK (draw_hint),
                          editor);
  g_signal_connect_swapped (editor->text, "changed", G_CALLBACK (on_typed), editor);
  dye_builder_connect (builder, "copy", "clicked", G_CALLBACK (on_copy), editor);
  return editor;
}

GtkWidget *
dye_effects_editor_widget (const DyeEffectsEditor *editor)
{
  return editor->widget;
}

void
dye_effects_editor_set_text (DyeEffectsEditor *editor, const char *text)
{
  set_buffer (editor, text != NULL ? text : "");
  read_buffer (editor);
}

const GPtrArray *
dye_effects_editor_steps (const DyeEffectsEditor *editor)
{
  return editor->steps;
}

gboolean
dye_effects_editor_check (const DyeEffectsEditor *editor, GError **error)
{
  return editor->error == NULL
         || dye_fail (error, _ ("The expression has a mistake, which is shown below it."));
}

/* What the pointer does on the sprite: it selects parts, or as a brush it corrects them. */
#include "studio/studio.h"

/* What a menu item acts on. */
typedef struct
{
  DyeSpot spot;
  gboolean is_everywhere; /* the spot stands for all the pixels of its colour */
} Subject;

void
dye_studio_start_part (DyeStudio *studio)
{
  dye_studio_press (studio, "brush", TRUE);
  studio->starts_part = TRUE;
  dye_studio_update (studio);
}

void
dye_studio_on_stroke (const GArray *pixels, gboolean erases, void *data)
{
  DyeStudio *studio = data;
  DyeSession *session = studio->session;
  const gboolean is_new = studio->starts_part || dye_session_part (session) == NULL;
  g_autoptr (GError) error = NULL;

  if (erases && is_new)
    return;
  if (erases)
    dye_edit_take_pixels (session, pixels, &error);
  else if (dye_edit_give_pixels (session, is_new ? DYE_NEW_PART : (int) session->now.part, pixels,
                                 &error))
    studio->starts_part = FALSE;
  dye_studio_conclude (studio, error);
}

static void
on_target (GtkWidget *item, DyeStudio *studio)
{
  const Subject *subject = dye_widget_get_owned (item);
  const int target = GPOINTER_TO_INT (dye_menu_item_get_value (G_OBJECT (item)));
  g_autoptr (GArray) pixels = g_array_new (FALSE, FALSE, sizeof (DyePoint));
  g_autoptr (GError) error = NULL;

  g_array_append_val (pixels, subject->spot.pixel);
  if (subject->is_everywhere)
    dye_edit_move_color (studio->session, target, &subject->spot, &error);
  else
    dye_edit_give_pixels (studio->session, target, pixels, &error);
  dye_studio_conclude (studio, error);
}

static void
add_target (GtkWidget *menu, const char *label, int target, const Subject *subject,
            DyeStudio *studio)
{
  dye_widget_own (
      dye_menu_add (menu, label, GINT_TO_POINTER (target), G_CALLBACK (on_target), studio),
      g_memdup2 (subject, sizeof *subject), g_free);
}

static void
add_targets (GtkWidget *menu, const Subject *subject, DyeStudio *studio)
{
  const GPtrArray *parts = studio->session->now.recipe->parts;
  const DyeMatch match = subject->spot.match;

  for (guint i = 0; i < parts->len; i++)
    {
      g_autofree char *label =
          g_strdup_printf (_ ("Give It to “%s”"), ((const DyePart *) parts->pdata[i])->name);

      if (i != DYE_MATCH_PART (match) || subject->is_everywhere)
        add_target (menu, label, (int) i, subject, studio);
    }
  dye_menu_add_separator (menu);
  add_target (menu, _ ("Start a New Part with It"), DYE_NEW_PART, subject, studio);
  if (match != DYE_MATCH_FIXED)
    add_target (menu, _ ("Never Change It"), DYE_NO_PART, subject, studio);
}

static void
offer_parts (DyeStudio *studio, const DyeSpot *spot)
{
  const GPtrArray *parts = studio->session->now.recipe->parts;
  g_autofree char *title =
      spot->match == DYE_MATCH_FIXED
          ? g_strdup (_ ("This spot is in no part"))
          : g_strdup_printf (_ ("This spot is in “%s”"),
                             ((const DyePart *) parts->pdata[DYE_MATCH_PART (spot->match)])->name);
  GtkWidget *menu = dye_menu_new (studio->dialog->window, title);

  if (!spot->is_hidden)
    add_targets (menu, &(Subject){ *spot, FALSE }, studio);
  if (!dye_session_is_painted (studio->session))
    {
      dye_menu_add_separator (menu);
      add_targets (dye_menu_add_submenu (menu, _ ("This Colour Everywhere")),
                   &(Subject){ *spot, TRUE }, studio);
    }
  dye_menu_show (menu, NULL);
}

void
dye_studio_on_click (DyePoint pixel, gboolean wants_menu, void *data)
{
  DyeStudio *studio = data;
  DyeSession *session = studio->session;
  DyeSpot spot;

  if (!dye_session_find_spot (session, pixel, &spot))
    return;
  if (wants_menu || spot.match == DYE_MATCH_FIXED)
    {
      dye_playback_pause (dye_preview_playback (studio->preview));
      offer_parts (studio, &spot);
      return;
    }
  dye_session_select (session, session->now.variant, DYE_MATCH_PART (spot.match));
  dye_session_select_entry (session, DYE_MATCH_ENTRY (spot.match));
  dye_studio_update (studio);
}

static char *
write_hint (const DyeStudio *studio)
{
  const DyePart *part = dye_session_part (studio->session);

  if (!dye_studio_is_pressed (studio, "brush"))
    return g_strdup (_ ("Click the sprite to select a part, then choose its colour on the right."));
  if (part == NULL)
    return g_strdup (_ ("Click what you want to recolour, such as the hair or a dress."));
  if (studio->starts_part)
    return g_strdup (_ ("Click the sprite where the new part is."));
  if (dye_session_is_painted (studio->session))
    return g_strdup_printf (_ ("Click or drag to add to “%s”. Right-click or Alt+click what should "
                               "stay as it is. The part is marked until you give it a colour."),
                            part->name);
  return g_strdup_printf (_ ("Click a patch, or drag over single pixels, to give them to “%s” in "
                             "every frame. Right-click takes them out of it."),
                          part->name);
}

/* In pixel art a wrong pixel is easy to miss in its own colour. A painting is best judged as it
 * will look. */
static void
on_brush (DyeStudio *studio)
{
  const gboolean has_brush = dye_studio_is_pressed (studio, "brush");

  studio->starts_part = FALSE;

  /* Studying the art now keeps the first click as quick as the others, and tells its kind. */
  if (has_brush)
    dye_session_finder (studio->session, NULL);
  dye_preview_set_brush (studio->preview, has_brush);
  if (!dye_session_is_painted (studio->session))
    dye_studio_press (studio, "show_parts", has_brush);
  dye_studio_update (studio);
}

static void
show (void *data)
{
  const DyeStudio *studio = data;
  g_autofree char *hint = write_hint (studio);

  if (!g_str_equal (hint, gtk_label_get_text (dye_studio_get (studio, "hint"))))
    gtk_label_set_text (dye_studio_get (studio, "hint"), hint);
}

void
dye_studio_add_brush (DyeStudio *studio)
{
  dye_builder_connect (studio->builder, "brush", "toggled", G_CALLBACK (on_brush), studio);
  dye_builder_connect (studio->builder, "show_parts", "toggled", G_CALLBACK (dye_studio_update),
                       studio);
  dye_studio_press (studio, "brush",
                    dye_session_is_painted (studio->session)
                        || dye_session_part (studio->session) == NULL);
  dye_studio_watch (studio, show, studio, NULL);
}

/* The list of parts, each with the colours that it has in the selected variant. */
#include "studio/roster.h"
#include "widgets/swatches.h"

#define ROW_HEIGHT 24

static void
on_layer_chosen (GObject *item, DyeStudio *studio)
{
  g_autoptr (GError) error = NULL;

  if (dye_edit_add_part (studio->session, dye_menu_item_get_value (item), &error))
    dye_studio_update (studio);
  else
    dye_studio_refuse (studio, error);
}

static void
offer_layers (DyeStudio *studio, GtkWidget *button)
{
  const DyeSprite *sprite = dye_session_sprite (studio->session);
  const GPtrArray *layers = sprite->document->layers;
  GtkWidget *menu = dye_menu_new (button, _ ("Make a part of the colours in:"));

  for (guint i = layers->len - 1; i > 0; i--)
    {
      const DyeLayer *layer = layers->pdata[i];

      if (dye_sprite_is_art (sprite, layer))
        dye_menu_add (menu, layer->name, layer, G_CALLBACK (on_layer_chosen), studio);
    }
  dye_menu_show (menu, button);
}

static const DyeRosterClass kind = {
  N_ ("_Parts"),           N_ ("Add a part"),      N_ ("Duplicate the part"),
  N_ ("Rename the part"),  N_ ("Delete the part"), offer_layers,
  dye_edit_duplicate_part, dye_edit_rename_part,   dye_edit_delete_part,
};

static void
paint_colors (cairo_t *cairo, guint row, int width, int height, void *data)
{
  const DyeSession *session = data;
  const DyePart *part = session->now.recipe->parts->pdata[row];
  const DyeChoice *choice = dye_variant_find_choice (dye_session_variant (session), part->name);
  g_autoptr (DyeRamp) colors = dye_ramp_new (NULL);

  for (guint i = 0; part->base != NULL && i < part->base->length; i++)
    {
      DyeColor color = dye_session_color (session, part, i);

      dye_filter_apply (choice != NULL ? choice->effects : NULL, &color, DYE_FORMAT_BYTES, 1);
      dye_ramp_append (colors, color);
    }
  dye_swatches_draw (cairo, colors, G_MAXUINT, width, height);
}

static void
on_selected (DyeRoster *roster)
{
  DyeSession *session = roster->studio->session;

  if (roster->studio->updating || dye_roster_get_selection (roster) < 0)
    return;
  dye_session_select (session, session->now.variant, dye_roster_get_selection (roster));
  dye_studio_update (roster->studio);
}

static void
show (void *data)
{
  DyeRoster *roster = data;
  const DyeState *now = &roster->studio->session->now;

  dye_roster_show (roster, now->recipe->parts, now->part,
                   now->recipe->parts->len > 0 ? DYE_CAN_ALL : DYE_CAN_ADD);
}

void
dye_studio_add_parts (DyeStudio *studio)
{
  DyeRoster *roster = dye_roster_new (&kind, studio, "parts_header", "parts");

  dye_roster_add_column (roster, NULL, NULL);
  gtk_cell_renderer_set_fixed_size (dye_roster_add_column (roster, paint_colors, studio->session),
                                    1, ROW_HEIGHT);
  g_signal_connect_swapped (gtk_tree_view_get_selection (GTK_TREE_VIEW (roster->view)), "changed",
                            G_CALLBACK (on_selected), roster);
  g_signal_connect_swapped (roster->view, "row-activated", G_CALLBACK (dye_roster_start_rename),
                            roster);
  dye_studio_watch (studio, show, roster, NULL);
}

/* The layers of art: which the selected variant shows, and which the selected part is on. */
#include "studio/studio.h"

/* The columns of layer_store in studio.ui. */
enum
{
  NAME,
  LAYER,
  SHOWN,
  IN_PART,
};

static void
add_rows (GtkTreeStore *store, GtkTreeIter *parent, const DyeSprite *sprite, const DyeLayer *group)
{
  for (guint i = 0; group->children != NULL && i < group->children->len; i++)
    {
      const DyeLayer *layer = group->children->pdata[i];
      GtkTreeIter row;

      if (!dye_sprite_is_art (sprite, layer))
        continue;
      gtk_tree_store_insert_with_values (store, &row, parent, 0, NAME, layer->name, LAYER, layer,
                                         -1);
      add_rows (store, &row, sprite, layer);
    }
}

/* Returns the layer at @path, and what a click there asks its @column to become. */
static const DyeLayer *
read_click (const DyeStudio *studio, const char *path, int column, gboolean *wanted)
{
  GtkTreeModel *model = dye_studio_get (studio, "layer_store");
  const DyeLayer *layer = NULL;
  GtkTreeIter row;

  gtk_tree_model_get_iter_from_string (model, &row, path);
  gtk_tree_model_get (model, &row, LAYER, &layer, column, wanted, -1);
  *wanted = !*wanted;
  return layer;
}

static void
on_shown (DyeStudio *studio, const char *path)
{
  gboolean shown;
  const DyeLayer *layer = read_click (studio, path, SHOWN, &shown);

  dye_edit_show_layer (studio->session, layer, shown);
  dye_studio_update (studio);
}

static void
on_assigned (DyeStudio *studio, const char *path)
{
  gboolean assigned;
  const DyeLayer *layer = read_click (studio, path, IN_PART, &assigned);

  if (dye_session_part (studio->session) == NULL)
    return;
  dye_edit_assign_layer (studio->session, layer, assigned);
  dye_studio_update (studio);
}

typedef struct
{
  const DyeLook *look;
  guint part;
} Ticks;

static gboolean
show_row (GtkTreeModel *model, G_GNUC_UNUSED GtkTreePath *path, GtkTreeIter *row, void *data)
{
  const Ticks *ticks = data;
  const DyeLayer *layer = NULL;
  gboolean was_shown, was_in_part;

  gtk_tree_model_get (model, row, LAYER, &layer, SHOWN, &was_shown, IN_PART, &was_in_part, -1);

  const gboolean shown = ticks->look->shown[layer->index];
  const gboolean in_part = dye_sprite_has_part_on (ticks->look->sprite, ticks->part, layer);

  if (shown != was_shown || in_part != was_in_part)
    gtk_tree_store_set (GTK_TREE_STORE (model), row, SHOWN, shown, IN_PART, in_part, -1);
  return FALSE;
}

gboolean
dye_studio_has_layers (const DyeStudio *studio)
{
  const DyeSprite *sprite = dye_session_sprite (studio->session);
  const GPtrArray *layers = sprite->document->layers;
  guint count = 0;

  for (guint i = 1; i < layers->len; i++)
    {
      const DyeLayer *layer = layers->pdata[i];
      const gboolean is_frame =
          sprite->frames->kind == DYE_FRAMES_LAYERS && layer->parent == sprite->document->root;

      count += layer->children == NULL && !is_frame && dye_sprite_is_art (sprite, layer);
    }
  return count > 1;
}

static void
show (void *data)
{
  const DyeStudio *studio = data;
  DyeSession *session = studio->session;
  const gboolean has_layers = dye_studio_has_layers (studio);

  gtk_widget_set_visible (dye_studio_get (studio, "layers_view"), has_layers);
  if (!has_layers)
    return;

  g_autoptr (DyeLook) look = dye_session_look (session, dye_session_variant (session));

  gtk_tree_model_foreach (dye_studio_get (studio, "layer_store"), show_row,
                          &(Ticks){ look, session->now.part });
}

void
dye_studio_add_layers (DyeStudio *studio)
{
  add_rows (dye_studio_get (studio, "layer_store"), NULL, dye_session_sprite (studio->session),
            studio->session->document->root);
  gtk_tree_view_expand_all (dye_studio_get (studio, "layers"));
  dye_widget_set_spoken_name (dye_studio_get (studio, "layers"), _ ("Layers"));
  dye_builder_connect (studio->builder, "shown", "toggled", G_CALLBACK (on_shown), studio);
  dye_builder_connect (studio->builder, "in_part", "toggled", G_CALLBACK (on_assigned), studio);
  dye_studio_watch (studio, show, studio, NULL);
}

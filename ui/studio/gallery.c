/* The variants, as a row of thumbnails. */
#include "model/shelf.h"
#include "studio/roster.h"
#include "widgets/swatches.h"

#include <math.h>

#define LONGEST_SIDE 128
#define LEAST_WIDTH 76

/* What a preset is shown on: grass, earth, skin, cloth, water, stone and snow. */
#define PRESET_SAMPLE "#2f6b34 #5aa846 #7a5230 #eec39a #c8403c #3f7cd0 #8c94a4 #f4f4f4"

typedef struct
{
  DyeRoster *roster;
  DyeStudio *studio;
  GtkCellRenderer *picture, *name;
  DyeRect portrait; /* that the cells were sized for */
} Gallery;

static void
add_variant (DyeStudio *studio, G_GNUC_UNUSED GtkWidget *button)
{
  dye_edit_add_variant (studio->session);
  dye_studio_update (studio);
}

static const DyeRosterClass kind = {
  .title = N_ ("_Variants"),
  .add_tip = N_ ("Add a variant"),
  .duplicate_tip = N_ ("Duplicate the variant"),
  .rename_tip = N_ ("Rename the variant"),
  .delete_tip = N_ ("Delete the variant"),
  .add = add_variant,
  .duplicate = dye_edit_duplicate_variant,
  .rename = dye_edit_rename_variant,
  .remove = dye_edit_delete_variant,
};

static cairo_surface_t *
to_surface (const DyeScene *scene)
{
  g_autoptr (GdkPixbuf) pixbuf =
      gdk_pixbuf_new_from_data (g_bytes_get_data (scene->pixels, NULL), GDK_COLORSPACE_RGB, TRUE, 8,
                                scene->width, scene->height, scene->width * 4, NULL, NULL);

  return gdk_cairo_surface_create_from_pixbuf (pixbuf, 1, NULL);
}

/* Small art is enlarged by whole pixels, and large art is smoothed. */
static void
paint_thumbnail (cairo_t *cairo, guint row, int width, int height, void *data)
{
  const Gallery *self = data;
  const int scale = gtk_widget_get_scale_factor (self->roster->view);
  const DyeScene *sketch = dye_easel_thumbnail (
      self->studio->easel, self->studio->session->now.recipe->variants->pdata[row]);

  if (sketch == NULL)
    return;

  const double fitted =
      MIN ((double) width / sketch->width, (double) height / sketch->height) * scale;
  const double zoom = fitted >= 1 ? floor (fitted) : fitted;
  cairo_surface_t *surface = to_surface (sketch);

  cairo_scale (cairo, 1.0 / scale, 1.0 / scale);
  cairo_translate (cairo, floor ((width * scale - sketch->width * zoom) / 2),
                   floor ((height * scale - sketch->height * zoom) / 2));
  cairo_scale (cairo, zoom, zoom);
  cairo_set_source_surface (cairo, surface, 0, 0);
  cairo_pattern_set_filter (cairo_get_source (cairo),
                            zoom >= 1 ? CAIRO_FILTER_NEAREST : CAIRO_FILTER_BILINEAR);
  cairo_paint (cairo);
  cairo_surface_destroy (surface);
}

static void
on_selected (const Gallery *self)
{
  DyeSession *session = self->studio->session;

  if (self->studio->updating || dye_roster_get_selection (self->roster) < 0)
    return;
  dye_session_select (session, dye_roster_get_selection (self->roster), session->now.part);
  dye_studio_update (self->studio);
}

static void
on_shuffle (DyeStudio *studio)
{
  dye_edit_shuffle (studio->session, studio->random);
  dye_studio_update (studio);
}

static void
on_preset (GObject *item, Gallery *self)
{
  g_autoptr (GError) error = NULL;

  dye_edit_add_preset_variant (self->studio->session, dye_menu_item_get_value (item), &error);
  dye_studio_conclude (self->studio, error);
}

static void
add_preset (GtkWidget *menu, const DyePreset *preset, Gallery *self)
{
  g_autoptr (DyeRamp) sample = dye_ramp_parse_codes (PRESET_SAMPLE);
  g_autoptr (DyeFilter) filter = dye_effects_parse_filter (preset->expression, NULL);

  sample->name = g_strdup (preset->label);
  for (guint i = 0; i < sample->length; i++)
    dye_filter_apply (filter, &sample->entries[i].color, DYE_FORMAT_BYTES, 1);
  dye_menu_item_set_value (
      G_OBJECT (dye_menu_add_ramp (menu, sample, G_CALLBACK (on_preset), self)), preset);
}

static void
offer_presets (Gallery *self, GtkWidget *button)
{
  g_autoptr (GError) error = NULL;
  GPtrArray *presets = dye_presets_load (NULL, &error);
  GtkWidget *menu = dye_menu_new (button, NULL);

  if (presets == NULL)
    {
      dye_studio_refuse (self->studio, error);
      presets = dye_presets_built_in ();
    }
  dye_widget_own (menu, presets, (GDestroyNotify) g_ptr_array_unref);
  for (guint i = 0; i < presets->len; i++)
    add_preset (menu, presets->pdata[i], self);
  dye_menu_show (menu, button);
}

static void
size_cells (Gallery *self)
{
  const DyeRect portrait = dye_easel_portrait (self->studio->easel);
  const double fitted = (double) LONGEST_SIDE / MAX (portrait.width, portrait.height);
  const double zoom = fitted >= 1 ? floor (fitted) : fitted;
  const int width = MAX ((int) (portrait.width * zoom) + 1, LEAST_WIDTH);

  if (memcmp (&portrait, &self->portrait, sizeof portrait) == 0)
    return;
  self->portrait = portrait;
  gtk_cell_renderer_set_fixed_size (self->picture, width, (int) (portrait.height * zoom) + 1);
  gtk_icon_view_set_item_width (GTK_ICON_VIEW (self->roster->view), width);
  g_object_set (self->name, "wrap-width", -1, NULL);
}

static void
show (void *data)
{
  Gallery *self = data;
  const DyeState *now = &self->studio->session->now;
  const guint count = now->recipe->variants->len;

  size_cells (self);
  gtk_icon_view_set_columns (GTK_ICON_VIEW (self->roster->view), (int) count);
  dye_roster_show (self->roster, now->recipe->variants, now->variant,
                   count > 1 ? DYE_CAN_ALL : DYE_CAN_ALL & ~DYE_CAN_DELETE);
  gtk_widget_set_sensitive (dye_studio_get (self->studio, "shuffle"), now->recipe->parts->len > 0);
}

static void
add_cells (Gallery *self)
{
  GtkCellLayout *view = GTK_CELL_LAYOUT (self->roster->view);

  gtk_icon_view_set_text_column (GTK_ICON_VIEW (view), DYE_ROSTER_NAME);

  g_autoptr (GList) cells = gtk_cell_layout_get_cells (view);

  self->name = cells->data;
  self->picture = dye_painted_cell_new (paint_thumbnail, self);
  g_object_set (self->name, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL);
  gtk_cell_layout_pack_start (view, self->picture, FALSE);
  gtk_cell_layout_add_attribute (view, self->picture, "row", DYE_ROSTER_ROW);
}

void
dye_studio_add_gallery (DyeStudio *studio)
{
  Gallery *self = g_new (Gallery, 1);

  *self = (Gallery){ dye_roster_new (&kind, studio, "variants_header", "variants"), studio };
  add_cells (self);
  g_object_connect (self->roster->view, "swapped-signal::selection-changed", on_selected, self,
                    "swapped-signal::item-activated", dye_roster_start_rename, self->roster, NULL);
  dye_builder_connect (studio->builder, "shuffle", "clicked", G_CALLBACK (on_shuffle), studio);
  dye_builder_connect (studio->builder, "presets", "clicked", G_CALLBACK (offer_presets), self);
  dye_studio_watch (studio, show, self, g_free);
}

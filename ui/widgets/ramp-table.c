#include "widgets/ramp-table.h"

#include "widgets/swatches.h"

#define TALLEST 170
#define MOST_ROWS 200
#define LONGEST_NAME 22

GtkWidget *
dye_ramp_table_new (void)
{
  GtkWidget *table = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER,
                                   "overlay-scrolling", FALSE, "no-show-all", TRUE, NULL);
  GtkWidget *grid = g_object_new (GTK_TYPE_GRID, "column-spacing", 10, "visible", TRUE, NULL);

  gtk_container_add (GTK_CONTAINER (table), grid);
  dye_widget_own (table, grid, NULL);
  return table;
}

static void
add_row (GtkGrid *grid, int row, const DyeRamp *ramp)
{
  g_autofree char *count = g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "%u colour", "%u colours", ramp->length), ramp->length);
  const char *name = ramp->name != NULL ? ramp->name : count;
  GtkWidget *swatches = dye_swatches_new (name, NULL, NULL);

  /* Art may have more colours than can be told apart in a row. */
  g_autoptr (DyeRamp) shown = dye_ramp_copy (ramp, NULL);
  shown->length = MIN (shown->length, DYE_MAX_ENTRIES);

  dye_swatches_show (swatches, shown, G_MAXUINT);
  if (dye_swatches_height (shown->length) == dye_swatches_height (1))
    gtk_widget_set_size_request (swatches, -1, dye_swatches_height (1));
  gtk_widget_set_hexpand (swatches, TRUE);
  gtk_grid_attach (grid,
                   g_object_new (GTK_TYPE_LABEL, "label", name, "xalign", 0.0, "ellipsize",
                                 PANGO_ELLIPSIZE_MIDDLE, "max-width-chars", LONGEST_NAME, NULL),
                   0, row, 1, 1);
  gtk_grid_attach (grid, swatches, 1, row, 1, 1);
}

void
dye_ramp_table_show (GtkWidget *table, const GPtrArray *ramps)
{
  GtkWidget *grid = dye_widget_get_owned (table);
  const int count = ramps != NULL ? (int) MIN (ramps->len, MOST_ROWS) : 0;
  int height;

  dye_container_clear (grid);
  for (int row = 0; row < count; row++)
    add_row (GTK_GRID (grid), row, ramps->pdata[row]);
  gtk_widget_show_all (grid);
  gtk_widget_get_preferred_height (grid, NULL, &height);
  gtk_scrolled_window_set_min_content_height (GTK_SCROLLED_WINDOW (table), MIN (height, TALLEST));
  gtk_widget_set_visible (table, count > 0);
}

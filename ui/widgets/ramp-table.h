/* Ramps to look at: a row with the name and the swatches of each. */
#pragma once

#include "widgets/controls.h"

/* It is hidden while it has no ramps, and scrolls when it has many. */
GtkWidget *dye_ramp_table_new (void);

/* @ramps holds DyeRamps, which are copied. It may be NULL. */
void dye_ramp_table_show (GtkWidget *table, const GPtrArray *ramps);

/* The controls of an effect's parameter, chosen by its kind. */
#pragma once

#include "effects/parameter.h"
#include "widgets/controls.h"

/* Adds rows to @rows (see dye_control_grid_new) that edit @value in place. It must outlive them. */
void dye_control_grid_add_parameter (GtkWidget *rows, const DyeParameter *parameter,
                                     DyeValue *value, DyeChanged changed, void *data);

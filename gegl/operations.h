/* The module's operations, and what they share. */
#pragma once

#include "image/pixels.h"

#include <gegl-plugin.h>

/* GEGL calls these through module.c, once it has loaded the module. */
void dye_effects_operation_register (GTypeModule *module);
void dye_variant_operation_register (GTypeModule *module);

/* Sets the format of both pads of @operation. Bytes stay bytes, which is quicker and gives exactly
 * what the commands give. */
DyeFormat dye_operation_choose_format (GeglOperation *operation);

/* Adds a property that holds text. @key tells GIMP which widget to make. */
void dye_operation_install_text (GObjectClass *class, guint id, const char *name, const char *label,
                                 const char *help, const char *key);

/* Replaces @text, the value of the property "error" of @operation, with the message of @error or
 * with NULL. An operation cannot fail, and the gegl program shows no property, so it is logged too.
 */
void dye_operation_report (GObject *operation, char **text, const GError *error);

#include "plugin/menu.h"

static const struct
{
  const char *label;
  const char *commands[6];
} groups[] = {
  /* Translators: GIMP 3 sorts this menu by name. The studio must come before all four groups. */
  { N_ ("_Effects"), { "apply", "colorize", "lightness", "matrix", "outline" } },
  { N_ ("For the _Game"), { "export", "extrude", "index-map" } },
  { N_ ("_Palettes"), { "check", "fit", "palette-export", "palette-import", "snap" } },
  { N_ ("Parts and _Ramps"), { "learn", "parts" } },
};

const char *
dye_menu_group (const DyeCommand *command)
{
  for (guint i = 0; i < G_N_ELEMENTS (groups); i++)
    if (g_strv_contains (groups[i].commands, command->name))
      return groups[i].label;
  return NULL;
}

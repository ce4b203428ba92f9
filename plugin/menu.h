/* Where commands are in GIMP's menu: the studio first, and the others in submenus by task. */
#pragma once

#include "commands/command.h"

#define DYE_MENU_PATH "<Image>/Filters/Sprited_ye"

/* The untranslated label of the submenu that holds @command, or NULL when it is in none. */
const char *dye_menu_group (const DyeCommand *command);

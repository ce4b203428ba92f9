/* Where commands are in GIMP's menu: the studio, then submenus by task, and baking last. */
#pragma once

#include "commands/command.h"

#define DYE_MENU_PATH "<Image>/Filters/Sprited_ye"
#define DYE_MENU_FIRST "recolor"

/* The untranslated label of the submenu that holds @command, or NULL when it is in none. */
const char *dye_menu_group (const DyeCommand *command);

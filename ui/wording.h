/* Commands word their messages for the command line. A dialog says the same in its own terms. */
#pragma once

#include "commands/option.h"

/* @text with the label of its control in the place of each "--option" of @arguments. A sentence
 * after the first of its line is left out if it names an option that has no control. */
char *dye_reword_for_dialog (const DyeArguments *arguments, const char *text);

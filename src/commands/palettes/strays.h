/* The options that check and snap share. */
#pragma once

#include "commands/option.h"

/* --tolerance as the reach of strays. */
extern const DyeOption dye_stray_options[];

/* --hidden. */
extern const DyeOption dye_hidden_options[];

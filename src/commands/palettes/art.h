/* The options that check and snap share. */
#pragma once

#include "analysis/art.h"
#include "commands/job.h"

/* --tolerance as the reach of strays, --hidden and --layers-as-frames. */
extern const DyeOption dye_stray_options[];

#include "commands/palettes/art.h"

const DyeOption dye_stray_options[] = {
  { .name = "tolerance",
    .kind = DYE_OPTION_INTEGER,
    .placeholder = "N",
    .label = N_ ("_Tolerance"),
    .help = N_ ("A colour within N steps of a base entry on each channel is a stray"),
    .fallback = "5",
    .maximum = 255 },
  { .name = "hidden",
    .kind = DYE_OPTION_FLAG,
    .label = N_ ("_Hidden layers too"),
    .help = N_ ("Also take the hidden layers that no variant shows") },
  { .name = "layers-as-frames",
    .kind = DYE_OPTION_FLAG,
    .label = N_ ("Layers are _frames"),
    .help = N_ ("Each top-level layer is a frame of an animation, whether hidden or not") },
  { NULL },
};

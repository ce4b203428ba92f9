#include "commands/palettes/strays.h"

const DyeOption dye_stray_options[] = {
  { .name = "tolerance",
    .kind = DYE_OPTION_INTEGER,
    .placeholder = "N",
    .label = N_ ("_Tolerance"),
    .help = N_ ("A colour within N steps of a base entry on each channel is a stray"),
    .fallback = "5",
    .maximum = 255 },
  { NULL },
};

const DyeOption dye_hidden_options[] = {
  { .name = "hidden",
    .kind = DYE_OPTION_FLAG,
    .label = N_ ("_Hidden layers too"),
    .help = N_ ("Also take the hidden layers that no variant shows") },
  { NULL },
};

/* Opening Aseprite files with File > Open. */
#pragma once

#include "plugin/host.h"

#define DYE_LOAD_PROCEDURE "file-spritedye-aseprite-load"
#define DYE_LOAD_LABEL N_ ("Aseprite sprite")
#define DYE_LOAD_HELP                                                                              \
  N_ ("Opens an Aseprite file with its layers. Its frames lie side by side, and keep their "       \
      "durations and tags for Spritedye.")
#define DYE_LOAD_EXTENSIONS "aseprite,ase"
#define DYE_LOAD_MAGIC "4,short,0xe0a5"

/* A new RGB image, or DYE_NO_HANDLE. */
DyeHandle dye_load_image (GFile *file, GError **error);

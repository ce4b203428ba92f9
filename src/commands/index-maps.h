/* What index-map and export share: one map from all of a job's inputs, and its files. */
#pragma once

#include "commands/job.h"
#include "indexmap/index-map.h"

/* --split, --width and --renumber. A command may also have dye_frame_options and
 * dye_strip_options, and must have dye_recipe_options and dye_variant_options. */
extern const DyeOption dye_index_map_options[];

/* Where a map goes. All of it is borrowed. */
typedef struct
{
  const char *folder; /* NULL when no files are to be written, so that none are read */
  const char *name;   /* NAME in NAME.json and NAME.palette.png, as the user gave it */
  DyeEncoding encoding;
  gboolean may_be_plain; /* when no input has parts, and the folder holds no index map */

  /* ".png" as the user spelt it, when NAME is from a path that the user gave for the only sprite.
   * Its planes are then NAME.png and on, instead of SHEET.index.png. Otherwise NULL. */
  const char *extension;
} DyeMapTarget;

/* Builds the map on top of the manifest that is in the folder, unless --renumber is given, names
 * its files, and reports the largest difference from bake. Writes nothing. */
DyeIndexMap *dye_job_build_index_map (DyeJob *job, const DyeMapTarget *target, GError **error);

/* Writes the new sheets in the map's encoding, the palette image, for the grey encoding the strip
 * of each variant, and the manifest. */
gboolean dye_job_write_index_map (DyeJob *job, const DyeMapTarget *target, const DyeIndexMap *map,
                                  GError **error);

/* What index-map and export share: one map from all of a job's inputs, and its files. */
#pragma once

#include "commands/job.h"
#include "indexmap/index-map.h"

/* --split, --frames-from, --width and --renumber. A command may also have dye_frame_options and
 * dye_strip_options, and must have dye_recipe_options and dye_variant_options. */
extern const DyeOption dye_index_map_options[];

/* Where a map goes. All of it is borrowed. */
typedef struct
{
  const char *folder; /* NULL when no files are to be written, so that none are read */
  const char *name;   /* NAME in NAME.json and NAME.palette.png, as the user gave it */
  DyeEncoding encoding;

  /* The map may be soft instead, if its sprites have soft parts, or plain, if they have no parts
   * and the folder holds no index map. */
  gboolean is_for_engine;

  /* ".png" as the user spelt it, when NAME is from a path that the user gave for the only sprite.
   * Its planes are then NAME.png and on, instead of SHEET.index.png. Otherwise NULL. */
  const char *extension;
} DyeMapTarget;

/* Waits for other runs in @folder, and keeps further ones out until the job ends. Returns the
 * DyeClaims of the manifests that are there. This comes before all else. */
GPtrArray *dye_job_enter_folder (DyeJob *job, const char *folder, GError **error);

/* Builds the map on top of the manifest that is in the folder, unless --renumber is given, names
 * its files, and reports the largest difference from bake. Writes nothing. */
DyeIndexMap *dye_job_build_index_map (DyeJob *job, const DyeMapTarget *target, GError **error);

/* Writes the new sheets in the map's encoding, the palette image, and for the grey encoding the
 * strip of each variant. */
gboolean dye_job_write_map_images (DyeJob *job, const DyeMapTarget *target, const DyeIndexMap *map,
                                   GError **error);
gboolean dye_job_write_manifest (DyeJob *job, const DyeMapTarget *target, const DyeIndexMap *map,
                                 GError **error);

/* Once all is written: refuses if that would change a file of another manifest than OWN.json. */
gboolean dye_job_check_claims (DyeJob *job, const char *folder, const GPtrArray *claims,
                               const char *own, GError **error);

/* Naming the files of a bake, as --pattern says. */
#pragma once

#include "commands/job.h"

#define DYE_DEFAULT_PATTERN "{dir}/{name}-{variant}"

/* The value of --format with which each file has the format and extension of its input. */
#define DYE_SAME_FORMAT "same"

gboolean dye_bake_check_pattern (const DyeJob *job, GError **error);

/* The path of @variant of input number @index, without an extension. */
char *dye_bake_name_file (const DyeJob *job, guint index, const char *variant);

/* Sets @may_clash for each input whose files could be another's, or another input, for some
 * names of variants that are not known yet. Fails when the files of two would clash whatever those
 * are. */
gboolean dye_bake_find_rivals (const DyeJob *job, gboolean *may_clash, GError **error);

/* Which input each of some files is made from. Threads may add to it at once. */
typedef struct DyeFileStems DyeFileStems;

DyeFileStems *dye_file_stems_new (void);
void dye_file_stems_free (DyeFileStems *stems);

/* @paths are from dye_bake_name_file, for input number @index. */
void dye_file_stems_add (DyeFileStems *stems, char *const *paths, guint index);

/* Whether input number @index was only found in a folder, and is a file that another input makes:
 * the result of an earlier run, and so no art. */
gboolean dye_file_stems_made (const DyeFileStems *stems, const DyeJob *job, guint index);

/* One sprite on its way to the files of its variants. */
#pragma once

#include "commands/job.h"
#include "recolor/sprite.h"

/* --format, --atlas and --rgba. */
extern const DyeOption dye_bake_file_options[];

/* Refuses those that contradict each other. */
gboolean dye_bake_check_options (const DyeJob *job, GError **error);

typedef struct DyeBake DyeBake;

/* Borrows all that it is given. @stems has the path of each variant's files, without a frame's
 * number and an extension. Files are listed by @rank. */
DyeBake *dye_bake_start (DyeJob *job, guint rank, DyeSprite *sprite, const GPtrArray *variants,
                         char *const *stems, GError **error);
void dye_bake_free (DyeBake *bake);

/* Reserves the name of every file. */
gboolean dye_bake_claim (const DyeBake *bake, GError **error);

/* Checks the art, then writes the files on all cores. Only the calling thread reports, and only it
 * reads a document of GIMP's. */
gboolean dye_bake_write (DyeBake *bake, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DyeBake, dye_bake_free)
